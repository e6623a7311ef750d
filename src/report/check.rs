//! What `check` has found, for the terminal and as JSON.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::hunt::excerpt;
use super::style::{BAD, BOLD, GOOD, NOTE, labelled, padding, paint, paragraph, width};
use crate::model::message::escape;
use crate::suite::check::Finding;

#[derive(Default)]
pub struct Checkup {
    /// As the user has named it.
    pub problem: String,
    pub tests: usize,
    pub submissions: usize,
    /// The limit at which they were judged, and the least that the package's multiplier allows.
    pub time_limit: Option<Duration>,
    pub proposed_limit: Option<Duration>,
    pub findings: Vec<Finding>,
    pub written: Vec<PathBuf>,
    pub notes: Vec<String>,
    /// Why some step could not be done.
    pub error: Option<String>,
}

impl Checkup {
    pub fn flaws(&self) -> usize {
        self.findings
            .iter()
            .filter(|own| own.kind.is_flaw())
            .count()
    }

    pub fn json(&self) -> Value {
        let finding = |own: &Finding| json!({"kind": own.kind, "message": own.message, "input": own.input, "flaw": own.kind.is_flaw()});
        json!({
            "problem": self.problem,
            "tests": self.tests,
            "submissions": self.submissions,
            "time_limit": self.time_limit.map(|limit| limit.as_secs_f64()),
            "proposed_limit": self.proposed_limit.map(|limit| limit.as_secs_f64()),
            "findings": Vec::from_iter(self.findings.iter().map(finding)),
            "written": Vec::from_iter(self.written.iter().map(|path| path.display().to_string())),
            "notes": self.notes,
            "error": self.error,
        })
    }

    pub fn details(&self) -> String {
        let mut text = format!("{}\n", paint(BOLD, &self.problem));
        for finding in &self.findings {
            text += &paragraph(
                if finding.kind.is_flaw() {
                    "FLAW"
                } else {
                    "advice"
                },
                &finding.message,
            );
            if let Some(input) = &finding.input {
                text += &labelled("  input", excerpt(input, 8, 68));
            }
        }
        text += &labelled(
            "wrote",
            self.written.iter().map(|path| path.display().to_string()),
        );
        text += &paragraph("note", &self.notes.join("\n"));
        text + &paragraph("not done", self.error.as_deref().unwrap_or_default()) + "\n"
    }
}

pub fn table(all: &[Checkup]) -> String {
    let names = all.iter().map(|own| width(&escape(&own.problem)));
    let columns = names.max().unwrap_or(0).max("problem".len());
    let title = format!(
        "problem{}  tests  submissions    limit  proposed  flaws  advice",
        padding("problem", columns)
    );
    let seconds = |limit: Option<Duration>| {
        limit.map_or("-".to_owned(), |own| format!("{} s", own.as_secs_f64()))
    };
    let mut text = paint(BOLD, title) + "\n";
    for own in all {
        let (name, flaws) = (escape(&own.problem), own.flaws());
        let result = match (flaws, &own.error) {
            (_, Some(_)) => paint(NOTE, "not done"),
            (0, None) => paint(GOOD, "ok"),
            _ => paint(BAD, "FLAWED"),
        };
        text += &format!(
            "{name}{}  {:5}  {:11}  {:>7}  {:>8}  {flaws:5}  {:6}  {result}\n",
            padding(&name, columns),
            own.tests,
            own.submissions,
            seconds(own.time_limit),
            seconds(own.proposed_limit),
            own.findings.len() - flaws
        );
    }
    text
}
