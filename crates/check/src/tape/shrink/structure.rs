//! The passes that delete, move and replace whole parts of a tape.

use std::ops::Range;

use super::gate::Gate;
use super::sequence::{self, Sequence};
use crate::tape::entry::{Entry, Kind, compare, end_of};

/// Passes that try every pair of items keep to sequences of up to so many.
const SHORT: usize = 16;

fn delete(gate: &mut Gate, sequence: &Sequence, items: Range<usize>) -> bool {
    items.len() <= sequence.spare && gate.offer_shorter(sequence.without(&gate.best, &[items]))
}

pub fn delete_spans(gate: &mut Gate) {
    sequence::sweep(gate, 8, delete);
}

pub fn delete_items(gate: &mut Gate) {
    sequence::sweep(gate, usize::MAX, delete);
}

/// Some items can go only together, as a push and its pop, or a block that keeps the length's remainder.
pub fn delete_pairs(gate: &mut Gate) {
    sequence::for_each(gate, |gate, _, sequence| {
        let length = sequence.len();
        for width in [2, 3, 4, 5, 6, 8, 16] {
            if (width..=length).any(|end| delete(gate, &sequence, end - width..end)) {
                return;
            }
        }
        for second in 2..length {
            for first in second.saturating_sub(if length <= SHORT { SHORT } else { 3 })..second - 1
            {
                let items = [first..first + 1, second..second + 1];
                if sequence.spare >= 2 && gate.offer_shorter(sequence.without(&gate.best, &items)) {
                    return;
                }
            }
        }
    });
}

/// Deletes an item and makes up for it: later indices move down, or the next item takes over its amount.
pub fn delete_and_adjust(gate: &mut Gate) {
    sequence::for_each(gate, |gate, key, mut sequence| {
        let mut item = sequence.len();
        while item > 0 && sequence.spare > 0 && !gate.is_spent() {
            item -= 1;
            if adjustments(&gate.best, &sequence, item)
                .into_iter()
                .any(|edited| gate.offer_shorter(edited))
            {
                let Some(changed) = Sequence::find(gate, key) else {
                    return;
                };
                (item, sequence) = (item.min(changed.len()), changed);
            }
        }
    });
}

fn adjustments(tape: &[Entry], sequence: &Sequence, item: usize) -> Vec<Vec<Entry>> {
    let is_number = |entry: &Entry| entry.draw.kind == Kind::Integer;
    let whole = sequence.span(0..sequence.len());
    let lowered = |is_lowered: &dyn Fn(usize, i128) -> bool| {
        let mut edited = tape.to_vec();
        for (index, entry) in edited.iter_mut().enumerate() {
            if is_number(entry)
                && entry.value > 0
                && is_lowered(index, entry.value)
                && !sequence.is_counted_by(index)
            {
                entry.value -= 1;
            }
        }
        sequence.without_item(&edited, item)
    };
    let past = |position: usize| position as i128 + 1..=sequence.len() as i128 + 1;
    let mut edits = vec![
        lowered(&|_, value| past(item).contains(&value)),
        lowered(&|_, value| past(item + 1).contains(&value)),
        lowered(&|index, _| !whole.contains(&index)),
        lowered(&|index, _| whole.contains(&index)),
    ];
    let last_number = |item: usize| {
        sequence
            .span(item..item + 1)
            .rfind(|&index| is_number(&tape[index]))
    };
    if item + 1 < sequence.len()
        && let (Some(from), Some(to)) = (last_number(item), last_number(item + 1))
    {
        let mut edited = tape.to_vec();
        edited[to].value = tape[to]
            .draw
            .wrapped(tape[to].value.wrapping_add(tape[from].value));
        edits.push(sequence.without_item(&edited, item));
    }
    edits
}

/// `part` of `tape`, moved to `depth`.
fn at_depth(part: &[Entry], depth: u32) -> impl Iterator<Item = Entry> {
    part.iter().map(move |entry| Entry {
        depth: entry.depth - part[0].depth + depth,
        ..*entry
    })
}

/// Puts a subtree in the place of an ancestor of its own kind.
pub fn hoist(gate: &mut Gate) {
    let mut outer = 0;
    while outer < gate.best.len() && !gate.is_spent() {
        let (Entry { draw, depth, .. }, end) = (gate.best[outer], end_of(&gate.best, outer));
        let helped = (outer + 1..end).any(|inner| {
            if gate.best[inner].draw.label != draw.label || gate.is_spent() {
                return false;
            }
            let mut edited = gate.best.clone();
            edited.splice(
                outer..end,
                at_depth(&gate.best[inner..end_of(&gate.best, inner)], depth),
            );
            gate.offer_shorter(edited)
        });
        outer += usize::from(!helped);
    }
}

/// Moves a list's items, or its last one, to the front of the next list of its kind.
pub fn join_lists(gate: &mut Gate) {
    let mut from = 0;
    while from < gate.best.len() && !gate.is_spent() {
        let (tape, list) = (&gate.best, gate.best[from]);
        let end = end_of(tape, from);
        if list.draw.kind == Kind::List
            && list.value > list.draw.low
            && let Some(to) =
                (end..tape.len()).find(|&index| tape[index].draw.label == list.draw.label)
        {
            let last_item = (from + 1..end)
                .rfind(|&index| tape[index].depth == list.depth + 1)
                .unwrap_or(end);
            let moved = |start: usize| {
                let mut edited = tape.clone();
                edited.splice(
                    to + 1..to + 1,
                    at_depth(&tape[start..end], tape[to].depth + 1),
                );
                edited.drain(start..end);
                edited
            };
            let (all, last) = (moved(from + 1), moved(last_item));
            let _ = gate.offer(all) || gate.offer(last);
        }
        from += 1;
    }
}

/// Puts simpler items first: all at once, or else two at a time.
pub fn sort_items(gate: &mut Gate) {
    sequence::for_each(gate, |gate, key, mut sequence| {
        let length = sequence.len();
        let item = |sequence: &Sequence, item: usize| sequence.span(item..item + 1);
        let reordered = |tape: &[Entry], sequence: &Sequence, order: &[usize]| {
            let mut edited = tape.to_vec();
            edited.splice(
                sequence.span(0..length),
                order
                    .iter()
                    .flat_map(|&at| &tape[item(sequence, at)])
                    .copied(),
            );
            edited
        };
        let mut order: Vec<usize> = (0..length).collect();
        order.sort_by(|&a, &b| {
            compare(
                &gate.best[item(&sequence, a)],
                &gate.best[item(&sequence, b)],
            )
        });
        if order.is_sorted() || gate.offer(reordered(&gate.best, &sequence, &order)) {
            return;
        }
        for second in (1..length).rev() {
            for first in
                (second.saturating_sub(if length <= SHORT { SHORT } else { 1 })..second).rev()
            {
                let ranks = |at: usize| gate.best[item(&sequence, at)].iter().map(Entry::rank);
                if gate.is_spent() || ranks(first).le(ranks(second)) {
                    continue;
                }
                let mut order: Vec<usize> = (0..length).collect();
                order.swap(first, second);
                if gate.offer(reordered(&gate.best, &sequence, &order)) {
                    match Sequence::find(gate, key) {
                        Some(changed) if changed.len() == length => sequence = changed,
                        _ => return,
                    }
                }
            }
        }
    });
}
