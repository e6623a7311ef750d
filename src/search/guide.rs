//! What the programs themselves offer a search: their traces, and the words in their sources.

use crate::model::{Choices, Cost, Problem};
use crate::probe::Probe;

/// The longest input that a guided block traces or mutates, in bytes.
pub const LONGEST: usize = 2048;

/// Gives a case with this text, which is an edit of another case's, or else one as near to it as the format allows.
type CaseLike<P> =
    fn(&P, &<P as Problem>::Case, &str, &mut Choices) -> Option<<P as Problem>::Case>;

pub struct Guide<'a, P: Problem> {
    pub probes: Vec<&'a dyn Probe<P>>,
    /// What it costs to make, trace and answer one candidate.
    pub cost: Cost,
    pub traces_the_subject: bool,
    /// Whether the subject is so much dearer that it should get only some of the candidates.
    pub spares_the_subject: bool,
    /// Whether a mutant that the problem has no objection to is known to be legal.
    pub may_mutate: bool,
    /// Whether the user has said that the reference cannot manage a case.
    pub is_beyond_reference: fn(&P, &P::Case) -> bool,
    pub case_like: CaseLike<P>,
    /// The numbers and strings in the sources.
    pub literals: Vec<String>,
}

impl<P: Problem> Guide<'_, P> {
    /// A subject that is spared gets the candidates that show something new, and one in so many of the others.
    pub fn candidates_for_a_case(&self) -> usize {
        if self.spares_the_subject { 16 } else { 1 }
    }

    /// So many candidates, or fewer if each is dear.
    pub fn scaled(&self, candidates: usize) -> usize {
        if self.cost > Cost::Batched {
            candidates / 8
        } else {
            candidates
        }
    }

    /// How many cases the subject gets from the guided block with this number.
    ///
    /// A pool gets better for as long as it grows, but a long block holds back those after it. So they start short.
    pub fn block_len(&self, number: u64) -> usize {
        let candidates = [1 << 12, 1 << 14, 1 << 16]
            .get(number as usize)
            .unwrap_or(&(1 << 17));
        self.scaled(*candidates) / self.candidates_for_a_case()
    }
}
