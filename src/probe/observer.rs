//! What a probe is, and the one that a problem brings itself.

use crate::model::{Error, Features};
use crate::problem::Trial;

/// Asked now and then during long work.
pub type ShouldStop<'s> = &'s dyn Fn() -> bool;

pub trait Probe: Sync {
    /// Starts whatever [`observe`](Self::observe) would have to wait for, and says whether that has ended.
    fn is_ready(&self) -> bool {
        true
    }

    /// Adds what happens in each trial to its features. The later trials may get none if `should_stop` says so.
    fn observe(
        &self,
        trials: &[&Trial],
        features: &mut [Features],
        should_stop: ShouldStop,
    ) -> Result<(), Error>;
}

/// The problem's own [`Problem::observe`].
pub struct OwnObserver;

impl OwnObserver {
    /// Whether the problem implements `observe`. Any trial will do, even one in which it sees nothing.
    pub fn exists(trial: &Trial) -> bool {
        let mut features = Features::default();
        trial.problem.source.observe(&trial.case, &mut features);
        !features.has_no_observer
    }

    /// What one of the trial's marks stands for.
    pub fn explain(trial: &Trial, mark: u64) -> Option<String> {
        let mut features = Features {
            words: Some(Vec::new()),
            ..Features::default()
        };
        trial.problem.source.observe(&trial.case, &mut features);
        let index = features.marks.iter().position(|&seen| seen == mark)?;
        features.words?.into_iter().nth(index)
    }
}

impl Probe for OwnObserver {
    fn observe(
        &self,
        trials: &[&Trial],
        features: &mut [Features],
        _: ShouldStop,
    ) -> Result<(), Error> {
        for (trial, features) in trials.iter().zip(features) {
            features.marks.reserve(64);
            features.gauges.reserve(8);
            trial.problem.source.observe(&trial.case, features);
        }
        Ok(())
    }
}
