//! What the stream hands to whoever goes through a block.

use std::ops::ControlFlow;

use super::pool::Pick;
use crate::model::Problem;

/// One place in a block.
pub enum Slot<'p, 'a, P: Problem> {
    Case(&'p Pick<'a, P>),
    /// A case in which a guided search saw something new.
    Novel(&'p Pick<'a, P>),
    /// A candidate that showed nothing new. It is worth only a quick run.
    Spare(&'p Pick<'a, P>),
    /// A large case that must not be passed over: the first of its scale, or a worst case.
    Early(&'p Pick<'a, P>),
    /// The generator gave nothing but cases that the block already had.
    Repeat(&'p Pick<'a, P>),
    /// The generator gave nothing legal; here is the last objection.
    Rejected(&'p str),
}

pub type Visitor<'v, 'a, P> = &'v mut dyn FnMut(Slot<'_, 'a, P>) -> ControlFlow<()>;
