//! Runs a subject along the stream on several threads, and reports what one thread would have found.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use super::report::Coverage;
use super::stream::{Slot, Stream};
use crate::model::{Error, Problem, interrupt};
use crate::subject::{Kind, Mismatch, Outcome, Purpose, Subject};

/// Part `K` of `N`: the blocks whose index is K - 1 modulo N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    part: u32,
    parts: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { part: 1, parts: 1 };

    fn block(self, turn: u64) -> u64 {
        turn.wrapping_mul(self.parts.into()).wrapping_add((self.part - 1).into())
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let shard = text
            .split_once('/')
            .and_then(|(part, parts)| Some(Self { part: part.parse().ok()?, parts: parts.parse().ok()? }));
        shard
            .filter(|shard| (1..=shard.parts).contains(&shard.part))
            .ok_or_else(|| Error::new("a shard is K/N, with K from 1 to N"))
    }
}

/// What a stretch of the stream came to.
pub struct Tally<C> {
    pub cases: u64,
    pub skipped: u64,
    pub repeats: u64,
    pub rejected: u64,
    pub last_objection: String,
    pub coverage: Coverage,
    /// What ended the stretch early.
    pub end: Option<Result<(C, Mismatch), Error>>,
}

impl<C> Tally<C> {
    fn new() -> Self {
        Self {
            cases: 0,
            skipped: 0,
            repeats: 0,
            rejected: 0,
            last_objection: String::new(),
            coverage: Coverage::default(),
            end: None,
        }
    }

    fn append(&mut self, later: Self) {
        if self.end.is_some() {
            return;
        }
        self.cases += later.cases;
        self.skipped += later.skipped;
        self.repeats += later.repeats;
        self.rejected += later.rejected;
        if later.rejected > 0 {
            self.last_objection = later.last_objection;
        }
        self.coverage.merge(later.coverage);
        self.end = later.end;
    }
}

/// Hands out blocks in order, and folds their tallies in that order.
struct Ledger<C> {
    next_turn: u64,
    slots_left: u64,
    folded_turns: u64,
    folded: Tally<C>,
    ahead: BTreeMap<u64, Tally<C>>,
}

pub struct Scan<'a, P: Problem> {
    pub problem: &'a P,
    pub subject: &'a dyn Subject<P>,
    pub stream: Stream<'a, P>,
    pub shard: Shard,
    pub cases: Option<u64>,
    pub deadline: Option<Instant>,
    /// Told of each batch of cases as it is done.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl<P: Problem> Scan<'_, P> {
    pub fn run(&self, jobs: usize) -> Tally<P::Case> {
        let slots_left = self.cases.unwrap_or(u64::MAX);
        let ledger = Mutex::new(Ledger {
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
                let _ = thread::Builder::new().spawn_scoped(scope, || self.work(&ledger, &first_end));
            }
            self.work(&ledger, &first_end);
        });
        ledger.into_inner().unwrap_or_else(PoisonError::into_inner).folded
    }

    fn every_candidate(&self) -> bool {
        self.subject.kind() == Kind::Solver
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn work(&self, ledger: &Mutex<Ledger<P::Case>>, first_end: &AtomicU64) {
        let lock = || ledger.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            let (turn, slots) = {
                let mut ledger = lock();
                let turn = ledger.next_turn;
                if ledger.slots_left == 0
                    || turn > first_end.load(Ordering::Relaxed)
                    || self.is_late()
                    || interrupt::is_raised()
                {
                    return;
                }
                let slots =
                    ledger.slots_left.min(self.stream.block_len(self.shard.block(turn), self.every_candidate()) as u64);
                ledger.slots_left -= slots;
                ledger.next_turn += 1;
                (turn, slots)
            };
            let tally = self.block(turn, slots, first_end);
            if tally.end.is_some() {
                first_end.fetch_min(turn, Ordering::Relaxed);
            }
            let ledger = &mut *lock();
            ledger.ahead.insert(turn, tally);
            while let Some(next) = ledger.ahead.remove(&ledger.folded_turns) {
                ledger.folded.append(next);
                ledger.folded_turns += 1;
            }
        }
    }

    fn block(&self, turn: u64, mut slots: u64, first_end: &AtomicU64) -> Tally<P::Case> {
        let mut tally = Tally::new();
        let batch = if self.every_candidate() { 256 } else { 1 };
        let visited = self.stream.visit(self.shard.block(turn), self.every_candidate(), &mut |slot| {
            if turn > first_end.load(Ordering::Relaxed) || interrupt::is_raised() {
                return ControlFlow::Break(());
            }
            self.try_slot(slot, &mut tally);
            slots -= 1;
            if slots.is_multiple_of(batch) {
                (self.progress)(batch);
            }
            if slots == 0 || tally.end.is_some() || self.is_late() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if let Err(error) = visited {
            tally.end = Some(Err(error));
        }
        // A run that the interrupt cut short says nothing about the subject.
        tally.end.take_if(|end| end.is_err() && interrupt::is_raised());
        tally
    }

    fn try_slot(&self, slot: Slot<P::Case>, tally: &mut Tally<P::Case>) {
        let pick = match slot {
            Slot::Case(pick) => pick,
            Slot::Repeat(pick) => {
                tally.repeats += 1;
                pick
            }
            Slot::Rejected(objection) => {
                (tally.rejected, tally.last_objection) = (tally.rejected + 1, objection);
                return;
            }
        };
        match self.subject.test(self.problem, &pick.case, Purpose::Search) {
            Ok(Outcome::Skipped) => tally.skipped += 1,
            Ok(outcome) => {
                tally.cases += 1;
                tally.coverage.add(pick);
                if let Outcome::Failed(mismatch) = outcome {
                    tally.end = Some(Ok((pick.case.clone(), mismatch)));
                }
            }
            Err(error) => tally.end = Some(Err(error)),
        }
    }
}
