//! Gives one block's cases to the subject, and tallies what comes of them.

use std::time::{Duration, Instant};

use super::guide::LONGEST;
use super::pick::Pick;
use super::slot::Slot;
use super::tally::Tally;
use crate::model::{Cost, Error, ErrorKind, Scale};
use crate::subject::{Failure, Outcome, Preview, Purpose, Subject};

const BATCH: usize = 64;
const QUICK: Duration = Duration::from_micros(200);

/// Which cases deserve the sanitizers, besides the large ones and those that a guided search finds new.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scrutiny {
    /// In a hunt's first block everything is new.
    All,
    /// Nothing can say what is new.
    OneInEight,
    NoOthers,
}

pub struct BlockRunner<'s, 'a> {
    subject: &'s dyn Subject,
    scrutiny: Scrutiny,
    should_stop: &'s dyn Fn() -> bool,
    tally: Tally<'a>,
    /// A small failure shrinks faster and further than a large one. So when an early large case fails, it is held back
    /// while the rest of its block runs, and counts only if nothing there fails.
    held: Option<Tally<'a>>,
    /// Small cases that wait until they fill a batch.
    waiting: Vec<Pick<'a>>,
    last_test: Instant,
    /// Whether the hunt is against the clock, and whether the last batch was too slow for spare cases in such a hunt.
    pub is_timed: bool,
    is_slow: bool,
}

impl<'s, 'a> BlockRunner<'s, 'a> {
    pub fn new(
        subject: &'s dyn Subject,
        scrutiny: Scrutiny,
        should_stop: &'s dyn Fn() -> bool,
    ) -> Self {
        Self {
            subject,
            scrutiny,
            should_stop,
            tally: Tally::new(),
            held: None,
            waiting: Vec::new(),
            last_test: Instant::now(),
            is_timed: false,
            is_slow: false,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.tally.end.is_some()
    }

    pub fn take(&mut self, slot: Slot<'_, 'a>) {
        match slot {
            Slot::Case(pick) => self.take_case(pick, false),
            Slot::Novel(pick) => self.take_case(pick, true),
            Slot::Spare(_) if self.is_timed && (self.is_slow || !self.subject.runs_batches()) => {}
            Slot::Spare(pick) => self.take_case(pick, false),
            Slot::Repeat(pick) => {
                self.tally.repeats += 1;
                self.take_case(pick, false);
            }
            Slot::Early(pick) => {
                self.run_waiting();
                if self.held.is_none() && !self.has_ended() {
                    self.test(pick, Purpose::Replay);
                    if self.has_ended() {
                        self.held = Some(std::mem::replace(&mut self.tally, Tally::new()));
                    }
                }
            }
            Slot::Rejected(objection) => {
                self.tally.rejected += 1;
                self.tally.last_objection = Some(objection.to_owned());
            }
        }
    }

    fn is_large(&self, pick: &Pick) -> bool {
        pick.plan.scale > Scale::Medium || pick.trial.input().len() > LONGEST
    }

    fn take_case(&mut self, pick: &Pick<'a>, is_novel: bool) {
        if self.subject.cost() < Cost::Process {
            return self.test(pick, Purpose::Search(Preview::default()));
        }
        let output = pick.features.traced.output.as_deref();
        // The first block also shows whether a program's runs differ from each other, which a batch could hide.
        let can_wait = self.subject.runs_batches() && self.scrutiny != Scrutiny::All;
        if can_wait && output.is_none() && !is_novel && !self.is_large(pick) {
            self.waiting.push(pick.clone());
            if self.waiting.len() == BATCH {
                self.run_waiting();
            }
            return;
        }
        self.run_waiting();
        if !self.has_ended() {
            self.test_program(pick, output, is_novel);
        }
    }

    fn run_waiting(&mut self) {
        let waiting = std::mem::take(&mut self.waiting);
        let mut rest = &waiting[..];
        while !rest.is_empty() && !self.has_ended() && !(self.should_stop)() {
            let trials: Vec<_> = rest.iter().map(|pick| &pick.trial).collect();
            let started = Instant::now();
            let outputs = match self.subject.run_batch(&trials) {
                Ok(outputs) => outputs,
                Err(error) => return self.tally.end = Some(Err(error)),
            };
            self.is_slow = started.elapsed() > QUICK * outputs.len() as u32;
            // A case that no batch gets through runs by itself.
            let (done, later) = rest.split_at(outputs.len().max(1));
            for (index, pick) in done.iter().enumerate() {
                if !self.has_ended() && (index == 0 || !(self.should_stop)()) {
                    self.test_program(pick, outputs.get(index).map(String::as_str), false);
                }
            }
            rest = later;
        }
    }

    fn test_program(&mut self, pick: &Pick<'a>, output: Option<&str>, is_novel: bool) {
        let is_drawn = match self.scrutiny {
            Scrutiny::All => true,
            Scrutiny::OneInEight => pick.trial.fingerprint().is_multiple_of(8),
            Scrutiny::NoOthers => false,
        };
        let preview = Preview {
            output,
            answer: pick.features.traced.answer.as_deref(),
            is_traced: pick.features.traced.output.is_some(),
            deserves_scrutiny: is_novel || is_drawn || self.is_large(pick),
            time: self.last_test.elapsed(),
        };
        self.test(pick, Purpose::Search(preview));
        self.last_test = Instant::now();
    }

    fn test(&mut self, pick: &Pick<'a>, purpose: Purpose) {
        let tally = &mut self.tally;
        match self.subject.test(&pick.trial, purpose) {
            Ok(Outcome::Skipped) => tally.skipped += 1,
            Ok(outcome) => {
                tally.cases += 1;
                tally.coverage.add(pick);
                if let Outcome::Failed(mismatch) = outcome {
                    let trial = pick.trial.clone();
                    tally.end = Some(Ok(Failure { trial, mismatch }));
                }
            }
            // The bounds for a slow reference are set with generated cases in mind, and a mutant may be harder.
            Err(error) if error.kind() == ErrorKind::TooSlow && pick.is_mutated => {
                tally.skipped += 1
            }
            Err(error) => tally.end = Some(Err(error)),
        }
    }

    /// `visited` is what the stream said of the block: how many candidates it made, or why it broke off.
    pub fn finish(mut self, visited: Result<u64, Error>) -> Tally<'a> {
        self.run_waiting();
        let mut tally = self.tally;
        let candidates = visited.unwrap_or_else(|error| {
            tally.end.get_or_insert(Err(error));
            0
        });
        if let Some(mut held) = self.held {
            if matches!(tally.end, Some(Ok(_))) {
                held.end = None;
                held.append(tally);
            }
            tally = held;
        }
        tally.coverage.candidates = candidates;
        // A run that the interrupt cut short says nothing about the subject.
        tally
            .end
            .take_if(|end| matches!(end, Err(error) if error.kind() == ErrorKind::Interrupted));
        tally
    }
}
