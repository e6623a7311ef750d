//! Firestorm's solvers, on games that are built from the statement alone.

use std::fmt;

use counterspell::Firestorm;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{agreed_answer, check, config, line, round_trips, sample};

#[derive(Clone)]
struct Game {
    /// The statement's N.
    order: usize,
    /// The board, row by row.
    ice: Vec<usize>,
    levels: Vec<usize>,
}

#[derive(Debug, PartialEq)]
struct Answer {
    total: usize,
    largest: usize,
}

impl Game {
    fn text(&self) -> String {
        let mut text = line(&[self.order, self.levels.len()]);
        text.extend(self.ice.chunks(1 << self.order).map(line));
        text + &line(&self.levels)
    }

    fn answer(&self) -> Answer {
        let numbers = agreed_answer(&Firestorm, &self.text());
        Answer {
            total: numbers[0],
            largest: numbers[1],
        }
    }

    fn total_at_first(&self) -> usize {
        self.ice.iter().sum()
    }

    /// Turns each block of this level a quarter clockwise.
    fn turned(&self, level: usize) -> Self {
        let (side, block) = (1 << self.order, 1 << level);
        let mut game = self.clone();
        for (place, &amount) in self.ice.iter().enumerate() {
            let (row, column) = (place / side, place % side);
            let (down, across) = (row % block, column % block);
            let (top, left) = (row - down, column - across);
            game.ice[(top + across) * side + left + block - 1 - down] = amount;
        }
        game
    }
}

/// A failure is shown as judge input.
impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\n{}", self.text())
    }
}

/// Thin ice runs out within a few rounds, and holes part the lumps.
fn board(order: usize) -> impl Strategy<Value = Vec<usize>> {
    let most = prop::sample::select(&[1usize, 3, 10, 100, 100][..]);
    let holes = prop::sample::select(&[0, 5, 20, 40, 70][..]);
    let cells = vec((0..100, 0..100usize), 1 << (2 * order));
    (most, holes, cells).prop_map(|(most, holes, cells)| {
        cells
            .into_iter()
            .map(|(roll, amount)| if roll < holes { 0 } else { 1 + amount % most })
            .collect()
    })
}

/// Most games are short, since a long one leaves no ice.
fn game_of(order: usize) -> impl Strategy<Value = Game> {
    let levels = prop_oneof![
        20 => vec(0..=order, 1..=6),
        10 => vec(0..=order, 1..=120),
        1 => vec(0..=order, 1000),
    ];
    (board(order), levels).prop_map(move |(ice, levels)| Game { order, ice, levels })
}

fn game() -> impl Strategy<Value = Game> {
    prop_oneof![3 => 2..=4usize, 1 => 2..=6usize].prop_flat_map(game_of)
}

#[test]
fn every_solver_equals_the_reference_on_every_size() {
    for order in 2..=6 {
        check(96, game_of(order), |game| {
            agreed_answer(&Firestorm, &game.text());
            Ok(())
        });
    }
}

#[test]
fn a_fair_share_of_the_games_leave_ice_part_it_and_melt_it_all() {
    let (mut surviving, mut parted, mut melted) = (0, 0, 0);
    for game in sample(200, game()) {
        let Answer { total, largest } = game.answer();
        let most = game.ice.iter().max().unwrap();
        surviving += usize::from(largest > 1 && total < game.total_at_first());
        // One lump could not hold this much.
        parted += usize::from(total > largest * most);
        melted += usize::from(total == 0);
    }
    assert!(
        surviving >= 80 && parted >= 20 && melted >= 20,
        "{surviving} {parted} {melted}"
    );
}

proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn reading_and_writing_round_trip(game in game()) {
        round_trips(&Firestorm, &game.text())?;
    }

    #[test]
    fn ice_never_grows(game in game(), cut: prop::sample::Index) {
        let mut shorter = game.clone();
        shorter.levels.truncate(1 + cut.index(game.levels.len()));
        let halfway = shorter.answer().total;
        prop_assert!(game.answer().total <= halfway && halfway <= game.total_at_first());
    }

    #[test]
    fn the_largest_lump_is_at_most_the_total_and_empty_only_with_it(game in game()) {
        let Answer { total, largest } = game.answer();
        prop_assert!(largest <= total);
        prop_assert!(largest <= game.ice.iter().filter(|&&amount| amount > 0).count());
        prop_assert_eq!(largest == 0, total == 0);
    }

    #[test]
    fn a_quarter_turn_of_the_board_changes_neither_answer(game in game()) {
        prop_assert_eq!(game.turned(game.order).answer(), game.answer());
    }

    /// This fixes the sense of the turn, which the other laws leave open.
    #[test]
    fn a_round_is_a_clockwise_turn_and_then_a_round_of_level_0(game in game()) {
        let mut turned = game.turned(game.levels[0]);
        turned.levels[0] = 0;
        prop_assert_eq!(turned.answer(), game.answer());
    }

    #[test]
    fn a_board_that_stays_icy_melts_only_at_its_four_corners(mut game in game()) {
        game.levels.truncate(99);
        let rounds = game.levels.len();
        for amount in &mut game.ice {
            *amount = (*amount).max(rounds + 1);
        }
        let total = game.total_at_first() - 4 * rounds;
        prop_assert_eq!(game.answer(), Answer { total, largest: game.ice.len() });
    }
}
