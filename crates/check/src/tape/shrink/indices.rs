//! The pass for a long list with a number beside it that points into it. Neither can shrink unless the other does.

use std::ops::Range;

use super::gate::Gate;
use super::sequence::{self, Sequence};
use crate::tape::entry::{Entry, Kind};

/// In a list of up to so many items, deleting one at a time does this job.
const SHORT: usize = 32;
/// Only the first so many numbers beside a list are taken for indices.
const MOST_INDICES: usize = 4;

/// Where on the tape the numbers stand that may point into `sequence`.
fn indices(tape: &[Entry], sequence: &Sequence) -> Vec<usize> {
    let items = sequence.span(0..sequence.len());
    let is_index = |&at: &usize| {
        let entry = &tape[at];
        let is_beside = entry.depth < tape[items.start].depth && !sequence.is_counted_by(at);
        is_beside && entry.draw.kind == Kind::Integer && entry.value > 1
    };
    if sequence.len() <= SHORT {
        return Vec::new();
    }
    (0..tape.len())
        .filter(is_index)
        .take(MOST_INDICES)
        .collect()
}

/// How far some items move an index, if it counts items and if it counts bytes.
fn widths(tape: &[Entry], sequence: &Sequence, items: Range<usize>) -> [i128; 2] {
    let entries = tape[sequence.span(items.clone())].iter();
    let extra: usize = entries.map(|entry| entry.bytes_in_text() - 1).sum();
    [items.len() as i128, (items.len() + extra) as i128]
}

pub fn delete_before_index(gate: &mut Gate) {
    // A number of any size is often made an index by a remainder.
    sequence::for_each(gate, |gate, _, sequence| {
        let length = gate.best.len();
        for at in indices(&gate.best, &sequence) {
            let base = gate.best.clone();
            if base.len() != length {
                return;
            }
            let wholes = widths(&base, &sequence, 0..sequence.len()).into_iter();
            let mut moduli = wholes.flat_map(|whole| [whole + 1, whole]);
            moduli.any(|modulus| gate.offer_values(&base, [(at, base[at].value % modulus)]));
        }
    });
    sequence::sweep(gate, 8, |gate, sequence, items| {
        let indices = indices(&gate.best, sequence);
        if indices.is_empty() || items.len() > sequence.spare {
            return false;
        }
        let ends = widths(&gate.best, sequence, 0..items.end);
        let amounts = widths(&gate.best, sequence, items.clone());
        // The gate drops the second try if both ways to count agree.
        ends.into_iter().zip(amounts).any(|(end, amount)| {
            let mut edited = gate.best.clone();
            let mut later = indices.clone();
            later.retain(|&at| edited[at].value >= end);
            later.iter().for_each(|&at| edited[at].value -= amount);
            !later.is_empty()
                && gate.offer_shorter(sequence.without(&edited, std::slice::from_ref(&items)))
        })
    });
}
