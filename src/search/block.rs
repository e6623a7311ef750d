//! One block of a lane, which is made a little at a time.

use std::collections::VecDeque;

use super::pick::Pick;
use crate::model::{Error, interrupt};
use crate::probe::ShouldStop;

/// One place in a block.
pub enum Slot<'a> {
    Case(Pick<'a>),
    /// A case in which a guided search saw something new.
    Novel(Pick<'a>),
    /// The source gave nothing but cases that the block already had.
    Repeat(Pick<'a>),
    /// It gave nothing legal; here is the last objection.
    Rejected(String),
}

impl<'a> From<Result<Pick<'a>, String>> for Slot<'a> {
    fn from(generated: Result<Pick<'a>, String>) -> Self {
        generated.map_or_else(Self::Rejected, Self::Case)
    }
}

/// What a block has made and not yet given out.
#[derive(Default)]
pub struct Supply<'a> {
    pub slots: VecDeque<Slot<'a>>,
    /// How many cases it made for those, including the ones that the subject is spared.
    pub candidates: u64,
}

pub trait Block<'a> {
    fn has_ended(&self) -> bool;

    /// Does a short piece of work, which need not add a slot yet.
    fn make_more(&mut self, supply: &mut Supply<'a>, should_stop: ShouldStop) -> Result<(), Error>;
}

/// How far a block has been given out. Its slots are the same however many are taken at a time.
pub struct Cursor<'b, 'a> {
    block: Box<dyn Block<'a> + 'b>,
    supply: Supply<'a>,
}

impl<'b, 'a> Cursor<'b, 'a> {
    pub fn new(block: impl Block<'a> + 'b) -> Self {
        Self {
            block: Box::new(block),
            supply: Supply::default(),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.block.has_ended() && self.supply.slots.is_empty()
    }

    /// Up to `most` slots. There are fewer if the block ends, or works without adding one.
    pub fn take(&mut self, most: usize, should_stop: ShouldStop) -> Result<Supply<'a>, Error> {
        let supply = &mut self.supply;
        while supply.slots.len() < most && !self.block.has_ended() && !should_stop() {
            interrupt::check()?;
            let before = supply.slots.len();
            self.block.make_more(supply, should_stop)?;
            if supply.slots.len() == before {
                break;
            }
        }
        Ok(Supply {
            slots: supply.slots.drain(..most.min(supply.slots.len())).collect(),
            candidates: std::mem::take(&mut supply.candidates),
        })
    }
}
