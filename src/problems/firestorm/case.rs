//! A legal game of Firestorm, and its text.

use crate::model::input::write_row;
use crate::model::{Illegal, Reader};

pub const MIN_ORDER: u8 = 2;
pub const MAX_ORDER: u8 = 6;
pub const MAX_ROUNDS: usize = 1000;
pub const MAX_ICE: u8 = 100;

/// A board of side 2^order, and the level of each round. Always legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    order: u8,
    ice: Vec<u8>,
    levels: Vec<u8>,
}

/// What a game prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub total: usize,
    pub largest: usize,
}

impl Answer {
    pub fn text(self) -> String {
        format!("{}\n{}\n", self.total, self.largest)
    }
}

impl Case {
    /// `None` if any rule is broken.
    pub(crate) fn new(order: u8, ice: Vec<u8>, levels: Vec<u8>) -> Option<Self> {
        let legal = (MIN_ORDER..=MAX_ORDER).contains(&order)
            && ice.len() == 1 << (2 * order)
            && ice.iter().all(|&amount| amount <= MAX_ICE)
            && (1..=MAX_ROUNDS).contains(&levels.len())
            && levels.iter().all(|&level| level <= order);
        legal.then_some(Self { order, ice, levels })
    }

    /// The statement's N.
    pub(crate) fn order(&self) -> u8 {
        self.order
    }

    pub(crate) fn side(&self) -> usize {
        1 << self.order
    }

    /// The board, row by row.
    pub(crate) fn ice(&self) -> &[u8] {
        &self.ice
    }

    pub(crate) fn levels(&self) -> &[u8] {
        &self.levels
    }

    pub(crate) fn with_ice(&self, ice: Vec<u8>) -> Option<Self> {
        Self::new(self.order, ice, self.levels.clone())
    }

    pub(crate) fn with_levels(&self, levels: Vec<u8>) -> Option<Self> {
        Self::new(self.order, self.ice.clone(), levels)
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Illegal> {
        let mut first = input.line_of(2, "the first line (N Q)")?;
        let order = first.number("N", MIN_ORDER.into()..=MAX_ORDER.into())? as u8;
        let rounds = first.number("Q", 1..=MAX_ROUNDS as i64)? as usize;
        let side = 1 << order;
        let mut ice = Vec::with_capacity(side * side);
        for row in 1..=side {
            input.row(
                side,
                format_args!("row {row} of the board"),
                "an amount of ice",
                MAX_ICE,
                &mut ice,
            )?;
        }
        let mut levels = Vec::with_capacity(rounds);
        input.row(
            rounds,
            "the line of levels",
            format_args!("with N = {order}, a level"),
            order,
            &mut levels,
        )?;
        Ok(Self { order, ice, levels })
    }

    pub(super) fn write(&self) -> String {
        let mut text = format!("{} {}\n", self.order, self.levels.len());
        for row in self.ice.chunks(self.side()).chain([&self.levels[..]]) {
            write_row(&mut text, row.iter().copied());
        }
        text
    }
}
