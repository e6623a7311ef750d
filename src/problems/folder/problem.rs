//! A folder as the engine sees it.

use std::sync::atomic::Ordering;

use super::assembled::Folder;
use super::case::{Case, Form};
use super::described::Described;
use super::generator::Generator;
use crate::contest::Span;
use crate::format::{self, in_place};
use crate::model::input::parse;
use crate::model::message::clip;
use crate::model::{
    Choices, Cost, Error, Illegal, Plan, Problem, Reader, Ruling, Scale, Shape, Shrinker, Size,
};

/// Only inputs of up to so many bytes are edited in place.
const LONGEST_EDITED: usize = 16 << 10;

impl Folder {
    /// The generator, if no description stands between it and the cases.
    pub(super) fn sole_generator(&self) -> Option<&Generator> {
        self.generator
            .as_ref()
            .filter(|_| self.parts.stated.is_none())
    }

    /// Whether a case that was edited, and that nothing objects to, may be used.
    pub(super) fn may_edit(&self) -> bool {
        self.generator.is_none() || self.is_validated()
    }

    /// Where a validator knows rules that the guess does not, a small edit of a legal input is the likeliest to pass it.
    fn edits_examples(&self) -> bool {
        self.described().is_none() || (self.parts.stated.is_none() && self.is_validated())
    }

    fn takes_an_example(&self, guess: &Described, plan: Plan, choices: &mut Choices) -> bool {
        let is_rejected = |seed: &u64| {
            let plan = Plan {
                shape: 0,
                scale: Scale::Small,
            };
            let case = guess
                .generate(plan, &mut Choices::seeded(*seed))
                .map(Case::described);
            case.is_ok_and(|case| matches!(self.validators_objection(&case), Ok(Some(_))))
        };
        let is_poor = || {
            *self
                .guess_is_poor
                .get_or_init(|| (0..12).filter(is_rejected).count() > 9)
        };
        self.edits_examples()
            && (plan.shape + 1 == self.shapes().len() || (is_poor() && choices.chance(75)))
    }

    fn short_examples(&self) -> Vec<&str> {
        let mut examples = self
            .known()
            .map(|known| known.examples())
            .unwrap_or_default();
        examples.retain(|text| text.len() <= LONGEST_EDITED);
        examples.truncate(32);
        examples
    }

    pub(super) fn values_in(&self, case: &Case) -> u64 {
        match &case.form {
            Form::Described(case) => case.values(),
            _ => in_place::size(&self.text_of(case))[0],
        }
    }

    pub(super) fn spans_in(&self, case: &Case) -> Vec<Span> {
        let values = in_place::size(&self.text_of(case))[0];
        let whole = Span::of("the number of words", [values as i64]).map(|span| Span {
            is_rough: true,
            ..span
        });
        let fields = self
            .fitted(case)
            .map(|(described, case)| case.spans(&described.description));
        fields.into_iter().flatten().chain(whole).collect()
    }

    fn by_seed(
        &self,
        generator: &Generator,
        described: &Described,
        choices: &mut Choices,
    ) -> Result<Case, Error> {
        let seed = choices.within(1..=i32::MAX as usize) as u64;
        let output = generator.by_seed(seed)?;
        let case = parse(self, output.as_bytes()).map(|parsed| parsed.case).map_err(|illegal| {
            let (name, output) = (generator.name(), clip(&output, 600));
            Error::new(format!(
                "with seed {seed}, the generator {name} gave an input that does not fit the description, at {illegal}\n{output}"
            ))
        })?;
        let values = self.values_in(&case).min(described.reach.legal.values);
        self.most_generated.fetch_max(values, Ordering::Relaxed);
        Ok(case)
    }

    fn edited_example(&self, choices: &mut Choices) -> Result<Case, Error> {
        let (all, short) = (self.known()?.examples(), self.short_examples());
        let Some(&example) = short.get(choices.below(short.len())).or(all.first()) else {
            return Err(Error::new(
                "the problem has no input that is small enough to start from",
            ));
        };
        Ok(Case::text(
            in_place::mutate(example, &short, choices).unwrap_or_else(|| example.to_owned()),
        ))
    }

    fn simplify_text(&self, shrinker: &mut Shrinker<Case>) {
        let text = self.text_of(shrinker.best()).into_owned();
        shrinker.in_form(text, &Case::text, |shrinker| match self.is_validated() {
            true => in_place::simplify_freely(shrinker),
            false => shrinker.pass("lower values", |shrinker| {
                in_place::lower_values(shrinker, &self.short_examples())
            }),
        });
    }
}

impl Problem for Folder {
    type Case = Case;

    fn name(&self) -> &str {
        &self.parts.name
    }

    fn read(&self, input: &mut Reader) -> Result<Case, Illegal> {
        if let Some(stated) = &self.parts.stated {
            return format::Case::read(&stated.description, input).map(Case::described);
        }
        let text = input.take_all();
        Ok(Case::text(if text.ends_with('\n') || text.is_empty() {
            text.to_owned()
        } else {
            format!("{text}\n")
        }))
    }

    fn write(&self, case: &Case) -> String {
        self.text_of(case).into_owned()
    }

    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Case, Error> {
        match (&self.generator, self.described()) {
            (Some(generator), Some(described)) => self.by_seed(generator, described, choices),
            (Some(generator), None) => generator.generate(plan, choices).map(Case::generated),
            (None, Some(described)) if self.takes_an_example(described, plan, choices) => {
                self.edited_example(choices)
            }
            (None, Some(described)) => described
                .generate(plan, choices)
                .map(Case::described)
                .map_err(|illegal| Error::new(illegal.reason)),
            (None, None) => self.edited_example(choices),
        }
    }

    fn answer(&self, case: &Case) -> Result<String, Error> {
        self.reference_answer(case)
    }

    fn size(&self, case: &Case) -> Size {
        self.fitted(case).map_or_else(
            || in_place::size(&self.text_of(case)),
            |(_, case)| case.size(),
        )
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        if let Some(generator) = self.sole_generator() {
            let best = match &shrinker.best().form {
                Form::Generated(made) => (**made).clone(),
                _ => self.text_of(shrinker.best()).into_owned().into(),
            };
            shrinker.in_form(best, &Case::generated, |shrinker| {
                generator.simplify(shrinker)
            });
            if self.is_validated() && shrinker.0.counts_values() {
                self.simplify_text(shrinker);
            }
        } else if let Some((described, best)) = self.fitted(shrinker.best()) {
            shrinker.in_form(best.into_owned(), &Case::described, |shrinker| {
                format::simplify(&described.description, shrinker)
            });
        } else {
            self.simplify_text(shrinker);
        }
    }

    fn mutate(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        if let (Some(generator), Form::Generated(made)) = (self.sole_generator(), &case.form) {
            return generator.mutate(made, choices).map(Case::generated);
        }
        // A generator may keep rules that nothing else knows of.
        if !self.may_edit() {
            return None;
        }
        match self.fitted(case) {
            Some((described, case)) => {
                format::mutate(&described.description, &case, choices).map(Case::described)
            }
            None => in_place::mutate(&self.text_of(case), &self.short_examples(), choices)
                .map(Case::text),
        }
    }

    fn objection(&self, case: &Case) -> Result<Option<String>, Error> {
        match self.validators_objection(case)? {
            // A validator often leaves out a promise that is hard to check, such as that an answer exists.
            None if self.is_guessed() => self.references_objection(case),
            objection => Ok(objection),
        }
    }

    fn check(&self, case: &Case, expected: &str, actual: &str) -> Result<Ruling, Error> {
        self.rule_if_possible(case, expected, actual)
    }

    fn shapes(&self) -> Vec<Shape> {
        match (&self.generator, self.described()) {
            (Some(generator), None) if generator.is_steered() => Generator::SHAPES.to_vec(),
            (Some(_), _) => vec![Shape::new(
                "generator",
                "what the problem's own generator gives",
            )],
            (None, described) => {
                let own = described
                    .into_iter()
                    .flat_map(|own| own.description.shapes());
                let edited =
                    Shape::new("edited-sample", "a sample with some of its values changed");
                own.chain(self.edits_examples().then_some(edited)).collect()
            }
        }
    }

    fn reference_cost(&self) -> Option<Cost> {
        self.references.first().map(|_| Cost::Process)
    }

    /// Nothing is known of the work but the input's length. A short input is never heavy, and a long one never light,
    /// since a quadratic program is slow on it however far it is from the limits.
    fn load(&self, case: &Case) -> f64 {
        const SHORT: u64 = 5000;
        let values = self.values_in(case);
        let most = match (self.described_so_far(), &self.generator) {
            (Some(described), _) => described.reach.generated.values,
            (None, Some(generator)) => generator.usual_values(),
            (None, None) => 0,
        };
        (values as f64 / most.max(SHORT) as f64).clamp(if values > SHORT { 0.08 } else { 0.0 }, 1.0)
    }
}
