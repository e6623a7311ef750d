//! Runs the edits on the gathered cases. Only an edit that mends one of a few failing cases is run on the rest.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::cases::Cases;
use super::locator::Locator;
use crate::model::{Error, Verdict};
use crate::probe::mutants::{Baseline, MutantJudge};
use crate::problem::Trial;
use crate::program::in_parallel;
use crate::subject::SHORT_INPUT;

const FIRST_FAILING: usize = 3;
/// An edit that has broken so many passing cases is run on no more.
const MOST_BROKEN: usize = 6;
const PATIENCE: Duration = Duration::from_millis(500);

/// What an edit does to the cases.
#[derive(Clone, Copy)]
pub struct Effect {
    pub mutant: usize,
    pub mended: usize,
    pub failing: usize,
    pub broken: usize,
    /// The passing cases that it was run on.
    pub passing: usize,
    /// Whether a hunt, or a real build, has shown it to be wrong.
    pub is_refuted: bool,
}

impl Effect {
    /// On real submissions, an edit that breaks more or mends less is mostly on another line than the fault.
    pub fn is_telling(&self) -> bool {
        self.broken < MOST_BROKEN && self.mended >= self.failing.min(2) && !self.is_refuted
    }

    pub fn is_perfect(&self) -> bool {
        self.mended == self.failing && self.broken == 0 && !self.is_refuted
    }
}

pub struct EditRuns<'j, 'a> {
    locator: &'j Locator<'j, 'a>,
    pub judge: &'j MutantJudge,
    failing: Vec<Baseline<'a>>,
    passing: Vec<Baseline<'a>>,
    /// Of each edit that mends any case.
    pub effects: Vec<Effect>,
    pub untried: usize,
}

impl<'j, 'a> EditRuns<'j, 'a> {
    /// A case counts only if the build with the switch does with it what the program does.
    pub fn new(
        locator: &'j Locator<'j, 'a>,
        judge: &'j MutantJudge,
        cases: &Cases<'a>,
    ) -> Result<Self, Error> {
        let baselines = |trials: &[Trial<'a>], passes: bool| {
            let mut all = in_parallel(locator.hunt.jobs, trials, |trial| {
                judge.baseline(
                    trial.clone(),
                    if trial.input().len() > SHORT_INPUT {
                        judge.mutants.caps().cpu
                    } else {
                        PATIENCE
                    },
                )
            })?;
            all.retain(|case| (case.usual.verdict == Verdict::Accepted) == passes);
            Ok::<_, Error>(all)
        };
        let mut failing = baselines(&cases.failing, false)?;
        // The latest are the least like the counterexample.
        if let Some(others) = failing.get_mut(1..) {
            others.reverse();
        }
        Ok(Self {
            locator,
            judge,
            failing,
            passing: baselines(&cases.passing, true)?,
            effects: Vec::new(),
            untried: 0,
        })
    }

    /// Whether the build with the switch fails as the program does.
    pub fn shows_the_failure(&self) -> bool {
        !self.failing.is_empty()
    }

    pub fn try_edits(&mut self) -> Result<(), Error> {
        let edits = &self.judge.mutants.edits;
        let mut mutants: Vec<usize> = (0..edits.len())
            .filter(|&mutant| !edits[mutant].needs_own_build() && !self.failing.is_empty())
            .collect();
        mutants.sort_by_key(|&mutant| edits[mutant].change);
        let done = AtomicUsize::new(0);
        let effects = in_parallel(self.locator.hunt.jobs, &mutants, |&mutant| {
            if self.locator.is_late() {
                return Ok(None);
            }
            let share = done.fetch_add(1, Ordering::Relaxed) as f64 / mutants.len() as f64;
            (self.locator.progress)("trying edits", share);
            self.effect_of(mutant)
        })?;
        self.untried = mutants.len() - done.into_inner();
        self.effects = effects.into_iter().flatten().collect();
        Ok(())
    }

    /// `None` if it mends nothing.
    fn effect_of(&self, mutant: usize) -> Result<Option<Effect>, Error> {
        let count = |verdicts: &[Verdict]| {
            verdicts
                .iter()
                .filter(|&&verdict| verdict == Verdict::Accepted)
                .count()
        };
        let (failing, passing): (Vec<_>, Vec<_>) =
            (self.failing.iter().collect(), self.passing.iter().collect());
        let (first, rest) = failing.split_at(failing.len().min(FIRST_FAILING));
        // A run with no answer is dear if it hangs, and an edit that has one is seldom near the fault.
        let mut mended = count(
            &self
                .judge
                .verdicts(mutant, first, |verdict| verdict.is_on_output())?,
        );
        if mended == 0 {
            return Ok(None);
        }
        let mut broken = 0;
        let on_passing = self.judge.verdicts(mutant, &passing, |verdict| {
            broken += usize::from(verdict != Verdict::Accepted);
            broken < MOST_BROKEN && !self.locator.is_late()
        })?;
        let mut unanswered = 0;
        if 2 * broken <= on_passing.len() {
            mended += count(&self.judge.verdicts(mutant, rest, |verdict| {
                unanswered += usize::from(!verdict.is_on_output());
                unanswered < MOST_BROKEN
            })?);
        }
        Ok(Some(Effect {
            mutant,
            mended,
            failing: failing.len(),
            broken,
            passing: on_passing.len(),
            is_refuted: false,
        }))
    }

    /// Notes that an edit is no fix. Its counterexample may show the same of others.
    pub fn refute(
        &mut self,
        refuted: usize,
        counterexample: Option<Trial<'a>>,
    ) -> Result<(), Error> {
        let case = counterexample
            .map(|trial| self.judge.baseline(trial, self.judge.mutants.caps().cpu))
            .transpose()?;
        for effect in self.effects.iter_mut().filter(|effect| effect.is_perfect()) {
            effect.is_refuted = match &case {
                _ if effect.mutant == refuted => true,
                Some(case) if !self.locator.is_late() => {
                    self.judge.first_failure(effect.mutant, &[case])?.is_some()
                }
                _ => false,
            };
        }
        Ok(())
    }
}
