//! The bounds in a draft, each with where it came from.

use super::evidence::Span;
use super::layout::Field;
use crate::format::spelling::Spelling;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Guess,
    Statement,
    Validator,
}

/// Something in an input that has bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Value(Field),
    /// The length of a word.
    Chars(Field),
    /// The length of a list that no number counts.
    Items(Field),
    /// The turns of a repetition that no number counts.
    Turns,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bound {
    /// In units of the field's last decimal place.
    Number(i64),
    Expression(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Low,
    High,
}

#[derive(Clone, Debug)]
pub struct End {
    pub bound: Bound,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Range {
    pub low: End,
    pub high: End,
    pub step: i64,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Low, Self::High];

    pub fn opposite(self) -> Self {
        match self {
            Self::Low => Self::High,
            Self::High => Self::Low,
        }
    }

    /// The direction in which its end widens a range.
    pub fn sign(self) -> i64 {
        match self {
            Self::Low => -1,
            Self::High => 1,
        }
    }

    pub fn of(self, span: Span) -> i64 {
        match self {
            Self::Low => span.least,
            Self::High => span.most,
        }
    }
}

impl Bound {
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Expression(_) => None,
        }
    }

    pub fn written(&self, places: u32) -> String {
        match self {
            // With more places no description can read the field, and the draft then fits nothing.
            Self::Number(number) if (1..=18).contains(&places) => {
                Spelling::Number(places).spell(*number)
            }
            Self::Number(number) => short((*number).into()),
            Self::Expression(text) => text.clone(),
        }
    }
}

/// Writes 200000 as `2*10^5`.
pub fn short(number: i128) -> String {
    let digits = number.to_string();
    let factor = digits.trim_end_matches('0');
    match (factor, digits.len() - factor.len()) {
        (_, ..4) => digits,
        ("1" | "-1", zeros) => format!("{factor}0^{zeros}"),
        (_, zeros) => format!("{factor}*10^{zeros}"),
    }
}

impl Range {
    pub fn guessed(low: Bound, high: Bound) -> Self {
        let [low, high] = [low, high].map(|bound| End {
            bound,
            origin: Origin::Guess,
        });
        Self { low, high, step: 1 }
    }

    pub fn of(span: Span) -> Self {
        Self::guessed(Bound::Number(span.least), Bound::Number(span.most))
    }

    pub fn end(&self, side: Side) -> &End {
        match side {
            Side::Low => &self.low,
            Side::High => &self.high,
        }
    }

    pub fn end_mut(&mut self, side: Side) -> &mut End {
        match side {
            Side::Low => &mut self.low,
            Side::High => &mut self.high,
        }
    }

    pub fn is_fixed(&self) -> bool {
        self.low.bound == self.high.bound
    }

    pub fn written(&self, places: u32) -> String {
        let (low, high) = (
            self.low.bound.written(places),
            self.high.bound.written(places),
        );
        match self.step {
            1 => format!("{low}..{high}"),
            step => format!("{low}..{high} step {step}"),
        }
    }
}
