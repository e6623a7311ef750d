//! The rules, on the two-dimensional board, one marble at a time.

use std::sync::OnceLock;

use super::case::{Case, Direction, MAX_SIDE, Spell};
use crate::model::Trace;

/// The board's cells 1, 2, 3, … as indices into the grid, found by walking:
/// left 1, down 1, right 2, up 2, left 3, and so on.
pub fn spiral(side: usize) -> &'static [usize] {
    static WALKS: [OnceLock<Vec<usize>>; MAX_SIDE + 1] = [const { OnceLock::new() }; MAX_SIDE + 1];
    WALKS[side].get_or_init(|| {
        let turns = [Direction::Left, Direction::Down, Direction::Right, Direction::Up];
        let steps = (0..).flat_map(|leg| vec![turns[leg % 4]; leg / 2 + 1]);
        let mut cell = side * side / 2;
        let walk = steps.take(side * side - 1).map(|direction| {
            cell = neighbour(side, cell, direction);
            cell
        });
        walk.collect()
    })
}

fn neighbour(side: usize, cell: usize, direction: Direction) -> usize {
    match direction {
        Direction::Up => cell - side,
        Direction::Down => cell + side,
        Direction::Left => cell - 1,
        Direction::Right => cell + 1,
    }
}

struct Board {
    side: usize,
    grid: Vec<u8>,
    spiral: &'static [usize],
    score: usize,
}

pub fn play(case: &Case, trace: &mut Trace) -> usize {
    let mut board = Board { side: case.side(), grid: case.grid().to_vec(), spiral: spiral(case.side()), score: 0 };
    board.show(trace, 0, "spiral");
    for (step, &spell) in (1..).zip(case.spells()) {
        board.strike(spell);
        board.show(trace, step, "hit");
        board.slide();
        board.show(trace, step, "strike");
        while board.wave() {
            board.show(trace, step, "wave");
            board.slide();
        }
        board.show(trace, step, "explode");
        board.regroup();
        board.show(trace, step, "regroup");
    }
    board.score
}

impl Board {
    fn strike(&mut self, spell: Spell) {
        let mut cell = self.grid.len() / 2;
        for _ in 0..spell.reach {
            cell = neighbour(self.side, cell, spell.direction);
            self.grid[cell] = 0;
        }
    }

    fn slide(&mut self) {
        let mut free = 0;
        for &cell in self.spiral {
            let marble = std::mem::take(&mut self.grid[cell]);
            if marble != 0 {
                self.grid[self.spiral[free]] = marble;
                free += 1;
            }
        }
    }

    /// The cells of each run of equal marbles, from the centre outward.
    fn runs(&self) -> impl Iterator<Item = &'static [usize]> {
        self.spiral.chunk_by(|&a, &b| self.grid[a] == self.grid[b]).filter(|run| self.grid[run[0]] != 0)
    }

    /// Marks every run of four or more, and only then removes them. Says whether there was one.
    fn wave(&mut self) -> bool {
        let mut marked = Vec::new();
        for run in self.runs().filter(|run| run.len() >= 4) {
            marked.extend_from_slice(run);
        }
        for &cell in &marked {
            self.score += usize::from(self.grid[cell]);
            self.grid[cell] = 0;
        }
        !marked.is_empty()
    }

    fn regroup(&mut self) {
        let mut marbles = Vec::with_capacity(2 * self.spiral.len());
        for run in self.runs() {
            marbles.extend([run.len() as u8, self.grid[run[0]]]);
        }
        self.grid.fill(0);
        for (&cell, marble) in self.spiral.iter().zip(marbles) {
            self.grid[cell] = marble;
        }
    }

    fn show(&self, trace: &mut Trace, step: usize, stage: &'static str) {
        trace.show(step, stage, &[("score", self.score)], |line| {
            line.extend(self.spiral.iter().map(|&cell| self.grid[cell]))
        });
    }
}
