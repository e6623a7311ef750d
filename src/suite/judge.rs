//! Runs a program on tests as a judge would: a fresh process each, under the problem's limits.

use std::time::Duration;

use super::Test;
use crate::model::{Error, Problem};
use crate::subject::program::{BuildError, Job, Mode, Program, ProgramSubject};
use crate::subject::{Mismatch, Subject};

/// One program's result on one test.
pub struct Mark {
    pub test: String,
    pub failure: Option<Mismatch>,
    pub cpu: Duration,
    pub kilobytes: u64,
}

impl Mark {
    pub fn verdict(&self) -> String {
        self.failure.as_ref().map_or_else(|| "AC".to_owned(), |failure| failure.verdict.to_string())
    }
}

/// Why a program has no marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    Compiler,
    /// Not the program's fault: a missing file or toolchain, a checker that failed.
    Harness,
}

pub struct Judgement {
    pub subject: String,
    pub marks: Vec<Mark>,
    pub total: usize,
    pub obstacle: Option<Obstacle>,
    pub notes: Vec<String>,
}

impl Judgement {
    pub fn unjudged(subject: String, total: usize, cause: BuildError) -> Self {
        let obstacle = if matches!(cause, BuildError::Rejected(_)) { Obstacle::Compiler } else { Obstacle::Harness };
        Self {
            subject,
            marks: Vec::new(),
            total,
            obstacle: Some(obstacle),
            notes: vec![Error::from(cause).to_string()],
        }
    }

    pub fn passed(&self) -> usize {
        self.marks.iter().filter(|mark| mark.failure.is_none()).count()
    }

    pub fn first_failure(&self) -> Option<(&Mark, &Mismatch)> {
        self.marks.iter().find_map(|mark| Some((mark, mark.failure.as_ref()?)))
    }

    pub fn verdict(&self) -> String {
        let unfailed = match self.obstacle {
            None => "AC",
            Some(Obstacle::Compiler) => "CE",
            Some(Obstacle::Harness) => "JE",
        };
        self.first_failure().map_or_else(|| unfailed.to_owned(), |(mark, _)| mark.verdict())
    }
}

pub(super) fn mark<P: Problem>(
    problem: &P,
    program: &Program,
    subject: &ProgramSubject,
    test: &Test<P::Case>,
) -> Result<Mark, Error> {
    let caps = program.caps.for_answer(&test.answer);
    let run = program.run(&Job::new(&test.input, caps), Mode::Fresh)?;
    let failure = subject.judge(problem, &test.case, &test.answer, &run, caps)?;
    Ok(Mark { test: test.name.clone(), failure, cpu: run.cpu, kilobytes: run.kilobytes })
}

/// `marked` hears of each result as it comes.
pub fn judge<P: Problem>(
    problem: &P,
    program: &Program,
    tests: &[Test<P::Case>],
    strict: bool,
    marked: &mut dyn FnMut(&Mark) -> Result<(), Error>,
) -> Result<Judgement, Error> {
    let subject = ProgramSubject::new(program, strict, false);
    let marks =
        tests.iter().map(|test| mark(problem, program, &subject, test).and_then(|mark| marked(&mark).map(|()| mark)));
    let marks = marks.collect::<Result<_, _>>()?;
    Ok(Judgement {
        subject: program.name.clone(),
        marks,
        total: tests.len(),
        obstacle: None,
        notes: Subject::<P>::notes(&subject),
    })
}
