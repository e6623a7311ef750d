//! Makes a problem of a built-in definition and what a contest adds to it.

use std::sync::Arc;

use super::catalogue::Catalogue;
use crate::adapter::{self, Extras, typed_case};
use crate::model::input::parse;
use crate::model::{
    Case, Error, Features, Film, Judging, Limits, Package, Problem as Definition, Snapshot,
    Sources, Trace,
};
use crate::problem::{KnownTest, Problem};

/// A built-in problem, before it is put together.
pub struct BuiltIn {
    pub name: &'static str,
    /// Its number on Baekjoon Online Judge, where it comes from.
    pub alias: &'static str,
    pub problem: fn() -> Result<Problem, Error>,
    pub package: fn() -> Package,
}

/// `S` names the stages that a known mistake may swap.
pub struct Contest<P: Definition + 'static, S> {
    pub definition: &'static P,
    pub extras: &'static Extras<P::Case>,
    pub limits: Limits,
    pub rules: String,
    pub samples: [&'static str; 2],
    pub mistakes: Catalogue<S, P::Case>,
    pub draw: fn(&P::Case, Option<&[Snapshot]>) -> Film,
    pub observe_slips: fn(&P::Case, &mut Features),
}

impl<P: Definition, S: Copy + Send + Sync + 'static> Contest<P, S> {
    pub fn problem(self) -> Result<Problem, Error> {
        let mut problem = adapter::lasting(self.definition, Some(self.extras));
        for (number, input) in (1..).zip(self.samples) {
            problem.tests.push(KnownTest {
                name: format!("sample {number}"),
                case: parse(&*problem.source, input).map_err(Error::new)?.case,
                is_sample: true,
            });
        }
        (problem.limits, problem.about.rules) = (self.limits, self.rules);
        let (draw, observe_slips, play) = (self.draw, self.observe_slips, self.mistakes.play);
        let player = |stages: Vec<S>| {
            Arc::new(move |case: &Case, trace: &mut Trace| {
                play(&stages, typed_case::<P>(case), trace)
            }) as _
        };
        let catalogue = &mut problem.catalogue;
        catalogue.mistakes = self.mistakes.mistakes(player);
        catalogue.variants = self.mistakes.variants(player);
        catalogue.draw = Some(Box::new(move |case, trace| {
            draw(typed_case::<P>(case), trace)
        }));
        catalogue.observe_slips = Some(Box::new(move |case, features| {
            observe_slips(typed_case::<P>(case), features)
        }));
        Ok(problem)
    }
}

pub fn package(
    title: &str,
    statement: &str,
    layout: &str,
    right: Sources,
    wrong: Sources,
) -> Package {
    Package {
        title: title.to_owned(),
        statement: Some(statement.to_owned()),
        // The package formats have no name for MIT or Apache-2.0.
        licence: Some((
            "permission".to_owned(),
            "The counterspell authors (MIT OR Apache-2.0)".to_owned(),
        )),
        layout: Some(layout.to_owned()),
        validator: None,
        judging: Judging::Tokens,
        accepted: vec![right],
        wrong: vec![wrong],
    }
}
