//! `explain`: the reference's run, step by step.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::status::Status;
use super::subjects::mistake_named;
use super::{console, input, page, registry};
use crate::model::Error;
use crate::model::message::count;
use crate::problems::folder::Need;
use crate::report::{Pictures, explain, html};

/// Show the reference run step by step
#[derive(clap::Args)]
#[command(after_help = "Examples:
  counterspell explain blizzard input.txt --step 2..3
  counterspell explain firestorm input.txt --mistake melt-in-place --html why.html")]
pub struct Args {
    /// blizzard or firestorm
    pub problem: PathBuf,
    /// A file, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Draw only this spell or round, or a range such as 3..5
    #[arg(long, value_name = "STEPS", value_parser = steps)]
    step: Option<RangeInclusive<usize>>,
    /// Print bare boards after each stage, to diff against your own debug output
    #[arg(long, conflicts_with = "html")]
    plain: bool,
    /// Set this known mistake's run beside the reference's; with --plain, print it instead
    #[arg(long, value_name = "NAME")]
    mistake: Option<String>,
    /// Write a page to step through, in place of the text
    #[arg(long, value_name = "FILE", value_parser = page::parser(), conflicts_with = "step")]
    html: Option<PathBuf>,
}

fn steps(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text
        .split_once("..")
        .or(text.split_once('-'))
        .unwrap_or((text, text));
    let last = if last.is_empty() {
        Ok(usize::MAX)
    } else {
        last.parse()
    };
    match (first.parse(), last) {
        (Ok(first), Ok(last)) if 1 <= first && first <= last => Ok(first..=last),
        _ => Err("expected a step from 1 up, or a range such as 3..5".to_owned()),
    }
}

impl Args {
    pub(super) fn run(&self) -> Result<Status, Error> {
        let opened = registry::open(&self.problem)?;
        let problem = &opened.problem(Need::Rules)?;
        let mistake = self
            .mistake
            .as_ref()
            .map(|name| mistake_named(problem, name))
            .transpose()?;
        let case = input::legal_case(problem, &self.input)?;
        let pictures = Pictures::of(problem, &case, mistake).ok_or_else(|| {
            Error::new(format!(
                "{} has no pictures, as only built-in problems do; `solve` prints its answer",
                problem.name.as_str()
            ))
        })?;
        let (film, steps) = (&pictures.reference, self.step.clone());
        if steps
            .as_ref()
            .is_some_and(|steps| *steps.start() > film.steps())
        {
            return Err(Error::new(format!(
                "--step is past the end: this game has {}",
                count(film.steps(), film.step_name)
            )));
        }

        if let Some(path) = &self.html {
            let mut facts = vec![("answer", problem.jury.required_answer(&case)?.to_owned())];
            if let Some(mistake) = &mistake {
                let answer = mistake
                    .answer(&case)
                    .unwrap_or_else(|crash| format!("{}: {}", crash.verdict, crash.cause));
                facts.extend([
                    (mistake.name, answer),
                    ("why", format!("{}\nHint: {}", mistake.about, mistake.hint)),
                ]);
            }
            let title = format!("{}, {}", problem.name.as_str(), case.dimensions());
            page::write(
                path,
                &html::Page {
                    location: None,
                    title,
                    facts,
                    input: case.text(),
                    pictures: Some(&pictures),
                },
            )?;
            console::note(format!("wrote {}", path.display()));
            return Ok(Status::Fine);
        }
        console::print(&match &pictures.rival {
            rival if self.plain => {
                explain::plain(rival.as_ref().map_or(film, |rival| &rival.film), steps)
            }
            Some(rival) => explain::parting(film, rival, steps),
            None => explain::run(film, steps),
        })?;
        Ok(Status::Fine)
    }
}
