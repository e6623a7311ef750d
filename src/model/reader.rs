//! Reads an input line by line and value by value, whatever white space parts them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::error::{Illegal, Place};
use super::message::quote;

/// The lines of an input. Blank lines, and captions above or below the data, are passed over.
pub struct Reader<'a> {
    rest: &'a str,
    line_number: usize,
    started: bool,
    /// The characters of the data's words, if it has any: a line of those is no caption.
    letters: Vec<u8>,
    /// Whether any line may be taken for a caption.
    pub(crate) skips_captions: bool,
    notes: Vec<String>,
}

/// The values on one line.
pub struct Line<'a> {
    rest: &'a str,
    next: Place,
    last: Place,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            line_number: 0,
            started: false,
            letters: Vec::new(),
            skips_captions: true,
            notes: Vec::new(),
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn expect_words_of(&mut self, alphabet: &[u8]) {
        self.letters.extend(alphabet);
    }

    fn next_filled(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let (text, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            self.rest = rest;
            self.line_number += 1;
            if !text.trim_start().is_empty() {
                let start = Place {
                    line: self.line_number,
                    column: 1,
                };
                return Some(Line {
                    rest: text,
                    next: start,
                    last: start,
                });
            }
        }
        None
    }

    fn is_caption(&self, line: &Line) -> bool {
        if !self.skips_captions {
            return false;
        }
        let text = line.rest.trim();
        let opens_with_number = text
            .split_whitespace()
            .next()
            .is_some_and(|word| word.parse::<f64>().is_ok());
        let worded = text.chars().any(char::is_alphabetic);
        if !self.letters.is_empty() {
            return !opens_with_number
                && worded
                && (!text.is_ascii() || (text.contains(':') && !self.letters.contains(&b':')));
        }
        !opens_with_number && (worded || !text.chars().any(char::is_numeric))
    }

    pub(crate) fn has_skipped_a_caption(&self) -> bool {
        !self.notes.is_empty()
    }

    /// The next line, if it is one of data. It is not taken.
    #[cfg(feature = "cli")]
    pub(crate) fn peek_data(&mut self) -> Option<Line<'a>> {
        let here = self.position();
        let mut next = self.next_filled();
        while !self.started && next.as_ref().is_some_and(|line| self.is_caption(line)) {
            next = self.next_filled();
        }
        self.go_back(here);
        next.filter(|line| !self.is_caption(line))
    }

    /// All that is left, as it is written.
    #[cfg(feature = "cli")]
    pub(crate) fn take_all(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn position(&self) -> (&'a str, usize, bool) {
        (self.rest, self.line_number, self.started)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn go_back(&mut self, position: (&'a str, usize, bool)) {
        (self.rest, self.line_number, self.started) = position;
    }

    /// The next line. `what` names it, for when the input ends too soon.
    pub fn line(&mut self, what: impl Display) -> Result<Line<'a>, Illegal> {
        let mut captions = 0;
        while let Some(line) = self.next_filled() {
            if self.started || !self.is_caption(&line) {
                self.started = true;
                return Ok(line);
            }
            captions += 1;
            if captions <= 3 {
                self.notes.push(format!(
                    "skipped the caption {} on line {}",
                    quote(line.rest.trim()),
                    self.line_number
                ));
            }
        }
        Err(Place {
            line: self.line_number + 1,
            column: 1,
        }
        .illegal(format!("the input ends before {what}")))
    }

    /// The next line, which must hold exactly `count` values.
    pub fn line_of(&mut self, count: usize, what: impl Display) -> Result<Line<'a>, Illegal> {
        let mut line = self.line(&what)?;
        let found = line.remaining();
        if found == count {
            return Ok(line);
        }
        for _ in 0..=count.min(found) {
            line.next_word();
        }
        let values = if count == 1 { "value" } else { "values" };
        Err(line
            .last
            .illegal(format!("{what} must have {count} {values}, found {found}")))
    }

    /// Checks that only a caption follows the data. Returns a note for each thing skipped.
    pub(crate) fn finish(mut self) -> Result<Vec<String>, Illegal> {
        if let Some(line) = self.next_filled() {
            let text = quote(line.rest.trim());
            if !self.is_caption(&line) {
                return Err(line.next.illegal(format!(
                    "the input is complete before this line, found {text}"
                )));
            }
            let below = if self.rest.trim().is_empty() {
                ""
            } else {
                ", and all below it"
            };
            self.notes.push(format!(
                "skipped the caption {text} on line {}{below}",
                self.line_number
            ));
        }
        Ok(self.notes)
    }
}

impl<'a> Line<'a> {
    #[inline]
    fn next_word(&mut self) -> Option<&'a str> {
        // Nearly every word is ASCII with one space before it, and then bytes are columns.
        let bytes = self.rest.as_bytes();
        let start = usize::from(bytes.first() == Some(&b' '));
        let end = start
            + bytes[start..]
                .iter()
                .take_while(|byte| byte.is_ascii_graphic())
                .count();
        if end == start || bytes.get(end).is_some_and(|&byte| byte != b' ') {
            return self.next_word_of_any_script();
        }
        let word = &self.rest[start..end];
        self.last = Place {
            column: self.next.column + start,
            ..self.next
        };
        (self.rest, self.next.column) = (&self.rest[end..], self.next.column + end);
        Some(word)
    }

    fn next_word_of_any_script(&mut self) -> Option<&'a str> {
        let trimmed = self.rest.trim_start();
        self.next.column += self.rest[..self.rest.len() - trimmed.len()].chars().count();
        self.last = self.next;
        let (word, rest) =
            trimmed.split_at(trimmed.find(char::is_whitespace).unwrap_or(trimmed.len()));
        self.next.column += word.chars().count();
        self.rest = rest;
        (!word.is_empty()).then_some(word)
    }

    /// What is not read yet, without the white space around it.
    #[cfg(feature = "cli")]
    pub(crate) fn rest(&self) -> &'a str {
        self.rest.trim()
    }

    /// Takes all the rest as one value.
    #[cfg(feature = "cli")]
    pub(crate) fn text(&mut self, name: impl Display) -> Result<&'a str, Illegal> {
        let text = self.rest();
        self.word(name)?;
        self.rest = "";
        Ok(text)
    }

    pub(crate) fn remaining(&self) -> usize {
        self.rest.split_whitespace().count()
    }

    /// The next value, as it is written.
    pub fn word(&mut self, name: impl Display) -> Result<&'a str, Illegal> {
        self.next_word()
            .ok_or_else(|| self.last.illegal(format!("the line ends before {name}")))
    }

    /// The next value, which must be a whole number in `range`.
    pub fn number(
        &mut self,
        name: impl Display,
        range: RangeInclusive<i64>,
    ) -> Result<i64, Illegal> {
        let word = self.word(&name)?;
        word.parse()
            .ok()
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                let (low, high) = range.into_inner();
                self.last.illegal(format!(
                    "{name} must be a whole number in {low}..{high}, found {}",
                    quote(word)
                ))
            })
    }

    /// Where the value last read stands.
    pub fn place(&self) -> Place {
        self.last
    }

    /// Checks that no value is left on the line.
    pub fn finish(mut self) -> Result<(), Illegal> {
        match self.next_word() {
            Some(word) => Err(self.last.illegal(format!(
                "the line is complete before this value, found {}",
                quote(word)
            ))),
            None => Ok(()),
        }
    }
}
