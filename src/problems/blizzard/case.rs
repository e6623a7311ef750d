//! A legal game of Blizzard, and its text.

use super::spiral::spiral;
pub use super::spiral::{Direction, MAX_SIDE};
use crate::model::input::write_row;
use crate::model::{Illegal, Place, Reader};

pub const MAX_SPELLS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spell {
    pub direction: Direction,
    pub reach: usize,
}

/// A board and the spells cast on it. Always legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    side: usize,
    grid: Vec<u8>,
    marbles: Vec<u8>,
    spells: Vec<Spell>,
}

/// How many marbles a board holds.
pub fn capacity(side: usize) -> usize {
    side * side - 1
}

/// The index of the marble that first makes a run of four.
fn fourth_in_a_row(marbles: &[u8]) -> Option<usize> {
    marbles
        .windows(4)
        .position(|four| four == [four[0]; 4])
        .map(|start| start + 3)
}

impl Case {
    /// `marbles` lie along the spiral from cell 1. `None` if any rule is broken.
    pub(crate) fn new(side: usize, marbles: Vec<u8>, spells: Vec<Spell>) -> Option<Self> {
        let legal = (3..=MAX_SIDE).contains(&side)
            && side % 2 == 1
            && (1..=MAX_SPELLS).contains(&spells.len())
            && spells
                .iter()
                .all(|spell| (1..=side / 2).contains(&spell.reach))
            && marbles.len() <= capacity(side)
            && marbles.iter().all(|marble| (1..=3).contains(marble))
            && fourth_in_a_row(&marbles).is_none();
        legal.then(|| {
            let mut grid = vec![0; side * side];
            for (&cell, &marble) in spiral(side).iter().zip(&marbles) {
                grid[cell] = marble;
            }
            Self {
                side,
                grid,
                marbles,
                spells,
            }
        })
    }

    /// The nearest legal game: what overflows or would be a fourth in a row is dropped, and spells are cut to reach.
    pub(crate) fn mended(side: usize, marbles: &[u8], mut spells: Vec<Spell>) -> Option<Self> {
        let is_fourth = |i: usize| i >= 3 && marbles[i - 3..i] == [marbles[i]; 3];
        let mut kept = Vec::with_capacity(marbles.len());
        kept.extend(
            (0..marbles.len())
                .filter(|&i| !is_fourth(i))
                .map(|i| marbles[i])
                .take(capacity(side)),
        );
        spells.truncate(MAX_SPELLS);
        for spell in &mut spells {
            spell.reach = spell.reach.min(side / 2);
        }
        Self::new(side, kept, spells)
    }

    pub(crate) fn side(&self) -> usize {
        self.side
    }

    /// The board, row by row.
    pub(crate) fn grid(&self) -> &[u8] {
        &self.grid
    }

    pub(crate) fn marbles(&self) -> &[u8] {
        &self.marbles
    }

    pub(crate) fn spells(&self) -> &[Spell] {
        &self.spells
    }

    pub(crate) fn with_marbles(&self, marbles: Vec<u8>) -> Option<Self> {
        Self::new(self.side, marbles, self.spells.clone())
    }

    pub(crate) fn with_spells(&self, spells: Vec<Spell>) -> Option<Self> {
        Self::new(self.side, self.marbles.clone(), spells)
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Illegal> {
        let mut first = input.line_of(2, "the first line (N M)")?;
        let side = first.number("N", 3..=MAX_SIDE as i64)? as usize;
        if side.is_multiple_of(2) {
            return Err(first
                .place()
                .illegal(format!("N must be odd, found {side}")));
        }
        let count = first.number("M", 1..=MAX_SPELLS as i64)?;

        let (mut grid, mut rows) = (Vec::with_capacity(side * side), Vec::with_capacity(side));
        for row in 1..=side {
            rows.push(input.row(
                side,
                format_args!("row {row} of the board"),
                "a cell",
                3,
                &mut grid,
            )?);
        }
        let place_of = |cell: usize| rows[cell / side].clone().place_of(cell % side);
        let marbles = marbles_along_spiral(side, &grid, place_of)?;

        let mut spells = Vec::new();
        for number in 1..=count {
            let mut line = input.line_of(2, format_args!("spell {number} (d s)"))?;
            let direction = Direction::ALL[line.number("the direction d", 1..=4)? as usize - 1];
            let reach = line.number(
                format_args!("with N = {side}, the distance s"),
                1..=side as i64 / 2,
            )? as usize;
            spells.push(Spell { direction, reach });
        }
        Ok(Self {
            side,
            grid,
            marbles,
            spells,
        })
    }

    pub(super) fn write(&self) -> String {
        let mut text = format!("{} {}\n", self.side, self.spells.len());
        for row in self.grid.chunks(self.side) {
            write_row(&mut text, row.iter().copied());
        }
        for spell in &self.spells {
            write_row(&mut text, [spell.direction as u8, spell.reach as u8]);
        }
        text
    }
}

fn marbles_along_spiral(
    side: usize,
    grid: &[u8],
    place_of: impl Fn(usize) -> Place,
) -> Result<Vec<u8>, Illegal> {
    let (centre, cells) = (grid.len() / 2, spiral(side));
    if grid[centre] != 0 {
        return Err(
            place_of(centre).illegal(format!("the centre must be 0, found {}", grid[centre]))
        );
    }
    let mut marbles: Vec<u8> = cells.iter().map(|&cell| grid[cell]).collect();
    let count = marbles.iter().take_while(|&&marble| marble != 0).count();
    if let Some(stray) = (count..marbles.len()).find(|&i| marbles[i] != 0) {
        return Err(place_of(cells[count]).illegal(format!(
            "marbles must leave no gap along the spiral, found 0 in spiral cell {} and a marble in cell {}",
            count + 1,
            stray + 1
        )));
    }
    marbles.truncate(count);
    match fourth_in_a_row(&marbles) {
        Some(i) => Err(place_of(cells[i]).illegal(format!(
            "no run of four equal marbles may lie along the spiral, found {} in spiral cells {} to {}",
            marbles[i],
            i - 2,
            i + 1
        ))),
        None => Ok(marbles),
    }
}
