//! Plain random numbers: from a fuzzer's bytes while they last, and then from a seed.

use arbitrary::Unstructured;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub struct Entropy<'a> {
    bytes: Unstructured<'a>,
    rng: Xoshiro256PlusPlus,
}

/// The state of an [`Entropy`], from which it gives the same numbers again.
#[derive(Clone)]
pub struct Snapshot {
    bytes: Box<[u8]>,
    rng: Xoshiro256PlusPlus,
}

impl Snapshot {
    pub fn resume(&self) -> Entropy<'_> {
        Entropy {
            bytes: Unstructured::new(&self.bytes),
            rng: self.rng.clone(),
        }
    }
}

impl<'a> Entropy<'a> {
    pub fn new(bytes: &'a [u8], seed: u64) -> Self {
        Self {
            bytes: Unstructured::new(bytes),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            bytes: self.unread().into(),
            rng: self.rng.clone(),
        }
    }

    pub fn unread(&self) -> &'a [u8] {
        self.bytes.peek_bytes(self.bytes.len()).unwrap_or_default()
    }

    /// One of `0..=most`. Stored fuzz artifacts depend on exactly how this reads bytes.
    #[inline]
    pub fn up_to(&mut self, most: u64) -> u64 {
        if self.bytes.is_empty() {
            self.rng.random_range(0..=most)
        } else {
            self.bytes.int_in_range(0..=most).unwrap_or(0)
        }
    }

    // The methods below never read the bytes. They are for the biased draws, which need many numbers quickly.

    /// One of `0..count`; 0 if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.rng.next_u64()) * count as u128) >> 64) as usize
    }

    #[inline]
    pub fn chance(&mut self, percent: usize) -> bool {
        percent > 0 && self.below(100) < percent
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// One of `0..=most`.
    #[inline]
    pub fn wide(&mut self, most: u128) -> u128 {
        let low = u128::from(self.rng.next_u64());
        if most <= u128::from(u64::MAX) {
            return (low * (most + 1)) >> 64;
        }
        let bits = low | u128::from(self.rng.next_u64()) << 64;
        most.checked_add(1).map_or(bits, |count| bits % count)
    }
}
