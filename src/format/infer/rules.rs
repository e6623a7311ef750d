//! Tightens a draft with every bound and rule that all examples obey.
//!
//! Nothing here checks a rule. Each is written into the description, and stays if that still reads the examples.

use super::domains::{self, Domain};
use super::draft::{Draft, Rule};
use super::evidence::Evidence;
use super::layout::{Count, Field, Item, Row};

/// No more than so many neighbours are compared with each other.
const MOST_COMPARED: usize = 6;

pub struct Tightener<'t, 'd, 'a> {
    pub draft: Draft<'d, 'a>,
    /// Whether a description reads all examples, and can be generated from.
    pub holds: &'t dyn Fn(&str) -> bool,
}

impl<'d, 'a> Tightener<'_, 'd, 'a> {
    fn seen(&self, field: Field) -> &'d Evidence<'a> {
        &self.draft.survey.fields[field]
    }

    fn name(&self, field: Field) -> String {
        self.draft.names[field].clone()
    }

    fn is_number(&self, field: Field) -> bool {
        matches!(self.draft.domains[field], Domain::Numbers(..))
    }

    fn attempt(&mut self, edit: impl FnOnce(&mut Draft)) -> bool {
        let mut draft = self.draft.clone();
        edit(&mut draft);
        let holds = (self.holds)(&draft.text());
        if holds {
            self.draft = draft;
        }
        holds
    }

    /// Adds the first of these rules that holds, and says whether one did.
    fn first_of<const N: usize>(&mut self, after: Field, texts: [String; N]) -> bool {
        texts
            .into_iter()
            .any(|text| self.attempt(|draft| draft.rules.push(Rule { after, text })))
    }

    fn bound(&mut self, fields: &[Field], low: &str, high: &str) -> bool {
        self.attempt(|draft| {
            for &field in fields {
                draft.domains[field] = Domain::Numbers(low.to_owned(), high.to_owned());
            }
        })
    }

    pub fn tighten(&mut self, items: &[Item]) {
        let mut singles = Vec::new();
        for item in items {
            match item {
                Item::Line(row) => {
                    for field in row.singles.clone() {
                        self.single(field, &singles);
                        singles.push(field);
                    }
                    self.parts_of_a_whole(row);
                    self.list(row, false);
                }
                Item::Lines(count, row) => {
                    self.columns(row, Some(*count));
                    self.list(row, true);
                }
                Item::Tagged(_, forms) => forms.iter().for_each(|(_, row)| self.columns(row, None)),
                Item::Block(_, items) => self.tighten(items),
            }
        }
    }

    fn single(&mut self, field: Field, earlier: &[Field]) {
        if !self.is_number(field) {
            self.letters(field, false);
            if let Some(&other) = earlier.iter().rfind(|&&other| !self.is_number(other)) {
                let (own, other) = (self.name(field), self.name(other));
                let ways = [("=", ""), ("=", "+1"), ("=", "-1"), ("<=", ""), (">=", "")];
                self.first_of(
                    field,
                    ways.map(|(sign, more)| format!("len({own}) {sign} len({other}){more}")),
                );
            }
            return;
        }
        let seen = self.seen(field);
        let has_parity = |remainder| {
            seen.distinct.iter().all(|token| {
                token
                    .parse::<i64>()
                    .is_ok_and(|value| value.rem_euclid(2) == remainder)
            })
        };
        if let Domain::Numbers(low, high) = self.draft.domains[field].clone()
            && let Ok(low) = low.parse::<i64>()
            && let Some(remainder) = [0, 1]
                .into_iter()
                .find(|&remainder| seen.distinct.len() >= 4 && has_parity(remainder))
        {
            self.bound(
                &[field],
                &(low + (low + remainder).rem_euclid(2)).to_string(),
                &format!("{high} step 2"),
            );
        }
        for &other in earlier.iter().rev().take(MOST_COMPARED) {
            self.compare(other, field);
        }
    }

    /// In `N A B C`, the last three may be shares of the first.
    fn parts_of_a_whole(&mut self, row: &Row) {
        let fields: Vec<Field> = row.singles.clone().collect();
        if let [whole, ref parts @ .., last] = fields[..]
            && !parts.is_empty()
            && self.seen(whole).is_size
            && fields[1..]
                .iter()
                .all(|&field| self.is_number(field) && !self.seen(field).is_size)
        {
            let (sum, whole) = (
                self.draft.names[whole + 1..=last].join("+"),
                self.name(whole),
            );
            self.first_of(
                last,
                [format!("{sum} = {whole}"), format!("{sum} <= {whole}")],
            );
        }
    }

    fn compare(&mut self, first: Field, second: Field) {
        let (Some(firsts), Some(seconds)) = (self.seen(first).values, self.seen(second).values)
        else {
            return;
        };
        // Numbers of quite different sizes are in order by chance.
        let are_alike = firsts.most / 1000 <= seconds.most && seconds.most / 1000 <= firsts.most;
        if are_alike && self.is_number(first) && self.is_number(second) {
            let (a, b) = (self.name(first), self.name(second));
            let is_sure = self.seen(second).tokens >= 6
                || (!self.seen(second).is_single
                    && self.draft.domains[first] == self.draft.domains[second]);
            let strict = ["=", "<", ">"].map(|sign| format!("{a} {sign} {b}"));
            let loose = ["<=", ">="].map(|sign| format!("{a} {sign} {b}"));
            let _ = self.first_of(second, strict)
                || self.first_of(second, loose)
                || (is_sure && self.first_of(second, [format!("{a} != {b}")]));
        }
    }

    /// Bounds fields by the single number that the first of them stays below. Says whether all do.
    fn below_a_single(&mut self, fields: &[Field]) -> bool {
        let all = &self.draft.survey.fields;
        let least = fields
            .iter()
            .filter_map(|&field| Some(self.seen(field).values?.least))
            .min()
            .unwrap_or(1);
        let mut ceilings = fields
            .iter()
            .rev()
            .filter_map(|&field| domains::ceiling(&all[field], all));
        fields.iter().all(|&field| self.is_number(field))
            && ceilings.any(|ceiling| {
                let (low, name) = (least.min(1).to_string(), self.name(ceiling.other));
                let is_never_reached = least == 0 || self.seen(fields[0]).tokens >= 12;
                (is_never_reached && self.bound(fields, &low, &format!("{name}-1")))
                    || self.bound(fields, &low, &name)
            })
    }

    /// A tree is often given by the parent of each vertex but the first, and parents come before their children.
    fn as_parents(&mut self, field: Field, count: Count) -> bool {
        let seen = self.seen(field);
        let least = seen.values.map_or(-1, |values| values.least);
        matches!(count, Count::Linear(_, 1, -1))
            && (0..=1).contains(&least)
            && seen.above_index.most == least
            && self.bound(&[field], &least.to_string(), &format!("index+{least}"))
    }

    /// `count` is `None` for a form of tagged lines.
    fn columns(&mut self, row: &Row, count: Option<Count>) {
        let columns: Vec<Field> = row.singles.clone().collect();
        let is_pair = |pair: &&[Field]| pair.iter().all(|&field| !self.seen(field).is_size);
        let pairs: Vec<&[Field]> = columns.windows(2).filter(is_pair).collect();
        let edge = pairs
            .into_iter()
            .find(|pair| self.have_one_ceiling(pair) && self.below_a_single(pair));
        for &field in &columns {
            if edge.is_none() && count.is_some_and(|count| self.as_parents(field, count)) {
                continue;
            }
            if edge.is_none_or(|edge| !edge.contains(&field)) && !self.below_a_single(&[field]) {
                self.letters(field, count.is_some());
            }
        }
        let mut is_graph = false;
        if let (Some(&[from, to]), Some(_)) = (edge, count) {
            let ends = format!("({}, {})", self.name(from), self.name(to));
            is_graph = self.first_of(to, [format!("tree {ends}")]);
            if !is_graph {
                is_graph = self.first_of(to, [format!("simple {ends}")]);
                self.first_of(to, [format!("connected {ends}")]);
            }
        }
        for (position, &second) in columns.iter().enumerate().take(MOST_COMPARED) {
            for &first in &columns[..position] {
                let is_edge = edge == Some(&[first, second]);
                if is_edge && is_graph {
                    let (a, b) = (self.name(first), self.name(second));
                    self.first_of(second, [format!("{a} < {b}"), format!("{a} > {b}")]);
                } else if is_edge
                    || edge.is_none_or(|edge| !edge.contains(&first) && !edge.contains(&second))
                {
                    self.compare(first, second);
                }
            }
        }
        if count.is_none() {
            return;
        }
        let mut has_key = is_graph;
        for &field in &columns {
            let is_an_end = is_graph && edge.is_some_and(|edge| edge.contains(&field));
            if !is_an_end && !self.seen(field).is_size {
                has_key |= self.order(field);
            }
        }
        if let [first, second, ..] = columns[..]
            && !has_key
        {
            self.first_of(
                second,
                [format!(
                    "distinct ({}, {})",
                    self.name(first),
                    self.name(second)
                )],
            );
        }
    }

    /// A row and a column have their own bounds, and the two ends of an edge share theirs.
    fn have_one_ceiling(&self, pair: &[Field]) -> bool {
        let all = &self.draft.survey.fields;
        match [0, 1].map(|at| domains::ceiling(&all[pair[at]], all).map(|ceiling| ceiling.other)) {
            [Some(first), Some(second)] if first == second => true,
            [_, Some(second)] => self
                .seen(pair[0])
                .relations
                .iter()
                .any(|own| own.other == second && own.difference.most < 0),
            _ => false,
        }
    }

    /// Says whether its values are all different.
    fn order(&mut self, field: Field) -> bool {
        let name = self.name(field);
        if self.seen(field).tokens < 4 {
            return false;
        }
        if !self.is_number(field) {
            return self.first_of(field, [format!("distinct words of {name}")]);
        }
        self.first_of(field, [format!("increasing {name}")])
            || (!self.first_of(field, [format!("sorted {name}")])
                && self.first_of(field, [format!("distinct {name}")]))
    }

    fn list(&mut self, row: &Row, is_repeated: bool) {
        let (Some(count), field) = (row.list, row.singles.end) else {
            return;
        };
        let (name, seen) = (self.name(field), self.seen(field));
        if !self.is_number(field) {
            let _ = self.first_of(field, [format!("single spaces in {name}")]) || self.order(field);
            return;
        }
        let least = seen
            .values
            .map_or(1, |values| values.least.min(1))
            .to_string();
        let are_parents = !is_repeated && self.as_parents(field, count);
        let length = count.written(&self.draft.names);
        let is_bounded = are_parents || self.below_a_single(&[field]);
        if !is_bounded
            && seen
                .values
                .is_some_and(|values| values.most == seen.list_lengths.most)
        {
            self.bound(&[field], &least, &length);
        }
        for relation in seen.relations.iter().filter(|relation| {
            is_bounded && relation.difference.most <= 0 && relation.nearest >= 0.5
        }) {
            let other = self.name(relation.other);
            if !matches!(&self.draft.domains[field], Domain::Numbers(_, high) if high.trim_end_matches("-1") == other)
                && !are_parents
            {
                self.first_of(field, [format!("{name} <= {other}")]);
            }
        }
        if !are_parents {
            self.order(field);
        }
        for relation in &seen.relations {
            self.first_of(
                field,
                [format!("sum of {name} = {}", self.name(relation.other))],
            );
        }
    }

    /// A grid often has one start and one goal, a wall around it, or a free corner.
    fn letters(&mut self, field: Field, is_grid: bool) {
        let (name, seen) = (self.name(field), self.seen(field));
        let is_word = matches!(self.draft.domains[field], Domain::Word(..));
        // Among so many letters, chance would have repeated one.
        if is_word
            && seen.lengths.most >= 6
            && 2 * seen.lengths.most as usize > seen.characters.len()
        {
            self.first_of(field, [format!("distinct {name}")]);
        }
        if !is_word || seen.characters.len() > 8 || seen.lengths.most < 3 {
            return;
        }
        for letter in &seen.characters {
            let has_one = self.first_of(field, [format!("{name} has 1 of \"{letter}\"")]);
            if is_grid && !has_one {
                self.first_of(
                    field,
                    [
                        format!("border of {name} = \"{letter}\""),
                        format!("{name}[0][0] = \"{letter}\""),
                    ],
                );
            }
        }
    }
}
