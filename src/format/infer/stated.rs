//! Widens and narrows a draft by what a statement says. A claim counts only if every sample agrees with it.

use std::collections::{BTreeMap, BTreeSet};

use super::domains::{self, Kind};
use super::draft::Draft;
use super::ends::{Ends, bound};
use super::examples::Examples;
use super::facts::{Binder, Fact};
use super::layout::Field;
use super::naming::Naming;
use super::range::{Bound, Origin, Quantity, Side};
use super::words::take_kinds;
use crate::statement::{Claim, Relation, Section, Sentence, Statement, Term};

pub struct Reader<'r, 'f> {
    pub draft: Draft<'f>,
    naming: &'r Naming,
    examples: &'r Examples<'r>,
    /// Those that can give bounds, each with its sentence.
    facts: Vec<(usize, Fact)>,
    /// So many of the facts count when a phrase asks whether a bound is still missing.
    from_formulas: usize,
    /// The form that the sentence in hand is about, if the layout has it.
    form: Option<String>,
    /// Those that can only narrow the search, since what they are about is in doubt.
    rules: Vec<Fact>,
    /// The fields in a formula that was not read. Their other bounds could lead far beyond it.
    held_back: BTreeSet<Field>,
    /// The sentences that state something which the draft does not keep.
    pub unread: BTreeSet<usize>,
}

impl<'r, 'f> Reader<'r, 'f> {
    pub fn read(
        mut draft: Draft<'f>,
        naming: &'r Naming,
        statement: &Statement,
        examples: &'r Examples,
    ) -> Self {
        let sentences = || {
            statement
                .sentences
                .iter()
                .enumerate()
                .filter(|(_, own)| own.section != Section::Story)
        };
        let settled = take_kinds(
            &mut draft,
            naming,
            &Vec::from_iter(sentences().map(|(_, own)| own)),
            examples,
        );
        let mut reader = Self {
            draft,
            naming,
            examples,
            facts: Vec::new(),
            from_formulas: 0,
            form: None,
            rules: Vec::new(),
            held_back: BTreeSet::new(),
            unread: BTreeSet::new(),
        };
        for (index, sentence) in sentences() {
            let has_form = |tag: &String| {
                reader
                    .draft
                    .fitted
                    .positions
                    .iter()
                    .any(|own| own.tag.as_ref() == Some(tag))
            };
            reader.form = sentence
                .form
                .as_ref()
                .map(|(tag, _)| tag.clone())
                .filter(has_form);
            sentence
                .formulas
                .iter()
                .for_each(|claim| reader.take(index, sentence, claim, true, &settled));
            let is_read = reader.form.take().is_some() && !sentence.formulas.is_empty();
            if sentence.is_rule && !is_read && (sentence.has_more || sentence.is_conditional) {
                reader.unread.insert(index);
            }
        }
        reader.from_formulas = reader.facts.len();
        for (index, sentence) in sentences() {
            let named = sentence.phrases.iter().filter(|claim| !is_unnamed(claim));
            named.for_each(|claim| reader.take(index, sentence, claim, false, &settled));
        }
        reader.from_formulas = usize::MAX;
        reader.take_from_the_story(statement);
        reader.take_unnamed(Vec::from_iter(sentences()));
        reader.write();
        reader
    }

    fn binder(&self, unnamed: Option<Field>) -> Binder<'_, 'f> {
        Binder {
            draft: &self.draft,
            naming: self.naming,
            unnamed,
            form: self.form.as_deref(),
        }
    }

    fn holds(&self, fact: &Fact) -> bool {
        let (mut draft, Some((after, text))) = (self.draft.clone(), fact.as_rule(&self.draft))
        else {
            return false;
        };
        draft.add_rule(after, text, Origin::Statement);
        self.examples.are_read_by(&draft)
    }

    /// The claim's facts, if they all hold.
    fn checked(&self, claim: &Claim, unnamed: Option<Field>) -> Option<Vec<Fact>> {
        self.binder(unnamed)
            .facts(claim)
            .filter(|facts| facts.iter().all(|fact| self.holds(fact)))
    }

    fn is_bounded(&self, quantity: Quantity, side: Side) -> bool {
        let facts = Vec::from_iter(
            self.facts
                .iter()
                .take(self.from_formulas)
                .map(|(_, fact)| fact.clone()),
        );
        self.draft
            .ranges
            .get(&quantity)
            .is_none_or(|range| range.end(side).origin != Origin::Guess)
            || Ends {
                draft: &self.draft,
                facts: &facts,
            }
            .of(quantity, side)
            .is_some()
    }

    /// Whether a fact gives a bound that is still missing.
    fn is_news(&self, fact: &Fact) -> bool {
        let Fact::Compare(low, relation, high) = fact else {
            return true;
        };
        match (self.draft.quantity(low), self.draft.quantity(high)) {
            _ if matches!(relation, Relation::Equal | Relation::Unequal) => true,
            (Some(low), None) => !self.is_bounded(low, Side::High),
            (None, Some(high)) => !self.is_bounded(high, Side::Low),
            _ => true,
        }
    }

    fn take(
        &mut self,
        index: usize,
        sentence: &Sentence,
        claim: &Claim,
        is_formula: bool,
        settled: &BTreeSet<Field>,
    ) {
        let named = Vec::from_iter(
            claim
                .names()
                .into_iter()
                .map(|name| self.naming.fields(name)),
        );
        let fields = named.concat();
        let is_settled = match claim {
            Claim::Letters(_, ranges, quoted) if ranges.is_empty() && quoted.is_empty() => true,
            Claim::OneOf(_, tokens)
                if fields.is_empty()
                    && self
                        .draft
                        .fitted
                        .positions
                        .iter()
                        .any(|own| own.tag.as_ref().is_some_and(|tag| tokens.contains(tag))) =>
            {
                true
            }
            Claim::Letters(..) | Claim::OneOf(..) => {
                !sentence.is_rule || fields.iter().any(|field| settled.contains(field))
            }
            Claim::Compare(low, _, high) if low.names().is_empty() || high.names().is_empty() => {
                let is_long = |field: &Field| self.draft.kinds[*field] == Kind::Long;
                // The token that opens a form has no field, and all its values are listed.
                let is_tag = fields.is_empty()
                    && self
                        .draft
                        .fitted
                        .positions
                        .iter()
                        .any(|own| own.tag.is_some())
                    && [low, high]
                        .iter()
                        .any(|own| own.fraction().is_some_and(|(above, _)| above < 10));
                named.is_empty() || is_tag || (!fields.is_empty() && fields.iter().all(is_long))
            }
            _ => false,
        };
        if is_settled || self.binder(None).is_about_an_index(claim) {
            return;
        }
        let is_definition =
            matches!(claim, Claim::Compare(_, Relation::Equal, _)) && !sentence.is_rule;
        match self.checked(claim, None) {
            Some(_)
                if is_definition
                    && is_formula
                    && sentence.is_conditional
                    && self.form.is_none() => {}
            // Only the forms of a query are known to be what a condition is about.
            Some(facts)
                if sentence.is_conditional
                    && !fields
                        .iter()
                        .any(|&field| self.draft.fitted.positions[field].tag.is_some())
                    && (sentence.is_rule || !is_formula) =>
            {
                self.rules.extend(facts)
            }
            Some(mut facts) => {
                facts.retain(|fact| is_formula || sentence.is_rule || self.is_news(fact));
                self.facts
                    .extend(facts.into_iter().map(|fact| (index, fact)));
            }
            None if is_definition
                || (!is_formula && !sentence.is_rule && !has_upper_bound(claim)) => {}
            None => {
                self.unread.insert(index);
                // Only an upper bound that was not read can lie far below the others.
                let capped = match claim {
                    _ if !is_formula
                        || sentence.is_conditional
                        || named.iter().any(Vec::is_empty) =>
                    {
                        Vec::new()
                    }
                    Claim::Unread(_) => fields,
                    Claim::Compare(low, Relation::Below | Relation::AtMost, high)
                        if low.names().is_empty() || high.names().is_empty() =>
                    {
                        fields
                    }
                    Claim::Compare(Term::Name(low), Relation::Below | Relation::AtMost, _)
                        if named.iter().skip(1).all(|other| *other != named[0]) =>
                    {
                        self.naming.fields(low)
                    }
                    _ => Vec::new(),
                };
                let is_read = matches!(claim, Claim::Compare(..));
                self.held_back.extend(
                    capped
                        .into_iter()
                        .filter(|&field| !is_read || !self.draft.seen(field).is_size),
                );
            }
        }
    }

    /// Some statements give a bound only where they first explain a name.
    fn take_from_the_story(&mut self, statement: &Statement) {
        let story = statement
            .sentences
            .iter()
            .enumerate()
            .filter(|(_, own)| own.section == Section::Story && !own.is_conditional);
        for (index, sentence) in story {
            let is_bound = |claim: &&Claim| {
                matches!(
                    claim,
                    Claim::Compare(_, Relation::Below | Relation::AtMost, _)
                ) && claim.names().len() == 1
            };
            for claim in sentence.formulas.iter().filter(is_bound) {
                let facts = self
                    .checked(claim, None)
                    .into_iter()
                    .flatten()
                    .filter(|fact| self.is_news(fact));
                let facts = Vec::from_iter(facts.map(|fact| (index, fact)));
                self.facts.extend(facts);
            }
        }
    }

    /// Gives bounds such as "each number is at most 1000" to the fields that have none.
    fn take_unnamed(&mut self, sentences: Vec<(usize, &Sentence)>) {
        let mut groups = BTreeMap::<(usize, String), Vec<&Claim>>::new();
        for (index, sentence) in sentences {
            for claim in sentence
                .phrases
                .iter()
                .filter(|claim| is_unnamed(claim) && matches!(claim, Claim::Compare(..)))
            {
                let subject = claim.names().into_iter().find(|name| name.base.is_empty());
                groups
                    .entry((
                        index,
                        subject.map(|own| own.subscript.clone()).unwrap_or_default(),
                    ))
                    .or_default()
                    .push(claim);
            }
        }
        groups.retain(|_, claims| claims.iter().any(|claim| has_upper_bound(claim)));
        let facts_for = |claims: &[&Claim], field: Field| {
            let all = claims.iter().filter_map(|claim| {
                self.checked(claim, Some(field))
                    .map(|facts| (has_upper_bound(claim), facts))
            });
            let (uppers, facts): (Vec<bool>, Vec<Vec<Fact>>) = all.unzip();
            (uppers.iter().filter(|&&own| own).count()
                == claims.iter().filter(|claim| has_upper_bound(claim)).count())
            .then(|| facts.concat())
        };
        let quantity = |field| {
            if self.draft.is_word(field) {
                Quantity::Chars(field)
            } else {
                Quantity::Value(field)
            }
        };
        let is_tied = |field| {
            self.draft.is_word(field) && domains::stated_length(self.draft.seen(field)).is_some()
        };
        let lacking = Vec::from_iter(
            self.draft
                .fields()
                .filter(|&field| !self.is_bounded(quantity(field), Side::High) && !is_tied(field)),
        );
        let rows = Vec::from_iter(BTreeSet::from_iter(
            lacking
                .iter()
                .map(|&field| self.draft.fitted.positions[field].row),
        ));
        let (mut taken, mut unread) = (Vec::new(), Vec::new());
        for (number, ((index, _), claims)) in groups.iter().enumerate() {
            let is_sum = claims
                .iter()
                .any(|claim| matches!(claim, Claim::Compare(Term::Sum(_), ..)));
            let mut fields = if is_sum {
                self.draft
                    .fields()
                    .filter(|&field| self.draft.is_word(field))
                    .collect()
            } else {
                lacking.clone()
            };
            fields.retain(|&field| facts_for(claims, field).is_some());
            // Each test below leaves the likelier fields, unless it leaves none.
            let all = &self.draft.fitted.survey.fields;
            // Two neighbours that both stay below one number are likely to be the ends of an edge.
            let ceiling = |field: Field| {
                Some((
                    domains::ceiling(all.get(field)?, all)?.other,
                    self.draft.fitted.positions[field].row,
                ))
            };
            let is_an_end = |field: Field| {
                ceiling(field).is_some()
                    && [field.wrapping_sub(1), field + 1]
                        .map(ceiling)
                        .contains(&ceiling(field))
            };
            let tests: [&dyn Fn(&Field) -> bool; 4] = [
                &|&field| {
                    rows.len() == groups.len()
                        && rows[number] == self.draft.fitted.positions[field].row
                },
                &|&field| !all[field].is_size,
                &|&field| !is_an_end(field),
                &|&field| !domains::is_closed(&all[field]),
            ];
            for test in tests {
                if fields.iter().any(test) {
                    fields.retain(test);
                }
            }
            if fields.is_empty() {
                unread.push(*index);
            }
            taken.extend(
                fields
                    .into_iter()
                    .filter_map(|field| facts_for(claims, field))
                    .flatten()
                    .map(|fact| (*index, fact)),
            );
        }
        self.facts.extend(taken);
        self.unread.extend(unread);
    }

    /// Writes the facts into the draft: as bounds where it can, and as rules where not.
    fn write(&mut self) {
        let (sentences, facts): (Vec<usize>, Vec<Fact>) =
            std::mem::take(&mut self.facts).into_iter().unzip();
        let (guess, mut is_written) = (self.draft.clone(), vec![false; facts.len()]);
        for (&quantity, guessed) in &guess.ranges {
            let (Quantity::Value(field) | Quantity::Chars(field)) = quantity else {
                continue;
            };
            let (mut range, mut used) = (guessed.clone(), Vec::new());
            for side in Side::BOTH.into_iter().filter(|&side| {
                guessed.end(side).origin == Origin::Guess && !self.held_back.contains(&field)
            }) {
                let Some((term, facts)) = (Ends {
                    draft: &guess,
                    facts: &facts,
                })
                .of(quantity, side) else {
                    continue;
                };
                let Some(mut bound) = bound(&term, side, guess.places(quantity)) else {
                    continue;
                };
                if matches!((quantity, &bound), (Quantity::Chars(_), Bound::Number(..1))) {
                    bound = Bound::Number(1);
                }
                (range.end_mut(side).bound, range.end_mut(side).origin) =
                    (bound, Origin::Statement);
                used.extend(facts);
            }
            // A word that is as long as some number says stays so, and its bounds are rules about that number.
            let is_tied =
                guessed.is_fixed() && guessed.high.bound.number().is_none() && !range.is_fixed();
            if is_tied
                || used.is_empty()
                    && range.high.origin == Origin::Guess
                    && range.low.origin == Origin::Guess
            {
                continue;
            }
            if self.examples.attempt(&mut self.draft, |draft| {
                drop(draft.ranges.insert(quantity, range))
            }) {
                used.into_iter().for_each(|index| is_written[index] = true);
            }
        }
        let left = facts
            .iter()
            .zip(sentences)
            .zip(is_written)
            .filter(|(_, is_written)| !is_written);
        let left = left.map(|((fact, sentence), _)| (fact.clone(), Some(sentence)));
        for (fact, sentence) in
            Vec::from_iter(left.chain(self.rules.drain(..).map(|fact| (fact, None))))
        {
            let is_added = fact.as_rule(&self.draft).is_some_and(|(after, text)| {
                self.examples.attempt(&mut self.draft, |draft| {
                    draft.add_rule(after, text, Origin::Statement)
                })
            });
            self.unread.extend(sentence.filter(|_| !is_added));
        }
    }
}

fn is_unnamed(claim: &Claim) -> bool {
    claim.names().iter().any(|name| name.base.is_empty())
}

fn has_upper_bound(claim: &Claim) -> bool {
    matches!(claim, Claim::Compare(low, Relation::Below | Relation::AtMost | Relation::Equal, _) if !low.names().is_empty() && !matches!(low, Term::Apply(..)))
}
