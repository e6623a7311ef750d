//! Mutates a tape that has lists. An item that is put in empty gets fresh values when the tape is replayed.

use crate::tape::bias::{any_value, length_in, near};
use crate::tape::entropy::Entropy;
use crate::tape::entry::{Draw, Entry, Kind, Label, item_bounds};

/// Repeating items adds at most so many entries.
const MOST_ADDED: usize = 10_000;

/// `other` is a tape of the same generator, from which items may be taken.
pub fn mutate_tree(tape: &mut Vec<Entry>, other: &[Entry], entropy: &mut Entropy) {
    for _ in 0..entropy.pick(&[1, 1, 1, 1, 2, 2, 3, 5]) {
        let list = choose(tape, |entry| entry.draw.kind == Kind::List, entropy);
        match (list, choose(tape, Entry::is_value, entropy)) {
            (_, Some(index)) if list.is_none() || entropy.chance(55) => {
                edit_value(tape, index, entropy)
            }
            (Some(list), _) => edit_list(tape, list, other, entropy),
            _ => {}
        }
    }
}

/// Half of the time it takes one of the outermost, since a parameter would hardly ever be chosen among a list's items.
pub fn choose(
    tape: &[Entry],
    is_fit: impl Fn(&Entry) -> bool,
    entropy: &mut Entropy,
) -> Option<usize> {
    let fit = || (0..tape.len()).filter(|&index| is_fit(&tape[index]));
    let deepest = match entropy.chance(50) {
        true => fit().map(|index| tape[index].depth).min()?,
        false => u32::MAX,
    };
    let mut candidates = fit().filter(|&index| tape[index].depth <= deepest);
    let count = candidates.clone().count();
    candidates.nth(entropy.below(count))
}

fn edit_value(tape: &mut [Entry], index: usize, entropy: &mut Entropy) {
    let Entry { draw, value, .. } = tape[index];
    let other = tape[entropy.below(tape.len())];
    let step = 1 + entropy.below(16) as i128;
    let new = match entropy.below(10) {
        0 | 1 => near(&draw, value, entropy),
        2 => value.saturating_add(entropy.pick(&[-step, step])),
        3 if !draw.is_float() => draw.low.wrapping_add_unsigned(entropy.wide(draw.width())),
        4 | 5 if other.draw.kind == draw.kind => other.value,
        _ => any_value(&draw, tape, entropy),
    };
    // A key or a delimiter means the same wherever it stands.
    if entropy.chance(10) {
        let alike = |entry: &&mut Entry| (entry.draw.kind, entry.value) == (draw.kind, value);
        tape.iter_mut()
            .filter(alike)
            .for_each(|entry| entry.value = new);
    }
    tape[index].value = new;
}

/// Some neighbouring items of the list at `list`, mostly few.
fn some_items(tape: &[Entry], list: usize, entropy: &mut Entropy) -> std::ops::Range<usize> {
    let bounds = item_bounds(tape, list);
    let length = bounds.len() - 1;
    let most = entropy.pick(&[1, 1, 2, 4, 16, length]).min(length);
    let count = (1 + entropy.below(most)).min(length);
    let first = entropy.below(length - count + 1);
    bounds[first]..bounds[first + count]
}

fn edit_list(tape: &mut Vec<Entry>, list: usize, other: &[Entry], entropy: &mut Entropy) {
    let Entry { draw, depth, .. } = tape[list];
    let (bounds, span) = (item_bounds(tape, list), some_items(tape, list, entropy));
    let (start, end) = (bounds[0], bounds[bounds.len() - 1]);
    let anywhere = entropy.pick(&bounds);
    let at = entropy.pick(&[anywhere, anywhere, anywhere, start, end]);
    let is_alike = |entry: &Entry| entry.draw.label == draw.label && entry.depth == depth;
    let from = choose(other, is_alike, entropy);
    let (replaced, items) = match (entropy.below(10), from) {
        (0 | 1, _) => (span, Vec::new()),
        (2, _) if entropy.chance(50) => (start..at, Vec::new()),
        (2, _) => (at..end, Vec::new()),
        (3, _) => (at..at, tape[span].to_vec()),
        (4, _) => {
            let most = entropy.pick(&[40, 40, 40, MOST_ADDED / 2]);
            let times = length_in(1, most.min(MOST_ADDED / span.len().max(1)), entropy);
            (span.end..span.end, tape[span].repeat(times))
        }
        (5 | 6, Some(from)) => {
            let taken = other[some_items(other, from, entropy)].to_vec();
            (if entropy.chance(50) { span } else { at..at }, taken)
        }
        _ => {
            let empty = Entry {
                draw: Draw::new(Label::default(), Kind::Group, 0, 0),
                value: 0,
                depth: depth + 1,
            };
            (at..at, vec![empty; entropy.pick(&[1, 1, 1, 2, 2, 3, 4, 8])])
        }
    };
    tape.splice(replaced, items);
}
