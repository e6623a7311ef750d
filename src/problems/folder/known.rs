//! Reads the inputs that a problem comes with: its samples, and a package's tests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::jury::JuryProgram;
use super::parts::{StoredTest, TestInput};
use crate::contest::Limits;
use crate::model::files::{decode, read_file};
use crate::model::{Error, interrupt};
use crate::program::{End, Job, lock};

/// A search gets the shortest of a package's tests, until they have so many bytes.
const MOST_BYTES: usize = 48 << 20;

pub struct ReadTest {
    pub name: String,
    pub is_sample: bool,
    pub input: String,
    pub answer: Option<String>,
    /// For messages.
    pub input_file: String,
    pub answer_file: String,
    /// The answer that is used, once it has been checked.
    pub checked: OnceLock<Result<Option<String>, Error>>,
}

pub struct TestReader {
    limits: Limits,
    /// A package's tests are just as its judge gives them. Samples have been pasted or typed.
    is_exact: bool,
    generators: BTreeMap<PathBuf, JuryProgram>,
}

impl TestReader {
    pub fn new(limits: Limits, is_exact: bool) -> Self {
        Self {
            limits,
            is_exact,
            generators: BTreeMap::new(),
        }
    }

    pub fn read(&mut self, test: &StoredTest) -> Result<ReadTest, Error> {
        interrupt::check()?;
        let (input, input_file) = match &test.input {
            TestInput::File(path) => (decode(&read_file(path)?), path.display().to_string()),
            TestInput::Generated(file) => {
                let generator = self
                    .generators
                    .entry(file.path.clone())
                    .or_insert_with(|| JuryProgram::new("generator", file, self.limits));
                let job = Job {
                    arguments: &file.arguments,
                    ..generator.job("")?
                };
                (
                    generator.run(&job, End::is_success)?.stdout,
                    format!("{} {}", file.name, file.arguments),
                )
            }
        };
        Ok(ReadTest {
            name: test.name.clone(),
            is_sample: test.is_sample,
            input: if self.is_exact { input } else { tidied(&input) },
            answer: test
                .answer
                .as_deref()
                .map(read_file)
                .transpose()?
                .map(|bytes| decode(&bytes)),
            input_file,
            answer_file: test
                .answer
                .as_ref()
                .map(|path| path.display().to_string())
                .unwrap_or_default(),
            checked: OnceLock::new(),
        })
    }
}

/// Without what an editor or a web page adds: odd spaces, spaces at the ends of lines, and blank lines at the end.
fn tidied(text: &str) -> String {
    let text = text.replace(['\u{a0}', '\u{3000}'], " ");
    text.trim_end()
        .lines()
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}

pub struct Known {
    /// The samples, and then the other tests from the shortest on.
    pub tests: Vec<ReadTest>,
    example: Option<String>,
    /// Whether some answer looks like a real number that was rounded.
    pub has_long_decimals: bool,
    answers: Mutex<Answers>,
}

/// How the reference did on the samples.
#[derive(Default)]
struct Answers {
    slowest: Duration,
    has_empty: bool,
    too_slow: Vec<usize>,
}

impl Known {
    pub fn read(
        stored: &[StoredTest],
        example: Option<&Path>,
        mut reader: TestReader,
    ) -> Result<Self, Error> {
        let mut tests: Vec<ReadTest> = Vec::new();
        for test in stored {
            tests.push(reader.read(test)?);
            let length = |test: &ReadTest| {
                if test.is_sample {
                    0
                } else {
                    1 + test.input.len() + test.answer.as_ref().map_or(0, String::len)
                }
            };
            tests.sort_by_key(length);
            while tests.iter().map(length).sum::<usize>() > MOST_BYTES {
                tests.pop();
            }
        }
        let has_long_decimals = |token: &str| {
            token.parse::<f64>().is_ok()
                && token
                    .split_once('.')
                    .is_some_and(|(_, places)| places.len() > 4)
        };
        let answers = || {
            tests
                .iter()
                .filter(|test| test.is_sample)
                .filter_map(|test| test.answer.as_deref())
        };
        Ok(Self {
            has_long_decimals: answers()
                .flat_map(str::split_whitespace)
                .any(has_long_decimals),
            answers: Mutex::new(Answers {
                has_empty: answers().any(|answer| answer.trim().is_empty()),
                ..Answers::default()
            }),
            example: example
                .map(read_file)
                .transpose()?
                .map(|bytes| decode(&bytes)),
            tests,
        })
    }

    /// What a guess is made from. Inputs like one that the reference cannot manage would be of no use.
    pub fn examples(&self) -> Vec<&str> {
        let too_slow = &lock(&self.answers).too_slow;
        let is_useful =
            |index: &usize| !too_slow.contains(index) || too_slow.len() == self.tests.len();
        let useful = (0..self.tests.len())
            .filter(is_useful)
            .map(|index| self.tests[index].input.as_str());
        useful.chain(self.example.as_deref()).collect()
    }

    pub fn was_answered(&self, time: Duration, answer: &str) {
        let answers = &mut lock(&self.answers);
        answers.slowest = answers.slowest.max(time);
        answers.has_empty |= answer.trim().is_empty();
    }

    pub fn was_too_slow(&self, index: usize) {
        lock(&self.answers).too_slow.push(index);
    }

    pub fn slowest_answer(&self) -> Duration {
        lock(&self.answers).slowest
    }

    pub fn has_an_empty_answer(&self) -> bool {
        lock(&self.answers).has_empty
    }
}
