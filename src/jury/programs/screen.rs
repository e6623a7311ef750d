//! The reference as a judge of guessed inputs.
//!
//! If it crashes, loops or says nothing, it has probably been given an illegal one. A validator often leaves out a
//! promise that is hard to check, such as that an answer exists. So a search goes on past such an input even if a validator
//! accepts it, but the input is kept to be shown.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::program::{reason, shown_input};
use super::reference::ReferenceProgram;
use super::signs::Signs;
use crate::jury::{JuryFailure, Validator};
use crate::model::{Case, Cost, Error};
use crate::program::{End, Mode, lock};

/// The least wait for the reference. After a few runs that never ended it is shorter, or those would use up the hunt.
const FIRST_WAIT: Duration = Duration::from_millis(250);
const LATER_WAIT: Duration = Duration::from_millis(40);
const FEW_UNFINISHED: u64 = 4;

/// What the reference may do on a legal input.
#[derive(Clone, Copy, Default)]
pub struct Usual {
    pub most_time: Duration,
    pub may_print_nothing: bool,
    /// On an input that is longer than this it may be slow, as a brute force is within known limits.
    pub slow_above: usize,
    /// Whether a validator has accepted each input, so that a crash shows a fault in one of the two.
    pub is_validated: bool,
}

pub struct Screen {
    reference: Arc<ReferenceProgram>,
    usual: Usual,
    /// `None` if more than the samples speaks for the inputs.
    signs: Option<Signs>,
    objections: AtomicU64,
    unfinished: AtomicU64,
    /// The shortest validated input that it crashed on, and how.
    crash: Mutex<Option<(String, String)>>,
}

impl Screen {
    pub fn new(reference: Arc<ReferenceProgram>, usual: Usual, signs: Option<Signs>) -> Self {
        Self {
            reference,
            usual,
            signs,
            objections: AtomicU64::new(0),
            unfinished: AtomicU64::new(0),
            crash: Mutex::default(),
        }
    }
}

impl Validator for Screen {
    fn objection(&self, case: &Case) -> Result<Option<String>, Error> {
        if case.known_answer().is_some() {
            return Ok(None);
        }
        let least = match self.unfinished.load(Ordering::Relaxed) {
            ..FEW_UNFINISHED => FIRST_WAIT,
            _ => LATER_WAIT,
        };
        let reference = self.reference.chosen();
        let mut job = reference.job(case.text())?;
        job.caps.cpu = job.caps.cpu.min(least.max(self.usual.most_time));
        let run = reference.run(&job, |_| true)?;
        let objection = match run.end {
            End::Exited(0) if self.usual.may_print_nothing || !run.stdout.trim().is_empty() => {
                case.set_answer(self.reference.as_answer(&run.stdout));
                return Ok(None);
            }
            End::Exited(0) => "the reference prints nothing for it".to_owned(),
            end if end.is_by_limit() => {
                self.unfinished.fetch_add(1, Ordering::Relaxed);
                if case.text().len() > self.usual.slow_above {
                    return Ok(None);
                }
                "the reference takes too long on it".to_owned()
            }
            _ => {
                let crash = &mut *lock(&self.crash);
                let is_shortest = crash
                    .as_ref()
                    .is_none_or(|(input, _)| case.text().len() < input.len());
                if self.usual.is_validated
                    && is_shortest
                    && let fresh = reference.program()?.run(&job, Mode::Fresh)?
                    && (fresh.crashed() || fresh.lost_a_thread())
                {
                    *crash = Some((case.text().to_owned(), fresh.account(job.caps)));
                }
                format!(
                    "the reference crashes on it: {}",
                    reason(&run).unwrap_or_default()
                )
            }
        };
        self.objections.fetch_add(1, Ordering::Relaxed);
        Ok(Some(objection))
    }

    fn doubt(&self, case: &Case) -> Result<Option<String>, Error> {
        let Some(signs) = &self.signs else {
            return Ok(None);
        };
        let objection = signs.objection(self.reference.chosen(), case.text())?;
        self.objections
            .fetch_add(objection.is_some().into(), Ordering::Relaxed);
        Ok(objection)
    }

    fn cost(&self) -> Cost {
        self.reference.chosen().cost()
    }

    fn failure(&self) -> Option<JuryFailure> {
        let (input, how) = lock(&self.crash).clone()?;
        let message = format!(
            "the reference {} crashes on an input that the validator accepts, so one of the two is wrong: {how}\n{}",
            self.reference.chosen().file.name,
            shown_input(&input)
        );
        Some(JuryFailure { message, input })
    }

    fn objections(&self) -> u64 {
        self.objections.load(Ordering::Relaxed)
    }
}
