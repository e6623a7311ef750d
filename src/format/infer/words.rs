//! Takes from a statement which fields are words, sets of tokens or very long numbers, and each word's alphabet.

use std::collections::BTreeSet;

use super::domains::{self, Kind};
use super::draft::Draft;
use super::examples::Examples;
use super::facts::written;
use super::layout::Field;
use super::naming::Naming;
use super::range::{Bound, Origin, Quantity, Side};
use crate::format::spelling::alphabet;
use crate::statement::{Claim, Name, Operator, Relation, Section, Sentence, Term};

/// The fields that a claim about letters or tokens can be about.
fn subjects(draft: &Draft, naming: &Naming, name: &Name) -> Vec<Field> {
    let mut named = naming.fields(name);
    named.retain(|&field| !draft.seen(field).is_size);
    match named.is_empty() {
        true => draft
            .fields()
            .filter(|&field| !draft.is_number(field))
            .collect(),
        false => named,
    }
}

/// The fields whose kind now rests on the statement.
pub fn take_kinds(
    draft: &mut Draft,
    naming: &Naming,
    sentences: &[&Sentence],
    examples: &Examples,
) -> BTreeSet<Field> {
    let claims = || {
        sentences.iter().flat_map(|own| {
            own.formulas
                .iter()
                .chain(&own.phrases)
                .map(move |claim| (own.section, claim))
        })
    };
    let mut settled = BTreeSet::new();
    for field in draft.fields() {
        let (seen, is_own) = (
            draft.seen(field),
            |term: &Term| matches!(term, Term::Name(name) if naming.fields(name).contains(&field)),
        );
        let highs = Vec::from_iter(claims().filter_map(|(_, claim)| match claim {
            Claim::Compare(low, Relation::AtMost, high) if is_own(low) => Some(high.clone()),
            Claim::Compare(low, Relation::Below, high) if is_own(low) => {
                Some(high.clone().apply(Operator::Subtract, Term::number(1)))
            }
            _ => None,
        }));
        let is_long = |high: &&Term| {
            high.names().is_empty()
                && high
                    .fraction()
                    .is_none_or(|(above, below)| above / below > i64::MAX.into())
        };
        let has_letters = claims().any(|(_, claim)| matches!(claim, Claim::Letters(name, ..) if naming.fields(name).contains(&field)));
        if let Some(high) = highs.iter().find(is_long).and_then(written) {
            let mut long = draft.clone();
            long.set_kind(field, Kind::Long);
            let least = claims().find_map(|(_, claim)| match claim {
                Claim::Compare(low, Relation::AtMost, own) if is_own(own) => {
                    i64::try_from(low.fraction()?.0).ok()
                }
                _ => None,
            });
            long.set(
                Quantity::Value(field),
                Side::Low,
                Bound::Number(least.unwrap_or(1)),
                Origin::Statement,
            );
            long.set(
                Quantity::Value(field),
                Side::High,
                Bound::Expression(high.replace(['(', ')'], "")),
                Origin::Statement,
            );
            if examples.attempt(draft, |draft| *draft = long) {
                settled.insert(field);
            }
        } else if !highs.is_empty() && seen.values.is_some() {
            if !draft.is_number(field) {
                examples.attempt(draft, |draft| {
                    draft.set_kind(field, Kind::Number(seen.places as u32))
                });
            }
        } else if has_letters && !seen.is_size && !draft.is_word(field) && seen.places == 0 {
            examples.attempt(draft, |draft| {
                draft.set_kind(field, Kind::Letters(domains::alphabet(seen)))
            });
        }
    }
    for (_, claim) in claims() {
        let Claim::OneOf(name, tokens) = claim else {
            continue;
        };
        for field in subjects(draft, naming, name)
            .into_iter()
            .filter(|_| tokens.len() > 1)
        {
            if examples.attempt(draft, |draft| take_tokens(draft, field, tokens)) {
                settled.insert(field);
            }
        }
    }
    for field in draft
        .fields()
        .filter(|&field| draft.is_word(field))
        .collect::<Vec<_>>()
    {
        let (seen, mut letters) = (draft.seen(field), Vec::new());
        for (section, claim) in claims() {
            let Claim::Letters(name, ranges, quoted) = claim else {
                continue;
            };
            let subjects = subjects(draft, naming, name);
            if !subjects.contains(&field) {
                continue;
            }
            let is_sure = section == Section::Constraints && !naming.fields(name).is_empty();
            for range in ranges.iter().filter_map(|range| alphabet(range)) {
                // In "the lowercase letter `c`", only that letter is meant.
                let shown = range.iter().filter(|&&letter| {
                    seen.characters.contains_key(&letter.into())
                        && !quoted.contains(char::from(letter))
                });
                if shown.count() > 0
                    || (is_sure && !quoted.bytes().any(|letter| range.contains(&letter)))
                {
                    letters.extend(range.into_iter().map(char::from));
                }
            }
            let is_allowed = |c: &char| {
                c.is_ascii_graphic()
                    && (subjects.len() == 1 || is_sure || seen.characters.contains_key(c))
            };
            letters.extend(quoted.chars().filter(is_allowed));
        }
        if examples.attempt(draft, |draft| draft.set_letters(field, letters)) {
            settled.insert(field);
        }
    }
    settled
}

/// Whole numbers with no gap stay a range, which an expression can use.
fn take_tokens(draft: &mut Draft, field: Field, tokens: &[String]) {
    let numbers: Option<BTreeSet<i64>> = tokens.iter().map(|token| token.parse().ok()).collect();
    let ends = numbers.as_ref().and_then(|all| {
        all.first()
            .zip(all.last())
            .filter(|(low, high)| high.abs_diff(**low) < all.len() as u64)
    });
    match ends {
        Some((&low, &high)) if draft.is_number(field) => {
            draft.set(
                Quantity::Value(field),
                Side::Low,
                Bound::Number(low),
                Origin::Statement,
            );
            draft.set(
                Quantity::Value(field),
                Side::High,
                Bound::Number(high),
                Origin::Statement,
            );
        }
        _ => draft.set_kind(
            field,
            Kind::Tokens(
                BTreeSet::from_iter(tokens.iter().cloned())
                    .into_iter()
                    .collect(),
            ),
        ),
    }
}
