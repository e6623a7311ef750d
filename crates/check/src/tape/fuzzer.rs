//! What a fuzzer's bytes stand for. Stored artifacts depend on this, so it must never change.
//!
//! Text and bytes stand for themselves, and a wide number can be written in full, so that the fuzzer finds the
//! operands of a comparison in its input. A wide number starts with a tag, which makes small values, bounds and
//! repeats one mutation away.

use super::entropy::Entropy;
use super::entry::{Draw, Entry, Kind};
use super::{characters, floats};

/// Before an item, this byte ends the list.
const END: u8 = 0xff;
/// Before an item, this byte is skipped, so that the item can start with any byte.
const ESCAPE: u8 = 0xfe;

fn byte(entropy: &mut Entropy) -> u8 {
    entropy.up_to(255) as u8
}

fn little_endian(entropy: &mut Entropy, bytes: u32) -> u128 {
    (0..bytes).fold(0, |bits, index| {
        bits | u128::from(byte(entropy)) << (8 * index)
    })
}

pub fn has_item(entropy: &mut Entropy) -> bool {
    match entropy.unread().first() {
        None => false,
        Some(&(END | ESCAPE)) => byte(entropy) == ESCAPE,
        Some(_) => true,
    }
}

pub fn value(draw: &Draw, earlier: &[Entry], entropy: &mut Entropy) -> i128 {
    if draw.kind == Kind::Character {
        return characters::position_of(character(entropy));
    }
    if draw.low == draw.high {
        return draw.low;
    }
    if !draw.is_float() && draw.width() < 256 {
        return in_range(draw, byte(entropy).into());
    }
    let tag = byte(entropy);
    let small = i128::from(tag >> 3);
    draw.nearest(match (tag & 7, draw.kind) {
        (4, _) => {
            let mut alike = earlier
                .iter()
                .rev()
                .take(256)
                .filter(|entry| entry.draw.kind == draw.kind);
            alike.nth(small as usize).map_or(0, |entry| entry.value)
        }
        (0 | 1, Kind::Double | Kind::Single) => floats::to_value(small as f64),
        (2, Kind::Double | Kind::Single) => draw.low,
        (3, Kind::Double | Kind::Single) => draw.high,
        (_, Kind::Double) => float(f64::from_bits(little_endian(entropy, 8) as u64)),
        (_, Kind::Single) => float(f32::from_bits(little_endian(entropy, 4) as u32).into()),
        (0, _) => draw.simplest().saturating_add(small),
        (1, _) => draw.simplest().saturating_sub(small),
        (2, _) => draw.low + small / 8,
        (3, _) => draw.high - small / 8,
        _ => in_range(draw, little_endian(entropy, draw.width().ilog2() / 8 + 1)),
    })
}

/// Bytes stand for only one NaN.
fn float(float: f64) -> i128 {
    floats::to_value(if float.is_nan() { f64::NAN } else { float })
}

/// For the whole range of a machine integer, this reads `bits` as that integer.
fn in_range(draw: &Draw, bits: u128) -> i128 {
    let Some(count) = draw.width().checked_add(1) else {
        return bits as i128;
    };
    let from_zero = draw.simplest().abs_diff(draw.low);
    draw.low
        .wrapping_add_unsigned((bits % count).wrapping_add(from_zero) % count)
}

/// UTF-8, where the first byte gives the length and the others give six bits each, whatever they are.
fn character(entropy: &mut Entropy) -> char {
    let first = byte(entropy);
    let length = first.leading_ones().min(4);
    let mut code = u32::from(first & (0x7f >> length));
    for _ in 1..length {
        code = code << 6 | u32::from(byte(entropy) & 0x3f);
    }
    char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
}
