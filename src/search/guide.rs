//! What the programs themselves offer a search: their traces, and the words in their sources.

use crate::model::Cost;
use crate::probe::Probe;

/// The longest input that a guided block traces or mutates, in bytes.
pub const LONGEST: usize = 2048;

pub struct Guide<'a> {
    pub probes: Vec<&'a dyn Probe>,
    /// What it costs to make, trace and answer one candidate.
    pub cost: Cost,
    pub traces_the_subject: bool,
    /// Whether the subject is so much dearer that it should get only some of the candidates.
    pub spares_the_subject: bool,
    /// The numbers and strings in the sources.
    pub literals: Vec<String>,
}

impl Guide<'_> {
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
