//! What a stretch of the stream came to.

use super::lanes::Lane;
use super::statistics::Coverage;
use crate::model::{Case, Error};
use crate::subject::Failure;

#[derive(Default)]
pub struct Tally<'a> {
    pub cases: u64,
    /// Those of them that were guided, that ran under the sanitizers, and that had no answer to compare with.
    pub guided: u64,
    pub checked: u64,
    pub unanswered: u64,
    pub compared_largest: bool,
    pub skipped: u64,
    pub repeats: u64,
    pub rejected: u64,
    pub last_objection: Option<String>,
    /// The shortest case that the reference was too slow for, outside the quick lanes if there is one there.
    pub beyond_reference: Option<(Lane, Case)>,
    pub coverage: Coverage,
    /// What ended the stretch early, and in which lane.
    pub end: Option<Result<(Lane, Failure<'a>), Error>>,
}

impl Tally<'_> {
    /// Adds a stretch that came after this one, and so counts only if this one did not end early.
    pub fn append(&mut self, later: Self) {
        if self.end.is_none() {
            self.merge(later);
        }
    }

    /// Adds a stretch that ran at the same time. Of two failures the shorter is kept, and either before an error.
    pub fn merge(&mut self, other: Self) {
        self.cases += other.cases;
        self.guided += other.guided;
        self.checked += other.checked;
        self.unanswered += other.unanswered;
        self.compared_largest |= other.compared_largest;
        self.skipped += other.skipped;
        self.repeats += other.repeats;
        self.rejected += other.rejected;
        self.last_objection = other.last_objection.or(self.last_objection.take());
        if let Some((lane, case)) = other.beyond_reference {
            self.note_beyond_reference(lane, case);
        }
        self.coverage.merge(other.coverage);
        let ends = self.end.take().into_iter().chain(other.end);
        self.end = ends.min_by_key(|end| {
            end.as_ref()
                .map_or(usize::MAX, |(_, own)| own.trial.input().len())
        });
    }

    pub fn note_beyond_reference(&mut self, lane: Lane, case: Case) {
        let all = self
            .beyond_reference
            .take()
            .into_iter()
            .chain([(lane, case)]);
        self.beyond_reference = all.min_by_key(|(lane, case)| (lane.is_quick(), case.text().len()));
    }
}
