//! Inputs that are not drawn: the examples, and the stored ones. Also the way from a failing input to its stored form.

use std::path::{Path, PathBuf};

use super::definition::Check;
use super::fault::{Fault, Outcome};
use super::generator::Case;
use super::placement::{ALIGNED, Placement};
use super::report::{self, warn};
use super::runner::{Patience, Portable};
use super::search::Failure;
use super::storage::{from_ron, to_ron};
use super::store::{self, Stored};
use crate::base::{Error, catch_panic};
use crate::tape::{Entry, Recorder};

impl<T: ?Sized> Check<'_, '_, T> {
    pub(super) fn input_of(&mut self, portable: &Portable) -> Result<Box<T>, Error> {
        match (portable, &self.codec) {
            (Portable::Choices(values), _) => {
                let made = self
                    .generator
                    .case(Recorder::of_values(values.clone()), ALIGNED)?;
                Ok(made.map_err(Error::new)?.input)
            }
            (Portable::Value(text), Some(codec)) => {
                let input = catch_panic(|| (codec.read)(text)).map_err(Error::new)??;
                if self.generator.allows(&input) {
                    Ok(input)
                } else {
                    Err(Error::new("the filter refuses it"))
                }
            }
            _ => Err(Error::new(
                "it holds a value, and this check stores only choices",
            )),
        }
    }

    /// The input that a file holds, also in the form in which another process takes it.
    fn stored_input(&mut self, stored: &Stored) -> Result<(Box<T>, Portable), Error> {
        let portable = if stored.is_choices {
            Portable::Choices(from_ron(&stored.text)?)
        } else {
            Portable::Value(stored.text.clone())
        };
        Ok((self.input_of(&portable)?, portable))
    }

    fn run_given(
        &mut self,
        input: &T,
        portable: &Portable,
        placement: Placement,
    ) -> Result<Outcome, Error> {
        self.judge
            .run(input, &|| portable.clone(), placement, Patience::Full)
    }

    /// The case that the generator makes of `values`, if there are some and it makes one.
    fn drawn_from(&mut self, values: Option<Vec<i128>>) -> Option<Case<T>> {
        self.generator
            .case(Recorder::of_values(values?), ALIGNED)
            .ok()?
            .ok()
    }

    /// Says whether the file could be used. Its tape is added to `known`, if it has one.
    pub(super) fn replay(
        &mut self,
        path: &Path,
        stored: &Stored,
        known: &mut Vec<Vec<Entry>>,
    ) -> Result<bool, Error> {
        let path = report::path(path);
        let (input, portable) = match self.stored_input(stored) {
            Ok(result) => result,
            Err(error) => {
                warn(&format!(
                    "{path} does not fit this check's inputs, and is kept but not run: {error}"
                ));
                return Ok(false);
            }
        };
        let printed = self.judge.printed(&input).unwrap_or_default();
        if stored.stood_for_other_than(&printed) {
            warn(&format!(
                "{path} holds choices that gave another input before the generator changed"
            ));
        }
        let placement = self.generator.fitted(stored.placement);
        let outcome = self.run_given(&input, &portable, placement)?;
        let values = match portable {
            Portable::Choices(values) => Some(values),
            _ => self.generator.values_behind(&input),
        };
        let tape = self.drawn_from(values).map(|case| case.tape);
        match outcome {
            Outcome::Passed => known.extend(tape),
            Outcome::Discarded(why) => {
                warn(&format!(
                    "{path} is kept, but it is discarded because {why}"
                ));
                return Ok(false);
            }
            Outcome::Failed(fault) => {
                let tape = tape.unwrap_or_default();
                let case = Case {
                    input,
                    tape,
                    placement,
                    example: None,
                };
                let input = report::Input::new(printed, &case);
                return Err(Error::new(report::report(
                    &fault,
                    &input,
                    &[("stored in", path)],
                )));
            }
        }
        Ok(true)
    }

    /// Adds the tapes of the examples to `known`. One that fails is given as a drawn case if it can be, so that it shrinks.
    pub(super) fn run_examples(
        &mut self,
        known: &mut Vec<Vec<Entry>>,
    ) -> Result<Option<Failure<T>>, Error> {
        for (index, input) in std::mem::take(&mut self.generator.examples)
            .into_iter()
            .enumerate()
        {
            let origin = format!("in example {}", index + 1);
            let outcome = match self.generator.allows(&input) {
                true => self.run_given(&input, &Portable::Example(index), ALIGNED)?,
                false => Outcome::Discarded("the filter refuses it".to_owned()),
            };
            let drawn = self.drawn_from(self.generator.values_behind(&input));
            match outcome {
                Outcome::Passed => known.extend(drawn.map(|case| case.tape)),
                Outcome::Discarded(why) => {
                    warn(&format!("example {} is discarded because {why}", index + 1))
                }
                Outcome::Failed(fault) => {
                    if let Some(case) =
                        drawn.filter(|_| !fault.is_fatal() || self.judge.runner.is_isolated())
                        && let Some(fault) = self.judge.judge(&case)?.fault()
                    {
                        return Ok(Some(Failure {
                            case,
                            fault,
                            origin,
                        }));
                    }
                    let case = Case {
                        input,
                        tape: Vec::new(),
                        placement: ALIGNED,
                        example: Some(index),
                    };
                    return Ok(Some(Failure {
                        case,
                        fault,
                        origin,
                    }));
                }
            }
        }
        Ok(None)
    }

    /// The value, if it still fails once it is read back; or else the choices behind it.
    pub(super) fn stored_form(
        &mut self,
        case: &Case<T>,
        fault: &Fault,
        notes: &mut Vec<String>,
    ) -> Result<Stored, Error> {
        let stored = |text, is_choices| Stored {
            text,
            is_choices,
            is_fatal: fault.is_fatal(),
            placement: case.placement,
        };
        if let Some(write) = self.codec.as_ref().map(|codec| codec.write) {
            let value = write(&case.input).and_then(|text| {
                let stored = stored(text, false);
                let (input, portable) = self.stored_input(&stored)?;
                // Sets and maps print in any order, so where the text differs a run decides.
                let prints_alike = self.judge.printed(&input) == self.judge.printed(&case.input);
                if prints_alike
                    || self
                        .run_given(&input, &portable, case.placement)?
                        .fault()
                        .is_some()
                {
                    return Ok(stored);
                }
                Err(Error::new(
                    "it reads back as another value, or as a set or a map in another order",
                ))
            });
            match value {
                Ok(stored) => return Ok(stored),
                Err(error) => notes.push(format!(
                    "the choices behind the input are stored in its place: {error}"
                )),
            }
        }
        Ok(stored(to_ron(&Recorder::values_of(&case.tape))?, true))
    }
}

/// Every file in `folders` that can be read. The others are named.
pub fn read_stored(folders: &[PathBuf]) -> Result<Vec<(PathBuf, Stored)>, Error> {
    let mut found = Vec::new();
    for folder in folders {
        for path in store::list(folder)? {
            match Stored::read(&path) {
                Ok(stored) => found.push((path, stored)),
                Err(error) => warn(&format!(
                    "{} is kept but not run: {error}",
                    report::path(&path)
                )),
            }
        }
    }
    Ok(found)
}
