//! What the search and each shrink pass did, for a user who asks.

use std::collections::BTreeMap;
use std::fmt;

use foldhash::HashSet;

use super::pick::Pick;
use crate::model::{Cap, Scale};
use crate::subject::SlowestRun;

/// What the cases that a subject saw had in them.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub features: HashSet<u64>,
    /// How many cases each shape gave, by its index. A mutant counts for its ancestor's.
    pub by_shape: BTreeMap<usize, u64>,
    pub by_scale: [u64; Scale::ALL.len()],
    pub extremes: BTreeMap<&'static str, u64>,
    pub mutants: u64,
    /// How many cases were made, including those that the subject was spared.
    pub candidates: u64,
}

impl Coverage {
    pub fn add(&mut self, pick: &Pick) {
        self.features.extend(&pick.features.marks);
        *self.by_shape.entry(pick.plan.shape).or_default() += 1;
        let scale = match pick.plan.cap {
            Cap::Size(_) => Scale::Medium,
            _ => pick.plan.scale,
        };
        self.by_scale[scale as usize] += 1;
        self.mutants += u64::from(pick.is_mutated);
        for gauge in &pick.features.gauges {
            self.raise(gauge.name, gauge.value);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.features.extend(other.features);
        for (shape, more) in other.by_shape {
            *self.by_shape.entry(shape).or_default() += more;
        }
        for (count, more) in self.by_scale.iter_mut().zip(other.by_scale) {
            *count += more;
        }
        for (name, value) in other.extremes {
            self.raise(name, value);
        }
        self.mutants += other.mutants;
        self.candidates += other.candidates;
    }

    fn raise(&mut self, name: &'static str, value: u64) {
        let highest = self.extremes.entry(name).or_default();
        *highest = value.max(*highest);
    }
}

/// The work of one shrink pass.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PassCount {
    pub name: &'static str,
    /// The candidates that it made.
    pub offered: u64,
    /// Those that were worth a run of the subject.
    pub runs: u64,
    /// Those that took the best case's place.
    pub accepted: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Statistics {
    /// What a search for the slowest input came to, if the program stayed within its limit.
    pub slowest: Option<SlowestRun>,
    pub coverage: Coverage,
    pub shape_names: Vec<&'static str>,
    /// The cases that were in guided blocks, and whether the failure was.
    pub guided: u64,
    pub failed_in_guided_block: bool,
    /// How a program's small cases were run, in a word.
    pub runs: Option<&'static str>,
    /// How many of the subject's runs were traced, and the lines that none of them reached.
    pub never_run: Option<(u64, Vec<u32>)>,
    /// Cases that were too heavy for the subject or the reference.
    pub skipped: u64,
    /// Cases that were run only for crashes and time.
    pub unanswered: u64,
    /// Whether an output was compared at the largest scale, and whether the reference was too slow for any case.
    pub compared_largest: bool,
    pub outran_the_reference: bool,
    /// Places in the stream for which the generator gave nothing legal.
    pub rejected: u64,
    /// The samples that the subject was given.
    pub samples: u64,
    /// The time spent on searching.
    pub seconds: f64,
    /// In the order in which they first ran.
    pub passes: Vec<PassCount>,
    /// The features that best tell the failing runs of the shrinker from the passing ones.
    pub suspect_features: Vec<String>,
}

impl Statistics {
    pub fn shrink_runs(&self) -> u64 {
        self.passes.iter().map(|pass| pass.runs).sum()
    }

    pub fn cases_by_shape(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.coverage
            .by_shape
            .iter()
            .filter_map(|(&shape, &cases)| Some((*self.shape_names.get(shape)?, cases)))
    }
}

fn listed(counts: impl Iterator<Item = (&'static str, u64)>) -> String {
    counts
        .map(|(name, cases)| format!("{name} {cases}"))
        .collect::<Vec<_>>()
        .join(", ")
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Coverage {
            features,
            by_scale,
            mutants,
            candidates,
            ..
        } = &self.coverage;
        let cases: u64 = by_scale.iter().sum();
        if cases > 0 {
            writeln!(
                f,
                "The search made {candidates} candidates in {:.2} s, and ran {cases}.",
                self.seconds
            )?;
            writeln!(
                f,
                "{mutants} of those were mutants, and {} more were skipped.",
                self.skipped
            )?;
            if let Some(way) = self.runs {
                writeln!(
                    f,
                    "{} were in guided blocks. Small cases ran {way}.",
                    self.guided
                )?;
            }
            writeln!(f, "They showed {} distinct features.", features.len())?;
            writeln!(
                f,
                "{} samples came before them, and {} cases were illegal.",
                self.samples, self.rejected
            )?;
            writeln!(
                f,
                "By scale: {}.",
                listed(Scale::ALL.map(Scale::name).into_iter().zip(*by_scale))
            )?;
            writeln!(f, "By shape: {}.", listed(self.cases_by_shape()))?;
        }
        if !self.passes.is_empty() {
            writeln!(
                f,
                "{:<28}{:>9}{:>9}{:>9}",
                "Shrink pass", "offered", "runs", "accepted"
            )?;
            for PassCount {
                name,
                offered,
                runs,
                accepted,
            } in &self.passes
            {
                writeln!(f, "{name:<28}{offered:>9}{runs:>9}{accepted:>9}")?;
            }
            writeln!(f, "{:<37}{:>9}", "in all", self.shrink_runs())?;
        }
        if !self.suspect_features.is_empty() {
            writeln!(
                f,
                "Every failing run had: {}.",
                self.suspect_features.join("; ")
            )?;
        }
        Ok(())
    }
}
