//! What `--locate` found, for the terminal, JSON and the page.

use serde_json::{Value, json};

use super::style::{BAD, GOOD, LABEL, grouped, labelled, paint, paragraph};
use crate::diagnose::{Fix, Location, Suspect, Values};
use crate::model::message::{clip, count, escape};

const MOST_INPUT_LINES: usize = 24;

fn basis(fix: &Fix) -> String {
    format!(
        "A likely fix: with this edit of line {} it agrees on all {} cases tried, {} of which failed before. That is no proof.",
        fix.line,
        grouped(fix.cases),
        fix.mended
    )
}

/// The lines of a diff, without the indentation that all of them have.
fn diff_lines(fix: &Fix) -> [Vec<String>; 2] {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = fix
        .before
        .lines()
        .chain(fix.after.lines())
        .map(indentation)
        .min()
        .unwrap_or(0);
    [('-', &fix.before), ('+', &fix.after)].map(|(sign, text)| {
        text.lines()
            .map(|line| format!("{sign} {}", escape(&clip(&line[shared..], 400))))
            .collect()
    })
}

/// A fix shows the first suspect by itself.
fn other_suspects(location: &Location) -> impl Iterator<Item = &Suspect> {
    location
        .suspects
        .iter()
        .skip(usize::from(location.fix.is_some()))
}

fn reason(suspect: &Suspect) -> String {
    match &suspect.edit {
        Some(edit) => format!("{edit}: {}", suspect.reason),
        None => suspect.reason.clone(),
    }
}

fn about(values: &Values, mark: &str) -> String {
    match values.free.len() {
        0 => "Every value matters, as far as the rules let it be changed alone.".to_owned(),
        free => format!(
            "It failed with every other value tried for the {free} {mark}, of {}.",
            count(values.all, "value")
        ),
    }
}

pub fn in_terminal(location: &Location, input: &str) -> String {
    let mut text = "\n".to_owned();
    if let Some(fix) = &location.fix {
        text += &paragraph("fix", &basis(fix));
        for (style, lines) in [BAD, GOOD].into_iter().zip(diff_lines(fix)) {
            text.extend(
                lines
                    .iter()
                    .map(|line| format!("{:LABEL$}{}\n", "", paint(style, line))),
            );
        }
    }
    for suspect in other_suspects(location) {
        let label = if location.fix.is_some() {
            "or"
        } else {
            "suspect"
        };
        text += &labelled(
            label,
            [format!(
                "line {}: {}",
                suspect.line,
                clip(&suspect.text, 100)
            )],
        );
        text += &paragraph("", &reason(suspect));
    }
    if let Some(remark) = &location.remark {
        text += &paragraph(
            if location.suspects.is_empty() {
                "no line"
            } else {
                "note"
            },
            remark,
        );
    }
    if let Some(values) = &location.values {
        text += &paragraph("values", &about(values, "shown as _"));
        if !values.free.is_empty() {
            text += &labelled(
                "",
                values
                    .marked(input)
                    .lines()
                    .take(MOST_INPUT_LINES)
                    .map(|line| clip(line, 150)),
            );
        }
    }
    text
}

pub fn add_to_json(report: &mut Value, location: &Location, input: &str) {
    let suspect = |suspect: &Suspect| json!({"line": suspect.line, "edit": suspect.edit, "reason": suspect.reason});
    let fix = |fix: &Fix| json!({"line": fix.line, "before": fix.before, "after": fix.after, "cases": fix.cases, "mended": fix.mended});
    report["suspects"] = location.suspects.iter().map(suspect).collect();
    report["likely_fix"] = location.fix.as_ref().map(fix).into();
    report["values_that_matter"] = location
        .values
        .as_ref()
        .map(|values| values.marked(input))
        .into();
    report["locate_note"] = location.remark.clone().into();
}

pub fn for_page(location: &Location, input: &str) -> Value {
    let finding = match (&location.fix, location.suspects.len()) {
        (Some(_), _) => "Likely fix",
        (None, 0) => "No line is named",
        (None, _) => "Suspect lines",
    };
    let [before, after] = location.fix.as_ref().map(diff_lines).unwrap_or_default();
    let suspects = other_suspects(location).map(|suspect| {
        [
            format!("Line {}", suspect.line),
            suspect.text.clone(),
            reason(suspect),
        ]
        .map(|text| escape(&clip(&text, 400)))
    });
    // Every second part is a free value.
    let parts = location.values.as_ref().map(|values| {
        let inner = values.free.iter().flat_map(|span| [span.start, span.end]);
        let cuts: Vec<usize> = [0].into_iter().chain(inner).chain([input.len()]).collect();
        cuts.windows(2)
            .map(|cut| &input[cut[0]..cut[1]])
            .collect::<Vec<_>>()
    });
    json!({
        "finding": finding,
        "remark": escape(&location.fix.as_ref().map(basis).or(location.remark.clone()).unwrap_or_default()),
        "before": before,
        "after": after,
        "suspects": suspects.collect::<Vec<_>>(),
        "parts": parts,
        "values": location.values.as_ref().map(|values| about(values, "underlined")).unwrap_or_default(),
    })
}
