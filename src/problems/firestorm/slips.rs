//! Which slips would show in a game's answer.
//!
//! The answer is two numbers, and one large lump or a board that melts away hides most of what happened. So a few rounds
//! are played again with one thing done wrong, and that round's situation is marked only if the answer changes.

use std::collections::BTreeSet;

use super::case::Case;
use super::grid::beside;
use super::plain::{self, Game};
use crate::model::{Features, bucket};

/// A game with more cells in all of its rounds takes too long to play again.
const MOST_WORK: usize = 41_000;

fn answer_after(mut game: Game, levels: &[u8]) -> (i64, usize) {
    for &level in levels {
        game.level = level;
        game.turn();
        plain::melt(&mut game);
    }
    (
        plain::total(&game),
        game.lumps().iter().map(Vec::len).max().unwrap_or(0),
    )
}

pub fn observe(case: &Case, features: &mut Features) {
    let (levels, order) = (case.levels(), usize::from(case.order()));
    if case.ice().len() * levels.len() > MOST_WORK {
        return;
    }
    let mut game = Game::new(case);
    let answer = answer_after(game.clone(), levels);
    for (round, &level) in levels.iter().enumerate() {
        let before = game.clone();
        game.level = level;
        game.turn();
        let turned = game.clone();
        plain::melt(&mut game);
        let later = &levels[round + 1..];
        let icy: Vec<usize> = (0..before.ice.len())
            .filter(|&cell| before.ice[cell] > 0)
            .collect();
        if icy.is_empty() || !(round == 0 || round == levels.len() / 2 || later.len() < 2) {
            continue;
        }
        let shows = |wrong: Game| answer_after(wrong, later) != answer;
        let with_each_cell = |amount: fn(i32, i32) -> i32| Game {
            ice: turned
                .ice
                .iter()
                .zip(&game.ice)
                .map(|(&old, &new)| amount(old, new))
                .collect(),
            ..game.clone()
        };
        let (sparseness, is_last) = (
            (before.ice.len() / icy.len()).ilog2() as usize,
            usize::from(later.is_empty()),
        );
        let mut unturned = before;
        plain::melt(&mut unturned);
        if shows(unturned) {
            features.mark("no turn", &[order, level.into(), sparseness, is_last]);
            // A program may turn only the part of the board that has ice.
            let side = game.side;
            let distances = |cell: usize| {
                [
                    cell / side,
                    cell % side,
                    side - 1 - cell / side,
                    side - 1 - cell % side,
                ]
            };
            for edge in 0..4 {
                let margin = icy
                    .iter()
                    .map(|&cell| distances(cell)[edge])
                    .min()
                    .unwrap_or(0);
                features.mark(
                    "no turn with a margin",
                    &[edge, level.min(4).into(), bucket(margin)],
                );
            }
        }
        if shows(turned.clone()) {
            features.mark("nothing melts", &[order, sparseness, is_last]);
        }
        if shows(with_each_cell(|old, _| (old - 1).max(0))) {
            let vanishing_shows = shows(with_each_cell(|old, new| new.max(old.min(1))));
            features.mark(
                "all melts",
                &[order, sparseness, vanishing_shows.into(), is_last],
            );
        }
    }
    observe_lines(&game, answer.1, order, features);
    observe_empty_cells(&game, answer.1, features);
}

/// Notes whether a lump would be larger than the largest if an empty cell were taken for ice, or only joined those around it.
/// A scan that has met a lump before that cell does not enter it again, so each order of scanning has its own marks.
fn observe_empty_cells(end: &Game, largest: usize, features: &mut Features) {
    let (side, lumps) = (end.side, end.lumps());
    let mut owner = vec![None; end.ice.len()];
    for (index, lump) in lumps.iter().enumerate() {
        lump.iter().for_each(|&cell| owner[cell] = Some(index));
    }
    let orders: [&dyn Fn(usize) -> usize; 3] = [
        &|cell| cell,
        &|cell| cell % side * side + cell / side,
        &|cell| side * side - cell,
    ];
    for (way, rank) in orders.into_iter().enumerate() {
        let firsts = Vec::from_iter(
            lumps
                .iter()
                .map(|lump| lump.iter().map(|&cell| rank(cell)).min()),
        );
        for cell in (0..owner.len()).filter(|&cell| owner[cell].is_none()) {
            let around = beside(side, cell)
                .into_iter()
                .flatten()
                .filter_map(|other| owner[other]);
            let unmet = BTreeSet::from_iter(around.filter(|&lump| firsts[lump] > Some(rank(cell))));
            let joined: usize = unmet.into_iter().map(|lump| lumps[lump].len()).sum();
            if joined >= largest {
                features.mark("empty cell", &[way, usize::from(joined > largest)]);
            }
        }
    }
}

/// Notes whether the largest lump would be smaller without the first row or column, the last, or one between.
fn observe_lines(end: &Game, largest: usize, order: usize, features: &mut Features) {
    let side = end.side;
    for (place, line) in [0, side - 1, side / 2, side / 4].into_iter().enumerate() {
        for is_column in [false, true] {
            let mut game = end.clone();
            for along in 0..side {
                game.ice[if is_column {
                    along * side + line
                } else {
                    line * side + along
                }] = 0;
            }
            let loss = largest - answer_after(game, &[]).1;
            if loss > 0 {
                features.mark(
                    "line left out",
                    &[order, is_column.into(), place.min(2), loss.min(3)],
                );
            }
        }
    }
}

#[test]
fn a_turn_is_marked_only_if_the_answer_depends_on_it() {
    let marks = |ice: [u8; 16]| {
        let mut features = Features {
            words: Some(Vec::new()),
            ..Features::default()
        };
        observe(&Case::new(2, ice.to_vec(), vec![1]).unwrap(), &mut features);
        features.words.unwrap().join(", ")
    };
    assert!(!marks([5; 16]).contains("no turn") && marks([5; 16]).contains("nothing melts"));
    assert!(marks([0, 5, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]).contains("no turn"));
}
