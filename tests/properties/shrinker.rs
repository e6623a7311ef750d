//! The tape shrinker's invariants, with proptest choosing the bounds, the thresholds and the seeds.

use counterspell::{Choices, inputs};
use proptest::prelude::*;

use crate::support::config;

/// What a search gave, and every value that its predicate was asked about.
#[derive(Debug, PartialEq)]
struct Search<T> {
    result: Option<T>,
    seen: Vec<T>,
}

fn search<T: Clone>(
    seed: u64,
    draw: impl FnMut(&mut Choices) -> T,
    is_wanted: impl Fn(&T) -> bool,
) -> Search<T> {
    let mut seen = Vec::new();
    let result = inputs(draw).seed(seed).find(|value| {
        seen.push(value.clone());
        is_wanted(value)
    });
    Search { result, seen }
}

/// Numbers of every width, which uniform ones are not.
fn number() -> impl Strategy<Value = i64> {
    prop_oneof![
        4 => -20..=20i64,
        8 => (any::<i64>(), 0..64u32).prop_map(|(number, shift)| number >> shift),
        1 => Just(i64::MIN),
        1 => Just(i64::MAX),
    ]
}

/// A lower bound, a threshold and an upper bound.
fn ascending() -> impl Strategy<Value = [i64; 3]> {
    [number(), number(), number()].prop_map(|mut numbers| {
        numbers.sort_unstable();
        numbers
    })
}

/// A search for a list of numbers in which enough reach a threshold. Some list always does.
#[derive(Clone, Copy, Debug)]
struct Task {
    seed: u64,
    low: i64,
    threshold: i64,
    high: i64,
    shortest: usize,
    longest: usize,
    needed: usize,
}

fn task() -> impl Strategy<Value = Task> {
    let lengths = (0..=4usize, 0..=30usize, 1..=4usize);
    (any::<u64>(), ascending(), lengths).prop_map(
        |(seed, [low, threshold, high], (shortest, spare, needed))| Task {
            seed,
            low,
            threshold,
            high,
            shortest,
            longest: shortest.max(needed) + spare,
            needed,
        },
    )
}

impl Task {
    fn draw(self, c: &mut Choices) -> Vec<i64> {
        c.list(self.shortest..=self.longest, |c| {
            c.int(self.low..=self.high)
        })
    }

    fn could_draw(self, list: &[i64]) -> bool {
        (self.shortest..=self.longest).contains(&list.len())
            && list
                .iter()
                .all(|item| (self.low..=self.high).contains(item))
    }

    fn wants(self, list: &[i64]) -> bool {
        list.iter().filter(|&&item| item >= self.threshold).count() >= self.needed
    }

    /// No order of size makes this one easy, since a remainder comes and goes as the items shrink.
    fn wants_remainder(self, list: &[i64]) -> bool {
        let sum: i128 = list.iter().map(|&item| i128::from(item)).sum();
        self.wants(list) && (sum - i128::from(self.high) * self.longest as i128) % 3 == 0
    }

    fn search(self, is_wanted: Predicate) -> Search<Vec<i64>> {
        search(self.seed, |c| self.draw(c), |list| is_wanted(self, list))
    }
}

type Predicate = fn(Task, &[i64]) -> bool;

const PREDICATES: [Predicate; 2] = [Task::wants, Task::wants_remainder];

/// A shorter list is simpler. Then the first item that differs decides, in the order 0, 1, -1, 2, -2.
fn size(list: &[i64]) -> (usize, Vec<(u64, bool)>) {
    let ranks = list.iter().map(|&item| (item.unsigned_abs(), item < 0));
    (list.len(), ranks.collect())
}

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn the_result_satisfies_the_predicate(task in task()) {
        for is_wanted in PREDICATES {
            let result = task.search(is_wanted).result;
            prop_assert!(result.as_ref().is_some_and(|list| is_wanted(task, list)), "{result:?}");
        }
    }

    #[test]
    fn the_predicate_sees_only_lists_within_their_bounds(task in task()) {
        for is_wanted in PREDICATES {
            for list in task.search(is_wanted).seen {
                prop_assert!(task.could_draw(&list), "{list:?}");
            }
        }
    }

    #[test]
    fn the_predicate_sees_only_draws_that_keep_to_the_earlier_ones(task in task()) {
        let draw = |c: &mut Choices| {
            let list = task.draw(c);
            let start = c.int(0..=list.len());
            let end = c.int(start..=list.len());
            let floor = list.first().copied().unwrap_or(task.low);
            let above = c.list(end - start..=end - start, |c| c.int(floor..=task.high));
            (list, start, end, above)
        };
        let found = search(task.seed, draw, |(list, start, end, _)| task.wants(&list[*start..*end]));
        prop_assert!(found.result.is_some());
        for (list, start, end, above) in found.seen {
            let floor = list.first().copied().unwrap_or(task.low);
            prop_assert!(task.could_draw(&list), "{list:?}");
            prop_assert!(start <= end && end <= list.len(), "{start}..{end} of {list:?}");
            prop_assert_eq!(above.len(), end - start);
            prop_assert!(above.iter().all(|item| (floor..=task.high).contains(item)), "{above:?}");
        }
    }

    #[test]
    fn a_threshold_ends_at_the_value_nearest_to_0(seed: u64, [low, threshold, high] in ascending()) {
        let numbers = || inputs(|c| c.int(low..=high)).seed(seed);
        prop_assert_eq!(numbers().find(|&n| n >= threshold), Some(0.clamp(threshold, high)));
        prop_assert_eq!(numbers().find(|&n| n <= threshold), Some(0.clamp(low, threshold)));
    }

    #[test]
    fn a_list_ends_with_no_item_that_could_be_removed(task in task()) {
        for is_wanted in PREDICATES {
            let list = task.search(is_wanted).result.unwrap();
            for index in 0..list.len() {
                let mut shorter = list.clone();
                shorter.remove(index);
                let would_do = task.could_draw(&shorter) && is_wanted(task, &shorter);
                prop_assert!(!would_do, "item {index} of {list:?}");
            }
        }
    }

    #[test]
    fn one_seed_gives_one_search(task in task()) {
        for is_wanted in PREDICATES {
            prop_assert_eq!(task.search(is_wanted), task.search(is_wanted));
        }
    }

    #[test]
    fn the_result_is_no_larger_than_any_failure_from_the_first_on(task in task()) {
        for is_wanted in PREDICATES {
            let Search { result, seen } = task.search(is_wanted);
            let result = result.unwrap();
            for failure in seen.iter().filter(|list| is_wanted(task, list)) {
                prop_assert!(size(&result) <= size(failure), "{result:?} after {failure:?}");
            }
        }
    }
}
