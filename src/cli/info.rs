//! `info`: what there is to know about a problem.

use std::path::PathBuf;

use super::console;
use super::registry::{self, Opened};
use super::status::Status;
use crate::model::Error;
use crate::model::message::{count, escape};
use crate::problems::folder::Need;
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

impl Args {
    pub(super) fn run(&self) -> Result<Status, Error> {
        registry::with_one_or_all(self.problem.as_deref(), |opened| self.show(&opened))
    }

    fn show(&self, opened: &Opened) -> Result<Status, Error> {
        // The rules and limits are worth showing even if the generator is broken.
        let problem = &opened.problem(Need::Cases).or_else(|error| {
            console::note(error.to_string());
            opened.problem(Need::Answers)
        })?;
        let (solvers, shapes, mistakes, limits) = (
            &problem.catalogue.solvers,
            problem.source.shapes(),
            &problem.catalogue.mistakes,
            problem.limits,
        );
        let origin = match opened {
            Opened::BuiltIn(own) => format!(" (Baekjoon {})", own.alias),
            Opened::Folder(_) => String::new(),
        };
        let mut text = format!(
            "{}{origin}: {} s, {} MB",
            paint(BOLD, problem.name.as_str()),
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
            .submissions
            .as_ref()
            .is_some_and(|own| own.infers_its_limit())
        {
            text += "; the package states no time limit, and `judge PACKAGE` derives one";
        }
        text += "\n\n";
        for line in escape(&problem.about.rules).lines() {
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
