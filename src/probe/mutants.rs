//! A program's mutants, run on cases and judged. The mutants that a case kills are evidence of what it tests.

use std::hash::BuildHasher;
use std::time::Duration;

use crate::model::{Error, Problem, Trial};
use crate::program::mutants::{MutantRun, Mutants};
use crate::program::{Caps, Mode};

/// A mutant may take so many times as long as the unedited program, and a little more. Most that take longer never end.
const SLOWDOWN: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Right,
    Wrong,
    /// It crashed, or broke a limit.
    NoAnswer,
}

/// What the unedited program does with a case.
#[derive(Clone, Copy)]
pub struct Usual {
    pub fate: Fate,
    pub cpu: Duration,
    output_hash: u64,
}

pub struct Baseline<'a, P: Problem> {
    pub trial: Trial<'a, P>,
    pub usual: Usual,
}

impl<P: Problem> Clone for Baseline<'_, P> {
    fn clone(&self) -> Self {
        Self {
            trial: self.trial.clone(),
            usual: self.usual,
        }
    }
}

pub struct MutantJudge {
    pub mutants: Mutants,
}

impl MutantJudge {
    pub fn new(mutants: Mutants) -> Self {
        Self { mutants }
    }

    /// Runs the unedited program, for no longer than `patience`. The trial must have an answer.
    pub fn baseline<'a, P: Problem>(
        &self,
        trial: Trial<'a, P>,
        patience: Duration,
    ) -> Result<Baseline<'a, P>, Error> {
        let caps = Caps {
            cpu: patience,
            ..self.mutants.caps()
        };
        let run = self.mutants.run_unedited(trial.input(), caps)?;
        let fate = fate_of(&trial, &run, None)?;
        let (cpu, output) = run
            .filter(|run| !run.end.is_by_limit())
            .map(|run| (run.cpu, run.stdout))
            .unwrap_or_default();
        Ok(Baseline {
            trial,
            usual: Usual {
                fate,
                cpu,
                output_hash: hash(&output),
            },
        })
    }

    /// What a mutant may use on a case that takes the unedited program `cpu`.
    fn caps(&self, cpu: Duration) -> Caps {
        let usual = self.mutants.caps();
        let allowed = self.mutants.slack() + cpu * SLOWDOWN;
        Caps {
            cpu: allowed.min(usual.cpu.max(cpu * 2)),
            ..usual
        }
    }

    /// The mutant's fate on each case in turn, until `goes_on` refuses one.
    pub fn fates<P: Problem>(
        &self,
        mutant: usize,
        cases: &[&Baseline<P>],
        mut goes_on: impl FnMut(Fate) -> bool,
    ) -> Result<Vec<Fate>, Error> {
        let mut fates = Vec::new();
        while let rest @ [first, ..] = &cases[fates.len()..] {
            // Most mutants fail at once, so the batches start short. A batch has one time limit for all of its cases.
            let most_cpu = first.usual.cpu * 2 + Duration::from_millis(1);
            let batch = rest
                .iter()
                .take(4 + 2 * fates.len())
                .take_while(|case| case.usual.cpu <= most_cpu);
            let (inputs, times): (Vec<&str>, Vec<Duration>) = batch
                .map(|case| (case.trial.input(), case.usual.cpu))
                .unzip();
            let caps = self.caps(times.into_iter().max().unwrap_or_default());
            for (run, case) in self
                .mutants
                .run_some(Some(mutant), &inputs, caps)?
                .iter()
                .zip(rest)
            {
                let fate = fate_of(&case.trial, run, Some(case.usual))?;
                fates.push(fate);
                if !goes_on(fate) {
                    return Ok(fates);
                }
            }
        }
        Ok(fates)
    }

    /// The index of the first case that the mutant fails.
    pub fn first_failure<P: Problem>(
        &self,
        mutant: usize,
        cases: &[&Baseline<P>],
    ) -> Result<Option<usize>, Error> {
        let fates = self.fates(mutant, cases, |fate| fate == Fate::Right)?;
        Ok(fates.iter().position(|&fate| fate != Fate::Right))
    }

    /// The same in a fresh process, under the problem's own limits. Also gives that run.
    pub fn fresh_fate<P: Problem>(
        &self,
        mutant: usize,
        trial: &Trial<P>,
    ) -> Result<(Fate, MutantRun), Error> {
        let run = self.mutants.run(
            Some(mutant),
            trial.input(),
            self.mutants.caps(),
            Mode::Fresh,
        )?;
        Ok((fate_of(trial, &run, None)?, run))
    }
}

fn hash(output: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(output)
}

fn fate_of<P: Problem>(
    trial: &Trial<P>,
    run: &MutantRun,
    usual: Option<Usual>,
) -> Result<Fate, Error> {
    let Some(run) = run.as_ref().filter(|run| run.failure().is_none()) else {
        return Ok(Fate::NoAnswer);
    };
    // A checker costs a run of its own, so it is not asked about an output twice.
    if let Some(known) =
        usual.filter(|known| known.fate != Fate::NoAnswer && known.output_hash == hash(&run.stdout))
    {
        return Ok(known.fate);
    }
    let is_wrong = match trial.answer()? {
        Some(expected) if expected != run.stdout => trial
            .problem
            .check(trial.case(), expected, &run.stdout)?
            .is_wrong(),
        _ => false,
    };
    Ok(if is_wrong { Fate::Wrong } else { Fate::Right })
}
