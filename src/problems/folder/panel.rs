//! Makes a jury of a problem's programs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::known::ReadTest;
use super::parts::Parts;
use crate::jury::programs::{
    Checker, JuryProgram, ReferenceProgram, Role, TokenRules, ValidatorProgram, Validators,
};
use crate::jury::{Comparison, Jury, Layout, Validator};
use crate::model::message::clip;
use crate::model::{Error, ProgramFile, TestSettings};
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
    /// The settings of each group that has other ones for the validators.
    groups: Vec<Arc<TestSettings>>,
    pub checker: Option<Arc<Checker>>,
    other_comparisons: BTreeMap<String, Arc<dyn Comparison>>,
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
        let checker_with = |flags: Option<&String>| {
            let (file, protocol) = parts.checker.as_ref()?;
            let file = ProgramFile {
                arguments: flags.unwrap_or(&file.arguments).clone(),
                ..file.clone()
            };
            let mut checker = Checker::new(
                JuryProgram::new(Role::Checker, &file, parts.limits),
                *protocol,
            );
            (checker.is_for_own_tests, checker.is_validated) = (parts.is_package(), is_validated);
            Some(Arc::new(checker))
        };
        let other_comparisons = parts.other_output_flags.iter().map(|(flags, &rules)| {
            let layout = if rules.layout == Layout::Unknown {
                Layout::Free
            } else {
                rules.layout
            };
            let tokens: Arc<dyn Comparison> = Arc::new(TokenRules { layout, ..rules });
            (
                flags.clone(),
                checker_with(Some(flags)).map_or(tokens, |checker| checker),
            )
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
            groups: groups(parts),
            checker: checker_with(None),
            other_comparisons: other_comparisons.collect(),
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
        all.extend(
            self.groups
                .iter()
                .map(|own| Some(format!("{:?}", own.validator_arguments))),
        );
        Ok(all.into_iter().collect())
    }

    pub fn jury(&self) -> Jury {
        let validators: Arc<dyn Validator> = Arc::new(Validators {
            programs: self.validators.clone(),
            groups: self.groups.clone(),
        });
        Jury {
            reference: self.reference.clone().map(|own| own as _),
            validators: Vec::from_iter((!self.validators.is_empty()).then_some(validators)),
            other_comparisons: self.other_comparisons.clone(),
            screen: None,
            comparison: match &self.checker {
                Some(checker) => checker.clone(),
                None => Arc::new(self.tokens),
            },
        }
    }
}

/// The last group is first, as it mostly has the widest limits. The samples count only if there are no other tests.
fn groups(parts: &Parts) -> Vec<Arc<TestSettings>> {
    let has_secret = parts.tests.iter().any(|test| !test.is_sample);
    let tests = parts
        .tests
        .iter()
        .rev()
        .filter(|test| test.is_sample != has_secret);
    let mut groups: Vec<Arc<TestSettings>> = Vec::new();
    for settings in tests.filter_map(|test| test.settings.as_ref()) {
        if groups
            .iter()
            .all(|own| own.validator_arguments != settings.validator_arguments)
        {
            groups.push(settings.clone());
        }
    }
    groups
}

/// A package's validator may be too old for today's tools. Its own tests show that.
fn why_unusable(validator: &ValidatorProgram, tests: &[ReadTest]) -> Option<String> {
    let mut shortest = Vec::from_iter(tests);
    shortest.sort_by_key(|test| test.input.len());
    let mut last = None;
    for test in shortest.into_iter().take(TESTS_FOR_A_VALIDATOR) {
        let objection = validator.objection(&test.input, test.settings.as_deref());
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
