//! One thing that `check` has found.

use crate::model::Error;
use crate::problem::Trial;
use crate::suite::test::Test;

/// The checker and the validators are tried on so many of the shortest tests.
const TESTS_TO_MUTATE: usize = 6;

/// The flaws come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    IllegalTest,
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

    /// The word in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::IllegalTest => "illegal-test",
            Self::UnexpectedVerdict => "unexpected-verdict",
            Self::NotJudged => "not-judged",
            Self::BrokenMargin => "broken-margin",
            Self::CheckerFails => "checker-fails",
            Self::CheckerAcceptsJunk => "checker-accepts-junk",
            Self::ToleranceDisagrees => "tolerance-disagrees",
            Self::ValidatorAcceptsJunk => "validator-accepts-junk",
            Self::ValidatorDisagrees => "validator-disagrees",
            Self::JuryFails => "jury-fails",
            Self::PartialFails => "partial-fails",
            Self::WeakGroup => "weak-group",
            Self::AcceptedDisagree => "accepted-disagree",
            Self::CheckerAcceptsChange => "checker-accepts-change",
            Self::MixedVerdicts => "mixed-verdicts",
            Self::ValidatorMayDisagree => "validator-may-disagree",
            Self::NarrowMargin => "narrow-margin",
            Self::SlowInput => "slow-input",
            Self::UndefinedBehaviour => "undefined-behaviour",
            Self::PossibleDisagreement => "possible-disagreement",
            Self::UnreachedLimit => "unreached-limit",
            Self::Gap => "gap",
        }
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

/// Each token of `text`, with its place.
pub(super) fn tokens(
    text: &str,
) -> impl DoubleEndedIterator<Item = (std::ops::Range<usize>, &str)> {
    text.split_ascii_whitespace().map(move |token| {
        let start = token.as_ptr().addr() - text.as_ptr().addr();
        (start..start + token.len(), token)
    })
}

pub(super) fn is_number(token: &str) -> bool {
    token.ends_with(|c: char| c.is_ascii_digit()) && token.parse::<f64>().is_ok()
}

pub(super) fn replaced(text: &str, place: std::ops::Range<usize>, new: &str) -> String {
    [&text[..place.start], new, &text[place.end..]].concat()
}
