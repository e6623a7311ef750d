//! From a failing input to its stored form, and back to a run.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use super::definition::Check;
use super::fault::Fault;
use super::report::{self, warn};
use super::runner::{Patience, Portable, Runner};
use super::search::Case;
use super::storage::{from_ron, to_ron};
use super::store::{self, Stored};
use crate::base::{Error, catch_panic};
use crate::tape::Recorder;

impl<T: Debug> Check<'_, '_, T> {
    pub(super) fn input_of(&mut self, portable: &Portable) -> Result<T, Error> {
        match (portable, &self.codec) {
            (Portable::Choices(values), _) => Ok(self
                .generator
                .generate(Recorder::of_values(values.clone()))?
                .map_err(Error::new)?
                .input),
            (Portable::Value(text), Some(codec)) => {
                let input = catch_panic(|| (codec.read)(text)).map_err(Error::new)??;
                if self.generator.allows(&input) {
                    Ok(input)
                } else {
                    Err(Error::new("the filter refuses it"))
                }
            }
            (Portable::Value(_), None) => Err(Error::new(
                "it holds a value, and this check stores only choices",
            )),
        }
    }

    /// The input that a file holds, also in the form in which another process takes it.
    fn stored_input(&mut self, stored: &Stored) -> Result<(T, Portable), Error> {
        let portable = if stored.is_choices {
            Portable::Choices(from_ron(&stored.text)?)
        } else {
            Portable::Value(stored.text.clone())
        };
        Ok((self.input_of(&portable)?, portable))
    }

    fn run_stored(
        &mut self,
        runner: &mut dyn Runner,
        input: &T,
        portable: &Portable,
    ) -> Result<Option<Fault>, Error> {
        runner.run(
            &mut |announce| (self.property)(input, announce),
            &|| portable.clone(),
            Patience::Full,
        )
    }

    /// Says whether the file could be used.
    pub(super) fn replay(
        &mut self,
        runner: &mut dyn Runner,
        path: &Path,
        stored: &Stored,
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
        let shown = format!("{input:?}");
        if stored.stood_for_other_than(&shown) {
            warn(&format!(
                "{path} holds choices that gave another input before the generator changed"
            ));
        }
        match self.run_stored(runner, &input, &portable)? {
            Some(fault) => Err(Error::new(report::report(
                &fault,
                &shown,
                &[("stored in", path)],
            ))),
            None => Ok(true),
        }
    }

    /// The value, if it still fails once it is read back; or else the choices behind it.
    pub(super) fn stored_form(
        &mut self,
        runner: &mut dyn Runner,
        case: &Case<T>,
        fault: &Fault,
        notes: &mut Vec<String>,
    ) -> Result<Stored, Error> {
        let is_fatal = fault.is_fatal();
        if let Some(write) = self.codec.as_ref().map(|codec| codec.write) {
            let value = write(&case.input).and_then(|text| {
                let stored = Stored {
                    text,
                    is_choices: false,
                    is_fatal,
                };
                let (input, portable) = self.stored_input(&stored)?;
                // Sets and maps print in any order, so where the text differs a run decides.
                let prints_alike = format!("{input:?}") == format!("{:?}", case.input);
                if prints_alike || self.run_stored(runner, &input, &portable)?.is_some() {
                    return Ok(stored);
                }
                Err(Error::new("it reads back as another value"))
            });
            match value {
                Ok(stored) => return Ok(stored),
                Err(error) => notes.push(format!(
                    "the choices behind the input are stored in its place: {error}"
                )),
            }
        }
        Ok(Stored {
            text: to_ron(&Recorder::values_of(&case.tape))?,
            is_choices: true,
            is_fatal,
        })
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
