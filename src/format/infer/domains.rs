//! Guesses the values that a field may take, near those that the examples show.

use std::cmp::Reverse;

use super::evidence::{Evidence, Relation, Span};
use super::layout::Field;
use super::range::{Bound, Range};

#[derive(Clone, PartialEq, Eq)]
pub enum Kind {
    /// With so many decimal places.
    Number(u32),
    /// A whole number beyond 64 bits.
    Long,
    /// A word of these characters, as a description writes them.
    Letters(String),
    Tokens(Vec<String>),
}

/// One token, as a description writes it.
pub fn literal(token: &str) -> String {
    match token.parse::<i64>() {
        Ok(number) if number.to_string() == token => token.to_owned(),
        _ => format!("\"{token}\""),
    }
}

/// A count that a description states, or a word's length.
pub fn sizes(seen: Span) -> Span {
    Span {
        least: seen.least.min(2),
        most: seen.most.max(seen.most.saturating_mul(2).min(12)),
    }
}

/// The field that gives a word's length, and what is added to it.
pub fn stated_length(field: &Evidence) -> Option<(Field, i64)> {
    let is_constant =
        |relation: &&Relation| relation.length_difference.least == relation.length_difference.most;
    let constant = field.relations.iter().rev().filter(is_constant);
    let (other, more) = constant
        .map(|relation| (relation.other, relation.length_difference.least))
        .min_by_key(|(_, more)| more.abs())?;
    let lengths_vary = field.lengths.least < field.lengths.most;
    let is_telling = match field.values {
        // Most numbers have as many digits as some other number says, now and then.
        Some(_) => {
            more == 0
                && field.lengths.most > 2
                && (lengths_vary || field.tokens > 3)
                && field.distinct.len() > 1
        }
        None => (more == 0 && field.lengths.most > 1) || (more.abs() == 1 && lengths_vary),
    };
    is_telling.then_some((other, more))
}

pub fn kind(field: &Evidence) -> Kind {
    let is_bits = |token: &&String| token.len() > 2 && token[1..].contains('1');
    let is_binary = field.characters.keys().all(|c| matches!(c, '0' | '1'))
        && field.distinct.iter().filter(is_bits).count() > 1;
    let mut tokens = Vec::from_iter(field.distinct.iter().cloned());
    let is_vocabulary =
        field.lengths.most > 1 && tokens.len() <= Evidence::FEW && field.tokens > 2 * tokens.len();
    match field.values.filter(|_| !is_binary) {
        _ if stated_length(field).is_some() => Kind::Letters(alphabet(field)),
        Some(seen) => {
            let has_gaps = seen.most.abs_diff(seen.least) >= tokens.len() as u64;
            if is_closed(field)
                && has_gaps
                && !field.is_size
                && !field.is_single
                && !field.relations.iter().any(|relation| is_near(&relation))
            {
                tokens.sort_by_key(|token| token.parse::<i64>().map(i64::unsigned_abs).ok());
                return Kind::Tokens(tokens);
            }
            Kind::Number(field.places as u32)
        }
        None if is_vocabulary => Kind::Tokens(tokens),
        None => Kind::Letters(alphabet(field)),
    }
}

/// Whether the field stays below that other number, and comes near it.
pub fn is_near(relation: &&Relation) -> bool {
    relation.difference.most <= 0 && relation.nearest >= 0.5
}

/// Whether it has shown so few values, so often, that there are probably no others.
pub fn is_closed(field: &Evidence) -> bool {
    field.distinct.len() <= 4 && field.tokens >= 3 * field.distinct.len()
}

/// The whole numbers around a field's decimals, in units of the last of so many places.
pub fn decimals(field: &Evidence, places: u32) -> Option<Span> {
    let (seen, unit) = (field.values?, 10i64.checked_pow(places)?);
    let least = match seen.least {
        0 if !field.has_zero => 1,
        least => least.min(1).checked_mul(unit)?,
    };
    Some(Span {
        least,
        most: seen.most.checked_mul(unit)?,
    })
}

/// Bounds that depend on no other field.
pub fn numbers(field: &Evidence) -> Range {
    let seen = field.values.unwrap_or(Span { least: 0, most: 0 });
    Range::of(match seen {
        _ if field.places > 0 => decimals(field, field.places as u32).unwrap_or(seen),
        _ if is_closed(field) && (seen.most <= 4 || !field.is_size) => seen,
        _ if field.is_size => sizes(seen),
        _ => values(seen, field.is_single),
    })
}

fn values(seen: Span, is_single: bool) -> Span {
    let rounded = |magnitude: i64| match magnitude {
        ..=9 => 9,
        // An example with such a number is at the limit already. Other large limits are nearly always powers of ten.
        _ if magnitude % 10i64.pow(magnitude.ilog10()) == 0 => magnitude,
        10_000..=1_000_000_000_000_000_000 => 10i64.pow((magnitude - 1).ilog10() + 1),
        _ => magnitude,
    };
    let symmetric = |most: i64| Span {
        least: seen.least.min(-most),
        most,
    };
    let least = match seen.least {
        ..-1 => return symmetric(rounded(seen.most.max(seen.least.saturating_neg()))),
        // Such as a year, or a number of three digits.
        100.. if seen.most / 10 < seen.least => seen.least,
        2.. if is_single => 2,
        2.. => 1,
        least => least,
    };
    Span {
        least: least.min(seen.least),
        most: rounded(seen.most),
    }
}

pub fn length(field: &Evidence, names: &[String]) -> Range {
    let tied = match stated_length(field) {
        Some((other, 0)) => names[other].clone(),
        Some((other, more)) => format!("{}{more:+}", names[other]),
        None if field.lengths.least == field.lengths.most
            && (field.tokens > 1 || field.lengths.most == 1) =>
        {
            return Range::of(field.lengths);
        }
        None => return Range::of(sizes(field.lengths)),
    };
    Range::guessed(Bound::Expression(tied.clone()), Bound::Expression(tied))
}

/// A few letters are taken as they are. More stand for all of their kind.
pub fn alphabet(field: &Evidence) -> String {
    let mut characters = Vec::from_iter(field.characters.keys().copied());
    for (first, last, most_listed) in [('a', 'z', 4), ('A', 'Z', 6), ('1', '9', 3)] {
        if field.characters.range(first..=last).count() > most_listed {
            characters.extend(first..=last);
        }
    }
    written_alphabet(characters, field)
}

/// The shrinker takes the first character for the simplest, so that is the commonest, or the first of its range.
pub fn written_alphabet(mut characters: Vec<char>, field: &Evidence) -> String {
    characters.sort_unstable();
    characters.dedup();
    let mut groups = Vec::new();
    for run in characters.chunk_by(|a, b| {
        a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && *a as u32 + 1 == *b as u32
    }) {
        let count = |c| field.characters.get(c).copied().unwrap_or(0);
        match run {
            [first, _, _, _, .., last] => {
                groups.push((run.iter().map(count).sum(), format!("{first}-{last}")))
            }
            _ => groups.extend(run.iter().map(|c| (count(c), c.to_string()))),
        }
    }
    groups.sort_by_key(|(count, _)| Reverse::<usize>(*count));
    // Between two letters, a hyphen would mean a range.
    if let Some(at) = groups
        .iter()
        .position(|(_, text)| text == "-")
        .filter(|&at| at > 0)
    {
        groups[at..].rotate_left(1);
    }
    groups.into_iter().map(|(_, text)| text).collect()
}

/// The single number that a list or a column never exceeds and comes near, as a vertex does the number of vertices.
pub fn ceiling<'e>(field: &'e Evidence, all: &[Evidence]) -> Option<&'e Relation> {
    // A few values that stay the same while the other number grows have nothing to do with it.
    let follows = |relation: &&Relation| {
        let both = field.values.zip(all[relation.other].values);
        !is_closed(field)
            || both.is_some_and(|(own, other)| other.most <= own.most.saturating_add(2))
    };
    let candidates = field.relations.iter().rev().filter(is_near).filter(follows);
    let is_whole = field.values.is_some_and(|values| values.least >= -1) && field.places == 0;
    // A number that counts nothing is probably there to be a bound.
    let merit = |relation: &Relation| {
        relation.nearest
            + if all[relation.other].is_size {
                0.0
            } else {
                0.3
            }
    };
    candidates
        .max_by(|a, b| merit(a).total_cmp(&merit(b)))
        .filter(|_| is_whole && !field.is_single)
}
