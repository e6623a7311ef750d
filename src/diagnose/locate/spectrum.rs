//! What the traces of failing runs share against those of passing ones.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::cases::Cases;
use crate::model::{Error, Features};
use crate::probe::traced::TracedProbe;
use crate::probe::{Probe, ShouldStop};
use crate::problem::Trial;

const MOST_LINES: usize = 3;
/// An event must be so much commoner in failing runs than in passing ones.
const LEAST_LEAD: f64 = 0.6;

#[derive(Default)]
pub struct Spectrum {
    /// The few lines that stand out, each with its most telling event.
    pub lines: BTreeMap<u32, Event>,
    /// The lines that have code, and that no failing run reached.
    never_run: HashSet<u32>,
}

pub struct Event {
    /// The share of failing runs that have it less that of passing ones, beyond what other lines show.
    pub lead: f64,
    pub words: String,
}

impl Spectrum {
    pub fn may_have_run(&self, line: u32) -> bool {
        !self.never_run.contains(&line)
    }
}

pub fn spectrum(
    traced: Option<&TracedProbe>,
    cases: &Cases,
    should_stop: ShouldStop,
) -> Result<Spectrum, Error> {
    let Some(probe) = traced else {
        return Ok(Spectrum::default());
    };
    let observe = |trials: &[Trial]| {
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
    let best: Vec<_> = firsts.by_ref().take(MOST_LINES).collect();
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
