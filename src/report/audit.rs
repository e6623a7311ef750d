//! An audit's result, for the terminal and as JSON.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::hunt::excerpt;
use super::style::{BAD, BOLD, GOOD, NOTE, grouped, labelled, paint, paragraph};
use crate::model::message::count;
use crate::suite::{Audited, Gap};

fn answer<'g>(gap: &'g Gap) -> &'g str {
    gap.trial.required_answer().unwrap_or_default()
}

/// Gaps that have one input are shown together.
pub fn program(audited: &Audited, tests: usize) -> String {
    let verdict = match audited.gaps.len() {
        0 if audited.undecided > 0 => paint(NOTE, "no gap so far"),
        0 => paint(GOOD, "no gap"),
        gaps => paint(BAD, count(gaps, "gap")),
    };
    let mut text = format!("{}: {verdict}\n", paint(BOLD, &audited.name));
    let mut counts = format!(
        "{} of {} are caught by the {}; {} possibly equivalent",
        grouped(audited.caught as u64),
        grouped(audited.mutants() as u64),
        count(tests, "test"),
        audited.possibly_equivalent
    );
    if audited.undecided > 0 {
        counts += &format!(
            "; {} undecided, which a longer --time would settle",
            audited.undecided
        );
    }
    text += &paragraph("mutants", &counts);
    let mut left: Vec<&Gap> = audited.gaps.iter().collect();
    while let Some(&first) = left.first() {
        let (alike, others): (Vec<_>, Vec<_>) = left
            .into_iter()
            .partition(|gap| gap.trial.input() == first.trial.input());
        left = others;
        let edit = |gap: &&Gap| {
            format!(
                "line {}: {} ({})",
                gap.edit.line,
                gap.edit.in_words(),
                gap.verdict
            )
        };
        text += "\n";
        text += &labelled("accepted", alike.iter().map(edit));
        text += &labelled("fails on", excerpt(first.trial.input(), 12, 68));
        text += &labelled("expected", excerpt(answer(first), 4, 68));
    }
    text + "\n"
}

pub fn ending(all: &[Audited], limits: &[String], written: &[PathBuf]) -> String {
    let gaps: usize = all.iter().map(|audited| audited.gaps.len()).sum();
    let undecided: usize = all.iter().map(|audited| audited.undecided).sum();
    let mut text = paragraph("limits", &limits.join("\n"));
    text += &labelled(
        "wrote",
        written.iter().map(|path| path.display().to_string()),
    );
    text + &match gaps {
        0 if undecided > 0 => format!(
            "No gap was found, but the time ran out with {} undecided.\n",
            count(undecided, "mutant")
        ),
        0 => "No gap was found. That is no proof: a mistake may take more than one edit.\n"
            .to_owned(),
        _ if !written.is_empty() => format!(
            "{} would close the {}.\n",
            count(written.len(), "more test"),
            count(gaps, "gap")
        ),
        _ => format!(
            "The tests accept {}. --out DIR writes tests that reject them.\n",
            count(gaps, "wrong program")
        ),
    }
}

pub fn json(
    problem: &str,
    all: &[Audited],
    tests: usize,
    limits: &[String],
    written: &[PathBuf],
    notes: &[String],
) -> Value {
    let total = |of: fn(&Audited) -> usize| all.iter().map(of).sum::<usize>();
    let gaps = all.iter().flat_map(|audited| {
        audited.gaps.iter().map(|gap| {
            let (before, after) = gap.edit.diff(audited.source());
            json!({
                "program": audited.name,
                "line": gap.edit.line,
                "edit": gap.edit.in_words(),
                "before": before,
                "after": after,
                "input": gap.trial.input(),
                "expected": answer(gap),
                "actual": gap.actual,
                "verdict": gap.verdict,
            })
        })
    });
    json!({
        "problem": problem,
        "programs": all.iter().map(|audited| &audited.name).collect::<Vec<_>>(),
        "tests": tests,
        "mutants": total(|audited| audited.mutants()),
        "caught": total(|audited| audited.caught),
        "possibly_equivalent": total(|audited| audited.possibly_equivalent),
        "undecided": total(|audited| audited.undecided),
        "gaps": gaps.collect::<Vec<_>>(),
        "unreached_limits": limits,
        "written": written.iter().map(|path| path.display().to_string()).collect::<Vec<_>>(),
        "notes": notes,
    })
}
