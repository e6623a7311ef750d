//! What a block is made of, as data. `stream.rs` carries it out, and explains the idea.

use crate::model::{Cost, Plan, Scale};

/// The cases that a subject gets from a block, unless it gets every candidate.
const KEPT: usize = 250;
/// The first blocks search harder and reach the limits more often, since a slow program may see no others.
const OPENING: u64 = 4;
/// This many small cases come first, so that an easy fault need not wait for a large one.
pub const BEFORE_EARLY: usize = 8;

/// A hunt's first blocks each end with so many worst cases, until it has had them all.
const WORST_CASES: usize = 3;

/// How many of the first `blocks` are guided ones, if there is a guide: numbers 2, 5, 7, 10, 13, 15 and so on.
///
/// With a short period, such as every third block, one of three shards would get them all. A ratio of two Fibonacci
/// numbers has no short period.
pub fn guided_before(blocks: u64) -> u64 {
    (u128::from(blocks) * 89 / 233) as u64
}

#[derive(Clone, Copy)]
pub enum Source {
    /// The generator, for a case that must not be passed over to save time.
    WorstCase(Plan),
    /// The generator, with this plan.
    Shape(Plan),
    /// Small cases of any shape, and mutants of those in the pool.
    Search,
}

/// So many candidates from one source, of which the most novel few are kept.
#[derive(Clone, Copy)]
pub struct Round {
    pub source: Source,
    pub candidates: usize,
    pub kept: usize,
    /// So many of those that show nothing new go to the subject too.
    pub spare: usize,
}

/// Each has a sequence of choices of its own in a block.
#[derive(Clone, Copy)]
pub enum PartId {
    Small,
    Search,
    Large,
    Early,
    WorstCases,
}

/// Rounds that share a sequence of choices, so that one part's cases do not depend on how another's were drawn.
pub struct Part {
    pub id: PartId,
    pub rounds: Vec<Round>,
}

pub struct Schedule {
    pub seed: u64,
    pub shapes: usize,
    /// The first is for the early case of the largest scale.
    pub worst_cases: Vec<usize>,
    pub has_observer: bool,
    pub subject_cost: Cost,
    /// Whether the subject is so quick that running a candidate costs little more than making it has.
    pub has_spares: bool,
    /// Whether every scale above the small one is left out.
    pub small_only: bool,
    /// Whether the first block has an early case of each large scale. Only a hunt can end before the usual ones.
    pub is_for_hunt: bool,
}

impl Schedule {
    /// Whether looking at a candidate is cheaper than running it, so that the subject gets only the kept ones.
    pub fn selects(&self) -> bool {
        self.has_observer && self.subject_cost > Cost::Free
    }

    /// How many cases the subject gets from `block`.
    pub fn block_len(&self, block: u64) -> usize {
        let given = |round: Round| {
            if self.selects() {
                round.kept + round.spare
            } else {
                round.candidates
            }
        };
        self.parts(block)
            .into_iter()
            .flat_map(|part| part.rounds)
            .map(given)
            .sum::<usize>()
            + self.early_scales(block).len()
    }

    /// The scales of the cases that come after the first [`BEFORE_EARLY`] of `block`.
    pub fn early_scales(&self, block: u64) -> &'static [Scale] {
        if self.is_for_hunt && block == 0 && !self.small_only {
            &Scale::ALL[2..]
        } else {
            &[]
        }
    }

    pub fn parts(&self, block: u64) -> Vec<Part> {
        let mut counts = self.counts(block);
        let left = KEPT - counts.iter().sum::<usize>();
        if !self.has_observer {
            // Nothing can guide a search, so its share goes to the shapes. The tiny cases are soon used up.
            let tiny = if block == 0 { left / 4 } else { 0 };
            let middling = if self.small_only {
                Scale::Small
            } else {
                Scale::Medium
            };
            counts[Scale::Tiny as usize] += tiny;
            counts[Scale::Small as usize] += left - left / 2;
            counts[middling as usize] += left / 2 - tiny;
        }
        let part = |id, scales: &[Scale]| Part {
            id,
            rounds: scales
                .iter()
                .flat_map(|&scale| self.rounds(block, scale, counts[scale as usize]))
                .collect(),
        };
        let mut parts = vec![
            part(PartId::Small, &Scale::ALL[..2]),
            part(PartId::Large, &Scale::ALL[2..]),
        ];
        if self.has_observer {
            let candidates = if block < OPENING { 8000 } else { 1200 };
            let search = Part {
                id: PartId::Search,
                rounds: vec![Round {
                    source: Source::Search,
                    candidates,
                    kept: left,
                    spare: if self.has_spares && block >= OPENING {
                        800
                    } else {
                        0
                    },
                }],
            };
            // A subject that gets thousands of candidates must not wait for the large cases until after them.
            parts.insert(if self.selects() { 1 } else { 2 }, search);
        }
        if self.is_for_hunt && !self.small_only {
            let done = (block as usize)
                .saturating_mul(WORST_CASES)
                .saturating_add(1);
            let round = |&shape: &usize| Round {
                source: Source::WorstCase(Plan {
                    shape,
                    scale: Scale::Largest,
                }),
                candidates: 1,
                kept: 1,
                spare: 0,
            };
            parts.push(Part {
                id: PartId::WorstCases,
                rounds: self
                    .worst_cases
                    .iter()
                    .skip(done)
                    .take(WORST_CASES)
                    .map(round)
                    .collect(),
            });
        }
        parts
    }

    /// How many cases of each scale come from the shapes.
    fn counts(&self, block: u64) -> [usize; 6] {
        let once_in = |blocks| usize::from(block.is_multiple_of(blocks));
        if self.small_only {
            [24, 48, 0, 0, 0, 0]
        } else if !self.worst_cases.is_empty() && block == 0 {
            [24, 48, 34, 6, 3, 0]
        } else if !self.worst_cases.is_empty() {
            [24, 48, 14, once_in(2), 1 - once_in(2), once_in(2)]
        } else if !self.has_observer && block > 0 {
            // With nothing to tell them apart, more large cases would mostly cost time.
            [24, 48, 14, 2, 1, once_in(4)]
        } else if block < OPENING {
            [24, 48, 34, 21, 6, 1]
        } else {
            [24, 48, 14, 7, 2, once_in(8)]
        }
    }

    /// The shapes take turns across blocks, so that each meets each scale early.
    fn rounds(&self, block: u64, scale: Scale, count: usize) -> impl Iterator<Item = Round> {
        let candidates = match scale {
            _ if !self.has_observer => 1,
            Scale::Tiny | Scale::Small => 3,
            Scale::Medium if block < OPENING => 2,
            _ => 1,
        };
        // A scale that comes in every other block would otherwise miss half of an even number of shapes.
        let laps = if self.worst_cases.is_empty() || scale <= Scale::Medium {
            block
        } else {
            block / 2
        };
        let first = (self.seed % 1024 + laps % (1 << 32)) * count as u64;
        (first..first + count as u64).map(move |turn| Round {
            source: Source::Shape(Plan {
                shape: (turn % self.shapes as u64) as usize,
                scale,
            }),
            candidates,
            kept: 1,
            spare: 0,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_features(worst_cases: Vec<usize>) -> Schedule {
        Schedule {
            seed: 5,
            shapes: 6,
            worst_cases,
            has_observer: false,
            subject_cost: Cost::Process,
            has_spares: false,
            small_only: false,
            is_for_hunt: false,
        }
    }

    #[test]
    fn every_block_gives_a_slow_subject_the_same_number_of_cases() {
        for worst_cases in [vec![], vec![1, 0]] {
            let schedule = without_features(worst_cases);
            assert!((0..12).all(|block| schedule.block_len(block) == KEPT));
        }
    }

    #[test]
    fn every_shape_soon_meets_every_scale() {
        let schedule = without_features(vec![1, 0]);
        let mut met = std::collections::BTreeSet::new();
        for round in (0..14)
            .flat_map(|block| schedule.parts(block))
            .flat_map(|part| part.rounds)
        {
            if let Source::Shape(plan) = round.source {
                met.insert((plan.shape, plan.scale));
            }
        }
        assert_eq!(met.len(), schedule.shapes * Scale::ALL.len());
    }
}
