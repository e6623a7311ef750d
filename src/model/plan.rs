//! What the search asks a generator for: a shape, at a scale.

use std::ops::RangeInclusive;

use counterspell_check::Choices;
use counterspell_check::internal::Lengths;
use counterspell_check::internal::tape::{Draw, Kind, Label, length_in};

/// A named family of cases.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// Whether it is a worst case, which a hunt and a suite must have at the largest scale.
    pub(crate) is_worst_case: bool,
}

impl Shape {
    /// `about` says in a line what happens in such a case.
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self {
            name,
            about,
            is_worst_case: false,
        }
    }

    /// The line that says what happens in such a case.
    pub fn about(&self) -> &'static str {
        self.about
    }
}

/// How large a case should be. Many problems have two sizes: a width, such as a grid's side, and a number of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    /// Every size at or next to its least.
    Tiny,
    /// Still easy to follow on paper.
    Small,
    /// Between the small and the limits.
    Medium,
    /// The greatest width, and few steps.
    Wide,
    /// A small width, and the most steps.
    Long,
    /// Every size at its most.
    Largest,
}

impl Scale {
    /// From the smallest to the largest.
    pub const ALL: [Self; 6] = [
        Self::Tiny,
        Self::Small,
        Self::Medium,
        Self::Wide,
        Self::Long,
        Self::Largest,
    ];

    /// The word that `--scale` takes.
    pub fn name(self) -> &'static str {
        ["tiny", "small", "medium", "wide", "long", "largest"][self as usize]
    }
}

/// One request to [`Problem::generate`](super::Problem::generate).
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub(crate) shape: usize,
    pub(crate) scale: Scale,
    pub(crate) cap: Cap,
}

/// How far a case may go, for a source that can keep to that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cap {
    /// No size is greater than this, and no other single number than its square.
    Size(u32),
    /// As far as the user says that the reference goes.
    Usual,
    /// As far as the problem's limits.
    Lifted,
}

impl Plan {
    /// For a test of your own [`generate`](super::Problem::generate).
    pub const fn new(shape: usize, scale: Scale) -> Self {
        Self {
            shape,
            scale,
            cap: Cap::Usual,
        }
    }

    /// Any of `shapes` shapes at any scale, the cheap ones most often.
    pub(crate) fn any(shapes: usize, choices: &mut Choices) -> Self {
        let scale = match choices.below(128) {
            0..40 => Scale::Tiny,
            40..100 => Scale::Small,
            100..116 => Scale::Medium,
            116..124 => Scale::Wide,
            124..127 => Scale::Long,
            _ => Scale::Largest,
        };
        Self::new(choices.below(shapes), scale)
    }

    /// The index into [`Problem::shapes`](super::Problem::shapes).
    pub fn shape(self) -> usize {
        self.shape
    }

    /// How large the case should be.
    pub fn scale(self) -> Scale {
        self.scale
    }

    /// A length in `range` that suits this request: mostly short, sometimes the limit, and now and then any other.
    #[track_caller]
    pub fn length(self, choices: &mut Choices, range: RangeInclusive<usize>) -> usize {
        let (least, most) = range.into_inner();
        let reaches_all = choices.lengths == Lengths::All;
        if !reaches_all && self.scale >= Scale::Medium && most.saturating_sub(least) > 100 {
            choices.lengths = Lengths::SomeLeftOut;
        }
        let draw = Draw::new(
            Label::of_caller(),
            Kind::Integer,
            least.min(most) as i128,
            least.max(most) as i128,
        );
        let length = choices.recorder.draw_by(draw, |entropy| {
            let span = match self.scale {
                Scale::Tiny => 3,
                Scale::Small => 10,
                Scale::Medium if reaches_all => return length_in(least, most, entropy) as i128,
                Scale::Long if reaches_all => usize::MAX,
                Scale::Medium | Scale::Long => 100,
                Scale::Wide | Scale::Largest => return most as i128,
            };
            least as i128 + i128::from(entropy.up_to(most.saturating_sub(least).min(span) as u64))
        });
        length as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_can_occur() {
        let (choices, mut seen) = (&mut Choices::seeded(1), [false; 1001]);
        for _ in 0..500_000 {
            seen[Plan::any(1, choices).length(choices, 0..=1000)] = true;
        }
        assert!(seen.iter().all(|&seen| seen));
    }
}
