//! Verdicts and the kill matrix, for the terminal.

use super::style::{BAD, BOLD, GOOD, labelled, padding, paint, paragraph};
use crate::model::Verdict;
use crate::model::message::{clip, count, escape};
use crate::suite::{Judgement, KILLS_WANTED, Suite, TestResult};

fn verdict(word: Verdict, passed: bool) -> String {
    paint(if passed { GOOD } else { BAD }, format!("{word:3}"))
}

fn cost(seconds: f64, kilobytes: u64) -> String {
    format!("{seconds:6.3} s {:7.1} MB", kilobytes as f64 / 1024.0)
}

pub fn test_result(result: &TestResult, name_width: usize) -> String {
    let name = escape(&result.test);
    format!(
        "{}{name}  {} {}\n",
        padding(&name, name_width),
        verdict(result.verdict(), result.failure.is_none()),
        cost(result.cpu.as_secs_f64(), result.kilobytes)
    )
}

/// One row for each program. Names come last, as their width on a terminal cannot be known.
pub fn table(judgements: &[Judgement], short_of_limits: Option<&str>) -> String {
    let mut text = paint(
        BOLD,
        "verdict  passed   slowest     memory  first failure  program",
    ) + "\n";
    for judgement in judgements {
        let slowest = judgement.slowest().unwrap_or_default();
        let memory = judgement
            .results
            .iter()
            .map(|result| result.kilobytes)
            .max()
            .unwrap_or(0);
        let passed = format!("{}/{}", judgement.passed(), judgement.total);
        let first = escape(
            judgement
                .first_failure()
                .map_or("-", |(result, _)| &result.test),
        );
        let cost = cost(slowest.as_secs_f64(), memory);
        let is_accepted = judgement.passed() == judgement.total;
        let caveat = if is_accepted && short_of_limits.is_some() {
            ", but never at the problem's limits"
        } else {
            ""
        };
        text += &format!(
            "{}    {passed:>8}  {cost}  {first}{}  {}{caveat}\n",
            verdict(judgement.verdict(), is_accepted),
            padding(&first, 13),
            escape(&judgement.subject)
        );
    }
    if let Some(why) = short_of_limits {
        text += &format!(
            "The tests do not reach the problem's limits: {}.\n",
            escape(why)
        );
    }
    text
}

/// `expected` is that test's answer, and `shrink` is the command that minimizes it.
pub fn first_failure(judgement: &Judgement, expected: &str, shrink: &str) -> String {
    let Some((result, mismatch)) = judgement.first_failure() else {
        return String::new();
    };
    let brief = |output: &str| match output
        .split_ascii_whitespace()
        .take(40)
        .collect::<Vec<_>>()
        .join(" ")
    {
        none if none.is_empty() => ["(nothing)".to_owned()],
        words => [clip(&words, 68)],
    };
    let mut text = format!(
        "\n{} fails test {} first: {}\n",
        paint(BOLD, &judgement.subject),
        escape(&result.test),
        mismatch.verdict.meaning()
    );
    text += &labelled("expected", brief(expected));
    text += &labelled("actual", brief(&mismatch.actual));
    text += &paragraph("detail", &mismatch.detail);
    text + &paragraph("why", &mismatch.advice.clone().unwrap_or_default())
        + &labelled("shrink", [shrink])
}

pub fn kill_matrix(suite: &Suite) -> String {
    if suite.mistakes.is_empty() {
        return String::new();
    }
    let cells: Vec<String> = suite
        .mistakes
        .iter()
        .map(|name| format!("{name:>23} {:<2}", suite.kills(name)))
        .collect();
    let rows: String = cells
        .chunks(3)
        .map(|row| row.concat().trim_end().to_owned() + "\n")
        .collect();
    let (known, enough) = (
        suite.mistakes.len(),
        suite
            .mistakes
            .iter()
            .filter(|name| suite.kills(name) >= KILLS_WANTED)
            .count(),
    );
    format!(
        "Tests that each known mistake fails:\n{rows}Caught before the catalogue was consulted: {} of {known}.\nFailing at least {}: {enough} of {known}.\n",
        suite.caught_blind,
        count(KILLS_WANTED, "test"),
    )
}
