//! The trait behind every command.

use std::path::PathBuf;

use super::film::Film;
use super::limits::Limits;
use super::mistake::{Mistake, Variant};
use super::package::{Package, Protocol};
use super::span::Span;
use super::submission::{ProgramFile, Submissions};
use crate::model::{Choices, Cost, Error, Features, Problem, Reader, Ruling, Snapshot, Trial};

/// How much a right output may differ from the reference's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    SameTokens,
    /// Its numbers may have other digits, and more of them.
    CloseNumbers,
    /// A checker decides.
    AnyForm,
}

/// Why a case may be illegal although nothing objects to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// Shrinking keeps the description's rules, but the generator may have more.
    Shrinking,
    /// The format is guessed from samples.
    Guess,
    /// The same, and the guess is in `problem.toml`.
    StatedGuess,
}

/// One of a package's tests, and its input's file if that stays where it is.
pub struct OwnTest<'a, P: Problem> {
    pub name: String,
    pub trial: Trial<'a, P>,
    pub file: Option<PathBuf>,
}

/// A problem as a contest sets it: with limits, a statement and a package, and perhaps known mistakes and pictures.
pub trait Contest: Problem + Sized {
    fn limits(&self) -> Limits;

    /// The rules, for `info`.
    fn rules(&self) -> String;

    /// The case's dimensions, such as `N = 5, M = 1`.
    fn dimensions(&self, case: &Self::Case) -> String;

    /// How far each of the case's limited quantities goes.
    fn spans(&self, case: &Self::Case) -> Vec<Span>;

    /// Marks the situations in which a slip would change the case's answer. It may take some runs of the reference.
    fn observe_slips(&self, _case: &Self::Case, _features: &mut Features) {}

    /// The inputs that the statement shows, each with its name.
    fn samples(&self) -> Result<Vec<(String, Trial<'_, Self>)>, Error>;

    /// What a search starts from: the samples, and a package's other tests.
    fn known_cases(&self) -> Result<Vec<(String, Trial<'_, Self>)>, Error> {
        self.samples()
    }

    /// `None` unless it is a judge package.
    fn submissions(&self) -> Option<&Submissions> {
        None
    }

    /// Gives `take` each of a package's tests, in order.
    fn each_own_test<'a>(
        &'a self,
        _take: &mut dyn FnMut(OwnTest<'a, Self>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// How near a case comes to the problem's limits, where 1 is the largest legal input.
    fn fullness(&self, case: &Self::Case) -> f64 {
        self.load(case)
    }

    /// Why even the largest generated cases so far stay below the problem's limits, if they do.
    fn short_of_limits(&self) -> Option<String> {
        None
    }

    /// Whether a case is larger than the user has said that the reference can manage.
    fn is_beyond_reference(&self, _case: &Self::Case) -> bool {
        false
    }

    /// The same problem with cases as large as its limits allow, if it has smaller bounds for its reference's sake.
    fn at_its_limits(&self) -> Option<Self> {
        None
    }

    fn doubt(&self) -> Option<Doubt> {
        None
    }

    /// The description, if it is a guess.
    fn guess(&self) -> Option<&str> {
        None
    }

    /// Whether anything can say that an input is illegal.
    fn knows_its_rules(&self) -> bool {
        true
    }

    /// Whether a search may use a mutant that the problem has no objection to.
    fn mutations_are_legal(&self) -> bool {
        true
    }

    /// A case with this text, which is an edit of `parent`'s, or else as near to it as the format allows.
    fn case_like(
        &self,
        _parent: &Self::Case,
        text: &str,
        _choices: &mut Choices,
    ) -> Option<Self::Case> {
        let mut reader = Reader::new(text);
        let case = self.read(&mut reader).ok()?;
        reader.finish().ok().map(|_| case)
    }

    /// What it costs to make a case and see that it is legal.
    fn generation_cost(&self) -> Cost {
        Cost::Free
    }

    /// A case about twice as large, made of the same material.
    fn grow(&self, _case: &Self::Case, _choices: &mut Choices) -> Option<Self::Case> {
        None
    }

    /// The reference's file, if it is a program.
    fn reference_source(&self) -> Option<&ProgramFile> {
        None
    }

    /// The trial with a fresh process's answer, if that differs from the answer that it has.
    fn with_fresh_answer(&self, _trial: &Trial<Self>) -> Result<Option<Trial<'_, Self>>, Error> {
        Ok(None)
    }

    fn strictness(&self) -> Strictness {
        Strictness::SameTokens
    }

    /// `None` until a checker has been asked about an output.
    fn checker_protocol(&self) -> Option<Protocol> {
        None
    }

    /// The most CPU time that the accepted solution of a package has been seen to take.
    fn slowest_accepted_run(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }

    fn package(&self) -> Result<Package, Error>;

    /// Rules on an output when no right answer is known.
    fn check_without_answer(&self, _case: &Self::Case, _actual: &str) -> Result<Ruling, Error> {
        Ok(Ruling::Accepted)
    }

    /// Whether `expected` has a rival under another reading of the rules.
    fn is_disputed(&self, _expected: &str) -> bool {
        false
    }

    /// Checks the problem's own parts against each other before any work relies on them.
    fn check_itself(&self) -> Result<(), Error> {
        Ok(())
    }

    /// What the user should know before a search starts.
    fn preamble(&self) -> Vec<String> {
        Vec::new()
    }

    /// How a failing case is shrunk, if that is worse than usual.
    fn how_it_shrinks(&self) -> Option<String> {
        None
    }

    /// How many guessed inputs were skipped because the reference failed on them.
    fn unanswered(&self) -> u64 {
        0
    }

    /// What the user should know about the problem's files.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    fn mistakes(&self) -> Vec<Mistake<Self::Case>> {
        Vec::new()
    }

    fn mistake_variants(&self) -> Vec<Variant<Self::Case>> {
        Vec::new()
    }

    /// Pictures of the reference's run, or of the run that left `trace`.
    fn draw(&self, _case: &Self::Case, _trace: Option<&[Snapshot]>) -> Option<Film> {
        None
    }
}
