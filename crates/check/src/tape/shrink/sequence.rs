//! Finds the repeated parts of a tape, whether or not the generator marked them as a list.
//!
//! A list's items are siblings with one label. So are the first draws of each round of a hand-written loop, and the
//! rounds reach from one of those to the next.
//!
//! A loop such as `for _ in 0..n` loses a round only if `n` is lowered too. To find such a counter, lower a number by
//! one and see which entries the generator no longer asks for: they are the last round of each loop that it counts.
//! With two lists of `n` items, or the rows of a grid that is `n` wide, one deletion then takes an item from each.

use std::ops::Range;

use foldhash::HashSet;

use super::gate::Gate;
use crate::tape::entry::{Entry, Kind, Label, end_of};

/// Testing a number costs a run of the generator, so only the first so many are tested for being counters.
const MOST_COUNTERS: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    FirstItem,
    Counter,
}

/// An index on the tape, and how the entry there leads to a sequence.
pub type Key = (usize, Role);

pub struct Sequence {
    counter: Option<usize>,
    /// For each loop, where its rounds start, and where the last one ends. All are equally long.
    loops: Vec<Vec<usize>>,
    /// How many rounds may go before a bound is met.
    pub spare: usize,
}

impl Sequence {
    pub fn len(&self) -> usize {
        self.loops[0].len() - 1
    }

    pub fn is_counted_by(&self, index: usize) -> bool {
        self.counter == Some(index)
    }

    /// Where some items stand in the first loop.
    pub fn span(&self, items: Range<usize>) -> Range<usize> {
        self.loops[0][items.start]..self.loops[0][items.end]
    }

    /// `tape` without the items in `ranges`.
    pub fn without(&self, tape: &[Entry], ranges: &[Range<usize>]) -> Vec<Entry> {
        let mut is_kept = vec![true; tape.len()];
        for starts in &self.loops {
            for items in ranges {
                is_kept[starts[items.start]..starts[items.end]].fill(false);
            }
        }
        let mut tape = tape.to_vec();
        if let Some(counter) = self.counter {
            tape[counter].value -= ranges.iter().map(Range::len).sum::<usize>() as i128;
        }
        tape.into_iter()
            .zip(is_kept)
            .filter_map(|(entry, is_kept)| is_kept.then_some(entry))
            .collect()
    }

    /// `tape` without one item.
    pub fn without_item(&self, tape: &[Entry], item: usize) -> Vec<Entry> {
        self.without(tape, std::slice::from_ref(&(item..item + 1)))
    }

    pub fn find(gate: &mut Gate, (index, role): Key) -> Option<Self> {
        gate.best.get(index)?;
        match role {
            Role::FirstItem => Some(Self::starting_at(&gate.best, index)),
            Role::Counter => Self::counted_by(gate, index),
        }
    }

    fn starting_at(tape: &[Entry], first: usize) -> Self {
        let label = tape[first].draw.label;
        let siblings = siblings_from(tape, first);
        let mut starts: Vec<usize> = siblings
            .iter()
            .copied()
            .filter(|&index| tape[index].draw.label == label)
            .collect();
        // The last round ends where a label turns up that no earlier round had.
        let last = starts[starts.len() - 1];
        let (earlier, later) = siblings.split_at(siblings.partition_point(|&index| index <= last));
        let labels: HashSet<Label> = earlier
            .iter()
            .map(|&index| tape[index].draw.label)
            .collect();
        let in_round = later
            .iter()
            .take_while(|&&index| labels.contains(&tape[index].draw.label));
        starts.push(end_of(tape, *in_round.last().unwrap_or(&last)));

        let list = tape[..first]
            .last()
            .filter(|list| list.draw.kind == Kind::List && list.depth < tape[first].depth);
        let spare = list.map_or(starts.len() - 1, |list| {
            (list.value - list.draw.low) as usize
        });
        Self {
            counter: None,
            loops: vec![starts],
            spare,
        }
    }

    fn counted_by(gate: &mut Gate, counter: usize) -> Option<Self> {
        let tape = gate.best.clone();
        if !may_count(&tape, counter) {
            return None;
        }
        let mut lowered = tape.clone();
        lowered[counter].value -= 1;
        let used = gate.replay(lowered)?.used;

        let (mut loops, mut index) = (Vec::new(), counter + 1);
        while index < tape.len() {
            if used[index] {
                index += 1;
                continue;
            }
            let dropped: Vec<usize> = siblings_from(&tape, index)
                .into_iter()
                .take_while(|&index| !used[index])
                .collect();
            let (label, end) = (
                tape[index].draw.label,
                end_of(&tape, dropped[dropped.len() - 1]),
            );
            let per_round = dropped
                .iter()
                .filter(|&&index| tape[index].draw.label == label)
                .count();
            // These run backward, so that loops of different lengths line up at their ends.
            let before = (counter + 1..index)
                .rev()
                .take_while(|&other| tape[other].depth >= tape[index].depth);
            let alike = before.filter(|&other| {
                tape[other].depth == tape[index].depth && tape[other].draw.label == label
            });
            let starts = [end, index]
                .into_iter()
                .chain(alike.skip(per_round - 1).step_by(per_round));
            loops.push(starts.collect::<Vec<usize>>());
            index = end;
        }
        let boundaries = loops.iter().map(Vec::len).min()?;
        for starts in &mut loops {
            starts.truncate(boundaries);
            starts.reverse();
        }
        let spare = (tape[counter].value.abs_diff(tape[counter].draw.low))
            .min(boundaries as u128 - 1) as usize;
        Some(Self {
            counter: Some(counter),
            loops,
            spare,
        })
    }
}

/// The entry at `first` and its later siblings.
fn siblings_from(tape: &[Entry], first: usize) -> Vec<usize> {
    let inside = (first..tape.len()).take_while(|&index| tape[index].depth >= tape[first].depth);
    inside
        .filter(|&index| tape[index].depth == tape[first].depth)
        .collect()
}

fn may_count(tape: &[Entry], index: usize) -> bool {
    let Entry { draw, value, .. } = tape[index];
    draw.kind == Kind::Integer
        && value > draw.low.max(0)
        && value <= tape.len() as i128
        && index + 1 < tape.len()
}

/// Every place where a sequence may be, in the order of the tape.
fn keys(tape: &[Entry]) -> Vec<Key> {
    // For each open level: each label so far, where it first stood, and whether it is listed already.
    let mut levels: Vec<Vec<(Label, usize, bool)>> = Vec::new();
    let mut keys = Vec::new();
    for (index, entry) in tape.iter().enumerate() {
        levels.resize(entry.depth as usize + 1, Vec::new());
        let level = &mut levels[entry.depth as usize];
        match level.iter_mut().find(|known| known.0 == entry.draw.label) {
            Some((_, _, true)) => {}
            Some((_, first, is_listed)) => {
                keys.push((*first, Role::FirstItem));
                *is_listed = true;
            }
            None => {
                let is_item = tape[..index]
                    .last()
                    .is_some_and(|list| list.draw.kind == Kind::List && list.depth < entry.depth);
                keys.extend(is_item.then_some((index, Role::FirstItem)));
                level.push((entry.draw.label, index, is_item));
            }
        }
    }
    let counters = (0..tape.len())
        .filter(|&index| may_count(tape, index))
        .take(MOST_COUNTERS);
    keys.extend(counters.map(|index| (index, Role::Counter)));
    keys.sort_unstable();
    keys
}

/// Calls `edit` for each sequence of the best tape, outer ones first.
pub fn for_each(gate: &mut Gate, mut edit: impl FnMut(&mut Gate, Key, Sequence)) {
    let (mut waiting, mut accepted) = (keys(&gate.best).into_iter(), gate.accepted);
    while let Some(key) = waiting.next().filter(|_| !gate.is_spent()) {
        if let Some(sequence) = Sequence::find(gate, key) {
            edit(gate, key, sequence);
        }
        if gate.accepted > accepted {
            let later: Vec<Key> = keys(&gate.best)
                .into_iter()
                .filter(|&other| other > key)
                .collect();
            (waiting, accepted) = (later.into_iter(), gate.accepted);
        }
    }
}

/// Calls `edit` for spans of items: all of them, and then spans as wide as each power of two, the last span first.
/// Those widths keep a length's remainder, on which faults in blocked loops depend.
///
/// A width is given up after `patience` spans in a row for which `edit` says that it did not help.
pub fn sweep(
    gate: &mut Gate,
    patience: usize,
    edit: impl Fn(&mut Gate, &Sequence, Range<usize>) -> bool,
) {
    for_each(gate, |gate, key, mut sequence| {
        let mut width = sequence.len();
        while width > 0 {
            let (mut end, mut misses) = (sequence.len(), 0);
            while end > 0 && misses < patience && !gate.is_spent() {
                // The first span overlaps the second, and so is as wide as the others.
                let start = end.saturating_sub(width);
                misses += 1;
                if edit(gate, &sequence, start..(start + width).min(sequence.len())) {
                    let Some(changed) = Sequence::find(gate, key) else {
                        return;
                    };
                    (sequence, misses) = (changed, 0);
                }
                end = start.min(sequence.len());
            }
            width = width.min(sequence.len() + 1).next_power_of_two() / 2;
        }
    });
}
