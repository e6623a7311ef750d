//! The words of one line of a description, and the expressions among them.

use super::expr::{Bounds, Expr, Operator};
use crate::model::message::quote;
use crate::model::{Illegal, Place};

const MOST_WORDS: usize = 400;
const DEEPEST: usize = 32;
const MOST_PLACES: u32 = 18;

pub const CELL_ADVICE: &str = "a cell can only be fixed, as in `A[0] = 1`; for any other use, make it a field of its own, \
                               as in `first in 1..9, N-1 of A in 0..9`";

#[derive(Clone, Copy)]
pub struct Word<'a> {
    /// Empty at the end of the line. A string keeps its quotes.
    pub text: &'a str,
    pub place: Place,
}

impl<'a> Word<'a> {
    pub fn is_name(self) -> bool {
        self.text
            .starts_with(|c: char| c.is_alphabetic() || c == '_')
    }

    pub fn is_number(self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Its content, if it is a string.
    pub fn string(self) -> Option<&'a str> {
        self.text
            .strip_prefix(['"', '\''])
            .map(|text| &text[..text.len() - 1])
    }

    pub fn unexpected(self, wanted: &str) -> Illegal {
        let found = if self.text.is_empty() {
            "the end of the line".to_owned()
        } else {
            quote(self.text)
        };
        self.place
            .illegal(format!("expected {wanted}, found {found}"))
    }
}

/// An expression that counts units of a decimal place.
#[derive(Clone)]
pub struct Scaled {
    pub expr: Expr,
    pub places: u32,
}

impl Scaled {
    pub fn whole(expr: Expr) -> Self {
        Self { expr, places: 0 }
    }

    /// In units of another place. `place` is where it was written.
    pub fn with_places(self, places: u32, place: Place) -> Result<Expr, Illegal> {
        match places.checked_sub(self.places) {
            Some(more) => Ok(self.expr * Expr::Number(10i64.pow(more))),
            None if places == 0 => Err(place.illegal("this must be a whole number")),
            None => Err(place.illegal(format!(
                "this has more than the field's {places} decimal places"
            ))),
        }
    }

    /// Both in units of the finer one's last place, and its number of places.
    pub fn aligned(self, other: Self) -> (Expr, Expr, u32) {
        let places = self.places.max(other.places);
        let scale = |side: Self| side.expr * Expr::Number(10i64.pow(places - side.places));
        (scale(self), scale(other), places)
    }

    fn apply(self, operator: Operator, other: Self, place: Place) -> Result<Self, Illegal> {
        let (a, b, places) = match operator {
            Operator::Multiply => (self.expr, other.expr, self.places + other.places),
            Operator::Divide => (self.expr, other.with_places(0, place)?, self.places),
            Operator::Power => match other.with_places(0, place)? {
                Expr::Number(exponent @ 0..64) => (
                    self.expr,
                    Expr::Number(exponent),
                    self.places * exponent as u32,
                ),
                exponent => (self.with_places(0, place)?, exponent, 0),
            },
            _ => self.aligned(other),
        };
        if places > MOST_PLACES {
            return Err(place.illegal(format!("this has more than {MOST_PLACES} decimal places")));
        }
        Ok(Self {
            expr: operator.of(a, b).folded(),
            places,
        })
    }
}

/// What an expression asks of a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    Value,
    /// As in `len(S)`.
    Length,
}

/// Finds what a name in an expression stands for.
pub type Lookup<'a> = &'a dyn Fn(Word, Asked) -> Result<Scaled, Illegal>;

pub struct Words<'a> {
    words: Vec<Word<'a>>,
    next: usize,
    /// The line without its indentation and comment.
    pub text: &'a str,
}

fn name_length(text: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric() && c != '_')
        .unwrap_or(text.len())
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str, number: usize) -> Result<Self, Illegal> {
        let (mut words, mut rest) = (Vec::new(), line.trim_start());
        loop {
            let before = &line[..line.len() - rest.len()];
            let place = Place {
                line: number,
                column: before.chars().count() + 1,
            };
            let len = match rest.chars().next() {
                None | Some('#') => {
                    words.push(Word { text: "", place });
                    return Ok(Self {
                        words,
                        next: 0,
                        text: before.trim(),
                    });
                }
                _ if words.len() >= MOST_WORDS => {
                    return Err(place.illegal("this line is too long"));
                }
                Some(mark @ ('"' | '\'')) => {
                    rest[1..]
                        .find(mark)
                        .ok_or_else(|| place.illegal("this string has no closing quote"))?
                        + 2
                }
                Some(c) if c.is_alphanumeric() || c == '_' => {
                    let whole = name_length(rest);
                    match &rest.as_bytes()[whole..] {
                        [b'.', b'0'..=b'9', ..] if c.is_ascii_digit() => {
                            whole + 1 + name_length(&rest[whole + 1..])
                        }
                        _ => whole,
                    }
                }
                _ if ["..", "!=", "<=", ">=", "=="]
                    .iter()
                    .any(|pair| rest.starts_with(pair)) =>
                {
                    2
                }
                Some(c) => c.len_utf8(),
            };
            let text = match &rest[..len] {
                "≤" => "<=",
                "≥" => ">=",
                "≠" => "!=",
                "==" => "=",
                text => text,
            };
            words.push(Word { text, place });
            rest = rest[len..].trim_start();
        }
    }

    pub fn ahead(&self, by: usize) -> Word<'a> {
        self.rest()[by.min(self.rest().len() - 1)]
    }

    /// The words that are not taken yet, and the end of the line.
    pub fn rest(&self) -> &[Word<'a>] {
        &self.words[self.next.min(self.words.len() - 1)..]
    }

    pub fn contains(&self, text: &str) -> bool {
        self.rest().iter().any(|word| word.text == text)
    }

    pub fn take(&mut self) -> Word<'a> {
        let word = self.ahead(0);
        self.next += 1;
        word
    }

    pub fn accept(&mut self, text: &str) -> bool {
        self.accept_all(&[text])
    }

    /// Takes the next words if they are all these.
    pub fn accept_all(&mut self, texts: &[&str]) -> bool {
        let found = texts
            .iter()
            .enumerate()
            .all(|(by, text)| self.ahead(by).text == *text);
        self.next += if found { texts.len() } else { 0 };
        found
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Illegal> {
        let wanted = if text.is_empty() {
            "the end of the line".to_owned()
        } else {
            format!("`{text}`")
        };
        if self.accept(text) {
            Ok(())
        } else {
            Err(self.ahead(0).unexpected(&wanted))
        }
    }

    /// `(a, b)`, or a single item without brackets.
    pub fn tuple<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Illegal>,
    ) -> Result<Vec<T>, Illegal> {
        let bracketed = self.accept("(");
        let mut items = vec![item(self)?];
        while bracketed && !self.accept(")") {
            self.expect(",")?;
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// With their number of decimal places.
    pub fn bounds(&mut self, lookup: Lookup) -> Result<(Bounds, u32), Illegal> {
        let low = self.expression(lookup)?;
        if !self.accept("..") {
            return Ok((Bounds::exactly(low.expr), low.places));
        }
        let (low, high, places) = low.aligned(self.expression(lookup)?);
        Ok((Bounds::between(low, high), places))
    }

    pub fn count(&mut self, lookup: Lookup) -> Result<Bounds, Illegal> {
        let place = self.ahead(0).place;
        match self.bounds(lookup)? {
            (bounds, 0) => Ok(bounds),
            _ => Err(place.illegal("a count must be a whole number")),
        }
    }

    pub fn expression(&mut self, lookup: Lookup) -> Result<Scaled, Illegal> {
        self.binding(0, 0, lookup)
    }

    /// An expression whose operators all bind at least as tightly as `least`.
    fn binding(&mut self, least: u8, depth: usize, lookup: Lookup) -> Result<Scaled, Illegal> {
        let mut left = self.operand(depth, lookup)?;
        loop {
            let (operator, binds, right_binds) = match self.ahead(0).text {
                "+" => (Operator::Add, 0, 1),
                "-" => (Operator::Subtract, 0, 1),
                "*" => (Operator::Multiply, 1, 2),
                "/" => (Operator::Divide, 1, 2),
                "%" => (Operator::Remainder, 1, 2),
                "^" => (Operator::Power, 2, 2),
                _ => return Ok(left),
            };
            if binds < least {
                return Ok(left);
            }
            self.take();
            let place = self.ahead(0).place;
            left = left.apply(
                operator,
                self.binding(right_binds, depth + 1, lookup)?,
                place,
            )?;
        }
    }

    fn operand(&mut self, depth: usize, lookup: Lookup) -> Result<Scaled, Illegal> {
        let word = self.take();
        if depth > DEEPEST {
            return Err(word.place.illegal("this expression is nested too deeply"));
        }
        match word.text {
            "-" => Scaled::whole(Expr::Number(0)).apply(
                Operator::Subtract,
                self.binding(2, depth + 1, lookup)?,
                word.place,
            ),
            "(" => self
                .binding(0, depth + 1, lookup)
                .and_then(|inner| self.expect(")").map(|()| inner)),
            "min" | "max" if self.ahead(0).text == "(" => {
                let sides = self
                    .tuple(|words| words.binding(0, depth + 1, lookup))?
                    .try_into();
                let [a, b]: [Scaled; 2] = sides.map_err(|_| {
                    word.place
                        .illegal(format!("{} takes two values", word.text))
                })?;
                a.apply(
                    if word.text == "min" {
                        Operator::Min
                    } else {
                        Operator::Max
                    },
                    b,
                    word.place,
                )
            }
            "len" if self.accept("(") => {
                let length = lookup(self.take(), Asked::Length)?;
                self.expect(")").map(|()| length)
            }
            "|" if self.ahead(1).text == "|" => Err(word.place.illegal(format!(
                "write a word's length as len({})",
                self.ahead(0).text
            ))),
            _ if word.is_name() && self.ahead(0).text == "[" => Err(word.place.illegal(CELL_ADVICE)),
            _ if word.is_name() && self.ahead(0).text == "(" => Err(word.place.illegal(
                "the only functions are min, max and len, and a product needs its `*`; a comparison such as `K*K <= N` can state a root",
            )),
            _ if word.is_name() => lookup(word, Asked::Value),
            _ if word.is_number() => self.number(word),
            _ => Err(word.unexpected("a number or a name")),
        }
    }

    /// `word` has just been taken.
    fn number(&self, word: Word) -> Result<Scaled, Illegal> {
        let digits = word.text.replace('_', "");
        let places = digits
            .split_once('.')
            .map_or(0, |(_, fraction)| fraction.len() as u32);
        let (next, after) = (self.ahead(0), self.ahead(1));
        let is_glued = next.place.column == word.place.column + word.text.len()
            && after.place.column == next.place.column + 1;
        match digits.replace('.', "").parse() {
            Ok(_)
                if next.text == ","
                    && is_glued
                    && after.text.len() == 3
                    && after.text.starts_with('0') =>
            {
                Err(next
                    .place
                    .illegal("write a number without commas, as in 100000 or 10^5"))
            }
            Ok(number) if places <= MOST_PLACES => Ok(Scaled {
                expr: Expr::Number(number),
                places,
            }),
            Err(_) if digits.contains(char::is_alphabetic) => {
                Err(word.unexpected("digits only, as in 10^5 or 2*N"))
            }
            _ => Err(word.unexpected("a number that does not overflow 64 bits with a sign")),
        }
    }
}
