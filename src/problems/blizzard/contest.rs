//! Blizzard as a contest sets it.

use std::time::Duration;

use super::case::Case;
use super::problem::Blizzard;
use super::{draw, mistakes, reference};
use crate::adapter::Extras;
use crate::model::{Error, Film, Limits, Package, Snapshot, Sources, Span, Trace};
use crate::problem::Problem;
use crate::problems::built_in::{self, BuiltIn, Contest};

const STATEMENT: &str = include_str!("statement.txt");

pub const BLIZZARD: BuiltIn = BuiltIn {
    name: "blizzard",
    alias: "21611",
    problem,
    package,
};

fn problem() -> Result<Problem, Error> {
    let contest = Contest {
        definition: &Blizzard,
        extras: &Extras {
            dimensions,
            spans,
            is_disputed: |_| false,
        },
        limits: Limits {
            time: Duration::from_secs(1),
            megabytes: 1024,
            is_time_stated: true,
        },
        rules: STATEMENT.to_owned(),
        samples: [include_str!("sample-1.in"), include_str!("sample-2.in")],
        mistakes: mistakes::catalogue(),
        draw: film,
        observe_slips: |_, _| {},
    };
    contest.problem()
}

fn dimensions(case: &Case) -> String {
    format!("N = {}, M = {}", case.side(), case.spells().len())
}

fn spans(case: &Case) -> Vec<Span> {
    let spans = [
        Span::of("N", [case.side() as i64]),
        Span::of("M", [case.spells().len() as i64]),
        Span::of("the number of marbles", [case.marbles().len() as i64]),
        Span::of("s", case.spells().iter().map(|spell| spell.reach as i64)),
    ];
    spans.into_iter().flatten().collect()
}

fn package() -> Package {
    built_in::package(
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
    )
}

fn film(case: &Case, trace: Option<&[Snapshot]>) -> Film {
    match trace {
        Some(trace) => draw::draw(case, trace),
        None => draw::draw(case, &Trace::record(|trace| reference::play(case, trace)).0),
    }
}
