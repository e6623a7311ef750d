//! How long each list with no bound of its own may be. It grows with the cases that have run, unless it makes them slow.
//!
//! To tell which list of a slow case is to blame, that case runs again once for each, with that list cut to one item.

use std::time::Duration;

use crate::tape::{Entry, Kind, Label, Limits, UNBOUNDED, item_bounds};

/// A byte counter in each of 16 lanes overflows at 4,096.
const LONGEST: usize = 4200;
/// A list stops growing once it makes a case take this long, or a cubic reference would soon seem to hang.
pub const SLOW: Duration = Duration::from_millis(250);
/// A list of up to so many items is never blamed.
const SHORT: usize = 8;

#[derive(Default)]
pub struct Growth {
    pub limits: Limits,
    /// The lists that are held back, each with its most items.
    pub held: Vec<(Label, usize)>,
    slow: Option<SlowCase>,
}

struct SlowCase {
    tape: Vec<Entry>,
    took: Duration,
    /// Each long list, with its length. The first `tried` have been cut.
    lists: Vec<(Label, usize)>,
    tried: usize,
    is_explained: bool,
}

fn is_unbounded(entry: &Entry) -> bool {
    entry.draw.kind == Kind::List && entry.draw.high == UNBOUNDED
}

/// Each list's label, and how many items it has beyond the least.
fn lists(tape: &[Entry]) -> impl Iterator<Item = (Label, usize)> {
    let lists = tape.iter().filter(|entry| is_unbounded(entry));
    lists.map(|list| (list.draw.label, (list.value - list.draw.low) as usize))
}

impl Growth {
    /// The slow start finds easy faults in small cases, and notices an exponential reference in time.
    pub fn begin_case(&mut self, number: u64) {
        self.limits.any = if number < 96 {
            2 + number as usize / 3
        } else {
            LONGEST
        };
    }

    pub fn allows(&self, tape: &[Entry]) -> bool {
        lists(tape).all(|(label, length)| length <= self.limits.own(label))
    }

    /// Lets lists grow past those of a case that is known to be quick enough.
    pub fn grow_past(&mut self, tape: &[Entry]) {
        for (label, length) in lists(tape) {
            let held = self.held.iter().find(|held| held.0 == label);
            let most = held.map_or(LONGEST.max(length), |held| held.1);
            let grown = (2 * length + Limits::FIRST).min(most);
            if grown > self.limits.own(label) {
                self.limits.set(label, grown);
            }
        }
    }

    pub fn is_probing(&self) -> bool {
        self.slow.is_some()
    }

    /// The case that must run next, if a slow one is being explained.
    pub fn probe(&self) -> Option<Vec<Entry>> {
        let slow = self.slow.as_ref()?;
        let mut tape = slow.tape.clone();
        for index in (0..tape.len()).rev() {
            if tape[index].draw.label == slow.lists[slow.tried].0
                && let [_, second, .., end] = item_bounds(&tape, index)[..]
            {
                tape.drain(second..end);
            }
        }
        Some(tape)
    }

    pub fn ran(&mut self, tape: &[Entry], took: Duration) {
        if let Some(slow) = self.slow.take() {
            return self.probed(slow, took);
        }
        if took <= SLOW {
            return self.grow_past(tape);
        }
        let mut lists: Vec<_> = lists(tape).filter(|list| list.1 > SHORT).collect();
        lists.sort_unstable_by(|a, b| b.cmp(a));
        lists.dedup_by_key(|list| list.0);
        if lists.len() < 2 {
            return lists.into_iter().for_each(|list| self.hold_back(list));
        }
        self.slow = Some(SlowCase {
            tape: tape.to_vec(),
            took,
            lists,
            tried: 0,
            is_explained: false,
        });
    }

    fn probed(&mut self, mut slow: SlowCase, took: Duration) {
        if took < slow.took * 2 / 3 {
            self.hold_back(slow.lists[slow.tried]);
            slow.is_explained = true;
        }
        slow.tried += 1;
        if slow.tried < slow.lists.len() {
            self.slow = Some(slow);
        } else if !slow.is_explained {
            slow.lists.into_iter().for_each(|list| self.hold_back(list));
        }
    }

    fn hold_back(&mut self, (label, length): (Label, usize)) {
        let most = (length * 3 / 4).min(self.limits.own(label));
        self.held.retain(|held| held.0 != label);
        self.held.push((label, most));
        self.limits.set(label, most);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tape::{Entropy, Recorder, Source, draw_value, values_behind};

    /// The limits of two lists after a case with 40 items in each, where `cost` gives milliseconds.
    fn limits_after(cost: fn(usize, usize) -> usize) -> Vec<usize> {
        type Pair = (Vec<u8>, Vec<u8>);
        let values = values_behind(&(vec![0; 40], vec![0; 40])).unwrap();
        let (mut growth, mut next) = (Growth::default(), Some(Recorder::of_values(values)));
        let mut labels = Vec::new();
        while let Some(mut recorder) = next {
            let (a, b): Pair = draw_value(&mut recorder, Label(0)).unwrap();
            labels = lists(&recorder.tape).map(|list| list.0).collect();
            growth.ran(
                &recorder.tape,
                Duration::from_millis(cost(a.len(), b.len()) as u64),
            );
            next = growth
                .probe()
                .map(|tape| Recorder::new(Source::edited(tape), Entropy::new(&[], 0)));
        }
        labels
            .iter()
            .map(|&label| growth.limits.own(label))
            .collect()
    }

    #[test]
    fn only_the_lists_that_cost_time_are_held_back() {
        assert_eq!(limits_after(|_, _| 1), [120, 120]);
        assert_eq!(limits_after(|_, b| 10 * b), [40, 30]);
        assert_eq!(limits_after(|a, _| 10 * a), [30, 40]);
        assert_eq!(limits_after(|a, b| a * b), [30, 30]);
        assert_eq!(limits_after(|a, b| 10 * a.max(b)), [30, 30]);
    }
}
