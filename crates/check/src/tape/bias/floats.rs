//! Floats that provoke faults.

use crate::tape::entropy::Entropy;
use crate::tape::entry::{Draw, Entry, Kind};
use crate::tape::floats::{from_value, to_value};

#[derive(Clone, Copy)]
pub enum Family {
    Any,
    /// Evenly spread between the bounds, or between -1 and 1 if there are none.
    Uniform,
    /// `offset` plus a small multiple of `unit`: whole numbers, halves, tenths, or a large mean with a small spread.
    Grid {
        offset: f64,
        unit: f64,
        is_signed: bool,
    },
}

fn fraction(entropy: &mut Entropy) -> f64 {
    entropy.wide((1 << 53) - 1) as f64 / (1u64 << 53) as f64
}

fn uniform(draw: &Draw, entropy: &mut Entropy) -> f64 {
    let (low, high, part) = (
        from_value(draw.low),
        from_value(draw.high),
        fraction(entropy),
    );
    if low.is_finite() && high.is_finite() {
        low * (1.0 - part) + high * part
    } else {
        from_value(draw.simplest()) + 2.0 * part - 1.0
    }
}

/// The float nearest to a few digits times a power of ten.
fn round_decimal(is_single: bool, entropy: &mut Entropy) -> f64 {
    let reach = entropy.pick(&[6, 24, if is_single { 45 } else { 324 }]);
    let exponent = entropy.below(2 * reach) as i32 - reach as i32;
    let most = entropy.pick(&[1, 9, 999]);
    let digits = 1 + entropy.below(most);
    format!("{digits}e{exponent}").parse().unwrap_or(0.0)
}

/// Halfway between two whole numbers, two short decimals, or two `f32`s.
fn tie(entropy: &mut Entropy) -> f64 {
    let most = (1 << entropy.pick(&[3, 7, 22, 23, 51, 52])) - 1;
    let half = entropy.wide(most) as f64 + 0.5;
    match entropy.below(4) {
        0 => half / 10f64.powi(1 + entropy.below(4) as i32),
        1 => f64::midpoint((half as f32).into(), (half as f32).next_up().into()),
        _ => half,
    }
}

fn any(draw: &Draw, tape: &[Entry], entropy: &mut Entropy) -> f64 {
    let is_single = draw.kind == Kind::Single;
    let limits = if is_single {
        [f32::MAX, f32::MIN_POSITIVE, f32::EPSILON, f32::from_bits(1)].map(f64::from)
    } else {
        [f64::MAX, f64::MIN_POSITIVE, f64::EPSILON, f64::from_bits(1)]
    };
    let size = match entropy.below(18) {
        0 | 1 => 0.0,
        2..5 => entropy.below(10) as f64,
        5 | 6 => entropy.below(40) as f64 / entropy.pick(&[2.0, 2.0, 3.0, 4.0, 10.0, 100.0]),
        7 => entropy.pick(&limits),
        8 => entropy.pick(&[f64::NAN, f64::INFINITY]),
        9 => return from_value(entropy.pick(&[draw.low, draw.high])),
        10 => (1u128 << entropy.pick(&[7, 8, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64])) as f64,
        11 => fraction(entropy) * (1u128 << entropy.below(100)) as f64 / (1u64 << 30) as f64,
        12 if is_single => f32::from_bits(entropy.wide(u32::MAX.into()) as u32).into(),
        12 => f64::from_bits(entropy.wide(u64::MAX.into()) as u64),
        13 => return uniform(draw, entropy),
        14 => round_decimal(is_single, entropy),
        15 => tie(entropy),
        _ => match tape[..entropy.below(tape.len() + 1)]
            .iter()
            .rev()
            .take(8)
            .find(|entry| entry.draw.is_float())
        {
            Some(earlier) => from_value(earlier.value),
            None => 0.5,
        },
    };
    let size = match (entropy.below(10), is_single) {
        (0, true) => (size as f32).next_up().into(),
        (1, true) => (size as f32).next_down().into(),
        (0, false) => size.next_up(),
        (1, false) => size.next_down(),
        _ => size,
    };
    if entropy.chance(40) { -size } else { size }
}

impl Family {
    pub fn new(is_modest: bool, entropy: &mut Entropy) -> Self {
        let is_signed = entropy.chance(60);
        match entropy.below(10) {
            _ if is_modest => Self::Grid {
                offset: 0.0,
                unit: entropy.pick(&[1.0, 1.0, 0.5]),
                is_signed,
            },
            0..6 => Self::Any,
            6 => Self::Uniform,
            _ => Self::Grid {
                offset: entropy.pick(&[0.0, 0.0, 0.0, 1.0, 1e6, 1e9, 1e15]),
                unit: entropy.pick(&[1.0, 0.5, 0.1, 0.1, 0.01, 1e-9, 1e-200, 1e9, 1e37, 1e307]),
                is_signed,
            },
        }
    }

    pub fn next(self, draw: &Draw, tape: &[Entry], entropy: &mut Entropy) -> i128 {
        let float = match self {
            Self::Any => any(draw, tape, entropy),
            Self::Uniform => uniform(draw, entropy),
            Self::Grid {
                offset,
                unit,
                is_signed,
            } => offset + unit * (entropy.below(11) as f64 - if is_signed { 5.0 } else { 0.0 }),
        };
        let is_outside = float < from_value(draw.low) || float > from_value(draw.high);
        draw.nearest(to_value(if is_outside {
            uniform(draw, entropy)
        } else {
            float
        }))
    }
}
