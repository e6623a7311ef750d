//! Outlines of ice: which cells a board should have left at the end.

use super::grid::{beside, offset, turned};
use crate::model::Choices;

pub type Outline = Vec<bool>;

fn drawn(side: usize, mut icy: impl FnMut(usize, usize) -> bool) -> Outline {
    (0..side * side)
        .map(|cell| icy(cell / side, cell % side))
        .collect()
}

/// Any of the outline's eight turned and mirrored forms, most often the one that faces a scan from the top.
pub fn reoriented(mut outline: Outline, side: usize, choices: &mut Choices) -> Outline {
    for _ in 0..choices.pick(&[0, 0, 0, 1, 2, 3]) {
        outline = turned(&outline, side, side.ilog2() as u8);
    }
    if choices.chance(50) {
        outline.chunks_mut(side).for_each(<[bool]>::reverse);
    }
    outline
}

pub fn scattered(side: usize, percent: usize, choices: &mut Choices) -> Outline {
    drawn(side, |_, _| choices.chance(percent))
}

pub fn spiral(side: usize, _: &mut Choices) -> Outline {
    // Concentric rings, each cut open below its top-left corner and bridged to the next.
    drawn(side, |r, c| {
        let ring = r.min(c).min(side - 1 - r).min(side - 1 - c);
        (ring % 2 == 0) != (c == ring && r == ring + 1)
    })
}

pub fn snake(side: usize, _: &mut Choices) -> Outline {
    drawn(side, |r, c| {
        r % 2 == 0 || c == if r % 4 == 1 { side - 1 } else { 0 }
    })
}

/// Bands that each zigzag from one side to the other, joined at alternate ends.
pub fn meander(side: usize, choices: &mut Choices) -> Outline {
    let period = choices.pick(&[4, 4, 4, 8]).min(side);
    drawn(side, |r, c| match (r % period, r / period % 2) {
        (row, band) if row == period - 1 => c == [side - 2, 0][band],
        (row, band) => c % 2 == 0 || (c < side - 1 && row == [0, period - 2][(c / 2 + band) % 2]),
    })
}

pub fn comb(side: usize, choices: &mut Choices) -> Outline {
    let spine = choices.pick(&[0, side / 2, side - 1]);
    drawn(side, |r, c| r == spine || c % 2 == 0)
}

/// Grows from one cell, never closing a loop.
pub fn tree(side: usize, choices: &mut Choices) -> Outline {
    let mut outline = vec![false; side * side];
    let mut tips = vec![choices.below(side * side)];
    let winding = choices.pick(&[0, 70, 100]);
    while !tips.is_empty() {
        let newest = tips.len().saturating_sub(3)..=tips.len() - 1;
        let index = if choices.chance(winding) {
            choices.within(newest)
        } else {
            choices.below(tips.len())
        };
        let cell = tips.swap_remove(index);
        let around = beside(side, cell).into_iter().flatten();
        if !outline[cell] && around.clone().filter(|&other| outline[other]).count() <= 1 {
            outline[cell] = true;
            tips.extend(around);
        }
    }
    outline
}

/// An H-tree on a stem from the edge: a search from there reaches all its tips at once.
pub fn fractal(side: usize, choices: &mut Choices) -> Outline {
    let mut outline = drawn(side, |r, c| c == side / 2 && r <= side / 2);
    let (mut tips, mut arm) = (vec![side * side / 2 + side / 2], side as isize / 4);
    let shortest = choices.pick(&[1, 2, 2, 2]);
    while arm >= shortest {
        for (down, right) in [(0, 1), (1, 0)] {
            let along = |tip: usize, steps: isize| offset(side, tip, (down * steps, right * steps));
            tips.iter()
                .flat_map(|&tip| (-arm..=arm).filter_map(move |steps| along(tip, steps)))
                .for_each(|cell| outline[cell] = true);
            tips = tips
                .iter()
                .flat_map(|&tip| [along(tip, -arm), along(tip, arm)])
                .flatten()
                .collect();
        }
        arm /= 2;
    }
    // Buds, wherever they touch nothing else, multiply the tips.
    if !choices.chance(70) {
        tips.clear();
    }
    for bud in tips.into_iter().flat_map(|tip| beside(side, tip)).flatten() {
        outline[bud] |= beside(side, bud)
            .into_iter()
            .flatten()
            .filter(|&other| outline[other])
            .count()
            == 1;
    }
    outline
}

/// As many lumps as fit: a chessboard, or a lattice of equal tiles, perhaps with one made larger.
pub fn islands(side: usize, choices: &mut Choices) -> Outline {
    let (high, wide) = choices.pick(&[
        (1, 1),
        (1, 1),
        (1, 1),
        (1, 2),
        (1, 2),
        (2, 2),
        (1, 3),
        (2, 3),
    ]);
    let mut outline = if choices.chance(50) {
        drawn(side, |r, c| (r / high + c / wide) % 2 == 0)
    } else {
        drawn(side, |r, c| r % (high + 1) < high && c % (wide + 1) < wide)
    };
    if choices.chance(70) {
        let anywhere = choices.below(side * side);
        outline[choices.pick(&[anywhere, side * side - 1, side * side - 2])] = true;
    }
    outline
}

/// A few lumps of nearly the same size.
pub fn rivals(side: usize, choices: &mut Choices) -> Outline {
    let mut owner = vec![0; side * side];
    let size = choices.within(2..=side * side / 5);
    for rival in 1..=choices.within(2..=4) {
        let mut edge = vec![choices.below(side * side)];
        let mut wanted = size + choices.below(2);
        while wanted > 0 && !edge.is_empty() {
            let cell = edge.swap_remove(choices.below(edge.len()));
            let around = beside(side, cell).into_iter().flatten();
            if owner[cell] == 0
                && around
                    .clone()
                    .all(|other| owner[other] == 0 || owner[other] == rival)
            {
                owner[cell] = rival;
                edge.extend(around);
                wanted -= 1;
            }
        }
    }
    owner.into_iter().map(|rival| rival > 0).collect()
}

/// Ice along the edges, where opposite sides must not meet.
pub fn rim(side: usize, choices: &mut Choices) -> Outline {
    let (depth, percent) = (
        choices.within(1..=side.min(8) / 4),
        choices.pick(&[70, 90, 100]),
    );
    let rows_too = choices.chance(50);
    let near_edge = |i: usize| i < depth || i >= side - depth;
    drawn(side, |r, c| {
        (near_edge(c) || (rows_too && near_edge(r))) && choices.chance(percent)
    })
}

/// One small patch, in a corner or anywhere, on an otherwise empty board; or a few, far apart.
pub fn patch(side: usize, choices: &mut Choices) -> Outline {
    let mut outline = vec![false; side * side];
    for _ in 0..choices.pick(&[1, side.div_ceil(8)]) {
        let anywhere = choices.below(side * side);
        let centre = choices.pick(&[
            side * side - 1,
            anywhere,
            anywhere,
            side * side / 2 + side / 2,
        ]);
        for _ in 0..choices.within(1..=14) {
            let step = (
                choices.number(-2..=1) as isize,
                choices.number(-2..=1) as isize,
            );
            outline[offset(side, centre, step).unwrap_or(centre)] = true;
        }
    }
    outline
}

/// Solid, but for the fewest holes that cut a piece off: a ring around a corner, a cell or a spot, or one straight line.
pub fn cracked(side: usize, choices: &mut Choices) -> Outline {
    let (row, column) = (choices.below(side), choices.below(side));
    let (centre, radius) = (
        choices.pick(&[(0, 0), (0, 0), (0, column), (row, column)]),
        choices.pick(&[1, 1, 2, side / 2]),
    );
    let is_straight = choices.chance(15);
    drawn(side, |r, c| {
        if is_straight {
            r != row
        } else {
            r.abs_diff(centre.0) + c.abs_diff(centre.1) != radius
        }
    })
}
