//! The solution that most people write, in stages that a mistake can swap out.

use super::case::Case;
use super::grid::{beside, lumps, turned};
use crate::model::{Crash, Trace};

#[derive(Clone)]
pub struct Game {
    pub side: usize,
    /// Signed, as in most programs.
    pub ice: Vec<i32>,
    pub level: u8,
    pub round: usize,
    /// A flag for each cell that lasts from round to round, for mistakes that forget to clear theirs.
    pub flags: Vec<bool>,
}

/// The cells counted as the largest lump, and the number printed for them.
pub type Largest = Result<(Vec<usize>, i64), Crash>;

#[derive(Clone, Copy)]
pub struct Stages {
    pub rotate: fn(&mut Game) -> Result<(), Crash>,
    pub melt: fn(&mut Game),
    pub total: fn(&Game) -> i64,
    pub largest: fn(&Game) -> Largest,
}

pub const RIGHT: Stages = Stages {
    rotate,
    melt,
    total,
    largest,
};

impl Stages {
    pub fn play(self, case: &Case, trace: &mut Trace) -> Result<String, Crash> {
        let mut game = Game::new(case);
        for &level in case.levels() {
            (game.level, game.round) = (level, game.round + 1);
            (self.rotate)(&mut game)?;
            game.show(trace, "rotate");
            (self.melt)(&mut game);
            game.show(trace, "melt");
        }
        let (total, (lump, largest)) = ((self.total)(&game), (self.largest)(&game)?);
        trace.show(game.round, "largest", &[], |cells| {
            cells.resize(game.ice.len(), 0);
            for &cell in lump.iter() {
                cells[cell] = 1;
            }
        });
        trace.show(
            game.round,
            "lumps",
            &[
                ("total", total as usize),
                ("largest lump", largest as usize),
            ],
            |_| {},
        );
        Ok(format!("{total}\n{largest}\n"))
    }
}

impl Game {
    pub fn new(case: &Case) -> Self {
        Self {
            side: case.side(),
            ice: case.ice().iter().map(|&amount| amount.into()).collect(),
            level: 0,
            round: 0,
            flags: vec![false; case.ice().len()],
        }
    }

    pub fn turn(&mut self) {
        self.ice = turned(&self.ice, self.side, self.level);
    }

    pub fn count_icy(&self, cells: impl IntoIterator<Item = Option<usize>>) -> usize {
        cells
            .into_iter()
            .flatten()
            .filter(|&cell| self.ice[cell] > 0)
            .count()
    }

    pub fn is_exposed(&self, cell: usize) -> bool {
        self.count_icy(beside(self.side, cell)) < 3
    }

    /// Takes 1 from every icy cell that `melts`, all at once.
    pub fn melt_where(&mut self, melts: impl Fn(&Self, usize) -> bool) {
        let melting: Vec<usize> = (0..self.ice.len())
            .filter(|&cell| self.ice[cell] > 0 && melts(self, cell))
            .collect();
        for cell in melting.into_iter() {
            self.ice[cell] -= 1;
        }
    }

    pub fn lumps_by<I: IntoIterator<Item = Option<usize>>>(
        &self,
        links: impl Fn(usize) -> I,
    ) -> Vec<Vec<usize>> {
        lumps(self.ice.iter().map(|&amount| amount > 0), links)
    }

    pub fn lumps(&self) -> Vec<Vec<usize>> {
        self.lumps_by(|cell| beside(self.side, cell))
    }

    fn show(&self, trace: &mut Trace, stage: &'static str) {
        trace.show(self.round, stage, &[], |cells| {
            cells.extend(self.ice.iter().map(|&amount| amount.max(0) as u8))
        });
    }
}

/// The first of the largest.
pub fn largest_of(lumps: Vec<Vec<usize>>) -> Largest {
    let lump = lumps
        .into_iter()
        .rev()
        .max_by_key(Vec::len)
        .unwrap_or_default();
    let size = lump.len() as i64;
    Ok((lump, size))
}

pub fn rotate(game: &mut Game) -> Result<(), Crash> {
    game.turn();
    Ok(())
}

/// The same as `melt_where(Game::is_exposed)`. Most mistakes keep this stage, and play it on every test of a suite.
pub fn melt(game: &mut Game) {
    let (side, width) = (game.side, game.side + 2);
    let mut icy = vec![0u8; width * width];
    for (r, row) in game.ice.chunks(side).enumerate() {
        for (flag, &amount) in icy[(r + 1) * width + 1..].iter_mut().zip(row) {
            *flag = u8::from(amount > 0);
        }
    }
    for (r, row) in game.ice.chunks_mut(side).enumerate() {
        let from = |offset: usize| &icy[r * width + offset..];
        let around = from(1)
            .iter()
            .zip(from(width))
            .zip(from(width + 2))
            .zip(from(2 * width + 1));
        for (amount, (((up, left), right), down)) in row.iter_mut().zip(around) {
            *amount -= i32::from((*amount > 0) & (up + left + right + down < 3));
        }
    }
}

pub fn total(game: &Game) -> i64 {
    game.ice.iter().map(|&amount| i64::from(amount)).sum()
}

pub fn largest(game: &Game) -> Largest {
    largest_of(game.lumps())
}
