//! The pipeline of one check: replay, search, shrink, confirm, store, report.

use std::fmt::Debug;
use std::panic::Location;
use std::path::{Path, PathBuf};

use super::definition::Check;
use super::fault::{Fault, Property, Symptom};
use super::identity::{Identity, folder_name, fuzz_folder};
use super::replay::read_stored;
use super::report::warn;
use super::runner::{Patience, Portable, Runner, Unguarded};
use super::search::Case;
use super::settings::{Settings, corpus_root, crate_root};
use super::store;
#[cfg(unix)]
use super::{child, guard, serve};
use super::{fuzz, report};
use crate::base::Error;
use crate::base::files::read_file;
use crate::base::message::count;
use crate::tape::{Entropy, Recorder, Source};

/// A failing case, and how it was found.
type Failure<T> = (Case<T>, Fault, String);

fn run_case<T>(
    runner: &mut dyn Runner,
    property: Property<T>,
    case: &Case<T>,
    patience: Patience,
) -> Result<Option<Fault>, Error> {
    let portable = || Portable::Choices(Recorder::values_of(&case.tape));
    runner.run(
        &mut |announce| property(&case.input, announce),
        &portable,
        patience,
    )
}

/// Waits in full only for a case that seems to hang.
fn judge<T>(
    runner: &mut dyn Runner,
    property: Property<T>,
    case: &Case<T>,
) -> Result<Option<Fault>, Error> {
    match run_case(runner, property, case, Patience::Short)? {
        Some(Fault {
            symptom: Symptom::Hung(_),
            ..
        }) => run_case(runner, property, case, Patience::Full),
        fault => Ok(fault),
    }
}

impl<T: Debug> Check<'_, '_, T> {
    /// The error is the report on a failure, or says why the check could not be done.
    pub fn run(mut self, place: &'static Location<'static>) -> Result<(), Error> {
        if let Some(bytes) = fuzz::bytes() {
            return self.run_fuzzed(&bytes);
        }
        let identity = Identity::begin(place);
        #[cfg(unix)]
        if let Some(turn) = identity
            .test
            .as_ref()
            .and_then(|test| serve::served_turn(&test.name))
        {
            // The checks before the one that is served have passed already.
            return if identity.turn < turn {
                Ok(())
            } else {
                self.serve()
            };
        }

        let folder = self.folder(false, identity.folder());
        let mut folders = vec![
            folder.clone(),
            self.folder(false, fuzz_folder(self.function)),
        ];
        folders.dedup();
        let stored = read_stored(&folders)?;
        let runner = &mut *self.runner(&identity, stored.iter().any(|(_, stored)| stored.is_fatal));
        let mut replayed = 0;
        for (path, stored) in &stored {
            replayed += usize::from(self.replay(runner, path, stored)?);
        }
        if replayed == 0 && self.settings.cases == 0 {
            warn(&format!(
                "the check at {place} was given 0 cases and has none stored, so it checked nothing"
            ));
        }
        let failure = match self.replay_artifacts(runner)? {
            Some(failure) => Some(failure),
            None => self.search(runner)?,
        };
        failure.map_or(Ok(()), |failure| {
            Err(self.conclude(runner, failure, &folder))
        })
    }

    fn folder(&self, is_fuzzing: bool, usual_name: String) -> PathBuf {
        let root = self
            .settings
            .corpus
            .clone()
            .unwrap_or_else(|| corpus_root(is_fuzzing));
        root.join(
            self.settings
                .name
                .as_deref()
                .map_or(usual_name, folder_name),
        )
    }

    #[cfg(unix)]
    fn runner(&mut self, identity: &Identity, has_been_fatal: bool) -> Box<dyn Runner> {
        let Some(test) = &identity.test else {
            return Box::new(Unguarded);
        };
        let key = match identity.turn {
            1 => test.name.clone(),
            turn => format!("{} (check {turn})", test.name),
        };
        let Settings {
            seed,
            timeout,
            isolate,
            ..
        } = &mut self.settings;
        let suspect = guard::seed_of_suspect(&key);
        *seed = suspect.unwrap_or(*seed);
        if suspect.is_some() || *isolate || has_been_fatal {
            Box::new(child::Isolated::new(
                test.name.clone(),
                identity.turn,
                *timeout,
            ))
        } else {
            Box::new(guard::Guarded::new(key, *seed, *timeout))
        }
    }

    #[cfg(not(unix))]
    fn runner(&mut self, _: &Identity, _: bool) -> Box<dyn Runner> {
        Box::new(Unguarded)
    }

    #[cfg(unix)]
    fn serve(mut self) -> Result<(), Error> {
        serve::serve(&mut |portable, announce| {
            let input = self.input_of(&portable)?;
            Ok((self.property)(&input, announce))
        })
    }

    fn run_bytes(
        &mut self,
        runner: &mut dyn Runner,
        bytes: &[u8],
        origin: &dyn Fn() -> String,
    ) -> Result<Option<Failure<T>>, Error> {
        let Ok(case) = self
            .generator
            .generate(Recorder::new(Source::Fuzzer, Entropy::new(bytes, 0)))?
        else {
            return Ok(None);
        };
        Ok(judge(runner, self.property, &case)?.map(|fault| (case, fault, origin())))
    }

    fn run_fuzzed(mut self, bytes: &[u8]) -> Result<(), Error> {
        let Some(failure) =
            self.run_bytes(&mut Unguarded, bytes, &|| "by the fuzzer".to_owned())?
        else {
            return Ok(());
        };
        let folder = self.folder(true, fuzz_folder(self.function));
        Err(self.conclude(&mut Unguarded, failure, &folder))
    }

    /// A fuzz target that hangs or crashes leaves only its bytes. Any bytes stand for an input of any check.
    fn replay_artifacts(&mut self, runner: &mut dyn Runner) -> Result<Option<Failure<T>>, Error> {
        for target in
            store::list(&crate_root(false).join("fuzz").join("artifacts")).unwrap_or_default()
        {
            for path in store::list(&target).unwrap_or_default() {
                let Ok(bytes) = read_file(&path).inspect_err(|error| warn(&error.to_string()))
                else {
                    continue;
                };
                if let Some(failure) =
                    self.run_bytes(runner, &bytes, &|| format!("in {}", report::path(&path)))?
                {
                    return Ok(Some(failure));
                }
            }
        }
        Ok(None)
    }

    fn search(&mut self, runner: &mut dyn Runner) -> Result<Option<Failure<T>>, Error> {
        let (Settings { seed, cases, .. }, mut fault) = (self.settings.clone(), None);
        let found = self.generator.search(seed, cases, &mut |case| {
            fault = judge(runner, self.property, case)?;
            Ok(fault.is_some())
        })?;
        Ok(found.zip(fault).map(|((case, number), fault)| {
            (
                case,
                fault,
                format!("at case {number} with COUNTERSPELL_SEED={seed}"),
            )
        }))
    }

    /// Whatever goes wrong from here on becomes a note, so that the failure itself is never lost.
    fn conclude(
        &mut self,
        runner: &mut dyn Runner,
        (case, mut fault, origin): Failure<T>,
        folder: &Path,
    ) -> Error {
        let (first, mut notes) = (case.tape.clone(), Vec::new());
        let (mut shrunk, error) = self.generator.shrink(case, &mut |case| {
            match run_case(runner, self.property, case, Patience::Short)? {
                Some(other) if other.is_like(&fault) => fault = other,
                _ => return Ok(false),
            }
            Ok(true)
        });
        notes.extend(error.map(|error| format!("shrinking stopped early: {error}")));
        match run_case(runner, self.property, &shrunk.case, Patience::Full) {
            Ok(Some(confirmed)) => fault = confirmed,
            // A short wait took a slow case for a hang. The first case was given the full time.
            Ok(None) if matches!(fault.symptom, Symptom::Hung(_)) => {
                if let Ok(Ok(case)) = self.generator.generate(Recorder::of_values(Recorder::values_of(&first))) {
                    (shrunk.case, fault.symptom) = (case, Symptom::Hung(self.settings.timeout.as_millis() as u64));
                }
                notes.push("smaller inputs end in time, so it may be slow and not stuck; COUNTERSPELL_TIMEOUT gives it longer".to_owned());
            }
            Ok(None) => notes.push("this input did not fail when it was run again, so the fault depends on more than the input".to_owned()),
            Err(error) => notes.push(format!("it could not be run again: {error}")),
        }

        let shown = format!("{:?}", shrunk.case.input);
        let limit = if shrunk.converged {
            ""
        } else {
            ", which is the limit"
        };
        let mut rows = vec![(
            "found",
            format!(
                "{origin}; shrunk in {}{limit}",
                count(shrunk.runs as usize, "run")
            ),
        )];
        let saved = self
            .stored_form(runner, &shrunk.case, &fault, &mut notes)
            .and_then(|stored| stored.save(folder, &report::headline(&fault), &shown));
        match saved {
            Ok(path) => rows.push(("saved as", report::path(&path))),
            Err(error) => notes.push(format!("not saved: {error}")),
        }
        rows.extend(notes.into_iter().map(|note| ("note", note)));
        Error::new(report::report(&fault, &shown, &rows))
    }
}
