//! Reads someone else's folder of tests, and checks each before any program is judged by it.

use std::path::Path;

use super::test::Test;
use crate::jury::{Cause, Dispute, Disputes};
use crate::model::files::read_text;
use crate::model::input::parse;
use crate::model::message::{count, quote};
use crate::model::{Error, ErrorKind, TestFiles, Verdict, interrupt, paired_files};
use crate::problem::{Problem, Trial};
use crate::program::in_parallel;
use crate::search::Hunt;

/// The usable tests, named by their path below `folder` without `.in`. `notes` gets a line for each flaw.
/// Also says how many tests were left out.
pub fn read_folder<'a>(
    problem: &'a Problem,
    folder: &Path,
    notes: &mut Vec<String>,
) -> Result<(Vec<Test<'a>>, usize), Error> {
    if folder.is_file() {
        return Err(Error::io(
            "read tests from",
            folder,
            "it is a file, not a folder; unpack a zip first",
        ));
    }
    let earlier_notes = notes.len();
    let all_files = paired_files(folder, 4, notes)?;
    let total = all_files.len() + notes.len() - earlier_notes;
    if all_files.is_empty() {
        return Err(Error::new(format!(
            "{} holds no tests: expected NAME.in beside NAME.out or NAME.ans",
            folder.display()
        )));
    }
    let mut reader = TestReader {
        problem,
        notes,
        too_long: usize::MAX,
        trusted: 0,
    };
    let mut tests = Vec::new();
    for files in all_files {
        interrupt::check()?;
        match reader.read(&files)? {
            Ok(trial) => {
                let name = files
                    .input
                    .strip_prefix(folder)
                    .unwrap_or(&files.input)
                    .with_extension("")
                    .display()
                    .to_string();
                tests.push(Test::given(name, trial, Some(files.input))?);
            }
            Err(flaw) => reader.notes.push(format!("{flaw}; left out")),
        }
    }
    if reader.trusted > 0 {
        let trusted = count(reader.trusted, "test");
        notes.push(format!(
            "the reference is too slow for {trusted}, so the answer files are trusted there"
        ));
    }
    let left_out = total - tests.len();
    Ok((tests, left_out))
}

/// Each test that a validator rejects, with a sentence on it. If that is every one, the validator is as likely to be at fault.
pub fn illegal_tests<'t, 'a>(
    problem: &Problem,
    tests: &'t [Test<'a>],
) -> Result<Vec<(&'t Test<'a>, String)>, Error> {
    let objections = in_parallel(Hunt::new().jobs, tests, |test| {
        problem.jury.objection(&test.held.trial()?.case)
    })?;
    let flaws = tests
        .iter()
        .zip(objections)
        .filter_map(|(test, objection)| {
            Some((
                test,
                format!("the test {} is illegal: {}", test.name, objection?),
            ))
        });
    let flaws = Vec::from_iter(flaws);
    match &flaws[..] {
        [(_, first), _, ..] if flaws.len() == tests.len() => {
            Err(Error::new(format!("every test is rejected; {first}")))
        }
        _ => Ok(flaws),
    }
}

struct TestReader<'a, 'n> {
    problem: &'a Problem,
    notes: &'n mut Vec<String>,
    /// The reference has been too slow on an input about this long, and is not waited for again.
    too_long: usize,
    trusted: usize,
}

impl<'a> TestReader<'a, '_> {
    /// A case with its answer, or what is wrong with them.
    fn read(&mut self, files: &TestFiles) -> Result<Result<Trial<'a>, String>, Error> {
        let (problem, shown) = (self.problem, files.input.display());
        let case = match read_text(&files.input).map(|text| parse(&*problem.source, &text)) {
            Ok(Ok(parsed)) => parsed.case,
            Ok(Err(illegal)) => return Ok(Err(format!("illegal input: {shown}:{illegal}"))),
            Err(unreadable) => return Ok(Err(unreadable.to_string())),
        };
        if let Some(objection) = problem.jury.objection(&case)? {
            return Ok(Err(format!("illegal input: {shown}: {objection}")));
        }
        let trial = Trial::new(problem, case);
        let answer = self.reference_answer(&trial, files.answer.is_some())?;
        let Some(answer_file) = &files.answer else {
            let Some(answer) = answer else {
                return Ok(Err(format!(
                    "{shown} has no answer file, and no reference answers it in time"
                )));
            };
            self.notes.push(format!(
                "{shown} has no answer file (.out or .ans); the reference's answer is used"
            ));
            trial.case.set_answer(answer);
            return Ok(Ok(trial));
        };
        let stored = match read_text(answer_file) {
            Ok(text) => text,
            Err(unreadable) => return Ok(Err(unreadable.to_string())),
        };
        let Some(answer) = answer else {
            self.trusted += usize::from(problem.has_reference());
            trial.case.set_answer(stored);
            return Ok(Ok(trial));
        };
        let (file, says, gives) = (
            answer_file.display(),
            quote(stored.trim()),
            quote(answer.trim()),
        );
        let jury = &problem.jury;
        let decision = jury.decide_by(&trial.case, Some(&answer), &stored, Disputes::Pass)?;
        let detail = decision.detail;
        match (decision.verdict, decision.cause) {
            (Verdict::Accepted, Cause::Disputed(Dispute::Reading)) => {
                self.notes.push(format!("{file} is disputed: {detail}"))
            }
            (Verdict::Accepted, _) => {}
            (Verdict::JudgeError, _) => return Ok(Err(format!("{file}: {detail}"))),
            _ => {
                return Ok(Err(format!(
                    "{file} says {says}, but the reference gives {gives}"
                )));
            }
        }
        trial.case.set_answer(answer);
        Ok(Ok(trial))
    }

    /// `None` if there is no reference, or it is too slow. Where a file has the answer, likely slowness is enough.
    fn reference_answer(&mut self, trial: &Trial, has_file: bool) -> Result<Option<String>, Error> {
        let seems_slow = trial.is_beyond_reference() || trial.input().len() >= self.too_long;
        if !self.problem.has_reference() || (has_file && seems_slow) {
            return Ok(None);
        }
        match self.problem.jury.required_reference()?.answer(&trial.case) {
            Err(error) if error.kind() == ErrorKind::TooSlow => {
                self.too_long = self.too_long.min(trial.input().len() / 2 + 1);
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }
}
