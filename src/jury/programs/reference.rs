//! A program that gives right answers.

use std::time::Duration;

use super::program::{JuryProgram, Role, tidied};
use crate::jury::Reference;
use crate::model::{Case, Cost, Error, Limits, ProgramFile};
use crate::program::{End, Mode};

pub struct ReferenceProgram {
    first: JuryProgram,
    /// A package's other accepted solutions, since its first choice may not build with today's compiler.
    others: Vec<JuryProgram>,
}

impl ReferenceProgram {
    /// `None` if there are no files.
    pub fn new(files: &[ProgramFile], limits: Limits) -> Option<Self> {
        let mut programs = files
            .iter()
            .map(|file| JuryProgram::new(Role::Reference, file, limits));
        Some(Self {
            first: programs.next()?,
            others: programs.collect(),
        })
    }

    pub fn chosen(&self) -> &JuryProgram {
        if self.others.is_empty() || self.first.program().is_ok() {
            return &self.first;
        }
        let builds = self.others.iter().find(|other| other.program().is_ok());
        builds.unwrap_or(&self.first)
    }

    /// Says so if the first choice is not used.
    pub fn note(&self) -> Option<String> {
        let (first, used) = (&self.first.file, &self.chosen().file);
        (first.path != used.path).then(|| {
            let (first, used) = (&first.name, &used.name);
            format!("{first} does not build here, so {used} gives the answers")
        })
    }
}

impl Reference for ReferenceProgram {
    fn answer(&self, case: &Case) -> Result<String, Error> {
        let program = self.chosen();
        let run = program.run(&program.job(case.text())?, End::is_success)?;
        Ok(tidied(&run.stdout))
    }

    fn cost(&self) -> Cost {
        Cost::Process
    }

    fn file(&self) -> Option<&ProgramFile> {
        Some(&self.chosen().file)
    }

    fn fresh_answer(&self, case: &Case) -> Result<Option<String>, Error> {
        let job = self.chosen().job(case.text())?;
        let run = self.chosen().program()?.run(&job, Mode::Fresh)?;
        Ok(run.end.is_success().then_some(run.stdout))
    }

    fn stop_warm_runs(&self) {
        if let Ok(program) = self.chosen().program() {
            program.cool("a fresh process gave another answer");
        }
    }

    fn slowest(&self) -> Duration {
        self.chosen().slowest()
    }
}
