//! One pass of a subject over a stream, and what ends it.

use std::str::FromStr;
use std::thread;
use std::time::{Duration, Instant};

use super::progress::Progress;
use super::stream::Stream;
use crate::model::{Cost, Error, interrupt};
use crate::subject::Subject;

/// Part `K` of `N`: the rounds, or the blocks of each lane, whose index is K - 1 modulo N.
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

pub struct Scan<'s, 'a> {
    pub subject: &'s dyn Subject,
    pub stream: &'s Stream<'s, 'a>,
    pub shard: Shard,
    pub jobs: usize,
    pub cases: Option<u64>,
    pub deadline: Option<Instant>,
    /// Whether a slow run is passed over, since the subject is known to be slow.
    pub excuses_slowness: bool,
    /// Told of each few cases as their turn comes.
    pub progress: &'s dyn Progress,
}

impl Scan<'_, '_> {
    /// Whether the lanes share measured time. Otherwise they take turns in rounds, and one seed gives one result.
    pub fn is_by_the_clock(&self) -> bool {
        self.cases.is_none() && self.deadline.is_some() && self.subject.cost() == Cost::Process
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline
            .map(|own| own.saturating_duration_since(Instant::now()))
    }

    pub fn should_stop(&self) -> bool {
        self.time_left() == Some(Duration::ZERO)
            || interrupt::is_raised()
            || self.subject.has_had_enough()
    }

    /// Runs `work` on each thread, with that thread's number.
    pub fn on_each_thread(&self, work: impl Fn(u32) + Sync) {
        thread::scope(|scope| {
            for number in 1..self.jobs as u32 {
                let work = &work;
                // If the system has no thread to spare, the others take its share.
                let _ = thread::Builder::new().spawn_scoped(scope, move || work(number));
            }
            work(0);
        });
    }
}
