//! Integers that provoke faults, one at a time and in families.

use crate::tape::entropy::Entropy;
use crate::tape::entry::{Draw, Entry, Kind};

/// The widths at which machine integers, and the whole numbers that a float holds exactly, run out.
const WIDTHS: [u32; 11] = [7, 8, 8, 15, 16, 24, 31, 32, 53, 63, 64];

pub fn uniform(draw: &Draw, entropy: &mut Entropy) -> i128 {
    draw.low.wrapping_add_unsigned(entropy.wide(draw.width()))
}

/// The bits of the largest size in the range.
fn bits(draw: &Draw) -> u32 {
    (128 - draw
        .low
        .unsigned_abs()
        .max(draw.high.unsigned_abs())
        .leading_zeros())
    .clamp(1, 127)
}

/// `size` away from the simplest value, on a side that the range has.
fn away(draw: &Draw, size: i128, entropy: &mut Entropy) -> i128 {
    let is_negative = draw.low < 0 && (draw.high <= 0 || entropy.chance(40));
    draw.simplest()
        .saturating_add(if is_negative { -size } else { size })
}

fn power_of_two(draw: &Draw, entropy: &mut Entropy) -> i128 {
    let width = entropy.pick(&WIDTHS);
    1 << if width < bits(draw) && entropy.chance(50) {
        width as usize
    } else {
        entropy.below(bits(draw) as usize)
    }
}

/// An earlier number, one next to it, its negative, or the sum or difference of two.
pub fn near_earlier(tape: &[Entry], entropy: &mut Entropy) -> Option<i128> {
    let earlier = |entropy: &mut Entropy| {
        let back = if entropy.chance(40) {
            tape.len().min(4)
        } else {
            tape.len()
        };
        let upto = &tape[..tape.len() - entropy.below(back)];
        // A number from a narrow range is most likely the choice of an operation.
        let is_number = |entry: &&Entry| entry.draw.kind == Kind::Integer && entry.draw.width() > 8;
        upto.iter()
            .rev()
            .take(8)
            .find(is_number)
            .map(|entry| entry.value)
    };
    let value = earlier(entropy)?;
    match entropy.below(16) {
        0..8 => Some(value),
        8..12 => value.checked_add(entropy.pick(&[-1, 1, -1, 1, -2, 2])),
        12 => value.checked_neg(),
        13 => value.checked_add(earlier(entropy)?),
        14 => value.checked_sub(earlier(entropy)?),
        _ => Some(value ^ (1 << entropy.pick(&[0, 3, 4, 5, 6, 7, 8, 16, 31, 32]))),
    }
}

/// Up to three digits and then zeros. Half of them end in 5, where rounding has a tie.
fn round_decimal(draw: &Draw, entropy: &mut Entropy) -> Option<i128> {
    let most = entropy.pick(&[10, 10, 100]);
    let digits = entropy.below(most) as i128;
    let digits = if entropy.chance(50) {
        digits * 10 + 5
    } else {
        digits
    };
    let zeros = entropy.below(bits(draw) as usize * 3 / 10 + 1) as u32;
    let size = digits.checked_mul(10i128.pow(zeros))?;
    Some(away(draw, size, entropy).saturating_add(entropy.pick(&[0, 0, 0, 0, -1, 1])))
}

pub fn any(draw: &Draw, tape: &[Entry], entropy: &mut Entropy) -> i128 {
    let nudge = entropy.pick(&[-1, 0, 0, 1]);
    let value = match entropy.below(21) {
        0..4 => {
            let count = entropy.pick(&[2, 4, 10, 20]);
            Some(away(draw, entropy.below(count) as i128, entropy))
        }
        4 => Some(away(draw, entropy.below(300) as i128, entropy)),
        5 | 6 => draw.low.checked_add(entropy.pick(&[0, 0, 0, 0, 1, 2])),
        7..10 => draw.high.checked_sub(entropy.pick(&[0, 0, 0, 0, 1, 2])),
        10 | 11 => {
            let size = power_of_two(draw, entropy) + nudge;
            Some(if draw.low < 0 && entropy.chance(35) {
                -size
            } else {
                size
            })
        }
        12 => {
            let root = || draw.high.max(0).isqrt();
            let round = match entropy.below(5) {
                0 | 1 => 10i128.pow(entropy.below(bits(draw) as usize * 3 / 10 + 1) as u32),
                2 => (entropy.wide(root() as u128) as i128).pow(2),
                3 => draw.high / 2,
                _ => root(),
            };
            round.checked_add(nudge)
        }
        13 | 14 => {
            let most = (1 << (1 + entropy.below(bits(draw) as usize))) - 1;
            Some(away(draw, entropy.wide(most) as i128, entropy))
        }
        15 | 16 => None,
        17 => round_decimal(draw, entropy),
        _ => near_earlier(tape, entropy),
    };
    value
        .filter(|&value| draw.allows(value))
        .unwrap_or_else(|| uniform(draw, entropy))
}

/// How the numbers of one style go together.
#[derive(Clone, Copy)]
pub enum Family {
    Any,
    Uniform,
    /// `start` plus up to `steps` strides: small numbers, extreme ones, or ones with equal low bits.
    Grid {
        start: i128,
        stride: i128,
        steps: u128,
    },
    /// Each is the one before, plus `least` and up to `more`: sorted, consecutive or wandering.
    Walk {
        least: i128,
        more: u128,
    },
}

impl Family {
    pub fn modest(draw: &Draw, entropy: &mut Entropy) -> Self {
        let steps = entropy
            .pick(&[1, 1, 2, 3, 3, 5, 7, 10, 15, 30, 100])
            .min(draw.width());
        let below_zero = if draw.low < 0 {
            entropy.pick(&[0, 0, 1, steps / 2, steps / 2, steps])
        } else {
            0
        };
        let start = draw.simplest().saturating_sub_unsigned(below_zero);
        Self::Grid {
            start: start.clamp(draw.low, draw.high.saturating_sub_unsigned(steps)),
            stride: 1,
            steps,
        }
    }

    pub fn new(draw: &Draw, tape: &[Entry], entropy: &mut Entropy) -> Self {
        let few = entropy.pick(&[1, 2, 3, 7, 15, 40]).min(draw.width());
        match entropy.below(20) {
            0..6 => Self::Any,
            6 | 7 => Self::Uniform,
            8..11 => Self::modest(draw, entropy),
            11 | 12 => {
                let steps = entropy.pick(&[0, few, few, draw.width() / 16, draw.width() / 4]);
                let (start, stride) = if draw.low < 0 && entropy.chance(40) {
                    (draw.low, 1)
                } else {
                    (draw.high, -1)
                };
                Self::Grid {
                    start,
                    stride,
                    steps,
                }
            }
            13 => Self::Grid {
                start: any(draw, tape, entropy).saturating_sub_unsigned(few / 2),
                stride: 1,
                steps: few,
            },
            14 | 15 => {
                let stride = if entropy.chance(50) {
                    2 << entropy.below(8)
                } else {
                    power_of_two(draw, entropy)
                };
                let steps = few.min(draw.high.abs_diff(draw.simplest()) / stride as u128);
                Self::Grid {
                    start: draw.simplest().saturating_add(entropy.pick(&[0, 0, 1, 3])),
                    stride,
                    steps,
                }
            }
            16 => {
                let size = power_of_two(draw, entropy);
                let start = if draw.low < 0 && entropy.chance(50) {
                    -size / 2
                } else {
                    draw.simplest()
                };
                Self::Grid {
                    start,
                    stride: 1,
                    steps: size as u128,
                }
            }
            _ => {
                let wide = draw.width() >> entropy.pick(&[4, 8]);
                let (least, more) = entropy.pick(&[
                    (1, 0),
                    (1, 0),
                    (-1, 0),
                    (0, 1),
                    (0, 3),
                    (1, 2),
                    (1, 20),
                    (-2, 2),
                    (-1, 2),
                    (-3, 6),
                    (0, wide),
                ]);
                Self::Walk { least, more }
            }
        }
    }

    /// May lie outside the range.
    pub fn next(
        self,
        draw: &Draw,
        previous: Option<i128>,
        tape: &[Entry],
        entropy: &mut Entropy,
    ) -> i128 {
        match (self, previous) {
            (Self::Uniform, _) => uniform(draw, entropy),
            (
                Self::Grid {
                    start,
                    stride,
                    steps,
                },
                _,
            ) => start.wrapping_add(stride.wrapping_mul(entropy.wide(steps) as i128)),
            (Self::Walk { least, more }, Some(previous)) => previous
                .wrapping_add(least)
                .wrapping_add_unsigned(entropy.wide(more)),
            _ => any(draw, tape, entropy),
        }
    }
}
