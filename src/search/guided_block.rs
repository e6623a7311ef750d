//! A guided search as a block of the stream: which of its candidates the subject gets, and how closely each is checked.

use super::evolve::{Candidate, Novelty};
use super::guide::Guide;
use super::guided::GuidedSearch;
use super::slot::{Slot, Visitor};
use crate::model::Error;
use crate::probe::ShouldStop;

/// A new detail makes a case novel only while no more than one in so many cases have been.
const NOVEL_SHARE: usize = 128;
/// One traced pass in so many is repeated on the plain build.
const CHECKED_SHARE: usize = 256;

/// Gives `visitor` `length` slots. Returns how many candidates were made.
pub fn visit<'a>(
    mut search: GuidedSearch<'_, 'a>,
    guide: &Guide<'a>,
    length: usize,
    should_stop: ShouldStop,
    visitor: Visitor<'_, 'a>,
) -> Result<u64, Error> {
    let (mut candidates, mut given, mut details) = (0, 0, 0);
    loop {
        let batch = search.next_batch(should_stop)?;
        if should_stop() {
            return Ok(candidates as u64);
        }
        for mut candidate in batch {
            candidates += 1;
            let is_due = candidates % guide.candidates_for_a_case() == 0;
            let slot = match &mut candidate {
                Candidate::Case(_, Novelty::None) | Candidate::Repeat(_) if !is_due => {
                    continue;
                }
                Candidate::Case(pick, novelty) => {
                    if given % CHECKED_SHARE == 0 {
                        (pick.features.traced.output, pick.features.traced.answer) = (None, None);
                    }
                    match novelty {
                        Novelty::Branch => Slot::Novel(pick),
                        Novelty::Detail if details * NOVEL_SHARE < given => {
                            details += 1;
                            Slot::Novel(pick)
                        }
                        Novelty::Detail => Slot::Case(pick),
                        Novelty::None => {
                            // The tally has them already, and looking each up would slow the search.
                            pick.features.marks.clear();
                            Slot::Case(pick)
                        }
                    }
                }
                Candidate::Repeat(pick) => Slot::Repeat(pick),
                Candidate::Rejected(objection) => Slot::Rejected(objection),
            };
            given += 1;
            if visitor(slot).is_break() || given == length {
                return Ok(candidates as u64);
            }
        }
    }
}
