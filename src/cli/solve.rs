//! `solve`: answers, and nothing else.

use std::path::PathBuf;

use super::status::Status;
use super::subjects::named;
use super::{console, input, registry};
use crate::model::{Case, Error, Solver, interrupt};
use crate::problems::folder::Need;

/// Print each input's answer exactly as a judge expects it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  counterspell solve blizzard < input.txt\n  counterspell solve firestorm 1.in 2.in --solver reference"
)]
pub struct Args {
    /// blizzard, firestorm, a problem folder or a package
    pub problem: PathBuf,
    /// Files [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// An optimized solver, or `reference` [default: the fastest]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Also run the solver's portable path, as a hunt does
    #[arg(long, hide = true)]
    every_path: bool,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status, Error> {
        let opened = registry::open(&self.problem)?;
        let problem = &opened.problem(Need::Rules)?;
        let reference = problem.jury.required_reference()?;
        // `None` is the reference.
        let mut solvers: Vec<Option<&Solver<Case>>> = [None]
            .into_iter()
            .chain(problem.catalogue.solvers.iter().map(Some))
            .collect();
        let solver = match &self.solver {
            Some(name) => named("solver", name, solvers, |solver| {
                solver.map_or("reference", Solver::name)
            })?,
            None => solvers.pop().flatten(),
        };
        for path in input::paths_or_stdin(&self.inputs) {
            interrupt::check()?;
            let case = input::legal_case(problem, path)?;
            if let Some(solver) = solver.as_ref().filter(|_| self.every_path) {
                solver.answer_portably(&case);
            }
            console::print_data(&solver.as_ref().map_or_else(
                || reference.answer(&case),
                |solver| Ok(solver.answer(&case)),
            )?)?;
        }
        Ok(Status::Fine)
    }
}
