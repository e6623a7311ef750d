//! From a case to its answer, and from an output to a verdict.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::decision::{Cause, Decision, Dispute, Disputes};
use super::layout::Layout;
use super::parts::{Comparison, JuryFailure, Reference, Validator};
use crate::model::message::{clip, count, quote};
use crate::model::{
    Case, Cost, Error, ErrorKind, ProgramFile, Ruling, Verdict, first_difference, interrupt,
    same_tokens,
};

#[derive(Clone)]
pub struct Jury {
    pub reference: Option<Arc<dyn Reference>>,
    pub validators: Vec<Arc<dyn Validator>>,
    /// For guessed inputs: it objects to those that are probably illegal, though no validator says so.
    pub screen: Option<Arc<dyn Validator>>,
    pub comparison: Arc<dyn Comparison>,
    /// For a package's tests that have output flags of their own, by those flags.
    pub other_comparisons: BTreeMap<String, Arc<dyn Comparison>>,
}

impl Jury {
    pub fn comparison_for(&self, case: &Case) -> &dyn Comparison {
        let own = case
            .settings()
            .and_then(|own| self.other_comparisons.get(&own.output_flags));
        &**own.unwrap_or(&self.comparison)
    }

    /// Why a case is illegal, if it is.
    pub fn objection(&self, case: &Case) -> Result<Option<String>, Error> {
        let objections = self.validators.iter().map(|own| own.objection(case));
        objections.filter_map(Result::transpose).next().transpose()
    }

    /// The same for a case that a source has made, which must also get through the screen.
    pub fn objection_to_made(&self, case: &Case) -> Result<Option<String>, Error> {
        match (self.objection(case)?, &self.screen) {
            (None, Some(screen)) => screen.objection(case),
            (objection, _) => Ok(objection),
        }
    }

    /// Why a guessed case that a program fails on is probably illegal after all, if it is.
    pub fn doubt(&self, case: &Case) -> Result<Option<String>, Error> {
        self.screen
            .as_ref()
            .map_or(Ok(None), |screen| screen.doubt(case))
    }

    /// What [`objection_to_made`](Self::objection_to_made) costs.
    pub fn cost_of_objecting(&self) -> Cost {
        let all = self.validators.iter().chain(&self.screen);
        all.map(|own| own.cost()).max().unwrap_or(Cost::Free)
    }

    /// `None` if there is no reference.
    pub fn cost_of_answering(&self) -> Option<Cost> {
        Some(self.reference.as_ref()?.cost())
    }

    pub fn reference_file(&self) -> Option<&ProgramFile> {
        self.reference.as_ref()?.file()
    }

    /// For work that cannot go on without one.
    pub fn required_reference(&self) -> Result<&dyn Reference, Error> {
        self.reference.as_deref().ok_or_else(|| {
            Error::new("nothing gives answers: add `reference = \"FILE\"` to problem.toml")
        })
    }

    /// The right answer, or `None` if nothing gives one.
    pub fn answer<'c>(&self, case: &'c Case) -> Result<Option<&'c str>, Error> {
        match &self.reference {
            Some(reference) => case.answer_by(|| reference.answer(case)).map(Some),
            None => Ok(case.known_answer()),
        }
    }

    /// The same for a test that later commands will ask about again.
    pub fn lasting_answer<'c>(&self, case: &'c Case) -> Result<Option<&'c str>, Error> {
        match &self.reference {
            Some(reference) => case.answer_by(|| reference.lasting_answer(case)).map(Some),
            None => Ok(case.known_answer()),
        }
    }

    pub fn required_answer<'c>(&self, case: &'c Case) -> Result<&'c str, Error> {
        match case.known_answer() {
            Some(answer) => Ok(answer),
            None => {
                let reference = self.required_reference()?;
                case.answer_by(|| reference.answer(case))
            }
        }
    }

    /// A fresh process's answer, if it shows that the one which the case has is an effect of a warm run.
    pub fn corrected_answer(&self, case: &Case) -> Result<Option<String>, Error> {
        let (Some(reference), Some(known)) = (&self.reference, self.answer(case)?) else {
            return Ok(None);
        };
        let Some(fresh) = reference.fresh_answer(case)? else {
            return Ok(None);
        };
        // A stated answer may be another right one.
        if same_tokens(&fresh, known)
            || self.comparison_for(case).rule(case, known, &fresh) == Ok(Ruling::Accepted)
        {
            return Ok(None);
        }
        reference.stop_warm_runs();
        Ok(Some(fresh))
    }

    /// The verdict on the output of a run that ended well.
    pub fn decide(&self, case: &Case, output: &str, disputes: Disputes) -> Result<Decision, Error> {
        self.decide_by(case, self.answer(case)?, output, disputes)
    }

    /// The same, with `expected` as the right answer.
    pub fn decide_by(
        &self,
        case: &Case,
        expected: Option<&str>,
        output: &str,
        disputes: Disputes,
    ) -> Result<Decision, Error> {
        let comparison = self.comparison_for(case);
        let ruling = match expected {
            Some(expected) => comparison.rule(case, expected, output),
            None => comparison.rule_alone(case, output),
        };
        Ok(match ruling {
            Ok(Ruling::Accepted) => {
                let layout = comparison.layout();
                match expected.and_then(|expected| layout.difference(expected, output)) {
                    None => Decision::new(Verdict::Accepted, String::new()),
                    Some(how) if layout == Layout::Unknown => {
                        let reason =
                            format!("{how}. A judge that compares line by line rejects that");
                        Decision::disputed(Dispute::Layout, reason, disputes)
                    }
                    Some(how) => misspelt(how),
                }
            }
            Ok(Ruling::Disputed(reason)) => Decision::disputed(Dispute::Reading, reason, disputes),
            Ok(Ruling::Wrong(reason)) => {
                let detail = reason.or_else(|| first_difference(expected?, output));
                match expected.and_then(|own| comparison.other_spelling(own, output)) {
                    Some(how) => {
                        misspelt(Vec::from_iter(detail.into_iter().chain([how.into()])).join("\n"))
                    }
                    None => Decision::new(Verdict::WrongAnswer, detail.unwrap_or_default()),
                }
            }
            Err(error) if error.kind() == ErrorKind::Unjudged => {
                Decision::new(Verdict::JudgeError, error.to_string())
            }
            Err(error) => return Err(error),
        })
    }

    /// Fails if a checker accepts junk as the output for each of `cases`. Such a checker would pass any program.
    pub fn check_on_junk(&self, cases: impl Iterator<Item = Case>) -> Result<(), Error> {
        const JUNK: &str = "junk ?! -7.7.7\n";
        let mut last = None;
        for case in cases {
            match self.decide(&case, JUNK, Disputes::Pass) {
                Ok(decision) if decision.verdict == Verdict::Accepted => last = Some(case),
                // No judge accepts an output that its checker fails on.
                _ => return interrupt::check(),
            }
        }
        let Some(case) = last.filter(|_| self.comparison.protocol().is_some()) else {
            return Ok(());
        };
        Err(Error::new(format!(
            "the checker accepts the output {} for every input tried, so it would pass any program. \
             It must give its verdict as its exit status: 0 for right and 1 for wrong, or 42 and 43. One input was:\n{}",
            quote(JUNK.trim()),
            clip(case.text(), 300)
        )))
    }

    pub fn failure(&self) -> Option<JuryFailure> {
        let by_screen = self.screen.as_ref().and_then(|own| own.failure());
        by_screen.or_else(|| self.comparison.failure())
    }

    /// How many guessed inputs the screen has stopped.
    pub fn probably_illegal(&self) -> u64 {
        self.screen.as_ref().map_or(0, |screen| screen.objections())
    }

    /// What the user should know about its work so far.
    pub fn notes(&self) -> Vec<String> {
        let screened = (self.probably_illegal() > 0).then(|| {
            let inputs = count(self.probably_illegal() as usize, "guessed input");
            format!("the reference crashed, stalled, printed nothing or left input unread on {inputs}; those were skipped as probably illegal")
        });
        let failure = self.failure().map(|own| own.message);
        [screened, self.comparison.note(), failure]
            .into_iter()
            .flatten()
            .collect()
    }
}

fn misspelt(detail: String) -> Decision {
    Decision {
        cause: Cause::Spelling,
        ..Decision::new(Verdict::WrongAnswer, detail)
    }
}
