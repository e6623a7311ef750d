//! How long a program's runs have taken, by the length of their inputs.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::model::Case;
use crate::program::keep_input;
use crate::subject::SlowestRun;

/// A shorter run is mostly the cost of starting, and says little about growth.
const TELLING: Duration = Duration::from_millis(8);

#[derive(Default)]
pub struct Timings {
    /// The slowest run that finished, for each power of two of an input's length.
    slowest: BTreeMap<u32, (Duration, Case)>,
    /// A run that was over the limit and was not blamed, with why not.
    excused: Option<(Case, &'static str)>,
}

fn order_of(case: &Case) -> u32 {
    case.text().len().max(1).ilog2()
}

impl Timings {
    pub fn finished(&mut self, case: &Case, cpu: Duration) {
        let slowest = self
            .slowest
            .entry(order_of(case))
            .or_insert_with(|| (cpu, case.clone()));
        if cpu > slowest.0 {
            *slowest = (cpu, case.clone());
        }
    }

    pub fn excuse(&mut self, case: &Case, why: &'static str) {
        self.excused.get_or_insert_with(|| (case.clone(), why));
    }

    /// The most that a run has taken on an input about as long as this one, or shorter.
    pub fn usual_for(&self, case: &Case) -> Duration {
        let shorter = self.slowest.range(..=order_of(case));
        shorter.map(|(_, (cpu, _))| *cpu).max().unwrap_or_default()
    }

    fn slowest_of_all(&self) -> Option<&(Duration, Case)> {
        self.slowest.values().max_by_key(|(cpu, _)| *cpu)
    }

    pub fn slowest_run(&self, limit: Duration) -> Option<SlowestRun> {
        self.slowest_of_all().map(|(cpu, case)| SlowestRun {
            cpu: *cpu,
            limit,
            dimensions: case.dimensions(),
            input: keep_input(case.text()),
        })
    }

    /// How the time grows toward the slowest run, if there is a much shorter one to compare that with.
    pub fn growth(&self) -> Option<String> {
        let (cpu, case) = self.slowest_of_all()?;
        let mut shorter = self.slowest.range(..order_of(case).checked_sub(1)?);
        let (_, (less, smaller)) = shorter.rfind(|(_, (own, _))| *own >= TELLING)?;
        let doublings = (case.text().len() as f64 / smaller.text().len() as f64).log2();
        Some(format!(
            "it took {:.2} s on {} and {:.2} s on {}, so twice the input takes about {:.1} times as long",
            less.as_secs_f64(),
            smaller.dimensions(),
            cpu.as_secs_f64(),
            case.dimensions(),
            cpu.div_duration_f64(*less).powf(1.0 / doublings)
        ))
    }

    /// Says so if it was over `limit` without blame, or took half of it.
    pub fn note(&self, limit: Duration) -> Option<String> {
        let seconds = limit.as_secs_f64();
        let (case, how) = match (&self.excused, self.slowest_of_all()) {
            (Some((case, why)), _) => {
                let dimensions = case.dimensions();
                (
                    case,
                    format!(
                        "slow: it needs over {seconds:.1} s on {dimensions}, so such cases were skipped. That is not counted as wrong, since {why}"
                    ),
                )
            }
            (None, Some((cpu, case))) if *cpu * 2 >= limit => {
                let (cpu, dimensions) = (cpu.as_secs_f64(), case.dimensions());
                (
                    case,
                    format!(
                        "close to its limit: it took {cpu:.2} s of {seconds:.1} s on {dimensions}"
                    ),
                )
            }
            _ => return None,
        };
        let growth = self
            .growth()
            .map(|own| format!("; {own}"))
            .unwrap_or_default();
        let kept =
            keep_input(case.text()).map(|path| format!(". The input is in {}", path.display()));
        Some(format!("{how}{growth}{}", kept.unwrap_or_default()))
    }
}

#[test]
fn a_quadratic_program_is_said_to_take_four_times_as_long() {
    let mut timings = Timings::default();
    for (bytes, millis) in [(100, 0), (1000, 10), (8000, 640)] {
        timings.finished(&Case::new("x".repeat(bytes)), Duration::from_millis(millis));
    }
    assert!(
        timings
            .growth()
            .is_some_and(|own| own.ends_with("about 4.0 times as long"))
    );
    assert_eq!(
        timings.usual_for(&Case::new("x".repeat(3000))),
        Duration::from_millis(10)
    );
    assert_eq!(timings.note(Duration::from_secs(2)), None);
}
