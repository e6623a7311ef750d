//! A program that gives right answers.

use std::time::Duration;

use super::program::{JuryProgram, Role};
use crate::jury::{Layout, Reference};
use crate::model::{Case, Cost, Error, Limits, ProgramFile};
use crate::program::{End, Mode};

pub struct ReferenceProgram {
    first: JuryProgram,
    /// A package's other accepted solutions, since its first choice may not build with today's compiler.
    others: Vec<JuryProgram>,
    /// Whether its output is the answer as it stands, since every space counts.
    is_exact: bool,
}

impl ReferenceProgram {
    /// `None` if there are no files.
    pub fn new(files: &[ProgramFile], limits: Limits, layout: Layout) -> Option<Self> {
        let mut programs = files
            .iter()
            .map(|file| JuryProgram::new(Role::Reference, file, limits));
        Some(Self {
            first: programs.next()?,
            others: programs.collect(),
            is_exact: layout == Layout::Exact,
        })
    }

    pub fn chosen(&self) -> &JuryProgram {
        if self.others.is_empty() || self.first.program().is_ok() {
            return &self.first;
        }
        let builds = self.others.iter().find(|other| other.program().is_ok());
        builds.unwrap_or(&self.first)
    }

    /// An output as an answer file has it: no space at the end of a line, and a line feed after the last.
    pub fn as_answer(&self, output: &str) -> String {
        if self.is_exact {
            return output.to_owned();
        }
        output
            .lines()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect()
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
        Ok(self.as_answer(&run.stdout))
    }

    fn lasting_answer(&self, case: &Case) -> Result<String, Error> {
        let program = self.chosen();
        Ok(self.as_answer(&program.lasting_output(&program.job(case.text())?)?))
    }

    fn answer_some(&self, cases: &[&Case], patience: Duration) -> Result<Vec<Duration>, Error> {
        let (reference, inputs) = (
            self.chosen(),
            Vec::from_iter(cases.iter().map(|case| case.text())),
        );
        let mut job = reference.job(inputs[0])?;
        job.caps.cpu = job.caps.cpu.min(patience);
        let mut runs = reference
            .program()?
            .run_some(&inputs, job.caps)?
            .into_iter();
        let first = runs
            .next()
            .map(|run| reference.checked(&job, run, End::is_success));
        let others = runs.take_while(|run| run.end.is_success() && !run.lost_a_thread());
        let answered = first.transpose()?.into_iter().chain(others).zip(cases);
        Ok(Vec::from_iter(answered.map(|(run, case)| {
            case.set_answer(self.as_answer(&run.stdout));
            run.cpu
        })))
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
