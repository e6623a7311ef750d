//! Guesses the values that a field may take, near those that the examples show.

use super::evidence::{Evidence, Relation, Span};
use super::layout::Field;

#[derive(Clone, PartialEq, Eq)]
pub enum Domain {
    /// Its bounds, as expressions.
    Numbers(String, String),
    /// A length, as an expression or a range, and the characters.
    Word(String, String),
    OneOf(Vec<String>),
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

/// Bounds that depend on no other field.
pub fn plain(field: &Evidence, names: &[String]) -> Domain {
    let is_binary = field.characters.iter().all(|c| matches!(c, '0' | '1'))
        && field
            .distinct
            .iter()
            .filter(|token| token.len() > 2 && token[1..].contains('1'))
            .count()
            > 1;
    match field.values {
        Some(values) if stated_length(field).is_none() && !is_binary => numbers(field, values),
        _ => words(field, names),
    }
}

/// Whether it has shown so few values, so often, that there are probably no others.
fn is_closed(field: &Evidence) -> bool {
    field.distinct.len() <= 4 && field.tokens >= 3 * field.distinct.len()
}

fn numbers(field: &Evidence, seen: Span) -> Domain {
    if field.places > 0 {
        let zeros = "0".repeat(field.places);
        let low = match seen.least {
            0 if !field.has_zero => format!("0.{}1", &zeros[1..]),
            least => format!("{}.{zeros}", least.min(1)),
        };
        return Domain::Numbers(low, format!("{}.{zeros}", seen.most));
    }
    let Span { least, most } = match seen {
        _ if is_closed(field) && seen.most.abs_diff(seen.least) < 5 && seen.most <= 4 => {
            if !field.is_size
                && seen.most.abs_diff(seen.least) >= field.distinct.len() as u64
                && seen.least < 0
            {
                return Domain::OneOf(
                    field
                        .distinct
                        .iter()
                        .map(|token| token.to_string())
                        .collect(),
                );
            }
            seen
        }
        _ if field.is_size => sizes(seen),
        _ => values(seen, field.is_single),
    };
    Domain::Numbers(least.to_string(), most.to_string())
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

fn words(field: &Evidence, names: &[String]) -> Domain {
    let (lengths, stated) = (field.lengths, stated_length(field));
    let is_vocabulary = lengths.most > 1
        && field.distinct.len() <= Evidence::FEW
        && field.tokens > 2 * field.distinct.len();
    if is_vocabulary && stated.is_none() {
        return Domain::OneOf(
            field
                .distinct
                .iter()
                .map(|token| format!("\"{token}\""))
                .collect(),
        );
    }
    let length = match stated {
        Some((other, 0)) => names[other].clone(),
        Some((other, more)) => format!("{}{more:+}", names[other]),
        None if lengths.least == lengths.most && field.tokens > 1 => lengths.most.to_string(),
        None => format!("{}..{}", sizes(lengths).least, sizes(lengths).most),
    };
    Domain::Word(length, alphabet(field))
}

/// A few letters are taken as they are. More stand for all of their kind.
pub fn alphabet(field: &Evidence) -> String {
    let (mut alphabet, mut characters) = (String::new(), field.characters.clone());
    for (first, last, most_listed) in [('a', 'z', 4), ('A', 'Z', 6), ('1', '9', 3)] {
        if characters.range(first..=last).count() > most_listed {
            characters.retain(|c| !(first..=last).contains(c));
            let first = if first == '1' && characters.remove(&'0') {
                '0'
            } else {
                first
            };
            alphabet.extend([first, '-', last]);
        }
    }
    // Between two letters, a hyphen would mean a range.
    let hyphen = characters.remove(&'-').then_some('-');
    alphabet.extend(characters.into_iter().chain(hyphen));
    alphabet
}

/// The single number that a list or a column never exceeds and comes near, as a vertex does the number of vertices.
pub fn ceiling<'e>(field: &'e Evidence, all: &[Evidence]) -> Option<&'e Relation> {
    let holds = |relation: &&Relation| relation.difference.most <= 0 && relation.nearest >= 0.5;
    let candidates = field.relations.iter().rev().filter(holds);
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
