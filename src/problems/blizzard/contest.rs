//! Blizzard as a contest sets it.

use std::time::Duration;

use super::case::Case;
use super::problem::Blizzard;
use super::{draw, mistakes, reference};
use crate::contest::{Contest, Film, Limits, Mistake, Package, Sources, Span, Variant};
use crate::model::{Error, Snapshot, Trace, Trial};
use crate::problems::built_in;

const STATEMENT: &str = include_str!("statement.txt");

impl Contest for Blizzard {
    fn limits(&self) -> Limits {
        Limits {
            time: Duration::from_secs(1),
            megabytes: 1024,
        }
    }

    fn rules(&self) -> String {
        STATEMENT.to_owned()
    }

    fn dimensions(&self, case: &Case) -> String {
        format!("N = {}, M = {}", case.side(), case.spells().len())
    }

    fn spans(&self, case: &Case) -> Vec<Span> {
        let spans = [
            Span::of("N", [case.side() as i64]),
            Span::of("M", [case.spells().len() as i64]),
            Span::of("the number of marbles", [case.marbles().len() as i64]),
            Span::of("s", case.spells().iter().map(|spell| spell.reach as i64)),
        ];
        spans.into_iter().flatten().collect()
    }

    fn samples(&self) -> Result<Vec<(String, Trial<'_, Self>)>, Error> {
        built_in::samples(
            self,
            [include_str!("sample-1.in"), include_str!("sample-2.in")],
        )
    }

    fn package(&self) -> Result<Package, Error> {
        Ok(built_in::package(
            "Blizzard",
            STATEMENT,
            include_str!("layout.inc"),
            Sources::single(
                "right.cpp",
                include_str!("../../../examples/blizzard/right.cpp"),
            ),
            Sources::single(
                "eager_stack.cpp",
                include_str!("../../../examples/blizzard/wrong/eager_stack.cpp"),
            ),
        ))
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
