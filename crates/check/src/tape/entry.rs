//! What a tape holds, and the order in which tapes count as simpler.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hasher};
use std::panic::Location;

use super::{characters, floats};

/// The upper bound of a list whose length nobody has limited.
pub const UNBOUNDED: i128 = u32::MAX as i128;

/// Says which part of a generator asked: a place in its source, or a field of a type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub u32);

impl Label {
    /// The place that called the public method.
    #[track_caller]
    #[inline]
    pub fn of_caller() -> Self {
        let place = Location::caller();
        Self(place.line())
            .with(place.column() as usize)
            .with(place.file().len())
    }

    pub fn named(name: &str) -> Self {
        name.bytes()
            .fold(Self(1), |label, byte| label.with(byte.into()))
    }

    #[inline]
    pub fn with(self, part: usize) -> Self {
        Self(self.0.wrapping_mul(0x9e37_79b1).rotate_left(15) ^ part as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A number or an option. An enum's variant is one, with the variant's fields as its children.
    Integer,
    /// A position in the order of `characters`.
    Character,
    /// The bits of an `f64`, as are its bounds.
    Double,
    /// The same, for a value that an `f32` can hold.
    Single,
    /// The value is the length, and the children are groups, one for each item.
    List,
    /// Has no value, and only keeps its children together.
    Group,
}

/// One request for a value.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub label: Label,
    pub kind: Kind,
    pub low: i128,
    pub high: i128,
}

impl Draw {
    #[inline]
    pub fn new(label: Label, kind: Kind, low: i128, high: i128) -> Self {
        Self {
            label: label.with(kind as usize),
            kind,
            low,
            high,
        }
    }

    /// A float between two bounds. If both are infinite, it may also be NaN.
    pub fn float(label: Label, kind: Kind, low: f64, high: f64) -> Self {
        Self::new(label, kind, floats::to_value(low), floats::to_value(high))
    }

    pub fn is_float(&self) -> bool {
        matches!(self.kind, Kind::Double | Kind::Single)
    }

    /// The allowed value that is nearest to `value`.
    #[inline]
    pub fn nearest(&self, value: i128) -> i128 {
        if self.is_float() {
            floats::nearest(value, self.low, self.high, self.kind == Kind::Single)
        } else {
            value.clamp(self.low, self.high)
        }
    }

    #[inline]
    pub fn allows(&self, value: i128) -> bool {
        self.nearest(value) == value
    }

    /// An integer past one bound comes in again at the other, as a machine integer does.
    pub fn wrapped(&self, value: i128) -> i128 {
        match i128::try_from(self.width())
            .ok()
            .and_then(|width| width.checked_add(1))
        {
            Some(count) => self.low + value.wrapping_sub(self.low).rem_euclid(count),
            None => self.nearest(value),
        }
    }

    pub fn simplest(&self) -> i128 {
        self.nearest(0)
    }

    /// How many values there are after the lowest.
    #[inline]
    pub fn width(&self) -> u128 {
        self.high.abs_diff(self.low)
    }
}

/// A request and its answer. A tape is a tree of these, written with each parent before its children.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub draw: Draw,
    pub value: i128,
    pub depth: u32,
}

impl Entry {
    /// Lower is simpler. Integers go 0, 1, -1, 2, -2 and so on.
    pub fn rank(&self) -> (u128, bool) {
        if self.draw.is_float() {
            floats::rank(self.value, self.draw.kind == Kind::Single)
        } else {
            (self.value.unsigned_abs(), self.value < 0)
        }
    }

    pub fn is_simplest(&self) -> bool {
        self.value == self.draw.simplest()
    }

    /// How far it moves an index that counts bytes. Anything but a character counts as one.
    pub fn bytes_in_text(&self) -> usize {
        match self.draw.kind {
            Kind::Character => characters::at(self.value).len_utf8(),
            _ => 1,
        }
    }

    /// Whether it holds a value of its own, which a list and a group do not.
    pub fn is_value(&self) -> bool {
        !matches!(self.draw.kind, Kind::List | Kind::Group)
    }
}

/// A shorter tape is simpler. Of two equally long, the first entry that differs decides.
pub fn compare(a: &[Entry], b: &[Entry]) -> Ordering {
    a.len()
        .cmp(&b.len())
        .then_with(|| a.iter().map(Entry::rank).cmp(b.iter().map(Entry::rank)))
}

/// Tells tapes apart without keeping them.
pub fn fingerprint(tape: &[Entry]) -> u64 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    for entry in tape {
        hasher.write_i128(entry.value);
    }
    hasher.finish()
}

/// The index just past the last descendant of the entry at `index`.
pub fn end_of(tape: &[Entry], index: usize) -> usize {
    let descendants = tape[index + 1..]
        .iter()
        .take_while(|entry| entry.depth > tape[index].depth);
    index + 1 + descendants.count()
}

/// Where each item of the list at `list` starts, and where the last one ends.
pub fn item_bounds(tape: &[Entry], list: usize) -> Vec<usize> {
    let end = end_of(tape, list);
    let starts = (list + 1..end).filter(|&index| tape[index].depth == tape[list].depth + 1);
    starts.chain([end]).collect()
}
