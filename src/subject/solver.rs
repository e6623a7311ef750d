//! An optimized solver as a subject. A built-in one is compared with the reference stage by stage.

use super::outcome::{Mismatch, Outcome};
use super::tested::{Purpose, Subject};
use crate::jury::{Cause, Disputes};
use crate::model::{Case, Cost, Error, Moment, Snapshot, Solver, Trace, Verdict, catch_panic};
use crate::problem::Trial;

pub struct SolverSubject<'a>(pub &'a Solver<Case>);

impl Subject for SolverSubject<'_> {
    fn name(&self) -> &str {
        &self.0.name
    }

    fn cost(&self) -> Cost {
        Cost::Free
    }

    fn test(&self, trial: &Trial, _: Purpose) -> Result<Outcome, Error> {
        let (solver, case) = (self.0, &trial.case);
        let mut wanted = Vec::new();
        if let Some(stages) = &solver.stages {
            let mut keep = |moment: Moment| {
                if stages.names.contains(&moment.stage) {
                    wanted.push(Snapshot::from(moment));
                }
            };
            trial
                .case
                .set_answer((stages.reference)(case, &mut Trace::to(&mut keep)));
        }
        trial.required_answer()?;

        for (path, play) in &solver.paths {
            let mut comparison = Comparison {
                wanted: wanted.iter(),
                difference: None,
            };
            let result =
                catch_panic(|| play(case, &mut Trace::to(&mut |moment| comparison.see(moment))));
            let mismatch = match (result, comparison.finish()) {
                (Err(panic), _) => Some(Mismatch::new(
                    Verdict::RuntimeError,
                    Cause::Crash(panic.place.clone()),
                    "",
                    panic.to_string(),
                )),
                (Ok(actual), Some((stage, detail))) => Some(Mismatch::new(
                    Verdict::WrongAnswer,
                    Cause::Stage(stage),
                    &actual,
                    detail,
                )),
                (Ok(actual), None) => Mismatch::of(trial.decide(&actual, Disputes::Fail)?, &actual),
            };
            if let Some(mut mismatch) = mismatch {
                if solver.paths.len() > 1 {
                    mismatch.detail = format!("on the {path} path: {}", mismatch.detail);
                }
                return Ok(Outcome::Failed(mismatch));
            }
        }
        Ok(Outcome::Agreed)
    }
}

/// Walks the reference's snapshots in step with a solver's trace, and keeps the first difference.
struct Comparison<'a> {
    wanted: std::slice::Iter<'a, Snapshot>,
    difference: Option<(&'static str, String)>,
}

impl Comparison<'_> {
    fn see(&mut self, moment: Moment) {
        if self.difference.is_some() {
            return;
        }
        let what = match self.wanted.next() {
            Some(wanted) if (wanted.step, wanted.stage) == (moment.step, moment.stage) => {
                difference(wanted, moment)
            }
            _ => Some("the reference has no such stage here".to_owned()),
        };
        self.difference = what.map(|what| first_differs(moment.step, moment.stage, &what));
    }

    fn finish(mut self) -> Option<(&'static str, String)> {
        self.difference.or_else(|| {
            self.wanted
                .next()
                .map(|left| first_differs(left.step, left.stage, "the solver never got there"))
        })
    }
}

fn first_differs(step: usize, stage: &'static str, what: &str) -> (&'static str, String) {
    (
        stage,
        format!("first differs at step {step}, stage {stage}: {what}"),
    )
}

fn difference(wanted: &Snapshot, found: Moment) -> Option<String> {
    if wanted.cells != found.cells {
        return Some(
            match wanted
                .cells
                .iter()
                .zip(found.cells)
                .position(|(a, b)| a != b)
            {
                Some(i) => format!(
                    "cell {} should hold {}, found {}",
                    i + 1,
                    wanted.cells[i],
                    found.cells[i]
                ),
                None => format!(
                    "there should be {} cells, found {}",
                    wanted.cells.len(),
                    found.cells.len()
                ),
            },
        );
    }
    let list = |totals: &[(&str, usize)]| {
        totals
            .iter()
            .map(|(name, n)| format!("{name} {n}"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    (wanted.totals != found.totals).then(|| {
        format!(
            "should have {}; found {}",
            list(&wanted.totals),
            list(found.totals)
        )
    })
}
