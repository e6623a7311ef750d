//! Mutations of a case's text. They put into the input what the programs compare it with.
//!
//! Say that a run compared 1987 with 400, and the input holds `1987`. Writing `400` there may make the two equal. If
//! the 1987 was a sum, adding the difference to one of its terms may. The problem's reader then says whether the text is
//! still legal, so this works on any problem.

use std::ops::Range;

use crate::model::{Choices, text};

/// What is worth trying in an input.
pub struct Hints<'h> {
    /// The pairs of numbers that its own run compared.
    pub operands: &'h [[i64; 2]],
    pub literals: &'h [String],
    /// Another input to take a few tokens from.
    pub other: &'h str,
}

fn tokens(text: &str) -> Vec<Range<usize>> {
    text::tokens(text).map(|(place, _)| place).collect()
}

fn replaced(text: &str, span: Range<usize>, new: &str) -> Option<String> {
    Some([text.get(..span.start)?, new, text.get(span.end..)?].concat())
}

fn any<'t, T>(items: &'t [T], choices: &mut Choices) -> Option<&'t T> {
    items.get(choices.below(items.len()))
}

pub fn mutate(text: &str, hints: &Hints, choices: &mut Choices) -> Option<String> {
    let tokens = tokens(text);
    match choices.below(5) {
        0 | 1 => with_operand(text, &tokens, *any(hints.operands, choices)?, choices),
        2 | 3 => with_literal(text, &tokens, any(hints.literals, choices)?, choices),
        _ => with_tokens_of(text, &tokens, hints.other, choices),
    }
}

fn with_operand(
    text: &str,
    tokens: &[Range<usize>],
    mut pair: [i64; 2],
    choices: &mut Choices,
) -> Option<String> {
    if choices.chance(50) {
        pair.reverse();
    }
    let (seen, wanted) = (pair[0], pair[1].checked_add(choices.pick(&[0, 0, 1, -1]))?);
    let numbers: Vec<(&Range<usize>, i64)> = tokens
        .iter()
        .filter_map(|span| Some((span, text[span.clone()].parse().ok()?)))
        .collect();
    let equal: Vec<_> = numbers.iter().filter(|(_, value)| *value == seen).collect();
    if let Some((span, _)) = any(&equal, choices).filter(|_| choices.chance(75)) {
        return replaced(text, (*span).clone(), &wanted.to_string());
    }
    let &(span, value) = any(&numbers, choices)?;
    let difference = wanted.checked_sub(seen)?;
    let value = match choices.below(3) {
        0 => wanted,
        1 => value.checked_add(difference)?,
        _ => value.checked_sub(difference)?,
    };
    replaced(text, span.clone(), &value.to_string())
}

fn with_literal(
    text: &str,
    tokens: &[Range<usize>],
    literal: &str,
    choices: &mut Choices,
) -> Option<String> {
    let span = any(tokens, choices)?.clone();
    if let Ok(number) = literal.parse::<i64>()
        && text[span.clone()].parse::<f64>().is_ok()
    {
        let near = match choices.below(6) {
            0 => number.checked_add(1)?,
            1 => number.checked_sub(1)?,
            2 => number.checked_mul(choices.number(-1..=9))?,
            _ => number,
        };
        return replaced(text, span, &near.to_string());
    }
    let start = choices.within(span.start..=span.end);
    match choices.below(3) {
        0 => replaced(text, span, literal),
        1 => replaced(text, start..start, literal),
        // A word whose length the input states must keep it.
        _ => {
            let literal = literal.get(..literal.len().min(span.len()))?;
            let start = start.min(span.end - literal.len());
            replaced(text, start..start + literal.len(), literal)
        }
    }
}

/// The tokens are counted from the same end of both texts, so that they are likely to mean the same in each.
fn with_tokens_of(
    text: &str,
    own: &[Range<usize>],
    other: &str,
    choices: &mut Choices,
) -> Option<String> {
    let theirs = tokens(other);
    let shared = own.len().min(theirs.len());
    let count = choices.within(1..=shared / 2);
    let offset = choices.within(0..=shared.checked_sub(count)?);
    let is_from_the_end = choices.chance(50);
    let start = |all: usize| {
        if is_from_the_end {
            all - offset - count
        } else {
            offset
        }
    };
    let pairs = own[start(own.len())..]
        .iter()
        .zip(&theirs[start(theirs.len())..]);
    let mut text = text.to_owned();
    for (own, theirs) in pairs.take(count).rev() {
        text.replace_range(own.clone(), &other[theirs.clone()]);
    }
    Some(text)
}

#[test]
fn compared_numbers_and_literals_get_into_the_text() {
    let hints = Hints {
        operands: &[[1987, 400], [30, 77]],
        literals: &["dream".to_owned(), "65536".to_owned()],
        other: "5 6 7\nzz\n",
    };
    let choices = &mut Choices::seeded(1);
    let made: Vec<String> = (0..3000)
        .filter_map(|_| mutate("1987 10 20\nabcdefg\n", &hints, choices))
        .collect();
    let wanted = [
        "400 10 20\nabcdefg\n",
        "1987 57 20\nabcdefg\n",
        "1987 65535 20\nabcdefg\n",
        "1987 10 20\nadreamg\n",
        "1987 6 7\nabcdefg\n",
    ];
    for text in wanted {
        assert!(made.iter().any(|own| own == text), "{text}");
    }
}
