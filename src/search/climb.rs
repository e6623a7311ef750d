//! Grows a case toward a goal: the most steps of the program, the largest number in the answer, or the longest answer.
//!
//! A large case takes too long to mutate thousands of times, and its time is too noisy to show a small gain. So the climb is
//! among small cases, where a mutant that scores no worse takes its parent's place. The best is then doubled again and again,
//! up to the limits. There are several ways to double a case, and the one whose score rises fastest is used.

use super::block::{Block, Slot, Supply};
use super::guided::mutated_with_hints;
use super::pick::Pick;
use super::reach::Reach;
use super::space::{Space, Vetting};
use crate::model::{Case, Choices, Error, ErrorKind, Plan, Scale, interrupt};
use crate::probe::ShouldStop;
use crate::problem::Trial;

/// The first rounds are of fresh cases, and the others of mutants.
const FRESH_ROUNDS: usize = 8;
const ROUNDS: usize = 128;
const CANDIDATES_IN_A_ROUND: usize = 12;
const WAYS: usize = 8;
/// The bytes of an input while it climbs, while the ways are compared, and when the subject first gets it.
const CLIMBING: usize = 600;
const COMPARING: usize = 8 << 10;
const MIDDLING: usize = 200 << 10;

#[derive(Clone, Copy)]
pub enum Goal {
    Steps,
    LargestNumber,
    LongestAnswer,
}

/// A block with a middling case and a largest one.
pub struct Climb<'s, 'a> {
    space: &'s Space<'a>,
    goal: Goal,
    vetting: Vetting,
    reach: &'s Reach,
    choices: Choices<'static>,
    round: usize,
    best: Option<(f64, Pick<'a>)>,
    /// The seed of the way to double it.
    way: u64,
}

impl<'s, 'a> Climb<'s, 'a> {
    pub fn new(
        space: &'s Space<'a>,
        goal: Goal,
        vetting: Vetting,
        reach: &'s Reach,
        choices: Choices<'static>,
    ) -> Self {
        Self {
            space,
            goal,
            vetting,
            reach,
            choices,
            round: 0,
            best: None,
            way: 0,
        }
    }

    /// There is none for a case that the program which is asked fails on.
    fn scores(
        &self,
        picks: &mut [Pick<'a>],
        should_stop: ShouldStop,
    ) -> Result<Vec<Option<f64>>, Error> {
        let of_answers = |score: fn(&str) -> f64| {
            self.answer(
                &Vec::from_iter(picks.iter().map(|pick| &pick.trial.case)),
                should_stop,
            )?;
            Ok(Vec::from_iter(
                picks
                    .iter()
                    .map(|pick| pick.trial.case.known_answer().map(score)),
            ))
        };
        match self.goal {
            Goal::LargestNumber => of_answers(largest_number),
            Goal::LongestAnswer => of_answers(|answer| answer.len() as f64),
            Goal::Steps => {
                let trials = Vec::from_iter(picks.iter().map(|pick| &pick.trial));
                let all = self.space.traced_features(&trials, should_stop)?;
                for (pick, features) in picks.iter_mut().zip(all) {
                    pick.features = features;
                }
                Ok(Vec::from_iter(picks.iter().map(steps_for_a_byte).map(Some)))
            }
        }
    }

    /// The other lanes say so if the reference fails, and this one only passes over such a case.
    fn answer(&self, mut cases: &[&Case], should_stop: ShouldStop) -> Result<(), Error> {
        let reference = self.space.problem.jury.required_reference()?;
        while !cases.is_empty() && !should_stop() {
            let answered = reference.answer_some(cases, self.reach.patience());
            interrupt::check()?;
            if answered
                .as_ref()
                .is_err_and(|error| error.kind() == ErrorKind::TooSlow)
            {
                self.reach.note_too_slow(cases[0]);
                break;
            }
            cases = &cases[answered.map_or(1, |times| times.len())..];
        }
        Ok(())
    }

    /// The index and the score of the best of `picks`.
    fn best_of(
        &self,
        picks: &mut [Pick<'a>],
        should_stop: ShouldStop,
    ) -> Result<Option<(usize, f64)>, Error> {
        let scores = self.scores(picks, should_stop)?.into_iter().enumerate();
        Ok(scores
            .filter_map(|(index, score)| Some((index, score?)))
            .max_by(|a, b| a.1.total_cmp(&b.1)))
    }

    fn candidate(&mut self) -> Result<Option<Pick<'a>>, Error> {
        let (space, choices) = (self.space, &mut self.choices);
        let pick = match self.best.as_ref().filter(|_| self.round > FRESH_ROUNDS) {
            Some((_, parent)) => {
                let mutant = match (self.goal, &space.guide) {
                    (Goal::Steps, Some(guide)) => {
                        mutated_with_hints(space, guide, parent, parent, choices)
                    }
                    _ => parent.trial.mutated(choices),
                };
                mutant.map(|trial| parent.child(trial))
            }
            None => {
                let plan = Plan::new(choices.below(space.shapes), Scale::Small);
                Some(Pick::fresh(
                    Trial::generate(space.problem, plan, choices)?,
                    plan,
                ))
            }
        };
        let is_fit = |pick: &Pick| {
            pick.trial.input().len() <= CLIMBING && self.reach.covers(&pick.trial.case)
        };
        let Some(mut pick) = pick.filter(is_fit) else {
            return Ok(None);
        };
        Ok(space.vet(&mut pick.trial, self.vetting)?.then_some(pick))
    }

    fn climb(&mut self, should_stop: ShouldStop) -> Result<(), Error> {
        let mut picks = Vec::new();
        for _ in 0..CANDIDATES_IN_A_ROUND {
            picks.extend(self.candidate()?);
        }
        if let Some((index, score)) = self.best_of(&mut picks, should_stop)?
            && self.best.as_ref().is_none_or(|(best, _)| score >= *best)
        {
            self.best = Some((score, picks.swap_remove(index)));
        }
        Ok(())
    }

    fn choose_a_way(&mut self, should_stop: ShouldStop) -> Result<(), Error> {
        let Some((_, best)) = &self.best else {
            return Ok(());
        };
        let (mut ways, mut picks) = (Vec::new(), Vec::new());
        for way in [(); WAYS].map(|()| self.choices.seed()) {
            if let Some(trial) = doubled(self.space, &best.trial, way, COMPARING)? {
                ways.push(way);
                picks.push(best.child(trial));
            }
        }
        let (index, score) = self.best_of(&mut picks, should_stop)?.unwrap_or_default();
        if index < picks.len() {
            (self.way, self.best) = (ways[index], Some((score, picks.swap_remove(index))));
        }
        Ok(())
    }
}

impl<'a> Block<'a> for Climb<'_, 'a> {
    fn has_ended(&self) -> bool {
        self.round == ROUNDS + 3
    }

    fn make_more(&mut self, supply: &mut Supply<'a>, should_stop: ShouldStop) -> Result<(), Error> {
        self.round += 1;
        let (enough, scale) = match self.round.saturating_sub(ROUNDS) {
            0 => return self.climb(should_stop),
            1 => return self.choose_a_way(should_stop),
            2 => (MIDDLING, Scale::Medium),
            _ => (usize::MAX, Scale::Largest),
        };
        if let Some((_, best)) = &mut self.best {
            if let Some(larger) = doubled(self.space, &best.trial, self.way, enough)? {
                (best.trial, best.plan.scale) = (larger, scale);
            }
            supply.candidates += 1;
            supply
                .slots
                .push_back(Slot::Case(best.child(best.trial.clone())));
        }
        Ok(())
    }
}

/// Doubles a case in one way, until its input has `enough` bytes or hardly grows. `None` if it never does.
fn doubled<'a>(
    space: &Space<'a>,
    trial: &Trial<'a>,
    way: u64,
    enough: usize,
) -> Result<Option<Trial<'a>>, Error> {
    let mut largest = None;
    loop {
        interrupt::check()?;
        let last = largest.as_ref().unwrap_or(trial);
        let length = last.input().len();
        let next = (length < enough).then(|| {
            space
                .problem
                .source
                .grow(&last.case, &mut Choices::seeded(way))
        });
        match next.flatten().map(|case| Trial::new(space.problem, case)) {
            Some(next) if next.input().len() > length + length / 64 && space.is_legal(&next)? => {
                largest = Some(next)
            }
            _ => return Ok(largest),
        }
    }
}

/// A very short input is not favoured.
fn steps_for_a_byte(pick: &Pick) -> f64 {
    let traced = &pick.features.traced;
    if traced.is_too_slow {
        return f64::MAX;
    }
    traced.steps as f64 / (pick.trial.input().len() + 100) as f64
}

pub fn largest_number(answer: &str) -> f64 {
    let numbers = answer.split_ascii_whitespace().flat_map(str::parse::<f64>);
    numbers
        .filter(|own| own.is_finite())
        .fold(0.0, |most, own| own.abs().max(most))
}
