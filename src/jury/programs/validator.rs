//! A program that says by its exit status whether an input is legal.

use super::program::{JuryProgram, reason};
use crate::jury::Validator;
use crate::model::{Case, Cost, Error};
use crate::program::{End, Job};

pub struct ValidatorProgram {
    pub program: JuryProgram,
    /// The exit statuses that mean legal.
    pub accepts_with: &'static [i32],
}

impl Validator for ValidatorProgram {
    fn objection(&self, case: &Case) -> Result<Option<String>, Error> {
        let job = Job {
            arguments: &self.program.file.arguments,
            ..self.program.job(case.text())?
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

    fn cost(&self) -> Cost {
        self.program.cost()
    }
}
