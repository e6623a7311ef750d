//! One thing that `check` has found.

use crate::model::Error;
use crate::problem::Trial;
use crate::suite::test::Test;

/// The checker and the validators are tried on so many of the shortest tests.
const TESTS_TO_MUTATE: usize = 6;

/// The flaws come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    IllegalTest,
    NoValidator,
    UnexpectedVerdict,
    NotJudged,
    BrokenMargin,
    CheckerFails,
    CheckerAcceptsJunk,
    ToleranceDisagrees,
    ValidatorAcceptsJunk,
    ValidatorDisagrees,
    JuryFails,
    PartialFails,
    AcceptedDisagree,
    CheckerAcceptsChange,
    MixedVerdicts,
    ValidatorMayDisagree,
    NarrowMargin,
    SlowInput,
    UndefinedBehaviour,
    PossibleDisagreement,
    WeakGroup,
    UnreachedLimit,
    Gap,
}

impl Kind {
    /// Anything else is advice, and fails nothing.
    pub fn is_flaw(self) -> bool {
        self <= Self::AcceptedDisagree
    }
}

pub struct Finding {
    pub kind: Kind,
    pub message: String,
    /// The smallest input that shows it, if an input does.
    pub input: Option<String>,
}

impl Finding {
    pub fn new(kind: Kind, message: impl Into<String>, input: Option<&str>) -> Self {
        Self {
            kind,
            message: message.into(),
            input: input.map(str::to_owned),
        }
    }
}

/// The error of a jury's program ends with its input, and a finding has a place of its own for that.
pub fn without_input(error: &str) -> &str {
    error.split("\nthe input was").next().unwrap_or_default()
}

/// The shortest different tests, the shortest first.
pub(super) fn shortest<'a>(tests: &[Test<'a>]) -> Result<Vec<Trial<'a>>, Error> {
    let mut tests = Vec::from_iter(tests.iter().map(|test| &test.held));
    tests.sort_by_key(|held| (held.input.len(), &held.digest));
    tests.dedup_by_key(|held| &held.digest);
    let first = tests.into_iter().take(TESTS_TO_MUTATE);
    first.map(|held| Ok(held.trial()?.into_owned())).collect()
}

pub(super) fn is_number(token: &str) -> bool {
    token.ends_with(|c: char| c.is_ascii_digit()) && token.parse::<f64>().is_ok()
}
