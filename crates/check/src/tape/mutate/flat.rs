//! Mutates a tape that has no lists or groups. Whatever the edit, the generator then makes a case of it.
//!
//! A *round* reaches from one entry to the next with its label, as one turn of a loop does.

use crate::tape::entropy::Entropy;
use crate::tape::entry::Entry;

pub fn mutate(tape: &mut Vec<Entry>, entropy: &mut Entropy) {
    for _ in 0..[1, 1, 1, 1, 2, 2, 3, 4][below(8, entropy)] {
        if !tape.is_empty() {
            edit(tape, entropy);
        }
    }
}

fn below(count: usize, entropy: &mut Entropy) -> usize {
    entropy.up_to(count.saturating_sub(1) as u64) as usize
}

fn edit(tape: &mut Vec<Entry>, entropy: &mut Entropy) {
    let mut index = below(tape.len(), entropy);
    // Sizes and parameters are drawn once, and would hardly ever be chosen among the items of a list.
    if below(6, entropy) == 0 {
        let is_first = |&at: &usize| {
            tape[..at]
                .iter()
                .all(|earlier| earlier.draw.label != tape[at].draw.label)
        };
        let firsts: Vec<usize> = (0..tape.len()).filter(is_first).collect();
        index = firsts[below(firsts.len(), entropy)];
    }
    let Entry { draw, value, .. } = tape[index];
    let alike: Vec<usize> = (0..tape.len())
        .filter(|&at| tape[at].draw.label == draw.label)
        .collect();
    let position = alike.partition_point(|&at| at < index);
    let rounds = (1 + below(1 << below(4, entropy), entropy)).min(alike.len() - position);
    let span = index
        ..alike
            .get(position + rounds)
            .copied()
            .unwrap_or(alike[alike.len() - 1] + 1);
    let other = alike[below(alike.len(), entropy)];
    let any = draw.low + i128::from(entropy.up_to(draw.width() as u64));
    match below(12, entropy) {
        0..=2 => tape[index].value = any,
        3 => tape[index].value = value + [1, -1][below(2, entropy)],
        4 => tape[index].value = [draw.low, draw.high, draw.simplest()][below(3, entropy)],
        5 => tape[index].value = tape[other].value,
        6 => (tape[index].value, tape[other].value) = (tape[other].value, value),
        7 | 8 => {
            let filler = [value, any][below(2, entropy)];
            for &at in &alike[position..position + rounds] {
                tape[at].value = filler;
            }
        }
        9 => {
            tape.drain(span);
            recount(&mut tape[..alike[0]], -(rounds as i128), entropy);
        }
        _ => {
            let (copy, place) = (tape[span].to_vec(), [index, other][below(2, entropy)]);
            tape.splice(place..place, copy);
            recount(&mut tape[..alike[0]], rounds as i128, entropy);
        }
    }
}

/// A loop's count is among the draws before it, most likely the first or the last. If it stays, later items shift instead.
fn recount(before: &mut [Entry], change: i128, entropy: &mut Entropy) {
    let at = [0, before.len().wrapping_sub(1), usize::MAX][below(3, entropy)];
    if let Some(count) = before.get_mut(at) {
        count.value += change;
    }
}
