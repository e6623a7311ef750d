//! What can be said of an input from its text alone.

use std::ops::Range;

use counterspell_check::internal::message::count;

use super::problem::Size;
use super::span::Span;

/// Each token of `text`, with its place.
pub fn tokens(text: &str) -> impl DoubleEndedIterator<Item = (Range<usize>, &str)> {
    text.split_ascii_whitespace().map(move |token| {
        let start = token.as_ptr().addr() - text.as_ptr().addr();
        (start..start + token.len(), token)
    })
}

pub fn replaced(text: &str, place: Range<usize>, new: &str) -> String {
    [&text[..place.start], new, &text[place.end..]].concat()
}

/// The numbers and the letters of the words; the lines; the bytes; the sum of all magnitudes; and how early those stand.
pub fn size(text: &str) -> Size {
    let (mut values, mut magnitudes, mut earliness) = (0, 0u64, 0u64);
    for token in text.split_ascii_whitespace() {
        let (count, magnitude) = match token.parse::<i64>() {
            Ok(number) => (1, number.unsigned_abs()),
            Err(_) => (token.len() as u64, token.bytes().map(u64::from).sum()),
        };
        values += count;
        magnitudes = magnitudes.saturating_add(magnitude);
        earliness = earliness.saturating_add(magnitudes);
    }
    vec![
        values,
        text.lines().count() as u64,
        text.len() as u64,
        magnitudes,
        earliness,
    ]
}

/// How many numbers and letters it has.
pub fn values(text: &str) -> u64 {
    size(text)[0]
}

pub fn dimensions(text: &str) -> String {
    let (lines, bytes) = (text.lines().count(), text.len());
    format!("{}, {}", count(lines, "line"), count(bytes, "byte"))
}

/// For an input with so many values.
pub fn span(values: u64) -> Span {
    let values = values as i64;
    Span {
        name: "the number of words".to_owned(),
        least: values,
        most: values,
        places: 0,
        is_rough: true,
    }
}

/// With a line feed at its end, as a judge's inputs have.
pub fn ended(mut text: String) -> String {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
