//! Guesses a description from example inputs.
//!
//! `search.rs` finds the simplest layout, `evidence.rs` notes what each of its fields holds, `domains.rs` sets bounds near
//! that, and `rules.rs` adds each rule that all examples obey. A rule that holds by chance only narrows the search, but
//! one that is missed gives illegal inputs. So where there is doubt, the guess is the narrower one.

mod domains;
mod draft;
mod evidence;
mod layout;
mod rules;
mod search;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use self::draft::{Draft, Rule};
use self::evidence::Survey;
use self::layout::{Count, Item};
use self::rules::Tightener;
use super::case::Case;
use super::extent::survey;
use super::parser::parse;
use crate::model::{Choices, Plan, Reader, Scale, interrupt};

/// The examples are taken from the shortest on, until they have so many bytes. The longest counts too if it has no more.
const MOST_BYTES: usize = 3 << 20;
/// The layout is searched for on so many short examples, and on any other that turns out not to fit it.
const SEARCHED: usize = 8;
/// A longer example would use up the search's budget, so it is only read if the short ones leave too much open.
const MOST_SEARCHED_TOKENS: usize = 2000;

type Lines<'a> = Vec<Vec<&'a str>>;

/// A description that reads the examples, or `None` if none is found.
pub fn infer(examples: &[&str]) -> Option<String> {
    let texts = affordable(examples);
    let tokens = |text| {
        let lines = str::lines(text).map(|line| line.split_whitespace().collect::<Vec<_>>());
        lines.filter(|line| !line.is_empty()).collect()
    };
    let all: Vec<Lines> = texts.iter().copied().map(tokens).collect();
    let whole: Vec<&[Vec<&str>]> = all.iter().map(Vec::as_slice).collect();
    let last = all.first()?.last()?;
    let mut best = layout_of(&whole).map(|found| (found, None));

    if all
        .iter()
        .all(|lines| lines.len() > 1 && lines.last() == Some(last))
    {
        let shortened: Vec<_> = whole
            .iter()
            .map(|lines| &lines[..lines.len() - 1])
            .collect();
        if let Some(found) = layout_of(&shortened)
            && matches!(
                found.1.last(),
                Some(
                    Item::Lines(Count::Any, _)
                        | Item::Tagged(Count::Any, _)
                        | Item::Block(Count::Any, _)
                )
            )
            && best.as_ref().is_none_or(|(best, _)| found.0 <= best.0)
        {
            best = Some((found, Some(&last[..])));
        }
    }

    let ((_, items, mut survey), sentinel) = best?;
    for field in 0..survey.fields.len() {
        if let Some((other, _)) = domains::stated_length(&survey.fields[field]) {
            survey.fields[other].is_size = true;
        }
    }
    let mut draft = Draft::new(&items, &survey, sentinel);
    let holds = |text: &str| !interrupt::is_raised() && describes(text, &texts);
    if !holds(&draft.text()) {
        limit_the_volume(&mut draft, texts.last()?.len());
    }
    let mut tightener = Tightener {
        draft,
        holds: &holds,
    };
    holds(&tightener.draft.text()).then(|| {
        tightener.tighten(&items);
        tightener.draft.text()
    })
}

/// Shortest first.
fn affordable<'a>(examples: &[&'a str]) -> Vec<&'a str> {
    let mut texts = examples.to_vec();
    texts.sort_by_key(|text| (text.len(), *text));
    texts.dedup();
    texts.retain(|text| text.len() <= MOST_BYTES);
    let (longest, mut bytes) = (texts.pop(), 0);
    texts.retain(|text| {
        bytes += text.len();
        bytes <= MOST_BYTES
    });
    texts.into_iter().chain(longest).collect()
}

/// The layout's cost, the layout, and what the examples show of it.
fn layout_of<'a>(examples: &[&'a [Vec<&'a str>]]) -> Option<(u32, Vec<Item>, Survey<'a>)> {
    let is_short =
        |lines: &&&[Vec<&str>]| lines.iter().map(Vec::len).sum::<usize>() <= MOST_SEARCHED_TOKENS;
    let short = examples.iter().take_while(is_short).count();
    let mut searched = examples[..short.clamp(1, SEARCHED)].to_vec();
    for _ in 0..SEARCHED {
        let (cost, items) = search::simplest(&searched)?;
        match Survey::of(&items, examples) {
            Ok(survey) => return Some((cost, items, survey)),
            Err(misfit) => searched.push(examples[misfit]),
        }
    }
    None
}

/// Sizes that are each as large as some example's can together be far too large.
fn limit_the_volume(draft: &mut Draft, bytes: usize) {
    fn collect(items: &[Item], is_repeated: bool, draft: &mut Draft, bytes: usize) {
        for item in items {
            let (outer, inner) = match item {
                Item::Block(_, items) => return collect(items, true, draft, bytes),
                Item::Line(row) => (None, row.list),
                Item::Lines(count, row) => (Some(*count), row.list),
                Item::Tagged(count, _) => (Some(*count), None),
            };
            let (start, end) = match item {
                Item::Line(row) | Item::Lines(_, row) => (row.singles.start, row.singles.end),
                _ => (0, 0),
            };
            let lengths = (start..end)
                .filter_map(|field| domains::stated_length(&draft.survey.fields[field]));
            let mut sizes: Vec<_> = outer
                .into_iter()
                .chain(inner)
                .flat_map(Count::fields)
                .collect();
            sizes.extend(lengths.map(|(field, _)| field));
            let Some(&after) = sizes.iter().max() else {
                continue;
            };
            let is_on_each_line = outer.is_some() && after >= start && start < end;
            sizes.retain(|&field| !is_on_each_line || field >= start);
            let product: Vec<&str> = sizes
                .iter()
                .map(|&field| draft.names[field].as_str())
                .collect();
            let sum = if is_repeated || is_on_each_line {
                "sum of "
            } else {
                ""
            };
            draft.rules.push(Rule {
                after,
                text: format!("{sum}{} <= {bytes}", product.join("*")),
            });
        }
    }
    collect(draft.items, false, draft, bytes);
}

fn describes(text: &str, examples: &[&str]) -> bool {
    let Ok(description) = parse(text) else {
        return false;
    };
    let reads = |example: &&str| {
        let mut reader = Reader::new(example);
        reader.skips_captions = false;
        Case::read(&description, &mut reader).is_ok() && reader.finish().is_ok()
    };
    let generates = |seed| {
        let plan = Plan::new(0, Scale::Small);
        Case::generate(
            &description,
            plan,
            &mut Choices::seeded(seed),
            &OnceLock::new(),
        )
        .is_ok()
    };
    survey(&description).is_ok() && examples.iter().all(reads) && (0..3).all(generates)
}
