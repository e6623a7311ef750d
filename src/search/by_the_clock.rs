//! Shares the time of a hunt among its lanes, by what their cases really cost.
//!
//! Each thread keeps a clock for each lane, and always takes a short step in the lane whose clock is furthest behind. That
//! clock then moves on by the step's time, divided by the lane's share. The step includes making the cases, and every run
//! of a validator, the reference and the subject. So a case that takes a second costs a lane with a tenth of the time its
//! turns for the next ten seconds.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::block::Cursor;
use super::lanes::{Lane, Scope};
use super::leads::Leads;
use super::reach::{Aim, Reaches};
use super::runner::Runner;
use super::scan::Scan;
use super::stream::STEP;
use super::tally::Tally;
use crate::model::{Error, interrupt};
use crate::probe::ShouldStop;

/// A step has about as many cases as take this long.
const STEP_TIME: Duration = Duration::from_millis(40);
/// The reference may take this part of the budget for one case.
const PATIENCE: u32 = 5;
/// In a shorter hunt the lanes start sooner.
const USUAL_BUDGET: Duration = Duration::from_secs(5);
/// The first small cases find most faults, and pay for starting the programs. So many are free, for up to this part of the time.
const HEAD_START: u64 = 100;
const HEAD_START_SHARE: f64 = 0.4;
/// What the sanitizers get after a hunt that ended before their build did.
const LATE_CHECK: Duration = Duration::from_millis(300);

/// One thread's place in one lane.
struct Place<'b, 'a> {
    lane: Lane,
    share: f64,
    /// The turn of the lane's next block, over all threads.
    next_turn: &'b AtomicU64,
    block: Option<Cursor<'b, 'a>>,
    clock: Duration,
    step: usize,
    last_step_time: Duration,
    /// Leads get no more than every other step.
    has_just_followed: bool,
}

pub fn run<'a>(scan: &Scan<'_, 'a>) -> Tally<'a> {
    let (budget, lanes) = (
        scan.time_left().unwrap_or_default(),
        scan.stream.schedule.lanes(),
    );
    let problem = scan.stream.schedule.space.problem;
    // A package's reference is an accepted solution, and has earned its limit.
    let earned = if problem.is_package() {
        problem.limits.time
    } else {
        Duration::from_millis(500)
    };
    let reaches = Reaches::new(&*problem.source, Aim::Many, earned.max(budget / PATIENCE));
    let turns = Vec::from_iter(lanes.iter().map(|_| AtomicU64::new(0)));
    let weights: u32 = lanes.iter().map(|own| own.1).sum();
    let haste = match scan.stream.schedule.scope {
        Scope::Slow => 0.0,
        _ => budget.div_duration_f64(USUAL_BUDGET).min(1.0),
    };
    let leads = Leads::default();
    let (all, has_ended) = (Mutex::new(Tally::default()), AtomicBool::new(false));
    scan.on_each_thread(|thread| {
        let should_stop = || has_ended.load(Ordering::Relaxed) || scan.should_stop();
        let place = |(&(lane, weight), next_turn): (&(Lane, u32), _)| Place {
            lane,
            share: f64::from(weight) / f64::from(weights),
            next_turn,
            block: None,
            // The threads do not all turn to large cases at once.
            clock: lane.start().mul_f64(haste * f64::from(1 + thread % 2)),
            step: 1,
            last_step_time: Duration::ZERO,
            has_just_followed: false,
        };
        let mut places: Vec<Place> = lanes.iter().zip(&turns).map(place).collect();
        let mut runner = Runner::new(scan, &reaches, &should_stop);
        runner.leads = Some(&leads);
        let head_start = Instant::now() + budget.mul_f64(HEAD_START_SHARE);
        while !runner.is_over() {
            if runner.tally.cases < HEAD_START && Instant::now() < head_start {
                let small = places.iter_mut().filter(|own| own.lane == Lane::Small);
                small.for_each(|own| own.clock = Duration::ZERO);
            }
            places.sort_by_key(|own| own.clock);
            let Some(place) = places.iter_mut().find(|own| own.can_step(scan)) else {
                break;
            };
            let stepped = place.take_step(scan, &reaches, &mut runner, &should_stop);
            stepped.unwrap_or_else(|error| runner.give_up(error));
        }
        has_ended.fetch_or(runner.tally.end.is_some(), Ordering::Relaxed);
        all.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .merge(runner.tally);
    });
    let mut tally = all.into_inner().unwrap_or_else(PoisonError::into_inner);
    if tally.end.is_none()
        && tally.cases > 0
        && tally.checked == 0
        && lanes.iter().any(|own| own.0 == Lane::Checked)
    {
        tally.merge(check_late(scan, &reaches));
    }
    tally
}

impl<'b, 'a> Place<'b, 'a> {
    /// Asking about a build starts it. So a fault that is found at once waits for none.
    fn can_step(&self, scan: &Scan) -> bool {
        match self.lane {
            Lane::Small => true,
            _ if self.step == 1
                && scan
                    .time_left()
                    .is_some_and(|left| left < self.last_step_time / 2) =>
            {
                false
            }
            Lane::Guided | Lane::Grown => scan.stream.schedule.space.are_probes_ready(),
            lane => !lane.is_checked() || scan.subject.is_ready_for_scrutiny(),
        }
    }

    fn take_step(
        &mut self,
        scan: &Scan<'b, 'a>,
        reaches: &'b Reaches,
        runner: &mut Runner<'_, 'a>,
        should_stop: ShouldStop,
    ) -> Result<(), Error> {
        let started = Instant::now();
        let below = self
            .lane
            .below()
            .filter(|_| self.block.is_some() && !self.has_just_followed);
        let lead = below
            .zip(runner.leads)
            .and_then(|(below, leads)| leads.take(below));
        self.has_just_followed = lead.is_some();
        let supply = match lead {
            Some(recipe) => scan.stream.follow(self.lane, &recipe)?,
            None => {
                self.block.take_if(|block| block.has_ended());
                let block = self.block.get_or_insert_with(|| {
                    let turn = self.next_turn.fetch_add(1, Ordering::Relaxed);
                    scan.stream
                        .block(self.lane, scan.shard.block(turn), reaches)
                });
                block.take(self.step, should_stop)?
            }
        };
        runner.run(self.lane, supply)?;
        self.last_step_time = started.elapsed();
        self.clock += self.last_step_time.div_f64(self.share);
        let fitting = self.step as f64 * STEP_TIME.div_duration_f64(self.last_step_time);
        self.step = (fitting as usize).clamp(1, STEP.min(4 * self.step));
        Ok(())
    }
}

/// A program does not agree until the sanitizers have seen it, however short the hunt.
fn check_late<'a>(scan: &Scan<'_, 'a>, reaches: &Reaches) -> Tally<'a> {
    while !scan.subject.is_ready_for_scrutiny() && !interrupt::is_raised() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let scan = Scan {
        deadline: Some(Instant::now() + LATE_CHECK),
        ..*scan
    };
    let should_stop = || scan.should_stop();
    let mut runner = Runner::new(&scan, reaches, &should_stop);
    let mut block = scan.stream.block(Lane::Checked, 0, reaches);
    while !runner.is_over() && !block.has_ended() {
        let ran = block
            .take(1, &should_stop)
            .and_then(|supply| runner.run(Lane::Checked, supply));
        ran.unwrap_or_else(|error| runner.give_up(error));
    }
    runner.tally
}
