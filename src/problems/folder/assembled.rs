//! A problem that is ready to be used: its programs, and the format of its inputs.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::case::{Case, Form};
use super::checker::Checker;
use super::comparison::Comparison;
use super::described::Described;
use super::generator::Generator;
use super::jury::{self, JuryProgram};
use super::known::{Known, TestReader};
use super::parts::Parts;
use crate::format;
use crate::model::message::{clip, quote};
use crate::model::{Error, ErrorKind, Reader, Ruling, interrupt};
use crate::program::End;

/// The tolerance that is taken when the samples' answers have many decimals and nothing else says how to compare them.
const LIKELY_TOLERANCE: f64 = 1e-6;

pub struct Folder {
    pub(super) parts: Parts,
    pub(super) references: Vec<JuryProgram>,
    pub(super) generator: Option<Generator>,
    pub(super) checker: Option<Checker>,
    validators: Vec<JuryProgram>,
    example: Option<PathBuf>,
    /// These three are worked out when first needed.
    known: OnceLock<Result<Known, Error>>,
    inferred: OnceLock<Option<Described>>,
    /// For each validator, why it cannot be used, if it cannot.
    unusable: OnceLock<Vec<Option<String>>>,
    /// Whether the validator rejects most of what the guess gives.
    pub(super) guess_is_poor: OnceLock<bool>,
    /// The most values in any input that the problem's own generator has given.
    pub(super) most_generated: AtomicU64,
    /// How many guessed inputs the reference has failed on, and how many of those it did not finish.
    pub(super) unanswered: AtomicU64,
    unfinished: AtomicU64,
    /// On how many of a package's inputs the checker has failed, even with the reference's answer.
    pub(super) unchecked: AtomicU64,
}

impl Folder {
    pub(super) fn new(parts: Parts, example: Option<PathBuf>) -> Self {
        let program = |role, file: &_| JuryProgram::new(role, file, parts.limits);
        Self {
            references: parts
                .references
                .iter()
                .map(|file| program("reference", file))
                .collect(),
            generator: parts
                .generator
                .as_ref()
                .map(|file| Generator::new(file, parts.limits)),
            checker: parts
                .checker
                .as_ref()
                .map(|(file, protocol)| Checker::new(program("checker", file), *protocol)),
            validators: parts
                .validators
                .iter()
                .map(|validator| program("validator", &validator.program))
                .collect(),
            parts,
            example,
            known: OnceLock::new(),
            inferred: OnceLock::new(),
            unusable: OnceLock::new(),
            guess_is_poor: OnceLock::new(),
            most_generated: AtomicU64::new(0),
            unanswered: AtomicU64::new(0),
            unfinished: AtomicU64::new(0),
            unchecked: AtomicU64::new(0),
        }
    }

    /// An old package's first choice may not build with today's compiler.
    pub(super) fn reference(&self) -> Option<&JuryProgram> {
        let builds =
            |reference: &&JuryProgram| self.references.len() == 1 || reference.program().is_ok();
        self.references
            .iter()
            .find(builds)
            .or(self.references.first())
    }

    pub fn warnings(&self) -> &[String] {
        &self.parts.warnings
    }

    pub(super) fn is_package(&self) -> bool {
        self.parts.submissions.is_some()
    }

    pub(super) fn test_reader(&self) -> TestReader {
        TestReader::new(self.parts.limits, self.is_package())
    }

    /// The samples, and as many of a package's tests as a search can use.
    pub(super) fn known(&self) -> Result<&Known, Error> {
        let read = || {
            Known::read(
                &self.parts.tests,
                self.example.as_deref(),
                self.test_reader(),
            )
        };
        self.known.get_or_init(read).as_ref().map_err(Error::clone)
    }

    /// Whether the cases come from a description that nobody has vouched for, or from edits of the samples.
    pub(super) fn is_guessed(&self) -> bool {
        self.generator.is_none() && (self.parts.stated.is_none() || self.parts.is_guess)
    }

    /// The stated description, or else the guess if the cases come from one.
    pub(super) fn described(&self) -> Option<&Described> {
        if self.parts.stated.is_some() || self.generator.is_some() {
            return self.parts.stated.as_deref();
        }
        let infer = || Described::parse(&format::infer(&self.known().ok()?.examples())?).ok();
        self.inferred.get_or_init(infer).as_ref()
    }

    /// The same without guessing, for work that does not need a guess.
    pub(super) fn described_so_far(&self) -> Option<&Described> {
        self.parts
            .stated
            .as_deref()
            .or(self.inferred.get().and_then(Option::as_ref))
    }

    pub(super) fn text_of<'a>(&self, case: &'a Case) -> Cow<'a, str> {
        match &case.form {
            Form::Described(case) => self
                .described_so_far()
                .map(|own| case.write(&own.description))
                .unwrap_or_default()
                .into(),
            Form::Generated(made) => made.text.as_str().into(),
            Form::Text(text) => Cow::Borrowed(text),
        }
    }

    /// The case as the description sees it, if there is one and the case fits it.
    pub(super) fn fitted<'a>(&self, case: &'a Case) -> Option<(&Described, Cow<'a, format::Case>)> {
        let described = self.described_so_far()?;
        if let Form::Described(case) = &case.form {
            return Some((described, Cow::Borrowed(case)));
        }
        let text = self.text_of(case);
        let mut reader = Reader::new(&text);
        reader.skips_captions = false;
        let case = format::Case::read(&described.description, &mut reader).ok()?;
        reader.finish().ok().map(|_| (described, Cow::Owned(case)))
    }

    /// A package's validator may be too old for today's tools. Its own tests show that.
    pub(super) fn unusable_validators(&self) -> &[Option<String>] {
        let why_unusable = |index: usize| {
            let mut shortest = self.known().ok().filter(|_| self.is_package())?.examples();
            shortest.sort_by_key(|text| text.len());
            let mut last = None;
            for text in shortest.into_iter().take(3) {
                last = Some(
                    self.ask_validator(index, text)
                        .unwrap_or_else(|error| Some(error.to_string()))?,
                );
            }
            let name = &self.validators[index].file.name;
            Some(format!(
                "{name} is not used, as it accepts none of the package's own tests: {}",
                clip(&last?, 300)
            ))
        };
        self.unusable
            .get_or_init(|| (0..self.validators.len()).map(why_unusable).collect())
    }

    pub(super) fn usable_validators(&self) -> impl Iterator<Item = (usize, &JuryProgram)> {
        self.validators
            .iter()
            .enumerate()
            .filter(|(index, _)| self.unusable_validators()[*index].is_none())
    }

    /// Whether an input is legal if no validator objects.
    pub(super) fn is_validated(&self) -> bool {
        !self.validators.is_empty()
            && !self.parts.lacks_a_validator
            && self.usable_validators().count() == self.validators.len()
    }

    fn ask_validator(&self, index: usize, input: &str) -> Result<Option<String>, Error> {
        let validator = &self.validators[index];
        let job = crate::program::Job {
            arguments: &validator.file.arguments,
            ..validator.job(input)?
        };
        // A failed `assert` is how many validators say no.
        let run = validator.run(&job, |end| matches!(end, End::Exited(_) | End::ABORTED))?;
        if matches!(run.end, End::Exited(code) if self.parts.validators[index].accepts_with.contains(&code))
        {
            return Ok(None);
        }
        let reason = jury::reason(&run)
            .map(|reason| format!(": {reason}"))
            .unwrap_or_default();
        Ok(Some(format!("the validator rejects it{reason}")))
    }

    pub(super) fn validators_objection(&self, case: &Case) -> Result<Option<String>, Error> {
        for (index, _) in self.usable_validators() {
            if let Some(objection) = self.ask_validator(index, &self.text_of(case))? {
                return Ok(Some(objection));
            }
        }
        Ok(None)
    }

    /// On a guessed input, a reference that crashes, loops or says nothing has probably been given an illegal one.
    pub(super) fn references_objection(&self, case: &Case) -> Result<Option<String>, Error> {
        let Some(reference) = self.reference().filter(|_| case.answer.get().is_none()) else {
            return Ok(None);
        };
        // A reference that often loops must not use up the hunt.
        let least = Duration::from_millis(if self.unfinished.load(Ordering::Relaxed) < 4 {
            250
        } else {
            40
        });
        let known = self.known()?;
        let input = self.text_of(case);
        let mut job = reference.job(&input)?;
        let usual = match self.is_package() {
            true => reference.program()?.caps.cpu,
            false => least.max(4 * known.slowest_answer()),
        };
        job.caps.cpu = job.caps.cpu.min(usual);
        let run = reference.run(&job, |_| true)?;
        let objection = match run.end {
            End::Exited(0)
                if !run.stdout.trim().is_empty()
                    || known.has_an_empty_answer()
                    || self.is_validated() =>
            {
                case.answer.get_or_init(|| jury::tidied(&run.stdout));
                return Ok(None);
            }
            End::Exited(0) => "the reference prints nothing for it".to_owned(),
            end if end.is_by_limit() => {
                self.unfinished.fetch_add(1, Ordering::Relaxed);
                "the reference takes too long on it".to_owned()
            }
            _ => format!(
                "the reference crashes on it: {}",
                jury::reason(&run).unwrap_or_default()
            ),
        };
        self.unanswered.fetch_add(1, Ordering::Relaxed);
        Ok(Some(objection))
    }

    /// The tolerance that is taken from the samples, if one is.
    pub fn guessed_tolerance(&self) -> Option<f64> {
        let is_open = self.parts.stated.is_none()
            && !self.is_package()
            && self.checker.is_none()
            && self.parts.comparison.tolerance().is_none();
        (is_open && self.known().is_ok_and(|known| known.has_long_decimals))
            .then_some(LIKELY_TOLERANCE)
    }

    pub(super) fn comparison(&self) -> Comparison {
        self.guessed_tolerance()
            .map_or(self.parts.comparison, |tolerance| {
                Comparison::within(Some(tolerance))
            })
    }

    pub(super) fn rule(&self, case: &Case, expected: &str, actual: &str) -> Result<Ruling, Error> {
        match &self.checker {
            Some(checker) => checker.rule(&self.text_of(case), expected, actual),
            None if self.comparison().accepts(expected, actual) => Ok(Ruling::Accepted),
            None => Ok(Ruling::Wrong(None)),
        }
    }

    /// Some checkers know a rule that the validator does not, or want more of an answer file than of an output.
    /// With one of those, an input that was made here may not be fit for judging.
    pub(super) fn rule_if_possible(
        &self,
        case: &Case,
        expected: &str,
        actual: &str,
    ) -> Result<Ruling, Error> {
        let ruling = self.rule(case, expected, actual);
        if let (Err(_), Some(checker)) = (&ruling, &self.checker)
            && self.is_package()
            && !interrupt::is_raised()
        {
            let input = self.text_of(case);
            let is_own = self.known()?.tests.iter().any(|test| {
                test.input == input && test.answer.as_ref().is_none_or(|answer| answer == expected)
            });
            if !is_own && checker.check_answer(&input, expected).is_err() {
                self.unchecked.fetch_add(1, Ordering::Relaxed);
                return Ok(Ruling::Accepted);
            }
        }
        ruling
    }

    pub(super) fn reference_answer(&self, case: &Case) -> Result<String, Error> {
        let Some(reference) = self.reference() else {
            return Err(Error::new(
                "nothing gives answers: add `reference = \"FILE\"` to problem.toml",
            ));
        };
        if let Some(answer) = case.answer.get() {
            return Ok(answer.clone());
        }
        Ok(jury::tidied(
            &reference
                .run(&reference.job(&self.text_of(case))?, End::is_success)?
                .stdout,
        ))
    }

    /// The answer to a sample: the reference's, which must agree with the stated one, or else the stated one.
    pub(super) fn checked_answer(
        &self,
        case: &Case,
        index: usize,
    ) -> Result<Option<String>, Error> {
        let known = self.known()?;
        let (sample, reference) = (&known.tests[index], self.reference());
        let is_beyond = self
            .fitted(case)
            .is_some_and(|(own, case)| case.exceeds_hunt_bounds(&own.description));
        let Some(reference) = reference.filter(|_| sample.answer.is_none() || !is_beyond) else {
            return Ok(sample.answer.clone());
        };
        let answer = match self.reference_answer(case) {
            Err(error)
                if error.kind() == ErrorKind::TooSlow
                    && sample.answer.is_some()
                    && (self.parts.stated.is_none() || self.parts.is_guess) =>
            {
                known.was_too_slow(index);
                return Ok(sample.answer.clone());
            }
            answer => answer.map_err(|error| {
                Error::of_kind(error.kind(), format!("on {}, {error}", sample.input_file))
            })?,
        };
        known.was_answered(reference.slowest(), &answer);
        if let Some(stated) = &sample.answer
            && self.rule(case, stated, &answer)?.is_wrong()
        {
            let (gives, says) = (quote(answer.trim()), quote(stated.trim()));
            let advice = if self.checker.is_none() {
                "\nIf both are right, the problem needs a checker or a tolerance"
            } else {
                ""
            };
            return Err(Error::new(format!(
                "the reference fails a sample: it gives {gives}, but {} says {says}{advice}",
                sample.answer_file
            )));
        }
        Ok(sample
            .answer
            .clone()
            .filter(|_| self.is_package())
            .or(Some(answer)))
    }
}
