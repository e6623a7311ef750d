//! The text of a failing check.

use std::fmt::Write;
use std::io::Write as _;
use std::path::Path;

use super::fault::{Fault, Side, Symptom};
use super::generator::Case;
use super::placement;
use super::printed::{names_bytes, shortened, with_bytes_as_text};
use crate::base::message::{clip, escape, point_at};

/// The most characters of an input that are shown. The stored file has them all.
const MOST_INPUT: usize = 3000;

/// A case's input, as a report shows it.
pub struct Input {
    value: String,
    /// The same with its bytes as text, if some are. `Debug` does not say which lists are bytes, so both are shown.
    as_text: Option<String>,
    places: Vec<String>,
    has_negative_nan: bool,
}

impl Input {
    pub fn new<T: ?Sized>(printed: String, case: &Case<T>) -> Self {
        let is_byte = |entry: &crate::tape::Entry| (entry.draw.low, entry.draw.high) == (0, 255);
        let has_bytes = names_bytes(std::any::type_name::<T>()) || case.tape.iter().any(is_byte);
        let as_text = has_bytes.then(|| with_bytes_as_text(&printed));
        let short = |text: &str| clip(&shortened(text), MOST_INPUT);
        Self {
            value: short(&printed),
            as_text: as_text
                .filter(|text| *text != printed)
                .map(|text| short(&text)),
            has_negative_nan: case
                .tape
                .iter()
                .any(|entry| entry.draw.is_float() && entry.value == (-f64::NAN).to_bits().into()),
            places: placement::describe(case.placement),
        }
    }

    pub fn on_one_line(&self) -> String {
        let value = clip(self.as_text.as_ref().unwrap_or(&self.value), 200);
        escape(&[&[value], &self.places[..]].concat().join("; "))
    }
}

pub fn headline(fault: &Fault) -> String {
    let who = match fault.side {
        Side::Reference => "the reference",
        Side::Fast => "the fast function",
        Side::Property => "the property",
    };
    match &fault.symptom {
        Symptom::Differs => "the fast function differs from the reference".to_owned(),
        Symptom::ArgumentDiffers(number) => {
            format!(
                "the fast function and the reference leave argument {number} in different states"
            )
        }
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
pub fn report(fault: &Fault, input: &Input, rows: &[(&str, String)]) -> String {
    let mut text = headline(fault) + "\n";
    let mut row = |label: &str, value: &str| {
        let _ = writeln!(text, "{label:>9}  {}", value.replace('\n', "\n           "));
    };
    row("input", &input.value);
    if let Some(as_text) = &input.as_text {
        row("as text", as_text);
    }
    if input.has_negative_nan {
        row("", "with a negative NaN, which prints like any other");
    }
    if !input.places.is_empty() {
        row("placed", &input.places.join("\n"));
    }
    if let Some((number, operation)) = &fault.step {
        row(
            "step",
            &format!("{number}, {}", clip(&shortened(operation), 200)),
        );
    }
    match (&fault.expected, &fault.actual) {
        (Some(expected), Some(actual)) if expected == actual => {
            row("both", &clip(&shortened(expected), 200));
            row(
                "note",
                "the outputs print alike, but the comparison tells them apart",
            );
        }
        (Some(expected), Some(actual)) => {
            let (expected, actual, caret) = marked([expected, actual], fault.has_bytes);
            row("expected", &expected);
            row("actual", &actual);
            row("", &caret);
        }
        (Some(expected), None) => row("expected", &clip(&shortened(expected), 200)),
        _ => {}
    }
    match &fault.symptom {
        Symptom::Panicked { message, .. } => row("panic", &clip(message, 2000)),
        Symptom::Crashed { stderr, .. } if !stderr.is_empty() => row("stderr", stderr),
        _ => {}
    }
    if let Some(reason) = &fault.reason {
        row("reason", &clip(reason, 2000));
    }
    if fault.side == Side::Reference {
        row(
            "note",
            "mend the reference, or keep such inputs from it with `assume`, `filter` or `inputs`",
        );
    }
    for (label, value) in rows {
        row(label, value);
    }
    if let Some(backtrace) = &fault.backtrace {
        row("backtrace", &clip(backtrace, 20_000));
    }
    text
}

/// Both texts around their first difference, and a line with a caret under it.
fn marked(outputs: [&str; 2], has_bytes: bool) -> (String, String, String) {
    let as_text = outputs.map(with_bytes_as_text);
    let is_text = has_bytes && (0..2).all(|side| as_text[side] != outputs[side]);
    let outputs = if is_text {
        as_text.each_ref().map(String::as_str)
    } else {
        outputs
    };
    let [expected, actual] = outputs.map(|text| shortened(text).replace('\n', "\\n"));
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
