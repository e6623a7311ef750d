//! Restarts get a shrink out of a local minimum, by searching anew among smaller cases.
//!
//! Edits keep most of a case as it is, so they cannot reach a smaller case that fails for the same reason but looks
//! nothing like it. Features can. Those that the failing runs share, and that few other cases have, probably set the
//! fault off. A restart makes thousands of smaller cases, steers them toward those features and toward any rare one,
//! and runs the subject on only the most promising few.
//!
//! Say that a sort fails on a list of 40, and that every edit which shortens the list makes it pass. All failing runs
//! showed the feature "the pivot occurs three times", and 2% of random small lists show it. The restart keeps the short
//! lists that have it, mutates them, and soon offers `[1, 1, 1, 0]`. If that passes, the feature becomes less suspect,
//! and the next offer bets on another.

use super::evidence::{Aim, Evidence};
use super::gate::{Focus, ShrinkGate};
use crate::model::{Bid, Choices, Cost, Error, Features, Gate, Plan, Scale, Size};
use crate::problem::{Problem, Trial};
use crate::search::evolve::{self, Candidate, Novelty, Parents, Strategy};
use crate::search::pick::Pick;

/// The fresh cases that tell how rare each feature is.
const SAMPLES: usize = 1500;
/// The cases that are then made from the most promising ones.
const STEERED: usize = 8_000;
/// Without a free probe, a sample is only worth making if the subject may see it.
const UNGUIDED_SAMPLES: usize = 200;

/// A heavier failing case would take too long to mutate.
const LIGHT: f64 = 0.001;

/// A generator's plan and first choices, which set a case's sizes and outline. Cases that share them are alike.
#[derive(Clone, Copy)]
struct Prefix {
    plan: Plan,
    bytes: [u8; 24],
}

impl Prefix {
    fn any(shapes: usize, choices: &mut Choices) -> Self {
        let plan = Plan::new(
            choices.below(shapes),
            choices.pick(&[Scale::Tiny, Scale::Small]),
        );
        Self {
            plan,
            bytes: [0; 24],
        }
        .redrawn_from(0, choices)
    }

    fn redrawn_from(mut self, start: usize, choices: &mut Choices) -> Self {
        self.bytes[start..].fill_with(|| choices.seed() as u8);
        self
    }

    fn generate<'a>(self, problem: &'a Problem, choices: &mut Choices) -> Result<Trial<'a>, Error> {
        Trial::generate(
            problem,
            self.plan,
            &mut Choices::opening_with(&self.bytes, choices.seed()),
        )
    }
}

/// How promising a case with these marks is. The pool's sightings are those of the samples.
fn score(pool: &Parents, marks: &[u64], evidence: &Evidence, aim: Aim) -> f64 {
    let rarity = |mark| (SAMPLES as f64 / f64::from(pool.sightings(mark) + 3)).sqrt();
    let worth = |&mark: &u64| rarity(mark) * evidence.suspicion(mark, aim);
    marks.iter().map(worth).sum()
}

/// Keeps a case that is the most promising so far for any of its features, among those of its first dimension.
struct Restart<'g, 's, 'a> {
    gate: &'g ShrinkGate<'s, 'a>,
    turn: usize,
    /// That of the case which is being considered.
    prefix: Prefix,
    /// For each member, its prefix and the score that it had when it came in.
    members: Vec<(Prefix, f64)>,
    /// Cases with no features. They may be offered, but as parents they would crowd out those with rare ones.
    featureless: Vec<Pick<'a>>,
}

impl<'a> Restart<'_, '_, 'a> {
    /// When the focus is on content, cases of smaller dimensions have had their turn.
    fn is_wanted(&self, size: &Size) -> bool {
        let ShrinkGate {
            focus, size: best, ..
        } = self.gate;
        focus.is_smaller(size, best)
            && (*focus == Focus::Dimensions || !Focus::Dimensions.is_smaller(size, best))
    }

    fn observed(&self, trial: Trial<'a>, prefix: Prefix) -> Result<Pick<'a>, Error> {
        let space = self.gate.space;
        space.observed(Pick::fresh(space.checked(trial)?, prefix.plan))
    }

    fn score(&self, pool: &Parents, pick: &Pick) -> f64 {
        let (marks, evidence) = (&pick.features.marks, &self.gate.evidence);
        score(pool, marks, evidence, Aim::LikeTheFailures)
    }
}

impl<'a> Strategy<'a> for Restart<'_, '_, 'a> {
    /// A third of the cases are mutants of a parent, a third start as a parent did, and a third are fresh. One in 32 is a
    /// mutant of the failing case instead.
    fn propose(
        &mut self,
        parents: &Parents<'a>,
        choices: &mut Choices,
    ) -> Result<Option<Candidate<'a>>, Error> {
        let (space, best, turn) = (self.gate.space, &self.gate.best.trial, self.turn);
        self.turn += 1;
        let rivals = [(); 3].map(|()| choices.below(self.members.len()));
        let parent = parents.tournament(rivals, |index, _| self.members[index].1);
        self.prefix = match parent {
            Some(index) if turn % 3 != 2 => {
                (self.members[index].0).redrawn_from(choices.within(4..=24), choices)
            }
            _ => Prefix::any(space.shapes, choices),
        };
        let trial = match parent {
            _ if turn % 32 == 1 && best.load() < LIGHT => best.mutated(choices),
            Some(index) if turn % 3 == 0 => parents.members[index].trial.mutated(choices),
            _ => Some(self.prefix.generate(space.problem, choices)?),
        };
        match trial.filter(|trial| self.is_wanted(&trial.size())) {
            Some(trial) => Ok(Some(Ok(self.observed(trial, self.prefix)?).into())),
            None => Ok(None),
        }
    }

    fn bids(&self, parents: &Parents<'a>, pick: &Pick<'a>) -> Vec<Bid> {
        let dimension = pick.trial.size().first().copied().unwrap_or(0);
        let score = self.score(parents, pick);
        let key = |&mark: &u64| Features::key("size", &[dimension as usize, mark as usize]);
        let keys = pick.features.marks.iter().map(key);
        keys.map(|key| Bid::new(key, score)).collect()
    }

    fn admit(
        &mut self,
        parents: &Parents<'a>,
        pick: &Pick<'a>,
        won: &[usize],
    ) -> (Novelty, Option<Pick<'a>>) {
        if pick.features.marks.is_empty() && self.featureless.len() < UNGUIDED_SAMPLES {
            self.featureless.push(pick.clone());
        }
        if won.is_empty() {
            return (Novelty::None, None);
        }
        self.members.push((self.prefix, self.score(parents, pick)));
        (Novelty::Detail, Some(pick.clone()))
    }
}

/// Looks for a failing case that is smaller within the gate's focus. Says whether it found one.
pub fn find_smaller(gate: &mut ShrinkGate) -> Result<bool, Error> {
    // With no features it could only offer random cases, which is not worth a program's runs.
    if !gate.space.has_observer && gate.subject.cost() == Cost::Process {
        return Ok(false);
    }
    let choices = &mut Choices::seeded(gate.best.trial.fingerprint());
    // The second pool is steered by what the first one's runs have ruled out.
    for _ in 0..2 {
        if gate.is_spent() {
            break;
        }
        let pool = fill_pool(gate, choices)?;
        let outer = gate.begin_pass("restart");
        let found = offer_the_best(gate, pool);
        gate.begin_pass(outer);
        if found {
            return Ok(true);
        }
    }
    Ok(false)
}

fn offer_the_best<'a>(gate: &mut ShrinkGate<'_, 'a>, mut pool: Parents<'a>) -> bool {
    let mut waiting = std::mem::take(&mut pool.members);
    waiting.sort_by_cached_key(|pick| pick.trial.size());
    let offers = if gate.focus == Focus::Dimensions {
        40
    } else {
        25
    };
    for offer in 0..offers {
        // Each run changes the evidence, and with it the best bet. Of equal bets, the smallest goes first.
        let aim = if offer % 3 == 2 {
            Aim::Untried
        } else {
            Aim::LikeTheFailures
        };
        let scores = waiting
            .iter()
            .map(|pick| score(&pool, &pick.features.marks, &gate.evidence, aim));
        let Some((index, _)) = scores.enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1)) else {
            break;
        };
        if gate.offer_trial(waiting.remove(index).trial) {
            return true;
        }
    }
    false
}

fn fill_pool<'a>(gate: &ShrinkGate<'_, 'a>, choices: &mut Choices) -> Result<Parents<'a>, Error> {
    let (space, mut pool) = (gate.space, Parents::default());
    let mut restart = Restart {
        gate,
        turn: 0,
        prefix: Prefix {
            plan: Plan::new(0, Scale::Tiny),
            bytes: [0; 24],
        },
        members: Vec::new(),
        featureless: Vec::new(),
    };
    let (sample_count, turns) = match space.has_observer {
        true => (SAMPLES, STEERED),
        false => (UNGUIDED_SAMPLES, 0),
    };
    let mut samples = Vec::new();
    while samples.len() < sample_count && !gate.is_spent() {
        let prefix = Prefix::any(space.shapes, choices);
        let sample = restart.observed(prefix.generate(space.problem, choices)?, prefix)?;
        pool.see(&sample.features.marks);
        samples.push((sample, prefix));
    }
    for (sample, prefix) in samples {
        if restart.is_wanted(&sample.trial.size()) {
            restart.prefix = prefix;
            evolve::consider(&mut restart, &mut pool, &sample);
        }
    }
    for turn in 0..turns {
        // If nothing small enough has turned up in all this time, this case is about as small as they come.
        if pool.members.is_empty() && turn > SAMPLES {
            break;
        }
        evolve::next_batch(&mut restart, &mut pool, choices, &|| false)?;
    }
    pool.members.append(&mut restart.featureless);
    Ok(pool)
}
