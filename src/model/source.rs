//! Where a problem's cases come from.

use counterspell_check::Choices;
use counterspell_check::internal::Error;

use super::case::Case;
use super::cost::Cost;
use super::features::Features;
use super::files::MAX_INPUT;
use super::illegal::Illegal;
use super::plan::{Cap, Plan, Shape};
use super::reader::Reader;
use super::shrinker::Shrinker;
use super::text;

/// Why a source's cases are believed to be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legality {
    /// They keep rules that somebody has stated.
    Described,
    /// The user's generator printed each of them.
    Generated,
    /// A validator accepts each of them.
    Validated,
    /// A generator makes them, but a description shrinks them, and that may lack some of the generator's rules.
    PartlyDescribed,
    /// They keep what could be read of the statement.
    Statement,
    /// They only look like the samples.
    Guessed,
}

impl Legality {
    /// The word in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Described | Self::PartlyDescribed => "described",
            Self::Generated => "generated",
            Self::Validated => "validated",
            Self::Statement => "statement",
            Self::Guessed => "guessed",
        }
    }

    /// Whether any input is legal if nothing objects to it, wherever it came from.
    pub fn can_tell(self) -> bool {
        matches!(self, Self::Described | Self::Validated)
    }

    /// Whether a case may be illegal although nothing objects to it.
    pub fn is_doubtful(self) -> bool {
        matches!(self, Self::PartlyDescribed | Self::Guessed)
    }
}

/// Reads, makes, mutates and simplifies cases. The defaults know nothing of a case but its text.
pub trait Source: Send + Sync {
    fn legality(&self) -> Legality;

    fn shapes(&self) -> Vec<Shape>;

    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Case, Error>;

    /// How many cases it is best asked for at once.
    fn batch_size(&self) -> usize {
        1
    }

    /// A case for each plan.
    fn generate_all(&self, plans: &[Plan], choices: &mut Choices) -> Result<Vec<Case>, Error> {
        plans
            .iter()
            .map(|&plan| self.generate(plan, choices))
            .collect()
    }

    /// Whether it keeps to a plan's cap.
    fn takes_caps(&self) -> bool {
        false
    }

    /// Offers simpler cases. It is called again and again, until nothing changes.
    fn simplify(&self, shrinker: &mut Shrinker<Case>);

    fn read(&self, input: &mut Reader) -> Result<Case, Illegal> {
        Ok(Case::new(text::ended(input.take_all().to_owned())))
    }

    /// The same, but a guess at the format counts as a rule.
    fn read_strictly(&self, input: &mut Reader) -> Result<Case, Illegal> {
        self.read(input)
    }

    /// What it costs to make a case.
    fn cost(&self) -> Cost {
        Cost::Free
    }

    /// Whether its mutants are as surely legal as the cases that it generates.
    fn can_mutate(&self) -> bool {
        true
    }

    /// A case that differs a little.
    fn mutate(&self, _case: &Case, _choices: &mut Choices) -> Option<Case> {
        None
    }

    /// A case with this text, which is an edit of `parent`'s, or else as near to it as the source can come.
    fn imitate(&self, _parent: &Case, _text: &str, _choices: &mut Choices) -> Option<Case> {
        None
    }

    fn can_grow(&self) -> bool {
        false
    }

    /// A case about twice as large, made of the same material.
    fn grow(&self, _case: &Case, _choices: &mut Choices) -> Option<Case> {
        None
    }

    /// Notes what happens in a case.
    fn observe(&self, _case: &Case, features: &mut Features) {
        features.has_no_observer = true;
    }

    /// Puts cases in the order of a plain program's work on them, from 0 to 1. A search goes by measured time instead.
    fn load(&self, case: &Case) -> f64 {
        case.text().len() as f64 / MAX_INPUT as f64
    }

    /// How near the case comes to the problem's limits, where 1 is the largest legal input.
    fn fullness(&self, _case: &Case) -> f64 {
        1.0
    }

    /// Whether the case is larger than the user has said that the reference can manage.
    fn is_beyond_reference(&self, _case: &Case) -> bool {
        false
    }

    /// Why even the largest cases so far stay below the problem's limits, if they do.
    fn short_of_limits(&self, _cap: Cap) -> Option<String> {
        None
    }

    /// Each way in which a case goes beyond what is known to be legal.
    fn assumptions(&self, _case: &Case) -> Vec<String> {
        Vec::new()
    }

    /// How a failing case is shrunk, if that is worse than usual.
    fn how_it_shrinks(&self) -> Option<String> {
        None
    }
}
