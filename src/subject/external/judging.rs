//! The verdict on one run of a program.

use std::sync::OnceLock;
use std::time::Duration;

use super::advice::advise;
use crate::jury::{Cause, Decision, Disputes};
use crate::model::message::clip;
use crate::model::{Error, TestSettings, Verdict};
use crate::problem::Trial;
use crate::program::{Caps, Job, Mode, Program, Run};
use crate::subject::Mismatch;

pub struct Judge<'a> {
    pub program: &'a Program,
    disputes: Disputes,
    /// The reason for the first of each kind of dispute that was let pass.
    let_pass: [OnceLock<String>; 2],
}

impl<'a> Judge<'a> {
    pub fn new(program: &'a Program, disputes: Disputes) -> Self {
        Self {
            program,
            disputes,
            let_pass: Default::default(),
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let let_pass = self.let_pass.iter().filter_map(OnceLock::get);
        let let_pass = let_pass.map(|reason| {
            format!("disputed, so not counted as wrong (--strict counts it): {reason}")
        });
        self.program.notes().into_iter().chain(let_pass).collect()
    }

    /// Runs the program with `cpu` as its time limit. Returns the run, and the failure in it if there is one.
    pub fn run(
        &self,
        trial: &Trial,
        mode: Mode,
        cpu: Duration,
    ) -> Result<(Run, Option<Mismatch>), Error> {
        let expected = trial.answer()?;
        let mut caps = Caps {
            cpu,
            ..self.program.caps
        };
        if let Some(expected) = expected.filter(|_| {
            !trial
                .problem
                .jury
                .comparison_for(&trial.case)
                .allows_long_outputs()
        }) {
            caps = caps.for_answer(expected);
        }
        let (mut job, files) = (
            Job::new(trial.input(), caps),
            trial
                .case
                .settings()
                .map(|own| TestSettings::borrowed_files(&own.files)),
        );
        if let Some((settings, files)) = trial.case.settings().zip(files.as_ref()) {
            (job.arguments, job.files) = (&settings.arguments, files);
        }
        let run = self.program.run(&job, mode)?;
        let mut mismatch = match self.failure_of(&run, caps) {
            Some(mismatch) => Some(mismatch),
            None if trial.is_unanswered => None,
            None => Mismatch::of(self.decide(trial, expected, &run.stdout)?, &run.stdout),
        };
        if let Some(mismatch) = &mut mismatch {
            let is_silent = run.stdout.trim().is_empty() && !run.stderr.trim().is_empty();
            if run.failure().is_none() && (is_silent || run.lost_a_thread()) {
                mismatch.detail =
                    format!("standard error ends with:\n{}", run.last_words().join("\n"));
            }
            mismatch.advice = advise(self.program, trial.input(), &run, expected);
        }
        Ok((run, mismatch))
    }

    /// How a run failed, whatever it printed.
    fn failure_of(&self, run: &Run, caps: Caps) -> Option<Mismatch> {
        let verdict = run.failure()?;
        let cause = match verdict {
            Verdict::RuntimeError => Cause::Crash(run.crash_site(self.program.file.as_deref())),
            _ => Cause::Unknown,
        };
        Some(Mismatch::new(
            verdict,
            cause,
            &clip(&run.stdout, 4096),
            run.account(caps),
        ))
    }

    /// Whether the output of a fast run is right. `answer` saves the reference a run.
    pub fn accepts(
        &self,
        trial: &Trial,
        answer: Option<&str>,
        output: &str,
    ) -> Result<bool, Error> {
        let expected = answer.map_or_else(|| trial.answer(), |answer| Ok(Some(answer)))?;
        Ok(self.decide(trial, expected, output)?.verdict == Verdict::Accepted)
    }

    /// Asks the jury, and keeps the first dispute of each kind that it lets pass.
    fn decide(
        &self,
        trial: &Trial,
        expected: Option<&str>,
        output: &str,
    ) -> Result<Decision, Error> {
        let jury = &trial.problem.jury;
        let decision = jury.decide_by(&trial.case, expected, output, self.disputes)?;
        if let (Verdict::Accepted, &Cause::Disputed(dispute)) = (decision.verdict, &decision.cause)
        {
            self.let_pass[dispute as usize].get_or_init(|| decision.detail.clone());
        }
        Ok(decision)
    }
}
