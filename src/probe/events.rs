//! Turns a trace into features.
//!
//! Which branches ran says little: a few cases run them all. Most faults need a *combination*, such as an empty stack
//! at the moment that a run of four ends. So a trace also gives the short paths that it took, and roughly which pairs of
//! numbers met at each comparison.

use crate::model::{Traced, bucket};
use crate::program::{Comparison, Trace};

/// Events are hashed to so many bits. The few that collide only hide each other.
const BITS: u32 = 18;
/// One run keeps no more compared pairs than this, for trying in its input.
const MOST_OPERANDS: usize = 48;

#[derive(Clone, Copy)]
pub enum Event {
    /// One block followed another about so often.
    Edge {
        from: u32,
        to: u32,
        times: u32,
    },
    /// A site ran about so often in all.
    Count {
        site: u32,
        times: u32,
    },
    /// The last eight blocks, by their hash.
    Path {
        last: u32,
        hash: u64,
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

impl Event {
    /// Below `1 << BITS`. It is odd for a branch, as [`Traced::is_branch`] expects.
    #[inline(always)]
    fn number(self) -> usize {
        let counted = |place: u64, times: u32| mix(mix(1, place), bucket(times as usize) as u64);
        let (hash, is_branch) = match self {
            Self::Edge { from, to, times } => {
                (counted(u64::from(from) << 32 | u64::from(to), times), true)
            }
            Self::Count { site, times } => (counted(!u64::from(site), times), true),
            Self::Path { hash, .. } => (mix(2, hash ^ hash >> 32), false),
            Self::Compared(Comparison { site, left, right }) => {
                let order = (left.saturating_sub(right).clamp(-2, 2) + 2) as u64;
                let pair = rough(left) << 16 | rough(right) << 8 | order;
                (mix(3, u64::from(site) << 24 | pair), false)
            }
        };
        (hash >> (64 - BITS)) as usize & !1 | usize::from(is_branch)
    }

    /// `program` keeps apart the marks of different programs.
    #[inline(always)]
    pub fn mark(self, program: u32) -> u64 {
        u64::from(program) << BITS | self.number() as u64
    }

    pub fn in_words(self, line_of: impl Fn(u32) -> String) -> String {
        match self {
            Self::Edge { from, to, times } => {
                format!(
                    "{} led to {} about {times} times",
                    line_of(from),
                    line_of(to)
                )
            }
            Self::Count { site, times } => format!("{} ran about {times} times", line_of(site)),
            Self::Path { last, .. } => format!("one path to {}", line_of(last)),
            Self::Compared(Comparison { site, left, right }) => {
                format!("{} compared {left} with {right}", line_of(site))
            }
        }
    }
}

/// The events of the trace in hand.
struct Seen {
    /// A bit for each event's number.
    bits: Vec<u64>,
    words_in_use: Vec<usize>,
}

impl Seen {
    #[inline(always)]
    fn offer(&mut self, event: Event, take: &mut impl FnMut(Event)) {
        let number = event.number();
        let (word, bit) = (number / 64, 1 << (number % 64));
        if self.bits[word] & bit == 0 {
            self.bits[word] |= bit;
            self.words_in_use.push(word);
            take(event);
        }
    }
}

/// Its tables are kept from trace to trace, since clearing them whole would take longer than a run.
pub struct EventFinder {
    seen: Seen,
    /// For each site, the blocks that have followed it, and how often.
    successors: Vec<Vec<(u32, u32)>>,
}

impl EventFinder {
    pub fn new(sites: usize) -> Self {
        Self {
            seen: Seen {
                bits: vec![0; (1 << BITS) / 64],
                words_in_use: Vec::new(),
            },
            successors: vec![Vec::new(); sites],
        }
    }

    /// Gives `take` each event of the trace once. `counts` are the trace's.
    pub fn find(&mut self, trace: &Trace, counts: &[u32], mut take: impl FnMut(Event)) {
        let (Self { seen, successors }, take) = (self, &mut take);
        let (mut previous, mut hash) = (usize::MAX, 0u64);
        for site in trace.hits() {
            // Each step moves the earlier blocks up by a byte, so the ninth last has left no trace.
            hash = hash << 8 ^ mix(0, u64::from(site) + 1);
            seen.offer(Event::Path { last: site, hash }, take);
            if let Some(followers) = successors.get_mut(previous) {
                match followers.iter_mut().find(|(to, _)| *to == site) {
                    Some((_, times)) => *times += 1,
                    None => followers.push((site, 1)),
                }
            }
            previous = site as usize;
        }
        for (from, followers) in (0..).zip(successors) {
            for (to, times) in followers.drain(..) {
                seen.offer(Event::Edge { from, to, times }, take);
            }
        }
        for (site, &times) in (0..).zip(counts).filter(|&(_, &times)| times > 0) {
            seen.offer(Event::Count { site, times }, take);
        }
        for comparison in trace.comparisons() {
            seen.offer(Event::Compared(comparison), take);
        }
        for word in seen.words_in_use.drain(..) {
            seen.bits[word] = 0;
        }
    }
}

/// Keeps a pair that an edit of the input might make equal. Small numbers meet by chance often enough.
#[inline(always)]
pub fn note_operands(event: Event, traced: &mut Traced) {
    if let Event::Compared(Comparison { left, right, .. }) = event
        && left != right
        && left.unsigned_abs().max(right.unsigned_abs()) >= 8
    {
        if traced.operands.len() < MOST_OPERANDS {
            traced.operands.push([left, right]);
        } else {
            // The later comparisons of a run must have a chance too.
            traced.operands[event.number() / 2 % MOST_OPERANDS] = [left, right];
        }
    }
}
