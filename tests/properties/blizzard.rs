//! Blizzard's solvers, on games that are built from the statement alone.

use std::fmt;
use std::iter::repeat_n;

use counterspell::Blizzard;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{agreed_answer, check, config, line, round_trips, sample};

/// The steps in rows and columns for the directions 1 to 4.
const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

#[derive(Clone)]
struct Game {
    side: usize,
    /// They lie along the corridor from cell 1.
    marbles: Vec<u8>,
    /// Each is a direction and a distance.
    spells: Vec<[usize; 2]>,
}

/// The place on the board, row by row, of each cell of the corridor from cell 1.
fn corridor(side: usize) -> Vec<usize> {
    let (left, down, right, up) = (-1, side as isize, 1, -(side as isize));
    let steps = (0..).flat_map(|leg| repeat_n([left, down, right, up][leg % 4], leg / 2 + 1));
    let (mut place, mut places) = (side * side / 2, Vec::new());
    for step in steps.take(side * side - 1) {
        place = place.checked_add_signed(step).unwrap();
        places.push(place);
    }
    places
}

impl Game {
    /// Leaves out each marble that would be a fourth in a row, or would not fit.
    fn new(side: usize, wanted: Vec<u8>, spells: Vec<[usize; 2]>) -> Self {
        let mut marbles = Vec::new();
        for marble in wanted {
            if marbles.len() < side * side - 1 && !marbles.ends_with(&[marble; 3]) {
                marbles.push(marble);
            }
        }
        Self {
            side,
            marbles,
            spells,
        }
    }

    fn text(&self) -> String {
        let mut board = vec![0; self.side * self.side];
        for (place, &marble) in corridor(self.side).into_iter().zip(&self.marbles) {
            board[place] = marble;
        }
        let mut text = line(&[self.side, self.spells.len()]);
        text.extend(board.chunks(self.side).map(line));
        text.extend(self.spells.iter().map(|spell| line(spell)));
        text
    }

    fn score(&self) -> usize {
        agreed_answer(&Blizzard, &self.text())[0]
    }

    fn first_spells(&self, count: usize) -> Self {
        let mut game = self.clone();
        game.spells.truncate(count);
        game
    }

    fn renumbered(&self, numbers: [u8; 3]) -> Self {
        let mut game = self.clone();
        for marble in &mut game.marbles {
            *marble = numbers[usize::from(*marble) - 1];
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

fn spell(side: usize) -> impl Strategy<Value = [usize; 2]> {
    [1..=4, 1..=side / 2]
}

fn spells(side: usize) -> impl Strategy<Value = Vec<[usize; 2]>> {
    prop_oneof![
        6 => vec(spell(side), 1..=6),
        2 => vec(spell(side), 1..=100),
        1 => vec(spell(side), 100),
    ]
}

/// Runs are drawn whole, since marbles drawn one by one seldom explode. Many boards end up full.
fn runs(side: usize) -> impl Strategy<Value = Vec<u8>> {
    vec((1..=3u8, 1..=3usize), 0..=side * side).prop_map(|runs| {
        runs.into_iter()
            .flat_map(|(marble, length)| repeat_n(marble, length))
            .collect()
    })
}

fn scattered(side: usize) -> impl Strategy<Value = Game> {
    (runs(side), spells(side)).prop_map(move |(marbles, spells)| Game::new(side, marbles, spells))
}

/// The last cell that the first spell strikes has matching runs on both sides, so each wave sets off the next.
fn cascading(side: usize) -> impl Strategy<Value = Game> {
    let layers = vec((1..=2u8, 2..=3usize, 2..=3usize), 1..=4 * side);
    (runs(side), layers, spells(side)).prop_map(move |(filler, layers, spells)| {
        let [direction, distance] = spells[0];
        let (rows, columns) = STEPS[direction - 1];
        let offset = (rows * side as isize + columns) * distance as isize;
        let target = (side * side / 2).checked_add_signed(offset).unwrap();
        let before = corridor(side).iter().position(|&place| place == target);

        let (mut inward, mut outward, mut marble) = (Vec::new(), Vec::new(), 1);
        for (change, inner, outer) in layers {
            marble = (marble - 1 + change) % 3 + 1;
            inward.extend(repeat_n(marble, inner));
            outward.extend(repeat_n(marble, outer));
        }
        // This padding has no fourth in a row, so the struck marble keeps its cell.
        let padded = inward
            .into_iter()
            .chain([1, 2, 3].into_iter().cycle().skip(marble.into()));
        let mut marbles: Vec<u8> = padded.take(before.unwrap()).collect();
        marbles.reverse();
        marbles.push(1);
        marbles.extend(outward);
        marbles.extend(filler);
        Game::new(side, marbles, spells)
    })
}

fn game_of(side: usize) -> impl Strategy<Value = Game> {
    prop_oneof![scattered(side), cascading(side)]
}

fn game() -> impl Strategy<Value = Game> {
    prop_oneof![3 => 1..=5usize, 1 => 1..=24usize].prop_flat_map(|half| game_of(2 * half + 1))
}

#[test]
fn every_solver_equals_the_reference_on_every_size() {
    for side in (3..=49).step_by(2) {
        check(24, game_of(side), |game| {
            agreed_answer(&Blizzard, &game.text());
            Ok(())
        });
    }
}

#[test]
fn a_fair_share_of_the_games_explode_cascade_and_fill_the_board() {
    let games = sample(200, game());
    let count = |shows: fn(&Game) -> bool| games.iter().filter(|game| shows(game)).count();
    let scoring = count(|game| game.score() > 0);
    let scoring_later = count(|game| game.score() > game.first_spells(1).score());
    // A struck cell joins at most six marbles of 3 points, so a higher score takes a second wave.
    let cascading = count(|game| game.first_spells(1).score() > 18 * game.spells[0][1]);
    let full = count(|game| game.marbles.len() == game.side * game.side - 1);
    assert!(
        scoring >= 100 && scoring_later >= 50 && cascading >= 20 && full >= 50,
        "{scoring} {scoring_later} {cascading} {full}"
    );
}

proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn reading_and_writing_round_trip(game in game()) {
        round_trips(&Blizzard, &game.text())?;
    }

    #[test]
    fn further_spells_never_lower_the_score(game in game(), cut: prop::sample::Index) {
        let fewer = game.first_spells(1 + cut.index(game.spells.len()));
        prop_assert!(fewer.score() <= game.score());
    }

    #[test]
    fn one_spell_scores_no_more_than_the_marbles_and_never_1_to_3(game in game()) {
        let score = game.first_spells(1).score();
        prop_assert!(score <= game.marbles.iter().map(|&marble| usize::from(marble)).sum());
        prop_assert!(score == 0 || score >= 4);
    }

    /// The size of the board counts only in regrouping, which comes after the scoring.
    #[test]
    fn one_spell_scores_the_same_on_a_larger_board(game in game(), half in 1..=24usize) {
        let game = game.first_spells(1);
        let larger = Game { side: game.side.max(2 * half + 1), ..game.clone() };
        prop_assert_eq!(larger.score(), game.score());
    }

    /// The same marbles explode under any numbering. Each scores 4 over a numbering and its reverse, and 6 over a cycle.
    #[test]
    fn one_spell_explodes_the_same_marbles_whatever_their_numbers(game in game()) {
        let score = |numbers| game.first_spells(1).renumbered(numbers).score();
        let reversed = score([1, 2, 3]) + score([3, 2, 1]);
        let cycled = score([1, 2, 3]) + score([2, 3, 1]) + score([3, 1, 2]);
        prop_assert_eq!(6 * reversed, 4 * cycled);
    }
}
