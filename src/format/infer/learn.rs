//! Learns a draft's true bounds and rules from a validator.
//!
//! It starts from what the examples show, and only ever takes a step that the validator accepts. Bounds are nearly always
//! round, so each moves from one round number to the next, and is bisected only where it turns out to lie between two. All
//! bounds move in turn, as one may wait for another: a connected graph gets more vertices only with more edges.

use super::draft::{Draft, Rule};
use super::examples::{Examples, MOST_VALUES};
use super::layout::Field;
use super::probe::{Answer, Prober, SURVEYED};
use super::range::{Bound, End, Origin, Quantity, Side};

const ROUNDS: usize = 3;
/// A step of up to this much is tried even against the draft's comparisons.
const FEW: u64 = 100;

/// A size that a validator lets go this far is taken to have no bound. Few inputs that run to their end have one.
fn most_tried(quantity: Quantity) -> i64 {
    if quantity == Quantity::Turns {
        20_001
    } else {
        2_000_001
    }
}

/// 0, and 1, 2 and 5 times each power of ten, with both signs and in order.
fn round_numbers() -> Vec<i64> {
    let positive = Vec::from_iter(
        (0..=18)
            .flat_map(|exponent| [1, 2, 5].map(|factor| factor * 10i64.pow(exponent)))
            .take(55),
    );
    positive
        .iter()
        .rev()
        .map(|number| -number)
        .chain([0])
        .chain(positive.iter().copied())
        .collect()
}

/// The rules that a validator might demand in the place of this one.
fn weaker(rule: &str) -> Vec<String> {
    let steps = [
        (" < ", " <= "),
        (" < ", " != "),
        (" > ", " >= "),
        (" > ", " != "),
        (" = ", " <= "),
        (" = ", " >= "),
        ("increasing ", "sorted "),
        ("increasing ", "distinct "),
        ("simple ", "no parallel "),
        ("simple ", "distinct "),
    ];
    steps
        .iter()
        .filter(|(from, _)| rule.contains(from))
        .map(|(from, to)| rule.replace(from, to))
        .collect()
}

pub struct Learner<'l, 'f> {
    pub draft: Draft<'f>,
    prober: &'l Prober<'l>,
    /// How many small inputs the validator accepted at first.
    usual: usize,
    unbounded: Vec<(Quantity, Side)>,
}

impl<'l, 'f> Learner<'l, 'f> {
    /// The draft, and whether its bounds are the validator's own.
    pub fn learn(guess: &Draft<'f>, prober: &'l Prober, usual: usize) -> (Draft<'f>, bool) {
        let mut learner = Self {
            draft: guess.cautious(),
            unbounded: Vec::new(),
            prober,
            usual,
        };
        learner.add_letters();
        for round in 0..ROUNDS {
            let is_looser = learner.loosen_rules() | learner.loosen_expressions();
            if round > 0 && !is_looser {
                break;
            }
            learner.widen();
        }
        learner
            .draft
            .rules
            .iter_mut()
            .for_each(|rule| rule.origin = Origin::Validator);
        // What is left is held by the rules, unless the validator has no bound there. Then the guess is all there is.
        for (quantity, side) in learner.draft.guessed_ends() {
            let own = learner.number(quantity, side).unwrap_or(0);
            let has_run_out = learner.draft.is_size(quantity) && own >= most_tried(quantity);
            match guess
                .ranges
                .get(&quantity)
                .map(|range| range.end(side).clone())
            {
                Some(End { bound, origin })
                    if has_run_out || learner.unbounded.contains(&(quantity, side)) =>
                {
                    learner.draft.set(quantity, side, bound, origin)
                }
                _ => learner
                    .draft
                    .set(quantity, side, Bound::Number(own), Origin::Validator),
            }
        }
        learner.restore_ceilings();
        let reaches_volumes = learner.learn_volumes();
        let is_complete =
            reaches_volumes && !prober.is_spent() && prober.accepted(&learner.draft) == SURVEYED;
        (learner.draft, is_complete)
    }

    /// Writes `A in 1..10^5` with the rule `A <= N` as `A in 1..N` again, where N goes no further than A.
    fn restore_ceilings(&mut self) {
        for rule in self.draft.rules.clone() {
            let Some((name, ceiling)) = rule.text.split_once(" <= ") else {
                continue;
            };
            let field = |name| self.draft.names.iter().position(|own| own == name);
            let high = |field| {
                self.draft
                    .ranges
                    .get(&Quantity::Value(field))?
                    .high
                    .bound
                    .number()
            };
            if let (Some(own), Some(other)) = (field(name), field(ceiling))
                && self.draft.fitted.sees(own, other)
                && high(other).is_some_and(|most| high(own) >= Some(most))
            {
                self.draft.set(
                    Quantity::Value(own),
                    Side::High,
                    Bound::Expression(ceiling.to_owned()),
                    Origin::Validator,
                );
                self.draft.rules.retain(|other| other.text != rule.text);
            }
        }
    }

    fn add_letters(&mut self) {
        for field in self
            .draft
            .fields()
            .filter(|&field| self.draft.is_word(field))
            .collect::<Vec<_>>()
        {
            for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
                let known = self.draft.letters(field);
                let last = known.iter().filter(|letter| class.contains(letter)).max();
                for letter in class.filter(|letter| !known.contains(letter)) {
                    let mut only = self.draft.clone();
                    only.set_letters(
                        field,
                        known.iter().copied().take(2).chain([letter]).collect(),
                    );
                    let has_it = |text: &str| {
                        self.draft
                            .fitted
                            .survey_of(text)
                            .is_some_and(|own| own.fields[field].characters.contains_key(&letter))
                    };
                    if self.prober.accepts_any(&only, &has_it).is_accepted() {
                        self.draft.add_letters(field, [letter]);
                    } else if last.is_none_or(|&last| letter > last) {
                        break;
                    }
                }
            }
        }
    }

    /// Weakens and then drops each rule that the validator lets an input break. Says whether it found one.
    fn loosen_rules(&mut self) -> bool {
        let mut has_changed = false;
        for index in (0..self.draft.rules.len()).rev() {
            let mut has_weaker = true;
            while std::mem::take(&mut has_weaker) {
                let rule = self.draft.rules[index].clone();
                let mut replacements = Vec::from_iter(weaker(&rule.text).into_iter().map(|text| {
                    Some(Rule {
                        text,
                        ..rule.clone()
                    })
                }));
                // Inputs that break only the stronger form would speak for dropping the weaker one too.
                if !rule.is_comparison() || replacements.is_empty() {
                    replacements.insert(0, None);
                }
                for replacement in replacements {
                    let mut looser = self.draft.clone();
                    looser.rules.splice(index..=index, replacement.clone());
                    if self.prober.accepts_more(&self.draft, &looser, self.usual) {
                        (self.draft, has_changed, has_weaker) =
                            (looser, true, replacement.is_some());
                        break;
                    }
                }
            }
        }
        has_changed
    }

    /// The same for each step, and for each bound that other fields decide.
    fn loosen_expressions(&mut self) -> bool {
        let mut has_changed = false;
        for (quantity, range) in self.draft.ranges.clone() {
            let (Some(shown), mut looser) = (self.draft.shown(quantity), self.draft.clone()) else {
                continue;
            };
            looser.ranges.entry(quantity).and_modify(|own| own.step = 1);
            if range.step > 1 && self.prober.accepts_more(&self.draft, &looser, self.usual) {
                (self.draft, has_changed) = (looser, true);
            }
            for side in Side::BOTH {
                let Bound::Expression(text) = &range.end(side).bound else {
                    continue;
                };
                let beyond = |by: i64| {
                    Bound::Expression(format!("{text}{:+}", by * side.sign()).replace("-1+1", ""))
                };
                let allows = |by| {
                    self.prober
                        .allows(&self.draft, quantity, &beyond(by))
                        .is_accepted()
                };
                let (bound, origin) = match allows(1) {
                    true if allows(3) => (Bound::Number(side.of(shown)), Origin::Guess),
                    true if !range.is_fixed() => (beyond(1), Origin::Validator),
                    _ => (range.end(side).bound.clone(), Origin::Validator),
                };
                has_changed |= bound != range.end(side).bound;
                if range.is_fixed() && origin == Origin::Guess {
                    self.draft.set(
                        quantity,
                        side.opposite(),
                        Bound::Number(side.opposite().of(shown)),
                        origin,
                    );
                }
                if !range.is_fixed() || side == Side::High {
                    self.draft.set(quantity, side, bound, origin);
                }
            }
        }
        has_changed
    }

    fn number(&self, quantity: Quantity, side: Side) -> Option<i64> {
        self.draft.ranges[&quantity].end(side).bound.number()
    }

    /// Moves an end to `value`, or to the last value on its step before that, if the validator allows it.
    /// `None` if that could not be asked.
    fn try_moving(&mut self, quantity: Quantity, side: Side, value: i64) -> Option<bool> {
        let (own, step) = (
            self.number(quantity, side)?,
            self.draft.ranges[&quantity].step,
        );
        let base = self.number(quantity, Side::Low).unwrap_or(own);
        let value = value - side.sign() * (value.abs_diff(base) % step as u64) as i64;
        let least = i64::from(!matches!(quantity, Quantity::Value(_)));
        if value == own || (self.draft.is_size(quantity) && value < least) {
            return Some(false);
        }
        if self.draft.is_size(quantity) && value > most_tried(quantity) {
            return None;
        }
        let bound = Bound::Number(value);
        match self.prober.allows(&self.draft, quantity, &bound) {
            Answer::Accepted(_) => {}
            Answer::Refused => return Some(false),
            // Comparisons that hold by chance can tie several fields to the values that they have had.
            Answer::NoInput => {
                let mut free = self.draft.clone();
                free.rules.retain(|rule| !rule.is_comparison());
                let is_worth_it =
                    free.rules.len() < self.draft.rules.len() && value.abs_diff(own) <= FEW;
                let Some(Answer::Accepted(text)) =
                    is_worth_it.then(|| self.prober.allows(&free, quantity, &bound))
                else {
                    return None;
                };
                free.set(quantity, side, bound.clone(), Origin::Guess);
                for rule in self.draft.rules.iter().filter(|rule| rule.is_comparison()) {
                    let forms = [rule.text.clone()].into_iter().chain(weaker(&rule.text));
                    forms.into_iter().any(|form| {
                        Examples(vec![&text]).attempt(&mut free, |draft| {
                            draft.add_rule(rule.after, form, rule.origin)
                        })
                    });
                }
                self.draft = free;
            }
        }
        self.draft.set(quantity, side, bound, Origin::Guess);
        Some(true)
    }

    fn widen(&mut self) {
        let numbers = round_numbers();
        let is_unbounded = |&(quantity, side): &(Quantity, Side)| {
            !self.draft.is_size(quantity) && self.prober.is_unbounded(&self.draft, quantity, side)
        };
        let ends: Vec<_>;
        (self.unbounded, ends) = self
            .draft
            .guessed_ends()
            .into_iter()
            .partition(is_unbounded);
        let ahead = |own: i64, side: Side, stride: usize| match side {
            Side::Low => numbers
                .iter()
                .rev()
                .filter(|&&number| number < own)
                .take(stride)
                .last()
                .copied(),
            Side::High => numbers
                .iter()
                .filter(|&&number| number > own)
                .take(stride)
                .last()
                .copied(),
        };
        // An end that was refused has a stride of 0. One that could not even be tried waits for the others.
        let (mut strides, mut has_moved) = (vec![1; ends.len()], true);
        while std::mem::take(&mut has_moved) {
            for (&(quantity, side), stride) in ends.iter().zip(&mut strides) {
                let (own, step) = (
                    self.number(quantity, side).unwrap_or(0),
                    self.draft.ranges[&quantity].step,
                );
                let Some(next) = ahead(own.saturating_add(side.sign() * (step - 1)), side, *stride)
                else {
                    continue;
                };
                // A size that is tried far too large would take long to make.
                let is_cheap = !self.draft.is_size(quantity) || next < 1000;
                let answer = self.try_moving(quantity, side, next);
                has_moved |= answer == Some(true) || *stride > 1;
                *stride = match answer {
                    Some(true) if is_cheap => (*stride + 1).min(3),
                    Some(false) if *stride == 1 => 0,
                    _ => 1,
                };
            }
        }
        // Of two fields that a rule compares, the one that is in the other's way must go first.
        for &(quantity, side) in ends.iter().rev().chain(&ends) {
            if self.draft.ranges[&quantity].end(side).origin == Origin::Guess {
                let own = self.number(quantity, side).unwrap_or(0);
                self.settle(
                    quantity,
                    side,
                    ahead(own, side, 1).unwrap_or(side.sign() * i64::MAX),
                );
            }
        }
    }

    /// Finds an end exactly, which lies short of `refused`. It stays a guess unless the validator refuses the next value.
    fn settle(&mut self, quantity: Quantity, side: Side, mut refused: i64) {
        let step = side.sign() * self.draft.ranges[&quantity].step;
        // Each try of a large size takes long, and its bound is round or nearly so.
        let tries = if self.draft.is_size(quantity) && refused > 10_000 {
            4
        } else {
            200
        };
        for _ in 0..tries {
            let own = self.number(quantity, side).unwrap_or(0);
            let next = own.saturating_add(step);
            match self.try_moving(quantity, side, next) {
                Some(true) => {}
                Some(false) => {
                    return self
                        .draft
                        .set(quantity, side, Bound::Number(own), Origin::Validator);
                }
                None => return,
            }
            // The roundest number in the middle half comes next.
            let (low, high) = (next.min(refused), next.max(refused));
            let quarter = (high.abs_diff(low) / 4) as i64;
            let below = |exponent| {
                Some(high - quarter - 1)
                    .and_then(|own| own.checked_sub(own.rem_euclid(10i64.pow(exponent))))
            };
            let middle = (0..19)
                .rev()
                .filter_map(below)
                .find(|&round| round > low + quarter);
            if let Some(middle) =
                middle.filter(|&middle| self.try_moving(quantity, side, middle) != Some(true))
            {
                refused = middle;
            }
        }
    }

    /// Finds the limits on sums and products of sizes. Says whether every size can then be at its most.
    fn learn_volumes(&mut self) -> bool {
        let fields: Vec<Field> = self.draft.volumes.keys().copied().collect();
        self.draft.lift_volumes(MOST_VALUES);
        if self.prober.accepts_largest(&self.draft) {
            return self.draft.volumes.is_empty();
        }
        let least = self
            .draft
            .fitted
            .survey
            .fields
            .iter()
            .map(|own| own.tokens * own.lengths.most.max(1) as usize)
            .max()
            .unwrap_or(0) as i64;
        let numbers = Vec::from_iter((0..7).flat_map(|exponent| {
            [10, 15, 20, 25, 30, 40, 50].map(|factor| factor * 10i64.pow(exponent))
        }));
        let numbers = Vec::from_iter(
            numbers
                .into_iter()
                .filter(|number| (least..=MOST_VALUES).contains(number)),
        );
        self.draft.volumes = fields
            .iter()
            .map(|&field| (field, numbers.first().copied().unwrap_or(least)))
            .collect();
        let mut is_at_most = true;
        for &field in &fields {
            let accepted = numbers.partition_point(|&most| {
                self.draft.volumes.insert(field, most);
                self.prober.accepts_largest(&self.draft)
            });
            let most = accepted
                .checked_sub(1)
                .map_or(MOST_VALUES, |last| numbers[last]);
            self.draft.volumes.insert(field, most);
            let position = &self.draft.fitted.positions[field];
            let sizes = [position.lines, position.list]
                .into_iter()
                .flatten()
                .flat_map(|count| count.fields())
                .map(Quantity::Value);
            let highs = sizes
                .chain([Quantity::Chars(field)])
                .filter_map(|own| self.draft.ranges.get(&own)?.high.bound.number());
            is_at_most &= accepted > 0 && highs.max().unwrap_or(0) <= most;
        }
        self.draft.lift_volumes(MOST_VALUES);
        is_at_most && self.draft.volumes.values().all(|&most| most < MOST_VALUES)
    }
}
