//! Reads an input line by line and value by value, whatever white space parts them.

use std::fmt::Display;
use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use counterspell_check::internal::message::quote;

use super::illegal::{Illegal, Place};

/// The lines of an input. Blank lines, and captions above or below the data, are passed over.
#[derive(Debug)]
pub struct Reader<'a> {
    rest: &'a str,
    line_number: usize,
    started: bool,
    /// The characters of the data's words, if it has any: a line of those is no caption.
    letters: Vec<u8>,
    /// Whether any line may be taken for a caption.
    skips_captions: bool,
    notes: Vec<String>,
}

/// The values on one line.
#[derive(Clone, Debug)]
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

    /// For a text that is known to hold nothing but data.
    pub(crate) fn without_captions(text: &'a str) -> Self {
        Self {
            skips_captions: false,
            ..Self::new(text)
        }
    }

    /// What `read` makes of `text`, if that is all of it.
    pub(crate) fn whole<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, Illegal>,
    ) -> Option<T> {
        let mut reader = Self::new(text);
        let value = read(&mut reader).ok()?;
        reader.finish().ok().map(|_| value)
    }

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
    pub(crate) fn take_all(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    pub(crate) fn position(&self) -> (&'a str, usize, bool) {
        (self.rest, self.line_number, self.started)
    }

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
        self.line(&what)?.holding(count, what)
    }

    /// Appends the next line to `values`. It must hold exactly `count` numbers from 0 to `most`, each called `name`.
    pub(crate) fn row(
        &mut self,
        count: usize,
        what: impl Display,
        name: impl Display,
        most: u8,
        values: &mut Vec<u8>,
    ) -> Result<Line<'a>, Illegal> {
        let (line, start) = (self.line(&what)?, values.len());
        values.resize(start + count, 0);
        if !read_plain_row(line.rest.as_bytes(), most, &mut values[start..]) {
            let mut words = line.clone().holding(count, what)?;
            for value in &mut values[start..] {
                *value = words.number(&name, 0..=most.into())? as u8;
            }
        }
        Ok(line)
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

/// Says whether `text` is just enough numbers up to `most`, with one space between. It has no branch on a digit.
fn read_plain_row(text: &[u8], most: u8, values: &mut [u8]) -> bool {
    let (mut index, mut number, mut was_space, mut is_plain) = (0, 0u32, true, true);
    for &byte in text {
        let (is_space, digit) = (byte == b' ', byte.wrapping_sub(b'0'));
        index += usize::from(is_space);
        number = select_unpredictable(
            is_space,
            0,
            number.wrapping_mul(10).wrapping_add(digit.into()),
        );
        is_plain &=
            select_unpredictable(is_space, !was_space, digit < 10) & (number <= most.into());
        was_space = is_space;
        match values.get_mut(index) {
            Some(value) => *value = number as u8,
            None => return false,
        }
    }
    is_plain && !was_space && index + 1 == values.len()
}

impl<'a> Line<'a> {
    fn holding(mut self, count: usize, what: impl Display) -> Result<Self, Illegal> {
        let found = self.remaining();
        if found == count {
            return Ok(self);
        }
        for _ in 0..=count.min(found) {
            self.next_word();
        }
        let values = if count == 1 { "value" } else { "values" };
        Err(self
            .last
            .illegal(format!("{what} must have {count} {values}, found {found}")))
    }

    /// Where the value at `index` stands.
    pub(crate) fn place_of(mut self, index: usize) -> Place {
        for _ in 0..=index {
            self.next_word();
        }
        self.last
    }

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
    pub(crate) fn rest(&self) -> &'a str {
        self.rest.trim()
    }

    /// Takes all the rest as one value.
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

#[test]
fn a_row_is_read_alike_on_the_quick_path_and_word_by_word() {
    let choices = &mut counterspell_check::Choices::seeded(1);
    let parts = [
        " ",
        " ",
        " ",
        "0",
        "1",
        "7",
        "10",
        "100",
        "256",
        "4294967296",
        "\t",
        "+",
        "-",
        ":",
        "é",
    ];
    let mut plain_rows = 0;
    for _ in 0..20_000 {
        let text: String = (0..choices.within(1..=6))
            .map(|_| choices.pick(&parts))
            .collect();
        let (count, mut row) = (choices.within(1..=3), Vec::new());
        let by_words = Reader::new(&text)
            .line_of(count, "row")
            .and_then(|mut line| {
                (0..count)
                    .map(|_| Ok(line.number("cell", 0..=100)? as u8))
                    .collect()
            });
        plain_rows += usize::from(read_plain_row(text.as_bytes(), 100, &mut vec![0; count]));
        let quickly = Reader::new(&text).row(count, "row", "cell", 100, &mut row);
        assert_eq!(quickly.map(|_| row), by_words, "{text:?}");
    }
    assert!(plain_rows > 300);
}
