//! Floats on a tape, which holds their bits. A float is simpler if it takes fewer digits to write.

pub fn to_value(float: f64) -> i128 {
    float.to_bits().into()
}

pub fn from_value(value: i128) -> f64 {
    f64::from_bits(value as u64)
}

pub fn nearest(value: i128, low: i128, high: i128, is_single: bool) -> i128 {
    let (float, low, high) = (from_value(value), from_value(low), from_value(high));
    let float = if is_single {
        f64::from(float as f32)
    } else {
        float
    };
    to_value(
        match (float.is_nan(), low.is_infinite() && high.is_infinite()) {
            // Text keeps only the sign of a NaN, and a stored value must read back as it was.
            (true, true) => f64::NAN.copysign(float),
            (true, false) => 0f64.clamp(low, high),
            (false, _) => float.clamp(low, high),
        },
    )
}

/// The shortest digits that stand for a finite float, and the power of ten of the first: 0.025 gives `25` and -2.
fn decimal(float: f64, is_single: bool) -> (String, i32) {
    let text = if is_single {
        format!("{:e}", float.abs() as f32)
    } else {
        format!("{:e}", float.abs())
    };
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.replace('.', ""), exponent.parse().unwrap_or(0))
}

/// Fewer digits come first, then a power of ten nearer to 0, then lower digits. Infinity and NaN come last.
pub fn rank(value: i128, is_single: bool) -> (u128, bool) {
    let float = from_value(value);
    if !float.is_finite() {
        return (
            u128::MAX - u128::from(float.is_infinite()),
            float.is_sign_negative(),
        );
    }
    let (digits, exponent) = decimal(float, is_single);
    let power = u128::from(exponent.unsigned_abs()) * 2 + u128::from(exponent < 0);
    let rank = (digits.len() as u128) << 96 | power << 64 | digits.parse::<u128>().unwrap_or(0);
    (rank, float.is_sign_negative())
}

/// Floats to try in place of this one, the simplest first.
pub fn simpler(value: i128, is_single: bool) -> Vec<i128> {
    let float = from_value(value);
    let mut floats = vec![
        0.0,
        1.0,
        -1.0,
        2.0,
        0.1,
        float.abs(),
        float.trunc(),
        float.ceil(),
    ];
    if float.is_finite() {
        let (digits, exponent) = decimal(float, is_single);
        let mut push = |digits: u64, exponent: i32| {
            let shift = digits.checked_ilog10().unwrap_or(0) as i32;
            let text = format!("{digits}e{}", exponent - shift);
            floats.extend(text.parse().map(|size: f64| size.copysign(float)));
        };
        for length in 1..=digits.len() {
            let first: u64 = digits[..length].parse().unwrap_or(0);
            push(first, exponent);
            push(first + 1, exponent);
        }
        let all: u64 = digits.parse().unwrap_or(0);
        for lower in [1, all / 2, all.saturating_sub(2)] {
            push(lower, exponent);
        }
        for place in 0..digits.len() as u32 {
            push(all.saturating_sub(10u64.pow(place)), exponent);
        }
        for nearer in [
            0,
            exponent / 2,
            exponent - exponent / 8,
            exponent - exponent.signum(),
        ] {
            for digits in [1, 9, 99, all] {
                push(digits, nearer);
            }
        }
        push(1, exponent + 1);
    } else {
        floats.extend([1e38, -1e38, 1e308, -1e308, f64::INFINITY]);
    }
    let mut values: Vec<i128> = floats.into_iter().map(to_value).collect();
    values.sort_by_cached_key(|&value| rank(value, is_single));
    values
}
