//! One JSON object for each subject. Scripts rely on these fields: add to them, and change none.

use serde_json::{Value, json};

use crate::model::Scale;
use crate::search::Report;
use crate::suite::{Judgement, Mark};

pub fn hunt(report: &Report, interrupted: bool) -> Value {
    let counterexample = report.counterexample.as_ref().map(|found| {
        json!({
            "input": found.input,
            "expected": found.expected,
            "actual": found.actual,
            "verdict": found.verdict,
            "detail": found.detail,
            "flaky": found.flaky,
            "dimensions": found.dimensions,
            "shrunk_from": found.shrunk_from,
            "shrink_runs": found.shrink_runs,
            "converged": found.converged,
            "replayed_from": found.replayed_from,
            "saved": found.saved.as_ref().map(|path| path.display().to_string()),
        })
    });
    let coverage = &report.coverage;
    let scales: serde_json::Map<_, _> = Scale::ALL
        .iter()
        .zip(coverage.by_scale)
        .map(|(scale, cases)| (scale.name().to_owned(), cases.into()))
        .collect();
    json!({
        "problem": report.problem,
        "subject": report.subject,
        "seed": report.seed,
        "status": if counterexample.is_some() { "counterexample" } else { "agreed" },
        "cases": report.cases,
        "replayed": report.replayed,
        "skipped": report.skipped,
        "seconds": report.seconds,
        "interrupted": interrupted,
        "counterexample": counterexample,
        "diagnosis": report.diagnosis.iter().flat_map(|diagnosis| &diagnosis.matches).map(|like| like.name).collect::<Vec<_>>(),
        "coverage": {"behaviours": coverage.features.len(), "shapes": coverage.shapes.len(), "scales": scales, "extremes": coverage.extremes},
        "notes": report.notes,
    })
}

pub fn judgement(problem: &str, judgement: &Judgement, data_notes: &[String]) -> Value {
    let test = |mark: &Mark| json!({"name": mark.test, "verdict": mark.verdict(), "seconds": mark.cpu.as_secs_f64(), "memory": mark.kilobytes * 1024});
    json!({
        "problem": problem,
        "subject": judgement.subject,
        "verdict": judgement.verdict(),
        "passed": judgement.passed(),
        "total": judgement.total,
        "tests": judgement.marks.iter().map(test).collect::<Vec<_>>(),
        "notes": data_notes.iter().chain(&judgement.notes).collect::<Vec<_>>(),
    })
}
