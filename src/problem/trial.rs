//! A case together with its problem.

use std::sync::OnceLock;
use std::time::Duration;

use super::value::Problem;
use crate::jury::{Decision, Disputes};
use crate::model::input::parse;
use crate::model::{Case, Choices, Cost, Error, ErrorKind, Plan, Recipe, Size};

#[derive(Clone)]
pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub case: Case,
    /// `None` unless the case is just as the source made it.
    pub recipe: Option<Recipe>,
    /// Whether it is run only for crashes and time, as when the reference is too slow for it.
    pub is_unanswered: bool,
    /// Whether the validators have still to be asked about it.
    pub is_unvetted: bool,
    load: OnceLock<f64>,
}

impl Problem {
    /// The inputs that the statement shows, each with its name.
    pub fn samples(&self) -> Vec<(String, Trial<'_>)> {
        let mut samples = self.known_cases();
        samples.truncate(self.tests.partition_point(|test| test.is_sample));
        samples
    }

    /// What a search starts from: the samples, and a package's other tests.
    pub fn known_cases(&self) -> Vec<(String, Trial<'_>)> {
        let tests = self.tests.iter();
        tests
            .map(|test| (test.name.clone(), Trial::new(self, test.case.clone())))
            .collect()
    }
}

impl<'a> Trial<'a> {
    pub fn new(problem: &'a Problem, case: Case) -> Self {
        Self {
            problem,
            case,
            recipe: None,
            is_unanswered: false,
            is_unvetted: false,
            load: OnceLock::new(),
        }
    }

    /// From the text that some case of this problem was written as.
    pub fn read_back(problem: &'a Problem, text: &str) -> Result<Self, Error> {
        let parsed = parse(&*problem.source, text).map_err(Error::new)?;
        Ok(Self::new(problem, parsed.case))
    }

    /// Whatever the source gives, legal or not.
    pub fn generate(
        problem: &'a Problem,
        plan: Plan,
        choices: &mut Choices,
    ) -> Result<Self, Error> {
        let recipe = Some(Recipe::new(plan, choices));
        Ok(Self {
            recipe,
            ..Self::new(problem, problem.source.generate(plan, choices)?)
        })
    }

    /// Generates a case that the jury has no objection to, or gives the last objection.
    pub fn legal(
        problem: &'a Problem,
        plan: Plan,
        choices: &mut Choices,
    ) -> Result<Result<Self, String>, Error> {
        const TRIES: usize = 8;
        let mut last = String::new();
        for _ in 0..TRIES {
            let trial = Self::generate(problem, plan, choices)?;
            match trial.objection()? {
                None => return Ok(Ok(trial)),
                Some(objection) => last = objection,
            }
        }
        Ok(Err(last))
    }

    /// A case that differs a little, legal or not.
    pub fn mutated(&self, choices: &mut Choices) -> Option<Self> {
        let case = self.problem.source.mutate(&self.case, choices)?;
        Some(Self::new(self.problem, case))
    }

    /// The case in the judge's exact layout.
    pub fn input(&self) -> &str {
        self.case.text()
    }

    /// Why a case that a source has made must not be used, if it must not.
    pub fn objection(&self) -> Result<Option<String>, Error> {
        self.problem.jury.objection_to_made(&self.case)
    }

    /// The right answer, or `None` if nothing gives one.
    pub fn answer(&self) -> Result<Option<&str>, Error> {
        match self.is_unanswered {
            true => Ok(None),
            false => self.problem.jury.answer(&self.case),
        }
    }

    /// Asks the reference, but for not much longer than it has needed for any case so far. Says whether that was enough.
    pub fn is_answered_soon(&self) -> Result<bool, Error> {
        let reference = self.problem.jury.reference.as_ref();
        let Some(reference) = reference
            .filter(|own| own.cost() == Cost::Process && self.case.known_answer().is_none())
        else {
            return Ok(true);
        };
        let patience = Duration::from_secs(1) + reference.slowest() * 2;
        match reference.answer_some(&[&self.case], patience) {
            Err(error) if error.kind() == ErrorKind::TooSlow => Ok(false),
            answered => answered.map(|_| true),
        }
    }

    /// The objection to it, if nobody has asked yet and there is one.
    pub fn late_objection(&self) -> Result<Option<String>, Error> {
        if self.is_unvetted {
            self.objection()
        } else {
            Ok(None)
        }
    }

    /// The right answer, for work that cannot go on without one.
    pub fn required_answer(&self) -> Result<&str, Error> {
        self.problem.jury.required_answer(&self.case)
    }

    /// The same case with a fresh process's answer, if that corrects the one that it has.
    pub fn with_fresh_answer(&self) -> Result<Option<Self>, Error> {
        if self.is_unanswered || self.is_beyond_reference() {
            return Ok(None);
        }
        let Some(answer) = self.problem.jury.corrected_answer(&self.case)? else {
            return Ok(None);
        };
        let corrected = Self::read_back(self.problem, self.input())?;
        corrected.case.set_answer(answer);
        Ok(Some(corrected))
    }

    pub fn decide(&self, output: &str, disputes: Disputes) -> Result<Decision, Error> {
        self.problem.jury.decide(&self.case, output, disputes)
    }

    pub fn is_beyond_reference(&self) -> bool {
        self.problem.source.is_beyond_reference(&self.case)
    }

    pub fn load(&self) -> f64 {
        *self
            .load
            .get_or_init(|| self.problem.source.load(&self.case))
    }

    pub fn size(&self) -> Size {
        self.case.size()
    }

    pub fn fingerprint(&self) -> u64 {
        self.case.fingerprint()
    }
}
