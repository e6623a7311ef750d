//! Solvers, compared stage by stage, and mistakes, judged by their answer alone.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::{Kind, Mismatch, Outcome, Purpose, Subject};
use crate::model::{Error, Mistake, Moment, Problem, Snapshot, Solver, Trace, Verdict, text};

pub struct SolverSubject<'a, C>(pub &'a Solver<C>);

impl<P: Problem> Subject<P> for SolverSubject<'_, P::Case> {
    fn name(&self) -> &str {
        &self.0.name
    }

    fn kind(&self) -> Kind {
        Kind::Solver
    }

    fn test(&self, problem: &P, case: &P::Case, _: Purpose) -> Result<Outcome, Error> {
        let solver = self.0;
        let mut wanted = Vec::new();
        let mut keep =
            |moment: Moment| wanted.extend(solver.stages.contains(&moment.stage).then(|| Snapshot::from(moment)));
        let expected = problem.trace(case, &mut Trace::to(&mut keep))?;

        for (path, play) in &solver.paths {
            let mut comparison = Comparison { wanted: wanted.iter(), difference: None };
            let result = catch_panic(|| play(case, &mut Trace::to(&mut |moment| comparison.see(moment))));
            let mut mismatch = match (result, comparison.finish()) {
                (Err(panic), _) => Mismatch::new(Verdict::RuntimeError, &expected, "", panic),
                (Ok(actual), Some((way, detail))) => {
                    Mismatch { way, ..Mismatch::new(Verdict::WrongAnswer, &expected, &actual, detail) }
                }
                (Ok(actual), None) => {
                    match Mismatch::from_ruling(problem.check(case, &expected, &actual)?, true, &expected, &actual) {
                        Some(mismatch) => mismatch,
                        None => continue,
                    }
                }
            };
            if solver.paths.len() > 1 {
                mismatch.detail = format!("on the {path} path: {}", mismatch.detail);
            }
            return Ok(Outcome::Failed(mismatch));
        }
        Ok(Outcome::Agreed)
    }

    fn output(&self, _: &P, case: &P::Case) -> Result<Result<String, Verdict>, Error> {
        Ok(catch_panic(|| self.0.answer(case)).or(Err(Verdict::RuntimeError)))
    }
}

/// A solver of someone else's problem, whose `Case` may not keep the rules by itself: each must be read back first.
pub struct Vetted<'a, C>(pub SolverSubject<'a, C>);

impl<P: Problem> Subject<P> for Vetted<'_, P::Case> {
    fn name(&self) -> &str {
        &self.0.0.name
    }

    fn kind(&self) -> Kind {
        Kind::Solver
    }

    fn test(&self, problem: &P, case: &P::Case, purpose: Purpose) -> Result<Outcome, Error> {
        let input = problem.write(case);
        match (text::parse(problem, input.as_bytes()), purpose) {
            (Ok(_), _) => self.0.test(problem, case, purpose),
            (Err(_), Purpose::Shrink(_)) => Ok(Outcome::Skipped),
            (Err(illegal), _) => Err(Error::new(format!(
                "`generate` or `mutate` made a case that `read` refuses, at {illegal}\n{}",
                text::clip(&input, 600)
            ))),
        }
    }

    fn output(&self, problem: &P, case: &P::Case) -> Result<Result<String, Verdict>, Error> {
        self.0.output(problem, case)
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
            Some(wanted) if (wanted.step, wanted.stage) == (moment.step, moment.stage) => difference(wanted, moment),
            _ => Some("the reference has no such stage here".to_owned()),
        };
        self.difference = what.map(|what| first_differs(moment.step, moment.stage, &what));
    }

    fn finish(mut self) -> Option<(&'static str, String)> {
        self.difference.or_else(|| {
            self.wanted.next().map(|left| first_differs(left.step, left.stage, "the solver never got there"))
        })
    }
}

fn first_differs(step: usize, stage: &'static str, what: &str) -> (&'static str, String) {
    (stage, format!("first differs at step {step}, stage {stage}: {what}"))
}

fn difference(wanted: &Snapshot, found: Moment) -> Option<String> {
    if wanted.cells != found.cells {
        return Some(match wanted.cells.iter().zip(found.cells).position(|(a, b)| a != b) {
            Some(i) => format!("cell {} should hold {}, found {}", i + 1, wanted.cells[i], found.cells[i]),
            None => format!("the board should have {} cells, found {}", wanted.cells.len(), found.cells.len()),
        });
    }
    let list =
        |totals: &[(&str, usize)]| totals.iter().map(|(name, n)| format!("{name} {n}")).collect::<Vec<_>>().join(", ");
    (wanted.totals != found.totals)
        .then(|| format!("should have {}; found {}", list(&wanted.totals), list(found.totals)))
}

/// Runs `solve`, and returns a panic's message in place of printing it: shrinking repeats it hundreds of times.
pub fn catch_panic<T>(solve: impl FnOnce() -> T) -> Result<T, String> {
    thread_local! {
        static CATCHING: Cell<bool> = const { Cell::new(false) };
        static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| if CATCHING.get() { MESSAGE.set(info.to_string()) } else { usual(info) }));
    });
    CATCHING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(solve));
    CATCHING.set(false);
    result.map_err(|_| MESSAGE.take())
}

pub struct MistakeSubject<'a, C> {
    pub mistake: &'a Mistake<C>,
    pub strict: bool,
}

impl<C> MistakeSubject<'_, C> {
    pub fn against<P: Problem<Case = C>>(
        &self,
        problem: &P,
        case: &C,
        expected: &str,
    ) -> Result<Option<Mismatch>, Error> {
        Ok(match self.mistake.answer(case) {
            Ok(actual) => {
                Mismatch::from_ruling(problem.check(case, expected, &actual)?, self.strict, expected, &actual)
            }
            Err(crash) => Some(Mismatch::new(crash.verdict, expected, "", crash.cause)),
        })
    }
}

impl<P: Problem> Subject<P> for MistakeSubject<'_, P::Case> {
    fn name(&self) -> &str {
        self.mistake.name
    }

    fn kind(&self) -> Kind {
        Kind::Mistake
    }

    fn test(&self, problem: &P, case: &P::Case, _: Purpose) -> Result<Outcome, Error> {
        Ok(self.against(problem, case, &problem.answer(case)?)?.into())
    }

    fn output(&self, _: &P, case: &P::Case) -> Result<Result<String, Verdict>, Error> {
        Ok(self.mistake.answer(case).map_err(|crash| crash.verdict))
    }
}
