//! The command line: one thin file a command, and the only place that names both engine and problems.

mod audit;
mod cargo;
mod check;
mod console;
mod corpus;
mod explain;
mod export;
mod generate;
mod given;
mod hang;
mod hunt;
mod info;
mod init;
mod input;
mod judge;
mod judge_package;
mod page;
mod progress;
mod registry;
mod solve;
mod status;
mod subjects;
mod test_data;
mod validate;

use std::process::ExitCode;

pub use cargo::main as cargo_main;
use clap::{CommandFactory, Parser, Subcommand};
use status::Status;

use crate::model::Error;
use crate::program::{launcher, precompiled, watchdog};

/// Give it a solution; get back the smallest legal input that breaks it, and why.
#[derive(Parser)]
#[command(name = "counterspell", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
PROBLEM is blizzard (21611), firestorm (20058), a folder with a problem.toml, or a Kattis or Polygon package.

Examples:
  counterspell hunt main.cpp      # with statement.html and brute.py beside it
  counterspell check .            # every package below this folder
  counterspell init my-problem
  counterspell export my-problem data/

Exit status: 0 nothing wrong, 1 the thing checked is wrong, 2 the job could not be done, 130 interrupted.";

#[derive(Subcommand)]
enum Command {
    Hunt(hunt::HuntArgs),
    Shrink(hunt::ShrinkArgs),
    Judge(judge::Args),
    Check(check::Args),
    Export(export::Args),
    Audit(audit::Args),
    Explain(explain::Args),
    Solve(solve::Args),
    Validate(validate::Args),
    Gen(generate::Args),
    Corpus(corpus::Args),
    Info(info::Args),
    Init(init::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  source <(counterspell completions bash)\n  counterspell completions fish > ~/.config/fish/completions/counterspell.fish"
    )]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

fn dispatch(command: Command) -> Result<Status, Error> {
    match command {
        Command::Hunt(args) => args.start(),
        Command::Shrink(args) => args.start(),
        Command::Judge(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Audit(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Validate(args) => args.run(),
        Command::Gen(args) => args.run(),
        Command::Corpus(args) => args.start(),
        Command::Info(args) => args.run(),
        Command::Init(args) => args.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "counterspell", &mut script);
            console::print(&String::from_utf8_lossy(&script)).map(|()| Status::Fine)
        }
    }
}

/// Runs the command line.
pub fn main() -> ExitCode {
    let result = match std::env::args_os().nth(1) {
        Some(first) if first == launcher::FLAG => {
            launcher::serve().map(|()| Status::Fine).map_err(Error::new)
        }
        Some(first) if first == watchdog::FLAG => {
            watchdog::serve().map(|()| Status::Fine).map_err(Error::new)
        }
        Some(first) if first == precompiled::FLAG => precompiled::serve().map(|()| Status::Fine),
        _ => {
            let command = Cli::parse().command;
            console::watch_for_interrupts().and_then(|()| dispatch(command))
        }
    };
    console::exit_code(result)
}
