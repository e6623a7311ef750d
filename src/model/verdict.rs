//! What a judge says of a run.

use std::fmt;

use counterspell_check::internal::message::quote;
use serde::{Deserialize, Serialize};

/// A judge's word for a run. Displays as `AC`, `WA`, `RE`, `TLE`, `MLE`, `OLE`, `CE` or `JE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Verdict {
    /// It finished, with another answer.
    #[serde(rename = "WA")]
    WrongAnswer,
    /// It crashed or panicked.
    #[serde(rename = "RE")]
    RuntimeError,
    /// It did not finish in time.
    #[serde(rename = "TLE")]
    TimeLimit,
    /// It used too much memory.
    #[serde(rename = "MLE")]
    MemoryLimit,
    /// It printed too much.
    #[serde(rename = "OLE")]
    OutputLimit,
    /// It finished, with a right answer.
    #[serde(rename = "AC")]
    Accepted,
    /// It does not compile.
    #[serde(rename = "CE")]
    CompileError,
    /// It could not be judged, through no fault of its own.
    #[serde(rename = "JE")]
    JudgeError,
}

impl Verdict {
    /// Whether the run ended well, and its output was judged.
    pub(crate) fn is_on_output(self) -> bool {
        matches!(self, Self::Accepted | Self::WrongAnswer)
    }

    /// The verdict in words, such as `wrong answer`.
    pub fn meaning(self) -> &'static str {
        [
            "wrong answer",
            "runtime error",
            "time limit exceeded",
            "memory limit exceeded",
            "output limit exceeded",
            "accepted",
            "compile error",
            "judge error",
        ][self as usize]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["WA", "RE", "TLE", "MLE", "OLE", "AC", "CE", "JE"][*self as usize])
    }
}

/// What a problem says of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// Right.
    Accepted,
    /// Right under another reading of the rules, which the text explains.
    Disputed(String),
    /// Wrong, with a reason if there is more to say than that the outputs differ.
    Wrong(Option<String>),
}

impl Ruling {
    pub(crate) fn by_tokens(expected: &str, actual: &str) -> Self {
        if same_tokens(expected, actual) {
            Self::Accepted
        } else {
            Self::Wrong(None)
        }
    }

    pub(crate) fn is_wrong(&self) -> bool {
        matches!(self, Self::Wrong(_))
    }
}

/// Whether two outputs differ only in white space.
pub fn same_tokens(a: &str, b: &str) -> bool {
    a.split_ascii_whitespace().eq(b.split_ascii_whitespace())
}

/// Where two outputs part, if the answer is too long to show that at a glance.
pub fn first_difference(expected: &str, actual: &str) -> Option<String> {
    if expected.len() <= 60 && expected.lines().count() <= 4 {
        return None;
    }
    let mut given = actual.split_ascii_whitespace();
    for (line, values) in (1..).zip(expected.lines()) {
        for (position, wanted) in (1..).zip(values.split_ascii_whitespace()) {
            let found = given.next();
            if found != Some(wanted) {
                let same = found.map_or(0, |found| {
                    wanted
                        .chars()
                        .zip(found.chars())
                        .take_while(|(a, b)| a == b)
                        .count()
                });
                // Far into a long word, show it from there on.
                let skipped = if same > 20 { same } else { 0 };
                let shown = |word: &str| quote(&word.chars().skip(skipped).collect::<String>());
                let within = if skipped > 0 {
                    format!(", character {}", skipped + 1)
                } else {
                    String::new()
                };
                let (wanted, found) = (
                    shown(wanted),
                    found.map_or("the end of the output".to_owned(), shown),
                );
                return Some(format!(
                    "line {line}, value {position}{within} should be {wanted}, found {found}"
                ));
            }
        }
    }
    given
        .next()
        .map(|extra| format!("the answer is followed by {}", quote(extra)))
}

#[test]
fn long_outputs_are_told_where_they_part() {
    let (lines, word) = ("1\n2\n3\n4\n5 6\n", "a".repeat(70));
    let cases = [
        (
            lines,
            "1 2 3 4 5 7",
            "line 5, value 2 should be `6`, found `7`",
        ),
        (
            lines,
            "1 2",
            "line 3, value 1 should be `3`, found the end of the output",
        ),
        (lines, "1 2 3 4 5 6 x", "the answer is followed by `x`"),
        (
            &format!("{word}b"),
            &format!("{word}c"),
            "line 1, value 1, character 71 should be `b`, found `c`",
        ),
    ];
    for (expected, actual, told) in cases {
        assert_eq!(first_difference(expected, actual).as_deref(), Some(told));
    }
    assert_eq!(first_difference("28\n", "29\n"), None);
}
