//! The samples propose rules, and a statement's words decide which of them stay.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::examples::Examples;
use super::layout::{Count, Field};
use super::naming::Naming;
use super::range::{Origin, Quantity};
use super::rules::Tightener;
use crate::statement::{Hint, Section, Sentence, Statement};

/// Fewer values than this are often in order by chance.
const FEW_IN_ORDER: usize = 8;

/// Whether a statement that has `said` may have a rule of the kind `hint`.
fn suggests(said: Hint, hint: Hint) -> bool {
    said == hint
        || matches!(
            (said, hint),
            (Hint::Permutation | Hint::Simple, Hint::Distinct)
                | (Hint::Distinct, Hint::Simple)
                | (Hint::Tree, Hint::Connected | Hint::Simple)
        )
}

/// Adds to `unread` the sentences that name a kind of rule which no field turned out to have.
pub fn tightened<'f>(
    draft: Draft<'f>,
    naming: &Naming,
    statement: &Statement,
    examples: &Examples,
    unread: &mut BTreeSet<usize>,
) -> Draft<'f> {
    let before = draft.clone();
    let (positions, sentences) = (&before.fitted.positions, &statement.sentences);
    // A count stands in many sentences that are not about it.
    let named_in = |sentence: &Sentence, fields: &[Field]| {
        let named = sentence.names().flat_map(|name| naming.fields(name));
        Vec::from_iter(
            named.filter(|&field| !before.seen(field).is_size || fields.contains(&field)),
        )
    };
    let names = |sentence: &Sentence, fields: &[Field]| {
        named_in(sentence, fields)
            .iter()
            .any(|field| fields.contains(field))
    };
    let is_about = |sentence: &Sentence, fields: &[Field]| {
        names(sentence, fields) || named_in(sentence, fields).is_empty()
    };
    let has_constraints = sentences
        .iter()
        .any(|own| own.section == Section::Constraints);
    let is_said = |sentence: &Sentence, hint: Hint, fields: &[Field]| {
        let has = |said: Hint| sentence.hints.contains(&said);
        match (hint, sentence.section) {
            (Hint::Numbered, _) => {
                has(Hint::Permutation)
                    || (fields.len() > 1 && (has(hint) || has(Hint::Tree) || has(Hint::Connected)))
                    || (has(hint) && sentence.section == Section::Input)
            }
            // A story speaks of different things, of order and of sums for many other reasons.
            (Hint::Distinct, Section::Story) => {
                (has(Hint::Permutation) && fields.len() == 1)
                    || (has(hint) && !has_constraints && names(sentence, fields))
            }
            (
                Hint::Tree | Hint::Connected | Hint::Simple | Hint::Acyclic | Hint::Border,
                Section::Story,
            ) => has(hint),
            (_, Section::Story) => false,
            _ => {
                sentence.hints.iter().any(|&said| suggests(said, hint))
                    && (is_about(sentence, fields) || has(Hint::Connected))
            }
        }
    };
    let is_open = |&field: &Field| {
        let ranges =
            [Quantity::Value(field), Quantity::Chars(field)].map(|own| before.ranges.get(&own));
        let is_unnamed_column =
            naming.mentions[field].is_none() && positions[field].lines.is_some();
        is_unnamed_column
            || ranges
                .into_iter()
                .flatten()
                .any(|range| range.high.origin == Origin::Guess)
    };
    let permit = |hint: Option<Hint>, fields: &[Field]| {
        if hint.is_some_and(|hint| {
            sentences
                .iter()
                .any(|sentence| is_said(sentence, hint, fields))
        }) {
            return Some(Origin::Statement);
        }
        let mut doubts = unread
            .iter()
            .map(|&index| &sentences[index])
            .filter(|own| !own.hints.contains(&Hint::Occurs));
        let are_columns =
            fields.len() > 1 && fields.iter().all(|&field| positions[field].lines.is_some());
        let is_kept = match hint {
            Some(Hint::Tree) => matches!(positions[fields[0]].lines, Some(Count::Linear(_, 1, -1))),
            Some(Hint::Acyclic | Hint::Rooted) => false,
            Some(Hint::Numbered) => fields.len() > 1 && positions[fields[0]].tag.is_none(),
            None | Some(Hint::Simple) if fields.len() > 1 && fields.iter().any(is_open) => true,
            // These hold by chance so often that they need a doubt about these very fields.
            None | Some(Hint::Once | Hint::Border) if !are_columns => {
                doubts.any(|own| fields.iter().all(|&field| names(own, &[field])))
            }
            Some(Hint::Sorted) if before.seen(fields[0]).tokens < FEW_IN_ORDER => false,
            _ => doubts.any(|own| is_about(own, fields)),
        };
        is_kept.then_some(Origin::Guess)
    };
    let mut tightener = Tightener {
        draft,
        examples,
        permit: &permit,
        added: Vec::new(),
    };
    tightener.tighten(&before.fitted.items);
    let Tightener { draft, added, .. } = tightener;

    let has_rule = |words: &[&str]| {
        draft
            .rules
            .iter()
            .any(|rule| words.iter().any(|word| rule.text.contains(word)))
    };
    let is_kept = |said: Hint| match said {
        Hint::Numbered | Hint::Ending => true,
        Hint::Total => has_rule(&["sum of", "+"]),
        Hint::Connected | Hint::Simple | Hint::Acyclic if added.contains(&Hint::Tree) => true,
        Hint::Distinct | Hint::Permutation | Hint::Simple
            if has_rule(&["distinct", "increasing", "!="]) =>
        {
            true
        }
        _ => added.iter().any(|&hint| suggests(said, hint)),
    };
    for (index, sentence) in statement
        .sentences
        .iter()
        .enumerate()
        .filter(|(_, own)| own.section != Section::Story)
    {
        let is_meant = |said: &&Hint| {
            sentence.is_rule
                || matches!(
                    said,
                    Hint::Distinct | Hint::Permutation | Hint::Sorted | Hint::Occurs
                )
        };
        if !sentence
            .hints
            .iter()
            .filter(is_meant)
            .all(|&said| is_kept(said))
        {
            unread.insert(index);
        }
    }
    draft
}
