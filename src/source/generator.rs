//! Builds a user's generator and runs it a few times, to learn whether it can be steered or only given a seed.

use std::sync::Arc;
use std::time::Duration;

use super::edited::Edited;
use super::seeded::{Seeded, run_with_seed};
use super::steered::{Spread, Steered, SteeredProgram, Unfaithful, Unsteerable, with_seed};
use crate::jury::programs::{JuryProgram, Role};
use crate::model::message::clip;
use crate::model::{Cost, Error, Limits, ProgramFile, Source, interrupt, text};
use crate::program::{BuildError, Options, Program, Remainders, both, build_steered, packaged};

/// A generator that prints the same for so many seeds is taken to ignore them.
const MOST_SEEDS: u64 = 33;

/// So many of its own inputs show the range that steering must keep.
const PLAIN_SAMPLES: usize = 4;

/// `edited` is for a problem whose validator allows edits of the text.
pub fn source_of_generator(
    file: &ProgramFile,
    limits: Limits,
    edited: Option<Edited>,
) -> Result<Arc<dyn Source>, Error> {
    let limitation = |why| format!("{} is not steered in full ({why})", file.name);
    let plain = JuryProgram::new(Role::Generator, file, limits);
    let why = match steer(&plain, limits)? {
        Err(why) => why,
        Ok(program) if program.sites.is_empty() => {
            return Ok(Arc::new(Seeded {
                cost: program.cost(),
                run: Box::new(move |argument, seed| Ok(program.run_freely(argument, seed)?.text)),
                limitation: limitation("it uses no random function that can be steered"),
                edited,
            }));
        }
        Ok(program) => return Ok(Arc::new(Steered { program, edited })),
    };
    check_that_seeds_matter(&plain)?;
    Ok(Arc::new(Seeded {
        cost: Cost::Process,
        run: Box::new(move |argument, _| run_with_seed(&plain, argument).map(text::ended)),
        limitation: limitation(why),
        edited,
    }))
}

/// Builds the generator both ways, side by side. A failure is met again when it is used.
pub fn prebuild(file: &ProgramFile, limits: Limits) {
    let plain = JuryProgram::new(Role::Generator, file, limits);
    both(
        || plain.program().is_ok(),
        || build(file, limits, Remainders::Marked).is_ok(),
    );
}

fn build(
    file: &ProgramFile,
    limits: Limits,
    remainders: Remainders,
) -> Result<Option<Program>, BuildError> {
    let options = packaged::options_for(file, &Options::for_jury(limits));
    let arguments = with_seed(&file.arguments, 0).split(' ').count();
    build_steered(&file.path, &options, arguments, remainders)
}

/// The steered build, if it prints what the plain one could. Otherwise why it is not used.
fn steer(
    plain: &JuryProgram,
    limits: Limits,
) -> Result<Result<SteeredProgram, &'static str>, Error> {
    const NARROWS: Unsteerable = Unsteerable::Unfaithful(Unfaithful::Narrows);
    plain.program()?;
    for remainders in [Remainders::Marked, Remainders::AsWritten] {
        let built = build(&plain.file, limits, remainders);
        interrupt::check()?;
        let surveyed = match built {
            Ok(None) => return Ok(Err("only the draws of Python, C and C++ can be steered")),
            Err(_) => return Ok(Err("it does not build with steered draws")),
            Ok(Some(program)) => SteeredProgram::survey(program, &plain.file)?,
        };
        match surveyed {
            Ok(steered) if !has_lost_range(&steered, plain) => return Ok(Ok(steered)),
            Ok(_) | Err(NARROWS) => {}
            Err(why) => return Ok(Err(why.reason())),
        }
    }
    Ok(Err(NARROWS.reason()))
}

fn has_lost_range(steered: &SteeredProgram, plain: &JuryProgram) -> bool {
    let seeds = 1..=steered.samples.len().min(PLAIN_SAMPLES) as u64;
    let inputs = seeds.map_while(|seed| run_with_seed(plain, seed).ok());
    Spread::is_narrower(
        &steered.samples,
        &Vec::from_iter(inputs.map(|own| Spread::of(&own))),
    )
}

fn check_that_seeds_matter(generator: &JuryProgram) -> Result<(), Error> {
    let first = run_with_seed(generator, 1).map_err(|error| match generator.file.arguments.as_str() {
        "" => Error::of_kind(error.kind(), format!("{error}, which is the seed. If it needs more, give --generator-args \"{{seed}} 100\", say")),
        _ => error,
    })?;
    for seed in 2..=MOST_SEEDS {
        if seed == MOST_SEEDS {
            // A clock that counts seconds is a common seed.
            std::thread::sleep(Duration::from_millis(1100));
        }
        if run_with_seed(generator, seed)? != first {
            return Ok(());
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
