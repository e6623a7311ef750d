//! Makes a jury of a problem's programs.

use std::sync::Arc;

use super::known::ReadTest;
use super::parts::Parts;
use crate::jury::programs::{
    Checker, JuryProgram, ReferenceProgram, Role, TokenRules, ValidatorProgram,
};
use crate::jury::{Jury, Layout, Validator};
use crate::model::message::clip;
use crate::model::{Case, Error};
use crate::program::{both, in_parallel};

/// The tolerance that is taken when the samples' answers have many decimals and nothing else says how to compare them.
const LIKELY_TOLERANCE: f64 = 1e-6;
/// An answer with more decimals than this looks like a real number that was rounded.
const MOST_EXACT_PLACES: usize = 4;
/// A package's validator is not used if it rejects so many of its shortest tests.
const TESTS_FOR_A_VALIDATOR: usize = 3;

/// The jury's parts, before their types are forgotten. None of them is built until it is needed.
pub struct Panel {
    pub reference: Option<Arc<ReferenceProgram>>,
    validators: Vec<Arc<ValidatorProgram>>,
    pub checker: Option<Arc<Checker>>,
    tokens: TokenRules,
    pub guessed_tolerance: Option<f64>,
    /// Whether an input is legal if no validator objects.
    pub is_validated: bool,
    /// A sentence on each validator that is left out.
    pub notes: Vec<String>,
}

impl Panel {
    pub fn new(parts: &Parts, tests: &[ReadTest]) -> Self {
        let (mut validators, mut notes) = (Vec::new(), Vec::new());
        for own in &parts.validators {
            let validator = ValidatorProgram {
                program: JuryProgram::new(Role::Validator, &own.program, parts.limits),
                accepts_with: own.accepts_with,
            };
            match parts.is_package().then(|| why_unusable(&validator, tests)) {
                Some(Some(why)) => notes.push(why),
                _ => validators.push(Arc::new(validator)),
            }
        }
        let is_validated = !validators.is_empty() && notes.is_empty() && !parts.lacks_a_validator;
        let checker = parts.checker.as_ref().map(|(file, protocol)| {
            let program = JuryProgram::new(Role::Checker, file, parts.limits);
            let mut checker = Checker::new(program, *protocol);
            (checker.is_for_own_tests, checker.is_validated) = (parts.is_package(), is_validated);
            Arc::new(checker)
        });
        let guessed_tolerance = guessed_tolerance(parts, tests);
        let mut tokens = parts.comparison;
        if guessed_tolerance.is_some() {
            tokens = tokens.within(guessed_tolerance);
            tokens.exact_integers = true;
        }
        if parts.is_package() && tokens.layout == Layout::Unknown {
            tokens.layout = Layout::Free;
        }
        Self {
            reference: ReferenceProgram::new(&parts.references, parts.limits, tokens.layout)
                .map(Arc::new),
            is_validated,
            validators,
            checker,
            tokens,
            guessed_tolerance,
            notes,
        }
    }

    /// Builds them all, side by side.
    pub fn build(&self) -> Result<(), Error> {
        let validators = self.validators.iter().map(|own| &own.program);
        let others: Vec<_> = validators
            .chain(self.checker.iter().map(|own| &own.program))
            .collect();
        let (reference, others) = both(
            || {
                self.reference
                    .iter()
                    .try_for_each(|own| own.chosen().program().map(drop))
            },
            || in_parallel(others.len(), &others, |own| own.program().map(drop)),
        );
        reference.and(others.map(drop))
    }

    /// Changes whenever a validator does. `None` if that cannot be told.
    pub fn validators_identity(&self) -> Result<Option<String>, Error> {
        let mut all = Vec::new();
        for ValidatorProgram { program, .. } in self.validators.iter().map(|own| &**own) {
            all.push(
                program
                    .program()?
                    .identity()
                    .map(|build| format!("{build} {}", program.file.arguments)),
            );
        }
        Ok(all.into_iter().collect())
    }

    pub fn jury(&self) -> Jury {
        Jury {
            reference: self.reference.clone().map(|own| own as _),
            validators: self.validators.iter().map(|own| own.clone() as _).collect(),
            screen: None,
            comparison: match &self.checker {
                Some(checker) => checker.clone(),
                None => Arc::new(self.tokens),
            },
        }
    }
}

/// A package's validator may be too old for today's tools. Its own tests show that.
fn why_unusable(validator: &ValidatorProgram, tests: &[ReadTest]) -> Option<String> {
    let mut shortest: Vec<&String> = tests.iter().map(|test| &test.input).collect();
    shortest.sort_by_key(|text| text.len());
    let mut last = None;
    for text in shortest.into_iter().take(TESTS_FOR_A_VALIDATOR) {
        let objection = validator.objection(&Case::new(text.clone()));
        last = Some(objection.unwrap_or_else(|error| Some(error.to_string()))?);
    }
    Some(format!(
        "{} is not used, as it accepts none of the package's own tests: {}",
        validator.program.file.name,
        clip(&last?, 300)
    ))
}

fn guessed_tolerance(parts: &Parts, tests: &[ReadTest]) -> Option<f64> {
    let is_open = parts.stated.is_none()
        && !parts.is_package()
        && parts.checker.is_none()
        && parts.comparison.tolerance().is_none();
    let is_rounded = |token: &str| {
        let places = token.split_once('.').map_or(0, |(_, places)| places.len());
        token.parse::<f64>().is_ok() && places > MOST_EXACT_PLACES
    };
    let answers = tests.iter().filter_map(|test| test.answer.as_deref());
    (is_open && answers.flat_map(str::split_whitespace).any(is_rounded)).then_some(LIKELY_TOLERANCE)
}
