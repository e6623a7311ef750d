//! The engine's promises: one stream for any jobs or shards, one gate, and findings that name their cause.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::space::Space;
use super::stream::Stream;
use super::{Hunt, Lane, Report, Scope};
use crate::adapter::{lasting, lasting_solver};
use crate::model::{
    Choices, Cost, Error, Features, Illegal, Plan, Problem, Reader, Scale, Shrinker, Solver,
    Stages, Trace, Verdict,
};
use crate::problem::Trial;
use crate::problems::{Blizzard, Firestorm};
use crate::subject::SolverSubject;

type BlizzardCase = <Blizzard as Problem>::Case;

fn shrink<P: Problem>(definition: &'static P, solver: &Solver<P::Case>, case: P::Case) -> Report {
    let (problem, solver) = (lasting(definition, None), lasting_solver::<P>(solver));
    let trial = Trial::read_back(&problem, &definition.write(&case)).unwrap();
    let space = Space::reading_back(&problem).unwrap();
    let finding = Hunt::new().shrink(&space, &SolverSubject(&solver), &trial);
    finding.unwrap().report
}

/// The inputs that a hunt gives to a solver, sorted.
fn inputs_seen(hunt: Hunt) -> Vec<String> {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let spy = Solver::new("spy", move |case| {
        log.lock().unwrap().push(Blizzard.write(case));
        Blizzard.answer(case).unwrap()
    });
    hunt.run(&Blizzard, &spy).unwrap().assert_agreed();
    let mut seen = seen.lock().unwrap().clone();
    seen.sort();
    seen
}

#[test]
fn the_shards_together_are_exactly_the_unsharded_stream() {
    let problem = lasting(&Blizzard, None);
    let space = Space::new(&problem).unwrap();
    let stream = Stream::new(&space, 9, Scope::Everything, Cost::Free);
    let cases = |blocks: &[u64]| blocks.iter().map(|&block| stream.round_len(block)).sum();
    let shard = |text: &str, blocks| {
        inputs_seen(Hunt {
            shard: text.parse().unwrap(),
            ..Hunt::new().seed(9).cases(cases(blocks))
        })
    };
    let mut together = [
        shard("1/3", &[0, 3]),
        shard("2/3", &[1, 4]),
        shard("3/3", &[2, 5]),
    ]
    .concat();
    together.sort();
    assert_eq!(together.len() as u64, cases(&[0, 1, 2, 3, 4, 5]));
    assert!(together == shard("1/1", &[0, 1, 2, 3, 4, 5]));
}

#[test]
fn one_seed_gives_one_counterexample_for_any_number_of_jobs() {
    // Rare enough that later blocks find one before earlier ones finish.
    let solver = Solver::new("rare", |case| {
        let answer = Firestorm.answer(case).unwrap();
        if answer.starts_with("1234\n") || answer.starts_with("1235\n") {
            String::new()
        } else {
            answer
        }
    });
    let hunt = |jobs| {
        Hunt {
            jobs,
            shrink_runs: 50,
            ..Hunt::new().seed(4).cases(200_000)
        }
        .run(&Firestorm, &solver)
        .unwrap()
    };
    let outcome = |report: Report| (report.cases, report.counterexample.unwrap().input);
    let alone = outcome(hunt(1));
    assert!(alone.0 > 1000, "{}", alone.0);
    assert_eq!(outcome(hunt(5)), alone);
}

#[test]
fn every_shrink_step_is_strictly_smaller_and_no_case_is_tried_twice() {
    let runs = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&runs);
    let solver = Solver::new("shy", move |case: &BlizzardCase| {
        let answer = Blizzard.answer(case).unwrap();
        let fails = answer.trim().parse::<u32>().unwrap() > 20;
        log.lock()
            .unwrap()
            .push((Blizzard.write(case), Blizzard.size(case), fails));
        if fails { String::new() } else { answer }
    });
    let large = Blizzard
        .generate(Plan::new(1, Scale::Largest), &mut Choices::seeded(1))
        .unwrap();
    let report = shrink(&Blizzard, &solver, large);
    let (shrink_runs, passes) = (report.statistics.shrink_runs(), report.statistics());
    assert!(
        passes.contains("\ncut spells ") && passes.contains("\nrestart "),
        "{passes}"
    );
    let mut runs = runs.lock().unwrap().clone();
    let confirmation = runs.pop().unwrap();
    assert_eq!(
        report
            .counterexample
            .map(|found| (found.input, shrink_runs, found.converged)),
        Some((confirmation.0, runs.len() as u64 - 1, true))
    );
    let mut best = runs[0].1.clone();
    for (i, (input, size, fails)) in runs.iter().enumerate().skip(1) {
        assert!(*size < best && runs[..i].iter().all(|(earlier, ..)| earlier != input));
        best = if *fails { size.clone() } else { best };
    }
    assert_eq!(best[..2], [5, 1]);
}

#[test]
fn a_spent_budget_is_reported() {
    let zero = Solver::new("zero", |_| "0".to_owned());
    let report = Hunt {
        shrink_runs: 3,
        ..Hunt::new().seed(1)
    }
    .run(&Blizzard, &zero)
    .unwrap();
    assert_eq!(
        (
            report.statistics.shrink_runs(),
            report.counterexample.unwrap().converged
        ),
        (3, false)
    );
}

#[test]
fn a_panic_is_shrunk_saved_and_replayed_first() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::new("brittle", |case: &BlizzardCase| {
        assert!(case.marbles().len() < 3, "too many marbles");
        Blizzard.answer(case).unwrap()
    });
    let hunt = || {
        Hunt::new()
            .seed(1)
            .corpus(folder.path())
            .run(&Blizzard, &solver)
            .unwrap()
    };
    let found = hunt().counterexample.unwrap();
    assert_eq!(
        (found.verdict, &*found.input),
        (Verdict::RuntimeError, "3 1\n0 0 0\n1 0 0\n1 1 0\n1 1\n")
    );
    assert!(found.detail.contains("too many marbles") && found.detail.contains("tests.rs"));
    assert_eq!(
        std::fs::read_to_string(found.saved.unwrap()).unwrap(),
        found.input
    );
    let again = hunt();
    assert_eq!(
        (again.replayed, again.cases, again.counterexample.is_some()),
        (1, 0, true)
    );
}

#[test]
fn a_wrong_board_is_caught_at_its_step_even_when_the_answer_is_right() {
    let reference = Blizzard.solvers().remove(0).stages.unwrap().reference;
    let stages = Stages {
        names: &["explode", "regroup"],
        reference: reference.clone(),
    };
    let solver = Solver::traced("smudge", "", stages, move |case, trace| {
        let (snapshots, answer) = Trace::record(|trace| reference(case, trace));
        for mut snapshot in snapshots
            .into_iter()
            .filter(|snapshot| matches!(snapshot.stage, "explode" | "regroup"))
        {
            snapshot.cells[4] += u8::from((snapshot.step, snapshot.stage) == (2, "regroup"));
            trace.show(snapshot.step, snapshot.stage, &snapshot.totals, |cells| {
                cells.extend(&snapshot.cells)
            });
        }
        answer
    });
    let found = Hunt::new()
        .seed(1)
        .run(&Blizzard, &solver)
        .unwrap()
        .counterexample
        .unwrap();
    assert_eq!(
        found.detail,
        "first differs at step 2, stage regroup: cell 5 should hold 0, found 1"
    );
    assert_eq!(found.expected, found.actual);
}

/// Its generator and its shrink pass both leave the range that it reads.
struct Careless(i64);

impl Problem for Careless {
    type Case = i64;

    fn name(&self) -> &str {
        "careless"
    }
    fn read(&self, input: &mut Reader) -> Result<i64, Illegal> {
        input.line("N")?.number("N", 5..=99)
    }
    fn write(&self, case: &i64) -> String {
        format!("{case}\n")
    }
    fn generate(&self, _: Plan, _: &mut Choices) -> Result<i64, Error> {
        Ok(self.0)
    }
    fn answer(&self, _: &i64) -> Result<String, Error> {
        Ok("right".to_owned())
    }
    fn size(&self, case: &i64) -> Vec<u64> {
        vec![*case as u64]
    }
    fn simplify(&self, shrinker: &mut Shrinker<i64>) {
        shrinker.lower(*shrinker.best() as usize, |_, less| Some(less as i64));
    }
}

#[test]
fn no_case_that_the_problem_cannot_read_reaches_a_solver() {
    let hunt = |generated| {
        Hunt::new().cases(1).run(
            &Careless(generated),
            &Solver::new("mute", |_| String::new()),
        )
    };
    assert_eq!(hunt(50).unwrap().counterexample.unwrap().input, "5\n");
    assert!(
        hunt(100)
            .unwrap_err()
            .to_string()
            .contains("`read` refuses, at 1:1")
    );
}

#[test]
fn a_solver_that_skips_a_stage_is_caught() {
    let stages = Stages {
        names: &["melt"],
        ..Firestorm.solvers().remove(0).stages.unwrap()
    };
    let solver = Solver::traced("mute", "", stages, |case, _| {
        Firestorm.answer(case).unwrap()
    });
    let found = Hunt::new()
        .seed(1)
        .run(&Firestorm, &solver)
        .unwrap()
        .counterexample
        .unwrap();
    assert_eq!(
        found.detail,
        "first differs at step 1, stage melt: the solver never got there"
    );
}

/// A list of up to 40 digits. It marks only what is rare, has no shrink passes, and counts the reference's runs.
#[derive(Default)]
struct Digits {
    answered: AtomicU64,
    generator_is_broken: AtomicBool,
}

/// How many times the first digit comes in a row.
fn opening_run(digits: &[i64]) -> usize {
    digits
        .iter()
        .take_while(|&&digit| digit == digits[0])
        .count()
}

impl Problem for Digits {
    type Case = Vec<i64>;

    fn name(&self) -> &str {
        "digits"
    }
    fn read(&self, input: &mut Reader) -> Result<Vec<i64>, Illegal> {
        let mut line = input.line("the digits")?;
        (0..line.remaining())
            .map(|_| line.number("a digit", 0..=9))
            .collect()
    }
    fn write(&self, case: &Vec<i64>) -> String {
        case.iter().map(|digit| format!("{digit} ")).collect()
    }
    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Vec<i64>, Error> {
        if self.generator_is_broken.load(Ordering::Relaxed) {
            return Err(Error::new("out of digits"));
        }
        Ok((0..plan.length(choices, 1..=40))
            .map(|_| choices.number(0..=9))
            .collect())
    }
    fn answer(&self, _: &Vec<i64>) -> Result<String, Error> {
        self.answered.fetch_add(1, Ordering::Relaxed);
        Ok("right".to_owned())
    }
    fn size(&self, case: &Vec<i64>) -> Vec<u64> {
        vec![case.len() as u64]
    }
    fn simplify(&self, _: &mut Shrinker<Vec<i64>>) {}
    fn observe(&self, case: &Vec<i64>, features: &mut Features) {
        if opening_run(case) >= 3 {
            features.mark("opening run", &[opening_run(case)]);
        }
    }
    fn mutate(&self, case: &Vec<i64>, choices: &mut Choices) -> Option<Vec<i64>> {
        let (mut case, index) = (case.clone(), choices.below(case.len()));
        case[index] = choices.number(0..=9);
        Some(case)
    }
}

fn wrong_from_a_run_of(length: usize) -> Solver<Vec<i64>> {
    Solver::new("run", move |digits: &Vec<i64>| {
        if opening_run(digits) < length {
            "right"
        } else {
            "wrong"
        }
        .to_owned()
    })
}

#[test]
fn an_observer_that_seldom_marks_anything_still_guides_the_search() {
    // One random list in ten million opens with a run of eight.
    let report = Hunt::new()
        .seed(1)
        .cases(40_000)
        .run(&Digits::default(), &wrong_from_a_run_of(8))
        .unwrap();
    assert!(report.counterexample.is_some() && report.statistics.coverage.mutants > 0);
}

#[test]
fn every_scale_comes_within_twelve_cases() {
    let report = Hunt::new()
        .seed(1)
        .cases(12)
        .run(&Firestorm, &Firestorm.solvers()[1])
        .unwrap();
    assert_eq!(report.statistics.coverage.by_scale, [8, 0, 1, 1, 1, 1]);
    let short_only = Solver::new("short", |digits: &Vec<i64>| {
        if digits.len() < 40 { "right" } else { "" }.to_owned()
    });
    let report = Hunt::new()
        .seed(1)
        .cases(100)
        .run(&Digits::default(), &short_only)
        .unwrap();
    assert!(
        report.counterexample.is_some() && report.cases <= 10,
        "{report}"
    );
}

#[test]
fn a_restart_finds_a_smaller_case_that_no_edit_leads_to() {
    let report = shrink(
        Box::leak(Box::<Digits>::default()),
        &wrong_from_a_run_of(5),
        [vec![7; 5], vec![1; 35]].concat(),
    );
    assert_eq!(report.statistics.suspect_features, ["opening run [5]"]);
    assert_eq!(
        report
            .counterexample
            .unwrap()
            .input
            .split_whitespace()
            .count(),
        5
    );
}

#[test]
fn the_reference_answers_each_case_once() {
    let (problem, folder) = (Digits::default(), tempfile::tempdir().unwrap());
    for _ in 0..2 {
        let hunt = Hunt {
            jobs: 1,
            ..Hunt::new().seed(1).corpus(folder.path())
        };
        let report = hunt.run(&problem, &wrong_from_a_run_of(3)).unwrap();
        assert_eq!(
            problem.answered.swap(0, Ordering::Relaxed),
            report.cases + report.replayed + report.statistics.shrink_runs()
        );
    }
}

#[test]
fn a_generator_that_fails_during_a_restart_is_named() {
    let digits: &Digits = Box::leak(Box::default());
    let problem = lasting(digits, None);
    let space = Space::new(&problem).unwrap();
    digits.generator_is_broken.store(true, Ordering::Relaxed);
    let finding = Hunt::new().shrink(
        &space,
        &SolverSubject(&lasting_solver::<Digits>(&wrong_from_a_run_of(3))),
        &Trial::read_back(&problem, &"7 ".repeat(9)).unwrap(),
    );
    assert_eq!(
        finding.unwrap().report.notes,
        ["shrinking could not try fresh cases: out of digits"]
    );
}

#[test]
fn shrinking_does_not_slip_from_one_panic_to_another() {
    let solver = Solver::new("twice", |&number: &i64| {
        assert!(number >= 20, "too low");
        assert!(number < 40, "too high");
        "right".to_owned()
    });
    let found = shrink(&Careless(50), &solver, 99).counterexample.unwrap();
    assert_eq!(
        (&*found.input, found.detail.lines().last()),
        ("40\n", Some("too high"))
    );
}

#[test]
fn guided_blocks_come_between_planned_ones() {
    let problem = lasting(&Blizzard, None);
    let mut space = Space::new(&problem).unwrap();
    space.guide = Some(super::guide::Guide {
        probes: Vec::new(),
        cost: Cost::Free,
        traces_the_subject: false,
        spares_the_subject: false,
        literals: Vec::new(),
    });
    let stream = Stream::new(&space, 1, Scope::Everything, Cost::Process);
    let guided: Vec<u64> = (0..16)
        .filter(|&block| stream.round(block).1[0].0 == Lane::Guided)
        .collect();
    assert_eq!(guided, [2, 5, 7, 10, 13, 15]);
}
