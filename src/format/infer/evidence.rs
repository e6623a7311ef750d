//! What the examples show of each field of a layout.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{Count, Cursor, Field, Item, Row, Seen};

/// The least and the most of some numbers.
#[derive(Clone, Copy)]
pub struct Span {
    pub least: i64,
    pub most: i64,
}

impl Span {
    const EMPTY: Self = Self {
        least: i64::MAX,
        most: i64::MIN,
    };

    fn add(&mut self, value: i64) {
        (self.least, self.most) = (self.least.min(value), self.most.max(value));
    }
}

/// How a field's tokens compare with an earlier single number.
#[derive(Clone)]
pub struct Relation {
    pub other: Field,
    /// Of the field's value less the other's.
    pub difference: Span,
    /// The greatest share of the other's value that the field has had.
    pub nearest: f64,
    /// Of the token's length less the other's value.
    pub length_difference: Span,
}

#[derive(Clone)]
pub struct Evidence {
    pub tokens: usize,
    /// No more than [`Self::FEW`] of them, and one more.
    pub distinct: BTreeSet<String>,
    /// How often each occurs.
    pub characters: BTreeMap<char, usize>,
    pub lengths: Span,
    /// `None` once a token is no number, as a description writes them.
    pub values: Option<Span>,
    /// The most decimal places. With any, `values` holds the whole numbers around them.
    pub places: usize,
    pub has_zero: bool,
    /// Of the value less its index.
    pub above_index: Span,
    pub list_lengths: Span,
    pub relations: Vec<Relation>,
    /// Whether some count depends on it.
    pub is_size: bool,
    /// Whether it stands once in an input, or in a turn of a block.
    pub is_single: bool,
}

impl Evidence {
    pub const FEW: usize = 12;

    fn new(visible: &[Field], is_single: bool) -> Self {
        let relation = |&other| Relation {
            other,
            difference: Span::EMPTY,
            nearest: 0.0,
            length_difference: Span::EMPTY,
        };
        Self {
            tokens: 0,
            distinct: BTreeSet::new(),
            characters: BTreeMap::new(),
            lengths: Span::EMPTY,
            values: Some(Span::EMPTY),
            places: 0,
            has_zero: false,
            above_index: Span::EMPTY,
            list_lengths: Span::EMPTY,
            relations: visible.iter().map(relation).collect(),
            is_size: false,
            is_single,
        }
    }

    fn add(&mut self, token: &str, index: usize, cursor: &Cursor) {
        self.tokens += 1;
        if self.distinct.len() <= Self::FEW && !self.distinct.contains(token) {
            self.distinct.insert(token.to_owned());
        }
        for character in token.chars() {
            *self.characters.entry(character).or_default() += 1;
        }
        self.lengths.add(token.len() as i64);
        let number = whole_part(token);
        self.has_zero |= token.bytes().all(|byte| b"0.".contains(&byte));
        match (&mut self.values, number) {
            (Some(values), Some((value, places))) => {
                values.add(value);
                if places > 0 && !token.trim_end_matches('0').ends_with('.') {
                    values.add(value.saturating_add(if token.starts_with('-') { -1 } else { 1 }));
                }
                self.places = self.places.max(places);
                self.above_index.add(value.saturating_sub(index as i64));
            }
            _ => self.values = None,
        }
        self.relations.retain_mut(|relation| {
            let Some(other) = cursor.number(relation.other) else {
                return false;
            };
            relation
                .length_difference
                .add((token.len() as i64).saturating_sub(other));
            if let Some((value, _)) = number {
                relation.difference.add(value.saturating_sub(other));
                relation.nearest = relation.nearest.max(value as f64 / other.max(1) as f64);
            }
            true
        });
    }
}

/// A number's whole part and its decimal places. `007` and `+7` are words, since no number is written back like that.
fn whole_part(token: &str) -> Option<(i64, usize)> {
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_plain = digits.starts_with(|c: char| c.is_ascii_digit())
        && (digits == "0" || !digits.starts_with('0'))
        && !token.ends_with('.')
        && fraction.bytes().all(|byte| byte.is_ascii_digit());
    Some((whole.parse().ok().filter(|_| is_plain)?, fraction.len()))
}

pub struct Survey {
    pub fields: Vec<Evidence>,
    /// Of the repeat that goes on to the end of the input, if there is one.
    pub turns: Span,
}

impl Survey {
    /// Fails with the index of an example that does not fit.
    pub fn of(items: &[Item], examples: &[&[Vec<&str>]]) -> Result<Self, usize> {
        let mut survey = Self {
            fields: Vec::new(),
            turns: Span::EMPTY,
        };
        survey.declare(items, Vec::new());
        for (index, lines) in examples.iter().enumerate() {
            let mut cursor = Cursor::new(lines);
            let sink = &mut |seen, cursor: &Cursor| match seen {
                Seen::Token(field, token, index) => survey.fields[field].add(token, index, cursor),
                Seen::Length(field, length) => survey.fields[field].list_lengths.add(length as i64),
                Seen::Turns(turns) => survey.turns.add(turns as i64),
            };
            items
                .iter()
                .try_for_each(|item| cursor.walk(item, sink))
                .filter(|()| cursor.rest.is_empty())
                .ok_or(index)?;
        }
        Ok(survey)
    }

    fn declare(&mut self, items: &[Item], mut visible: Vec<Field>) {
        for item in items {
            match item {
                Item::Line(row) => self.declare_row(row, &mut visible, true),
                Item::Lines(_, row) => self.declare_row(row, &mut visible, false),
                Item::Tagged(_, forms) => forms
                    .iter()
                    .for_each(|(_, row)| self.declare_row(row, &mut visible, false)),
                Item::Block(_, items) => self.declare(items, visible.clone()),
            }
            if let Item::Lines(count, _) | Item::Tagged(count, _) | Item::Block(count, _) = item {
                self.note_sizes(*count);
            }
        }
    }

    fn declare_row(&mut self, row: &Row, visible: &mut Vec<Field>, is_single: bool) {
        for field in row.singles.clone() {
            self.fields.push(Evidence::new(visible, is_single));
            visible.extend(is_single.then_some(field));
        }
        if let Some(count) = row.list {
            self.fields.push(Evidence::new(visible, false));
            self.note_sizes(count);
        }
    }

    fn note_sizes(&mut self, count: Count) {
        for field in count.fields() {
            self.fields[field].is_size = true;
        }
    }
}
