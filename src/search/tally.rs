//! What a stretch of the stream came to.

use super::statistics::Coverage;
use crate::model::Error;
use crate::subject::Failure;

pub struct Tally<'a> {
    pub cases: u64,
    /// Those of them that were in guided blocks.
    pub guided: u64,
    pub skipped: u64,
    pub repeats: u64,
    pub rejected: u64,
    pub last_objection: Option<String>,
    pub coverage: Coverage,
    /// What ended the stretch early.
    pub end: Option<Result<Failure<'a>, Error>>,
    pub ended_in_guided_block: bool,
}

impl Tally<'_> {
    pub fn new() -> Self {
        Self {
            cases: 0,
            guided: 0,
            skipped: 0,
            repeats: 0,
            rejected: 0,
            last_objection: None,
            coverage: Coverage::default(),
            end: None,
            ended_in_guided_block: false,
        }
    }

    pub fn append(&mut self, later: Self) {
        if self.end.is_some() {
            return;
        }
        self.cases += later.cases;
        self.skipped += later.skipped;
        self.repeats += later.repeats;
        self.rejected += later.rejected;
        self.last_objection = later.last_objection.or(self.last_objection.take());
        self.coverage.merge(later.coverage);
        self.guided += later.guided;
        self.end = later.end;
        self.ended_in_guided_block = later.ended_in_guided_block;
    }
}
