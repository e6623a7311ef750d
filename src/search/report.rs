//! What a hunt came to, as data.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

use foldhash::HashSet;

use super::{Diagnosis, Pick};
use crate::model::text::escape;
use crate::model::{Scale, Verdict};

/// The result of one hunt. Displays as a short text, fit for a failing test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The problem's name.
    pub problem: String,
    /// The subject's name.
    pub subject: String,
    /// Repeats the hunt.
    pub seed: u64,
    /// Fresh cases given to the subject, up to and including the first failure.
    pub cases: u64,
    /// Stored cases given to it before those.
    pub replayed: u64,
    /// The shrunk failure, if there was one.
    pub counterexample: Option<Counterexample>,
    /// Anything else worth knowing, such as damaged corpus entries.
    pub notes: Vec<String>,
    pub(crate) skipped: u64,
    pub(crate) seconds: f64,
    pub(crate) coverage: Coverage,
    pub(crate) diagnosis: Option<Diagnosis>,
}

/// The smallest input found that breaks the subject.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// As a judge would give it.
    pub input: String,
    /// The reference's answer.
    pub expected: String,
    /// The subject's.
    pub actual: String,
    /// How the subject failed.
    pub verdict: Verdict,
    /// The first step that differs, or the panic.
    pub detail: String,
    /// Whether shrinking ran out of ideas before it ran out of budget.
    pub converged: bool,
    /// Where it is in the corpus.
    pub saved: Option<PathBuf>,
    pub(crate) shrink_runs: u64,
    pub(crate) flaky: bool,
    /// Plain words on a cause that is not the algorithm. They are among the notes too.
    pub(crate) advice: Vec<String>,
    pub(crate) dimensions: String,
    /// The dimensions of the case that failed first.
    pub(crate) shrunk_from: String,
    /// The stored entry that failed, if it was not a fresh case.
    pub(crate) replayed_from: Option<String>,
}

/// What the cases that a subject saw had in them.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub features: HashSet<u64>,
    pub shapes: BTreeSet<usize>,
    pub by_scale: [u64; Scale::ALL.len()],
    pub extremes: BTreeMap<&'static str, u64>,
}

impl Coverage {
    pub fn add<C>(&mut self, pick: &Pick<C>) {
        self.features.extend(&pick.features.marks);
        self.shapes.insert(pick.plan.shape);
        self.by_scale[pick.plan.scale as usize] += 1;
        pick.features.gauges.iter().for_each(|gauge| self.raise(gauge.name, gauge.value));
    }

    pub fn merge(&mut self, other: Self) {
        self.features.extend(other.features);
        self.shapes.extend(other.shapes);
        self.by_scale.iter_mut().zip(other.by_scale).for_each(|(count, more)| *count += more);
        other.extremes.into_iter().for_each(|(name, value)| self.raise(name, value));
    }

    fn raise(&mut self, name: &'static str, value: u64) {
        let highest = self.extremes.entry(name).or_default();
        *highest = value.max(*highest);
    }
}

impl Report {
    /// For tests.
    ///
    /// # Panics
    /// With the counterexample, if there is one.
    #[track_caller]
    pub fn assert_agreed(&self) {
        assert!(self.counterexample.is_none(), "{self}");
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { problem, subject, seed, cases, .. } = self;
        let mut text = match &self.counterexample {
            None => format!("{problem}: {subject} agreed on {cases} cases (seed {seed})\n"),
            Some(Counterexample { input, expected, actual, verdict, detail, saved, .. }) => {
                let saved = saved.as_ref().map(|path| format!("saved as {}\n", path.display())).unwrap_or_default();
                let (expected, actual) = (expected.trim_end(), actual.trim_end());
                format!(
                    "{problem}: {subject} fails with {verdict} (seed {seed}) {detail}\ninput:\n{input}expected: {expected}\nactual: {actual}\n{saved}"
                )
            }
        };
        self.notes.iter().for_each(|note| text += &format!("note: {note}\n"));
        f.write_str(&escape(&text))
    }
}
