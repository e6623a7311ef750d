//! The verdict on one run of a program.

use std::sync::OnceLock;
use std::time::Duration;

use super::advice::advise;
use super::outcome::{Cause, Mismatch};
use crate::contest::{Contest, Strictness};
use crate::model::message::clip;
use crate::model::{Error, Ruling, Trial, Verdict};
use crate::program::{Caps, Job, Mode, Program, Run};

pub struct Judge<'a> {
    pub program: &'a Program,
    /// Whether what only some judges reject counts as wrong.
    strict: bool,
    disputed: OnceLock<String>,
    other_lines: OnceLock<String>,
}

impl<'a> Judge<'a> {
    pub fn new(program: &'a Program, strict: bool) -> Self {
        Self {
            program,
            strict,
            disputed: OnceLock::new(),
            other_lines: OnceLock::new(),
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let let_pass = [&self.disputed, &self.other_lines]
            .into_iter()
            .filter_map(OnceLock::get);
        let let_pass = let_pass.map(|reason| {
            format!("disputed, so not counted as wrong (--strict counts it): {reason}")
        });
        self.program.notes().into_iter().chain(let_pass).collect()
    }

    /// Runs the program with `cpu` as its time limit. Returns the run, and the failure in it if there is one.
    pub fn run<P: Contest>(
        &self,
        trial: &Trial<P>,
        mode: Mode,
        cpu: Duration,
    ) -> Result<(Run, Option<Mismatch>), Error> {
        let expected = trial.answer()?;
        let mut caps = Caps {
            cpu,
            ..self.program.caps
        };
        if let (Some(expected), Strictness::SameTokens) = (expected, trial.problem.strictness()) {
            caps = caps.for_answer(expected);
        }
        let run = self.program.run(&Job::new(trial.input(), caps), mode)?;
        let source = self.program.source.as_ref();
        let mut mismatch = match self.failure_of(&run, caps) {
            Some(mismatch) => Some(mismatch),
            None => Mismatch::from_ruling(
                self.rule(trial, expected, &run.stdout)?,
                self.strict,
                expected,
                &run.stdout,
            ),
        };
        if let Some(mismatch) = &mut mismatch {
            let is_silent = run.stdout.trim().is_empty() && !run.stderr.trim().is_empty();
            if run.failure().is_none() && (is_silent || run.lost_a_thread()) {
                mismatch.detail =
                    format!("standard error ends with:\n{}", run.last_words().join("\n"));
            }
            mismatch.advice = advise(source, trial.input(), &run, expected);
        }
        Ok((run, mismatch))
    }

    /// How a run failed, whatever it printed.
    fn failure_of(&self, run: &Run, caps: Caps) -> Option<Mismatch> {
        let verdict = run.failure()?;
        let cause = match verdict {
            Verdict::RuntimeError => Cause::Crash(
                run.crash_site(
                    self.program
                        .source
                        .as_ref()
                        .map(|source| source.name.as_str()),
                ),
            ),
            _ => Cause::Unknown,
        };
        Some(Mismatch::new(
            verdict,
            cause,
            &clip(&run.stdout, 4096),
            run.account(caps),
        ))
    }

    /// The CPU time of a fresh run, whose output is not looked at. A failure counts only if a second run has it too.
    pub fn time(&self, input: &str) -> Result<(Duration, Option<Mismatch>), Error> {
        let caps = self.program.caps;
        let mut run = self.program.run(&Job::new(input, caps), Mode::Fresh)?;
        if run.failure().is_some() {
            run = self.program.run(&Job::new(input, caps), Mode::Fresh)?;
        }
        Ok((run.cpu, self.failure_of(&run, caps)))
    }

    /// Whether an output is right. `answer` spares the reference a run.
    pub fn accepts<P: Contest>(
        &self,
        trial: &Trial<P>,
        answer: Option<&str>,
        output: &str,
    ) -> Result<bool, Error> {
        let expected = if answer.is_some() {
            answer
        } else {
            trial.answer()?
        };
        Ok(expected == Some(output)
            || Mismatch::from_ruling(
                self.rule(trial, expected, output)?,
                self.strict,
                None,
                output,
            )
            .is_none())
    }

    fn rule<P: Contest>(
        &self,
        trial: &Trial<P>,
        expected: Option<&str>,
        actual: &str,
    ) -> Result<Ruling, Error> {
        let (problem, case) = (trial.problem, trial.case());
        let Some(expected) = expected else {
            return problem.check_without_answer(case, actual);
        };
        let (reason, noted) = match problem.check(case, expected, actual)? {
            Ruling::Disputed(reason) => (reason, &self.disputed),
            Ruling::Accepted if problem.strictness() != Strictness::AnyForm => {
                match other_line_breaks(expected, actual) {
                    Some(reason) => (reason, &self.other_lines),
                    None => return Ok(Ruling::Accepted),
                }
            }
            ruling => return Ok(ruling),
        };
        if !self.strict {
            noted.get_or_init(|| reason.clone());
        }
        Ok(Ruling::Disputed(reason))
    }
}

/// Says where, if the same number of values is spread over the lines in another way. Blank lines do not count.
fn other_line_breaks(expected: &str, actual: &str) -> Option<String> {
    if expected == actual {
        return None;
    }
    let widths = |text| {
        (1..)
            .zip(str::lines(text).map(|line| line.split_ascii_whitespace().count()))
            .filter(|&(_, width)| width > 0)
    };
    let ((_, wanted), (line, found)): (_, (usize, _)) = widths(expected)
        .zip(widths(actual))
        .find(|(a, b)| a.1 != b.1)?;
    Some(format!(
        "its values are right, but on other lines: output line {line} has {found}, where the answer has {wanted}. \
         A judge that compares line by line rejects that"
    ))
}
