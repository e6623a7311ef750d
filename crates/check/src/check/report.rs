//! The text of a failing check.

use std::fmt::Write;
use std::io::Write as _;
use std::path::Path;

use super::fault::{Fault, Side, Symptom};
use crate::base::message::{clip, escape, point_at};

/// The most characters of an input that are shown. The stored file has them all.
const MOST_INPUT: usize = 3000;

pub fn headline(fault: &Fault) -> String {
    let who = match fault.side {
        Side::Reference => "the reference",
        Side::Fast => "the fast function",
        Side::Property => "the property",
    };
    match &fault.symptom {
        Symptom::Differs => "the fast function differs from the reference".to_owned(),
        Symptom::IsFalse => "the property does not hold".to_owned(),
        Symptom::Panicked { place, .. } => format!("{who} panicked at {place}"),
        Symptom::Hung(milliseconds) => format!(
            "{who} did not finish in {} s",
            *milliseconds as f64 / 1000.0
        ),
        Symptom::OutOfMemory => format!("{who} took more than 2 GiB of memory"),
        Symptom::Crashed { how, .. } => format!("{who} {how}"),
    }
}

/// As the user would type it, from the folder that they are in.
pub fn path(path: &Path) -> String {
    path.strip_prefix(std::env::current_dir().unwrap_or_default())
        .unwrap_or(path)
        .display()
        .to_string()
}

/// `rows` are further lines, each with its label.
pub fn report(fault: &Fault, input: &str, rows: &[(&str, String)]) -> String {
    let mut text = headline(fault) + "\n";
    let mut row = |label: &str, value: &str| {
        let _ = writeln!(text, "{label:>9}  {}", value.replace('\n', "\n           "));
    };
    row("input", &clip(input, MOST_INPUT));
    if let Some((number, operation)) = &fault.step {
        row("step", &format!("{number}, {}", clip(operation, 200)));
    }
    match (&fault.expected, &fault.actual) {
        (Some(expected), Some(actual)) if expected == actual => {
            row("both", &clip(expected, 200));
            row("note", "the outputs print alike, but `==` tells them apart");
        }
        (Some(expected), Some(actual)) => {
            let (expected, actual, caret) = marked(expected, actual);
            row("expected", &expected);
            row("actual", &actual);
            row("", &caret);
        }
        (Some(expected), None) => row("expected", &clip(expected, 200)),
        _ => {}
    }
    match &fault.symptom {
        Symptom::Panicked { message, .. } => row("panic", &clip(message, 2000)),
        Symptom::Crashed { stderr, .. } if !stderr.is_empty() => row("stderr", stderr),
        _ => {}
    }
    if fault.side == Side::Reference {
        row(
            "note",
            "mend the reference, or keep such inputs from it with `inputs` or `filter`",
        );
    }
    for (label, value) in rows {
        row(label, value);
    }
    text
}

/// Both texts around their first difference, and a line with a caret under it.
fn marked(expected: &str, actual: &str) -> (String, String, String) {
    let [expected, actual] = [expected, actual].map(|text| text.replace('\n', "\\n"));
    let column = 1 + expected
        .chars()
        .zip(actual.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let [expected, actual] = [expected, actual].map(|text| point_at(&text, column));
    let line = |text: &str, number| {
        text.lines()
            .nth(number)
            .and_then(|line| line.get(2..))
            .unwrap_or("")
            .to_owned()
    };
    (line(&expected, 0), line(&actual, 0), line(&actual, 1))
}

/// Says something that the harness must not swallow, though the test may pass.
pub fn warn(text: &str) {
    let _ = writeln!(std::io::stderr(), "counterspell: {}", escape(text));
}
