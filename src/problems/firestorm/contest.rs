//! Firestorm as a contest sets it.

use std::time::Duration;

use super::case::Case;
use super::problem::{Firestorm, LONE_CELL, ends_in_a_lone_cell};
use super::{draw, mistakes, reference, slips};
use crate::adapter::Extras;
use crate::model::{Error, Film, Limits, Package, Snapshot, Sources, Span, Trace};
use crate::problem::Problem;
use crate::problems::built_in::{self, BuiltIn, Contest};

const STATEMENT: &str = include_str!("statement.txt");

pub const FIRESTORM: BuiltIn = BuiltIn {
    name: "firestorm",
    alias: "20058",
    problem,
    package,
};

fn problem() -> Result<Problem, Error> {
    let contest = Contest {
        definition: &Firestorm,
        extras: &Extras {
            dimensions,
            spans,
            is_disputed: ends_in_a_lone_cell,
        },
        limits: Limits {
            time: Duration::from_secs(1),
            megabytes: 512,
            is_time_stated: true,
        },
        rules: format!(
            "{STATEMENT}\n# Disputed\n\nWhere the largest lump is one cell, an output of 0 is disputed, not wrong: {LONE_CELL}.\n"
        ),
        samples: [include_str!("sample-1.in"), include_str!("sample-2.in")],
        mistakes: mistakes::catalogue(),
        draw: film,
        observe_slips: slips::observe,
    };
    contest.problem()
}

fn dimensions(case: &Case) -> String {
    format!("N = {}, Q = {}", case.order(), case.levels().len())
}

fn spans(case: &Case) -> Vec<Span> {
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

fn package() -> Package {
    built_in::package(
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
    )
}

fn film(case: &Case, trace: Option<&[Snapshot]>) -> Film {
    match trace {
        Some(trace) => draw::draw(case, trace),
        None => draw::draw(case, &Trace::record(|trace| reference::play(case, trace)).0),
    }
}
