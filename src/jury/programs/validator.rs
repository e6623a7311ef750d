//! The programs that say by their exit status whether an input is legal.

use std::sync::Arc;

use super::program::{JuryProgram, reason};
use crate::jury::Validator;
use crate::model::{Case, Cost, Error, TestSettings};
use crate::program::{End, Job};

pub struct ValidatorProgram {
    pub program: JuryProgram,
    /// The exit statuses that mean legal.
    pub accepts_with: &'static [i32],
}

impl ValidatorProgram {
    pub fn objection(
        &self,
        input: &str,
        settings: Option<&TestSettings>,
    ) -> Result<Option<String>, Error> {
        let file = &self.program.file;
        let own_arguments = settings.and_then(|own| own.validator_arguments.get(&file.name));
        let mut files = TestSettings::borrowed_files(&file.own_files);
        files.extend(
            settings
                .iter()
                .flat_map(|own| TestSettings::borrowed_files(&own.files)),
        );
        let job = Job {
            arguments: own_arguments.unwrap_or(&file.arguments),
            files: &files,
            ..self.program.job(input)?
        };
        // A failed `assert` is how many validators say no.
        let is_expected = |end| matches!(end, End::Exited(_) | End::ABORTED);
        let run = self.program.run(&job, is_expected)?;
        if matches!(run.end, End::Exited(code) if self.accepts_with.contains(&code)) {
            return Ok(None);
        }
        Ok(Some(match reason(&run) {
            Some(reason) => format!("the validator rejects it: {reason}"),
            None => "the validator rejects it".to_owned(),
        }))
    }
}

/// An input is legal if all of them accept it: a test under its own settings, and any other under those of some group.
pub struct Validators {
    pub programs: Vec<Arc<ValidatorProgram>>,
    /// The likeliest to accept is first. With none, the programs get no settings.
    pub groups: Vec<Arc<TestSettings>>,
}

impl Validators {
    fn objection_under(
        &self,
        case: &Case,
        settings: Option<&TestSettings>,
    ) -> Result<Option<String>, Error> {
        let objections = self
            .programs
            .iter()
            .map(|own| own.objection(case.text(), settings));
        objections.filter_map(Result::transpose).next().transpose()
    }
}

impl Validator for Validators {
    fn objection(&self, case: &Case) -> Result<Option<String>, Error> {
        let groups = case
            .settings()
            .map_or(&self.groups[..], std::slice::from_ref);
        let objection = self.objection_under(case, groups.first().map(|own| &**own))?;
        for settings in groups.iter().skip(1).filter(|_| objection.is_some()) {
            if self.objection_under(case, Some(settings))?.is_none() {
                return Ok(None);
            }
        }
        Ok(objection)
    }

    fn cost(&self) -> Cost {
        let costs = self.programs.iter().map(|own| own.program.cost());
        costs.max().unwrap_or(Cost::Free)
    }
}
