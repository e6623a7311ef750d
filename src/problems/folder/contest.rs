//! A folder as a contest sets it: its samples, and its files for export.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::assembled::Folder;
use super::case::{Case, Form};
use super::described::Described;
use super::jury::JuryProgram;
use super::parts::{Parts, TestInput};
use crate::contest::{
    Contest, Doubt, Judging, Limits, OwnTest, Package, ProgramFile, Protocol, Sources, Span,
    Strictness, Submissions,
};
use crate::format;
use crate::model::files::{decode, read_file};
use crate::model::input::parse;
use crate::model::message::count;
use crate::model::{
    Choices, Cost, Error, Plan, Problem, Reader, Ruling, Scale, Trial, same_tokens,
};
use crate::program::language::Language;
use crate::program::{Mode, source};

impl Folder {
    /// A sample is checked against the description, the validator and the reference. A package's other tests are trusted.
    fn known_trial(&self, index: usize) -> Result<(String, Trial<'_, Self>), Error> {
        let test = &self.known()?.tests[index];
        let path = &test.input_file;
        let misfit = |illegal| {
            Error::new(format!(
                "a sample does not fit the description: {path}:{illegal}"
            ))
        };
        let case = parse(self, test.input.as_bytes()).map_err(misfit)?.case;
        let check = || match test.is_sample {
            true => match self.validators_objection(&case)? {
                Some(objection) => Err(Error::new(format!(
                    "the sample {path} is illegal: {objection}"
                ))),
                None => self.checked_answer(&case, index),
            },
            false => Ok(test.answer.clone()),
        };
        let answer = test.checked.get_or_init(check).clone()?;
        let trial = Trial::new(self, case);
        answer
            .into_iter()
            .for_each(|answer| trial.set_answer(answer));
        let name = match (self.is_package(), test.name.strip_prefix("sample")) {
            (true, _) => format!("test {}", test.name),
            (false, Some(rest)) if self.parts.stated.is_none() => {
                format!("sample {}", rest.trim_start_matches(['-', '_']))
            }
            (false, _) => format!("sample {}", test.name),
        };
        Ok((name, trial))
    }

    /// Each sample's input and its stated answer.
    pub fn sample_texts(&self) -> Result<Vec<(&str, Option<&str>)>, Error> {
        let samples = self.known()?.tests.iter().filter(|test| test.is_sample);
        Ok(samples
            .map(|test| (test.input.as_str(), test.answer.as_deref()))
            .collect())
    }

    fn source_of_guess(&self) -> &'static str {
        if self.is_package() {
            "the package's tests"
        } else {
            "the samples"
        }
    }
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}

impl Contest for Folder {
    fn limits(&self) -> Limits {
        self.parts.limits
    }

    fn rules(&self) -> String {
        match (self.described(), &self.generator) {
            (Some(described), _) if self.is_guessed() => format!(
                "# Input, as guessed from {}\n\n{}",
                self.source_of_guess(),
                indented(&described.text)
            ),
            (Some(described), _) => format!("# Input\n\n{}", indented(&described.text)),
            (None, Some(generator)) => {
                format!("# Input\n\nWhatever {} prints.\n", generator.name())
            }
            (None, None) => format!(
                "# Input\n\nNo description fits {}, so they are edited in place.\n",
                self.source_of_guess()
            ),
        }
    }

    fn dimensions(&self, case: &Case) -> String {
        match self.fitted(case) {
            Some((described, case)) => case.dimensions(&described.description),
            None => {
                let text = self.text_of(case);
                format!(
                    "{}, {}",
                    count(text.lines().count(), "line"),
                    count(text.len(), "byte")
                )
            }
        }
    }

    fn spans(&self, case: &Case) -> Vec<Span> {
        self.spans_in(case)
    }

    fn samples(&self) -> Result<Vec<(String, Trial<'_, Self>)>, Error> {
        let samples = self.known()?.tests.iter().take_while(|test| test.is_sample);
        (0..samples.count())
            .map(|index| self.known_trial(index))
            .collect()
    }

    fn known_cases(&self) -> Result<Vec<(String, Trial<'_, Self>)>, Error> {
        (0..self.known()?.tests.len())
            .map(|index| self.known_trial(index))
            .collect()
    }

    fn submissions(&self) -> Option<&Submissions> {
        self.parts.submissions.as_ref()
    }

    fn each_own_test<'a>(
        &'a self,
        take: &mut dyn FnMut(OwnTest<'a, Self>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut reader = self.test_reader();
        for stored in &self.parts.tests {
            let test = reader.read(stored)?;
            let trial = Trial::new(self, Case::text(test.input));
            test.answer
                .into_iter()
                .for_each(|answer| trial.set_answer(answer));
            let is_lasting = |path: &std::path::Path| {
                !self
                    .parts
                    .scratches
                    .iter()
                    .any(|scratch| path.starts_with(scratch.path()))
            };
            let file = match &stored.input {
                TestInput::File(path) if is_lasting(path) => Some(path.clone()),
                _ => None,
            };
            take(OwnTest {
                name: test.name,
                trial,
                file,
            })?;
        }
        Ok(())
    }

    fn fullness(&self, case: &Case) -> f64 {
        match &self.parts.stated {
            Some(stated) => self.values_in(case) as f64 / stated.reach.legal.values.max(1) as f64,
            None => 1.0,
        }
    }

    fn short_of_limits(&self) -> Option<String> {
        let Some(described) = self.parts.stated.as_ref().filter(|_| !self.is_guessed()) else {
            return (self.is_guessed() && !self.is_package())
                .then(|| "the samples do not show them".to_owned());
        };
        let reach = described.reach;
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
        described
            .shortfall
            .get()
            .map(|why| format!("with every size at its most, {why}"))
    }

    fn is_beyond_reference(&self, case: &Case) -> bool {
        match (&self.parts.stated, &case.form) {
            (Some(stated), Form::Described(case)) => case.exceeds_hunt_bounds(&stated.description),
            _ => false,
        }
    }

    fn at_its_limits(&self) -> Option<Self> {
        let stated = self
            .parts
            .stated
            .as_ref()
            .filter(|stated| stated.reach.is_capped)?;
        let stated = Some(Arc::new(Described::parse(&stated.text).ok()?));
        Some(Self::new(
            Parts {
                stated,
                ..self.parts.clone()
            },
            None,
        ))
    }

    fn doubt(&self) -> Option<Doubt> {
        if self.is_validated() {
            return None;
        }
        match (&self.generator, &self.parts.stated) {
            (Some(_), Some(_)) => Some(Doubt::Shrinking),
            (None, Some(_)) if self.parts.is_guess => Some(Doubt::StatedGuess),
            (None, None) => Some(Doubt::Guess),
            _ => None,
        }
    }

    fn guess(&self) -> Option<&str> {
        Some(&self.described().filter(|_| self.is_guessed())?.text)
    }

    fn knows_its_rules(&self) -> bool {
        self.parts.stated.is_some() || self.usable_validators().next().is_some()
    }

    fn mutations_are_legal(&self) -> bool {
        self.may_edit()
            || self
                .sole_generator()
                .is_some_and(|generator| generator.is_steered())
    }

    fn case_like(&self, parent: &Case, text: &str, choices: &mut Choices) -> Option<Case> {
        match (self.sole_generator(), &parent.form, self.described()) {
            (Some(generator), Form::Generated(made), _) => {
                generator.imitate(made, text, choices).map(Case::generated)
            }
            (_, _, Some(described)) => {
                let mut reader = Reader::new(text);
                let case = format::Case::read(&described.description, &mut reader).ok()?;
                reader.finish().ok().map(|_| Case::described(case))
            }
            _ => self.is_validated().then(|| Case::text(text.to_owned())),
        }
    }

    fn generation_cost(&self) -> Cost {
        let is_quick = |program: &JuryProgram| {
            program
                .program()
                .is_ok_and(|program| program.runs_batches() && program.is_compiled())
        };
        let mut programs = self
            .usable_validators()
            .map(|(_, validator)| validator)
            .chain(self.reference().filter(|_| self.is_guessed()));
        let generates_quickly = self.generator.is_none()
            || self
                .sole_generator()
                .is_some_and(|generator| generator.is_quick());
        if generates_quickly && programs.all(is_quick) {
            Cost::Batched
        } else {
            Cost::Process
        }
    }

    fn grow(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        let (described, case) = self.fitted(case)?;
        format::grow(&described.description, &case, choices).map(Case::described)
    }

    fn reference_source(&self) -> Option<&ProgramFile> {
        Some(&self.reference()?.file)
    }

    fn with_fresh_answer(&self, trial: &Trial<Self>) -> Result<Option<Trial<'_, Self>>, Error> {
        let (Some(reference), Some(known)) = (self.reference(), trial.answer()?) else {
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
        // A package's own answer may be another right one.
        if self.is_package() && !self.rule(trial.case(), known, &fresh.stdout)?.is_wrong() {
            return Ok(None);
        }
        program.cool("a fresh process gave another answer");
        let corrected = Trial::new(self, trial.case().clone());
        corrected.set_answer(fresh.stdout);
        Ok(Some(corrected))
    }

    fn strictness(&self) -> Strictness {
        match (&self.checker, self.comparison().tolerance()) {
            (Some(_), _) => Strictness::AnyForm,
            // A package says for itself whether spaces count.
            _ if self.is_package() => Strictness::AnyForm,
            (_, Some(_)) => Strictness::CloseNumbers,
            _ => Strictness::SameTokens,
        }
    }

    fn checker_protocol(&self) -> Option<Protocol> {
        self.checker.as_ref()?.protocol.get().copied()
    }

    fn slowest_accepted_run(&self) -> Duration {
        self.reference()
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
        let about = &self.parts.about;
        let sources = |file: &ProgramFile| match Language::of(&file.path) {
            Some(_) => source::read(&file.path),
            None => Ok(Sources::single(&file.name, "")),
        };
        let judging = match (&self.parts.checker, self.comparison().tolerance()) {
            (Some((checker, _)), _) => Judging::Checker(sources(checker)?),
            (_, Some(tolerance)) => Judging::Tolerance(tolerance),
            _ => Judging::Tokens,
        };
        let owner = about.rights_owner.clone().or(about
            .licence
            .clone()
            .filter(|licence| licence == "public domain"));
        let accepted = self
            .reference_source()
            .into_iter()
            .filter(|reference| Language::of(&reference.path).is_some());
        Ok(Package {
            title: about
                .title
                .clone()
                .unwrap_or_else(|| self.parts.name.clone()),
            statement: about
                .statement
                .as_ref()
                .map(|path| read_file(path).map(|bytes| decode(&bytes)))
                .transpose()?,
            licence: about
                .licence
                .as_ref()
                .map(|licence| licence.to_lowercase())
                .zip(owner),
            layout: self
                .parts
                .stated
                .as_ref()
                .map(|stated| format::validator_body(&stated.description)),
            validator: self
                .parts
                .validators
                .first()
                .map(|validator| sources(&validator.program))
                .transpose()?,
            judging,
            accepted: accepted.map(sources).collect::<Result<_, _>>()?,
            wrong: Vec::new(),
        })
    }

    fn check_itself(&self) -> Result<(), Error> {
        self.known()?;
        let checker = self.checker.as_ref().map(|checker| &checker.program);
        let validators = self.usable_validators().map(|(_, validator)| validator);
        for program in self
            .reference()
            .into_iter()
            .chain(validators)
            .chain(checker)
        {
            program.program()?;
        }
        match (&self.generator, self.sole_generator()) {
            (_, Some(generator)) => generator.check()?,
            (Some(generator), None) => generator.plain().program().map(drop)?,
            (None, None) => {}
        }
        let mut trials: Vec<_> = self
            .samples()?
            .into_iter()
            .map(|(_, trial)| trial)
            .collect();
        let Some(checker) = &self.checker else {
            return Ok(());
        };
        // A package's checker need only work on the package's own tests.
        if trials.is_empty() && !self.is_package() {
            trials.extend(Trial::legal(
                self,
                Plan {
                    shape: 0,
                    scale: Scale::Small,
                },
                &mut Choices::seeded(0),
            )?);
        }
        for trial in &trials {
            if let Some(answer) = trial.answer()? {
                checker.check_answer(trial.input(), answer)?;
            }
        }
        Ok(())
    }

    fn preamble(&self) -> Vec<String> {
        let mut notes: Vec<String> = self
            .unusable_validators()
            .iter()
            .flatten()
            .cloned()
            .collect();
        if let (Some(first), Some(used)) = (self.references.first(), self.reference())
            && first.file.path != used.file.path
        {
            notes.push(format!(
                "{} does not build here, so {} gives the answers",
                first.file.name, used.file.name
            ));
        }
        let source = self.source_of_guess();
        if self.is_guessed() && self.parts.stated.is_none() {
            notes.push(match self.described() {
                Some(described) => format!("this format is a guess from {source}:\n{}", indented(&described.text).trim_end()),
                None => format!("no description fits {source}, so they are mutated in place, and keep their sizes"),
            });
        }
        if let Some(tolerance) = self.guessed_tolerance() {
            notes.push(format!("the samples' answers are real numbers, so outputs may be off by {tolerance:e}; --tolerance changes that"));
        }
        notes
    }

    fn how_it_shrinks(&self) -> Option<String> {
        let generator = self.sole_generator()?;
        let (name, why) = (generator.name(), generator.limitation()?);
        let how = match (generator.is_steered(), self.is_validated()) {
            (_, true) => {
                "by trying other seeds, and by edits of the text that the validator accepts"
            }
            (true, false) => {
                "only partly through the generator's draws; with a validator, its text could be edited too"
            }
            (false, false) => {
                "only by trying other seeds; with a validator, its text could be edited too"
            }
        };
        Some(format!(
            "{name} is not steered in full ({why}), so the case was shrunk {how}"
        ))
    }

    fn unanswered(&self) -> u64 {
        self.unanswered.load(Ordering::Relaxed)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.parts.notes.clone();
        if self.unanswered() > 0 {
            let inputs = count(self.unanswered() as usize, "guessed input");
            notes.push(format!("the reference crashed, stalled or printed nothing on {inputs}; those were skipped as probably illegal"));
        }
        let unchecked = self.unchecked.load(Ordering::Relaxed) as usize;
        if unchecked > 0 {
            notes.push(format!("the checker fails on {} even with the reference's own answer; those were not judged", count(unchecked, "input")));
        }
        notes
    }
}
