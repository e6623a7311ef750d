//! A description while the samples, the statement and the validator each narrow or widen it.

use std::collections::BTreeMap;

use super::domains::{self, Kind};
use super::evidence::{Evidence, Span, Survey};
use super::fitted::Fitted;
use super::layout::{Count, Field};
use super::range::{Bound, Origin, Quantity, Range, Side};
use crate::format::spelling::alphabet;

#[derive(Clone)]
pub struct Rule {
    /// The last field that it names, which decides where it stands.
    pub after: Field,
    pub text: String,
    pub origin: Origin,
}

impl Rule {
    pub fn is_comparison(&self) -> bool {
        self.text.contains(['<', '>', '=']) && !self.text.contains('"')
    }
}

#[derive(Clone)]
pub struct Draft<'f> {
    pub fitted: &'f Fitted,
    pub names: Vec<String>,
    pub kinds: Vec<Kind>,
    pub ranges: BTreeMap<Quantity, Range>,
    pub rules: Vec<Rule>,
    /// For some fields, the most values that each may have in an input.
    pub volumes: BTreeMap<Field, i64>,
}

impl<'f> Draft<'f> {
    /// `stated` has the names that a statement gives its fields.
    pub fn new(fitted: &'f Fitted, stated: &[Option<String>]) -> Self {
        let fields = &fitted.survey.fields;
        let mut names = Vec::new();
        for (field, seen) in fields.iter().enumerate() {
            let letters = match seen.values {
                _ if seen.is_size => "NMKQ",
                None => "STUW",
                Some(_) => "ABCDEFGHXYZ",
            };
            let own = stated.get(field).cloned().flatten();
            let stems = own.clone().map_or_else(
                || letters.chars().map(String::from).collect(),
                |own| vec![own],
            );
            let numbered =
                (2..).flat_map(|round| stems.iter().map(move |stem| format!("{stem}{round}")));
            let is_free = |name: &String| {
                !names.contains(name)
                    && (own.as_ref() == Some(name) || !stated.contains(&Some(name.clone())))
            };
            names.push(
                stems
                    .iter()
                    .cloned()
                    .chain(numbered)
                    .find(is_free)
                    .unwrap_or_default(),
            );
        }
        let mut draft = Self {
            fitted,
            names,
            kinds: Vec::new(),
            ranges: BTreeMap::new(),
            rules: Vec::new(),
            volumes: BTreeMap::new(),
        };
        for (field, seen) in fields.iter().enumerate() {
            draft.kinds.push(Kind::Number(0));
            draft.set_kind(field, domains::kind(seen));
        }
        if fitted.survey.turns.least <= fitted.survey.turns.most {
            draft.ranges.insert(
                Quantity::Turns,
                Range::of(domains::sizes(fitted.survey.turns)),
            );
        }
        for width in fitted.widths_seen_once() {
            let seen = draft.shown(Quantity::Value(width)).map(Range::of);
            draft
                .ranges
                .extend(seen.map(|seen| (Quantity::Value(width), seen)));
        }
        draft
    }

    pub fn seen(&self, field: Field) -> &'f Evidence {
        &self.fitted.survey.fields[field]
    }

    pub fn fields(&self) -> std::ops::Range<Field> {
        0..self.names.len()
    }

    pub fn is_number(&self, field: Field) -> bool {
        matches!(self.kinds[field], Kind::Number(_))
    }

    /// Whether it decides how long an input is.
    pub fn is_size(&self, quantity: Quantity) -> bool {
        !matches!(quantity, Quantity::Value(field) if !self.seen(field).is_size)
    }

    pub fn is_word(&self, field: Field) -> bool {
        matches!(self.kinds[field], Kind::Letters(_))
    }

    /// Whether it is any number of words to the end of its line, which a description has as text with spaces.
    pub fn is_text(&self, field: Field) -> bool {
        !self.is_number(field) && self.fitted.positions[field].list == Some(Count::Any)
    }

    /// Its bounds become guesses again.
    pub fn set_kind(&mut self, field: Field, kind: Kind) {
        let seen = self.seen(field);
        self.ranges.retain(|own, _| !matches!(*own, Quantity::Value(own) | Quantity::Chars(own) | Quantity::Items(own) if own == field));
        self.kinds[field] = kind;
        if self.is_text(field) {
            self.kinds[field] = Kind::Letters(domains::alphabet(seen));
            let shown = self.shown(Quantity::Chars(field));
            return self
                .ranges
                .extend(shown.map(|span| (Quantity::Chars(field), Range::of(span))));
        }
        self.ranges.extend(match self.kinds[field] {
            Kind::Number(_) | Kind::Long => Some((Quantity::Value(field), domains::numbers(seen))),
            Kind::Letters(_) => Some((Quantity::Chars(field), domains::length(seen, &self.names))),
            Kind::Tokens(_) => None,
        });
        if self.fitted.positions[field].list == Some(Count::Any) {
            self.ranges.insert(
                Quantity::Items(field),
                Range::of(domains::sizes(seen.list_lengths)),
            );
        }
    }

    /// How far a quantity goes in the examples.
    pub fn shown(&self, quantity: Quantity) -> Option<Span> {
        self.shown_in(&self.fitted.survey, quantity)
    }

    pub fn shown_in(&self, survey: &Survey, quantity: Quantity) -> Option<Span> {
        let span = match quantity {
            Quantity::Value(field) if self.kinds[field] == Kind::Number(0) => {
                survey.fields[field].values?
            }
            Quantity::Value(field) => {
                domains::decimals(&survey.fields[field], self.places(quantity))
                    .filter(|_| self.is_number(field))?
            }
            Quantity::Chars(field) if self.is_text(field) => {
                let Evidence {
                    list_lengths,
                    lengths,
                    ..
                } = &survey.fields[field];
                Span {
                    least: list_lengths.least.min(1),
                    most: list_lengths.most.checked_mul(lengths.most + 1)?,
                }
            }
            Quantity::Chars(field) => survey.fields[field].lengths,
            Quantity::Items(field) => survey.fields[field].list_lengths,
            Quantity::Turns => survey.turns,
        };
        Some(span).filter(|span| span.least <= span.most)
    }

    pub fn places(&self, quantity: Quantity) -> u32 {
        match quantity {
            Quantity::Value(field) => match self.kinds[field] {
                Kind::Number(places) => places,
                _ => 0,
            },
            _ => 0,
        }
    }

    /// As a message has it, and as a case's spans do.
    pub fn name_of(&self, quantity: Quantity) -> String {
        match quantity {
            Quantity::Value(field) => self.names[field].clone(),
            Quantity::Chars(field) | Quantity::Items(field) => {
                format!("the length of {}", self.names[field])
            }
            Quantity::Turns => "the number of repeats".to_owned(),
        }
    }

    /// The ends that are numbers, and that nothing but the samples speaks for.
    pub fn guessed_ends(&self) -> Vec<(Quantity, Side)> {
        let ends = self.ranges.iter().flat_map(|(&quantity, range)| {
            Side::BOTH.map(|side| (quantity, side, range.end(side)))
        });
        let guessed =
            ends.filter(|(_, _, end)| end.origin == Origin::Guess && end.bound.number().is_some());
        guessed
            .map(|(quantity, side, _)| (quantity, side))
            .collect()
    }

    pub fn set(&mut self, quantity: Quantity, side: Side, bound: Bound, origin: Origin) {
        if let Some(range) = self.ranges.get_mut(&quantity) {
            (range.end_mut(side).bound, range.end_mut(side).origin) = (bound, origin);
        }
    }

    /// With no guess that goes beyond what the examples show.
    pub fn narrowed(&self) -> Self {
        let mut narrowed = self.clone();
        for (quantity, side) in self.guessed_ends() {
            if let Some(shown) = self.shown(quantity) {
                narrowed.set(quantity, side, Bound::Number(side.of(shown)), Origin::Guess);
            }
        }
        narrowed
    }

    /// Its characters, if it is a word.
    pub fn letters(&self, field: Field) -> Vec<char> {
        match &self.kinds[field] {
            Kind::Letters(written) => alphabet(written)
                .into_iter()
                .flatten()
                .map(char::from)
                .collect(),
            _ => Vec::new(),
        }
    }

    pub fn set_letters(&mut self, field: Field, letters: Vec<char>) {
        self.kinds[field] = Kind::Letters(domains::written_alphabet(letters, self.seen(field)));
    }

    pub fn add_letters(&mut self, field: Field, more: impl IntoIterator<Item = char>) {
        self.set_letters(field, self.letters(field).into_iter().chain(more).collect());
    }

    pub fn add_rule(&mut self, after: Field, text: String, origin: Origin) {
        if self.rules.iter().all(|rule| rule.text != text) {
            self.rules.push(Rule {
                after,
                text,
                origin,
            });
        }
    }
}
