//! Firestorm as the engine sees it.

use std::sync::Arc;

use super::case::{Case, MAX_ORDER, MAX_ROUNDS};
use super::{edits, features, in_place, mutate, reference, shapes, tuned};
use crate::model::{
    Choices, Error, Features, Illegal, Plan, Problem, Reader, Ruling, Shape, Shrinker, Size,
    Solver, Stages, Trace, same_tokens,
};
use crate::problems::simd;

pub const LONE_CELL: &str = "it does not count a lone icy cell as a lump; the original statement leaves that open, and both readings are reported as accepted";

/// The built-in problem of turning and melting ice.
#[derive(Clone, Copy, Debug)]
pub struct Firestorm;

impl Problem for Firestorm {
    type Case = Case;

    fn name(&self) -> &str {
        "firestorm"
    }

    fn read(&self, input: &mut Reader) -> Result<Case, Illegal> {
        Case::read(input)
    }

    fn write(&self, case: &Case) -> String {
        case.write()
    }

    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Case, Error> {
        shapes::generate(plan, choices)
            .ok_or_else(|| Error::new("a Firestorm shape broke the rules"))
    }

    fn answer(&self, case: &Case) -> Result<String, Error> {
        Ok(play_reference(case, &mut Trace::off()))
    }

    fn size(&self, case: &Case) -> Size {
        let sum = |values: &[u8]| values.iter().map(|&value| u64::from(value)).sum();
        let icy = case.ice().iter().filter(|&&amount| amount > 0).count();
        vec![
            case.order().into(),
            case.levels().len() as u64,
            icy as u64,
            sum(case.ice()),
            sum(case.levels()),
        ]
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        edits::simplify(shrinker);
    }

    fn check(&self, _: &Case, expected: &str, actual: &str) -> Result<Ruling, Error> {
        let total = expected.split_ascii_whitespace().next().unwrap_or_default();
        if ends_in_a_lone_cell(expected) && same_tokens(&format!("{total} 0"), actual) {
            return Ok(Ruling::Disputed(LONE_CELL.to_owned()));
        }
        Ok(Ruling::by_tokens(expected, actual))
    }

    fn solvers(&self) -> Vec<Solver<Case>> {
        let in_place = |case: &Case, trace: &mut Trace| in_place::play(case, trace).text();
        vec![
            Solver::traced(
                "in-place",
                "turns by cycles of four cells, lumps by union-find",
                stages(),
                in_place,
            ),
            simd::solver::<tuned::Tuned>("seven bit-planes, four rows a vector", stages()),
        ]
    }

    fn shapes(&self) -> Vec<Shape> {
        shapes::SHAPES.map(|(shape, _)| shape).into()
    }

    fn observe(&self, case: &Case, features: &mut Features) {
        features::observe(case, features);
    }

    fn mutate(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        mutate::mutate(case, choices)
    }

    fn load(&self, case: &Case) -> f64 {
        (case.ice().len() * (case.levels().len() + 1)) as f64
            / ((MAX_ROUNDS + 1) << (2 * MAX_ORDER)) as f64
    }
}

pub fn ends_in_a_lone_cell(answer: &str) -> bool {
    answer.split_ascii_whitespace().nth(1) == Some("1")
}

fn stages() -> Stages<Case> {
    Stages {
        names: &["rotate", "melt", "lumps"],
        reference: Arc::new(play_reference),
    }
}

fn play_reference(case: &Case, trace: &mut Trace) -> String {
    reference::play(case, trace).text()
}
