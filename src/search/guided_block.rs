//! A guided search as a block of its lane: which of its candidates the subject gets, and how closely each is checked.

use super::block::{Block, Slot, Supply};
use super::evolve::{Candidate, Novelty};
use super::guide::Guide;
use super::guided::GuidedSearch;
use crate::model::Error;
use crate::probe::ShouldStop;
use crate::problem::Trial;

/// A new detail makes a case novel only while no more than one in so many cases have been.
const NOVEL_SHARE: usize = 128;
/// One traced pass in so many is repeated on the plain build.
const CHECKED_SHARE: usize = 256;

pub struct GuidedBlock<'s, 'a> {
    search: GuidedSearch<'s, 'a>,
    guide: &'s Guide<'a>,
    /// What the pool is still to start from.
    known_cases: &'s [Trial<'a>],
    length: usize,
    candidates: usize,
    given: usize,
    details: usize,
}

impl<'s, 'a> GuidedBlock<'s, 'a> {
    pub fn new(
        search: GuidedSearch<'s, 'a>,
        guide: &'s Guide<'a>,
        known_cases: &'s [Trial<'a>],
        length: usize,
    ) -> Self {
        Self {
            search,
            guide,
            known_cases,
            length,
            candidates: 0,
            given: 0,
            details: 0,
        }
    }

    /// `None` if the subject is spared it.
    fn slot_for(&mut self, candidate: Candidate<'a>) -> Option<Slot<'a>> {
        self.candidates += 1;
        let is_due = self
            .candidates
            .is_multiple_of(self.guide.candidates_for_a_case());
        let (mut pick, novelty) = match candidate {
            Candidate::Case(_, Novelty::None) | Candidate::Repeat(_) if !is_due => return None,
            Candidate::Repeat(pick) => return Some(Slot::Repeat(pick)),
            Candidate::Rejected(objection) => return Some(Slot::Rejected(objection)),
            Candidate::Case(pick, novelty) => (pick, novelty),
        };
        if self.given.is_multiple_of(CHECKED_SHARE) {
            (pick.features.traced.output, pick.features.traced.answer) = (None, None);
        }
        Some(match novelty {
            Novelty::Branch => Slot::Novel(pick),
            Novelty::Detail if self.details * NOVEL_SHARE < self.given => {
                self.details += 1;
                Slot::Novel(pick)
            }
            Novelty::Detail => Slot::Case(pick),
            Novelty::None => {
                // The tally has them already, and looking each up would slow the search.
                pick.features.marks.clear();
                Slot::Case(pick)
            }
        })
    }
}

impl<'a> Block<'a> for GuidedBlock<'_, 'a> {
    fn has_ended(&self) -> bool {
        self.given >= self.length
    }

    fn make_more(&mut self, supply: &mut Supply<'a>, should_stop: ShouldStop) -> Result<(), Error> {
        if !self.known_cases.is_empty() {
            return self
                .search
                .start_from(std::mem::take(&mut self.known_cases), should_stop);
        }
        let batch = self.search.next_batch(should_stop)?;
        if batch.is_empty() {
            // A search that can make nothing must end all the same.
            self.given += 1;
        }
        for candidate in batch {
            supply.candidates += 1;
            if let Some(slot) = self.slot_for(candidate) {
                self.given += 1;
                supply.slots.push_back(slot);
            }
        }
        Ok(())
    }
}
