//! Where a function has compared a part of its input with some value, this writes that value in the part's place.
//!
//! Nobody tracks where an operand came from. It is looked for on the tape, as a number, a character, a list's length, or
//! a stretch of bytes or text.

use super::tree::choose;
use crate::tape::characters;
use crate::tape::entropy::Entropy;
use crate::tape::entry::{Entry, Kind, item_bounds};

/// The two sides of one comparison. The first may come from the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Compared {
    /// Numbers have their lowest byte first.
    pub sides: [[u8; Self::MOST_BYTES]; 2],
    pub bytes: usize,
    pub is_number: bool,
}

impl Compared {
    pub const MOST_BYTES: usize = 24;

    /// Both sides have one length.
    pub fn new(sides: [&[u8]; 2], is_number: bool) -> Self {
        let bytes = sides[0].len().min(Self::MOST_BYTES);
        let sides = sides.map(|side| {
            let mut kept = [0; Self::MOST_BYTES];
            kept[..bytes].copy_from_slice(&side[..bytes]);
            kept
        });
        Self {
            sides,
            bytes,
            is_number,
        }
    }

    fn numbers(&self) -> [u64; 2] {
        self.sides
            .map(|side| u64::from_le_bytes(std::array::from_fn(|at| side[at])))
    }

    /// Both sides as they might stand in a text.
    fn spelled(&self, entropy: &mut Entropy) -> [Vec<u8>; 2] {
        let sides = self.sides.map(|side| side[..self.bytes].to_vec());
        if !self.is_number {
            return sides;
        }
        let used = 1 + (self.numbers()[0] | self.numbers()[1] | 1).ilog2() as usize / 8;
        let length = entropy.pick(&[used, self.bytes]);
        let sides = sides.map(|side| side[..length].to_vec());
        match entropy.below(4) {
            0 => self.numbers().map(|number| number.to_string().into_bytes()),
            1 => sides.map(|side| side.into_iter().rev().collect()),
            _ => sides,
        }
    }
}

/// An entry's value as the function sees it.
fn machine_value(entry: &Entry) -> i128 {
    match entry.draw.kind {
        Kind::Character => characters::at(entry.value) as i128,
        _ => entry.value,
    }
}

fn set_number(tape: &mut Vec<Entry>, index: usize, number: i128) {
    let entry = &mut tape[index];
    match entry.draw.kind {
        Kind::Character => {
            let character = u32::try_from(number).ok().and_then(char::from_u32);
            entry.value = character.map_or(entry.value, characters::position_of);
        }
        Kind::List => resize(tape, index, number.try_into().unwrap_or(0)),
        Kind::Integer => entry.value = entry.draw.wrapped(number),
        _ => entry.value = number,
    }
}

/// A longer list has its items again from the start.
fn resize(tape: &mut Vec<Entry>, list: usize, length: usize) {
    const MOST_ENTRIES: usize = 20_000;
    let bounds = item_bounds(tape, list);
    let items = bounds.windows(2).cycle().take(length.min(MOST_ENTRIES));
    let entries = items.flat_map(|item| &tape[item[0]..item[1]]);
    let entries: Vec<Entry> = entries.take(MOST_ENTRIES).copied().collect();
    tape.splice(bounds[0]..bounds[bounds.len() - 1], entries);
}

fn write_number(
    tape: &mut Vec<Entry>,
    compared: &Compared,
    must_match: bool,
    entropy: &mut Entropy,
) -> bool {
    let unused_bits = 128 - 8 * compared.bytes as u32;
    let signed = |number: i128| number << unused_bits >> unused_bits;
    let [from, to] = compared.numbers().map(i128::from);
    let is_operand = |entry: &Entry| {
        entry.draw.kind != Kind::Group && signed(machine_value(entry)) == signed(from)
    };
    // A comparison may be `<` as well as `==`.
    let nudge = entropy.pick(&[0, 0, 0, -1, 1]);
    if let Some(index) = choose(tape, is_operand, entropy) {
        let is_signed = tape[index].draw.kind == Kind::Integer && tape[index].draw.low < 0;
        set_number(tape, index, if is_signed { signed(to) } else { to } + nudge);
        return true;
    }
    let Some(index) = choose(tape, Entry::is_value, entropy).filter(|_| !must_match) else {
        return false;
    };
    // The operand may be a value plus a constant, as in a test for a range, or a sum of values.
    let moved = machine_value(&tape[index]).saturating_add(signed(to - from));
    set_number(
        tape,
        index,
        entropy.pick(&[to, moved, moved]).saturating_add(nudge),
    );
    true
}

fn write_stretch(
    tape: &mut Vec<Entry>,
    compared: &Compared,
    must_match: bool,
    entropy: &mut Entropy,
) -> Option<()> {
    let list = choose(tape, |entry| entry.draw.kind == Kind::List, entropy)?;
    let bounds = item_bounds(tape, list);
    let items = bounds[0]..bounds[bounds.len() - 1];
    // Each item of a text or of a list of bytes is a group with one value.
    let &[group, first] = tape[items.clone()].first_chunk()?;
    let is_text = first.draw.kind == Kind::Character;
    let is_plain = items.len() == 2 * (bounds.len() - 1);
    if !is_plain || !(is_text || first.draw.width() == 255) {
        return None;
    }
    let values = tape[items.clone()].iter().skip(1).step_by(2);
    let mut bytes: Vec<u8> = match is_text {
        true => String::from_iter(values.map(|entry| characters::at(entry.value))).into_bytes(),
        false => values.map(|entry| entry.value as u8).collect(),
    };

    let [from, to] = compared.spelled(entropy);
    let places: Vec<usize> = (0..bytes.len())
        .filter(|&at| bytes[at..].starts_with(&from))
        .collect();
    let replaced = match places.get(entropy.below(places.len())) {
        Some(&at) => at..at + from.len(),
        None if must_match => return None,
        None => {
            let at = entropy.below(bytes.len() + 1);
            at..(at + entropy.pick(&[0, to.len()])).min(bytes.len())
        }
    };
    bytes.splice(replaced, to);

    let values: Vec<i128> = match is_text {
        true => String::from_utf8_lossy(&bytes)
            .chars()
            .map(characters::position_of)
            .collect(),
        false => bytes
            .iter()
            .map(|&byte| first.draw.wrapped(byte.into()))
            .collect(),
    };
    let entries = values
        .into_iter()
        .flat_map(|value| [group, Entry { value, ..first }]);
    tape.splice(items, entries);
    Some(())
}

/// Makes one of the comparisons that the tape's case has met come out otherwise, with luck.
pub fn write_operand(tape: &mut Vec<Entry>, comparisons: &[Compared], entropy: &mut Entropy) {
    // Most comparisons are of counters and addresses, so several are tried for one whose operand is on the tape.
    for tries_left in (0..entropy.pick(&[1, 6, 6])).rev() {
        let (compared, must_match) = (entropy.pick(comparisons), tries_left > 0);
        let is_stretch = !compared.is_number || (compared.bytes > 1 && entropy.chance(35));
        if is_stretch && write_stretch(tape, &compared, must_match, entropy).is_some() {
            return;
        }
        if compared.is_number && write_number(tape, &compared, must_match, entropy) {
            return;
        }
    }
}
