//! Gives a lane's cases to the reference and the subject, and tallies what comes of them.

use std::cell::Cell;
use std::collections::VecDeque;
use std::time::Duration;

use super::block::{Slot, Supply};
use super::lanes::{Lane, Scope};
use super::leads::Leads;
use super::pick::Pick;
use super::reach::{Reach, Reaches};
use super::scan::Scan;
use super::tally::Tally;
use crate::model::{Cap, Cost, Error, ErrorKind, Scale};
use crate::probe::ShouldStop;
use crate::subject::{Failure, Outcome, Preview, Purpose};

/// A search that excuses slow runs ends at so many of them, or it would do little but wait.
const MOST_EXCUSED: u32 = 6;

struct Job<'a> {
    pick: Pick<'a>,
    is_novel: bool,
    /// The CPU time that the reference needed for it.
    cost: Duration,
}

pub struct Runner<'r, 'a> {
    scan: &'r Scan<'r, 'a>,
    reaches: &'r Reaches,
    should_stop: ShouldStop<'r>,
    pub tally: Tally<'a>,
    /// Only a search against the clock has these, as they go by measured time.
    pub leads: Option<&'r Leads>,
    excused: u32,
}

impl<'r, 'a> Runner<'r, 'a> {
    pub fn new(scan: &'r Scan<'r, 'a>, reaches: &'r Reaches, should_stop: ShouldStop<'r>) -> Self {
        Self {
            scan,
            reaches,
            should_stop,
            tally: Tally::default(),
            leads: None,
            excused: 0,
        }
    }

    pub fn is_over(&self) -> bool {
        self.tally.end.is_some() || (self.should_stop)()
    }

    /// Ends the search, unless it has ended. A run that an interrupt cut short says nothing about the subject.
    pub fn give_up(&mut self, error: Error) {
        if error.kind() != ErrorKind::Interrupted {
            self.tally.end.get_or_insert(Err(error));
        }
    }

    pub fn run(&mut self, lane: Lane, supply: Supply<'a>) -> Result<(), Error> {
        self.scan.progress.searched(supply.slots.len() as u64);
        self.tally.coverage.candidates += supply.candidates;
        let mut jobs = VecDeque::new();
        for slot in supply.slots {
            let is_novel = matches!(slot, Slot::Novel(_));
            self.tally.repeats += u64::from(matches!(slot, Slot::Repeat(_)));
            match slot {
                Slot::Case(pick) | Slot::Novel(pick) | Slot::Repeat(pick) => jobs.push_back(Job {
                    pick,
                    is_novel,
                    cost: Duration::ZERO,
                }),
                Slot::Rejected(objection) => self.reject(objection),
            }
        }
        if self.scan.subject.cost() < Cost::Process {
            for job in jobs {
                if !self.is_over() {
                    self.test(lane, job, None)?;
                }
            }
            return Ok(());
        }
        self.keep_within_reach(lane, &mut jobs);
        while !jobs.is_empty() && !self.is_over() {
            let answered = self.answer_some(lane, &mut jobs)?;
            self.test_in_batches(lane, jobs.drain(..answered).collect())?;
        }
        Ok(())
    }

    fn reject(&mut self, objection: String) {
        self.tally.rejected += 1;
        self.tally.last_objection = Some(objection);
    }

    fn reach(&self, lane: Lane) -> &'r Reach {
        if lane.is_quick() {
            &self.reaches.quick
        } else {
            &self.reaches.far
        }
    }

    /// Leaves out the cases that a program is probably too slow for, or else marks them to be run with no answer.
    fn keep_within_reach(&mut self, lane: Lane, jobs: &mut VecDeque<Job<'a>>) {
        let (before, reach) = (jobs.len(), self.reach(lane));
        let compares =
            self.scan.stream.schedule.scope != Scope::Slow && lane != Lane::CheckedLargest;
        jobs.retain_mut(|Job { pick, .. }| {
            // The user's bounds hold for what is lifted or mutated here. A generator's own cases are tried as they come.
            let (is_ours, trial) = (
                pick.plan.cap == Cap::Lifted || pick.is_mutated,
                &mut pick.trial,
            );
            trial.is_unanswered |=
                !compares || (is_ours && trial.is_beyond_reference()) || !reach.admits(&trial.case);
            (!trial.is_unanswered || lane.runs_unanswered())
                && self.reaches.subject.covers(&trial.case)
        });
        self.tally.skipped += (before - jobs.len()) as u64;
    }

    /// Runs the reference once at most. Returns how many of the first jobs need nothing more from it.
    fn answer_some(&mut self, lane: Lane, jobs: &mut VecDeque<Job<'a>>) -> Result<usize, Error> {
        let reference = self
            .scan
            .stream
            .schedule
            .space
            .problem
            .jury
            .reference
            .as_ref();
        let is_waiting = |job: &&Job| {
            let Pick {
                trial, features, ..
            } = &job.pick;
            !trial.is_unanswered
                && features.traced.answer.is_none()
                && trial.case.known_answer().is_none()
        };
        let cases = Vec::from_iter(
            jobs.iter()
                .take_while(is_waiting)
                .map(|job| &job.pick.trial.case),
        );
        let Some(reference) = reference.filter(|own| own.cost() == Cost::Process) else {
            return Ok(jobs.len());
        };
        if cases.is_empty() {
            return Ok(jobs.iter().take_while(|job| !is_waiting(job)).count());
        }
        let patience = self.reach(lane).patience();
        let error = match reference.answer_some(
            &cases,
            self.scan
                .time_left()
                .map_or(patience, |left| left.min(patience)),
        ) {
            Ok(times) => {
                jobs.iter_mut()
                    .zip(&times)
                    .for_each(|(job, &cpu)| job.cost = cpu);
                return Ok(times.len());
            }
            Err(error) => error,
        };
        let trial = &mut jobs[0].pick.trial;
        let is_too_slow = error.kind() == ErrorKind::TooSlow;
        if is_too_slow && self.is_over() {
            return Ok(0);
        }
        // A screen would only wait for the reference again.
        let objection = match is_too_slow {
            true if trial.is_unvetted => trial.problem.jury.objection(&trial.case)?,
            _ => trial.late_objection()?,
        };
        if let Some(objection) = objection {
            self.reject(objection);
            jobs.pop_front();
        } else if is_too_slow {
            self.reach(lane).note_too_slow(&trial.case);
            self.tally.note_beyond_reference(lane, trial.case.clone());
            trial.is_unanswered = true;
            self.keep_within_reach(lane, jobs);
        } else if trial.problem.jury.screen.is_some() && error.kind() == ErrorKind::Other {
            // The screen has not waited long enough to see this crash.
            self.reject("the reference crashes on it".to_owned());
            jobs.pop_front();
        } else {
            return Err(error);
        }
        Ok(0)
    }

    fn test_in_batches(&mut self, lane: Lane, mut jobs: VecDeque<Job<'a>>) -> Result<(), Error> {
        // A batch could hide that a program's runs differ from each other, which the checked lanes are there to show.
        let can_wait = |job: &&Job| {
            !lane.is_checked()
                && job.pick.features.traced.output.is_none()
                && !job.pick.trial.is_unanswered
        };
        while !jobs.is_empty() && !self.is_over() {
            let trials =
                Vec::from_iter(jobs.iter().take_while(can_wait).map(|job| &job.pick.trial));
            let outputs = self.scan.subject.run_batch(&trials)?;
            // A case that no batch gets through runs by itself.
            let (count, mut outputs) = (outputs.len().max(1), outputs.into_iter());
            for job in jobs.drain(..count) {
                let batched = outputs.next();
                if !self.is_over() {
                    self.test(lane, job, batched)?;
                }
            }
        }
        Ok(())
    }

    fn test(
        &mut self,
        lane: Lane,
        job: Job<'a>,
        batched: Option<(String, Duration)>,
    ) -> Result<(), Error> {
        let (output, cpu) = batched.unzip();
        let cpu = Cell::new(cpu.unwrap_or_default());
        let (
            Job {
                pick,
                is_novel,
                cost,
            },
            scan,
        ) = (job, self.scan);
        let traced = &pick.features.traced;
        let can_scrutinize = || {
            scan.stream.schedule.scrutinizes
                && (!scan.is_by_the_clock() || scan.subject.is_ready_for_scrutiny())
        };
        let preview = Preview {
            output: output.as_deref().or(traced.output.as_deref()),
            is_traced: traced.output.is_some(),
            answer: traced.answer.as_deref(),
            deserves_scrutiny: lane.is_checked() || (is_novel && can_scrutinize()),
            shows_nothing_new: lane == Lane::Guided && pick.features.marks.is_empty(),
            excuses_slowness: scan.excuses_slowness,
            time_left: scan.time_left(),
            cpu: Some(&cpu),
        };
        let outcome = match scan.subject.test(&pick.trial, Purpose::Search(preview)) {
            // A traced reference's answer is checked by the plain one, which may be slower.
            Err(error) if error.kind() == ErrorKind::TooSlow => Ok(Outcome::Skipped),
            outcome => outcome,
        };
        if matches!(outcome, Err(_) | Ok(Outcome::Failed(_)))
            && let Some(objection) = pick.trial.late_objection()?
        {
            self.reject(objection);
            return Ok(());
        }
        match outcome? {
            Outcome::Skipped => self.tally.skipped += 1,
            Outcome::TooSlow => self.note_too_slow(&pick)?,
            Outcome::Agreed => {
                self.count(lane, &pick);
                if scan.subject.cost() == Cost::Process
                    && lane != Lane::Guided
                    && !lane.is_checked()
                {
                    self.note_finished(lane, &pick, cost + cpu.get());
                }
                if let (Some(leads), Lane::Capped(_)) = (self.leads, lane) {
                    leads.note(lane, &pick.trial, cpu.get());
                }
            }
            Outcome::Failed(mismatch) => {
                self.count(lane, &pick);
                self.tally.end = Some(Ok((
                    lane,
                    Failure {
                        trial: pick.trial,
                        mismatch,
                    },
                )));
            }
        }
        Ok(())
    }

    fn count(&mut self, lane: Lane, pick: &Pick) {
        let (tally, is_answered) = (&mut self.tally, !pick.trial.is_unanswered);
        tally.cases += 1;
        tally.guided += u64::from(lane == Lane::Guided);
        tally.checked += u64::from(lane.is_checked());
        tally.unanswered += u64::from(!is_answered);
        tally.compared_largest |=
            is_answered && pick.plan.scale == Scale::Largest && pick.plan.cap >= Cap::Usual;
        tally.coverage.add(pick);
    }

    fn note_finished(&self, lane: Lane, pick: &Pick, cost: Duration) {
        let (
            Reaches {
                quick,
                far,
                subject,
            },
            case,
        ) = (self.reaches, &pick.trial.case);
        subject.note_finished(case, cost);
        if !pick.trial.is_unanswered {
            far.note_finished(case, cost);
        }
        if lane.is_quick() {
            quick.note_finished(case, cost);
        }
    }

    fn note_too_slow(&mut self, pick: &Pick) -> Result<(), Error> {
        self.tally.skipped += 1;
        self.reaches.subject.note_too_slow(&pick.trial.case);
        self.excused += u32::from(self.scan.excuses_slowness);
        match self.excused {
            MOST_EXCUSED => Err(Error::new("it is too slow on too many cases")),
            _ => Ok(()),
        }
    }
}
