//! A program's mutants, run on cases and judged. The mutants that a case kills are evidence of what it tests.

use std::hash::BuildHasher;
use std::time::Duration;

use crate::jury::Disputes;
use crate::model::{Error, Verdict, interrupt};
use crate::problem::Trial;
use crate::program::mutants::{MutantRun, Mutants};
use crate::program::{Caps, Job, Mode, Run};

/// A mutant may take so many times as long as the unedited program, and a little more. Most that take longer never end.
const SLOWDOWN: u32 = 8;

/// What the unedited program does with a case.
#[derive(Clone, Copy)]
pub struct Usual {
    pub verdict: Verdict,
    pub cpu: Duration,
    output_hash: u64,
}

#[derive(Clone)]
pub struct Baseline<'a> {
    pub trial: Trial<'a>,
    pub usual: Usual,
}

pub struct MutantJudge {
    pub mutants: Mutants,
    pub disputes: Disputes,
}

impl MutantJudge {
    /// Runs the unedited program, for no longer than `patience`.
    pub fn baseline<'a>(
        &self,
        trial: Trial<'a>,
        patience: Duration,
    ) -> Result<Baseline<'a>, Error> {
        let caps = Caps {
            cpu: patience,
            ..self.mutants.caps()
        };
        let run = self.mutants.run_unedited(trial.input(), caps)?;
        let verdict = self.verdict_on(&trial, &run)?;
        let (cpu, output) = run
            .filter(|run| !run.end.is_by_limit())
            .map(|run| (run.cpu, run.stdout))
            .unwrap_or_default();
        Ok(Baseline {
            trial,
            usual: Usual {
                verdict,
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

    /// The mutant's verdict on each case in turn, until `goes_on` refuses one.
    pub fn verdicts(
        &self,
        mutant: usize,
        cases: &[&Baseline],
        mut goes_on: impl FnMut(Verdict) -> bool,
    ) -> Result<Vec<Verdict>, Error> {
        let mut verdicts = Vec::new();
        while let rest @ [first, ..] = &cases[verdicts.len()..] {
            // Most mutants fail at once, so the batches start short. A batch has one time limit for all of its cases.
            let most_cpu = first.usual.cpu * 2 + Duration::from_millis(1);
            let batch = rest
                .iter()
                .take(4 + 2 * verdicts.len())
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
                let verdict = if case.usual.is_repeated_by(run) {
                    case.usual.verdict
                } else {
                    self.verdict_on_a_mutant(&case.trial, run)?
                };
                verdicts.push(verdict);
                if !goes_on(verdict) {
                    return Ok(verdicts);
                }
            }
        }
        Ok(verdicts)
    }

    /// The index of the first case that the mutant fails.
    pub fn first_failure(
        &self,
        mutant: usize,
        cases: &[&Baseline],
    ) -> Result<Option<usize>, Error> {
        let verdicts = self.verdicts(mutant, cases, |verdict| verdict == Verdict::Accepted)?;
        Ok(verdicts
            .iter()
            .position(|&verdict| verdict != Verdict::Accepted))
    }

    /// The verdict in a fresh process, under the problem's own limits. Also gives that run.
    pub fn fresh_verdict(
        &self,
        mutant: usize,
        trial: &Trial,
    ) -> Result<(Verdict, MutantRun), Error> {
        let (input, caps) = (trial.input(), self.mutants.caps());
        let mut run = self.mutants.run(Some(mutant), input, caps, Mode::Fresh)?;
        // The build with the switch is slower than a judge's, so it cannot show that a limit is broken.
        if run.as_ref().is_some_and(|run| run.end.is_by_limit()) {
            let Some(program) = self.mutants.own_build(mutant)? else {
                return Ok((Verdict::CompileError, None));
            };
            run = Some(program.run(&Job::new(input, caps), Mode::Fresh)?);
        }
        Ok((self.verdict_on_a_mutant(trial, &run)?, run))
    }

    /// A checker may itself fail on what a mutant prints. No judge would accept that output.
    fn verdict_on_a_mutant(&self, trial: &Trial, run: &MutantRun) -> Result<Verdict, Error> {
        self.verdict_on(trial, run)
            .or_else(|_| interrupt::check().map(|()| Verdict::JudgeError))
    }

    pub fn verdict_on(&self, trial: &Trial, run: &MutantRun) -> Result<Verdict, Error> {
        // A batch cannot tell a crash from a hang.
        let Some(run) = run else {
            return Ok(Verdict::RuntimeError);
        };
        match run.failure() {
            Some(verdict) => Ok(verdict),
            None => Ok(trial.decide(&run.stdout, self.disputes)?.verdict),
        }
    }
}

impl Usual {
    /// A checker costs a run of its own, so it is not asked about an output twice.
    fn is_repeated_by(self, run: &MutantRun) -> bool {
        let same = |run: &Run| run.failure().is_none() && hash(&run.stdout) == self.output_hash;
        self.verdict.is_on_output() && run.as_ref().is_some_and(same)
    }
}

fn hash(output: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(output)
}
