//! Turns a trace into features.
//!
//! Which branches ran says little: a few cases run them all. Most faults need a *combination*, such as an empty stack
//! at the moment that a run of four ends. So a trace also gives roughly which pairs of numbers met at each comparison.
//!
//! Some sites see a new pair in nearly every run, and would fill the pool with noise. So each site has only a few
//! numbers for its events, which share them by a hash. A noisy site soon uses its numbers up, and falls silent.

use crate::model::{Traced, bucket};
use crate::program::{Comparison, Trace};

/// How many numbers a site has for its counts, and for its pairs.
const SLOTS: usize = 128;
const DETAIL_SLOTS: usize = 32;
/// One run keeps no more compared pairs than this, for trying in its input.
const MOST_OPERANDS: usize = 48;

#[derive(Clone, Copy)]
pub enum Event {
    /// A site ran about so often in all.
    Count {
        site: u32,
        times: u32,
    },
    Compared(Comparison),
}

#[inline(always)]
fn mix(first: u64, second: u64) -> u64 {
    (first.rotate_left(29) ^ second).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Exact below 8, then by powers of two, and from 128 on by powers of 16.
#[inline(always)]
fn rough(number: i64) -> u64 {
    let size = number.unsigned_abs();
    // Written without branches, which would be mispredicted all the time.
    let power = u64::from((size | 1).ilog2());
    let large = (power + 5).min(power / 4 + 11);
    let size = if size < 8 { size } else { large };
    2 * size + u64::from(number < 0)
}

fn how_often(times: u32) -> String {
    match times {
        1 => "once".to_owned(),
        2..=4 => format!("{times} times"),
        _ => format!("about {times} times"),
    }
}

/// The site of the event behind a mark.
pub fn site_of(mark: u64) -> usize {
    (mark & ((1 << 40) - 1)) as usize / 2 / SLOTS
}

impl Event {
    /// It is odd for a branch, as [`Traced::is_branch`] expects.
    #[inline(always)]
    fn number(self) -> usize {
        let (site, hash, is_branch) = match self {
            Self::Count { site, times } => (site, mix(0, bucket(times as usize) as u64), true),
            Self::Compared(Comparison { site, left, right }) => {
                let order = (left.saturating_sub(right).clamp(-2, 2) + 2) as u64;
                (
                    site,
                    mix(0, rough(left) << 16 | rough(right) << 8 | order),
                    false,
                )
            }
        };
        let slots = if is_branch { SLOTS } else { DETAIL_SLOTS };
        let slot = (((hash >> 32) * slots as u64) >> 32) as usize;
        2 * (site as usize * SLOTS + slot) + usize::from(is_branch)
    }

    pub fn in_words(self, line_of: impl Fn(u32) -> String) -> String {
        match self {
            Self::Count { site, times } => format!("{} ran {}", line_of(site), how_often(times)),
            Self::Compared(Comparison { site, left, right }) => {
                format!("{} compared {left} with {right}", line_of(site))
            }
        }
    }
}

/// Its table is kept from trace to trace, since clearing it whole would take longer than a run.
pub struct EventFinder {
    /// A bit for each event's number.
    seen: Vec<u64>,
    words_in_use: Vec<usize>,
    /// Keeps apart the marks of different programs.
    program: u32,
}

impl EventFinder {
    pub fn new(sites: usize, program: u32) -> Self {
        Self {
            seen: vec![0; 2 * sites * SLOTS / 64],
            words_in_use: Vec::new(),
            program,
        }
    }

    #[inline(always)]
    fn offer(&mut self, event: Event, take: &mut impl FnMut(Event, u64)) {
        let number = event.number();
        let (index, bit) = (number / 64, 1 << (number % 64));
        if let Some(word) = self.seen.get_mut(index)
            && *word & bit == 0
        {
            *word |= bit;
            self.words_in_use.push(index);
            take(event, u64::from(self.program) << 40 | number as u64);
        }
    }

    /// Gives `take` each event of the trace once, with its mark. `counts` are the trace's.
    pub fn find(&mut self, trace: &Trace, counts: &[u32], mut take: impl FnMut(Event, u64)) {
        let take = &mut take;
        for (site, &times) in (0..).zip(counts).filter(|&(_, &times)| times > 0) {
            self.offer(Event::Count { site, times }, take);
        }
        for comparison in trace.comparisons() {
            self.offer(Event::Compared(comparison), take);
        }
        for index in self.words_in_use.drain(..) {
            self.seen[index] = 0;
        }
    }
}

/// Keeps a pair that an edit of the input might make equal. Small numbers meet by chance often enough.
#[inline(always)]
pub fn note_operands(event: Event, mark: u64, traced: &mut Traced) {
    if let Event::Compared(Comparison { left, right, .. }) = event
        && left != right
        && left.unsigned_abs().max(right.unsigned_abs()) >= 8
    {
        if traced.operands.len() < MOST_OPERANDS {
            traced.operands.push([left, right]);
        } else {
            // The later comparisons of a run must have a chance too.
            traced.operands[mark as usize / 2 % MOST_OPERANDS] = [left, right];
        }
    }
}
