//! Fresh values that provoke faults.
//!
//! Real faults need a coincidence: the same key twice, a hundred large values in a row, a length just past a block.
//! Values that are drawn one by one, however cleverly, seldom line up like that. So each case first picks a style for
//! each label, and keeps to it. One case has only the keys 0 to 3 and never a `Clear`; the next has only numbers near
//! the maximum. This is swarm testing, applied to values as well as to operations.
//!
//! A case may also copy a stretch of its own tape. That one mechanism gives equal items, periodic lists, a needle that
//! occurs in the haystack, and two lists that differ in one place.

mod floats;
mod lengths;
mod numbers;
mod style;
mod text;

use lengths::Lengths;
pub use lengths::length_in;
use style::Style;

use super::entropy::Entropy;
use super::entry::{Draw, Entry, Kind, Label};

/// After so many draws no style is kept strictly, or a generator that retries until a value is new would never end.
const STRICT_DRAWS: usize = 20_000;

/// What one case has decided so far.
pub struct Bias {
    lengths: Lengths,
    styles: Vec<Style>,
    /// Each label's index in `styles`.
    labels: Vec<(Label, usize)>,
    /// How often, in percent, a new label takes the style of an earlier one with the same range.
    sharing: usize,
    /// Whether all numbers are near 0, so that keys, indices and capacities meet each other.
    is_modest: bool,
    copying: Copying,
    /// Where on the tape each item starts, and each list.
    items: Vec<usize>,
    lists: Vec<usize>,
    /// Whether the next value leaves its style, as the first or last item of a list may.
    is_exception: bool,
    /// Characters that are planned already, the next one last.
    planned: Vec<char>,
}

struct Copying {
    /// How often, in percent, an item starts a copy; an item ends one; a copied value is drawn anew.
    starts: usize,
    ends: usize,
    changes: usize,
    /// The entry that is copied next.
    cursor: Option<usize>,
}

impl Bias {
    /// A list with no limit of its own gets at most `longest` items.
    pub fn new(longest: usize, entropy: &mut Entropy) -> Self {
        Self {
            lengths: Lengths::new(longest),
            styles: Vec::new(),
            labels: Vec::new(),
            sharing: entropy.pick(&[0, 50, 100]),
            is_modest: entropy.chance(20),
            copying: Copying {
                starts: entropy.pick(&[0, 0, 0, 0, 5, 20, 60]),
                ends: entropy.pick(&[0, 5, 25, 100]),
                changes: entropy.pick(&[0, 0, 0, 3, 10, 30]),
                cursor: None,
            },
            items: Vec::new(),
            lists: Vec::new(),
            is_exception: false,
            planned: Vec::new(),
        }
    }

    pub(super) fn value(&mut self, draw: &Draw, tape: &[Entry], entropy: &mut Entropy) -> i128 {
        if draw.kind == Kind::Character
            && let Some(character) = self.planned.pop()
        {
            return super::characters::position_of(character);
        }
        let copied = self
            .copying
            .cursor
            .and_then(|_| self.copied(draw, tape, entropy));
        if std::mem::take(&mut self.is_exception)
            || (tape.len() > STRICT_DRAWS && entropy.chance(2))
        {
            return style::any_value(draw, tape, entropy);
        }
        if let Some(value) = copied {
            return value;
        }
        if let Some(&(_, index)) = self.labels.iter().find(|known| known.0 == draw.label) {
            return self.styles[index].value(draw, tape, entropy);
        }

        let shared = self
            .styles
            .iter()
            .rposition(|style| style.suits(draw))
            .filter(|_| entropy.chance(self.sharing));
        let index = shared.unwrap_or(self.styles.len());
        if shared.is_none() {
            self.styles
                .push(Style::new(draw, self.is_modest, tape, entropy));
        }
        self.labels.push((draw.label, index));
        // A label's first value may well be its only one: an index, a window, or the thing to search for.
        if draw.kind == Kind::Integer
            && let Some(value) = self
                .related(tape, entropy)
                .filter(|&value| draw.allows(value))
        {
            return value;
        }
        self.styles[index].value(draw, tape, entropy)
    }

    /// Sometimes a number that has to do with a list that is complete, or with an earlier value.
    fn related(&self, tape: &[Entry], entropy: &mut Entropy) -> Option<i128> {
        if self.lengths.is_in_list() {
            return None;
        }
        match entropy.below(10) {
            0..2 => numbers::near_earlier(tape, entropy),
            2 => Some(self.lengths.any_earlier(entropy)? as i128 + entropy.pick(&[-1, 0, 0, 1])),
            3 => self
                .lengths
                .any_earlier(entropy)
                .map(|length| entropy.below(length + 1) as i128),
            _ => None,
        }
    }

    fn copied(&mut self, draw: &Draw, tape: &[Entry], entropy: &mut Entropy) -> Option<i128> {
        let mut cursor = self.copying.cursor.take()?;
        while tape.get(cursor)?.draw.kind == Kind::Group {
            cursor += 1;
        }
        let entry = &tape[cursor];
        if entry.draw.kind != draw.kind {
            return None;
        }
        self.copying.cursor = Some(cursor + 1);
        let value = match entropy.chance(self.copying.changes) {
            false => entry.value,
            true if entry.is_value() && entropy.chance(60) => {
                style::near(draw, entry.value, entropy)
            }
            true => return None,
        };
        draw.allows(value).then_some(value)
    }

    /// Returns the list's length.
    pub(super) fn open_list(
        &mut self,
        draw: &Draw,
        is_text: bool,
        is_wanted: bool,
        tape: &[Entry],
        entropy: &mut Entropy,
    ) -> i128 {
        let is_outermost = !self.lengths.is_in_list();
        if is_outermost {
            self.copying.cursor = None;
        }
        // A later list is often an earlier one again, or a part of it.
        if is_outermost && !self.lists.is_empty() && entropy.chance(45) {
            self.copying.cursor = Some(entropy.pick(&self.lists));
        }
        let mut length = self
            .copied(draw, tape, entropy)
            .map(|length| length as usize);
        if is_outermost && length.is_some() && !self.items.is_empty() && entropy.chance(50) {
            self.copying.cursor = Some(entropy.pick(&self.items));
            let longest = entropy.pick(&[4, 10, 20]);
            length = Some(1 + entropy.below(longest));
        }
        if is_text && length.is_none() && entropy.chance(12) {
            self.planned = text::number(entropy).chars().rev().collect();
            length = Some(self.planned.len());
        }
        if is_outermost {
            self.lists.push(tape.len());
        }
        let length = self
            .lengths
            .open(draw, if is_wanted { length } else { Some(0) }, entropy);
        self.items.reserve(length.min(STRICT_DRAWS));
        length as i128
    }

    pub(super) fn close_list(&mut self) {
        self.lengths.close();
        self.planned.clear();
        if !self.lengths.is_in_list() {
            self.copying.cursor = None;
        }
    }

    /// `start` is where on the tape the item will stand.
    #[inline]
    pub(super) fn begin_item(
        &mut self,
        index: usize,
        length: usize,
        start: usize,
        entropy: &mut Entropy,
    ) {
        self.is_exception = (index == 0 || index + 1 == length) && length > 3 && entropy.chance(12);
        let copying = &mut self.copying;
        if copying.starts > 0 && index > 0 && entropy.chance(copying.ends) {
            copying.cursor = None;
        }
        if copying.cursor.is_none() && !self.items.is_empty() && entropy.chance(copying.starts) {
            let back = if entropy.chance(50) {
                self.items.len().min(4)
            } else {
                self.items.len()
            };
            copying.cursor = Some(self.items[self.items.len() - 1 - entropy.below(back)]);
        }
        self.items.push(start);
    }
}
