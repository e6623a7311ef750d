//! The one mutation loop: make candidates from the pool, see what happens in them, and keep those that win a bid.
//!
//! Three searches use it, each with its own [`Strategy`]:
//!
//! | Search | Keeps | Prefers as a parent |
//! |---|---|---|
//! | `novelty.rs` | The first case with each of the problem's own features | The latest |
//! | `guided.rs` | The cheapest case with each feature of a traced run | One with rare features |
//! | `shrink/restart.rs` | The small case that is most like the failing ones | The most alike |

use super::pick::Pick;
use crate::model::{Bid, Choices, Error, Pool, interrupt};
use crate::probe::ShouldStop;

/// What a case showed that no earlier one had.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    None,
    /// A path, a pair of operands, or any feature that is not traced.
    Detail,
    /// A branch, or a new order of magnitude for how often one is taken.
    Branch,
}

pub enum Candidate<'a> {
    Case(Pick<'a>, Novelty),
    /// The source gave nothing that the search had not had.
    Repeat(Pick<'a>),
    /// It gave nothing legal; here is the last objection.
    Rejected(String),
}

impl<'a> From<Result<Pick<'a>, String>> for Candidate<'a> {
    fn from(generated: Result<Pick<'a>, String>) -> Self {
        generated.map_or_else(Self::Rejected, |pick| Self::Case(pick, Novelty::None))
    }
}

pub type Parents<'a> = Pool<Pick<'a>>;

pub trait Strategy<'a> {
    /// How many candidates are made before any of them is observed.
    const BATCH: usize = 1;

    /// A fresh case, or a mutant of one of `parents`.
    fn propose(
        &mut self,
        parents: &Parents<'a>,
        choices: &mut Choices,
    ) -> Result<Option<Candidate<'a>>, Error>;

    /// Gives the picks their features, if `propose` has not.
    fn observe(&self, _picks: &mut [&mut Pick<'a>], _: ShouldStop) -> Result<(), Error> {
        Ok(())
    }

    fn bids(&self, parents: &Parents<'a>, pick: &Pick<'a>) -> Vec<Bid>;

    /// Hears which standings a pick has won. Says what is new in it, and gives what the pool is to keep of it.
    fn admit(
        &mut self,
        parents: &Parents<'a>,
        pick: &Pick<'a>,
        won: &[usize],
    ) -> (Novelty, Option<Pick<'a>>);
}

/// One round of the loop. If `should_stop` cuts it short, some candidates lack their features.
pub fn next_batch<'a, S: Strategy<'a>>(
    strategy: &mut S,
    parents: &mut Parents<'a>,
    choices: &mut Choices,
    should_stop: ShouldStop,
) -> Result<Vec<Candidate<'a>>, Error> {
    let mut batch = Vec::with_capacity(S::BATCH);
    for _ in 0..S::BATCH {
        interrupt::check()?;
        if should_stop() {
            break;
        }
        batch.extend(strategy.propose(parents, choices)?);
    }
    let cases = batch.iter_mut().filter_map(|candidate| match candidate {
        Candidate::Case(pick, novelty) => Some((pick, novelty)),
        _ => None,
    });
    let (mut picks, novelties): (Vec<_>, Vec<_>) = cases.unzip();
    strategy.observe(&mut picks, should_stop)?;
    for (pick, novelty) in picks.into_iter().zip(novelties) {
        *novelty = consider(strategy, parents, pick);
    }
    Ok(batch)
}

/// Lets a pick that has its features bid for a place in the pool.
pub fn consider<'a>(
    strategy: &mut impl Strategy<'a>,
    parents: &mut Parents<'a>,
    pick: &Pick<'a>,
) -> Novelty {
    let won = parents.bid(strategy.bids(parents, pick));
    let (novelty, member) = strategy.admit(parents, pick, &won);
    parents.members.extend(member);
    novelty
}
