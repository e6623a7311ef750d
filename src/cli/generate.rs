//! `gen`: legal inputs.

use std::fs;
use std::path::PathBuf;

use super::status::Status;
use super::subjects::shape_named;
use super::{console, progress, registry};
use crate::model::message::{count, escape};
use crate::model::{Choices, Error, Plan, Scale, atomic, interrupt};
use crate::problem::Trial;
use crate::problems::folder::{Given, Need};
use crate::search::Hunt;

/// Print or write legal inputs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  counterspell gen blizzard --shape collision --seed 7
  counterspell gen firestorm --scale largest --count 10 --out inputs/")]
pub struct Args {
    /// blizzard, firestorm, a problem folder or a package
    pub problem: PathBuf,
    /// The same seed gives the same inputs [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// A shape that `info` lists [default: any]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// Keep to the inputs of this group of the problem
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// How large [default: any, small ones most often]
    #[arg(long, value_name = "NAME", value_parser = Scale::ALL.map(Scale::name))]
    scale: Option<String>,
    /// How many inputs to write
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    count: Option<u64>,
    /// Write 1.in, 2.in, … into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status, Error> {
        let given = Given {
            group: self.group.clone(),
            ..Given::default()
        };
        let opened = registry::open_given(Some(&self.problem), &given)?;
        let problem = &opened.problem(Need::Cases)?;
        let shapes = problem.source.shapes();
        let shape = self
            .shape
            .as_deref()
            .map(|name| shape_named(problem, name))
            .transpose()?;
        let scale = Scale::ALL
            .into_iter()
            .find(|scale| self.scale.as_deref() == Some(scale.name()));
        let seed = self.seed.unwrap_or_else(|| Hunt::new().seed);
        if self.seed.is_none() {
            console::note(format!("seed {seed}"));
        }
        let input = |number: u64| {
            let (choices, mut objection) = (&mut Choices::branch(seed, number), String::new());
            for _ in 0..25 {
                let any = Plan::any(shapes.len(), choices);
                let plan = Plan::new(shape.unwrap_or(any.shape), scale.unwrap_or(any.scale));
                match Trial::legal(problem, plan, choices)? {
                    Ok(trial) => return Ok(trial.input().to_owned()),
                    Err(last) => objection = last,
                }
            }
            Err(Error::new(format!(
                "no legal case could be generated: {objection}"
            )))
        };

        let note_shortfall = || {
            if let (Some(Scale::Largest), Some(why)) = (scale, problem.short_of_limits()) {
                console::note(format!("short of the problem's limits: {why}"));
            }
        };

        let Some(folder) = &self.out else {
            console::print_data(&input(1)?)?;
            note_shortfall();
            return Ok(Status::Fine);
        };
        let total = self.count.unwrap_or(1);
        let path = |number: u64| folder.join(format!("{number}.in"));
        if let Some(taken) = (1..=total).map(path).find(|path| path.exists()) {
            return Err(Error::io(
                "write",
                &taken,
                "it exists; choose another folder",
            ));
        }
        fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, cause))?;
        let bar = progress::bar("generating", Some(total));
        for number in 1..=total {
            interrupt::check()?;
            atomic::create(&path(number), input(number)?.as_bytes())?;
            bar.inc(1);
        }
        drop(bar);
        note_shortfall();
        console::print(&escape(&format!(
            "Wrote {} to {}.\n",
            count(total as usize, "input"),
            folder.display()
        )))?;
        Ok(Status::Fine)
    }
}
