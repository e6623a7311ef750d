//! Weighs the evidence for each line.

use foldhash::{HashMap, HashSet};

use super::edit_runs::Effect;
use super::location::Suspect;
use super::spectrum::Spectrum;
use crate::model::message::count;
use crate::program::mutants::{Edit, Mutable};

const MOST_SUSPECTS: usize = 3;
/// A line with less evidence is not named, nor one with less than half of the best line's.
const LEAST_SCORE: f64 = 0.2;
/// What a crash on a line counts for, and the most that its traces do. An edit that helps counts for up to 1.
const CRASH_SCORE: f64 = 0.7;
const TRACE_SCORE: f64 = 0.6;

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
    pub source: &'e Mutable,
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
        text: evidence.source.line(line).trim().to_owned(),
        edit: edit.map(Edit::in_words),
        reason,
    };
    findings
        .into_iter()
        .take(MOST_SUSPECTS)
        .map(suspect)
        .collect()
}
