//! The pipeline of one check: replay, search, and on a failure `conclude.rs`.

use std::panic::Location;
use std::path::PathBuf;

use super::definition::Check;
use super::fault::Symptom;
use super::fuzz;
use super::generator::Case;
use super::guided::{Event, Guided, Orders};
use super::identity::{Identity, folder_name, fuzz_folder};
#[cfg(isolation)]
use super::isolation::{self, Guarded, Isolated};
use super::placement::{self, Placement};
use super::replay::read_stored;
use super::report::{self, warn};
use super::runner::Patience;
use super::search::{Failure, search};
use super::settings::{corpus_root, fuzzed_roots};
use super::store;
use crate::base::Error;
use crate::base::files::read_file;
use crate::tape::{Entropy, Recorder, Source};

impl<T: ?Sized> Check<'_, '_, T> {
    /// The error is the report on a failure, or says why the check could not be done.
    pub fn run(mut self, place: &'static Location<'static>) -> Result<(), Error> {
        if let Some(bytes) = fuzz::bytes() {
            let Some(failure) = self.run_bytes(&bytes, &|| "by the fuzzer".to_owned())? else {
                return Ok(());
            };
            let folder = self.folder(true, fuzz_folder(self.function));
            return Err(self.conclude(failure, Some(&folder)));
        }
        // Miri allows no files by default.
        if cfg!(miri) {
            let failure = self.search_without_files()?;
            return failure.map_or(Ok(()), |failure| Err(self.conclude(failure, None)));
        }
        let identity = Identity::begin(place);
        #[cfg(isolation)]
        if let Some(turn) = identity.test.as_deref().and_then(isolation::served_turn) {
            // The checks before the one that is served have passed already.
            return if identity.turn < turn {
                Ok(())
            } else {
                self.serve()
            };
        }
        let folder = self.folder(false, identity.folder());
        let stored = read_stored(&self.folders_to_replay(&identity))?;
        let orders = Orders::given().filter(|_| self.settings.cases != Some(0));
        if let Some(orders) = &orders {
            (self.settings.cases, self.settings.time) = (None, Some(orders.time));
            self.settings.seed = self.settings.seed.wrapping_add(orders.worker);
            Event::Started.tell();
        }
        #[cfg(isolation)]
        self.protect(&identity, stored.iter().any(|(_, stored)| stored.is_fatal));

        let (mut known, mut has_run) = (Vec::new(), !self.generator.examples.is_empty());
        for (path, stored) in &stored {
            has_run |= self.replay(path, stored, &mut known)?;
        }
        if !has_run && self.settings.cases == Some(0) {
            warn(&format!(
                "the check at {place} was given 0 cases and has none stored, so it checked nothing"
            ));
        }
        let mut failure = self.run_examples(&mut known)?;
        #[cfg(isolation)]
        if failure.is_none() {
            failure = self.run_suspect(identity.turn)?;
        }
        if failure.is_none() {
            failure = self.replay_artifacts()?;
        }
        if failure.is_none() {
            let pool = orders
                .as_ref()
                .map(|orders| orders.pools.join(self.folder_name(identity.folder())));
            let mut lane = pool
                .map(|pool| Guided::new(pool, self.settings.seed, &known))
                .transpose()?;
            failure = search(
                &mut self.generator,
                &mut self.judge,
                &self.settings,
                known,
                lane.as_mut(),
            )?;
        }
        let Some(failure) = failure else {
            return Ok(());
        };
        if orders.is_some() {
            Event::Found.tell();
        }
        Err(self.conclude(failure, Some(&folder)))
    }

    /// The smallest input for which the property is false. Anything else that goes wrong is an error.
    pub fn find(mut self) -> Result<Option<Box<T>>, Error> {
        #[cfg(isolation)]
        if let Some(test) = super::identity::current_test() {
            self.judge.runner = Box::new(Guarded::new(&test, 0, &self.settings, None));
        }
        let Some(failure) = self.search_without_files()? else {
            return Ok(None);
        };
        if failure.fault.symptom != Symptom::IsFalse {
            return Err(self.conclude(failure, None));
        }
        if failure.case.example.is_some() {
            return Ok(Some(failure.case.input));
        }
        let judge = &mut self.judge;
        let is_wanted = &mut |case: &Case<T>| match judge.run_case(case, Patience::Short)?.fault() {
            Some(fault) if fault.symptom != Symptom::IsFalse => {
                let input = report::Input::new(judge.printed_case(case), case);
                Err(Error::new(report::report(&fault, &input, &[])))
            }
            fault => Ok(fault.is_some()),
        };
        let shrunk = self
            .generator
            .shrink(failure.case, self.settings.shrinking_time(), is_wanted);
        shrunk.error.map_or(Ok(Some(shrunk.case.input)), Err)
    }

    fn search_without_files(&mut self) -> Result<Option<Failure<T>>, Error> {
        let mut known = Vec::new();
        match self.run_examples(&mut known)? {
            None => search(
                &mut self.generator,
                &mut self.judge,
                &self.settings,
                known,
                None,
            ),
            failure => Ok(failure),
        }
    }

    fn folder_name(&self, usual_name: String) -> String {
        self.settings
            .name
            .as_deref()
            .map_or(usual_name, folder_name)
    }

    fn folder(&self, is_fuzzing: bool, usual_name: String) -> PathBuf {
        let root = self.settings.corpus.clone();
        root.unwrap_or_else(|| corpus_root(is_fuzzing))
            .join(self.folder_name(usual_name))
    }

    fn folders_to_replay(&self, identity: &Identity) -> Vec<PathBuf> {
        let fuzzed = fuzz_folder(self.function);
        let names = [identity.folder(), fuzzed.clone()]
            .into_iter()
            .chain(identity.threads_folder());
        let mut folders: Vec<PathBuf> = names.map(|name| self.folder(false, name)).collect();
        if self.settings.corpus.is_none() {
            let of_workspaces = fuzzed_roots().into_iter().skip(1);
            folders.extend(
                of_workspaces
                    .map(|root| root.join("corpus").join(self.folder_name(fuzzed.clone()))),
            );
        }
        folders.dedup();
        folders
    }

    pub(super) fn run_drawn(
        &mut self,
        recorder: Recorder,
        placement: Placement,
        origin: &dyn Fn() -> String,
    ) -> Result<Option<Failure<T>>, Error> {
        let Ok(case) = self.generator.case(recorder, placement)? else {
            return Ok(None);
        };
        let fault = self.judge.judge(&case)?.fault();
        Ok(fault.map(|fault| Failure {
            case,
            fault,
            origin: origin(),
        }))
    }

    fn run_bytes(
        &mut self,
        bytes: &[u8],
        origin: &dyn Fn() -> String,
    ) -> Result<Option<Failure<T>>, Error> {
        // The place comes from all the bytes, so that each of them keeps the meaning that it has in stored artifacts.
        let seed = bytes
            .iter()
            .fold(0u64, |seed, &byte| seed.wrapping_mul(257) ^ u64::from(byte));
        let placement = placement::draw(&mut Entropy::new(&[], seed));
        self.run_drawn(
            Recorder::new(Source::Fuzzer, Entropy::new(bytes, 0)),
            placement,
            origin,
        )
    }

    /// A fuzz target that hangs or crashes leaves only its bytes. Any bytes stand for an input of any check.
    fn replay_artifacts(&mut self) -> Result<Option<Failure<T>>, Error> {
        let list = |folder: PathBuf| store::list(&folder).unwrap_or_default();
        let targets = fuzzed_roots()
            .into_iter()
            .flat_map(|root| list(root.join("fuzz").join("artifacts")));
        for path in targets.flat_map(list) {
            let Ok(bytes) = read_file(&path).inspect_err(|error| warn(&error.to_string())) else {
                continue;
            };
            if let Some(failure) =
                self.run_bytes(&bytes, &|| format!("in {}", report::path(&path)))?
            {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }
}

#[cfg(isolation)]
impl<T: ?Sized> Check<'_, '_, T> {
    fn protect(&mut self, identity: &Identity, has_been_fatal: bool) {
        let Some(test) = &identity.test else { return };
        let child = Isolated::new(test.clone(), identity.turn, self.settings.timeout);
        self.judge.runner = if self.settings.isolate || has_been_fatal {
            Box::new(child)
        } else {
            Box::new(Guarded::new(
                test,
                identity.turn,
                &self.settings,
                Some(child),
            ))
        };
    }

    /// Examples and stored inputs have run again by now, so only a drawn one can be left.
    fn run_suspect(&mut self, turn: usize) -> Result<Option<Failure<T>>, Error> {
        use super::runner::{Portable, Request};

        let Some(Request {
            input: Portable::Choices(values),
            placement,
            ..
        }) = isolation::suspect(turn)
        else {
            return Ok(None);
        };
        let origin = || "just before the tests were cut short".to_owned();
        self.run_drawn(Recorder::of_values(values), placement, &origin)
    }

    fn serve(mut self) -> Result<(), Error> {
        isolation::serve(&mut |request, announce| {
            if let super::runner::Portable::Example(index) = request.input {
                let example = self.generator.examples.get(index);
                let example =
                    example.ok_or_else(|| Error::new("the examples differ from run to run"))?;
                return Ok(self.judge.run_here(example, &request, announce));
            }
            let input = self.input_of(&request.input)?;
            Ok(self.judge.run_here(&input, &request, announce))
        })
    }
}
