//! The layouts that fit all examples, each with what the examples show of it.

use super::domains::stated_length;
use super::evidence::Survey;
use super::layout::{Count, Field, Item, Row};
use super::search;

/// The layout is searched for on so many short examples, and on any other that turns out not to fit it.
const SEARCHED: usize = 8;
/// A longer example would use up the search's budget, so it is only read if the short ones leave too much open.
const MOST_SEARCHED_TOKENS: usize = 2000;

type Lines<'a> = [Vec<&'a str>];

/// Where a field stands.
#[derive(Clone, Default)]
pub struct Position {
    /// The first field of its line.
    pub row: Field,
    pub lines: Option<Count>,
    pub list: Option<Count>,
    pub block: Option<Count>,
    /// The token that opens its line, if that takes one of several forms.
    pub tag: Option<String>,
}

pub struct Fitted {
    pub cost: u32,
    pub items: Vec<Item>,
    /// The line that ends every input, if there is one.
    pub sentinel: Option<Vec<String>>,
    pub survey: Survey,
    pub positions: Vec<Position>,
}

fn tokens(text: &str) -> Vec<Vec<&str>> {
    let lines = text
        .lines()
        .map(|line| Vec::from_iter(line.split_whitespace()));
    lines.filter(|line| !line.is_empty()).collect()
}

impl Fitted {
    /// Up to `wanted` of them, the simplest first. `examples` has the shortest first.
    pub fn all(examples: &[&str], wanted: usize) -> Vec<Self> {
        let all = Vec::from_iter(examples.iter().copied().map(tokens));
        let whole = Vec::from_iter(all.iter().map(Vec::as_slice));
        let Some(last) = all.first().and_then(|lines| lines.last()) else {
            return Vec::new();
        };
        let mut found = Vec::new();
        if all
            .iter()
            .all(|lines| lines.len() > 1 && lines.last() == Some(last))
        {
            let shortened = Vec::from_iter(whole.iter().map(|lines| &lines[..lines.len() - 1]));
            found = Self::of(&shortened, wanted);
            found.retain(|own| {
                matches!(
                    own.items.last(),
                    Some(
                        Item::Lines(Count::Any, _)
                            | Item::Tagged(Count::Any, _)
                            | Item::Block(Count::Any, _)
                    )
                )
            });
            for own in &mut found {
                own.sentinel = Some(last.iter().map(|&token| token.to_owned()).collect());
            }
        }
        found.extend(Self::of(&whole, wanted));
        found.sort_by_key(|own| own.cost);
        found.truncate(wanted);
        found
    }

    fn of(examples: &[&Lines], wanted: usize) -> Vec<Self> {
        let is_short =
            |lines: &&&Lines| lines.iter().map(Vec::len).sum::<usize>() <= MOST_SEARCHED_TOKENS;
        let short = examples.iter().take_while(is_short).count();
        let mut searched = examples[..short.clamp(1, SEARCHED)].to_vec();
        for _ in 0..SEARCHED {
            let (mut found, mut first_misfit) = (Vec::new(), None);
            for (cost, items) in search::simplest(&searched, wanted) {
                match Survey::of(&items, examples) {
                    Ok(survey) => found.push(Self::new(cost, items, survey)),
                    Err(misfit) => first_misfit = first_misfit.or(Some(misfit)),
                }
            }
            match first_misfit {
                Some(misfit) if found.is_empty() => searched.push(examples[misfit]),
                _ => return found,
            }
        }
        Vec::new()
    }

    fn new(cost: u32, items: Vec<Item>, mut survey: Survey) -> Self {
        for field in 0..survey.fields.len() {
            if let Some((other, _)) = stated_length(&survey.fields[field]) {
                survey.fields[other].is_size = true;
            }
        }
        let mut positions = Vec::new();
        add_positions(&items, None, &mut positions);
        Self {
            cost,
            items,
            sentinel: None,
            survey,
            positions,
        }
    }

    /// What one more input shows. `None` if it has another layout.
    pub fn survey_of(&self, text: &str) -> Option<Survey> {
        let mut lines = tokens(text);
        lines.truncate(lines.len().saturating_sub(self.sentinel.iter().len()));
        Survey::of(&self.items, &[&lines]).ok()
    }

    /// The fields that are as large as a row is wide, and have had one value only. That they decide the width is not shown.
    pub fn widths_seen_once(&self) -> Vec<Field> {
        let (fields, mut widths) = (&self.survey.fields, Vec::new());
        for (seen, position) in fields
            .iter()
            .zip(&self.positions)
            .filter(|(_, position)| position.lines.is_some())
        {
            widths.extend(stated_length(seen).map(|(other, _)| other));
            widths.extend(position.list.iter().flat_map(|count| count.fields()));
        }
        widths.retain(|&width| fields[width].distinct.len() == 1);
        widths
    }

    /// Whether the bounds of `field` can use `other`.
    pub fn sees(&self, field: Field, other: Field) -> bool {
        let (own, earlier) = (&self.positions[field], &self.positions[other]);
        other < field
            && earlier.list.is_none()
            && (earlier.lines.is_none() || earlier.row == own.row)
    }
}

fn add_positions(items: &[Item], block: Option<Count>, positions: &mut Vec<Position>) {
    for item in items {
        let mut add = |row: &Row, lines, tag: Option<&String>| {
            let single = Position {
                row: row.singles.start,
                lines,
                list: None,
                block,
                tag: tag.cloned(),
            };
            positions.extend(row.singles.clone().map(|_| single.clone()));
            positions.extend(row.list.map(|_| Position {
                list: row.list,
                ..single
            }));
        };
        match item {
            Item::Line(row) => add(row, None, None),
            Item::Lines(count, row) => add(row, Some(*count), None),
            Item::Tagged(count, forms) => forms
                .iter()
                .for_each(|(tag, row)| add(row, Some(*count), Some(tag))),
            Item::Block(count, items) => add_positions(items, Some(*count), positions),
        }
    }
}
