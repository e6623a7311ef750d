//! What the stream hands to whoever goes through a block.

use std::ops::ControlFlow;

use super::pick::Pick;

/// One place in a block.
pub enum Slot<'p, 'a> {
    Case(&'p Pick<'a>),
    /// A case in which a guided search saw something new.
    Novel(&'p Pick<'a>),
    /// A candidate that showed nothing new. It is worth only a quick run.
    Spare(&'p Pick<'a>),
    /// A large case that must not be passed over: the first of its scale, or a worst case.
    Early(&'p Pick<'a>),
    /// The generator gave nothing but cases that the block already had.
    Repeat(&'p Pick<'a>),
    /// The generator gave nothing legal; here is the last objection.
    Rejected(&'p str),
}

pub type Visitor<'v, 'a> = &'v mut dyn FnMut(Slot<'_, 'a>) -> ControlFlow<()>;
