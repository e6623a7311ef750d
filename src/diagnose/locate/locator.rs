//! What the search for a fault's place is given.

use std::time::Instant;

use crate::contest::Contest;
use crate::model::Error;
use crate::probe::TracedProbe;
use crate::program::Program;
use crate::program::mutants::Mutable;
use crate::search::{Hunt, Space};

pub struct Locator<'l, 'a, P: Contest> {
    pub space: &'l Space<'a, P>,
    pub program: &'l Program,
    /// The program's source, or why it has no edits.
    pub source: Result<Mutable, Error>,
    pub traced: Option<&'l TracedProbe>,
    pub strict: bool,
    /// For its seed and its threads.
    pub hunt: &'l Hunt,
    pub deadline: Instant,
    /// Hears what is being done, and what share of that is done.
    pub progress: &'l (dyn Fn(&str, f64) + Sync),
}

impl<P: Contest> Locator<'_, '_, P> {
    pub(super) fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }
}
