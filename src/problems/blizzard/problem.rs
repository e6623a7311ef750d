//! Blizzard as the engine sees it.

use std::sync::Arc;

use super::case::{Case, MAX_SIDE, MAX_SPELLS, capacity};
use super::{edits, features, line, mutate, reference, run_length, shapes, tuned};
use crate::model::{
    Choices, Error, Features, Illegal, Plan, Problem, Reader, Shape, Shrinker, Size, Solver,
    Stages, Trace,
};
use crate::problems::simd;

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
        shapes::generate(plan, choices)
            .ok_or_else(|| Error::new("a Blizzard shape broke the rules"))
    }

    fn answer(&self, case: &Case) -> Result<String, Error> {
        Ok(play_reference(case, &mut Trace::off()))
    }

    fn size(&self, case: &Case) -> Size {
        let numbers = case
            .marbles()
            .iter()
            .map(|&marble| usize::from(marble))
            .sum();
        let aims = case
            .spells()
            .iter()
            .map(|spell| 4 * spell.reach + spell.direction as usize)
            .sum();
        [
            case.side(),
            case.spells().len(),
            case.marbles().len(),
            numbers,
            aims,
        ]
        .map(|n| n as u64)
        .into()
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        edits::simplify(shrinker);
    }

    fn solvers(&self) -> Vec<Solver<Case>> {
        let run_length =
            |case: &Case, trace: &mut Trace| format!("{}\n", run_length::play(case, trace));
        vec![
            Solver::traced(
                "run-length",
                "closed forms, and runs measured only where marbles went",
                stages(),
                run_length,
            ),
            simd::solver::<tuned::Tuned>("two bit-planes, 64 marbles a word", stages()),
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
}

fn stages() -> Stages<Case> {
    Stages {
        names: &["spiral", "strike", "explode", "regroup"],
        reference: Arc::new(play_reference),
    }
}

fn play_reference(case: &Case, trace: &mut Trace) -> String {
    format!("{}\n", reference::play(case, trace))
}
