//! The engine's promises: one stream for any jobs or shards, one gate, and findings that name their cause.

use std::sync::{Arc, Mutex};

use super::{Hunt, Report, Stream};
use crate::model::{Choices, Error, Illegal, Plan, Problem, Reader, Scale, Shrinker, Solver, Trace, Verdict};
use crate::problems::{Blizzard, Firestorm};
use crate::subject::{MistakeSubject, SolverSubject};

type BlizzardCase = <Blizzard as Problem>::Case;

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
    let stream = Stream::new(&Blizzard, 9).unwrap();
    let cases = |blocks: &[u64]| blocks.iter().map(|&block| stream.block_len(block, true) as u64).sum();
    let shard = |text: &str, blocks| {
        inputs_seen(Hunt { shard: text.parse().unwrap(), ..Hunt::new().seed(9).cases(cases(blocks)) })
    };
    let mut together = [shard("1/3", &[0, 3]), shard("2/3", &[1, 4]), shard("3/3", &[2, 5])].concat();
    together.sort();
    assert_eq!(together.len() as u64, cases(&[0, 1, 2, 3, 4, 5]));
    assert!(together == shard("1/1", &[0, 1, 2, 3, 4, 5]));
}

#[test]
fn one_seed_gives_one_counterexample_for_any_number_of_jobs() {
    // Rare enough that later blocks find one before earlier ones finish.
    let solver = Solver::new("rare", |case| {
        let answer = Firestorm.answer(case).unwrap();
        if answer.starts_with("1234\n") || answer.starts_with("1235\n") { String::new() } else { answer }
    });
    let hunt =
        |jobs| Hunt { jobs, shrink_runs: 50, ..Hunt::new().seed(4).cases(200_000) }.run(&Firestorm, &solver).unwrap();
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
        log.lock().unwrap().push((Blizzard.write(case), Blizzard.size(case), fails));
        if fails { String::new() } else { answer }
    });
    let large = Blizzard.generate(Plan { shape: 1, scale: Scale::Largest }, &mut Choices::seeded(1)).unwrap();
    let report = Hunt::new().shrink(&Blizzard, &SolverSubject(&solver), &large).unwrap().report;
    let mut runs = runs.lock().unwrap().clone();
    let confirmation = runs.pop().unwrap();
    assert_eq!(
        report.counterexample.map(|found| (found.input, found.shrink_runs, found.converged)),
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
    let found = Hunt { shrink_runs: 3, ..Hunt::new().seed(1) }
        .run(&Blizzard, &Solver::new("zero", |_| "0".to_owned()))
        .unwrap()
        .counterexample
        .unwrap();
    assert_eq!((found.shrink_runs, found.converged), (3, false));
}

#[test]
fn a_panic_is_shrunk_saved_and_replayed_first() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::new("brittle", |case: &BlizzardCase| {
        assert!(case.marbles().len() < 3, "too many marbles");
        Blizzard.answer(case).unwrap()
    });
    let hunt = || Hunt::new().seed(1).corpus(folder.path()).run(&Blizzard, &solver).unwrap();
    let found = hunt().counterexample.unwrap();
    assert_eq!((found.verdict, &*found.input), (Verdict::RuntimeError, "3 1\n0 0 0\n1 0 0\n1 1 0\n1 1\n"));
    assert!(found.detail.contains("too many marbles") && found.detail.contains("tests.rs"));
    assert_eq!(std::fs::read_to_string(found.saved.unwrap()).unwrap(), found.input);
    let again = hunt();
    assert_eq!((again.replayed, again.cases, again.counterexample.is_some()), (1, 0, true));
}

#[test]
fn a_wrong_board_is_caught_at_its_step_even_when_the_answer_is_right() {
    let solver = Solver::traced("smudge", "", &["explode", "regroup"], |case, trace| {
        let (snapshots, answer) = Trace::record(|trace| Blizzard.trace(case, trace).unwrap());
        for mut snapshot in snapshots.into_iter().filter(|snapshot| matches!(snapshot.stage, "explode" | "regroup")) {
            snapshot.cells[4] += u8::from((snapshot.step, snapshot.stage) == (2, "regroup"));
            trace.show(snapshot.step, snapshot.stage, &snapshot.totals, |cells| cells.extend(&snapshot.cells));
        }
        answer
    });
    let found = Hunt::new().seed(1).run(&Blizzard, &solver).unwrap().counterexample.unwrap();
    assert_eq!(found.detail, "first differs at step 2, stage regroup: cell 5 should hold 0, found 1");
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
    let hunt = |generated| Hunt::new().cases(1).run(&Careless(generated), &Solver::new("mute", |_| String::new()));
    assert_eq!(hunt(50).unwrap().counterexample.unwrap().input, "5\n");
    assert!(hunt(100).unwrap_err().to_string().contains("`read` refuses, at 1:1"));
}

#[test]
fn a_solver_that_skips_a_stage_is_caught() {
    let solver = Solver::traced("mute", "", &["melt"], |case, _| Firestorm.answer(case).unwrap());
    let found = Hunt::new().seed(1).run(&Firestorm, &solver).unwrap().counterexample.unwrap();
    assert_eq!(found.detail, "first differs at step 1, stage melt: the solver never got there");
}

#[test]
fn each_mistake_is_diagnosed_as_itself_and_nothing_else() {
    fn check<P: Problem>(problem: &P) {
        let corpus = crate::corpus::Corpus::open(problem, None, true).unwrap();
        for mistake in &problem.mistakes() {
            let entry = corpus.entries().flatten().find(|entry| entry.has_broken(mistake.name)).unwrap();
            let seen = mistake.answer(&entry.case).map_err(|crash| crash.verdict);
            let diagnosis =
                super::diagnosis::diagnose(problem, &MistakeSubject { mistake, strict: false }, &entry.case, &seen)
                    .unwrap()
                    .unwrap();
            assert_eq!(
                diagnosis.matches.iter().map(|like| (like.name, like.probes)).collect::<Vec<_>>(),
                [(mistake.name, 40)]
            );
        }
    }
    check(&Blizzard);
    check(&Firestorm);
}
