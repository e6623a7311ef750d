//! Builds a user's generator and runs it a few times, to learn whether it can be steered or only given a seed.

use std::sync::Arc;
use std::time::Duration;

use super::edited::Edited;
use super::seeded::{Seeded, run_with_seed};
use super::steered::{Steered, SteeredProgram};
use crate::jury::programs::{JuryProgram, Role};
use crate::model::message::clip;
use crate::model::{Cost, Error, Limits, ProgramFile, Source, interrupt, text};
use crate::program::{Options, build_steered};

/// A generator that prints the same for so many seeds is taken to ignore them.
const MOST_SEEDS: u64 = 33;

/// `edited` is for a problem whose validator allows edits of the text.
pub fn source_of_generator(
    file: &ProgramFile,
    limits: Limits,
    edited: Option<Edited>,
) -> Result<Arc<dyn Source>, Error> {
    let limitation = |why| format!("{} is not steered in full ({why})", file.name);
    let built = build_steered(&file.path, &Options::for_jury(limits));
    interrupt::check()?;
    let why = match built {
        Ok(None) => "only the draws of Python, C and C++ can be steered",
        Err(_) => "it does not build with steered draws",
        Ok(Some(program)) => match SteeredProgram::survey(program, file)? {
            Err(why) => why,
            Ok(program) if program.sites.is_empty() => {
                return Ok(Arc::new(Seeded {
                    cost: program.cost(),
                    usual_values: program.usual_values,
                    run: Box::new(move |argument, seed| {
                        Ok(program.run_freely(argument, seed)?.text)
                    }),
                    limitation: limitation("it uses no random function that can be steered"),
                    edited,
                }));
            }
            Ok(program) => return Ok(Arc::new(Steered { program, edited })),
        },
    };
    let plain = JuryProgram::new(Role::Generator, file, limits);
    Ok(Arc::new(Seeded {
        cost: Cost::Process,
        usual_values: most_values_by_seed(&plain)?,
        run: Box::new(move |argument, _| run_with_seed(&plain, argument).map(text::ended)),
        limitation: limitation(why),
        edited,
    }))
}

/// Fails if the seed makes no difference.
fn most_values_by_seed(generator: &JuryProgram) -> Result<u64, Error> {
    let first = run_with_seed(generator, 1).map_err(|error| match generator.file.arguments.as_str() {
        "" => Error::of_kind(error.kind(), format!("{error}, which is the seed. If it needs more, give --generator-args \"{{seed}} 100\", say")),
        _ => error,
    })?;
    let mut most_values = 0;
    for seed in 2..=MOST_SEEDS {
        if seed == MOST_SEEDS {
            // A clock that counts seconds is a common seed.
            std::thread::sleep(Duration::from_millis(1100));
        }
        let input = run_with_seed(generator, seed)?;
        most_values = text::values(&input).max(most_values);
        if input != first && seed > 3 {
            return Ok(most_values);
        }
    }
    let what = match first.trim() {
        "" => "prints nothing; it must write its input to standard output".to_owned(),
        _ => format!(
            "always prints the same input; it gets a seed as its last argument. It prints:\n{}",
            clip(&first, 300)
        ),
    };
    let name = &generator.file.name;
    Err(Error::new(format!("the generator {name} {what}")))
}
