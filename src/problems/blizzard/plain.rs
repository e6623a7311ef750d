//! The solution that most people write, in stages that a mistake can swap out.

use super::case::{Case, Spell, capacity};
use super::closed_form::struck;
use super::line::{explode_once, regrouped};
use crate::model::{Crash, Trace};

pub type Outcome = Result<(), Crash>;

pub struct Game<'a, 'b> {
    pub side: usize,
    /// The spiral's cells from 1; 0 is empty.
    pub cells: Vec<u8>,
    pub score: usize,
    /// How many marbles there were before the current spell.
    pub marbles_before: usize,
    step: usize,
    stages: Stages,
    trace: &'a mut Trace<'b>,
}

#[derive(Clone, Copy)]
pub struct Stages {
    pub strike: fn(&mut Game, Spell) -> Outcome,
    pub explode: fn(&mut Game) -> Outcome,
    /// How many cells the search for long runs looks at.
    pub scan_end: fn(&Game) -> usize,
    pub regroup: fn(&mut Game) -> Outcome,
    /// Puts the regrouped marbles on the board.
    pub lay: fn(&mut Game, Vec<u8>),
}

pub const RIGHT: Stages = Stages {
    strike,
    explode,
    scan_end: |game| game.cells.len(),
    regroup,
    lay,
};

impl Stages {
    pub fn play(self, case: &Case, trace: &mut Trace) -> Result<String, Crash> {
        let mut game = Game {
            side: case.side(),
            cells: Vec::new(),
            score: 0,
            marbles_before: 0,
            step: 0,
            stages: self,
            trace,
        };
        lay(&mut game, case.marbles().to_vec());
        game.show("spiral");
        for &spell in case.spells() {
            game.step += 1;
            game.marbles_before = game.marbles().len();
            (self.strike)(&mut game, spell)?;
            game.show("hit");
            game.slide();
            (self.explode)(&mut game)?;
            (self.regroup)(&mut game)?;
            game.show("regroup");
        }
        Ok(format!("{}\n", game.score))
    }
}

impl Game<'_, '_> {
    pub fn capacity(&self) -> usize {
        capacity(self.side)
    }

    pub fn marbles(&self) -> &[u8] {
        &self.cells[..self
            .cells
            .iter()
            .position(|&cell| cell == 0)
            .unwrap_or(self.cells.len())]
    }

    pub fn lay(&mut self, marbles: Vec<u8>) {
        (self.stages.lay)(self, marbles);
    }

    pub fn scan_end(&self) -> usize {
        (self.stages.scan_end)(self)
    }

    fn slide(&mut self) {
        let len = self.cells.len();
        self.cells.retain(|&cell| cell != 0);
        self.cells.resize(len, 0);
    }

    /// Scores `points` for the cells just emptied, shows the holes and closes them. Says whether there were any.
    pub fn settle(&mut self, points: usize) -> bool {
        if points > 0 {
            self.score += points;
            self.show("wave");
            self.slide();
        }
        points > 0
    }

    /// Explodes the marbles in `start..end` by themselves.
    pub fn burst(&mut self, start: usize, end: usize) {
        let points = self.cells[start..end]
            .iter_mut()
            .map(|cell| usize::from(std::mem::take(cell)))
            .sum();
        self.settle(points);
    }

    pub fn wave(&mut self) -> bool {
        let end = self.scan_end();
        let points = explode_once(&mut self.cells[..end]);
        self.settle(points)
    }

    fn show(&mut self, stage: &'static str) {
        let cells = &self.cells[..capacity(self.side)];
        self.trace
            .show(self.step, stage, &[("score", self.score)], |line| {
                line.extend(cells)
            });
    }
}

fn lay(game: &mut Game, marbles: Vec<u8>) {
    game.cells = marbles;
    game.cells.resize(game.capacity(), 0);
}

pub fn strike(game: &mut Game, spell: Spell) -> Outcome {
    for index in struck(spell) {
        game.cells[index] = 0;
    }
    Ok(())
}

pub fn explode(game: &mut Game) -> Outcome {
    while game.wave() {}
    Ok(())
}

pub fn regroup(game: &mut Game) -> Outcome {
    game.lay(regrouped(game.marbles()).collect());
    Ok(())
}
