//! A hunt's report for the terminal: verdict, input, both outputs, why, and what to run next.

use super::pictures::Pictures;
use super::style::{BAD, BOLD, DIM, GOOD, NOTE, grouped, labelled, paint, paragraph};
use super::{explain, location};
use crate::diagnose::{Diagnosis, Location};
use crate::model::message::{clip, count, escape};
use crate::model::{Scale, Verdict};
use crate::search::{Counterexample, Origin, Report};
use crate::subject::Mismatch;

const MOST_INPUT_LINES: usize = 24;
const MOST_OUTPUT_LINES: usize = 6;

/// A counterexample, with all that the command line knows about it.
pub struct Found<'a> {
    pub counterexample: &'a Counterexample,
    pub mismatch: &'a Mismatch,
    pub dimensions: String,
    /// The dimensions of the case that failed first.
    pub shrunk_from: String,
    /// Whether it is that very case.
    pub is_as_found: bool,
    /// Whether the input may be illegal, so that the program may be right.
    pub is_guess: bool,
    pub unchecked: Vec<String>,
    pub diagnosis: Option<Diagnosis>,
    pub location: Option<Location>,
}

impl Found<'_> {
    /// A verdict that rests on a guess is only a difference.
    pub fn headline(&self) -> String {
        match self.counterexample.verdict {
            Verdict::WrongAnswer if self.is_guess => {
                "differs from the reference, on an input that may be illegal".to_owned()
            }
            verdict if self.is_guess => {
                format!("{}, on an input that may be illegal", verdict.meaning())
            }
            verdict => verdict.meaning().to_owned(),
        }
    }
}

fn heading(report: &Report, verdict: String) -> String {
    format!(
        "{} {}: {verdict}",
        paint(BOLD, &report.problem),
        paint(BOLD, &report.subject)
    )
}

/// One line for a subject that agreed.
pub fn agreed(
    report: &Report,
    has_reference: bool,
    short_of_limits: Option<&str>,
    interrupted: bool,
) -> String {
    let mut counts = format!(
        "on {} {} in {:.1} s",
        grouped(report.cases),
        if report.cases == 1 { "case" } else { "cases" },
        report.statistics.seconds
    );
    for (number, what) in [
        (report.replayed, "replayed"),
        (report.statistics.skipped, "skipped"),
        (
            report.statistics.unanswered * u64::from(report.statistics.outran_the_reference),
            "with no answer",
        ),
    ]
    .into_iter()
    .filter(|(number, _)| *number > 0)
    {
        counts += &format!(", {} {what}", grouped(number));
    }
    if interrupted {
        counts += ", until interrupted";
    }
    let mut verdict = if has_reference {
        "agreed"
    } else {
        "answers were not checked: it ran with no reference to compare with"
    };
    let mut slowest = String::new();
    if let Some(run) = &report.statistics.slowest {
        let (cpu, limit) = (run.cpu.as_secs_f64(), run.limit.as_secs_f64());
        verdict = "in time";
        slowest = paragraph(
            "slowest",
            &format!(
                "{cpu:.2} s of the {limit:.1} s allowed, on {}. No answer was checked.",
                run.dimensions
            ),
        ) + &labelled(
            "saved",
            run.input.iter().map(|path| path.display().to_string()),
        );
    }
    let Some(why) = short_of_limits else {
        return format!(
            "{} {counts}\n{slowest}",
            heading(report, paint(GOOD, verdict))
        );
    };
    let caveat = paint(NOTE, format!("but never at the problem's limits: {why}"));
    format!(
        "{} {counts}, {caveat}\n{slowest}",
        heading(report, paint(NOTE, verdict))
    )
}

/// What an empty-handed hunt looked at.
pub fn coverage(report: &Report) -> String {
    let (coverage, shapes) = (
        &report.statistics.coverage,
        report.statistics.shape_names.len(),
    );
    let scales = Scale::ALL
        .iter()
        .zip(coverage.by_scale)
        .map(|(scale, cases)| format!("{} {}", grouped(cases), scale.name()));
    let mut text = format!(
        "{}; {} of {}",
        scales.collect::<Vec<_>>().join(", "),
        coverage.by_shape.len(),
        count(shapes, "shape")
    );
    if !coverage.features.is_empty() {
        text += &format!(
            "; {} distinct behaviours",
            grouped(coverage.features.len() as u64)
        );
    }
    let extremes: Vec<String> = coverage
        .extremes
        .iter()
        .map(|(name, &value)| format!("{name} {}", grouped(value)))
        .collect();
    let lines = match &report.statistics.never_run {
        None => String::new(),
        Some((runs, lines)) if lines.is_empty() => {
            format!("all ran, in {} small cases", grouped(*runs))
        }
        Some((runs, lines)) => format!(
            "{} never ran, in {} small cases",
            ranges(lines),
            grouped(*runs)
        ),
    };
    paragraph("  covered", &text)
        + &paragraph("  up to", &extremes.join(", "))
        + &paragraph("  lines", &lines)
}

/// Such as `4, 7-9`.
fn ranges(numbers: &[u32]) -> String {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let runs = numbers.chunk_by(|before, next| before + 1 == *next);
    runs.map(range).collect::<Vec<_>>().join(", ")
}

pub fn no_proof(seed: u64) -> String {
    format!("No mismatch with seed {seed}. That is no proof: a longer --time tries more.\n")
}

pub(super) fn excerpt(text: &str, most_lines: usize, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = text
        .lines()
        .take(most_lines)
        .map(|line| clip(line, columns))
        .collect();
    match text.lines().count() {
        0 => lines.push("(nothing)".to_owned()),
        total if total > most_lines => lines.push(format!("… {} in all", count(total, "line"))),
        _ => {}
    }
    lines
}

/// The known mistakes that it matches, or else the advice.
pub fn why(found: &Found) -> String {
    let is_named = found
        .diagnosis
        .as_ref()
        .is_some_and(|own| !own.matches.is_empty());
    if let Some(advice) = found.mismatch.advice.as_ref().filter(|_| !is_named) {
        return advice.clone();
    }
    let Some(Diagnosis {
        matches,
        together,
        probes,
        catalogued,
    }) = &found.diagnosis
    else {
        return String::new();
    };
    if matches.is_empty() {
        return format!("it matches none of the {catalogued} known mistakes");
    }
    let names: Vec<&str> = matches.iter().map(|like| like.name).collect();
    let names = if *together {
        names.join(" and ") + " together"
    } else {
        names.join(" or ")
    };
    let mut text = format!("behaves like {names} on {probes} of {probes} probes.");
    for like in matches {
        text += &format!("\n{}\nHint: {}", like.about, like.hint);
    }
    text
}

/// `next` holds labels and commands.
pub fn counterexample(
    report: &Report,
    all: &Found,
    pictures: Option<&Pictures>,
    next: &[(&str, String)],
) -> String {
    let found = all.counterexample;
    let flaky = if all.mismatch.flaky {
        ", flaky: it does not fail every time"
    } else {
        ""
    };
    let verdict = match all.is_guess {
        true => paint(NOTE, format!("{}{flaky}", all.headline())),
        false => paint(
            BAD,
            format!("{} ({}){flaky}", found.verdict, all.headline()),
        ),
    };
    let mut text = heading(report, verdict) + "\n";
    let origin = match &found.origin {
        Origin::Stored(_) => "A stored case fails".to_owned(),
        Origin::Sample(name) => format!("It fails {name}"),
        Origin::Given => "The given input fails".to_owned(),
        Origin::Generated(_) => {
            format!(
                "Case {} fails (seed {}, {:.2} s)",
                grouped(report.cases),
                report.seed,
                report.statistics.seconds
            )
        }
    };
    let shrinking = match (report.statistics.shrink_runs(), found.converged) {
        (_, false) if all.is_as_found => format!("{}, not shrunk", all.dimensions),
        (runs, true) if all.is_as_found => {
            format!(
                "{}, and nothing smaller did in {}",
                all.dimensions,
                count(runs as usize, "run")
            )
        }
        (runs, true) => format!(
            "shrunk to {} in {}",
            all.dimensions,
            count(runs as usize, "run")
        ),
        (runs, false) => {
            format!(
                "shrunk to {}; stopped early, after {}",
                all.dimensions,
                count(runs as usize, "run")
            )
        }
    };
    text += &format!("{}\n\n", paint(DIM, format!("{origin}; {shrinking}.")));

    // Unindented and, unless a file has it, uncut, so that it can be copied.
    let input = if found.saved.is_some() {
        excerpt(&found.input, MOST_INPUT_LINES, 160).join("\n") + "\n"
    } else {
        found.input.clone()
    };
    text += &(escape(&input) + "\n");
    if !found.expected.is_empty() {
        text += &labelled("expected", excerpt(&found.expected, MOST_OUTPUT_LINES, 68));
    }
    if found.verdict == Verdict::WrongAnswer || !found.actual.is_empty() {
        text += &labelled("actual", excerpt(&found.actual, MOST_OUTPUT_LINES, 68));
    }
    text += &paragraph("detail", &found.detail);
    text += &paragraph("assumes", &all.unchecked.join("\n"));
    text += &paragraph("why", &why(all));
    if let Some(location) = &all.location {
        text += &location::in_terminal(location, &found.input);
    }
    let picture = pictures.map(explain::glimpse).unwrap_or_default();
    text += &if picture.is_empty() {
        "\n".to_owned()
    } else {
        format!("\n{picture}\n")
    };
    text += &labelled(
        "saved",
        found.saved.iter().map(|path| path.display().to_string()),
    );
    text + &next
        .iter()
        .map(|(label, command)| labelled(label, [command]))
        .collect::<String>()
}
