//! Runs a subject along the stream on several threads, and reports what one thread would have found.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::runner::{BlockRunner, Scrutiny};
use super::stream::Stream;
use super::tally::Tally;
use crate::model::{Cost, Error, interrupt};
use crate::subject::Subject;

/// Part `K` of `N`: the blocks whose index is K - 1 modulo N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    part: u32,
    parts: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { part: 1, parts: 1 };

    pub fn block(self, turn: u64) -> u64 {
        turn.wrapping_mul(self.parts.into())
            .wrapping_add((self.part - 1).into())
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let shard = text.split_once('/').and_then(|(part, parts)| {
            Some(Self {
                part: part.parse().ok()?,
                parts: parts.parse().ok()?,
            })
        });
        shard
            .filter(|shard| (1..=shard.parts).contains(&shard.part))
            .ok_or_else(|| Error::new("a shard is K/N, with K from 1 to N"))
    }
}

/// Hands out blocks in order, and folds their tallies in that order.
struct Queue<'a> {
    next_turn: u64,
    slots_left: u64,
    folded_turns: u64,
    folded: Tally<'a>,
    /// The tallies of blocks that ended before an earlier one did.
    ahead: BTreeMap<u64, Tally<'a>>,
}

pub struct Scan<'s, 'a> {
    pub subject: &'s dyn Subject,
    pub stream: Stream<'s, 'a>,
    pub shard: Shard,
    pub cases: Option<u64>,
    pub deadline: Option<Instant>,
    /// The time that guided blocks may still take, over all threads. Without it, a slow program would get no further than
    /// the first long one.
    pub guided_time: Option<Mutex<Duration>>,
    /// Told of each batch of cases as it is done.
    pub progress: &'s (dyn Fn(u64) + Sync),
}

impl<'a> Scan<'_, 'a> {
    pub fn run(&self, jobs: usize) -> Tally<'a> {
        let slots_left = self.cases.unwrap_or(u64::MAX);
        let queue = Mutex::new(Queue {
            next_turn: 0,
            slots_left,
            folded_turns: 0,
            folded: Tally::new(),
            ahead: BTreeMap::new(),
        });
        let first_end = AtomicU64::new(u64::MAX);
        thread::scope(|scope| {
            for _ in 1..jobs {
                // If the system has no thread to spare, the others take its share.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, || self.work(&queue, &first_end));
            }
            self.work(&queue, &first_end);
        });
        queue
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .folded
    }

    fn is_late(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn work(&self, queue: &Mutex<Queue<'a>>, first_end: &AtomicU64) {
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            let (turn, slots) = {
                let mut queue = lock();
                let turn = queue.next_turn;
                if queue.slots_left == 0
                    || turn > first_end.load(Ordering::Relaxed)
                    || self.is_late()
                    || interrupt::is_raised()
                {
                    return;
                }
                let slots = queue
                    .slots_left
                    .min(self.stream.block_len(self.shard.block(turn)) as u64);
                queue.slots_left -= slots;
                queue.next_turn += 1;
                (turn, slots)
            };
            let (tally, unused_slots) = self.block(turn, slots, first_end);
            if tally.end.is_some() {
                first_end.fetch_min(turn, Ordering::Relaxed);
            }
            let queue = &mut *lock();
            queue.slots_left = queue.slots_left.saturating_add(unused_slots);
            queue.ahead.insert(turn, tally);
            while let Some(next) = queue.ahead.remove(&queue.folded_turns) {
                queue.folded.append(next);
                queue.folded_turns += 1;
            }
        }
    }

    /// Takes the time since `last_look` from the guided blocks' share, and says whether that is spent.
    fn spend_guided_time(&self, last_look: &Cell<Instant>) -> bool {
        self.guided_time.as_ref().is_some_and(|left| {
            let (now, mut left) = (
                Instant::now(),
                left.lock().unwrap_or_else(PoisonError::into_inner),
            );
            *left = left.saturating_sub(now - last_look.replace(now));
            left.is_zero()
        })
    }

    /// Also returns how many of its `slots` a guided block had no time for.
    fn block(&self, turn: u64, mut slots: u64, first_end: &AtomicU64) -> (Tally<'a>, u64) {
        let index = self.shard.block(turn);
        let (is_guided, last_look) = (self.stream.is_guided(index), Cell::new(Instant::now()));
        let is_needless = || turn > first_end.load(Ordering::Relaxed) || interrupt::is_raised();
        let should_stop =
            || is_needless() || self.is_late() || (is_guided && self.spend_guided_time(&last_look));
        let scrutiny = match index {
            0 => Scrutiny::All,
            _ if self.stream.traces_the_subject() => Scrutiny::NoOthers,
            _ => Scrutiny::OneInEight,
        };
        let mut runner = BlockRunner::new(self.subject, scrutiny, &should_stop);
        runner.is_timed = self.deadline.is_some();
        let step = if self.subject.cost() == Cost::Free || is_guided {
            64
        } else {
            1
        };
        let visited = self.stream.visit(index, &should_stop, &mut |slot| {
            if is_needless() {
                return ControlFlow::Break(());
            }
            runner.take(slot);
            slots -= 1;
            if slots.is_multiple_of(step) {
                (self.progress)(step);
            }
            if slots == 0 || runner.has_ended() || should_stop() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let mut tally = runner.finish(visited);
        if !is_guided {
            return (tally, 0);
        }
        (tally.guided, tally.ended_in_guided_block) = (tally.cases, tally.end.is_some());
        (tally, slots)
    }
}
