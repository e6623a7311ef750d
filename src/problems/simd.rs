//! Picks the instructions for the tuned solvers at run time. The solvers' only `unsafe` is here.
//!
//! A kernel is written once, over plain arrays and [`Bits`], and inlined into one function for each
//! instruction set, where the compiler turns its loops into vector code.

use crate::model::{Solver, Stages, Trace};

/// The two bit shuffles that some CPUs do in one instruction.
pub trait Bits: Copy {
    /// Packs the bits of each word that `mask` selects into its low end.
    fn gather<const N: usize>(self, words: [u64; N], mask: u64) -> [u64; N];
    /// Moves bit i to bit 2i.
    fn spread(self, half: u32) -> u64;
}

pub trait Kernel: 'static {
    type Case;
    /// Must be `#[inline(always)]`, as must all that it calls, or it is compiled for the baseline CPU.
    fn play(bits: impl Bits, case: &Self::Case, trace: &mut Trace) -> String;
}

/// The kernel as a solver, with a path for each instruction set that this CPU runs.
pub fn solver<K: Kernel>(about: &'static str, stages: Stages<K::Case>) -> Solver<K::Case> {
    let portable = Solver::traced("tuned", about, stages, |case, trace| {
        K::play(Portable, case, trace)
    });
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = x86::Avx2::detect() {
        return portable.with_faster_path("avx2", move |case, trace| avx2.play::<K>(case, trace));
    }
    portable
}

#[derive(Clone, Copy)]
struct Portable;

impl Bits for Portable {
    /// Each kept bit moves down by the number of dropped bits below it, one binary digit of that number a round.
    #[inline(always)]
    fn gather<const N: usize>(self, words: [u64; N], mut mask: u64) -> [u64; N] {
        let mut words = words.map(|word| word & mask);
        let mut dropped = !mask << 1;
        for round in 0..6 {
            let odd_below = (0..6).fold(dropped, |parity, i| parity ^ (parity << (1 << i)));
            let moving = odd_below & mask;
            let shift = |word: u64| (word & !moving) | ((word & moving) >> (1 << round));
            ([mask], words) = ([mask].map(shift), words.map(shift));
            dropped &= !odd_below;
        }
        words
    }

    #[inline(always)]
    fn spread(self, half: u32) -> u64 {
        [16, 8, 4, 2, 1]
            .into_iter()
            .fold(half.into(), |word: u64, gap| {
                (word | word << gap) & (u64::MAX / ((1 << gap) + 1))
            })
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::arch::x86_64::{_pdep_u64, _pext_u64};

    use super::{Bits, Kernel, Trace};

    /// Proof that the CPU has AVX2, BMI1, BMI2 and POPCNT: only [`Avx2::detect`] makes one.
    #[derive(Clone, Copy)]
    pub struct Avx2(());

    impl Avx2 {
        pub fn detect() -> Option<Self> {
            let present = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt");
            present.then_some(Self(()))
        }

        pub fn play<K: Kernel>(self, case: &K::Case, trace: &mut Trace) -> String {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn enabled<K: Kernel>(bits: Avx2, case: &K::Case, trace: &mut Trace) -> String {
                K::play(bits, case, trace)
            }
            // SAFETY: `self` proves that the CPU has these features.
            unsafe { enabled::<K>(self, case, trace) }
        }
    }

    impl Bits for Avx2 {
        #[inline(always)]
        fn gather<const N: usize>(self, mut words: [u64; N], mask: u64) -> [u64; N] {
            for word in &mut words {
                // SAFETY: `self` proves that the CPU has BMI2.
                *word = unsafe { _pext_u64(*word, mask) };
            }
            words
        }

        #[inline(always)]
        fn spread(self, half: u32) -> u64 {
            // SAFETY: `self` proves that the CPU has BMI2.
            unsafe { _pdep_u64(half.into(), 0x5555_5555_5555_5555) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Choices;

    #[test]
    fn portable_shuffles_match_their_definitions() {
        let mut choices = Choices::seeded(5);
        for round in 0..2000 {
            let word = choices.seed();
            let mask = [
                choices.seed(),
                choices.seed() & choices.seed(),
                0,
                u64::MAX,
                1 << 63,
            ][round % 5];
            let kept = (0..64).rev().filter(|i| mask >> i & 1 == 1);
            assert_eq!(
                Portable.gather([word], mask),
                [kept.fold(0, |packed, i| packed << 1 | (word >> i & 1))]
            );
            assert_eq!(
                Portable.spread(word as u32),
                (0..32).map(|i| (word >> i & 1) << (2 * i)).sum::<u64>()
            );
        }
    }
}
