//! A folder as the engine sees it.

use super::jury;
use super::load::Folder;
use crate::format::{self, Case};
use crate::model::input::parse;
use crate::model::message::clip;
use crate::model::{
    Choices, Cost, Error, Illegal, Plan, Problem, Reader, Ruling, Shape, Shrinker, Size,
};
use crate::program::{End, Job};

impl Problem for Folder {
    type Case = Case;

    fn name(&self) -> &str {
        &self.name
    }

    fn read(&self, input: &mut Reader) -> Result<Case, Illegal> {
        Case::read(self.description(), input)
    }

    fn write(&self, case: &Case) -> String {
        case.write(self.description())
    }

    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Case, Error> {
        let Some(generator) = &self.generator else {
            return Case::generate(self.description(), plan, choices, &self.shortfall)
                .map_err(|illegal| Error::new(illegal.reason));
        };
        let seed = choices.within(1..=i32::MAX as usize).to_string();
        let output = generator
            .run(
                &Job {
                    arguments: &seed,
                    ..generator.job("")?
                },
                End::is_success,
            )?
            .stdout;
        let case = parse(self, output.as_bytes()).map(|parsed| parsed.case).map_err(|illegal| {
            let (path, output) = (generator.path.display(), clip(&output, 600));
            Error::new(format!(
                "with seed {seed}, the generator {path} gave an input that does not fit the description, \
                 at {illegal}\n{output}"
            ))
        })?;
        self.most_generated
            .fetch_max(case.values(), std::sync::atomic::Ordering::Relaxed);
        Ok(case)
    }

    fn answer(&self, case: &Case) -> Result<String, Error> {
        let Some(reference) = &self.reference else {
            return Err(Error::new(
                "nothing gives answers: add `reference = \"FILE\"` to problem.toml",
            ));
        };
        let output = reference
            .run(&reference.job(&self.write(case))?, End::is_success)?
            .stdout;
        Ok(output
            .lines()
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect())
    }

    fn size(&self, case: &Case) -> Size {
        case.size()
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        format::simplify(self.description(), shrinker);
    }

    fn mutate(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        // A generator may keep rules that nothing else knows of.
        if self.generator.is_some() && self.validator.is_none() {
            return None;
        }
        format::mutate(self.description(), case, choices)
    }

    fn objection(&self, case: &Case) -> Result<Option<String>, Error> {
        let Some(validator) = &self.validator else {
            return Ok(None);
        };
        // A failed `assert` is how many validators say no.
        let run = validator.run(&validator.job(&self.write(case))?, |end| {
            matches!(end, End::Exited(_) | End::ABORTED)
        })?;
        if matches!(run.end, End::Exited(0 | 42)) {
            return Ok(None);
        }
        let reason = jury::reason(&run)
            .map(|reason| format!(": {reason}"))
            .unwrap_or_default();
        Ok(Some(format!("the validator rejects it{reason}")))
    }

    fn check(&self, case: &Case, expected: &str, actual: &str) -> Result<Ruling, Error> {
        match (&self.checker, &self.settings.file.tolerance) {
            (Some(checker), _) => checker.rule(&self.write(case), expected, actual),
            (_, Some(tolerance))
                if jury::within_tolerance(expected, actual, *tolerance.get_ref()) =>
            {
                Ok(Ruling::Accepted)
            }
            _ => Ok(Ruling::by_tokens(expected, actual)),
        }
    }

    fn shapes(&self) -> Vec<Shape> {
        if self.generator.is_some() {
            vec![Shape::new(
                "generator",
                "what the problem's own generator gives",
            )]
        } else {
            self.description().shapes()
        }
    }

    fn reference_cost(&self) -> Option<Cost> {
        self.reference.as_ref().map(|_| Cost::Process)
    }

    /// Nothing is known of the work but the input's length. A short input is never heavy, and a long one never light,
    /// since a quadratic program is slow on it however far it is from the limits.
    fn load(&self, case: &Case) -> f64 {
        const SHORT: u64 = 5000;
        let values = case.values();
        let share = values as f64 / self.settings.reach.generated.values.max(SHORT) as f64;
        share.clamp(if values > SHORT { 0.08 } else { 0.0 }, 1.0)
    }
}
