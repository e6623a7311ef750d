//! Cases that a description gives.

use std::sync::{Arc, OnceLock};

use crate::format::{self, Description, Reach};
use crate::model::{
    Cap, Case, Choices, Error, Form, Illegal, Legality, Plan, Reader, Shape, Shrinker, Size,
    Source, Span, text,
};

/// A description, with what follows from it.
pub struct Described {
    pub text: String,
    pub description: Description,
    pub reach: Reach,
    /// Why some of the largest cases could not be built.
    pub shortfall: OnceLock<String>,
}

/// A case as its description sees it.
struct Values {
    described: Arc<Described>,
    values: format::Case,
    /// Its own text, if it is only fitted to the description, and need not have the layout that that writes.
    text: Option<String>,
}

impl Form for Values {
    fn write(&self) -> String {
        self.values.write(&self.described.description)
    }

    fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    fn size(&self) -> Option<Size> {
        Some(self.values.size())
    }

    fn dimensions(&self) -> Option<String> {
        Some(self.values.dimensions(&self.described.description))
    }

    fn spans(&self, _: &str) -> Vec<Span> {
        let mut spans = self.values.spans(&self.described.description);
        spans.push(text::span(self.values.values()));
        spans
    }
}

/// `None` if the case fits no description.
pub fn values_of(case: &Case) -> Option<&format::Case> {
    Some(&case.form::<Values>()?.values)
}

impl Described {
    pub fn new(text: &str, description: Description) -> Result<Self, Illegal> {
        Ok(Self {
            text: text.to_owned(),
            reach: format::survey(&description)?,
            description,
            shortfall: OnceLock::new(),
        })
    }

    /// With no `hunt` bounds.
    pub fn parse(text: &str) -> Result<Self, Illegal> {
        Self::new(text, format::parse(text)?)
    }

    pub(super) fn case(self: &Arc<Self>, values: format::Case) -> Case {
        Case::new(Values {
            described: self.clone(),
            values,
            text: None,
        })
    }

    /// A case with just this text, which has values too if it fits.
    pub fn fit(self: &Arc<Self>, text: String) -> Case {
        let mut reader = Reader::without_captions(&text);
        match format::Case::read(&self.description, &mut reader) {
            Ok(values) if reader.finish().is_ok() => Case::new(Values {
                described: self.clone(),
                values,
                text: Some(text),
            }),
            _ => Case::new(text),
        }
    }
}

/// The source of a problem whose description says all that is known of its inputs.
pub struct Stated {
    pub described: Arc<Described>,
    pub legality: Legality,
    /// The same without its `hunt` bounds, if it has any and its largest input can be made.
    lifted: Option<Described>,
}

impl Stated {
    pub fn new(described: Arc<Described>, legality: Legality) -> Self {
        let lifted = described
            .reach
            .is_capped
            .then(|| Described::parse(&described.text));
        Self {
            lifted: lifted.and_then(Result::ok),
            described,
            legality,
        }
    }
}

impl Source for Stated {
    fn legality(&self) -> Legality {
        self.legality
    }

    fn shapes(&self) -> Vec<Shape> {
        self.described.description.shapes()
    }

    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Case, Error> {
        let own = &self.described;
        let lifted = self.lifted.as_ref().filter(|_| plan.cap == Cap::Lifted);
        let Described {
            description,
            shortfall,
            ..
        } = lifted.unwrap_or(own);
        format::Case::generate(description, plan, choices, shortfall)
            .map(|values| own.case(values))
            .map_err(|illegal| Error::new(illegal.reason))
    }

    fn takes_caps(&self) -> bool {
        true
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        let own = &self.described;
        if let Some(best) = values_of(shrinker.best()).cloned() {
            shrinker.in_form(best, &|values| own.case(values), |shrinker| {
                format::simplify(&own.description, shrinker);
                if self.legality == Legality::Validated {
                    format::join_values(&own.description, shrinker);
                }
            });
        }
    }

    fn read(&self, input: &mut Reader) -> Result<Case, Illegal> {
        let values = format::Case::read(&self.described.description, input)?;
        Ok(self.described.case(values))
    }

    fn mutate(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        let values = format::mutate(&self.described.description, values_of(case)?, choices)?;
        Some(self.described.case(values))
    }

    fn imitate(&self, _: &Case, text: &str, _: &mut Choices) -> Option<Case> {
        Reader::whole(text, |input| self.read(input))
    }

    fn can_grow(&self) -> bool {
        true
    }

    fn grow(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        let values = format::grow(&self.described.description, values_of(case)?, choices)?;
        Some(self.described.case(values))
    }

    fn fullness(&self, case: &Case) -> f64 {
        count_values(case) as f64 / self.described.reach.legal.values.max(1) as f64
    }

    fn is_beyond_reference(&self, case: &Case) -> bool {
        values_of(case).is_some_and(|own| own.exceeds_hunt_bounds(&self.described.description))
    }

    fn short_of_limits(&self, cap: Cap) -> Option<String> {
        if self.described.reach.is_capped && (cap != Cap::Lifted || self.lifted.is_none()) {
            return Some("the bounds under `hunt` are smaller".to_owned());
        }
        let why = self.described.shortfall.get()?;
        Some(format!("with every size at its most, {why}"))
    }
}

pub fn count_values(case: &Case) -> u64 {
    values_of(case).map_or_else(|| text::values(case.text()), format::Case::values)
}
