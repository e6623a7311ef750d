//! The trait by which a library user describes a problem. `source/adapter.rs` brings it to the engine.

use counterspell_check::Choices;
use counterspell_check::internal::Error;

use super::features::Features;
use super::illegal::Illegal;
use super::plan::{Plan, Shape};
use super::reader::Reader;
use super::shrinker::Shrinker;
use super::solver::Solver;
use super::verdict::Ruling;

/// A case's place in the shrinker's order: compared item by item, most important first.
pub type Size = Vec<u64>;

/// A task with legal inputs and a trusted way to answer them.
pub trait Problem: Sync {
    /// One input. Let its constructors check the rules, so that none can be illegal.
    type Case: Clone + Send + Sync;

    /// A short name; also the problem's folder in a corpus.
    fn name(&self) -> &str;

    /// Reads one case, and blames the place where the text breaks a rule.
    fn read(&self, input: &mut Reader) -> Result<Self::Case, Illegal>;

    /// Writes a case in the judge's exact layout.
    fn write(&self, case: &Self::Case) -> String;

    /// Builds a case, taking every decision from `choices`.
    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Self::Case, Error>;

    /// The reference's answer, as a judge expects it.
    fn answer(&self, case: &Self::Case) -> Result<String, Error>;

    /// Orders cases for shrinking. The first two items should be the case's main dimensions.
    ///
    /// By default a case is smaller if its text has fewer words, then fewer bytes, then lower ones.
    fn size(&self, case: &Self::Case) -> Size {
        let text = self.write(case);
        let lengths = [text.split_whitespace().count(), text.len()].map(|length| length as u64);
        lengths
            .into_iter()
            .chain(text.bytes().map(u64::from))
            .collect()
    }

    /// Offers simpler cases. Called again and again, until nothing changes.
    ///
    /// By default the choices that [`generate`](Self::generate) made are simplified. A stored or mutated case has none
    /// behind it, and gives way only to a smaller generated case that fails too.
    fn simplify(&self, shrinker: &mut Shrinker<Self::Case>) {
        shrinker.0.simplify_choices();
    }

    /// Why a case is illegal after all, for rules that `Case` does not enforce by itself.
    fn objection(&self, _case: &Self::Case) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// Rules on an output. By default its tokens must be the reference's.
    fn check(&self, _case: &Self::Case, expected: &str, actual: &str) -> Result<Ruling, Error> {
        Ok(Ruling::by_tokens(expected, actual))
    }

    /// The problem's own optimized solvers, fastest last.
    fn solvers(&self) -> Vec<Solver<Self::Case>> {
        Vec::new()
    }

    /// The families of cases that [`generate`](Self::generate) knows.
    fn shapes(&self) -> Vec<Shape> {
        vec![Shape::new("random", "whatever the generator gives")]
    }

    /// Notes what happens in a case. With features, a hunt searches for cases that show new ones.
    fn observe(&self, _case: &Self::Case, features: &mut Features) {
        features.has_no_observer = true;
    }

    /// A case that differs a little, for that search.
    fn mutate(&self, _case: &Self::Case, _choices: &mut Choices) -> Option<Self::Case> {
        None
    }

    /// A plain program's work on this case, where 1 is its work on the largest. This is no part of the public API.
    #[doc(hidden)]
    fn load(&self, _case: &Self::Case) -> f64 {
        0.0
    }
}
