//! Firestorm as a contest sets it.

use std::time::Duration;

use super::case::Case;
use super::problem::{Firestorm, LONE_CELL, ends_in_a_lone_cell};
use super::{draw, mistakes, reference, slips};
use crate::contest::{Contest, Film, Limits, Mistake, Package, Sources, Span, Variant};
use crate::model::{Error, Features, Snapshot, Trace, Trial};
use crate::problems::built_in;

const STATEMENT: &str = include_str!("statement.txt");

impl Contest for Firestorm {
    fn limits(&self) -> Limits {
        Limits {
            time: Duration::from_secs(1),
            megabytes: 512,
        }
    }

    fn rules(&self) -> String {
        format!(
            "{STATEMENT}\n# Disputed\n\nWhere the largest lump is one cell, an output of 0 is disputed, not wrong: {LONE_CELL}.\n"
        )
    }

    fn dimensions(&self, case: &Case) -> String {
        format!("N = {}, Q = {}", case.order(), case.levels().len())
    }

    fn spans(&self, case: &Case) -> Vec<Span> {
        let spans = [
            Span::of("N", [case.order().into()]),
            Span::of("Q", [case.levels().len() as i64]),
            Span::of(
                "an amount of ice",
                case.ice().iter().map(|&amount| amount.into()),
            ),
            Span::of("L", case.levels().iter().map(|&level| level.into())),
        ];
        spans.into_iter().flatten().collect()
    }

    fn observe_slips(&self, case: &Case, features: &mut Features) {
        slips::observe(case, features);
    }

    fn samples(&self) -> Result<Vec<(String, Trial<'_, Self>)>, Error> {
        built_in::samples(
            self,
            [include_str!("sample-1.in"), include_str!("sample-2.in")],
        )
    }

    fn package(&self) -> Result<Package, Error> {
        Ok(built_in::package(
            "Firestorm",
            STATEMENT,
            include_str!("layout.inc"),
            Sources::single(
                "right.cpp",
                include_str!("../../../examples/firestorm/right.cpp"),
            ),
            Sources::single(
                "empty_start.cpp",
                include_str!("../../../examples/firestorm/wrong/empty_start.cpp"),
            ),
        ))
    }

    fn is_disputed(&self, expected: &str) -> bool {
        ends_in_a_lone_cell(expected)
    }

    fn mistakes(&self) -> Vec<Mistake<Case>> {
        mistakes::catalogue().mistakes()
    }

    fn mistake_variants(&self) -> Vec<Variant<Case>> {
        mistakes::catalogue().variants()
    }

    fn draw(&self, case: &Case, trace: Option<&[Snapshot]>) -> Option<Film> {
        Some(match trace {
            Some(trace) => draw::draw(case, trace),
            None => draw::draw(case, &Trace::record(|trace| reference::play(case, trace)).0),
        })
    }
}
