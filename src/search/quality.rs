//! How soon the catalogued mistakes are found, and how far they shrink, counted in runs.

use std::collections::BTreeMap;

use super::space::Space;
use super::{Finding, Hunt};
use crate::model::input::parse;
use crate::model::{Choices, Mistake, Plan, Scale, Size};
use crate::problem::{Problem, Trial};
use crate::problems::for_tests::{blizzard, firestorm};
use crate::subject::MistakeSubject;

const WITHIN: u64 = 1000;

struct Catch {
    cases: u64,
    runs: u64,
    size: Size,
    dimensions: String,
}

fn catch(finding: Finding) -> Catch {
    let Finding { report, shrunk, .. } = finding;
    let trial = shrunk
        .unwrap_or_else(|| panic!("{} survived seed {}", report.subject, report.seed))
        .trial;
    let dimensions = trial.case.dimensions();
    Catch {
        cases: report.cases,
        runs: report.statistics.shrink_runs(),
        size: trial.size(),
        dimensions,
    }
}

fn hunt(problem: &Problem, mistake: &Mistake, hunt: Hunt) -> Catch {
    let space = Space::new(problem).unwrap();
    catch(
        hunt.cases(WITHIN)
            .hunt(&space, &MistakeSubject::new(mistake), Vec::new())
            .unwrap(),
    )
}

fn eager_stack() -> Mistake {
    blizzard()
        .catalogue
        .mistakes
        .into_iter()
        .find(|mistake| mistake.name == "eager-stack")
        .unwrap()
}

/// The eager stack from a hunt, from the 9x9 case and from a 49x49 one.
fn eager_stack_from_three_starts(seed: u64) -> [Catch; 3] {
    const NINE: &str = "9 1\n0 0 0 0 0 0 0 0 0\n3 2 1 3 1 3 3 3 0\n1 3 3 3 1 3 3 1 0\n0 2 2 2 1 2 2 1 0\n0 1 2 1 0 2 2 1 0\n\
                        0 3 3 1 1 2 2 2 0\n0 3 3 3 1 1 1 2 0\n0 1 1 1 3 3 3 2 0\n0 0 0 0 0 0 0 0 0\n1 3\n";
    let problem = &blizzard();
    let (mistake, choices) = (&eager_stack(), &mut Choices::seeded(seed));
    let mut wide = std::iter::repeat_with(|| {
        problem
            .source
            .generate(
                Plan::new(choices.below(problem.source.shapes().len()), Scale::Wide),
                choices,
            )
            .unwrap()
    });
    let large = wide
        .find(|case| {
            mistake.answer(case).ok() != problem.jury.required_answer(case).ok().map(str::to_owned)
        })
        .unwrap();
    let shrink = |case| {
        let (space, subject) = (Space::new(problem).unwrap(), MistakeSubject::new(mistake));
        catch(
            Hunt::new()
                .shrink(&space, &subject, &Trial::new(problem, case))
                .unwrap(),
        )
    };
    [
        hunt(problem, mistake, Hunt::new().seed(seed)),
        shrink(parse(&*problem.source, NINE).unwrap().case),
        shrink(large),
    ]
}

fn is_eager_minimum(catch: &Catch) -> bool {
    catch.size[..2] == [5, 1] && catch.size[2] <= 19
}

#[test]
fn the_eager_stack_shrinks_to_nineteen_marbles_from_any_start() {
    for catch in (1..=2).flat_map(eager_stack_from_three_starts) {
        assert!(is_eager_minimum(&catch), "{:?}", catch.size);
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn every_mistake_is_found_early_and_shrinks_to_the_frame_of_its_stored_case() {
    fn check(problem: &Problem) {
        let corpus = crate::corpus::Corpus::open(problem, None, true).unwrap();
        assert!(problem.catalogue.mistakes.len() >= 15);
        for mistake in &problem.catalogue.mistakes {
            let subject = MistakeSubject::new(mistake);
            let stored = corpus
                .entries(None)
                .flatten()
                .filter(|entry| entry.has_broken(mistake.name));
            let least = stored
                .inspect(|entry| {
                    assert!(
                        subject.mismatch(&entry.trial).unwrap().is_some(),
                        "{} no longer fails",
                        entry.label
                    )
                })
                .map(|entry| entry.trial.size())
                .min()
                .unwrap_or_else(|| panic!("{} has no stored case", mistake.name));
            let catch = hunt(
                problem,
                mistake,
                Hunt {
                    jobs: 1,
                    shrink_runs: 400,
                    ..Hunt::new().seed(3)
                },
            );
            assert_eq!(catch.size[..2], least[..2], "{}", mistake.name);
        }
    }
    check(&blizzard());
    check(&firestorm());
}

fn median(mut numbers: Vec<u64>) -> u64 {
    numbers.sort_unstable();
    numbers[numbers.len() / 2]
}

/// Prints a problem's rows, and returns the mistakes that miss a target. `small` is the size of a 9x9 board.
fn table(problem: &Problem, seeds: u64, small: u64) -> Vec<&'static str> {
    println!(
        "\n| {} | Found by case: median | worst | Uniform finds it | Ends at | On seeds | Median runs |\n|---|--:|--:|--:|---|--:|--:|",
        problem.name
    );
    let uniform: Vec<Vec<_>> = (1..=seeds)
        .map(|seed| {
            let choices = &mut Choices::seeded(seed);
            let cases = (0..WITHIN).map(|_| {
                problem
                    .source
                    .generate(Plan::any(1, choices), choices)
                    .unwrap()
            });
            cases.map(|case| Trial::new(problem, case)).collect()
        })
        .collect();
    let mut misses = Vec::new();
    for mistake in &problem.catalogue.mistakes {
        let catches: Vec<Catch> = (1..=seeds)
            .map(|seed| {
                hunt(
                    problem,
                    mistake,
                    Hunt {
                        jobs: 1,
                        shrink_runs: 2000,
                        ..Hunt::new().seed(seed)
                    },
                )
            })
            .collect();
        let subject = MistakeSubject::new(mistake);
        let by_uniform = uniform
            .iter()
            .filter(|cases| {
                cases
                    .iter()
                    .any(|trial| subject.mismatch(trial).unwrap().is_some())
            })
            .count();
        let mut ends = BTreeMap::<_, u64>::new();
        for catch in catches.iter() {
            *ends.entry((catch.size[0], &catch.dimensions)).or_default() += 1;
        }
        let ((board, end), same) = ends.into_iter().max_by_key(|&(_, count)| count).unwrap();
        let (cases, runs): (Vec<u64>, Vec<u64>) = catches
            .iter()
            .map(|catch| (catch.cases, catch.runs))
            .unzip();
        let (worst, runs) = (*cases.iter().max().unwrap(), median(runs));
        println!(
            "| {} | {} | {worst} | {by_uniform} | {end} | {same} | {runs} |",
            mistake.name,
            median(cases)
        );
        misses.extend(
            (same * 10 < seeds * 9 || (board <= small && runs > 300)).then_some(mistake.name),
        );
    }
    misses
}

/// Prints the table that `docs/figures.md` sums up.
#[test]
#[ignore = "takes minutes"]
fn search_table() {
    let seeds = 20;
    let eager: Vec<[Catch; 3]> = (1..=seeds).map(eager_stack_from_three_starts).collect();
    for (start, name) in ["a hunt", "the 9x9 case", "a 49x49 case"]
        .into_iter()
        .enumerate()
    {
        let minimal = eager
            .iter()
            .filter(|catches| is_eager_minimum(&catches[start]))
            .count();
        println!(
            "eager-stack from {name}: {minimal} of {seeds} minimal, median {} runs",
            median(eager.iter().map(|catches| catches[start].runs).collect())
        );
    }
    let misses = [table(&blizzard(), seeds, 9), table(&firestorm(), seeds, 3)].concat();
    assert_eq!(
        misses, [""; 0],
        "over 300 runs, or at one size on fewer than 18 seeds"
    );
    assert!(eager.iter().flatten().all(is_eager_minimum));
}
