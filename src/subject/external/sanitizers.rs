//! What a program's sanitized build says of a case.

use std::time::Duration;

use crate::jury::Cause;
use crate::model::{Error, Verdict};
use crate::problem::Trial;
use crate::program::{Caps, Complaint, Job, Mode, Program};
use crate::subject::Mismatch;

/// Such a build is slower and larger than a judge's, so it gets so many times the limits.
const ALLOWANCE: u32 = 4;

const RIGHT_ANSWER: &str = "its answer is right here, and only a sanitizer objects. A judge may accept it, but another \
    compiler or input may not. To look for wrong answers alone, give --no-sanitize";

#[derive(Clone, Copy)]
pub struct Sanitizers<'a>(pub &'a Program);

impl Sanitizers<'_> {
    fn complaint(
        self,
        trial: &Trial,
        mode: Mode,
        cpu: Duration,
    ) -> Result<Option<(Complaint, Mismatch)>, Error> {
        let caps = Caps::new(cpu, self.0.caps.megabytes * u64::from(ALLOWANCE));
        let run = self.0.run_sanitized(&Job::new(trial.input(), caps), mode)?;
        let (Some(run), Some(file)) = (run.filter(|own| own.failure().is_some()), &self.0.file)
        else {
            return Ok(None);
        };
        Ok(Complaint::find(&run.stderr, file).map(|complaint| {
            let detail = format!(
                "undefined behaviour, found by a sanitizer:\n{}",
                complaint.words
            );
            let cause = Cause::Undefined(run.crash_site(Some(file)));
            (
                complaint,
                Mismatch::new(Verdict::RuntimeError, cause, &run.stdout, detail),
            )
        }))
    }

    /// Only a sanitizer's own complaint counts, and no broken limit.
    pub fn undefined_within(
        self,
        trial: &Trial,
        mode: Mode,
        cpu: Duration,
    ) -> Result<Option<Mismatch>, Error> {
        let complaint = self.complaint(trial, mode, cpu)?;
        Ok(complaint
            .filter(|(own, _)| !own.is_exhaustion)
            .map(|(_, mismatch)| mismatch))
    }

    pub fn undefined(self, trial: &Trial, mode: Mode) -> Result<Option<Mismatch>, Error> {
        self.undefined_within(trial, mode, self.0.caps.cpu * ALLOWANCE)
    }

    /// For a case that the plain build has passed. No longer than `time_left` is waited for a first complaint.
    pub fn object_to(
        self,
        trial: &Trial,
        time_left: Option<Duration>,
    ) -> Result<Option<Mismatch>, Error> {
        let wait = (self.0.caps.cpu * ALLOWANCE).min(time_left.unwrap_or(Duration::MAX));
        if self
            .undefined_within(trial, Mode::Warm, wait.max(Duration::from_millis(100)))?
            .is_none()
        {
            return Ok(None);
        }
        Ok(self
            .undefined(trial, Mode::Fresh)?
            .map(|own| despite_its_answer(trial, own)))
    }

    /// Adds what they say to the detail of a wrong answer or a crash.
    pub fn explain(self, trial: &Trial, mismatch: &mut Mismatch) -> Result<(), Error> {
        if let Some((complaint, undefined)) =
            self.complaint(trial, Mode::Fresh, self.0.caps.cpu * ALLOWANCE)?
            && (!complaint.is_exhaustion || mismatch.verdict == Verdict::RuntimeError)
        {
            mismatch.is_undefined = true;
            mismatch.detail = format!("{}\n{}", mismatch.detail, undefined.detail)
                .trim_start()
                .to_owned();
        }
        Ok(())
    }
}

/// A sanitizer's finding on a case that the plain build passes.
pub fn despite_its_answer(trial: &Trial, undefined: Mismatch) -> Mismatch {
    let is_compared = trial.problem.has_reference() && !trial.is_unanswered;
    Mismatch {
        has_right_answer: true,
        advice: is_compared.then(|| RIGHT_ANSWER.to_owned()),
        ..undefined
    }
}
