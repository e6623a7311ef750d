//! Keeps a search from repeating its short cases, and so has it try all of a small domain.
//!
//! Biased draws give the simplest inputs again and again. In place of such a repeat comes the first case that has not
//! been tried, in the order of an odometer: the last choice that has another value takes it, and those after it start anew.

use foldhash::HashSet;

use crate::tape::{self, Entry, Kind, Recorder};

/// A longer tape is neither remembered nor counted through.
const SHORT: usize = 40;
const REMEMBERED: usize = 1 << 21;

pub struct Domain {
    fingerprints: HashSet<u64>,
    /// The choices of the next case in order. `None` once there is none, or the domain has turned out to be large.
    next: Option<Vec<i128>>,
    pub is_exhausted: bool,
}

impl Default for Domain {
    fn default() -> Self {
        Self {
            fingerprints: HashSet::with_capacity_and_hasher(1000, Default::default()),
            next: Some(Vec::new()),
            is_exhausted: false,
        }
    }
}

impl Domain {
    pub fn is_new(&mut self, tape: &[Entry]) -> bool {
        if self.fingerprints.len() == REMEMBERED {
            self.fingerprints.clear();
        }
        tape.len() > SHORT || self.fingerprints.insert(tape::fingerprint(tape))
    }

    /// Its tape is to be given to [`advance`](Self::advance).
    pub fn next_in_order(&mut self) -> Option<Recorder<'static>> {
        self.next.take().map(Recorder::of_values)
    }

    pub fn advance(&mut self, tape: &[Entry]) {
        let is_wide = |entry: &Entry| {
            entry.draw.is_float() || (entry.is_value() && entry.draw.width() >= REMEMBERED as u128)
        };
        if tape.len() > SHORT || tape.iter().any(is_wide) {
            return;
        }
        // Each choice starts at its simplest value, and has had them all when it comes round to that again.
        let following = |entry: &Entry| match entry.value == entry.draw.high {
            true => entry.draw.low,
            false => entry.value + 1,
        };
        let has_more = |entry: &Entry| {
            entry.draw.kind != Kind::Group && following(entry) != entry.draw.simplest()
        };
        match tape.iter().rposition(has_more) {
            Some(index) => {
                let mut values = Recorder::values_of(&tape[..index]);
                values.push(following(&tape[index]));
                self.next = Some(values);
            }
            None => self.is_exhausted = true,
        }
    }
}
