//! A program's mutants, run on cases and judged. The mutants that a case kills are evidence of what it tests.

use std::hash::BuildHasher;
use std::time::Duration;

use crate::contest::Contest;
use crate::model::{Error, Problem, Ruling, Trial, interrupt};
use crate::program::mutants::{MutantRun, Mutants};
use crate::program::{Caps, Job, Mode, Run};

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
    /// Whether a disputed answer is wrong.
    pub strict: bool,
}

impl MutantJudge {
    /// Runs the unedited program, for no longer than `patience`.
    pub fn baseline<'a, P: Contest>(
        &self,
        trial: Trial<'a, P>,
        patience: Duration,
    ) -> Result<Baseline<'a, P>, Error> {
        let caps = Caps {
            cpu: patience,
            ..self.mutants.caps()
        };
        let run = self.mutants.run_unedited(trial.input(), caps)?;
        let fate = self.fate_of(&trial, &run)?;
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
    pub fn fates<P: Contest>(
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
                let fate = if case.usual.is_repeated_by(run) {
                    case.usual.fate
                } else {
                    self.fate_of_a_mutant(&case.trial, run)?
                };
                fates.push(fate);
                if !goes_on(fate) {
                    return Ok(fates);
                }
            }
        }
        Ok(fates)
    }

    /// The index of the first case that the mutant fails.
    pub fn first_failure<P: Contest>(
        &self,
        mutant: usize,
        cases: &[&Baseline<P>],
    ) -> Result<Option<usize>, Error> {
        let fates = self.fates(mutant, cases, |fate| fate == Fate::Right)?;
        Ok(fates.iter().position(|&fate| fate != Fate::Right))
    }

    /// The same in a fresh process, under the problem's own limits. Also gives that run.
    pub fn fresh_fate<P: Contest>(
        &self,
        mutant: usize,
        trial: &Trial<P>,
    ) -> Result<(Fate, MutantRun), Error> {
        let (input, caps) = (trial.input(), self.mutants.caps());
        let mut run = self.mutants.run(Some(mutant), input, caps, Mode::Fresh)?;
        // The build with the switch is slower than a judge's, so it cannot show that a limit is broken.
        if run.as_ref().is_some_and(|run| run.end.is_by_limit()) {
            let Some(program) = self.mutants.own_build(mutant)? else {
                return Ok((Fate::NoAnswer, None));
            };
            run = Some(program.run(&Job::new(input, caps), Mode::Fresh)?);
        }
        Ok((self.fate_of_a_mutant(trial, &run)?, run))
    }

    /// A checker may itself fail on what a mutant prints. No judge would accept that output.
    fn fate_of_a_mutant<P: Contest>(
        &self,
        trial: &Trial<P>,
        run: &MutantRun,
    ) -> Result<Fate, Error> {
        self.fate_of(trial, run)
            .or_else(|_| interrupt::check().map(|()| Fate::NoAnswer))
    }

    pub fn fate_of<P: Contest>(&self, trial: &Trial<P>, run: &MutantRun) -> Result<Fate, Error> {
        let Some(run) = run.as_ref().filter(|run| run.failure().is_none()) else {
            return Ok(Fate::NoAnswer);
        };
        let ruling = match trial.answer()? {
            Some(expected) if expected == run.stdout => Ruling::Accepted,
            Some(expected) => trial.problem.check(trial.case(), expected, &run.stdout)?,
            None => trial
                .problem
                .check_without_answer(trial.case(), &run.stdout)?,
        };
        let is_wrong = ruling.is_wrong() || (self.strict && matches!(ruling, Ruling::Disputed(_)));
        Ok(if is_wrong { Fate::Wrong } else { Fate::Right })
    }
}

impl Usual {
    /// A checker costs a run of its own, so it is not asked about an output twice.
    fn is_repeated_by(self, run: &MutantRun) -> bool {
        let same = |run: &Run| run.failure().is_none() && hash(&run.stdout) == self.output_hash;
        self.fate != Fate::NoAnswer && run.as_ref().is_some_and(same)
    }
}

fn hash(output: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(output)
}
