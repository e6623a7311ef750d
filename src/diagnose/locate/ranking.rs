//! Weighs the evidence for each line.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::Suspect;
use super::cases::Cases;
use super::trials::Effect;
use crate::contest::Contest;
use crate::model::message::count;
use crate::model::{Error, Features, Trial};
use crate::probe::{Probe, ShouldStop, TracedProbe};
use crate::program::mutants::Edit;

const MOST_SUSPECTS: usize = 3;
/// A line with less evidence is not named, nor one with less than half of the best line's.
const LEAST_SCORE: f64 = 0.2;
/// What a crash on a line counts for, and the most that its traces do. An edit that helps counts for up to 1.
const CRASH_SCORE: f64 = 0.7;
const TRACE_SCORE: f64 = 0.6;
/// An event must be so much commoner in failing runs than in passing ones.
const LEAST_LEAD: f64 = 0.6;

/// What the traces of failing runs share against those of passing ones.
#[derive(Default)]
pub struct Spectrum {
    /// The few lines that stand out, each with its most telling event.
    lines: BTreeMap<u32, Event>,
    /// The lines that have code, and that no failing run reached.
    never_run: HashSet<u32>,
}

struct Event {
    /// The share of failing runs that have it less that of passing ones, beyond what other lines show.
    lead: f64,
    words: String,
}

impl Spectrum {
    pub fn may_have_run(&self, line: u32) -> bool {
        !self.never_run.contains(&line)
    }
}

pub fn spectrum<P: Contest>(
    traced: Option<&TracedProbe>,
    cases: &Cases<P>,
    should_stop: ShouldStop,
) -> Result<Spectrum, Error> {
    let Some(probe) = traced else {
        return Ok(Spectrum::default());
    };
    let observe = |trials: &[Trial<P>]| {
        let mut all = vec![Features::default(); trials.len()];
        probe
            .observe(&trials.iter().collect::<Vec<_>>(), &mut all, should_stop)
            .map(|()| all)
    };
    let (failing, passing) = (observe(&cases.failing)?, observe(&cases.passing)?);
    let sightings = |all: &[Features]| {
        let mut counts = HashMap::<u64, usize>::default();
        for &mark in all.iter().flat_map(|features| &features.marks) {
            *counts.entry(mark).or_default() += 1;
        }
        (
            counts,
            all.iter()
                .filter(|features| !features.marks.is_empty())
                .count(),
        )
    };
    let ((in_failing, failing_runs), (in_passing, passing_runs)) =
        (sightings(&failing), sightings(&passing));
    let mut spectrum = Spectrum::default();
    if failing_runs == failing.len() {
        spectrum.never_run = probe.lines_without(in_failing.keys().copied());
    }
    let mut marks = failing[0].marks.clone();
    let counts = |mark: u64| {
        (
            in_failing[&mark],
            in_passing.get(&mark).copied().unwrap_or(0),
        )
    };
    // One more run of each kind is assumed, so that a handful of runs proves little.
    let lead = |mark: u64| {
        counts(mark).0 as f64 / (failing_runs + 1) as f64
            - (counts(mark).1 + 1) as f64 / (passing_runs + 1) as f64
    };
    marks.sort_by(|&a, &b| lead(b).total_cmp(&lead(a)));
    let mut seen = HashSet::default();
    let mut firsts = marks
        .into_iter()
        .filter_map(|mark| Some((mark, probe.line_of(mark).filter(|&line| seen.insert(line))?)));
    let best: Vec<_> = firsts.by_ref().take(MOST_SUSPECTS).collect();
    // If many lines tell the runs apart, that only says that the inputs differ.
    let others = firsts.next().map_or(0.0, |(mark, _)| lead(mark).max(0.0));
    for (mark, line) in best
        .into_iter()
        .filter(|&(mark, _)| lead(mark) >= LEAST_LEAD)
    {
        if let Some(what) = probe.in_words(cases.failing[0].input(), mark) {
            let (failing, passing) = counts(mark);
            let words = format!(
                "{what} in {failing} of {failing_runs} failing runs, and in {passing} of {passing_runs} passing ones"
            );
            spectrum.lines.insert(
                line,
                Event {
                    lead: lead(mark) - others,
                    words,
                },
            );
        }
    }
    Ok(spectrum)
}

/// From 0 to 1.
fn helpfulness(effect: &Effect) -> f64 {
    let mended = effect.mended as f64 / effect.failing as f64;
    let kept = 1.0 - effect.broken as f64 / effect.passing.max(1) as f64;
    // To mend a few cases and break none is better evidence than to mend many and break many.
    mended.sqrt() * kept * kept
}

pub fn best_first<'e>(edits: &[Edit], effects: &'e [Effect]) -> Vec<&'e Effect> {
    let mut perfect_on_line = HashMap::<u32, usize>::default();
    for effect in effects.iter().filter(|effect| effect.is_perfect()) {
        *perfect_on_line
            .entry(edits[effect.mutant].line)
            .or_default() += 1;
    }
    let order = |effect: &Effect| {
        let edit = &edits[effect.mutant];
        (
            !effect.is_perfect(),
            edit.change,
            std::cmp::Reverse(perfect_on_line.get(&edit.line).copied()),
        )
    };
    let mut sorted: Vec<&Effect> = effects.iter().collect();
    sorted.sort_by(|a, b| {
        helpfulness(b)
            .total_cmp(&helpfulness(a))
            .then(order(a).cmp(&order(b)))
    });
    sorted
}

pub struct Evidence<'e> {
    pub source: &'e str,
    pub edits: &'e [Edit],
    pub effects: &'e [Effect],
    /// With the number of cases behind it.
    pub fix: Option<(&'e Edit, u64)>,
    pub spectrum: &'e Spectrum,
    pub crash_line: Option<u32>,
}

pub fn suspects(evidence: &Evidence) -> Vec<Suspect> {
    // Each finding has a score, a line, perhaps an edit, and a reason. The first for a line is its strongest.
    let mut findings: Vec<(f64, u32, Option<&Edit>, String)> = Vec::new();
    if let Some((edit, cases)) = evidence.fix {
        findings.push((
            f64::MAX,
            edit.line,
            Some(edit),
            format!("with this edit it agrees on all {cases} cases tried"),
        ));
    }
    for effect in best_first(evidence.edits, evidence.effects) {
        let edit = &evidence.edits[effect.mutant];
        let mut reason = format!(
            "this edit mends {} of {}, and breaks {} of {}",
            effect.mended,
            count(effect.failing, "failing case"),
            effect.broken,
            count(effect.passing, "passing one")
        );
        if effect.is_refuted {
            reason += "; but it is still wrong on others";
        }
        findings.push((helpfulness(effect), edit.line, Some(edit), reason));
    }
    findings.extend(evidence.crash_line.map(|line| {
        (
            CRASH_SCORE,
            line,
            None,
            "the run goes wrong here".to_owned(),
        )
    }));
    for (&line, event) in &evidence.spectrum.lines {
        findings.push((event.lead * TRACE_SCORE, line, None, event.words.clone()));
    }
    findings.sort_by(|a, b| b.0.total_cmp(&a.0));

    let least = findings
        .first()
        .map_or(0.0, |best| best.0.min(1.0) / 2.0)
        .max(LEAST_SCORE);
    let mut named = HashSet::default();
    findings.retain(|(score, line, ..)| *score >= least && named.insert(*line));
    let suspect = |(_, line, edit, reason): (f64, u32, Option<&Edit>, String)| Suspect {
        line,
        text: evidence
            .source
            .lines()
            .nth((line as usize).wrapping_sub(1))
            .unwrap_or_default()
            .trim()
            .to_owned(),
        edit: edit.map(Edit::in_words),
        reason,
    };
    findings
        .into_iter()
        .take(MOST_SUSPECTS)
        .map(suspect)
        .collect()
}
