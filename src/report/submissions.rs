//! The verdicts of a package's own submissions, for the terminal.

use std::time::Duration;

use super::style::{BAD, BOLD, DIM, GOOD, paint, paragraph};
use crate::model::message::{clip, count, escape};
use crate::suite::Checked;

pub fn heading() -> String {
    paint(BOLD, "            verdict  passed   slowest  submission") + "\n"
}

pub fn row(checked: &Checked) -> String {
    let name = escape(&checked.submission.program.name);
    let judgement = match &checked.judgement {
        Ok(judgement) => judgement,
        Err(why) => {
            let why = escape(&clip(why.lines().next().unwrap_or_default(), 200));
            return format!("{} {:27}  {name}: {why}\n", paint(DIM, "not run   "), "");
        }
    };
    let mark = match checked.is_as_expected() {
        Some(true) => paint(GOOD, "expected  "),
        _ => paint(BAD, "UNEXPECTED"),
    };
    let slowest = judgement.slowest().unwrap_or_default();
    let passed = format!("{}/{}", judgement.passed(), judgement.total);
    format!(
        "{mark}  {:3}    {passed:>8}  {:6.3} s  {name}\n",
        judgement.verdict(),
        slowest.as_secs_f64()
    )
}

/// Each surprise, and then the counts.
pub fn summary(all: &[Checked], tests: usize, limit: Duration, is_derived: bool) -> String {
    let with = |outcome| {
        all.iter()
            .filter(move |checked| checked.is_as_expected() == outcome)
    };
    let mut text = String::new();
    for checked in with(Some(false)) {
        let Ok(judgement) = &checked.judgement else {
            continue;
        };
        let (got, detail) = match (checked.offending(), judgement.notes.first()) {
            (Some(result), _) => {
                let detail = result
                    .failure
                    .as_ref()
                    .map(|failure| failure.detail.as_str());
                (
                    format!("gets {} on test {}", result.verdict(), result.test),
                    detail.unwrap_or_default(),
                )
            }
            (None, Some(words)) => ("does not compile".to_owned(), words.as_str()),
            (None, None) => (
                format!(
                    "gets no {} on any test",
                    checked.submission.expected.required[0]
                ),
                "",
            ),
        };
        let line = format!(
            "{} is marked {}, but {got}",
            judgement.subject, checked.submission.expected.name
        );
        text += &format!(
            "\n{}\n{}",
            escape(&line),
            paragraph("detail", &clip(detail, 600))
        );
    }
    let derived = if is_derived {
        ", which is derived from the slowest accepted run"
    } else {
        ""
    };
    text + &format!(
        "\n{} as expected, {} not, and {} not run; {} at a limit of {} s{derived}.\n",
        with(Some(true)).count(),
        with(Some(false)).count(),
        with(None).count(),
        count(tests, "test"),
        limit.as_secs_f64()
    )
}
