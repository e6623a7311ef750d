//! The search space: where legal trials come from, and what the probes see in them.

use super::guide::Guide;
use super::pick::Pick;
use crate::model::Legality;
use crate::model::input::parse;
use crate::model::message::clip;
use crate::model::{Choices, Cost, Error, Features, Plan, Recipe, Scale};
use crate::probe::{OwnObserver, Probe, ShouldStop};
use crate::problem::{Problem, Trial};

/// A trial, or the problem's objection to it.
pub type Generated<'a> = Result<Trial<'a>, String>;

/// When the validators are asked about a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vetting {
    AtOnce,
    /// Only if a program fails on it.
    OnFailure,
}

pub struct Space<'a> {
    pub problem: &'a Problem,
    /// Never 0.
    pub shapes: usize,
    /// The shapes that must be tried at the largest scale, the most telling first. Empty if the problem names none.
    pub worst_cases: Vec<usize>,
    /// The shape that every generated case has, if the user has asked for one.
    pub only_shape: Option<usize>,
    /// `None` if the search has no guided blocks.
    pub guide: Option<Guide<'a>>,
    /// Whether the problem has features of its own, which cost no run.
    pub has_observer: bool,
    /// Whether each case must also survive writing and reading, as its type may not keep the rules by itself.
    reads_back: bool,
}

impl<'a> Space<'a> {
    /// For a problem whose cases are legal by construction.
    pub fn new(problem: &'a Problem) -> Result<Self, Error> {
        Self::with(problem, false)
    }

    /// For a problem from outside this crate.
    pub fn reading_back(problem: &'a Problem) -> Result<Self, Error> {
        Self::with(problem, true)
    }

    fn with(problem: &'a Problem, reads_back: bool) -> Result<Self, Error> {
        let shapes = problem.source.shapes();
        let mut worst_cases: Vec<usize> = (0..shapes.len())
            .filter(|&shape| shapes[shape].is_worst_case)
            .collect();
        if !worst_cases.is_empty() {
            // A plain large case breaks some programs that no special one does.
            worst_cases.insert(1, 0);
        }
        let mut space = Self {
            problem,
            shapes: shapes.len().max(1),
            worst_cases,
            only_shape: None,
            guide: None,
            has_observer: false,
            reads_back,
        };
        for scale in [Scale::Tiny, Scale::Small, Scale::Medium] {
            if let Ok(trial) = space.generate(Plan::new(0, scale), &mut Choices::seeded(0))? {
                space.has_observer = OwnObserver::exists(&trial);
                break;
            }
        }
        Ok(space)
    }

    pub fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Generated<'a>, Error> {
        match Trial::legal(self.problem, plan, choices)? {
            Ok(trial) => self.checked(trial).map(Ok),
            Err(objection) => Ok(Err(objection)),
        }
    }

    /// A legal case of `plan`, or of the one shape that the user has asked for, with its features.
    pub fn pick(
        &self,
        plan: Plan,
        choices: &mut Choices,
    ) -> Result<Result<Pick<'a>, String>, Error> {
        let plan = Plan {
            shape: self.only_shape.unwrap_or(plan.shape),
            ..plan
        };
        Ok(match self.generate(plan, choices)? {
            Ok(trial) => Ok(self.observed(Pick::fresh(trial, plan))?),
            Err(objection) => Err(objection),
        })
    }

    /// A pick for each plan. A source that is a program makes them in one batch.
    pub fn picks(
        &self,
        plans: &[Plan],
        vetting: Vetting,
        choices: &mut Choices,
    ) -> Result<Vec<Result<Pick<'a>, String>>, Error> {
        if vetting == Vetting::AtOnce && plans.len() < 2 {
            return plans.iter().map(|&plan| self.pick(plan, choices)).collect();
        }
        let recipe = plans
            .first()
            .filter(|_| plans.len() == 1)
            .map(|&plan| Recipe::new(plan, choices));
        let mut picks = Vec::new();
        for (case, &plan) in self
            .problem
            .source
            .generate_all(plans, choices)?
            .into_iter()
            .zip(plans)
        {
            let mut trial = Trial::new(self.problem, case);
            trial.recipe = recipe.clone();
            picks.push(match self.vet(&mut trial, vetting)? {
                true => Ok(self.observed(Pick::fresh(trial, plan))?),
                false => self.pick(plan, choices)?,
            });
        }
        Ok(picks)
    }

    /// Whether a case may be used, as far as is asked for now.
    pub fn vet(&self, trial: &mut Trial, vetting: Vetting) -> Result<bool, Error> {
        trial.is_unvetted = vetting == Vetting::OnFailure;
        Ok(trial.is_unvetted || self.is_legal(trial)?)
    }

    /// A dear validator is spared the cases that pass, unless it rejects any of a few that it is shown first.
    pub fn vetting_for_a_hunt(&self) -> Result<Vetting, Error> {
        const PROBES: usize = 12;
        let jury = &self.problem.jury;
        if self.problem.source.legality() == Legality::Statement && jury.validators.is_empty() {
            return Ok(Vetting::OnFailure);
        }
        if jury.validators.iter().all(|own| own.cost() < Cost::Process) {
            return Ok(Vetting::AtOnce);
        }
        let choices = &mut Choices::seeded(0);
        for scale in [Scale::Tiny, Scale::Small, Scale::Medium].repeat(PROBES / 3) {
            let case = self
                .problem
                .source
                .generate(Plan::new(choices.below(self.shapes), scale), choices)?;
            if jury.objection(&case)?.is_some() {
                return Ok(Vetting::AtOnce);
            }
        }
        Ok(Vetting::OnFailure)
    }

    /// The pick, with the features that the problem itself sees in it.
    pub fn observed(&self, pick: Pick<'a>) -> Result<Pick<'a>, Error> {
        Ok(Pick {
            features: self.features(&pick.trial)?,
            ..pick
        })
    }

    /// `None` if the problem has no mutation for it, or objects to the result.
    pub fn mutate(
        &self,
        parent: &Trial<'a>,
        choices: &mut Choices,
    ) -> Result<Option<Trial<'a>>, Error> {
        match parent.mutated(choices) {
            Some(trial) if trial.objection()?.is_none() => self.checked(trial).map(Some),
            _ => Ok(None),
        }
    }

    /// Fails if the problem cannot read a case of its own making.
    pub fn checked(&self, trial: Trial<'a>) -> Result<Trial<'a>, Error> {
        if self.reads_back
            && let Err(illegal) = parse(&*self.problem.source, trial.input())
        {
            let input = clip(trial.input(), 600);
            return Err(Error::new(format!(
                "`generate` or `mutate` made a case that `read` refuses, at {illegal}\n{input}"
            )));
        }
        Ok(trial)
    }

    /// For edited cases, which may break any rule.
    pub fn is_legal(&self, trial: &Trial) -> Result<bool, Error> {
        if self.reads_back && parse(&*self.problem.source, trial.input()).is_err() {
            return Ok(false);
        }
        Ok(trial.objection()?.is_none())
    }

    /// With each mark once, in order.
    pub fn features(&self, trial: &Trial) -> Result<Features, Error> {
        let mut features = Features::default();
        if self.has_observer {
            OwnObserver.observe(&[trial], std::slice::from_mut(&mut features), &|| false)?;
        }
        features.marks.sort_unstable();
        features.marks.dedup();
        Ok(features)
    }

    /// A traced subject makes the problem's own features a poor use of a guided block's time. The planned ones have them.
    fn guiding_probes(&self) -> impl Iterator<Item = &dyn Probe> {
        let is_traced = self
            .guide
            .as_ref()
            .is_some_and(|guide| guide.traces_the_subject);
        let own = (self.has_observer && !is_traced).then_some(&OwnObserver as &dyn Probe);
        let traced = self.guide.iter().flat_map(|guide| &guide.probes);
        own.into_iter().chain(traced.copied())
    }

    /// Starts the traced builds, and says whether they have ended.
    pub fn are_probes_ready(&self) -> bool {
        self.guiding_probes()
            .filter(|probe| !probe.is_ready())
            .count()
            == 0
    }

    /// What the probes of a guided search see in each trial.
    pub fn traced_features(
        &self,
        trials: &[&Trial],
        should_stop: ShouldStop,
    ) -> Result<Vec<Features>, Error> {
        let mut features = vec![Features::default(); trials.len()];
        // This starts all the builds, before one of them is waited for.
        self.are_probes_ready();
        for probe in self.guiding_probes() {
            probe.observe(trials, &mut features, should_stop)?;
        }
        Ok(features)
    }
}
