//! Seeded runs of proptest, and the checks that both built-in problems share.

use std::fmt::{Debug, Display};

use counterspell::Problem;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};

/// The seed is fixed, so a failure comes again with no file to remember it.
pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Runs a property whose strategy is known only at run time.
#[track_caller]
pub fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value) -> TestCaseResult) {
    if let Err(failure) = TestRunner::new(config(cases)).run(&strategy, property) {
        panic!("{failure}");
    }
}

pub fn sample<S: Strategy>(cases: u32, strategy: S) -> Vec<S::Value> {
    let mut runner = TestRunner::new(config(cases));
    (0..cases)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current())
        .collect()
}

pub fn line<T: Display>(values: &[T]) -> String {
    let words: Vec<String> = values.iter().map(T::to_string).collect();
    words.join(" ") + "\n"
}

fn read<P: Problem>(problem: &P, text: &str) -> P::Case {
    counterspell::read(problem, text).unwrap_or_else(|illegal| panic!("{illegal}\n{text}"))
}

/// The numbers of the reference's answer. Every solver must give the same, so a law holds for them all.
pub fn agreed_answer<P: Problem>(problem: &P, text: &str) -> Vec<usize> {
    let case = read(problem, text);
    let expected = problem.answer(&case).unwrap();
    let solvers = problem.solvers();
    assert!(!solvers.is_empty());
    for solver in solvers {
        let name = solver.name();
        assert_eq!(solver.answer(&case), expected, "{name}");
        assert_eq!(solver.answer_portably(&case), expected, "{name}, portably");
    }
    expected
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

/// `text` is in the judge's exact layout, which writing must restore whatever white space was read.
pub fn round_trips<P>(problem: &P, text: &str) -> TestCaseResult
where
    P: Problem<Case: PartialEq + Debug>,
{
    let case = read(problem, text);
    prop_assert_eq!(problem.write(&case), text);
    let loose = text.replace(' ', " \t").replace('\n', " \r\n");
    prop_assert_eq!(read(problem, &loose), case);
    Ok(())
}
