//! Weighs the evidence for each line.

use foldhash::HashSet;

use super::edit_runs::Effect;
use super::location::Suspect;
use crate::model::message::count;
use crate::program::mutants::{Change, Edit, Mutable};

const MOST_SUSPECTS: usize = 3;
/// A line with less evidence is not named, nor one with less than half of the best line's.
const LEAST_SCORE: f64 = 0.2;
/// What a crash on a line counts for. An edit that helps counts for up to 1.
const CRASH_SCORE: f64 = 0.7;
const SANITIZER_SCORE: f64 = 0.95;

/// From 0 to 1.
fn helpfulness(effect: &Effect) -> f64 {
    let mended = effect.mended as f64 / effect.failing as f64;
    let kept = 1.0 - effect.broken as f64 / effect.passing.max(1) as f64;
    // To mend a few cases and break none is better evidence than to mend many and break many.
    mended.sqrt() * kept * kept
}

pub fn best_first<'e>(edits: &[Edit], effects: &'e [Effect]) -> Vec<&'e Effect> {
    // Where edits of several lines help alike, real faults are mostly on the last. To leave something out mends by chance more.
    let order = |effect: &Effect| {
        let Edit { change, line, .. } = edits[effect.mutant];
        (
            !effect.is_perfect(),
            change >= Change::Part,
            std::cmp::Reverse(line),
            change,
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
    pub crash_line: Option<u32>,
    /// Whether it is a sanitizer that names that line.
    pub is_undefined: bool,
    /// Whether the counterexample could not be made small.
    pub stays_large: bool,
}

struct Finding<'e> {
    /// Whether it is enough by itself to name a line.
    is_telling: bool,
    score: f64,
    line: u32,
    edit: Option<&'e Edit>,
    reason: String,
}

impl<'e> Evidence<'e> {
    fn of_effect(&self, effect: &Effect) -> Finding<'e> {
        let edit = &self.edits[effect.mutant];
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
        Finding {
            // A slip in the logic would show on a small input too.
            is_telling: effect.is_telling() && (!self.stays_large || edit.enlarges()),
            score: helpfulness(effect),
            line: edit.line,
            edit: Some(edit),
            reason,
        }
    }

    fn findings(&self) -> Vec<Finding<'e>> {
        let by_fix = self.fix.map(|(edit, cases)| Finding {
            is_telling: true,
            score: f64::MAX,
            line: edit.line,
            edit: Some(edit),
            reason: format!("with this edit it agrees on all {cases} cases tried"),
        });
        let by_crash = self.crash_line.map(|line| Finding {
            is_telling: true,
            score: if self.is_undefined {
                SANITIZER_SCORE
            } else {
                CRASH_SCORE
            },
            line,
            edit: None,
            reason: "the run goes wrong here".to_owned(),
        });
        let by_edits = best_first(self.edits, self.effects)
            .into_iter()
            .map(|effect| self.of_effect(effect));
        by_fix.into_iter().chain(by_edits).chain(by_crash).collect()
    }
}

/// Weak evidence names a line only if it points to no other, or after one that telling evidence has named.
pub fn suspects(evidence: &Evidence) -> Vec<Suspect> {
    let mut findings = evidence.findings();
    findings.retain(|own| own.score >= LEAST_SCORE && (own.is_telling || !evidence.stays_large));
    findings.sort_by(|a, b| {
        b.is_telling
            .cmp(&a.is_telling)
            .then(b.score.total_cmp(&a.score))
    });
    let Some(best) = findings.first() else {
        return Vec::new();
    };
    let (least, mut named) = (best.score.min(1.0) / 2.0, HashSet::default());
    findings.retain(|own| own.score >= least && named.insert(own.line));
    if findings.len() > 1 && !findings[0].is_telling {
        return Vec::new();
    }
    let suspect = |own: Finding| Suspect {
        line: own.line,
        text: evidence.source.line(own.line).trim().to_owned(),
        edit: own.edit.map(Edit::in_words),
        reason: own.reason,
    };
    findings
        .into_iter()
        .take(MOST_SUSPECTS)
        .map(suspect)
        .collect()
}
