//! The verdicts and scores of a package's own submissions, for the terminal.

use std::time::Duration;

use super::style::{BAD, BOLD, DIM, GOOD, padding, paint, paragraph, width};
use crate::model::message::{clip, count, escape};
use crate::model::{Grades, Group};
use crate::suite::Checked;

pub fn heading() -> String {
    paint(BOLD, "            verdict  passed   slowest  submission") + "\n"
}

pub fn row(checked: &Checked) -> String {
    let name = escape(&checked.submission.program.name);
    let judgement = match &checked.judgement {
        Ok(judgement) => judgement,
        Err(not_run) => {
            let why = escape(&clip(not_run.why.lines().next().unwrap_or_default(), 200));
            let style = if not_run.is_packages_fault { BAD } else { DIM };
            return format!("{} {:27}  {name}: {why}\n", paint(style, "not run   "), "");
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

/// A column for each group of the secret tests, and a row for each submission that was run.
pub fn scores<'n>(whole: Option<&Group>, rows: impl Iterator<Item = (&'n str, Grades)>) -> String {
    let Some(whole) = whole else {
        return String::new();
    };
    let columns = Vec::from_iter(whole.subtasks().chain([whole]));
    let titles = Vec::from_iter(
        whole
            .subtasks()
            .map(Group::title)
            .chain(["score"])
            .map(escape),
    );
    let line = |cells: Vec<String>, last: &str| {
        let padded = cells
            .iter()
            .zip(&titles)
            .map(|(cell, title)| padding(cell, width(title).max(7)) + cell + "  ");
        padded.collect::<String>() + last
    };
    let mut text = format!("\n{}\n", paint(BOLD, line(titles.clone(), "submission")));
    for (name, grades) in rows.filter(|(_, grades)| !grades.is_empty()) {
        let cell = |group: &&Group| {
            let grade = grades[&group.name];
            match (grade.score * 100.0).round() / 100.0 {
                0.0 => grade.verdict.to_string(),
                score => score.to_string(),
            }
        };
        text += &line(columns.iter().map(cell).collect(), &escape(name));
        text += "\n";
    }
    text
}

/// Each illegal test and each surprise, and then the counts.
pub fn summary(
    all: &[Checked],
    illegal: &[String],
    tests: usize,
    limit: Duration,
    is_inferred: bool,
) -> String {
    let with = |outcome| {
        all.iter()
            .filter(|checked| checked.is_as_expected() == outcome)
            .count()
    };
    let mut text = String::from_iter(illegal.iter().map(|flaw| format!("\n{}\n", escape(flaw))));
    for Checked {
        submission,
        surprise,
        ..
    } in all
    {
        let Some(surprise) = surprise else { continue };
        let line = format!(
            "{} is marked {}, but {}",
            submission.program.name, submission.expected.name, surprise.what
        );
        text += &format!(
            "\n{}\n{}",
            escape(&line),
            paragraph("detail", &clip(&surprise.detail, 600))
        );
    }
    let inferred = if is_inferred {
        ", which is derived from the slowest run that must end in time"
    } else {
        ""
    };
    let illegal = match illegal.len() {
        0 => String::new(),
        tests => format!(" {}.", count(tests, "illegal test")),
    };
    text + &format!(
        "\n{} as expected, {} not, and {} not run; {} at a limit of {} s{inferred}.{illegal}\n",
        with(Some(true)),
        with(Some(false)),
        with(None),
        count(tests, "test"),
        limit.as_secs_f64()
    )
}
