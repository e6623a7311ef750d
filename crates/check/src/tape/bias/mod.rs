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

use std::ops::Range;

use lengths::Lengths;
pub use lengths::{Limits, length_in};
use style::Style;
pub(super) use style::{any_value, near};

use super::entropy::Entropy;
use super::entry::{Draw, Entry, Kind, Label, item_bounds};

/// After so many draws no style is kept strictly, or a generator that retries until a value is new would never end.
const STRICT_DRAWS: usize = 20_000;

/// What one case has decided so far.
#[derive(Default)]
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
    /// The items of the open outermost list that repeat the one before them, and where on the tape its last item starts.
    run: Range<usize>,
    last_item: usize,
}

#[derive(Default)]
struct Copying {
    /// How often, in percent, an item starts a copy; an item ends one; a copied value is drawn anew.
    starts: usize,
    ends: usize,
    changes: usize,
    /// The entry that is copied next.
    cursor: Option<usize>,
}

impl Bias {
    pub fn new(entropy: &mut Entropy) -> Self {
        let mut bias = Self::default();
        bias.restart(&Limits::default(), entropy);
        bias
    }

    /// Begins another case, in the same buffers.
    pub fn restart(&mut self, limits: &Limits, entropy: &mut Entropy) {
        self.lengths.restart(limits);
        self.styles.clear();
        self.labels.clear();
        self.items.clear();
        self.lists.clear();
        self.planned.clear();
        self.is_exception = false;
        self.sharing = entropy.pick(&[0, 50, 100]);
        self.is_modest = entropy.chance(20);
        self.copying = Copying {
            starts: entropy.pick(&[0, 0, 0, 0, 5, 20, 60]),
            ends: entropy.pick(&[0, 5, 25, 100]),
            changes: entropy.pick(&[0, 0, 0, 3, 10, 30]),
            cursor: None,
        };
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
            4 if !self.lists.is_empty() => notable_index(tape, entropy.pick(&self.lists), entropy),
            _ => None,
        }
    }

    #[inline]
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
            self.run = 0..0;
            if length.is_none() && entropy.chance(4) {
                length = Some(self.plan_run(self.lengths.most(draw), entropy));
            }
        }
        let length = self
            .lengths
            .open(draw, if is_wanted { length } else { Some(0) }, entropy);
        self.items.reserve(length.min(STRICT_DRAWS));
        length as i128
    }

    /// A short stretch, a very long run, and perhaps a few items more: that fills a buffer or a counter in the middle of
    /// some state. Returns the list's length.
    fn plan_run(&mut self, most: usize, entropy: &mut Entropy) -> usize {
        let longest = entropy.pick(&[80, 300, 1100, 4200]).min(most);
        let length = longest - entropy.below(longest / 4 + 1);
        let before = entropy.pick(&[3, 8, 24]);
        self.run = 1 + entropy.below(before)..length.saturating_sub(entropy.pick(&[0, 0, 1, 2, 5]));
        (self.copying.starts, self.copying.changes) = (0, 0);
        length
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
        if !self.run.is_empty() && self.lengths.is_outermost() {
            copying.cursor = self.run.contains(&index).then_some(self.last_item);
            self.last_item = start;
        }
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

/// Where a rare value stands in the list at `list`, or just after it. In a text it may count bytes.
fn notable_index(tape: &[Entry], list: usize, entropy: &mut Entropy) -> Option<i128> {
    let bounds = item_bounds(tape, list);
    let firsts = || {
        bounds
            .windows(2)
            .map(|item| &tape[(item[0] + 1).min(item[1] - 1)])
    };
    let frequency = |&index: &usize| {
        let value = firsts().nth(index).map(|first| first.value);
        firsts().filter(|first| Some(first.value) == value).count()
    };
    let changes: Vec<usize> = (firsts().zip(firsts().skip(1)).enumerate())
        .filter_map(|(index, (a, b))| (a.value != b.value).then_some(index + 1))
        .collect();
    let candidates = (0..3).filter_map(|_| changes.get(entropy.below(changes.len())).copied());
    let index = candidates.min_by_key(frequency)? + entropy.pick(&[0, 0, 1]);
    Some(match entropy.chance(50) {
        true => firsts()
            .take(index)
            .map(Entry::bytes_in_text)
            .sum::<usize>(),
        false => index,
    } as i128)
}
