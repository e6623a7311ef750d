//! A guided search's pool: the cases worth mutating, and how much each deserves it.
//!
//! A case comes in if it shows a new feature, or runs a loop more often than any case of its length has. It is chosen
//! the more often, the rarer its features are. Its mutants then make those common, and the search moves on.

use foldhash::{HashMap, HashSet};

use super::pool::Pick;
use crate::model::{Choices, Problem, Traced};

pub fn knob(name: &str, usual: f64) -> f64 {
    static ALL: std::sync::LazyLock<Vec<(String, f64)>> = std::sync::LazyLock::new(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("K_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    ALL.iter()
        .find(|(k, _)| k == name)
        .map_or(usual, |(_, v)| *v)
}

/// What a case showed that no earlier one had.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    None,
    /// A path, a pair of operands or a loop's record.
    Detail,
    /// A branch, or a new order of magnitude for how often one is taken.
    Branch,
}

/// A member is known by no more of the features that it showed first.
const OWN_MARKS: usize = 8;
/// A parent is the most deserving of so many members.
const RIVALS: usize = 4;

struct Member<'a, P: Problem> {
    pick: Pick<'a, P>,
    own_marks: Vec<u64>,
    records_held: u32,
    times_chosen: u32,
}

#[derive(Clone, Copy, Default)]
struct Sightings {
    count: u32,
    last_turn: u32,
}

pub struct Parents<'a, P: Problem> {
    members: Vec<Member<'a, P>>,
    sightings: HashMap<u64, Sightings>,
    /// For each loop and order of magnitude of an input's length, the greatest count and the member that has it.
    records: HashMap<(u32, u32), (u32, usize)>,
    /// Features that count for more.
    pub favoured: HashSet<u64>,
    /// Whether a long run is what makes a member deserving, and not a rare feature.
    pub seeks_long_runs: bool,
    turn: u32,
}

impl<'a, P: Problem> Parents<'a, P> {
    pub fn new() -> Self {
        Self {
            members: Vec::new(),
            sightings: HashMap::default(),
            records: HashMap::default(),
            favoured: HashSet::default(),
            seeks_long_runs: false,
            turn: 0,
        }
    }

    /// `parent` is the member that `pick` is a mutant of. With `is_wanted`, it comes in even if it shows nothing new.
    pub fn consider(
        &mut self,
        pick: &Pick<'a, P>,
        parent: Option<usize>,
        is_wanted: bool,
    ) -> Novelty {
        self.turn += 1;
        let (mut novelty, mut own_marks) = (Novelty::None, Vec::new());
        for &mark in &pick.features.marks {
            let sightings = self.sightings.entry(mark).or_default();
            if sightings.count == 0 {
                own_marks.push(mark);
                novelty = novelty.max(match Traced::is_branch(mark) {
                    true => Novelty::Branch,
                    false => Novelty::Detail,
                });
            }
            (sightings.count, sightings.last_turn) = (sightings.count + 1, self.turn);
        }
        let records_held = self.set_records(pick);
        if records_held > 0 {
            novelty = novelty.max(Novelty::Detail);
        }
        if novelty > Novelty::None || is_wanted {
            own_marks.sort_by_key(|&mark| (!self.favoured.contains(&mark), mark));
            own_marks.truncate(OWN_MARKS);
            self.members.push(Member {
                pick: kept(pick),
                own_marks,
                records_held,
                times_chosen: 0,
            });
        } else if let Some(parent) = parent.filter(|&parent| self.can_replace(parent, pick)) {
            self.members[parent].pick = kept(pick);
        }
        novelty
    }

    /// Returns how many it set, for the member that is about to be added.
    fn set_records(&mut self, pick: &Pick<P>) -> u32 {
        let (length, mut held) = (pick.trial.input().len().max(1).ilog2(), 0);
        for &(site, count) in &pick.features.traced.loops {
            let (record, holder) = self
                .records
                .entry((site, length))
                .or_insert((0, usize::MAX));
            if count > *record {
                if let Some(member) = self.members.get_mut(*holder) {
                    member.records_held -= 1;
                }
                (*record, *holder) = (count, self.members.len());
                held += 1;
            }
        }
        held
    }

    /// A shorter case with the same features runs faster, and more of its mutations touch what matters.
    fn can_replace(&self, index: usize, pick: &Pick<P>) -> bool {
        let member = &self.members[index];
        let is_shown = |mark| self.sightings[mark].last_turn == self.turn;
        member.records_held == 0
            && pick.trial.input().len() < member.pick.trial.input().len()
            && !member.own_marks.is_empty()
            && member.own_marks.iter().all(is_shown)
    }

    fn merit(&self, member: &Member<P>) -> f64 {
        if self.seeks_long_runs {
            return member.pick.steps_for_a_byte() * f64::from(member.records_held.min(1));
        }
        // Without this, a feature that every mutation destroys would stay rare for ever.
        let wear = f64::from(member.times_chosen) / 4.0;
        let rarity = |mark: &u64| {
            let weight = if self.favoured.contains(mark) {
                8.0
            } else {
                1.0
            };
            weight / (f64::from(self.sightings[mark].count) + wear)
        };
        let for_records = if member.records_held > 0 { 1.0 } else { 0.01 } / (4.0 + wear);
        let rarest = member
            .own_marks
            .iter()
            .map(rarity)
            .fold(for_records, f64::max);
        rarest / (member.pick.features.traced.steps as f64 + 1000.0).powf(knob("POW", 0.5))
    }

    /// The index of a member to mutate.
    pub fn choose(&mut self, choices: &mut Choices) -> Option<usize> {
        let rivals = if self.seeks_long_runs {
            16 * RIVALS
        } else {
            knob("RIVALS", 4.0) as usize
        };
        let merits = (0..rivals).filter_map(|_| {
            let index = choices.below(self.members.len());
            Some((index, self.merit(self.members.get(index)?)))
        });
        let (index, _) = merits.max_by(|a, b| a.1.total_cmp(&b.1))?;
        self.members.get_mut(index)?.times_chosen += 1;
        Some(index)
    }

    pub fn get(&self, index: usize) -> &Pick<'a, P> {
        &self.members[index].pick
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }
}

/// Without its marks, which would take most of the pool's memory.
fn kept<'a, P: Problem>(pick: &Pick<'a, P>) -> Pick<'a, P> {
    let mut kept = pick.clone();
    kept.features.marks = Vec::new();
    kept
}
