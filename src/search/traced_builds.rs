//! Sets up the traced builds for one subject, and reports on them afterwards.

use std::path::Path;

use super::guide::Guide;
use super::report::Report;
use super::space::Space;
use crate::model::{Cost, Error};
use crate::probe::Probe;
use crate::probe::traced::{Role, TracedProbe};
use crate::problem::Problem;
use crate::program::{Options, Program, Tracer, literals_in, packaged};

#[derive(Default)]
pub struct Guidance {
    subject: Option<TracedProbe>,
    reference: Option<TracedProbe>,
    subject_runs_batches: bool,
    literals: Vec<String>,
}

impl Guidance {
    /// `source` is the subject's file, if it has one, and how that is built.
    pub fn new(
        problem: &Problem,
        program: &Program,
        source: Option<(&Path, Options)>,
    ) -> Result<Self, Error> {
        let mut guidance = Self {
            subject_runs_batches: program.runs_batches(),
            ..Self::of_reference(problem)?
        };
        if let Some((path, options)) = source {
            guidance.literals.extend(literals_in(path)?);
            let tracer = Tracer::new(path, &options)?.filter(|_| !options.cold);
            guidance.subject = tracer.map(|tracer| TracedProbe::new(tracer, Role::Subject));
        }
        guidance.literals.sort_unstable();
        guidance.literals.dedup();
        Ok(guidance)
    }

    /// For a search that has no one subject.
    pub fn of_reference(problem: &Problem) -> Result<Self, Error> {
        let mut guidance = Self {
            subject_runs_batches: true,
            ..Self::default()
        };
        if let Some(file) = problem.jury.reference_file() {
            guidance.literals.extend(literals_in(&file.path)?);
            let tracer = Tracer::new(
                &file.path,
                &packaged::options_for(file, &Options::for_jury(problem.limits)),
            )?;
            guidance.reference = tracer.map(|tracer| TracedProbe::new(tracer, Role::Reference));
        }
        Ok(guidance)
    }

    /// For a search that compares no answers.
    pub fn without_reference(self) -> Self {
        Self {
            reference: None,
            ..self
        }
    }

    fn probes(&self) -> impl Iterator<Item = &TracedProbe> {
        self.subject.iter().chain(&self.reference)
    }

    pub fn attach<'a>(&'a self, space: &mut Space<'a>) {
        let problem = space.problem;
        let probes: Vec<&dyn Probe> = self.probes().map(|probe| probe as _).collect();
        // A problem's own features already guide its planned blocks.
        if probes.is_empty() && (space.has_observer || !problem.source.can_mutate()) {
            return;
        }
        let answering = problem
            .jury
            .cost_of_answering()
            .filter(|_| self.reference.is_none());
        let costs = self
            .probes()
            .map(TracedProbe::cost)
            .chain(answering)
            .chain([problem.source.cost(), problem.jury.cost_of_objecting()]);
        let cost = match probes.is_empty() {
            true => Cost::Process,
            false => costs.max().unwrap_or(Cost::Process),
        };
        space.guide = Some(Guide {
            probes,
            cost,
            traces_the_subject: self.subject.is_some(),
            spares_the_subject: self.subject.is_none()
                && !self.subject_runs_batches
                && cost == Cost::Batched,
            literals: self.literals.clone(),
        });
    }

    /// Adds what the user should know about a hunt that found nothing.
    pub fn report(&self, space: &Space, report: &mut Report) {
        if report.counterexample.is_some() {
            return;
        }
        if self.probes().next().is_none() && !space.has_observer {
            report.notes.push(
                "no program was traced, so nothing guided the search; a subject or a reference in C, C++ or Python does"
                    .to_owned(),
            );
        }
        report
            .notes
            .extend(self.probes().filter_map(TracedProbe::trouble));
        report.statistics.never_run = self.subject.as_ref().and_then(TracedProbe::lines_never_run);
    }
}
