//! One suite that every built-in problem, solver and instruction set must pass.

use std::path::Path;

use crate::adapter::{lasting, typed_case};
use crate::corpus::Corpus;
use crate::fuzzing::trial_from_bytes;
use crate::jury::Cause;
use crate::model::input::parse_typed;
use crate::model::{
    Choices, Cost, Error, Gate, Plan, Problem, Scale, Shrinker, Snapshot, Solver, Trace, Verdict,
    catch_panic,
};
use crate::problem::Trial;
use crate::search::{Hunt, Space};
use crate::subject::{Mismatch, Outcome, Purpose, SolverSubject, Subject};

/// `Err` says what is wrong.
pub type Law = Result<(), String>;

pub fn require(holds: bool, complaint: impl FnOnce() -> String) -> Law {
    if holds { Ok(()) } else { Err(complaint()) }
}

/// A law in a subject's place, so that the shrinker can work on it.
struct LawSubject<'a, P: Problem>(&'a (dyn Fn(&P::Case) -> Law + Sync));

impl<P: Problem> LawSubject<'_, P> {
    fn check(&self, case: &P::Case) -> Law {
        catch_panic(|| self.0(case)).map_err(|panic| panic.to_string())?
    }
}

impl<P: Problem> Subject for LawSubject<'_, P> {
    fn name(&self) -> &str {
        "a law"
    }

    fn cost(&self) -> Cost {
        Cost::Free
    }

    fn test(&self, trial: &Trial, _: Purpose) -> Result<Outcome, Error> {
        Ok(self
            .check(typed_case::<P>(&trial.case))
            .err()
            .map(|why| Mismatch::new(Verdict::WrongAnswer, Cause::Unknown, "", why))
            .into())
    }
}

/// Shrinks a case that breaks `law` with the product's own shrinker, and panics with it.
fn fail<P: Problem>(
    problem: &'static P,
    case: &P::Case,
    law: &(impl Fn(&P::Case) -> Law + Sync),
) -> ! {
    let (subject, adapted) = (LawSubject::<P>(law), lasting(problem, None));
    let found = Hunt::new()
        .shrink(
            &Space::new(&adapted).unwrap(),
            &subject,
            &Trial::read_back(&adapted, &problem.write(case)).unwrap(),
        )
        .unwrap()
        .report
        .counterexample
        .expect("the failure repeats");
    let (name, input) = (problem.name(), found.input);
    panic!(
        "{}\n\nMinimal input:\n{input}\nTo add it to the corpus:\ncargo run -- corpus add {name} <<'END'\n{input}END\n",
        found.detail
    );
}

pub fn for_each<P: Problem>(
    problem: &'static P,
    cases: impl IntoIterator<Item = P::Case>,
    law: impl Fn(&P::Case) -> Law + Sync,
) -> usize {
    let subject = LawSubject::<P>(&law);
    cases
        .into_iter()
        .inspect(|case| {
            subject
                .check(case)
                .unwrap_or_else(|_| fail(problem, case, &law))
        })
        .count()
}

/// Checks `law` on `COUNTERSPELL_CASES` cases, drawn from a fixed seed unless `COUNTERSPELL_SEED` gives another.
pub fn for_all<P: Problem>(problem: &'static P, law: impl Fn(&P::Case) -> Law + Sync) {
    let setting =
        |name, usual| std::env::var(name).map_or(usual, |number| number.parse().expect(name));
    let choices = &mut Choices::seeded(setting("COUNTERSPELL_SEED", 2058));
    let case = |_| {
        problem
            .generate(Plan::any(problem.shapes().len(), choices), choices)
            .unwrap()
    };
    for_each(
        problem,
        (0..setting("COUNTERSPELL_CASES", 256)).map(case),
        law,
    );
}

/// Every solver, on every instruction set, equals the reference after every stage.
pub fn solvers_agree<P: Problem>(problem: &'static P) -> impl Fn(&P::Case) -> Law + Sync {
    let adapted = lasting(problem, None);
    move |case| {
        let trial = Trial::read_back(&adapted, &problem.write(case)).unwrap();
        adapted.catalogue.solvers.iter().try_for_each(|solver| {
            match SolverSubject(solver).test(&trial, Purpose::Replay).unwrap() {
                Outcome::Failed(mismatch) => Err(format!("{}: {}", solver.name, mismatch.detail)),
                _ => Ok(()),
            }
        })
    }
}

/// One way to play a case: its trace, and its answer.
pub type Player<'a, C> = &'a dyn Fn(&C) -> (Vec<Snapshot>, String);

/// Checks a law that needs no reference on the reference itself, and on every path of every solver.
pub fn for_all_players<P: Problem>(
    problem: &'static P,
    law: impl Fn(Player<P::Case>, &P::Case) -> Law + Sync,
) {
    let solvers: Vec<Solver<P::Case>> = problem.solvers();
    let reference = &solvers[0].stages.as_ref().unwrap().reference;
    for_all(problem, |case| {
        law(&|case| Trace::record(|trace| reference(case, trace)), case)
            .map_err(|why| format!("reference: {why}"))?;
        for (solver, (path, play)) in solvers
            .iter()
            .flat_map(|solver| solver.paths.iter().map(move |path| (solver, path)))
        {
            law(&|case| Trace::record(|trace| play(case, trace)), case)
                .map_err(|why| format!("{} ({path}): {why}", solver.name))?;
        }
        Ok(())
    });
}

fn round_trips<P: Problem<Case: PartialEq>>(problem: &P, case: &P::Case) -> Law {
    let read = parse_typed(problem, &problem.write(case)).map_err(|illegal| illegal.to_string())?;
    require(read.case == *case && read.notes.is_empty(), || {
        "reading gives another case".to_owned()
    })
}

/// Takes every seventh candidate that is smaller, and checks that all are legal.
struct Inspector<'a, P: Problem> {
    problem: &'a P,
    best: P::Case,
    offers: usize,
    verdict: Law,
}

impl<P: Problem<Case: PartialEq>> Gate<P::Case> for Inspector<'_, P> {
    fn best(&self) -> &P::Case {
        &self.best
    }

    fn offer(&mut self, candidate: P::Case) -> bool {
        (self.offers, self.verdict) = (self.offers + 1, round_trips(self.problem, &candidate));
        let taken = self.offers.is_multiple_of(7)
            && self.problem.size(&candidate) < self.problem.size(&self.best);
        if taken {
            self.best = candidate;
        }
        taken
    }

    fn is_spent(&self) -> bool {
        self.offers >= 100 || self.verdict.is_err()
    }

    fn begin_pass(&mut self, name: &'static str) -> &'static str {
        name
    }
}

pub fn cases_are_legal<P: Problem<Case: PartialEq>>(problem: &'static P) {
    for_all(problem, |case| {
        round_trips(problem, case)?;
        let choices = &mut Choices::seeded(problem.size(case).iter().sum());
        (0..10)
            .filter_map(|_| problem.mutate(case, choices))
            .try_for_each(|mutant| round_trips(problem, &mutant))?;
        let mut inspector = Inspector {
            problem,
            best: case.clone(),
            offers: 0,
            verdict: Ok(()),
        };
        problem.simplify(&mut Shrinker(&mut inspector));
        inspector.verdict
    });
}

pub fn every_shape_at_every_scale<P: Problem>(problem: &'static P) {
    let choices = &mut Choices::seeded(1);
    let plans = (0..problem.shapes().len())
        .flat_map(|shape| Scale::ALL.map(|scale| Plan::new(shape, scale)));
    let plans = plans.filter(|plan| plan.scale != Scale::Largest || plan.shape % 5 == 0);
    for_each(
        problem,
        plans.map(|plan| problem.generate(plan, choices).unwrap()),
        solvers_agree(problem),
    );
}

/// From the folder, so that a new entry counts at once.
pub fn corpus_replays<P: Problem>(problem: &'static P) {
    let adapted = lasting(problem, None);
    let corpus = Corpus::open(
        &adapted,
        Some(&Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus")),
        false,
    )
    .unwrap();
    assert!(corpus.entries(None).count() >= 10);
    for entry in corpus.entries(None).map(Result::unwrap) {
        assert_eq!(entry.stale_answer(), Ok(None));
        solvers_agree(problem)(typed_case::<P>(&entry.trial.case))
            .unwrap_or_else(|why| panic!("{}: {why}", entry.label));
    }
}

/// The board sizes that fuzzers' bytes lead to.
pub fn sizes_reached<P: Problem>(problem: &'static P) -> Vec<u64> {
    let (adapted, choices) = (lasting(problem, None), &mut Choices::seeded(2));
    let size = |_| {
        trial_from_bytes(&adapted, &choices.seed().to_le_bytes())
            .unwrap()
            .size()[0]
    };
    (0..30_000)
        .map(size)
        .collect::<std::collections::BTreeSet<_>>()
        .into_iter()
        .collect()
}

macro_rules! conformance_suite {
    ($problem:expr) => {
        #[test]
        fn the_corpus_replays() {
            conformance::corpus_replays(&$problem);
        }

        #[test]
        fn solvers_equal_the_reference_after_every_stage() {
            conformance::for_all(&$problem, conformance::solvers_agree(&$problem));
        }

        #[test]
        fn solvers_agree_on_every_shape_at_every_scale() {
            conformance::every_shape_at_every_scale(&$problem);
        }

        #[test]
        fn generated_mutated_and_shrunk_cases_are_legal_and_round_trip() {
            conformance::cases_are_legal(&$problem);
        }
    };
}
pub(super) use conformance_suite;

#[test]
#[should_panic(
    expected = "cargo run -- corpus add blizzard <<'END'\n3 2\n0 0 0\n0 0 0\n0 0 0\n1 1\n1 1\nEND"
)]
fn a_broken_law_prints_its_minimal_case_and_the_command_that_stores_it() {
    for_all(&super::Blizzard, |case| {
        require(case.spells().len() < 2, String::new)
    });
}
