//! Reads the inputs that a problem comes with: its samples, and a package's tests.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::parts::{Parts, StoredTest, TestInput};
use crate::jury::programs::{JuryProgram, Role};
use crate::model::files::read_text;
use crate::model::{Error, Limits, TestSettings, interrupt};
use crate::program::Job;

/// A search gets the shortest of a package's tests, until they have so many bytes.
const MOST_BYTES: usize = 48 << 20;

pub struct ReadTest {
    pub name: String,
    pub is_sample: bool,
    pub input: String,
    pub answer: Option<String>,
    pub settings: Option<Arc<TestSettings>>,
    /// For messages.
    pub input_file: String,
    pub answer_file: String,
}

pub struct TestReader {
    limits: Limits,
    /// A package's tests are just as its judge gives them. Samples have been pasted or typed.
    is_exact: bool,
    generators: BTreeMap<PathBuf, JuryProgram>,
}

impl TestReader {
    pub fn new(parts: &Parts) -> Self {
        Self {
            limits: parts.limits,
            is_exact: parts.is_package(),
            generators: BTreeMap::new(),
        }
    }

    pub fn read(&mut self, test: &StoredTest) -> Result<ReadTest, Error> {
        interrupt::check()?;
        let mut answer = test.answer.as_deref().map(read_text).transpose()?;
        let mut answer_file = test.answer.as_ref().map(|path| path.display().to_string());
        let (input, input_file) = match &test.input {
            TestInput::Text {
                input,
                answer: own,
                place,
            } => {
                (answer, answer_file) = (own.clone(), Some(place.clone()));
                (input.clone(), place.clone())
            }
            TestInput::File(path) => (read_text(path)?, path.display().to_string()),
            TestInput::Generated(pipeline) => {
                let mut text = String::new();
                for file in pipeline {
                    let generator = self
                        .generators
                        .entry(file.path.clone())
                        .or_insert_with(|| JuryProgram::new(Role::Generator, file, self.limits));
                    let job = Job {
                        arguments: &file.arguments,
                        ..generator.job(&text)?
                    };
                    text = generator.lasting_output(&job)?;
                }
                let commands = pipeline
                    .iter()
                    .map(|file| format!("{} {}", file.name, file.arguments));
                (text, Vec::from_iter(commands).join(" | "))
            }
        };
        Ok(ReadTest {
            name: test.name.clone(),
            is_sample: test.is_sample,
            input: if self.is_exact { input } else { tidied(&input) },
            answer,
            settings: test.settings.clone(),
            input_file,
            answer_file: answer_file.unwrap_or_default(),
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

impl Parts {
    /// The samples, and then as many of the other tests as a search can use, from the shortest on.
    pub fn read_tests(&self) -> Result<Vec<ReadTest>, Error> {
        let length = |test: &ReadTest| match &test.answer {
            _ if test.is_sample => 0,
            answer => 1 + test.input.len() + answer.as_ref().map_or(0, String::len),
        };
        let (mut reader, mut tests) = (TestReader::new(self), Vec::new());
        // A search gives a program its standard input alone.
        let is_plain = |test: &&StoredTest| {
            !test
                .settings
                .as_ref()
                .is_some_and(|own| own.needs_more_than_input())
        };
        for test in self.tests.iter().filter(is_plain) {
            let is_text = matches!(test.input, TestInput::Text { .. });
            let test = reader.read(test)?;
            // A statement and a folder mostly have the same samples.
            if !is_text
                || tests
                    .iter()
                    .all(|other: &ReadTest| other.input != test.input)
            {
                tests.push(test);
            }
            tests.sort_by_key(length);
            while tests.iter().map(length).sum::<usize>() > MOST_BYTES {
                tests.pop();
            }
        }
        Ok(tests)
    }
}
