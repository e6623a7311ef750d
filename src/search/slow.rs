//! Searches for the input on which a program is slowest.
//!
//! Every shape is tried once at the largest scale, the worst cases first. After that, most tries go to the shapes that
//! took longest, since one shape's cases differ in their other traits. Every sixth try is a case that `climb.rs` made.
//! Answers are not compared, so no reference runs.

use std::time::{Duration, Instant};

use super::climb::{can_climb, climb};
use super::hunt::{Finding, Hunt};
use super::pick::Pick;
use super::report::{Origin, Report};
use super::shrink::Shrunk;
use super::space::Space;
use crate::corpus::Corpus;
use crate::model::{Choices, Error, ErrorKind, Plan, Scale, Verdict, interrupt};
use crate::problem::Trial;
use crate::subject::{Failure, Mismatch, Subject};

const CLIMB_EVERY: u64 = 6;
/// A few edits hardly change the time of a longer input, so a fresh case of its shape is the better try.
const LONGEST_MUTATED: usize = 32 << 10;

/// Runs the program once. Gives its CPU time, and how it failed if it did.
pub type Timer<'t> = &'t dyn Fn(&Trial) -> Result<(Duration, Option<Mismatch>), Error>;

pub struct Slowest<'a> {
    pub trial: Trial<'a>,
    pub cpu: Duration,
    /// Running out of time is one.
    pub failure: Option<Mismatch>,
    origin: Origin,
}

struct Search<'s, 'a> {
    timer: Timer<'s>,
    slowest: Option<Slowest<'a>>,
    /// Each plan that was tried, with its time, the slowest first.
    plans: Vec<(Duration, Plan)>,
}

impl<'a> Search<'_, 'a> {
    fn has_failed(&self) -> bool {
        self.slowest
            .as_ref()
            .is_some_and(|slowest| slowest.failure.is_some())
    }

    fn time(&mut self, trial: Trial<'a>, origin: Origin) -> Result<Duration, Error> {
        let (cpu, failure) = (self.timer)(&trial)?;
        if failure.is_some()
            || self
                .slowest
                .as_ref()
                .is_none_or(|slowest| cpu > slowest.cpu)
        {
            self.slowest = Some(Slowest {
                trial,
                cpu,
                failure,
                origin,
            });
        }
        Ok(cpu)
    }

    /// For when every shape has had its turn.
    fn next(
        &self,
        space: &Space<'a>,
        choices: &mut Choices,
    ) -> Result<Result<Pick<'a>, String>, Error> {
        let rank = choices.pick(&[0, 0, 1, 2, 3]);
        let mut plan = self.plans.get(rank).map_or(
            Plan {
                shape: 0,
                scale: Scale::Largest,
            },
            |(_, plan)| *plan,
        );
        if let Some(slowest) = self.slowest.as_ref().filter(|slowest| {
            rank == 0 && choices.chance(70) && slowest.trial.input().len() <= LONGEST_MUTATED
        }) && let Some(trial) = space.mutate(&slowest.trial, choices)?
        {
            return Ok(Ok(Pick {
                trial,
                plan,
                is_mutated: true,
                features: Default::default(),
            }));
        }
        if choices.chance(30) {
            plan = Plan {
                shape: choices.below(space.shapes),
                scale: choices.pick(&Scale::ALL[3..]),
            };
        }
        space.pick(plan, choices)
    }
}

impl Hunt {
    /// The slowest case of the samples, the corpus and the search, or the first on which the program fails.
    pub(crate) fn find_slowest<'a>(
        &self,
        space: &Space<'a>,
        subject: &dyn Subject,
        timer: Timer,
        samples: Vec<(String, Trial<'a>)>,
    ) -> Result<(Report, Slowest<'a>), Error> {
        let mut report = self.blank_report(space.problem, subject);
        let mut search = Search {
            timer,
            slowest: None,
            plans: Vec::new(),
        };
        let started = Instant::now();
        let searched = self
            .time_stored(space, &mut search, samples, &mut report)
            .and_then(|()| self.time_fresh(space, subject, &mut search, &mut report));
        report.statistics.seconds = started.elapsed().as_secs_f64();
        match searched {
            Err(error) if error.kind() != ErrorKind::Interrupted => Err(error),
            _ => search
                .slowest
                .map(|slowest| (report, slowest))
                .ok_or_else(|| Error::new("no case ran")),
        }
    }

    fn time_stored<'a>(
        &self,
        space: &Space<'a>,
        search: &mut Search<'_, 'a>,
        samples: Vec<(String, Trial<'a>)>,
        report: &mut Report,
    ) -> Result<(), Error> {
        for (name, trial) in samples {
            if !search.has_failed() {
                report.statistics.samples += 1;
                search.time(trial, Origin::Sample(name))?;
            }
        }
        if !self.replay {
            return Ok(());
        }
        let corpus = Corpus::open(space.problem, self.corpus.as_deref(), self.shipped_corpus)?;
        for stored in corpus.entries(Some(&report.subject.clone())) {
            match stored {
                Ok(entry) if !search.has_failed() && space.is_legal(&entry.trial)? => {
                    report.replayed += 1;
                    search.time(entry.trial, Origin::Stored(entry.label))?;
                }
                Ok(_) => {}
                Err(damage) => report.notes.push(format!("corpus: {damage}")),
            }
        }
        Ok(())
    }

    fn time_fresh<'a>(
        &self,
        space: &Space<'a>,
        subject: &dyn Subject,
        search: &mut Search<'_, 'a>,
        report: &mut Report,
    ) -> Result<(), Error> {
        let others = (0..space.shapes).filter(|shape| !space.worst_cases.contains(shape));
        let shapes: Vec<usize> = space.worst_cases.iter().copied().chain(others).collect();
        let deadline = self
            .time_budget(subject.cost())
            .and_then(|budget| Instant::now().checked_add(budget));
        let can_climb = can_climb(space)?;
        let (started, mut climbing) = (Instant::now(), Duration::ZERO);
        let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        for turn in 0..self.cases.unwrap_or(u64::MAX) {
            if search.has_failed() || (turn > 0 && is_late()) {
                break;
            }
            interrupt::check()?;
            // Climbs come between the other tries, which are the same with and without them.
            let mut index = self.shard.block(turn);
            if can_climb {
                if turn % CLIMB_EVERY == CLIMB_EVERY - 1 {
                    // Against the clock, climbs get a quarter of the time.
                    if deadline.is_some() && climbing * 4 > started.elapsed() {
                        continue;
                    }
                    let (choices, climb_started) =
                        (&mut Choices::branch(!self.seed, index), Instant::now());
                    if let Some(pick) = climb(space, choices, &is_late)? {
                        report.cases += 1;
                        report.statistics.coverage.add(&pick);
                        search.time(pick.trial, Origin::Generated(self.seed))?;
                    }
                    climbing += climb_started.elapsed();
                    self.progress.searched(1);
                    continue;
                }
                index = self.shard.block(turn - turn / CLIMB_EVERY);
            }
            let choices = &mut Choices::branch(self.seed, index);
            let candidate = match shapes.get(index as usize) {
                Some(&shape) => space.pick(
                    Plan {
                        shape,
                        scale: Scale::Largest,
                    },
                    choices,
                )?,
                None => search.next(space, choices)?,
            };
            self.progress.searched(1);
            let Ok(pick) = candidate else {
                report.statistics.rejected += 1;
                continue;
            };
            report.cases += 1;
            report.statistics.coverage.add(&pick);
            let cpu = search.time(pick.trial, Origin::Generated(self.seed))?;
            let rank = search.plans.partition_point(|(other, _)| *other >= cpu);
            search.plans.insert(rank, (cpu, pick.plan));
        }
        Ok(())
    }

    /// A case that is only just too slow would pass on the next run, so running out of time is not shrunk. Nor is any
    /// failure on a case that the reference cannot answer.
    pub(crate) fn conclude_slowest<'a>(
        &self,
        space: &Space<'a>,
        subject: &dyn Subject,
        mut report: Report,
        slowest: Slowest<'a>,
        is_beyond_reference: bool,
    ) -> Result<Finding<'a>, Error> {
        let Slowest {
            trial,
            failure: Some(mismatch),
            origin,
            ..
        } = slowest
        else {
            return self.conclude(space, subject, report, None);
        };
        let mut expected = None;
        if !is_beyond_reference {
            match trial.answer() {
                Ok(answer) => expected = Some(answer.map(str::to_owned)),
                Err(error) if error.kind() == ErrorKind::TooSlow => {}
                Err(error) => report
                    .notes
                    .push(format!("this input has no answer: {error}")),
            }
        }
        let failure = Failure { trial, mismatch };
        if expected.is_some() && failure.mismatch.verdict != Verdict::TimeLimit {
            return self.conclude(space, subject, report, Some((origin, failure)));
        }
        // Later hunts would stop at a stored case that the reference cannot answer.
        let hunt = Self {
            corpus: self.corpus.clone().filter(|_| expected.is_some()),
            ..self.clone()
        };
        Ok(hunt.save_and_report(
            subject,
            report,
            origin,
            failure.trial.clone(),
            Shrunk::as_found(failure),
            expected.flatten(),
        ))
    }
}
