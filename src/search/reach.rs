//! Learns which cases a program is too slow for, from those that it has been too slow for.
//!
//! A case has some quantities: its sizes, and the magnitude of each field. When a run is too slow, the blame falls on those
//! that are greater than in any run that finished. Say that a brute force has managed N = 512 and fails at N = 4096. Cases
//! from about N = 1500 on, which is half way by ratio, are then left out. If it loops up to a value K, the same happens to K.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use foldhash::HashMap;

use crate::model::{Case, Source};

/// A case eight times as large may take so many times as long. That stops a quadratic program early, and few others.
const GROWTH: u32 = 40;
/// While no run has finished, the limits are given up after so many cases in a row have met them.
const MOST_REFUSALS: u32 = 12;
/// So many quick runs show what is usual. Later ones are looked at only if there are limits.
const TELLING_RUNS: u64 = 256;
/// A run that takes this long, and fifty times as long as usual, keeps too many quick ones waiting.
const DEAR: Duration = Duration::from_millis(5);
/// One in so many cases is let past a limit that may rest on a hiccup.
const RETRIES: u64 = 32;

type Quantities = Vec<(String, u32)>;

/// Cases that have at least all of these quantities are left out.
struct Limit {
    least: Quantities,
    /// Whether the run finished, and was only dear.
    is_doubtful: bool,
}

#[derive(Default)]
struct State {
    limits: Vec<Limit>,
    /// The most of each quantity in a run that finished.
    proven: HashMap<String, u32>,
    runs: u64,
    sum_of_logarithms: f64,
    slowest: Duration,
    refusals_in_a_row: u32,
    doubts: u64,
    times_given_up: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// As many cases as can be, so one that takes far longer than most is left out too.
    Many,
    /// Only a case that does not finish soon is left out, so that the result does not depend on the machine.
    Quick,
    /// Cases as large as can be.
    Far,
}

pub struct Reach {
    aim: Aim,
    least_patience: Duration,
    most_patience: Duration,
    state: Mutex<State>,
}

/// Exact up to 64, where one more may double the work. After that, four steps to each doubling.
fn coarse(magnitude: u64) -> u32 {
    match magnitude {
        ..=64 => magnitude as u32,
        _ => 40 + (4.0 * (magnitude as f64).log2()) as u32,
    }
}

fn quantities(case: &Case) -> Quantities {
    let spans = case.spans();
    let knows_no_field = spans.len() < 2;
    let magnitude = |least: i64, most: i64| least.unsigned_abs().max(most.unsigned_abs());
    let mut all = Vec::from_iter(
        spans
            .into_iter()
            .map(|span| (span.name, coarse(magnitude(span.least, span.most)))),
    );
    if knows_no_field {
        let numbers = case
            .text()
            .split_ascii_whitespace()
            .flat_map(str::parse::<i64>);
        all.push((
            String::new(),
            coarse(numbers.map(i64::unsigned_abs).max().unwrap_or(0)),
        ));
    }
    all
}

impl Limit {
    fn stops(&self, case: &Quantities) -> bool {
        let is_met = |(name, least): &(String, u32)| {
            case.iter()
                .any(|(own, value)| own == name && value >= least)
        };
        self.least.iter().all(is_met)
    }
}

impl State {
    fn usual(&self) -> Duration {
        match self.runs {
            0 => Duration::ZERO,
            runs => Duration::from_secs_f64((self.sum_of_logarithms / runs as f64).exp()),
        }
    }

    /// Half way from what is proven to each quantity that goes beyond it.
    fn blamed(&self, case: &Quantities) -> Quantities {
        let half_way = |(name, value): &(String, u32)| {
            let proven = self.proven.get(name).copied().unwrap_or(4);
            (*value > proven).then(|| (name.clone(), (proven + value).div_ceil(2)))
        };
        case.iter().filter_map(half_way).collect()
    }
}

impl Reach {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn patience(&self) -> Duration {
        let state = self.state();
        let known = if self.aim == Aim::Far {
            state.slowest
        } else {
            state.usual()
        };
        let least = self.least_patience * 4u32.pow(state.times_given_up.min(4));
        least.max((least + known * GROWTH).min(self.most_patience))
    }

    pub fn covers(&self, case: &Case) -> bool {
        let state = self.state();
        state.limits.is_empty() || {
            let own = quantities(case);
            !state.limits.iter().any(|limit| limit.stops(&own))
        }
    }

    /// The same, but now and then it lets a case past a limit, to see whether that is needed.
    pub fn admits(&self, case: &Case) -> bool {
        let state = &mut *self.state();
        if state.limits.is_empty() {
            return true;
        }
        let own = quantities(case);
        let met: Vec<&Limit> = state
            .limits
            .iter()
            .filter(|limit| limit.stops(&own))
            .collect();
        if met.iter().all(|limit| limit.is_doubtful) {
            state.refusals_in_a_row = 0;
            state.doubts += u64::from(!met.is_empty());
            return met.is_empty() || state.doubts.is_multiple_of(RETRIES);
        }
        state.refusals_in_a_row += 1;
        let starts_again =
            state.runs == 0 && state.refusals_in_a_row > MOST_REFUSALS && state.times_given_up < 3;
        if starts_again {
            state.limits.clear();
            state.times_given_up += 1;
        }
        starts_again
    }

    pub fn note_finished(&self, case: &Case, cost: Duration) {
        let state = &mut *self.state();
        let is_dear =
            self.aim == Aim::Many && state.runs >= 32 && cost > DEAR.max(state.usual() * 50);
        state.runs += 1;
        state.sum_of_logarithms += cost.as_secs_f64().max(1e-6).ln();
        state.slowest = state.slowest.max(cost);
        if !is_dear
            && state.runs > TELLING_RUNS
            && state.limits.is_empty()
            && case.text().len() < 256
        {
            return;
        }
        let own = quantities(case);
        if is_dear {
            let least = state.blamed(&own);
            if !least.is_empty() && !state.limits.iter().any(|limit| limit.stops(&own)) {
                state.limits.push(Limit {
                    least,
                    is_doubtful: true,
                });
            }
            return;
        }
        state
            .limits
            .retain(|limit| !(limit.is_doubtful && limit.stops(&own)));
        for (name, value) in own {
            let proven = state.proven.entry(name).or_default();
            *proven = value.max(*proven);
        }
    }

    pub fn note_too_slow(&self, case: &Case) {
        let (state, own) = (&mut *self.state(), quantities(case));
        let blamed = state.blamed(&own);
        state.limits.push(Limit {
            // With no one quantity to blame, it is all of them together.
            least: if blamed.is_empty() { own } else { blamed },
            is_doubtful: false,
        });
    }
}

/// How far the reference goes in the quick lanes and in the others, and how far a subject does that is only slow.
pub struct Reaches {
    pub quick: Reach,
    pub far: Reach,
    pub subject: Reach,
}

impl Reaches {
    /// `quick` is the aim of the quick lanes.
    pub fn new(source: &dyn Source, quick: Aim, most_patience: Duration) -> Self {
        // A source that keeps to no cap may have no smaller case to give.
        let reach = |aim, millis| Reach {
            aim,
            least_patience: if source.takes_caps() {
                Duration::from_millis(millis)
            } else {
                most_patience
            },
            most_patience,
            state: Mutex::default(),
        };
        Self {
            quick: reach(quick, 100),
            far: reach(Aim::Far, 250),
            subject: reach(Aim::Far, 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reach(aim: Aim) -> Reach {
        let (least_patience, most_patience) = (Duration::from_millis(100), Duration::from_secs(2));
        Reach {
            aim,
            least_patience,
            most_patience,
            state: Mutex::default(),
        }
    }

    fn case(words: usize, largest: u64) -> Case {
        Case::new(format!("{largest} ").repeat(words))
    }

    #[test]
    fn only_the_quantity_that_is_new_gets_the_blame() {
        let by_size = reach(Aim::Far);
        by_size.note_finished(&case(512, 1 << 40), Duration::from_millis(10));
        by_size.note_too_slow(&case(4096, 1 << 40));
        assert!(by_size.covers(&case(1200, 1 << 60)) && !by_size.covers(&case(1600, 1)));
        assert_eq!(by_size.patience(), Duration::from_millis(500));

        let by_value = reach(Aim::Quick);
        by_value.note_finished(&case(8, 100), Duration::ZERO);
        by_value.note_too_slow(&case(3, 100_000_000));
        assert!(by_value.covers(&case(5000, 50_000)) && !by_value.covers(&case(1, 200_000)));
    }

    #[test]
    fn a_limit_from_one_dear_run_goes_once_such_a_case_is_quick() {
        let (reach, quick) = (reach(Aim::Many), Duration::from_micros(50));
        (0..40).for_each(|_| reach.note_finished(&case(4, 9), quick));
        reach.note_finished(&case(20, 9), Duration::from_millis(80));
        assert_eq!((0..64).filter(|_| reach.admits(&case(20, 9))).count(), 2);
        reach.note_finished(&case(20, 9), quick);
        assert!(reach.covers(&case(20, 9)));
    }

    #[test]
    fn a_reference_that_has_finished_nothing_gets_more_time() {
        let reach = reach(Aim::Quick);
        reach.note_too_slow(&case(50, 9));
        assert_eq!(
            (0..).position(|_| reach.admits(&case(50, 9))),
            Some(MOST_REFUSALS as usize)
        );
        assert_eq!(reach.patience(), Duration::from_millis(400));
    }
}
