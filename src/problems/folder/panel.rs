//! Makes a jury of a problem's programs.

use std::sync::Arc;

use super::known::ReadTest;
use super::parts::Parts;
use crate::jury::programs::{
    Checker, JuryProgram, ReferenceProgram, Role, TokenRules, ValidatorProgram,
};
use crate::jury::{Jury, Validator};
use crate::model::message::clip;
use crate::model::{Case, Error};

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
        let checker = parts.checker.as_ref().map(|(file, protocol)| {
            let program = JuryProgram::new(Role::Checker, file, parts.limits);
            let mut checker = Checker::new(program, *protocol);
            checker.is_for_own_tests = parts.is_package();
            Arc::new(checker)
        });
        let guessed_tolerance = guessed_tolerance(parts, tests);
        let tokens =
            guessed_tolerance.map_or(parts.comparison, |own| TokenRules::within(Some(own)));
        Self {
            reference: ReferenceProgram::new(&parts.references, parts.limits).map(Arc::new),
            is_validated: !validators.is_empty() && notes.is_empty() && !parts.lacks_a_validator,
            validators,
            checker,
            tokens: TokenRules {
                are_complete: parts.is_package(),
                ..tokens
            },
            guessed_tolerance,
            notes,
        }
    }

    pub fn build(&self) -> Result<(), Error> {
        let reference = self.reference.iter().map(|own| own.chosen());
        let validators = self.validators.iter().map(|own| &own.program);
        let checker = self.checker.iter().map(|own| &own.program);
        let mut all = reference.chain(validators).chain(checker);
        all.try_for_each(|program| program.program().map(drop))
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
