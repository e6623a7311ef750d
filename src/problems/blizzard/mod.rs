//! Blizzard: marbles on a spiral are struck, explode in waves and regroup.

mod cascade;
mod case;
mod closed_form;
mod draw;
mod edits;
mod features;
#[cfg(test)]
mod laws;
mod line;
mod mistakes;
mod mutate;
mod plain;
mod reference;
mod run_length;
mod shapes;
mod tuned;

use std::time::Duration;

use case::{Case, MAX_SIDE, MAX_SPELLS, capacity};

use super::simd;
use crate::model::{
    Choices, Error, Features, Film, Illegal, Limits, Mistake, Package, Plan, Problem, Reader, Shape, Shrinker, Size,
    Snapshot, Solver, Sources, Trace,
};

const STATEMENT: &str = include_str!("statement.txt");
const STAGES: &[&str] = &["spiral", "strike", "explode", "regroup"];

/// The built-in problem of marbles on a spiral.
#[derive(Clone, Copy, Debug)]
pub struct Blizzard;

impl Problem for Blizzard {
    type Case = Case;

    fn name(&self) -> &str {
        "blizzard"
    }

    fn read(&self, input: &mut Reader) -> Result<Case, Illegal> {
        Case::read(input)
    }

    fn write(&self, case: &Case) -> String {
        case.write()
    }

    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Case, Error> {
        shapes::generate(plan, choices).ok_or_else(|| Error::new("a Blizzard shape broke the rules"))
    }

    fn answer(&self, case: &Case) -> Result<String, Error> {
        self.trace(case, &mut Trace::off())
    }

    fn size(&self, case: &Case) -> Size {
        let numbers = case.marbles().iter().map(|&marble| usize::from(marble)).sum();
        let aims = case.spells().iter().map(|spell| 4 * spell.reach + spell.direction as usize).sum();
        [case.side(), case.spells().len(), case.marbles().len(), numbers, aims].map(|n| n as u64).into()
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        edits::simplify(shrinker);
    }

    fn solvers(&self) -> Vec<Solver<Case>> {
        let run_length = |case: &Case, trace: &mut Trace| format!("{}\n", run_length::play(case, trace));
        vec![
            Solver::traced("run-length", "closed-form spiral and strikes, on a list of runs", STAGES, run_length),
            simd::solver::<tuned::Tuned>("two bit-planes, 64 marbles a word", STAGES),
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

    /// A plain program passes over the board three times a spell, and twice more for each wave.
    fn load(&self, case: &Case) -> f64 {
        let mut marbles = case.marbles().to_vec();
        let mut passes = 0;
        for &spell in case.spells() {
            let cast = line::cast(case.side(), &marbles, spell);
            (marbles, passes) = (cast.marbles, passes + 3 + 2 * cast.waves);
        }
        (passes * capacity(case.side())) as f64 / (10 * MAX_SPELLS * capacity(MAX_SIDE)) as f64
    }

    fn dimensions(&self, case: &Case) -> String {
        format!("N = {}, M = {}", case.side(), case.spells().len())
    }

    fn trace(&self, case: &Case, trace: &mut Trace) -> Result<String, Error> {
        Ok(format!("{}\n", reference::play(case, trace)))
    }

    fn draw(&self, case: &Case, trace: &[Snapshot]) -> Option<Film> {
        Some(draw::draw(case, trace))
    }

    fn mistakes(&self) -> Vec<Mistake<Case>> {
        mistakes::catalogue()
    }

    fn limits(&self) -> Limits {
        Limits { time: Duration::from_secs(1), megabytes: 1024 }
    }

    fn rules(&self) -> String {
        STATEMENT.to_owned()
    }

    fn package(&self) -> Result<Package, Error> {
        Ok(super::built_in_package(
            "Blizzard",
            STATEMENT,
            [include_str!("sample-1.in"), include_str!("sample-2.in")],
            include_str!("layout.inc"),
            Sources::single("right.cpp", include_str!("../../../examples/blizzard/right.cpp")),
            Sources::single("eager_stack.cpp", include_str!("../../../examples/blizzard/wrong/eager_stack.cpp")),
        ))
    }
}
