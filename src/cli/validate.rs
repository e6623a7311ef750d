//! `validate`: is an input legal, and if not, why?

use std::path::PathBuf;

use super::input::{self, Input};
use super::status::Status;
use super::{console, registry};
use crate::model::input::{check_layout, parse_strictly};
use crate::model::message::escape;
use crate::model::{Error, interrupt};
use crate::problems::folder::Need;

/// Say whether each input is legal, and which rule it breaks where
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  counterspell validate blizzard input.txt\n  counterspell validate firestorm --strict data/*.in"
)]
pub struct Args {
    /// blizzard, firestorm, a problem folder or a package
    pub problem: PathBuf,
    /// Files [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Also demand the judge's exact layout: single spaces, line feeds, nothing else
    #[arg(long)]
    strict: bool,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status, Error> {
        let opened = registry::open(&self.problem)?;
        let problem = &opened.problem(Need::Rules)?;
        if !problem.about.knows_its_rules {
            return Err(Error::new(
                "nothing says which inputs are legal: the problem has no `input` and no validator that can be run",
            ));
        }
        let mut status = Status::Fine;
        for path in input::paths_or_stdin(&self.inputs) {
            interrupt::check()?;
            let Ok(input) = Input::read(path).inspect_err(console::error) else {
                status = Status::NotDone;
                continue;
            };
            let verdict = input.examine(problem, parse_strictly)?.and_then(|case| {
                if self.strict {
                    check_layout(&input.bytes, case.text())
                        .map_err(|illegal| format!("{}:{illegal}", input.name))?;
                }
                Ok(format!("{}: legal ({})", input.name, case.dimensions()))
            });
            status = status.max(Status::wrong_if(verdict.is_err()));
            console::print(&(escape(&verdict.unwrap_or_else(|reason| reason)) + "\n"))?;
        }
        Ok(status)
    }
}
