//! The one source of choices behind seeded hunts, checks and fuzzers.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use crate::assume::take_discard;
use crate::base::{Panic, catch_panic};
use crate::number::{Float, Integer};
use crate::tape::{self, Draw, Entropy, Kind, Label, Recorder, Source, UNBOUNDED};

/// Where a generator gets its decisions: a seed, a fuzzer's bytes, or a failing case that is being shrunk.
///
/// A generator that takes all its decisions from here is shrunk with no further code, and every shrunk case is one that
/// it could have made. Numbers shrink toward 0, and lists toward short.
pub struct Choices<'a> {
    #[doc(hidden)]
    pub recorder: Recorder<'a>,
    #[doc(hidden)]
    pub lengths: Lengths,
}

/// Which lengths `Plan::length` gives. A stored fuzz artifact must keep its meaning, so bytes
/// give only the short ones and the limit, unless they are read a second time for the others.
#[derive(Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub enum Lengths {
    All,
    Few,
    /// As `Few`, and that has made a difference.
    SomeLeftOut,
}

/// Why a generator made no case.
#[doc(hidden)]
pub enum NoCase {
    /// It was stopped, for this reason.
    Abandoned(String),
    Panicked(Panic),
}

impl fmt::Debug for Choices<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Choices").finish_non_exhaustive()
    }
}

impl<'a> Choices<'a> {
    /// The same seed gives the same choices on every platform.
    pub fn seeded(seed: u64) -> Self {
        Self::opening_with(&[], seed)
    }

    /// Reads choices from `bytes`, then from a fixed seed, so that a few bytes can still fill a large case.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self {
            lengths: Lengths::Few,
            ..Self::opening_with(bytes, 0)
        }
    }

    #[doc(hidden)]
    pub fn opening_with(bytes: &'a [u8], seed: u64) -> Self {
        Self::of(Recorder::unrecorded(Entropy::new(bytes, seed)))
    }

    #[doc(hidden)]
    pub fn of(recorder: Recorder<'a>) -> Self {
        Self {
            recorder,
            lengths: Lengths::All,
        }
    }

    /// Runs a generator that may be stopped halfway, and gives the recorder back with its case.
    #[doc(hidden)]
    pub fn record<T>(
        mut self,
        generate: impl FnOnce(&mut Self) -> T,
    ) -> Result<(T, Recorder<'a>), NoCase> {
        Ok((self.attempt(generate)?, self.recorder))
    }

    pub(crate) fn attempt<T>(
        &mut self,
        generate: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, NoCase> {
        let made = catch_panic(|| generate(self));
        match self.recorder.abandoned.take().or_else(take_discard) {
            Some(why) => Err(NoCase::Abandoned(why)),
            None => made.map_err(NoCase::Panicked),
        }
    }

    /// An independent sequence for part `index` of whatever `seed` drives.
    #[doc(hidden)]
    pub fn branch(seed: u64, index: u64) -> Self {
        Self::seeded(Self::seeded(seed).seed().wrapping_add(index))
    }

    #[inline]
    #[doc(hidden)]
    pub fn seed(&mut self) -> u64 {
        self.recorder.entropy.up_to(u64::MAX)
    }

    /// An integer of any type in `range`. Its bounds, small values, and repeats of earlier values are the likeliest.
    ///
    /// A case that asks for an empty range is discarded. A `Problem` gets the range's start.
    #[track_caller]
    pub fn int<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        let (low, high) = self.bounds(range);
        T::draw(&mut self.recorder, Label::of_caller(), low, high)
    }

    /// An `f32` or `f64` in `range`. It can be NaN only if both bounds are infinite.
    #[track_caller]
    pub fn float<T: Float>(&mut self, range: RangeInclusive<T>) -> T {
        let (low, high) = self.bounds(range);
        let (low, high) = (low.into(), high.into());
        if low.is_nan() {
            return T::from_double(low);
        }
        T::from_double(
            self.recorder
                .float(Draw::float(Label::of_caller(), T::KIND, low, high)),
        )
    }

    /// A list with a length in `lengths`, and each item drawn by `item`.
    ///
    /// A list inside another gets at most 2,000 items. In a `Problem`, one with no upper bound gets at
    /// most 12 more than its least.
    #[track_caller]
    pub fn list<T>(
        &mut self,
        lengths: RangeInclusive<usize>,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let draw = self.list_draw(lengths);
        let (mut list, mut items) = (self.recorder.open_list(draw, false, true), Vec::new());
        while self.recorder.enter_item(&mut list) {
            items.push(item(self));
            self.recorder.leave();
        }
        self.recorder.close_list(list);
        items
    }

    /// Any Unicode text whose number of characters is in `lengths`.
    #[track_caller]
    pub fn text(&mut self, lengths: RangeInclusive<usize>) -> String {
        let draw = self.list_draw(lengths);
        self.recorder.text(draw)
    }

    /// Any value of a type that derives serde's `Deserialize`. A value that the type refuses discards the case.
    ///
    /// # Panics
    /// In a `Problem`, if the type refuses a hundred values in a row.
    #[track_caller]
    pub fn any<T: DeserializeOwned>(&mut self) -> T {
        let mut tries = if self.recorder.may_discard() { 1 } else { 100 };
        loop {
            tries -= 1;
            match tape::draw_value(&mut self.recorder, Label::of_caller()) {
                Ok(value) => return value,
                Err(why) if tries == 0 => self
                    .recorder
                    .abandon(format!("{}: {why}", std::any::type_name::<T>())),
                Err(_) => {}
            }
        }
    }

    /// Marks what `draw` makes as one part. Put it around the body of a recursive generator, and a subtree can replace
    /// its ancestor in one step of shrinking.
    #[track_caller]
    pub fn part<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.recorder.enter_group(Label::of_caller());
        let part = draw(self);
        self.recorder.leave();
        part
    }

    #[track_caller]
    fn bounds<T: PartialOrd + Copy>(&mut self, range: RangeInclusive<T>) -> (T, T) {
        let (low, high) = range.into_inner();
        if low <= high {
            return (low, high);
        }
        if self.recorder.may_discard() {
            self.recorder.abandon(format!(
                "the range at {} is empty",
                std::panic::Location::caller()
            ));
        }
        (low, low)
    }

    #[track_caller]
    fn list_draw(&mut self, lengths: RangeInclusive<usize>) -> Draw {
        let (least, most) = self.bounds(lengths);
        let bound = |length: usize| (length as i128).min(UNBOUNDED);
        Draw::new(Label::of_caller(), Kind::List, bound(least), bound(most))
    }

    /// A number from `low` to `low + span`. A problem gets each equally often.
    #[track_caller]
    #[inline]
    fn up_from(&mut self, low: i128, span: u64) -> i128 {
        if !self.recorder.is_recording() {
            return low + i128::from(self.recorder.entropy.up_to(span));
        }
        let draw = Draw::new(
            Label::of_caller(),
            Kind::Integer,
            low,
            low + i128::from(span),
        );
        match self.recorder.source {
            Source::Plain => self
                .recorder
                .draw_by(draw, |entropy| low + i128::from(entropy.up_to(span))),
            _ => self.recorder.draw(draw),
        }
    }

    /// One of `0..count`; 0 if `count` is 0.
    #[track_caller]
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.up_from(0, count.saturating_sub(1) as u64) as usize
    }

    /// A count or an index in `range`; its start if it is empty.
    #[track_caller]
    #[inline]
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        self.up_from(
            *range.start() as i128,
            range.end().saturating_sub(*range.start()) as u64,
        ) as usize
    }

    /// A number in `range`; its start if it is empty.
    #[track_caller]
    pub fn number(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = range.into_inner();
        self.up_from(low.into(), high.max(low).abs_diff(low)) as i64
    }

    /// True about `percent` times in a hundred. It shrinks toward false.
    #[track_caller]
    #[inline]
    pub fn chance(&mut self, percent: usize) -> bool {
        let toss = |entropy: &mut Entropy| entropy.up_to(99) < percent as u64;
        if !self.recorder.is_recording() {
            return toss(&mut self.recorder.entropy);
        }
        let draw = Draw::new(
            Label::of_caller(),
            Kind::Integer,
            (percent >= 100).into(),
            (percent > 0).into(),
        );
        self.recorder.draw_by(draw, |entropy| toss(entropy).into()) == 1
    }

    /// One of `options`. It shrinks toward the first.
    ///
    /// # Panics
    /// If there are none.
    #[track_caller]
    #[inline]
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    #[doc(hidden)]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.within(0..=last));
        }
    }

    /// Swarm testing: all of `options`, or a random part of them, never none.
    #[doc(hidden)]
    pub fn swarm<T: Copy>(&mut self, options: &[T]) -> Vec<T> {
        if self.chance(50) {
            return options.to_vec();
        }
        let kept = self.below(options.len());
        (0..options.len())
            .filter(|&i| i == kept || self.chance(50))
            .map(|i| options[i])
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_cover_the_widest_and_the_empty_range() {
        let mut choices = Choices::seeded(1);
        let drawn: Vec<i64> = (0..64)
            .map(|_| choices.number(i64::MIN..=i64::MAX))
            .collect();
        assert!(drawn.iter().any(|&n| n < 0) && drawn.iter().any(|&n| n > 0));
        assert_eq!(choices.number(RangeInclusive::new(5, 2)), 5);
        assert_eq!(choices.int(RangeInclusive::new(5, 2)), 5);
        assert_eq!(choices.below(0), 0);
    }

    #[test]
    fn bytes_decide_first() {
        let mut choices = Choices::from_bytes(&[3, 1]);
        assert_eq!((choices.below(10), choices.below(10)), (3, 1));
        assert_eq!(choices.seed(), Choices::seeded(0).seed());
    }
}

#[test]
fn a_problem_gets_floats_from_all_over_their_range() {
    let choices = &mut Choices::seeded(1);
    let floats: Vec<f64> = (0..400).map(|_| choices.float(100.0..=200.0)).collect();
    for tenth in (100..200).step_by(10).map(f64::from) {
        assert!(
            floats
                .iter()
                .any(|&float| tenth < float && float < tenth + 10.0)
        );
    }
    assert!(floats.contains(&100.0) && floats.iter().all(|float| (100.0..=200.0).contains(float)));
}
