//! The lanes of a search, as data: which there are, what each block of one holds, and how much each gets.
//!
//! A lane is a stream of cases of one kind. Against the clock, each gets a share of the measured time. By count, they take
//! turns in rounds, and each round has one block of each.

use std::time::Duration;

use super::climb::Goal;
use super::space::Space;
use crate::model::{Cap, Choices, Cost, Plan, Scale};

/// The first blocks search harder and reach the limits more often, since a slow program may see no others.
const OPENING: u64 = 4;
/// Each step shows whether the reference is likely to manage the next, at a fraction of the cost.
const CAPS: [u32; 3] = [512, 4096, 32768];
/// The blocks of largest cases that it takes to give each worst case a turn.
const WORST_BLOCKS: u64 = 8;
/// Each try at a step of the answer gives two cases.
pub const STEP_TRIES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    /// Tiny and small cases of every shape.
    Small,
    /// Mutants that the problem's own features guide. A dear subject gets the best of them in the small lane instead.
    Novel,
    /// Mutants that traced builds guide.
    Guided,
    /// Neighbours between which the answer changes.
    Steps,
    /// Cases that run by themselves, and under the sanitizers.
    Checked,
    Middle,
    /// Every size as large as it may be, up to this.
    Capped(u32),
    /// One size at its limit.
    Wide,
    /// Every size at its limit, the worst cases first.
    Largest,
    CheckedLargest,
    /// A small case that has climbed toward some goal, doubled up to the limits.
    Grown,
}

impl Lane {
    /// Whether its cases are meant to be quick, so that a slow one is left to the other lanes.
    pub fn is_quick(self) -> bool {
        matches!(
            self,
            Self::Small | Self::Novel | Self::Guided | Self::Steps | Self::Checked
        )
    }

    pub fn is_checked(self) -> bool {
        matches!(self, Self::Checked | Self::CheckedLargest)
    }

    /// Whether a case that the reference cannot answer is still worth a run, for crashes and time.
    pub fn runs_unanswered(self) -> bool {
        !self.is_quick() && self != Self::Middle
    }

    /// The lane whose leads it follows.
    pub fn below(self) -> Option<Self> {
        let lower = |cap: &u32| match self {
            Self::Capped(own) => *cap < own,
            lane => lane == Self::Largest,
        };
        CAPS.into_iter().rfind(lower).map(Self::Capped)
    }

    /// Gives each lane a sequence of choices of its own.
    pub fn number(self) -> u64 {
        match self {
            Self::Small => 0,
            Self::Novel => 1,
            Self::Middle => 2,
            Self::Wide => 3,
            Self::Largest => 4,
            Self::Guided => 5,
            Self::Steps => 6,
            Self::Checked => 7,
            Self::CheckedLargest => 8,
            Self::Grown => 9,
            Self::Capped(cap) => cap.into(),
        }
    }

    /// How far into a hunt its first turn comes. So small cases come first, and the sizes climb.
    pub fn start(self) -> Duration {
        Duration::from_millis(match self {
            Self::Small | Self::Novel => 0,
            Self::Middle => 40,
            Self::Steps | Self::Checked | Self::Guided | Self::Grown => 200,
            Self::Capped(cap) => 50 * u64::from(cap.ilog2() - 4),
            Self::Largest => 700,
            Self::Wide | Self::CheckedLargest => 900,
        })
    }
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Everything,
    /// Nothing above the small scale.
    Small,
    /// The slowest input. No answer is compared.
    Slow,
    /// Candidates for a judge's tests, which must all have answers.
    Tests,
}

pub struct Schedule<'s, 'a> {
    pub space: &'s Space<'a>,
    pub seed: u64,
    pub scope: Scope,
    pub subject_cost: Cost,
    /// Whether any case is worth a run under the sanitizers.
    pub scrutinizes: bool,
}

impl Schedule<'_, '_> {
    /// Whether looking at a candidate is cheaper than running it, so that the subject gets only the most novel.
    pub fn selects(&self) -> bool {
        self.space.has_observer && self.subject_cost > Cost::Free
    }

    /// What the blocks of the grown lane climb toward, in turn.
    pub fn goals(&self) -> Vec<Goal> {
        let Space {
            problem,
            guide,
            only_shape,
            ..
        } = self.space;
        let has_answers =
            self.scope != Scope::Slow && problem.jury.cost_of_answering() == Some(Cost::Process);
        let all = [
            (Goal::LargestNumber, has_answers),
            (
                Goal::Steps,
                guide.as_ref().is_some_and(|own| own.traces_the_subject),
            ),
            (Goal::LongestAnswer, has_answers),
        ];
        let can_grow = problem.source.can_grow() && only_shape.is_none();
        all.into_iter()
            .filter(|own| own.1 && can_grow)
            .map(|own| own.0)
            .collect()
    }

    /// Each lane that this search has, with its weight in the sharing of time. Small cases keep half.
    pub fn lanes(&self) -> Vec<(Lane, u32)> {
        let (space, source) = (self.space, &self.space.problem.source);
        let is_checked = self.scrutinizes && self.subject_cost == Cost::Process;
        let (is_large, is_hunt) = (self.scope != Scope::Small, self.scope == Scope::Everything);
        let has_steps = space.problem.jury.cost_of_answering() == Some(Cost::Process)
            && source.can_mutate()
            && space.only_shape.is_none();
        let climbs = is_hunt && source.takes_caps();
        let all = match self.scope {
            Scope::Slow => vec![
                (Lane::Capped(CAPS[1]), 1, source.takes_caps()),
                (Lane::Capped(CAPS[2]), 1, source.takes_caps()),
                (Lane::Grown, 2, !self.goals().is_empty()),
                (Lane::Largest, 4, true),
            ],
            _ => vec![
                (
                    Lane::Small,
                    if space.guide.is_some() { 18 } else { 43 },
                    true,
                ),
                (Lane::Guided, 25, space.guide.is_some()),
                (Lane::Checked, 4, is_checked),
                (Lane::Middle, 9, is_large),
                (Lane::Steps, 2, has_steps),
                (Lane::Capped(CAPS[0]), 3, climbs),
                (Lane::Capped(CAPS[1]), 7, climbs),
                (Lane::Capped(CAPS[2]), 5, climbs),
                (Lane::Grown, 6, is_hunt && !self.goals().is_empty()),
                (Lane::Wide, if climbs { 1 } else { 18 }, is_large),
                (Lane::Largest, 17, is_large),
                (Lane::CheckedLargest, 3, is_checked && is_hunt),
                (Lane::Novel, 1, space.has_observer && !self.selects()),
            ],
        };
        all.into_iter()
            .filter(|own| own.2)
            .map(|(lane, weight, _)| (lane, weight))
            .collect()
    }

    /// Which lanes give a round how many cases, in order. A guided block is a round by itself.
    pub fn round(&self, round: u64) -> Vec<(Lane, usize)> {
        // Small cases and large ones alternate at first, as a hunt of a few cases must meet both.
        let mut order = match (round, self.scope) {
            (0, Scope::Everything | Scope::Small) => {
                vec![(Lane::Small, 4), (Lane::Checked, 2), (Lane::Middle, 1)]
            }
            _ => Vec::new(),
        };
        if !order.is_empty() {
            order.extend(CAPS.map(|cap| (Lane::Capped(cap), 1)));
            order.extend([
                (Lane::Largest, 1),
                (Lane::Wide, 2),
                (Lane::Small, 8),
                (Lane::Checked, 6),
            ]);
        }
        let lanes = self.lanes();
        order.retain(|(lane, _)| lanes.iter().any(|(own, _)| own == lane));
        for (lane, _) in lanes {
            let early: usize = order
                .iter()
                .filter(|own| own.0 == lane)
                .map(|own| own.1)
                .sum();
            order.push((lane, self.in_a_round(lane, round).saturating_sub(early)));
        }
        order.retain(|&(_, cases)| cases > 0);
        order
    }

    /// The dearest lanes miss most of the later rounds.
    fn in_a_round(&self, lane: Lane, round: u64) -> usize {
        let (has_worst, has_observer) =
            (!self.space.worst_cases.is_empty(), self.space.has_observer);
        let once_in = |rounds| usize::from(round.is_multiple_of(rounds));
        match lane {
            Lane::Guided => 0,
            Lane::Grown if self.scope == Scope::Slow || round % OPENING == 1 => 2,
            Lane::Grown => 0,
            Lane::Steps => 2 * STEP_TRIES,
            Lane::Novel => self.search(round).0,
            Lane::Small if self.selects() => self.plans(lane, round).len() + self.search(round).1,
            _ if self.scope == Scope::Slow => self.plans(lane, round).len(),
            // Without features, more large cases could not be told from the first.
            Lane::Wide if self.scope == Scope::Tests && !has_observer && round > 0 => 0,
            Lane::Largest if self.scope == Scope::Tests && !has_observer => 0,
            Lane::Largest if has_worst && round >= WORST_BLOCKS => once_in(2),
            Lane::Largest if !has_worst && round >= OPENING => once_in(8),
            Lane::CheckedLargest | Lane::Capped(4097..) if round >= OPENING => once_in(4),
            _ if self.selects() => self.plans(lane, round).len(),
            _ => self.plans(lane, round).len() * self.rivals(lane, round),
        }
    }

    /// How many candidates a search by the problem's own features makes, and how many of them a dear subject gets.
    pub fn search(&self, block: u64) -> (usize, usize) {
        if block < OPENING {
            (8000, 116)
        } else {
            (1200, 154)
        }
    }

    /// How many candidates are made for each plan. A dear subject gets the most novel one.
    pub fn rivals(&self, lane: Lane, block: u64) -> usize {
        match lane {
            Lane::Small if self.space.has_observer => 3,
            Lane::Middle if self.space.has_observer && block < OPENING => 2,
            _ => 1,
        }
    }

    pub fn cap(&self, lane: Lane) -> Cap {
        match lane {
            Lane::Capped(cap) => Cap::Size(cap),
            Lane::Largest | Lane::CheckedLargest if self.scope != Scope::Tests => Cap::Lifted,
            _ => Cap::Usual,
        }
    }

    /// What the source is asked for in one block.
    pub fn plans(&self, lane: Lane, block: u64) -> Vec<Plan> {
        use Scale::{Largest, Long, Medium, Small, Tiny, Wide};
        let (has_observer, is_opening) = (self.space.has_observer, block < OPENING);
        let counts = match lane {
            Lane::Small if has_observer => vec![(Tiny, 24), (Small, 48)],
            // The tiny cases are soon used up.
            Lane::Small if block == 0 => vec![(Tiny, 48), (Small, 104)],
            Lane::Small => vec![(Tiny, 24), (Small, 128)],
            Lane::Middle if has_observer => vec![(Medium, if is_opening { 34 } else { 14 })],
            Lane::Middle => vec![(Medium, 72)],
            Lane::Checked => {
                let most = if self.scope == Scope::Small {
                    Small
                } else {
                    Medium
                };
                [(Small, 2), (Tiny, 1), (most, 1)].repeat(if block == 0 { 24 } else { 4 })
            }
            Lane::Wide if has_observer && is_opening => {
                vec![(Wide, 1), (Long, 1), (Wide, 20), (Long, 5)]
            }
            Lane::Wide if has_observer || self.scope == Scope::Tests => vec![(Wide, 7), (Long, 2)],
            Lane::Wide => vec![(Wide, 1), (Long, 1)],
            Lane::Capped(..=512) => vec![(Largest, 2), (Wide, 1), (Long, 1)],
            Lane::Largest if !self.space.worst_cases.is_empty() => vec![(Largest, 4)],
            Lane::Capped(_) | Lane::Largest | Lane::CheckedLargest => vec![(Largest, 1)],
            Lane::Novel | Lane::Guided | Lane::Steps | Lane::Grown => Vec::new(),
        };
        let (cap, mut plans) = (self.cap(lane), Vec::<Plan>::new());
        for &(scale, count) in &counts {
            let all: u64 = counts
                .iter()
                .filter(|own| own.0 == scale)
                .map(|own| own.1)
                .sum();
            let earlier = plans.iter().filter(|own| own.scale == scale).count() as u64;
            let shapes = (earlier..earlier + count)
                .map(|turn| self.shape(scale, block % (1 << 32), all, turn));
            plans.extend(shapes.map(|shape| Plan { shape, scale, cap }));
        }
        plans
    }

    /// The shapes take turns across blocks, so that each meets each scale early. A block has `count` cases of the scale.
    fn shape(&self, scale: Scale, block: u64, count: u64, turn: u64) -> usize {
        let Space {
            worst_cases,
            shapes,
            only_shape,
            ..
        } = self.space;
        let position = block * count + turn;
        match only_shape {
            Some(shape) => *shape,
            None if scale < Scale::Largest || worst_cases.is_empty() => {
                ((self.seed % 1024 * count + position) % *shapes as u64) as usize
            }
            None => {
                let others = (0..*shapes).filter(|shape| !worst_cases.contains(shape));
                let first_time = worst_cases
                    .iter()
                    .copied()
                    .chain(others)
                    .nth(position as usize);
                first_time.unwrap_or_else(|| Choices::branch(self.seed, position).below(*shapes))
            }
        }
    }
}
