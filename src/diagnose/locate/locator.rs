//! What the search for a fault's place is given.

use std::time::Instant;

use crate::jury::Disputes;
use crate::model::Error;
use crate::program::Program;
use crate::program::mutants::Mutable;
use crate::search::{Hunt, Space};

pub struct Locator<'l, 'a> {
    pub space: &'l Space<'a>,
    pub program: &'l Program,
    /// The program's source, or why it has no edits.
    pub source: Result<Mutable, Error>,
    pub disputes: Disputes,
    /// For its seed and its threads.
    pub hunt: &'l Hunt,
    pub deadline: Instant,
    /// Hears what is being done, and what share of that is done.
    pub progress: &'l (dyn Fn(&str, f64) + Sync),
}

impl Locator<'_, '_> {
    pub(super) fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }
}
