//! Finds two inputs that differ by 1 in the last digit of one number, and have different answers.
//!
//! Say that the answer is the square root of n, rounded down. A program that takes it in floating point is wrong only just
//! below a large square, and chance never gives one. But n and n / 2 have different answers, so some 60 halvings of the
//! distance between them end at such a place.

use super::block::{Block, Slot, Supply};
use super::pick::Pick;
use super::reach::Reach;
use super::space::Space;
use crate::model::text::{replaced, tokens};
use crate::model::{Case, Choices, Error, ErrorKind, Plan, Scale, decimal, tape};
use crate::probe::ShouldStop;
use crate::problem::Trial;

/// Chance finds the steps of a smaller number by itself.
const LEAST: u64 = 256;

pub struct Steps<'s, 'a> {
    pub space: &'s Space<'a>,
    pub reach: &'s Reach,
    pub choices: Choices<'static>,
    pub tries_left: usize,
}

impl<'a> Block<'a> for Steps<'_, 'a> {
    fn has_ended(&self) -> bool {
        self.tries_left == 0
    }

    /// Gives the two neighbours as mutants, or else two fresh cases.
    fn make_more(&mut self, supply: &mut Supply<'a>, should_stop: ShouldStop) -> Result<(), Error> {
        self.tries_left -= 1;
        supply.candidates += 2;
        let plan = Plan::new(self.choices.below(self.space.shapes), Scale::Small);
        let first = self.space.pick(plan, &mut self.choices)?;
        if let Ok(start) = &first
            && let Some(pair) = self.neighbours(start, should_stop)
            && self.space.is_legal(&pair[0])?
            && self.space.is_legal(&pair[1])?
        {
            supply
                .slots
                .extend(pair.map(|trial| Slot::Case(start.child(trial))));
            return Ok(());
        }
        supply.slots.extend([
            first.into(),
            self.space.pick(plan, &mut self.choices)?.into(),
        ]);
        Ok(())
    }
}

impl<'a> Steps<'_, 'a> {
    fn neighbours(&mut self, start: &Pick<'a>, should_stop: ShouldStop) -> Option<[Trial<'a>; 2]> {
        let (problem, text) = (self.space.problem, start.trial.input());
        let numbers = tokens(text).filter_map(|(place, word)| {
            Some((place, word.replacen('.', "", 1).parse::<i64>().ok()?))
        });
        let large: Vec<_> = numbers
            .filter(|(_, value)| value.unsigned_abs() >= LEAST)
            .collect();
        let (place, value) = large.get(self.choices.below(large.len()))?.clone();
        let places = text[place.clone()]
            .split_once('.')
            .map_or(0, |(_, fraction)| fraction.len());
        // The answered case whose number is so much nearer to 0.
        let mut at = |distance: u128| {
            let moved = i128::from(value) - i128::from(value.signum()) * distance as i128;
            let wanted = replaced(text, place.clone(), &decimal(moved as i64, places));
            let case = problem
                .source
                .imitate(&start.trial.case, &wanted, &mut self.choices)?;
            (case.text() == wanted && !should_stop() && self.answers(&case)).then_some(case)
        };
        let (own, next) = (at(0)?, at(1)?);
        // An answer that changes everywhere has no step worth looking for.
        if own.known_answer() != next.known_answer() {
            return None;
        }
        let differs = |case: Case| case.known_answer() != own.known_answer();
        let size = u128::from(value.unsigned_abs());
        let far = [size / 2, size - 1]
            .into_iter()
            .find(|&distance| at(distance).is_some_and(differs))?;
        let step = tape::bisect(1, far, |distance| at(distance).is_none_or(differs));
        Some([at(step - 1)?, at(step)?].map(|case| Trial::new(problem, case)))
    }

    /// A case on the way may be illegal, so it is no fault of the reference's if that fails.
    fn answers(&self, case: &Case) -> bool {
        let problem = self.space.problem;
        let can_try = self.reach.covers(case) && !problem.source.is_beyond_reference(case);
        let Some(reference) = problem.jury.reference.as_ref().filter(|_| can_try) else {
            return false;
        };
        let answered = reference.answer_some(&[case], self.reach.patience());
        if answered
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::TooSlow)
        {
            self.reach.note_too_slow(case);
        }
        answered.is_ok()
    }
}
