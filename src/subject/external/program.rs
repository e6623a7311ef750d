//! A program as a subject: fast runs find failures, and only fresh processes may confirm them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::judging::Judge;
use super::pace::{Pace, is_light};
use crate::jury::{Cause, Disputes};
use crate::model::{Cost, Error, Verdict};
use crate::problem::Trial;
use crate::program::{Caps, Complaint, End, Job, Mode, Program, Run, lock};
use crate::subject::{BlackBox, Mismatch, Outcome, Output, Preview, Purpose, Subject};

/// How many times its limit a program may take on a case that the user brought, or under the sanitizers.
const GENEROUS: u32 = 4;

/// What ends the work that a subject is for. Against the clock, heavy cases get only a share of the time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Budget {
    Time,
    Cases,
}

pub struct ProgramSubject<'a> {
    program: &'a Program,
    judge: Judge<'a>,
    budget: Budget,
    pace: Mutex<Pace>,
    /// The last input that a fresh process hung on, by its fingerprint, to spare a second wait.
    hung_on: Mutex<Option<(u64, Mismatch)>>,
    /// Set once short waits have taken a slow run for a hang while shrinking.
    waits_in_full: AtomicBool,
}

fn timed_out(mismatch: &Mismatch) -> bool {
    mismatch.verdict == Verdict::TimeLimit
}

impl<'a> ProgramSubject<'a> {
    pub fn new(program: &'a Program, disputes: Disputes, budget: Budget) -> Self {
        let (judge, waits_in_full) = (Judge::new(program, disputes), AtomicBool::new(false));
        Self {
            program,
            judge,
            budget,
            pace: Mutex::default(),
            hung_on: Mutex::default(),
            waits_in_full,
        }
    }

    fn limit(&self) -> Duration {
        self.program.caps.cpu
    }

    fn run(
        &self,
        trial: &Trial,
        mode: Mode,
        cpu: Duration,
    ) -> Result<(Run, Option<Mismatch>), Error> {
        let (run, mismatch) = self.judge.run(trial, mode, cpu)?;
        if run.failure().is_none() {
            let mut pace = lock(&self.pace);
            pace.finished(trial.load(), run.cpu);
            if run.cpu > self.limit() {
                let dimensions = trial.case.dimensions();
                pace.was_slow(
                    trial.load(),
                    format!("it took {:.1} s on {dimensions}", run.cpu.as_secs_f64()),
                    trial.input(),
                );
            }
        }
        Ok((run, mismatch))
    }

    fn mismatch(
        &self,
        trial: &Trial,
        mode: Mode,
        cpu: Duration,
    ) -> Result<Option<Mismatch>, Error> {
        Ok(self.run(trial, mode, cpu)?.1)
    }

    fn complaint(
        &self,
        trial: &Trial,
        mode: Mode,
        cpu: Duration,
    ) -> Result<Option<(Complaint, Mismatch)>, Error> {
        let Some(source) = &self.program.source else {
            return Ok(None);
        };
        let caps = Caps::new(cpu, self.program.caps.megabytes * u64::from(GENEROUS));
        let Some(run) = self
            .program
            .run_sanitized(&Job::new(trial.input(), caps), mode)?
        else {
            return Ok(None);
        };
        if run.failure().is_none() {
            return Ok(None);
        }
        Ok(Complaint::find(&run.stderr, &source.name).map(|complaint| {
            let detail = format!(
                "undefined behaviour, found by a sanitizer:\n{}",
                complaint.words
            );
            let cause = Cause::Undefined(run.crash_site(Some(&source.name)));
            (
                complaint,
                Mismatch::new(Verdict::RuntimeError, cause, &run.stdout, detail),
            )
        }))
    }

    /// Only a sanitizer's own complaint counts: such a build is slower and larger than a judge's.
    fn undefined(
        &self,
        trial: &Trial,
        mode: Mode,
        cpu: Duration,
    ) -> Result<Option<Mismatch>, Error> {
        Ok(self
            .complaint(trial, mode, cpu)?
            .filter(|(complaint, _)| !complaint.is_exhaustion)
            .map(|(_, mismatch)| mismatch))
    }

    fn search(&self, trial: &Trial, wait: Duration, is_sanitized: bool) -> Result<Outcome, Error> {
        let was_warm = self.program.is_warm();
        let failure = match self.run(trial, Mode::Warm, wait)? {
            (run, Some(first)) if timed_out(&first) => {
                match self.after_timeout(trial, &run, first, was_warm, wait)? {
                    Outcome::Agreed => None,
                    outcome => return Ok(outcome),
                }
            }
            (_, Some(first)) if first.verdict == Verdict::JudgeError => Some(first),
            (_, Some(first)) => self.confirm(trial, first, was_warm, wait.max(self.limit()))?,
            (_, None) => None,
        };
        match failure {
            None if is_sanitized => self.sanitize(trial),
            failure => Ok(failure.into()),
        }
    }

    fn sanitize(&self, trial: &Trial) -> Result<Outcome, Error> {
        let generous = self.limit() * GENEROUS;
        if !self.program.has_sanitizers()
            || self.undefined(trial, Mode::Sanitized, generous)?.is_none()
        {
            return Ok(Outcome::Agreed);
        }
        Ok(self
            .undefined(trial, Mode::SanitizedFresh, generous)?
            .into())
    }

    /// A quicker run can only show that a case passes. Anything else is left to the usual runs.
    fn test_previewed(
        &self,
        trial: &Trial,
        preview: Preview,
        output: &str,
    ) -> Result<Outcome, Error> {
        if !self.judge.accepts(trial, preview.answer, output)? {
            let outcome = self.test_in_full(trial, Purpose::Search(preview))?;
            if matches!(outcome, Outcome::Agreed) && !preview.is_traced {
                self.program.stop_batches();
            }
            return Ok(outcome);
        }
        lock(&self.pace).charge(0.0, preview.time);
        if preview.deserves_scrutiny {
            return self.sanitize(trial);
        }
        Ok(Outcome::Agreed)
    }

    fn test_in_full(&self, trial: &Trial, purpose: Purpose) -> Result<Outcome, Error> {
        let (load, started) = (trial.load(), Instant::now());
        let searching = matches!(purpose, Purpose::Search(_));
        if (searching || matches!(purpose, Purpose::Replay))
            && !lock(&self.pace).admits(load, self.budget == Budget::Time && searching)
        {
            return Ok(Outcome::Skipped);
        }
        let wait = lock(&self.pace).search_wait(load, self.limit());
        let test = |trial: &Trial| match purpose {
            Purpose::Search(preview) => self.search(trial, wait, preview.deserves_scrutiny),
            Purpose::Replay => self.search(trial, wait, true),
            Purpose::Given => self.search(
                trial,
                self.limit() * if is_light(load) { 1 } else { GENEROUS },
                true,
            ),
            Purpose::Shrink(like) => self.shrink(trial, like).map(Outcome::from),
            Purpose::Confirm(like) => self.conclude(trial, like).map(Outcome::from),
        };
        let mut outcome = test(trial)?;
        // The right answer may be from a warm run of the reference, on which no verdict may rest either.
        if matches!(&outcome, Outcome::Failed(mismatch) if mismatch.verdict == Verdict::WrongAnswer)
            && !matches!(purpose, Purpose::Shrink(_))
            && let Some(corrected) = trial.with_fresh_answer()?
        {
            outcome = test(&corrected)?;
            if let Outcome::Failed(mismatch) = &mut outcome {
                mismatch.corrected_answer = corrected.answer()?.map(str::to_owned);
            }
        }
        lock(&self.pace).charge(load, started.elapsed());
        Ok(outcome)
    }

    fn outputs_in_a_batch(&self, trials: &[&Trial]) -> Result<Vec<String>, Error> {
        let inputs: Vec<&str> = trials.iter().map(|trial| trial.input()).collect();
        let runs = self.program.run_batch(&inputs, self.program.caps)?;
        let clean = runs.into_iter().take_while(|run| run.end.is_success());
        Ok(clean.map(|run| run.stdout).collect())
    }

    /// Tells a hang from undefined behaviour, from slowness on a heavy case, and from a stall that only a warm run has.
    fn after_timeout(
        &self,
        trial: &Trial,
        run: &Run,
        first: Mismatch,
        was_warm: bool,
        wait: Duration,
    ) -> Result<Outcome, Error> {
        // A trampled counter or lock, or a missing `return`, looks like slowness.
        if let Some(undefined) =
            self.undefined(trial, Mode::SanitizedFresh, wait.min(self.limit()))?
        {
            return Ok(Outcome::Failed(undefined));
        }
        let may_be_slow = !is_light(trial.load()) && wait < self.limit() * GENEROUS;
        // A fork works as fast as a fresh process does, but a warm JVM has only its quicker compiler.
        let is_telling = !was_warm
            || (may_be_slow && run.end != End::Stalled && !self.program.shares_a_process());
        let (end, mismatch) = if is_telling && wait >= self.limit() {
            (run.end, first)
        } else {
            let (fresh, mismatch) = self.run(trial, Mode::Fresh, self.limit())?;
            if was_warm && !fresh.end.is_by_limit() && fresh.cpu < wait / 2 {
                self.program.cool("it stalls, but not in a fresh process");
            }
            let Some(mismatch) = mismatch else {
                return Ok(Outcome::Agreed);
            };
            (fresh.end, mismatch)
        };
        if timed_out(&mismatch) {
            if may_be_slow && end != End::Stalled {
                let (seconds, dimensions) = (self.limit().as_secs_f64(), trial.case.dimensions());
                let words = format!(
                    "it was over its limit of {seconds:.1} s on {dimensions}, and such cases were skipped"
                );
                lock(&self.pace).was_slow(trial.load(), words, trial.input());
                return Ok(Outcome::Skipped);
            }
            *lock(&self.hung_on) = Some((trial.fingerprint(), mismatch.clone()));
        }
        Ok(Outcome::Failed(mismatch))
    }

    /// Repeats a failure in fresh processes, to tell a real one from a flaky one and from an effect of warmth.
    fn confirm(
        &self,
        trial: &Trial,
        first: Mismatch,
        was_warm: bool,
        wait: Duration,
    ) -> Result<Option<Mismatch>, Error> {
        let (fresh, again) = (
            self.mismatch(trial, Mode::Fresh, wait)?,
            self.mismatch(trial, Mode::Fresh, wait)?,
        );
        if fresh.is_some() && again.is_some() {
            return Ok(fresh);
        }
        if let Some(undefined) =
            self.undefined(trial, Mode::SanitizedFresh, self.limit() * GENEROUS)?
        {
            return Ok(Some(undefined));
        }
        if was_warm && fresh.is_none() && again.is_none() && self.is_warmth_to_blame(trial, wait)? {
            self.program
                .cool("a failure did not repeat in a fresh process");
            return Ok(None);
        }
        Ok(Some(Mismatch {
            flaky: true,
            ..fresh.or(again).unwrap_or(first)
        }))
    }

    /// A JVM or a Node.js can carry state from case to case. A fork cannot, so it is to blame only if it always fails.
    fn is_warmth_to_blame(&self, trial: &Trial, wait: Duration) -> Result<bool, Error> {
        if self.program.shares_a_process() {
            return Ok(true);
        }
        for _ in 0..4 {
            if self.program.is_warm() && self.mismatch(trial, Mode::Warm, wait)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn shrink(&self, trial: &Trial, like: &Mismatch) -> Result<Option<Mismatch>, Error> {
        let most = self.limit() * GENEROUS;
        if matches!(like.cause, Cause::Undefined(_)) {
            return self.undefined(trial, Mode::Sanitized, most);
        }
        if like.verdict == Verdict::WrongAnswer
            && let Some(output) = self.outputs_in_a_batch(&[trial])?.pop()
            && self.judge.accepts(trial, None, &output)?
        {
            return Ok(None);
        }
        let short = lock(&self.pace).hang_wait(trial.load(), most);
        let wait = match (timed_out(like), self.waits_in_full.load(Ordering::Relaxed)) {
            (true, false) => short,
            (true, true) => self.limit(),
            (false, _) => (short + self.limit()).min(most),
        };
        self.mismatch(trial, Mode::Warm, wait)
    }

    /// If the case passes after all, the shortcut that made it seem to fail is not taken again.
    fn conclude(&self, trial: &Trial, like: &Mismatch) -> Result<Option<Mismatch>, Error> {
        let generous = self.limit() * GENEROUS;
        if matches!(like.cause, Cause::Undefined(_)) {
            return self.undefined(trial, Mode::SanitizedFresh, generous);
        }
        if timed_out(like) {
            let known = lock(&self.hung_on)
                .clone()
                .filter(|(input, _)| *input == trial.fingerprint());
            let mismatch = match known {
                Some((_, mismatch)) => Some(mismatch),
                None => self.mismatch(trial, Mode::Fresh, self.limit())?,
            };
            self.waits_in_full
                .fetch_or(mismatch.is_none(), Ordering::Relaxed);
            return Ok(mismatch);
        }
        let Some(mut mismatch) = self.mismatch(trial, Mode::Fresh, generous)? else {
            if self.program.is_warm() {
                self.program
                    .cool("a shrunk case did not fail in a fresh process");
            }
            return Ok(None);
        };
        if is_light(trial.load()) && mismatch.verdict != Verdict::MemoryLimit {
            for _ in 0..3 {
                mismatch.flaky |= self.mismatch(trial, Mode::Fresh, generous)?.is_none();
            }
        }
        if matches!(
            mismatch.verdict,
            Verdict::WrongAnswer | Verdict::RuntimeError
        ) && let Some((complaint, undefined)) =
            self.complaint(trial, Mode::SanitizedFresh, generous)?
            && (!complaint.is_exhaustion || mismatch.verdict == Verdict::RuntimeError)
        {
            mismatch.detail = format!("{}\n{}", mismatch.detail, undefined.detail)
                .trim_start()
                .to_owned();
        }
        Ok(Some(mismatch))
    }
}

impl Subject for ProgramSubject<'_> {
    fn name(&self) -> &str {
        &self.program.name
    }

    fn cost(&self) -> Cost {
        Cost::Process
    }

    fn test(&self, trial: &Trial, purpose: Purpose) -> Result<Outcome, Error> {
        match purpose {
            Purpose::Search(
                preview @ Preview {
                    output: Some(output),
                    ..
                },
            ) => self.test_previewed(trial, preview, output),
            _ => self.test_in_full(trial, purpose),
        }
    }

    fn runs_batches(&self) -> bool {
        self.program.runs_batches()
    }

    fn run_batch(&self, trials: &[&Trial]) -> Result<Vec<String>, Error> {
        self.outputs_in_a_batch(trials)
    }

    fn usual_way(&self) -> Option<&'static str> {
        Some(self.program.usual_way())
    }

    fn as_black_box(&self) -> Option<&dyn BlackBox> {
        Some(self)
    }

    fn notes(&self) -> Vec<String> {
        [self.judge.notes(), lock(&self.pace).notes()].concat()
    }
}

impl BlackBox for ProgramSubject<'_> {
    fn output(&self, trial: &Trial, patience: Duration) -> Result<Output, Error> {
        let cpu = patience + lock(&self.pace).hang_wait(trial.load(), self.limit() * GENEROUS);
        let run = self.program.run(
            &Job::new(
                trial.input(),
                Caps {
                    cpu,
                    ..self.program.caps
                },
            ),
            Mode::Warm,
        )?;
        Ok(run.failure().map_or(Ok(run.stdout), Err))
    }
}
