//! Positions on the spiral, without walking it.

use super::case::{Case, Direction, Spell, capacity};

/// The spiral number of the cell `down` rows below and `right` columns to the right of the centre.
///
/// Ring k starts at (2k - 1)², and has four sides of 2k cells: left, bottom, right, top.
pub fn spiral_number(down: isize, right: isize) -> usize {
    let k = down.abs().max(right.abs());
    let (side, offset) = match (down, right) {
        (0, 0) => return 0,
        _ if down == -k => (3, k - 1 - right),
        _ if right == -k => (0, down + k - 1),
        _ if down == k => (1, right + k - 1),
        _ => (2, k - 1 - down),
    };
    ((2 * k - 1).pow(2) + 2 * k * side + offset) as usize
}

/// The index in the line of marbles (the spiral number less one) of the cell `k` steps from the centre.
#[inline(always)]
pub fn struck_index(direction: Direction, k: usize) -> usize {
    let eighths = [6, 2, 0, 4][direction as usize - 1];
    4 * k * k - 3 * k + eighths * k - 1
}

/// The indices that a spell strikes, in rising order.
#[inline(always)]
pub fn struck(spell: Spell) -> impl DoubleEndedIterator<Item = usize> {
    (1..spell.reach + 1).map(move |k| struck_index(spell.direction, k))
}

/// The board's cells in spiral order, empty ones included.
pub fn unwind(case: &Case) -> Vec<u8> {
    let half = case.side() as isize / 2;
    let mut line = vec![0; capacity(case.side()) + 1];
    for (down, row) in (-half..).zip(case.grid().chunks(case.side())) {
        for (right, &marble) in (-half..).zip(row) {
            line[spiral_number(down, right)] = marble;
        }
    }
    line.remove(0);
    line
}
