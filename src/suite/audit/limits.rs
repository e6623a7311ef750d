//! The limits that no test reaches. Each is shown by a legal input that goes further.

use crate::model::{Cap, Choices, Error, Legality, Plan, Scale, Span};
use crate::problem::{Problem, Trial};
use crate::search::Space;
use crate::suite::test::Test;

/// How many tiny, small, medium, wide, long and largest cases are searched for the limits.
const CASES: [usize; 6] = [120, 120, 16, 3, 3, 8];

fn widen(known: &mut Vec<Span>, more: Vec<Span>) {
    for span in more {
        match known.iter_mut().find(|own| own.name == span.name) {
            Some(own) => {
                (own.least, own.most) = (own.least.min(span.least), own.most.max(span.most))
            }
            None => known.push(span),
        }
    }
}

/// A sentence for each.
pub fn unreached_limits(
    problem: &Problem,
    tests: &[Test],
    seed: u64,
) -> Result<Vec<String>, Error> {
    // The limits of a guess are not the problem's.
    if problem.source.legality() == Legality::Guessed
        || (problem.source.legality() == Legality::Statement
            && problem.about.unknown_limits.is_some())
    {
        return Ok(Vec::new());
    }
    let (mut tested, mut legal, mut knows_every_field) = (Vec::new(), Vec::new(), true);
    for test in tests {
        let spans = test.held.trial()?.case.spans();
        knows_every_field &= spans.iter().any(|span| !span.is_rough);
        widen(&mut tested, spans);
    }
    let choices = &mut Choices::seeded(seed);
    let shapes = Space::new(problem)?.shapes;
    for (scale, cases) in Scale::ALL.into_iter().zip(CASES) {
        for turn in 0..cases {
            let plan = Plan {
                cap: Cap::Lifted,
                ..Plan::new(turn % shapes, scale)
            };
            let trial = Trial::generate(problem, plan, choices)?;
            let (spans, mut wider) = (trial.case.spans(), legal.clone());
            widen(&mut wider, spans);
            // A validator costs a run, so it is asked only about a case that goes further.
            if wider != legal && trial.objection()?.is_none() {
                legal = wider;
            }
        }
    }
    let mut lines = Vec::new();
    for span in legal
        .iter()
        .filter(|span| knows_every_field || span.is_rough)
    {
        let (name, spell) = (&span.name, |value| span.spell(value));
        let Some(own) = tested.iter().find(|own| own.name == span.name) else {
            lines.push(format!("no test has any {name}"));
            continue;
        };
        if span.least < own.least && !span.is_rough {
            lines.push(format!(
                "{name} can be {}, but is at least {} in every test",
                spell(span.least),
                spell(own.least)
            ));
        }
        let to_reach = if span.is_rough {
            span.most / 2
        } else {
            span.most
        };
        if to_reach > own.most {
            lines.push(format!(
                "{name} can be {}, but is at most {} in every test",
                spell(span.most),
                spell(own.most)
            ));
        }
    }
    Ok(lines)
}
