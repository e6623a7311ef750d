//! `info`: what there is to know about a problem.

use std::path::PathBuf;

use super::task::{Status, Task};
use super::{console, registry};
use crate::contest::Contest;
use crate::model::Error;
use crate::model::message::{count, escape};
use crate::report::style::{BOLD, WIDTH, paint, wrap};

/// Show a problem's rules, limits, solvers, shapes and known mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  counterspell info\n  counterspell info blizzard")]
pub struct Args {
    /// blizzard, firestorm, a problem folder or a package [default: a line on each built-in problem]
    pub problem: Option<PathBuf>,
}

fn section(title: &str, rows: impl IntoIterator<Item = (String, String)>) -> String {
    const NAME: usize = 26;
    let row = |(name, about): (String, String)| {
        format!(
            "  {name:0$}{1}\n",
            NAME - 2,
            wrap(&about, WIDTH - NAME).join(&format!("\n{:NAME$}", ""))
        )
    };
    match rows.into_iter().map(row).collect::<String>() {
        none if none.is_empty() => none,
        rows => format!("\n{}\n{}", paint(BOLD, title), escape(&rows)),
    }
}

impl Task for Args {
    fn run<P: Contest>(&self, problem: &P) -> Result<Status, Error> {
        let (solvers, shapes, mistakes, limits) = (
            problem.solvers(),
            problem.shapes(),
            problem.mistakes(),
            problem.limits(),
        );
        let origin = registry::built_ins::<Self>()
            .into_iter()
            .find(|known| known.name == problem.name());
        let origin = origin
            .map(|known| format!(" (Baekjoon {})", known.alias))
            .unwrap_or_default();
        let mut text = format!(
            "{}{origin}: {} s, {} MB",
            paint(BOLD, problem.name()),
            limits.time.as_secs_f64(),
            limits.megabytes
        );
        if self.problem.is_none() {
            text += &format!(
                "; {}, {}, {}\n",
                count(solvers.len(), "solver"),
                count(shapes.len(), "shape"),
                count(mistakes.len(), "known mistake")
            );
            return console::print(&text).map(|()| Status::Fine);
        }
        if problem
            .submissions()
            .is_some_and(|own| own.time_multiplier.is_some())
        {
            text += "; the package states no time limit, and `judge PACKAGE` derives one";
        }
        text += "\n\n";
        for line in escape(&problem.rules()).lines() {
            text += &match line.strip_prefix("# ") {
                Some(heading) => paint(BOLD, heading),
                None if line.starts_with(' ') => line.to_owned(),
                None => wrap(line, WIDTH).join("\n"),
            };
            text.push('\n');
        }
        text += &section(
            "Solvers",
            solvers.iter().map(|solver| {
                let paths: Vec<&str> = solver.paths.iter().map(|(path, _)| *path).collect();
                (
                    solver.name.clone(),
                    format!("{} ({})", solver.about(), paths.join(", ")),
                )
            }),
        );
        text += &section(
            "Shapes",
            shapes
                .iter()
                .map(|shape| (shape.name.to_owned(), shape.about().to_owned())),
        );
        text += &section(
            "Known mistakes",
            mistakes.iter().map(|mistake| {
                (
                    mistake.name.to_owned(),
                    format!("{} {}", mistake.about, mistake.hint),
                )
            }),
        );
        console::print(&text).map(|()| Status::Fine)
    }
}
