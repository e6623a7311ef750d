//! Tightens a draft with every bound and rule that all examples obey.
//!
//! Nothing here checks a rule. Each is written into the description, and stays if that still reads the examples.

use super::domains;
use super::draft::Draft;
use super::evidence::Evidence;
use super::examples::Examples;
use super::layout::{Count, Field, Item, Row};
use super::range::{Bound, End, Origin, Quantity, Side};
use crate::statement::Hint;

/// No more than so many neighbours are compared with each other.
const MOST_COMPARED: usize = 6;

/// Whether a rule about some fields may be added, and on whose word. A comparison is of no kind that a hint names.
pub type Permit<'p> = &'p dyn Fn(Option<Hint>, &[Field]) -> Option<Origin>;

pub struct Tightener<'t, 'f> {
    pub draft: Draft<'f>,
    pub examples: &'t Examples<'t>,
    pub permit: Permit<'t>,
    /// The kinds of rule that it has added.
    pub added: Vec<Hint>,
}

impl<'f> Tightener<'_, 'f> {
    fn seen(&self, field: Field) -> &'f Evidence {
        self.draft.seen(field)
    }

    fn name(&self, field: Field) -> String {
        self.draft.names[field].clone()
    }

    fn is_number(&self, field: Field) -> bool {
        self.draft.is_number(field)
    }

    /// A number's upper bound, if other fields decide it. A last `-1` is left out.
    fn ceiling(&self, field: Field) -> Option<&str> {
        match &self.draft.ranges.get(&Quantity::Value(field))?.high.bound {
            Bound::Expression(text) => Some(text.trim_end_matches("-1")),
            Bound::Number(_) => None,
        }
    }

    fn is_stated(&self, field: Field) -> bool {
        let range = self.draft.ranges.get(&Quantity::Value(field));
        range.is_some_and(|range| range.high.origin != Origin::Guess)
    }

    /// Adds the first of these rules that holds, and says whether one did.
    fn first_of<const N: usize>(
        &mut self,
        hint: Option<Hint>,
        fields: &[Field],
        texts: [String; N],
    ) -> bool {
        let (Some(origin), Some(&after)) = ((self.permit)(hint, fields), fields.iter().max())
        else {
            return false;
        };
        let holds = texts.into_iter().any(|text| {
            self.examples
                .attempt(&mut self.draft, |draft| draft.add_rule(after, text, origin))
        });
        self.added.extend(hint.filter(|_| holds));
        holds
    }

    fn bound(&mut self, fields: &[Field], low: i64, high: &str) -> bool {
        !fields.iter().any(|&field| self.is_stated(field))
            && self.examples.attempt(&mut self.draft, |draft| {
                for quantity in fields.iter().copied().map(Quantity::Value) {
                    if draft.guessed_ends().contains(&(quantity, Side::Low)) {
                        draft.set(quantity, Side::Low, Bound::Number(low), Origin::Guess);
                    }
                    draft.set(
                        quantity,
                        Side::High,
                        Bound::Expression(high.to_owned()),
                        Origin::Guess,
                    );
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
                let (own, name) = (self.name(field), self.name(other));
                let ways = [("=", ""), ("=", "+1"), ("=", "-1"), ("<=", ""), (">=", "")];
                self.first_of(
                    None,
                    &[other, field],
                    ways.map(|(sign, more)| format!("len({own}) {sign} len({name}){more}")),
                );
            }
            return;
        }
        let (seen, quantity) = (self.seen(field), Quantity::Value(field));
        let parities = Vec::from_iter(
            seen.distinct
                .iter()
                .map(|token| token.parse::<i64>().ok().map(|value| value & 1)),
        );
        if let ([Some(parity), _, _, _, ..], Some(low)) = (
            &parities[..],
            self.draft.ranges[&quantity].low.bound.number(),
        ) && parities.iter().all(|own| *own == Some(*parity))
            && (self.permit)(None, &[field]).is_some()
        {
            self.examples.attempt(&mut self.draft, |draft| {
                draft.ranges.entry(quantity).and_modify(|range| {
                    (range.low.bound, range.step) = (Bound::Number(low + ((low ^ parity) & 1)), 2);
                });
            });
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
                None,
                &fields,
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
        let is_bound = |end: &End| {
            end.origin != Origin::Guess
                && matches!(&end.bound, Bound::Expression(text) if text.contains(&self.name(first)))
        };
        let is_settled = self
            .draft
            .ranges
            .get(&Quantity::Value(second))
            .is_some_and(|range| is_bound(&range.low) || is_bound(&range.high));
        if are_alike && !is_settled && self.is_number(first) && self.is_number(second) {
            let (a, b) = (self.name(first), self.name(second));
            let is_sure = self.seen(second).tokens >= 6
                || (!self.seen(second).is_single && self.ceiling(first) == self.ceiling(second));
            let both = &[first, second];
            let strict = ["=", "<", ">"].map(|sign| format!("{a} {sign} {b}"));
            let loose = ["<=", ">="].map(|sign| format!("{a} {sign} {b}"));
            let _ = self.first_of(None, both, strict)
                || self.first_of(None, both, loose)
                || (is_sure && self.first_of(Some(Hint::Simple), both, [format!("{a} != {b}")]));
        }
    }

    /// Bounds fields by the single number that the first of them stays below. Says whether all do.
    fn below_a_single(&mut self, fields: &[Field]) -> bool {
        let all = &self.draft.fitted.survey.fields;
        if fields.iter().any(|&field| self.is_stated(field)) {
            return fields.iter().all(|&field| self.ceiling(field).is_some());
        }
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
                let (low, name) = (least.min(1), self.name(ceiling.other));
                // A statement may let that number grow far beyond the samples, and these must not follow it by chance.
                if (self.permit)(Some(Hint::Numbered), fields).is_none() {
                    for &field in fields {
                        let rule = format!("{} <= {name}", self.name(field));
                        self.examples.attempt(&mut self.draft, |draft| {
                            draft.add_rule(field, rule, Origin::Guess)
                        });
                    }
                    return true;
                }
                let is_never_reached = least == 0 || self.seen(fields[0]).tokens >= 12;
                (is_never_reached && self.bound(fields, low, &format!("{name}-1")))
                    || self.bound(fields, low, &name)
            })
    }

    /// A tree is often given by the parent of each vertex but the first, and parents come before their children.
    fn as_parents(&mut self, field: Field, count: Count) -> bool {
        let seen = self.seen(field);
        let least = seen.values.map_or(-1, |values| values.least);
        matches!(count, Count::Linear(_, 1, -1))
            && (0..=1).contains(&least)
            && seen.above_index.most == least
            && self.bound(&[field], least, &format!("index+{least}"))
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
            is_graph = self.first_of(Some(Hint::Tree), &[from, to], [format!("tree {ends}")]);
            if is_graph {
                self.rooted(from, to);
            } else {
                is_graph =
                    self.first_of(Some(Hint::Simple), &[from, to], [format!("simple {ends}")]);
                self.first_of(
                    Some(Hint::Connected),
                    &[from, to],
                    [format!("connected {ends}")],
                );
                self.first_of(
                    Some(Hint::Acyclic),
                    &[from, to],
                    [format!("acyclic {ends}")],
                );
            }
        }
        for (position, &second) in columns.iter().enumerate().take(MOST_COMPARED) {
            for &first in &columns[..position] {
                let is_edge = edge == Some(&[first, second]);
                if is_edge && is_graph {
                    let (a, b) = (self.name(first), self.name(second));
                    self.first_of(
                        None,
                        &[first, second],
                        [format!("{a} < {b}"), format!("{a} > {b}")],
                    );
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
                Some(Hint::Distinct),
                &[first, second],
                [format!(
                    "distinct ({}, {})",
                    self.name(first),
                    self.name(second)
                )],
            );
        }
    }

    /// A tree's edges may each lead to a child, and then none leads to the root.
    fn rooted(&mut self, from: Field, to: Field) {
        let first = [from, to]
            .iter()
            .filter_map(|&end| Some(self.seen(end).values?.least))
            .min()
            .unwrap_or(1);
        for child in [self.name(to), self.name(from)] {
            if self.first_of(
                Some(Hint::Rooted),
                &[from, to],
                [format!("distinct {child}")],
            ) {
                self.first_of(
                    Some(Hint::Rooted),
                    &[from, to],
                    [format!("{child} != {first}")],
                );
                return;
            }
        }
    }

    /// A row and a column have their own bounds, and the two ends of an edge share theirs.
    fn have_one_ceiling(&self, pair: &[Field]) -> bool {
        if pair.iter().any(|&field| self.is_stated(field)) {
            return self.ceiling(pair[0]).is_some()
                && self.ceiling(pair[0]) == self.ceiling(pair[1]);
        }
        let all = &self.draft.fitted.survey.fields;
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
        let (distinct, sorted) = (Some(Hint::Distinct), Some(Hint::Sorted));
        if self.seen(field).tokens < 2 {
            return false;
        }
        if !self.is_number(field) {
            return self.first_of(distinct, &[field], [format!("distinct words of {name}")]);
        }
        if self.first_of(sorted, &[field], [format!("increasing {name}")]) {
            self.added.push(Hint::Distinct);
            return true;
        }
        !self.first_of(sorted, &[field], [format!("sorted {name}")])
            && self.first_of(distinct, &[field], [format!("distinct {name}")])
    }

    fn list(&mut self, row: &Row, is_repeated: bool) {
        let (Some(count), field) = (row.list, row.singles.end) else {
            return;
        };
        let (name, seen) = (self.name(field), self.seen(field));
        if !self.is_number(field) {
            let spaces = |draft: &mut Draft| {
                draft.add_rule(field, format!("single spaces in {name}"), Origin::Guess)
            };
            if !self.examples.attempt(&mut self.draft, spaces) {
                self.order(field);
            }
            return;
        }
        let least = seen.values.map_or(1, |values| values.least.min(1));
        let are_parents = !is_repeated && self.as_parents(field, count);
        let length = count.written(&self.draft.names);
        let is_bounded = are_parents || self.below_a_single(&[field]);
        if !is_bounded
            && seen
                .values
                .is_some_and(|values| values.most == seen.list_lengths.most)
        {
            self.bound(&[field], least, &length);
        }
        for relation in seen
            .relations
            .iter()
            .filter(|relation| is_bounded && domains::is_near(relation))
        {
            let other = self.name(relation.other);
            if self.ceiling(field) != Some(&other) && !are_parents {
                self.first_of(None, &[field], [format!("{name} <= {other}")]);
            }
        }
        if !are_parents {
            self.order(field);
        }
        for relation in &seen.relations {
            self.first_of(
                Some(Hint::Total),
                &[field],
                [format!("sum of {name} = {}", self.name(relation.other))],
            );
        }
    }

    /// A grid often has one start and one goal, a wall around it, or a free corner.
    fn letters(&mut self, field: Field, is_grid: bool) {
        let (name, seen) = (self.name(field), self.seen(field));
        let is_word = self.draft.is_word(field);
        // Among so many letters, chance would have repeated one.
        let is_telling =
            seen.lengths.most >= 6 && 2 * seen.lengths.most as usize > seen.characters.len();
        if is_word
            && (is_telling
                || (seen.is_single
                    && (self.permit)(Some(Hint::Distinct), &[field]) == Some(Origin::Statement)))
        {
            self.first_of(Some(Hint::Distinct), &[field], [format!("distinct {name}")]);
        }
        if !is_word || self.draft.letters(field).len() > 8 || seen.lengths.most < 3 {
            return;
        }
        for letter in seen.characters.keys() {
            let has_one = self.first_of(
                Some(Hint::Once),
                &[field],
                [format!("{name} has 1 of \"{letter}\"")],
            );
            if is_grid && !has_one {
                self.first_of(
                    Some(Hint::Border),
                    &[field],
                    [
                        format!("border of {name} = \"{letter}\""),
                        format!("{name}[0][0] = \"{letter}\""),
                    ],
                );
            }
        }
    }
}
