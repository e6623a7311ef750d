//! A program as a subject: fast runs find failures, and only fresh processes may confirm them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::judging::Judge;
use super::sanitizers::{Sanitizers, despite_its_answer};
use super::timings::Timings;
use crate::jury::{Cause, Disputes};
use crate::model::{Case, Cost, Error, ErrorKind, Verdict};
use crate::problem::Trial;
use crate::program::{Caps, End, Job, Mode, Program, Run, both, lock};
use crate::subject::{
    BlackBox, Mismatch, Outcome, Output, Preview, Purpose, SHORT_INPUT, SlowestRun, Subject,
};

/// How many times its limit a program may take where its speed is not in question.
const GENEROUS: u32 = 4;
/// The first wait for a warm run in a search, and while a hang is shrunk. Earlier slow runs add to each.
const SEARCH_WAIT: Duration = Duration::from_millis(1500);
const HANG_WAIT: Duration = Duration::from_millis(150);
/// A fresh process adds little to the time for a longer input, and its time is the one that a judge would measure.
const LONGEST_WARM: usize = 64 << 10;

/// What ends the work that a subject is for. Against the clock, it does not wait for its sanitized build without cause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Budget {
    Time,
    Cases,
}

pub struct ProgramSubject<'a> {
    program: &'a Program,
    judge: Judge<'a>,
    sanitizers: Sanitizers<'a>,
    budget: Budget,
    timings: Mutex<Timings>,
    /// The last input that was over the limit in two fresh runs, by its fingerprint, to spare another wait.
    hung_on: Mutex<Option<(u64, Mismatch)>>,
    /// Set once short waits have taken a slow run for a hang while shrinking.
    waits_in_full: AtomicBool,
}

fn timed_out(mismatch: &Mismatch) -> bool {
    mismatch.verdict == Verdict::TimeLimit
}

fn is_short(trial: &Trial) -> bool {
    trial.input().len() <= SHORT_INPUT
}

impl<'a> ProgramSubject<'a> {
    pub fn new(program: &'a Program, disputes: Disputes, budget: Budget) -> Self {
        Self {
            program,
            judge: Judge::new(program, disputes),
            sanitizers: Sanitizers(program),
            budget,
            timings: Mutex::default(),
            hung_on: Mutex::default(),
            waits_in_full: AtomicBool::new(false),
        }
    }

    fn limit(&self) -> Duration {
        self.program.caps.cpu
    }

    /// What it may take on a case that is blamed for its time. With no stated limit, a long input may rightly take longer.
    fn limit_for(&self, trial: &Trial) -> Duration {
        let is_known = self.program.has_stated_limit || is_short(trial);
        self.limit() * if is_known { 1 } else { GENEROUS }
    }

    fn hang_wait(&self, trial: &Trial) -> Duration {
        HANG_WAIT + lock(&self.timings).usual_for(&trial.case) * 2
    }

    fn run(
        &self,
        trial: &Trial,
        mode: Mode,
        cpu: Duration,
    ) -> Result<(Run, Option<Mismatch>), Error> {
        let (run, mismatch) = self.judge.run(trial, mode, cpu)?;
        if run.failure().is_none() {
            lock(&self.timings).finished(&trial.case, run.cpu);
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

    /// `is_given` says that the user has asked about this very case.
    fn search(&self, trial: &Trial, preview: Preview, is_given: bool) -> Result<Outcome, Error> {
        let is_endless = is_short(trial) && !trial.is_unanswered;
        let blames_time =
            !preview.excuses_slowness && (self.program.has_stated_limit || is_endless || is_given);
        let was_warm =
            self.program.is_warm() && !trial.is_unanswered && trial.input().len() <= LONGEST_WARM;
        let wait = match blames_time {
            true if was_warm => self
                .limit_for(trial)
                .min(SEARCH_WAIT + self.hang_wait(trial)),
            true => self.limit_for(trial),
            false if preview.excuses_slowness && is_short(trial) => self.hang_wait(trial),
            false => self
                .limit()
                .min(preview.time_left.unwrap_or(Duration::MAX).max(HANG_WAIT)),
        };
        let (run, first) =
            self.run(trial, if was_warm { Mode::Warm } else { Mode::Fresh }, wait)?;
        preview.cpu.inspect(|cpu| cpu.set(run.cpu));
        let failure = match first {
            None => None,
            Some(first)
                if first.verdict == Verdict::JudgeError || trial.late_objection()?.is_some() =>
            {
                Some(first)
            }
            Some(first) if !timed_out(&first) => self.confirm(trial, first, was_warm)?,
            Some(_) if blames_time || (run.end == End::Stalled && !preview.excuses_slowness) => {
                match self.after_timeout(trial, was_warm, wait)? {
                    Outcome::Agreed => None,
                    outcome => return Ok(outcome),
                }
            }
            Some(_) if wait < self.limit() && !preview.excuses_slowness => {
                return Ok(Outcome::Skipped);
            }
            Some(_) => {
                if !preview.excuses_slowness {
                    lock(&self.timings).excuse(
                        &trial.case,
                        "no time limit is stated; --time-limit states one",
                    );
                }
                return Ok(Outcome::TooSlow);
            }
        };
        match failure {
            None if preview.deserves_scrutiny => {
                Ok(self.sanitizers.object_to(trial, preview.time_left)?.into())
            }
            failure => Ok(failure.into()),
        }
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
        match preview.deserves_scrutiny {
            true => Ok(self.sanitizers.object_to(trial, preview.time_left)?.into()),
            false => Ok(Outcome::Agreed),
        }
    }

    fn test_in_full(&self, trial: &Trial, purpose: Purpose) -> Result<Outcome, Error> {
        let scrutinized = |deserves_scrutiny| Preview {
            deserves_scrutiny,
            ..Preview::default()
        };
        // Against the clock, the search gives the short cases to the sanitizers once those are built.
        let is_due = || {
            self.budget == Budget::Cases
                || (trial.input().len() > 2048 && self.is_ready_for_scrutiny())
        };
        let test = |trial: &Trial| match purpose {
            Purpose::Search(preview) => self.search(trial, preview, false),
            Purpose::Replay => self.search(trial, scrutinized(is_due()), false),
            Purpose::Given => self.search(trial, scrutinized(true), true),
            Purpose::Shrink(like) => self.shrink(trial, like).map(Outcome::from),
            Purpose::Confirm(like) => self.conclude(trial, like).map(Outcome::from),
        };
        let mut outcome = test(trial)?;
        if matches!(outcome, Outcome::Failed(_))
            && matches!(purpose, Purpose::Search(_) | Purpose::Shrink(_))
            && trial.problem.jury.doubt(&trial.case)?.is_some()
        {
            return Ok(Outcome::Skipped);
        }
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
        Ok(outcome)
    }

    /// Tells a slow or endless run from undefined behaviour, from a slow machine, and from a stall that only a warm run has.
    fn after_timeout(
        &self,
        trial: &Trial,
        was_warm: bool,
        waited: Duration,
    ) -> Result<Outcome, Error> {
        // A trampled counter or lock, or a missing `return`, looks like an endless loop.
        if is_short(trial)
            && let Some(undefined) = self
                .sanitizers
                .undefined_within(trial, Mode::Fresh, waited)?
        {
            return Ok(Outcome::Failed(undefined));
        }
        if self.is_an_accepted_solution_as_slow(trial)? {
            lock(&self.timings).excuse(
                &trial.case,
                "an accepted solution is about as slow on this machine",
            );
            return Ok(Outcome::TooSlow);
        }
        let has_had_one = !was_warm && waited >= self.limit_for(trial);
        let (run, mismatch) = self.over_the_limit(trial, has_had_one)?;
        if was_warm && !run.end.is_by_limit() && run.cpu < waited / 2 {
            self.program.cool("it stalls, but not in a fresh process");
        }
        Ok(mismatch.into())
    }

    /// Two fresh runs, or one more. Gives one that finished, if either did.
    fn over_the_limit(
        &self,
        trial: &Trial,
        has_had_one: bool,
    ) -> Result<(Run, Option<Mismatch>), Error> {
        let fresh = || self.run(trial, Mode::Fresh, self.limit_for(trial));
        let (other, one) = both(|| (!has_had_one).then(fresh), fresh);
        let finished = other
            .transpose()?
            .filter(|(_, own)| !own.as_ref().is_some_and(timed_out));
        let (run, mut mismatch) = finished.unwrap_or(one?);
        if let Some(mismatch) = mismatch.as_mut().filter(|own| timed_out(own)) {
            let growth = lock(&self.timings).growth().filter(|_| !is_short(trial));
            mismatch.advice = mismatch.advice.take().or(growth);
            *lock(&self.hung_on) = Some((trial.fingerprint(), mismatch.clone()));
        }
        Ok((run, mismatch))
    }

    /// Only a package's reference is known to be within the limit on its judge's machine.
    fn is_an_accepted_solution_as_slow(&self, trial: &Trial) -> Result<bool, Error> {
        let Some(reference) = trial
            .problem
            .jury
            .reference
            .as_ref()
            .filter(|_| trial.problem.is_package())
        else {
            return Ok(false);
        };
        let patience = self.limit_for(trial).mul_f64(0.7);
        let timed = reference.answer_some(&[&Case::new(trial.input().to_owned())], patience);
        Ok(timed.is_err_and(|error| error.kind() == ErrorKind::TooSlow))
    }

    /// Repeats a failure in fresh processes, to tell a real one from a flaky one and from an effect of warmth.
    fn confirm(
        &self,
        trial: &Trial,
        first: Mismatch,
        was_warm: bool,
    ) -> Result<Option<Mismatch>, Error> {
        let wait = self.limit() * GENEROUS;
        let (fresh, again) = (
            self.mismatch(trial, Mode::Fresh, wait)?,
            self.mismatch(trial, Mode::Fresh, wait)?,
        );
        if fresh.is_some() && again.is_some() {
            return Ok(fresh);
        }
        if let Some(undefined) = self.sanitizers.undefined(trial, Mode::Fresh)? {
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
        if matches!(like.cause, Cause::Undefined(_)) {
            return self.sanitizers.undefined(trial, Mode::Warm);
        }
        if like.verdict == Verdict::WrongAnswer
            && let Some((output, _)) = self.run_batch(&[trial])?.pop()
            && self.judge.accepts(trial, None, &output)?
        {
            return Ok(None);
        }
        let wait = match (timed_out(like), self.waits_in_full.load(Ordering::Relaxed)) {
            (true, false) => self.hang_wait(trial).min(self.limit()),
            // With a margin, so that the result does not pass on the next run.
            (true, true) => self.limit_for(trial).mul_f64(1.25),
            (false, _) => self.hang_wait(trial) + self.limit(),
        };
        self.mismatch(trial, Mode::Warm, wait)
    }

    /// If the case passes after all, the shortcut that made it seem to fail is not taken again.
    fn conclude(&self, trial: &Trial, like: &Mismatch) -> Result<Option<Mismatch>, Error> {
        let generous = self.limit() * GENEROUS;
        if matches!(like.cause, Cause::Undefined(_)) {
            let undefined = self.sanitizers.undefined(trial, Mode::Fresh)?;
            return Ok(
                match self.mismatch(trial, Mode::Fresh, self.hang_wait(trial))? {
                    None => undefined.map(|own| despite_its_answer(trial, own)),
                    Some(_) => undefined,
                },
            );
        }
        if timed_out(like) {
            let known = lock(&self.hung_on)
                .clone()
                .filter(|(input, _)| *input == trial.fingerprint());
            let mismatch = match known {
                Some((_, mismatch)) => Some(mismatch),
                None => self.over_the_limit(trial, false)?.1,
            };
            self.waits_in_full
                .fetch_or(mismatch.is_none(), Ordering::Relaxed);
            return Ok(mismatch);
        }
        let (run, Some(mut mismatch)) = self.run(trial, Mode::Fresh, generous)? else {
            if self.program.is_warm() {
                self.program
                    .cool("a shrunk case did not fail in a fresh process");
            }
            return Ok(None);
        };
        if run.cpu < HANG_WAIT * 2 && mismatch.verdict != Verdict::MemoryLimit {
            for _ in 0..3 {
                mismatch.flaky |= self.mismatch(trial, Mode::Fresh, generous)?.is_none();
            }
        }
        if self.may_be_undefined(trial, &mismatch) {
            self.sanitizers.explain(trial, &mut mismatch)?;
        }
        Ok(Some(mismatch))
    }

    /// Whether the sanitizers' word on a failure is worth a wait for their build.
    fn may_be_undefined(&self, trial: &Trial, mismatch: &Mismatch) -> bool {
        // An overflow, or memory that was never set, mostly shows as a number with many digits.
        let has_large_number = |text: &str| {
            text.split(|c: char| !c.is_ascii_digit())
                .any(|digits| digits.len() > 4)
        };
        match mismatch.verdict {
            Verdict::RuntimeError => true,
            Verdict::WrongAnswer => {
                self.budget == Budget::Cases
                    || self.program.has_built_sanitizers()
                    || mismatch.flaky
                    || trial.input().len() > 200
                    || [trial.input(), &mismatch.actual]
                        .into_iter()
                        .any(has_large_number)
            }
            _ => false,
        }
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

    fn is_ready_for_scrutiny(&self) -> bool {
        self.program.are_sanitizers_ready()
    }

    fn slowest_run(&self) -> Option<SlowestRun> {
        lock(&self.timings).slowest_run(self.limit())
    }

    fn run_batch(&self, trials: &[&Trial]) -> Result<Vec<(String, Duration)>, Error> {
        let inputs: Vec<&str> = trials.iter().map(|trial| trial.input()).collect();
        let runs = self.program.run_batch(&inputs, self.program.caps)?;
        let (clean, mut timings) = (
            runs.into_iter().take_while(|run| run.end.is_success()),
            lock(&self.timings),
        );
        let timed = |(run, trial): (Run, &&Trial)| {
            timings.finished(&trial.case, run.cpu);
            (run.stdout, run.cpu)
        };
        Ok(clean.zip(trials).map(timed).collect())
    }

    fn usual_way(&self) -> Option<&'static str> {
        Some(self.program.usual_way())
    }

    fn as_black_box(&self) -> Option<&dyn BlackBox> {
        Some(self)
    }

    fn notes(&self) -> Vec<String> {
        let is_too_slow = lock(&self.hung_on).is_some();
        let timing = (!is_too_slow).then(|| lock(&self.timings).note(self.limit()));
        self.judge
            .notes()
            .into_iter()
            .chain(timing.flatten())
            .collect()
    }
}

impl BlackBox for ProgramSubject<'_> {
    fn output(&self, trial: &Trial, patience: Duration) -> Result<Output, Error> {
        let for_its_work = (self.limit() * GENEROUS).mul_f64(trial.load().clamp(0.0, 1.0));
        let caps = Caps {
            cpu: patience + self.hang_wait(trial) + for_its_work,
            ..self.program.caps
        };
        let run = self
            .program
            .run(&Job::new(trial.input(), caps), Mode::Warm)?;
        Ok(run.failure().map_or(Ok(run.stdout), Err))
    }
}
