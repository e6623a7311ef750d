//! Where an input breaks a rule.

use std::fmt::{self, Display};

/// A position in a text, counted from 1, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// Where the character after `before` stands.
    pub(crate) fn after(before: &str) -> Self {
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Self {
            line: before.matches('\n').count() + 1,
            column: last_line.chars().count() + 1,
        }
    }

    /// Blames this position for a broken rule.
    pub fn illegal(self, reason: impl Display) -> Illegal {
        Illegal {
            place: self,
            reason: reason.to_string(),
        }
    }
}

/// An input breaks a rule. Displays as `line:column: reason`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illegal {
    pub(crate) place: Place,
    pub(crate) reason: String,
}

impl Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}: {}",
            self.place.line, self.place.column, self.reason
        )
    }
}

impl std::error::Error for Illegal {}

/// A way in which a validator departs from a statement.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Disagreement {
    pub message: String,
    /// One that the validator accepts, and the statement does not.
    pub input: Option<String>,
    /// Whether it rests only on a formula and on a run of the validator, and on no reading of prose.
    pub is_certain: bool,
}
