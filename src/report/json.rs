//! One JSON object for each subject. Scripts rely on these fields: add to them, and change none.

use serde_json::{Value, json};

use super::hunt::Found;
use super::location;
use crate::model::{Grade, Grades, Scale, Verdict};
use crate::search::{Origin, Report};
use crate::suite::{Checked, Judgement, TestResult};

pub fn hunt(
    report: &Report,
    all: Option<&Found>,
    short_of_limits: Option<&str>,
    interrupted: bool,
) -> Value {
    let statistics = &report.statistics;
    let counterexample = all.map(|all| {
        let found = all.counterexample;
        json!({
            "input": found.input,
            "expected": found.expected,
            "actual": found.actual,
            "verdict": found.verdict,
            "detail": found.detail,
            "flaky": all.mismatch.flaky,
            "dimensions": all.dimensions,
            "shrunk_from": all.shrunk_from,
            "shrink_runs": statistics.shrink_runs(),
            "converged": found.converged,
            "replayed_from": if let Origin::Stored(entry) = &found.origin { Some(entry) } else { None },
            "sample": if let Origin::Sample(name) = &found.origin { Some(name) } else { None },
            "saved": found.saved.as_ref().map(|path| path.display().to_string()),
        })
    });
    let coverage = &statistics.coverage;
    let matches = all
        .and_then(|all| all.diagnosis.as_ref())
        .into_iter()
        .flat_map(|diagnosis| &diagnosis.matches);
    let passes = statistics.passes.iter();
    let passes = passes
        .map(|pass| json!({"name": pass.name, "offered": pass.offered, "runs": pass.runs, "accepted": pass.accepted}));
    let scales: serde_json::Map<_, _> = Scale::ALL
        .iter()
        .zip(coverage.by_scale)
        .map(|(scale, cases)| (scale.name().to_owned(), cases.into()))
        .collect();
    let slowest = statistics.slowest.as_ref().map(|run| {
        let input = run.input.as_ref().map(|path| path.display().to_string());
        json!({"seconds": run.cpu.as_secs_f64(), "limit": run.limit.as_secs_f64(), "dimensions": run.dimensions, "saved": input})
    });
    let status = match (&counterexample, &slowest) {
        (Some(_), _) => "counterexample",
        (None, Some(_)) => "in_time",
        (None, None) => "agreed",
    };
    let mut value = json!({
        "problem": report.problem,
        "subject": report.subject,
        "seed": report.seed,
        "status": status,
        "slowest": slowest,
        "cases": report.cases,
        "replayed": report.replayed,
        "skipped": statistics.skipped,
        "unanswered": statistics.unanswered,
        "seconds": statistics.seconds,
        "interrupted": interrupted,
        "samples": statistics.samples,
        "short_of_limits": short_of_limits,
        "counterexample": counterexample,
        "diagnosis": matches.map(|like| like.name).collect::<Vec<_>>(),
        "coverage": {
            "behaviours": coverage.features.len(),
            "shapes": coverage.by_shape.len(),
            "scales": scales,
            "extremes": coverage.extremes,
            "lines_never_run": statistics.never_run.as_ref().map(|(_, lines)| lines),
        },
        "statistics": {
            "candidates": coverage.candidates,
            "mutants": coverage.mutants,
            "guided": statistics.guided,
            "found_by_guidance": statistics.failed_in_guided_block,
            "runs": statistics.runs,
            "shapes": statistics.cases_by_shape().collect::<std::collections::BTreeMap<_, _>>(),
            "passes": passes.collect::<Vec<_>>(),
            "suspect_features": statistics.suspect_features,
        },
        "notes": report.notes,
    });
    if let Some(all) = all
        && let Some(found) = &all.location
    {
        location::add_to_json(&mut value, found, &all.counterexample.input);
    }
    value
}

pub fn judgement(
    problem: &str,
    judgement: &Judgement,
    short_of_limits: Option<&str>,
    data_notes: &[String],
) -> Value {
    let test = |result: &TestResult| json!({"name": result.test, "verdict": result.verdict(), "seconds": result.cpu.as_secs_f64(), "memory": result.kilobytes * 1024});
    json!({
        "problem": problem,
        "subject": judgement.subject,
        "verdict": judgement.verdict(),
        "passed": judgement.passed(),
        "total": judgement.total,
        "samples": judgement.samples,
        "short_of_limits": short_of_limits,
        "tests": judgement.results.iter().map(test).collect::<Vec<_>>(),
        "notes": data_notes.iter().chain(&judgement.notes).collect::<Vec<_>>(),
    })
}

/// One of a package's own submissions.
pub fn submission(problem: &str, checked: &Checked) -> Value {
    let mut value = match &checked.judgement {
        Ok(own) => judgement(problem, own, None, &[]),
        Err(not_run) => json!({
            "problem": problem,
            "subject": checked.submission.program.name,
            "verdict": Verdict::JudgeError,
            "passed": 0,
            "total": 0,
            "samples": 0,
            "short_of_limits": null,
            "tests": [],
            "notes": [not_run.why],
        }),
    };
    value["expected"] = checked.submission.expected.name.as_str().into();
    value["as_expected"] = checked.is_as_expected().into();
    with_grades(value, &checked.grades)
}

pub fn with_grades(mut value: Value, grades: &Grades) -> Value {
    value["score"] = grades.get("").map(|grade| grade.score).into();
    let groups = grades.iter().filter(|(name, _)| !name.is_empty());
    let group = |(name, grade): (&String, &Grade)| json!({"name": name, "verdict": grade.verdict, "score": grade.score});
    value["groups"] = groups.map(group).collect();
    value
}
