//! A folder as a contest sets it: its samples, and its files for export.

use std::fs;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::jury::JuryProgram;
use super::load::{Folder, Sample, Samples};
use crate::contest::{
    Contest, Judging, Limits, Package, Protocol, Sources, Strictness, TestFiles, test_files,
};
use crate::format::{self, Case, Reach};
use crate::model::files::{decode, read_file};
use crate::model::input::parse;
use crate::model::message::{count, quote};
use crate::model::{Choices, Error, Plan, Problem, Ruling, Scale, Trial, same_tokens};
use crate::program::language::Language;
use crate::program::{Mode, source};

impl Folder {
    /// Reads the samples, and checks each against the description, the validator and the reference.
    fn read_samples(&self) -> Result<Samples, Error> {
        let mut samples = Samples::default();
        let listing = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut folders: Vec<_> = listing
            .filter(|entry| entry.file_name().eq_ignore_ascii_case("samples"))
            .collect();
        folders.sort_by_key(fs::DirEntry::file_name);
        for folder in folders
            .iter()
            .map(fs::DirEntry::path)
            .filter(|folder| folder.is_dir())
        {
            for files in test_files(&folder, 0, &mut samples.notes)? {
                samples.list.push(self.read_sample(&files)?);
            }
        }
        Ok(samples)
    }

    fn read_sample(&self, files: &TestFiles) -> Result<Sample, Error> {
        let path = files.input.display();
        let misfit = |illegal| {
            Error::new(format!(
                "a sample does not fit the description: {path}:{illegal}"
            ))
        };
        let case = parse(self, &read_file(&files.input)?).map_err(misfit)?.case;
        if let Some(objection) = self.objection(&case)? {
            return Err(Error::new(format!(
                "the sample {path} is illegal: {objection}"
            )));
        }
        let name = format!(
            "sample {}",
            files.input.file_stem().unwrap_or_default().display()
        );
        let stated = files
            .answer
            .as_ref()
            .map(|file| read_file(file).map(|bytes| decode(&bytes)))
            .transpose()?;
        if self.reference.is_none() || (stated.is_some() && self.is_beyond_reference(&case)) {
            return Ok(Sample {
                name,
                case,
                answer: stated,
            });
        }
        let answer = self.answer(&case)?;
        if let (Some(stated), Some(file)) = (stated, &files.answer)
            && self.check(&case, &stated, &answer)?.is_wrong()
        {
            let (file, gives, says) = (file.display(), quote(answer.trim()), quote(stated.trim()));
            return Err(Error::new(format!(
                "the reference fails a sample: it gives {gives}, but {file} says {says}"
            )));
        }
        Ok(Sample {
            name,
            case,
            answer: Some(answer),
        })
    }
}

impl Contest for Folder {
    fn limits(&self) -> Limits {
        self.settings.limits
    }

    fn rules(&self) -> String {
        let lines: String = self
            .settings
            .file
            .input
            .get_ref()
            .lines()
            .map(|line| format!("  {line}\n"))
            .collect();
        format!("# Input\n\n{lines}")
    }

    fn dimensions(&self, case: &Case) -> String {
        case.dimensions(self.description())
    }

    fn samples(&self) -> Result<Vec<(String, Trial<'_, Self>)>, Error> {
        let mut trials = Vec::new();
        for sample in &self
            .samples
            .get_or_init(|| self.read_samples())
            .as_ref()
            .map_err(Error::clone)?
            .list
        {
            let trial = Trial::new(self, sample.case.clone());
            if let Some(answer) = &sample.answer {
                trial.set_answer(answer.clone());
            }
            trials.push((sample.name.clone(), trial));
        }
        Ok(trials)
    }

    fn fullness(&self, case: &Case) -> f64 {
        case.values() as f64 / self.settings.reach.legal.values.max(1) as f64
    }

    fn short_of_limits(&self) -> Option<String> {
        let reach = self.settings.reach;
        if self.generator.is_some() {
            let (most, legal) = (
                self.most_generated.load(Ordering::Relaxed),
                reach.legal.values,
            );
            let most_values = count(most as usize, "value");
            return (most < legal / 2).then(|| {
                format!("the generator gave at most {most_values}, of the {legal} allowed")
            });
        }
        if reach.is_capped {
            return Some("the bounds under `hunt` are smaller".to_owned());
        }
        self.shortfall
            .get()
            .map(|why| format!("with every size at its most, {why}"))
    }

    fn is_beyond_reference(&self, case: &Case) -> bool {
        case.exceeds_hunt_bounds(self.description())
    }

    fn at_its_limits(&self) -> Option<Self> {
        let Reach {
            is_capped, legal, ..
        } = self.settings.reach;
        let mut folder = (is_capped && legal.fits())
            .then(|| Self::load(&self.folder))?
            .ok()?;
        folder.settings.description.uncap();
        folder.settings.reach = Reach {
            generated: legal,
            legal,
            is_capped: false,
        };
        Some(folder)
    }

    fn doubt_about_shrunk_cases(&self) -> Option<String> {
        let doubt = "this input may be illegal: shrinking keeps the description's rules, but none that only the generator \
                     keeps. Check it against the statement. If it is illegal, delete it from the corpus and add a \
                     `validator` to problem.toml";
        (self.generator.is_some() && self.validator.is_none()).then(|| doubt.to_owned())
    }

    fn runs_programs_to_generate(&self) -> bool {
        self.generator.is_some() || self.validator.is_some()
    }

    fn grow(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        format::grow(self.description(), case, choices)
    }

    fn reference_source(&self) -> Option<&Path> {
        Some(&self.reference.as_ref()?.path)
    }

    fn with_fresh_answer(&self, trial: &Trial<Self>) -> Result<Option<Trial<'_, Self>>, Error> {
        let (Some(reference), Some(known)) = (&self.reference, trial.answer()?) else {
            return Ok(None);
        };
        if self.is_beyond_reference(trial.case()) {
            return Ok(None);
        }
        let program = reference.program()?;
        let fresh = program.run(&reference.job(trial.input())?, Mode::Fresh)?;
        if !fresh.end.is_success() || same_tokens(&fresh.stdout, known) {
            return Ok(None);
        }
        program.cool("a fresh process gave another answer");
        let corrected = Trial::new(self, trial.case().clone());
        corrected.set_answer(fresh.stdout);
        Ok(Some(corrected))
    }

    fn strictness(&self) -> Strictness {
        match (&self.checker, &self.settings.file.tolerance) {
            (Some(_), _) => Strictness::AnyForm,
            (_, Some(_)) => Strictness::CloseNumbers,
            _ => Strictness::SameTokens,
        }
    }

    fn checker_protocol(&self) -> Option<Protocol> {
        self.checker.as_ref()?.protocol.get().copied()
    }

    fn slowest_accepted_run(&self) -> Duration {
        self.reference
            .as_ref()
            .map(JuryProgram::slowest)
            .unwrap_or_default()
    }

    fn check_without_answer(&self, case: &Case, actual: &str) -> Result<Ruling, Error> {
        self.checker
            .as_ref()
            .map_or(Ok(Ruling::Accepted), |checker| {
                checker.rule_alone(&self.write(case), actual)
            })
    }

    fn package(&self) -> Result<Package, Error> {
        let file = &self.settings.file;
        let sources = |program: &JuryProgram| match Language::of(&program.path) {
            Some(_) => source::read(&program.path),
            None => Ok(Sources::single(&program.path.display().to_string(), "")),
        };
        let judging = match (&self.checker, &file.tolerance) {
            (Some(checker), _) => Judging::Checker(sources(&checker.program)?),
            (_, Some(tolerance)) => Judging::Tolerance(*tolerance.get_ref()),
            _ => Judging::Tokens,
        };
        let owner = file.rights_owner.clone().or(file
            .license
            .clone()
            .filter(|licence| licence == "public domain"));
        let accepted = self
            .reference
            .iter()
            .filter(|reference| Language::of(&reference.path).is_some());
        Ok(Package {
            title: file.title.clone().unwrap_or_else(|| self.name.clone()),
            statement: self
                .statement
                .as_ref()
                .map(|path| read_file(path).map(|bytes| decode(&bytes)))
                .transpose()?,
            licence: file
                .license
                .as_ref()
                .map(|licence| licence.to_lowercase())
                .zip(owner),
            layout: format::validator_body(self.description()),
            validator: self.validator.as_ref().map(sources).transpose()?,
            judging,
            accepted: accepted.map(sources).collect::<Result<_, _>>()?,
            wrong: Vec::new(),
        })
    }

    fn check_itself(&self) -> Result<(), Error> {
        let checker = self.checker.as_ref().map(|checker| &checker.program);
        for program in [&self.reference, &self.validator, &self.generator]
            .into_iter()
            .flatten()
            .chain(checker)
        {
            program.program()?;
        }
        let mut trials: Vec<_> = self
            .samples()?
            .into_iter()
            .map(|(_, trial)| trial)
            .collect();
        let Some(checker) = &self.checker else {
            return Ok(());
        };
        if trials.is_empty() {
            let trial = Trial::legal(
                self,
                Plan {
                    shape: 0,
                    scale: Scale::Small,
                },
                &mut Choices::seeded(0),
            )?;
            trials.extend(trial);
        }
        for trial in &trials {
            if let Some(answer) = trial.answer()? {
                checker.check_answer(trial.input(), answer)?;
            }
        }
        Ok(())
    }

    fn notes(&self) -> Vec<String> {
        self.samples
            .get()
            .into_iter()
            .flatten()
            .flat_map(|samples| samples.notes.clone())
            .collect()
    }
}
