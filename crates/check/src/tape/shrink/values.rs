//! The passes that make values simpler and leave the tape's structure to the generator.

use std::collections::BTreeMap;

use super::gate::Gate;
use super::integers::{irregular, least, toward};
use super::sequence;
use crate::tape::entry::{Entry, Kind};
use crate::tape::{characters, floats};

/// How many of the following numbers each number is paired with.
const NEIGHBOURS: usize = 6;

fn distance(entry: &Entry) -> u128 {
    entry.value.abs_diff(entry.draw.simplest())
}

fn numbers(tape: &[Entry]) -> Vec<usize> {
    (0..tape.len())
        .filter(|&index| tape[index].draw.kind == Kind::Integer)
        .collect()
}

pub fn zero_spans(gate: &mut Gate) {
    sequence::sweep(gate, 8, |gate, sequence, items| {
        let base = gate.best.clone();
        let changed = sequence
            .span(items.clone())
            .filter(|&index| base[index].is_value() && !base[index].is_simplest());
        let changes: Vec<(usize, i128)> = changed
            .map(|index| (index, base[index].draw.simplest()))
            .collect();
        items.len() > 1 && !changes.is_empty() && gate.offer_values(&base, changes)
    });
}

/// Lowers the entries at `indices`, which hold one value, and keeps them equal.
fn lower(gate: &mut Gate, indices: &[usize]) {
    let base = gate.best.clone();
    let entry = base[indices[0]];
    let mut set =
        |value: i128| gate.offer_values(&base, indices.iter().map(|&index| (index, value)));
    if entry.draw.is_float() {
        floats::simpler(entry.value, entry.draw.kind == Kind::Single)
            .into_iter()
            .any(set);
        return;
    }
    let (origin, mut value) = (entry.draw.simplest(), entry.value);
    // The first of each class of characters, then a few that stand for what lies beyond ASCII.
    let classes = [
        'a',
        'b',
        '0',
        '1',
        ' ',
        'A',
        '\n',
        '\u{80}',
        '\u{a0}',
        'é',
        '\u{800}',
        '\u{10000}',
    ];
    let firsts = match entry.draw.kind {
        Kind::Character => classes.map(characters::position_of).to_vec(),
        _ => vec![origin, origin.saturating_add(1), origin.saturating_sub(1)],
    };
    if firsts
        .into_iter()
        .any(|first| first != value && entry.draw.allows(first) && set(first))
    {
        return;
    }
    // Of two numbers on either side of 0, the positive one is simpler, and a negative one just below it in size.
    let mirrored = if value < 0 {
        value.saturating_neg()
    } else {
        1 - value
    };
    if entry.draw.allows(mirrored) && set(mirrored) {
        value = mirrored;
    }
    least(value.abs_diff(origin), |distance| {
        set(toward(origin, value, distance))
    });
}

pub fn lower_each(gate: &mut Gate) {
    let mut index = 0;
    while index < gate.best.len() && !gate.is_spent() {
        if gate.best[index].is_value() && !gate.best[index].is_simplest() {
            lower(gate, &[index]);
        }
        index += 1;
    }
}

/// The indices of each value that is not the simplest. Numbers from a narrow range most likely choose an operation, so
/// they go together only with those of their own label.
fn equal_values(tape: &[Entry]) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, entry) in tape.iter().enumerate() {
        if entry.is_value() && !entry.is_simplest() {
            let own_label =
                (entry.draw.width() < 8 && !entry.draw.is_float()).then_some(entry.draw.label);
            groups
                .entry((entry.rank(), entry.draw.kind as u8, own_label))
                .or_default()
                .push(index);
        }
    }
    groups.into_values().collect()
}

/// Calls `edit` for each group of equal values, until an edit changes the tape's length and so the indices.
fn for_equal_values(gate: &mut Gate, edit: impl Fn(&mut Gate, &[usize])) {
    let length = gate.best.len();
    for indices in equal_values(&gate.best) {
        if gate.best.len() == length && !gate.is_spent() {
            edit(gate, &indices);
        }
    }
}

pub fn lower_equal_values(gate: &mut Gate) {
    for_equal_values(gate, |gate, indices| {
        if indices.len() > 1 {
            lower(gate, indices);
        }
    });
}

pub fn other_values(gate: &mut Gate) {
    for_equal_values(gate, |gate, indices| {
        let base = gate.best.clone();
        let entry = base[indices[0]];
        if entry.draw.is_float() {
            return;
        }
        irregular(distance(&entry)).into_iter().any(|distance| {
            let value = toward(entry.draw.simplest(), entry.value, distance);
            gate.offer_values(&base, indices.iter().map(|&index| (index, value)))
        });
    });
}

/// Calls `edit` for each number that could be simpler, with each of the next few numbers.
fn for_pairs(gate: &mut Gate, edit: impl Fn(&mut Gate, &[Entry], usize, usize)) {
    let (length, numbers) = (gate.best.len(), numbers(&gate.best));
    let reach = if numbers.len() > 40 { 1 } else { NEIGHBOURS };
    for (position, &first) in numbers.iter().enumerate() {
        // The last number is often a parameter that all the others are measured against.
        let later = &numbers[position + 1..];
        for &second in later
            .iter()
            .take(reach)
            .chain(later.last().filter(|_| later.len() > reach))
        {
            if gate.best.len() != length || gate.is_spent() {
                return;
            }
            if [first, second]
                .iter()
                .all(|&index| gate.best[index].draw.kind == Kind::Integer)
                && !gate.best[first].is_simplest()
            {
                edit(gate, &gate.best.clone(), first, second);
            }
        }
    }
}

/// Moves the numbers at `indices` toward the simplest by one amount, which keeps their differences.
fn shift(gate: &mut Gate, base: &[Entry], indices: &[usize]) {
    let Some(most) = indices.iter().map(|&index| distance(&base[index])).min() else {
        return;
    };
    least(most, |left| {
        let moved = |&index: &usize| {
            (
                index,
                toward(base[index].value, base[index].draw.simplest(), most - left),
            )
        };
        gate.offer_values(base, indices.iter().map(moved))
    });
}

pub fn lower_together(gate: &mut Gate) {
    let large = |tape: &[Entry]| -> Vec<usize> {
        numbers(tape)
            .into_iter()
            .filter(|&index| distance(&tape[index]) > 8)
            .collect()
    };
    let base = gate.best.clone();
    shift(gate, &base, &large(&base));
    loop {
        let base = gate.best.clone();
        if !gate.offer_values(
            &base,
            large(&base)
                .into_iter()
                .map(|index| (index, base[index].value / 2)),
        ) {
            break;
        }
    }
    for_pairs(gate, |gate, base, first, second| {
        shift(gate, base, &[first, second])
    });
}

/// Lowers a number and gives the difference to a later one, which keeps their sum. Or the two change places.
pub fn move_amounts(gate: &mut Gate) {
    for_pairs(gate, |gate, base, first, second| {
        let (from, to) = (base[first], base[second]);
        if gate.offer_values(base, [(first, to.value), (second, from.value)]) {
            return;
        }
        least(distance(&from), |left| {
            let lowered = toward(from.draw.simplest(), from.value, left);
            let raised = to
                .draw
                .wrapped(to.value.wrapping_add(from.value.wrapping_sub(lowered)));
            gate.offer_values(base, [(first, lowered), (second, raised)])
        });
    });
}
