//! Firestorm: blocks of a board of ice turn, and exposed ice melts.

mod case;
mod draw;
mod edits;
mod features;
mod grid;
mod in_place;
#[cfg(test)]
mod laws;
mod mistakes;
mod mutate;
mod patterns;
mod plain;
mod reference;
mod shapes;
mod tuned;

use std::time::Duration;

use case::{Case, MAX_ORDER, MAX_ROUNDS};

use super::simd;
use crate::model::{
    Choices, Error, Features, Film, Illegal, Limits, Mistake, Package, Plan, Problem, Reader, Ruling, Shape, Shrinker,
    Size, Snapshot, Solver, Sources, Trace, same_tokens,
};

const STATEMENT: &str = include_str!("statement.txt");
const STAGES: &[&str] = &["rotate", "melt", "lumps"];
const LONE_CELL: &str = "it does not count a lone icy cell as a lump; the original statement leaves that open, and both readings are reported as accepted";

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
        shapes::generate(plan, choices).ok_or_else(|| Error::new("a Firestorm shape broke the rules"))
    }

    fn answer(&self, case: &Case) -> Result<String, Error> {
        self.trace(case, &mut Trace::off())
    }

    fn size(&self, case: &Case) -> Size {
        let sum = |values: &[u8]| values.iter().map(|&value| u64::from(value)).sum();
        let icy = case.ice().iter().filter(|&&amount| amount > 0).count();
        vec![case.order().into(), case.levels().len() as u64, icy as u64, sum(case.ice()), sum(case.levels())]
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        edits::simplify(shrinker);
    }

    fn check(&self, _: &Case, expected: &str, actual: &str) -> Result<Ruling, Error> {
        let total = expected.split_ascii_whitespace().next().unwrap_or_default();
        if self.is_disputed(expected) && same_tokens(&format!("{total} 0"), actual) {
            return Ok(Ruling::Disputed(LONE_CELL.to_owned()));
        }
        Ok(Ruling::by_tokens(expected, actual))
    }

    fn solvers(&self) -> Vec<Solver<Case>> {
        let in_place = |case: &Case, trace: &mut Trace| in_place::play(case, trace).text();
        vec![
            Solver::traced("in-place", "turns by cycles of four cells, lumps by union-find", STAGES, in_place),
            simd::solver::<tuned::Tuned>("seven bit-planes, four rows a vector", STAGES),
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

    fn is_disputed(&self, expected: &str) -> bool {
        expected.split_ascii_whitespace().nth(1) == Some("1")
    }

    fn load(&self, case: &Case) -> f64 {
        (case.ice().len() * (case.levels().len() + 1)) as f64 / ((MAX_ROUNDS + 1) << (2 * MAX_ORDER)) as f64
    }

    fn dimensions(&self, case: &Case) -> String {
        format!("N = {}, Q = {}", case.order(), case.levels().len())
    }

    fn trace(&self, case: &Case, trace: &mut Trace) -> Result<String, Error> {
        Ok(reference::play(case, trace).text())
    }

    fn draw(&self, case: &Case, trace: &[Snapshot]) -> Option<Film> {
        Some(draw::draw(case, trace))
    }

    fn mistakes(&self) -> Vec<Mistake<Case>> {
        mistakes::catalogue()
    }

    fn limits(&self) -> Limits {
        Limits { time: Duration::from_secs(1), megabytes: 512 }
    }

    fn rules(&self) -> String {
        format!(
            "{STATEMENT}\n# Disputed\n\nWhere the largest lump is one cell, an output of 0 is disputed, not wrong: {LONE_CELL}.\n"
        )
    }

    fn package(&self) -> Result<Package, Error> {
        Ok(super::built_in_package(
            "Firestorm",
            STATEMENT,
            [include_str!("sample-1.in"), include_str!("sample-2.in")],
            include_str!("layout.inc"),
            Sources::single("right.cpp", include_str!("../../../examples/firestorm/right.cpp")),
            Sources::single("empty_start.cpp", include_str!("../../../examples/firestorm/wrong/empty_start.cpp")),
        ))
    }
}
