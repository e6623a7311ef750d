//! What was found of a fault's place.

use std::ops::Range;

use crate::program::edited;

pub struct Suspect {
    pub line: u32,
    /// The line itself.
    pub text: String,
    /// The edit there that helps most, in words.
    pub edit: Option<String>,
    pub reason: String,
}

/// An edit with which the program agreed on every case that it was given.
pub struct Fix {
    pub line: u32,
    pub before: String,
    pub after: String,
    /// The cases that failed without it, and all cases.
    pub mended: usize,
    pub cases: u64,
}

#[derive(Default)]
pub struct Location {
    pub fix: Option<Fix>,
    /// At most three, the best first. The line of a fix is the first.
    pub suspects: Vec<Suspect>,
    pub values: Option<Values>,
    /// Why no line is named, or why not every edit was tried.
    pub remark: Option<String>,
}

/// The values of the counterexample.
pub struct Values {
    /// The bytes of each value that could be anything.
    pub free: Vec<Range<usize>>,
    pub all: usize,
}

impl Values {
    /// The input, with `_` for each free value.
    pub fn marked(&self, input: &str) -> String {
        edited(
            input,
            self.free.iter().map(|span| (span.clone(), "_")).collect(),
        )
    }
}
