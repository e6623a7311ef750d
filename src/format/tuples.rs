//! A set of short tuples of numbers.

use foldhash::HashMap;
use smallvec::SmallVec;

pub type Tuple = SmallVec<[i64; 2]>;

/// Tuples that differ only in their last six bits share one entry, so a permutation of a million fits in the cache.
#[derive(Default)]
pub struct TupleSet {
    short: HashMap<(i64, i64), u64>,
    long: HashMap<Tuple, u64>,
}

/// The tuple without its last six bits, and those as a mask.
fn split(tuple: &[i64]) -> (&[i64], i64, u64) {
    let (last, rest) = tuple.split_last().unwrap_or((&0, &[]));
    (rest, last >> 6, 1 << (last & 63))
}

fn long_key(rest: &[i64], last: i64) -> Tuple {
    rest.iter().copied().chain([last]).collect()
}

impl TupleSet {
    /// All tuples of one set must be equally long.
    #[inline]
    pub fn contains(&self, tuple: &[i64]) -> bool {
        let (rest, last, bit) = split(tuple);
        let mask = match rest {
            [] => self.short.get(&(0, last)),
            [first] => self.short.get(&(*first, last)),
            _ => self.long.get(&long_key(rest, last)),
        };
        mask.is_some_and(|mask| mask & bit != 0)
    }

    pub fn remove(&mut self, pair: &[i64; 2]) {
        let (_, last, bit) = split(pair);
        self.short
            .entry((pair[0], last))
            .and_modify(|mask| *mask &= !bit);
    }

    /// Says whether it is new.
    #[inline]
    pub fn insert(&mut self, tuple: &[i64]) -> bool {
        let (rest, last, bit) = split(tuple);
        let mask = match rest {
            [] => self.short.entry((0, last)).or_default(),
            [first] => self.short.entry((*first, last)).or_default(),
            _ => self.long.entry(long_key(rest, last)).or_default(),
        };
        let is_new = *mask & bit == 0;
        *mask |= bit;
        is_new
    }
}
