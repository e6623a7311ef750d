//! Compares what a statement says with what a validator enforces.
//!
//! Every example agrees with the statement's draft. So an input beyond it that the validator accepts shows a missing check.
//! A validator that stops short of a bound is weaker evidence, unless there is no other rule that could hold the value there.

use super::draft::Draft;
use super::examples::{is_read, usable};
use super::probe::{Answer, Prober};
use super::range::{Bound, Origin, Side};
use crate::model::Disagreement;

/// `is_whole` says that all of the statement was read, and all of the validator learnt. Only then is a narrow validator named.
pub fn between(
    stated: &Draft,
    learnt: &Draft,
    prober: &Prober,
    is_whole: bool,
) -> Vec<Disagreement> {
    let has_only_bounds = learnt.rules.is_empty() && learnt.volumes.is_empty();
    let (mut found, Some(description)) = (Vec::new(), usable(stated)) else {
        return Vec::new();
    };
    for (&quantity, range) in &stated.ranges {
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| range.end(side).origin == Origin::Statement)
        {
            let (bound, Some(own)) = (&range.end(side).bound, learnt.ranges.get(&quantity)) else {
                continue;
            };
            let own = own.end(side);
            let (name, places) = (stated.name_of(quantity), stated.places(quantity));
            let claim = format!(
                "the statement says that {name} is at {} {}",
                if side == Side::Low { "least" } else { "most" },
                bound.written(places)
            );
            let beyond = match bound {
                _ if own.bound == *bound && own.origin == Origin::Validator => continue,
                Bound::Number(number) => {
                    Bound::Number(number.saturating_add(side.sign() * range.step))
                }
                Bound::Expression(text) => Bound::Expression(format!("{text}{:+}", side.sign())),
            };
            if let Answer::Accepted(input) = prober.allows(learnt, quantity, &beyond)
                && !is_read(&description, &input)
            {
                found.push(Disagreement {
                    message: format!(
                        "{claim}, but the validators accept {}",
                        beyond.written(places)
                    ),
                    input: Some(input),
                    // The draft does not keep whether a bound on a real number is strict, or how many places it may have.
                    is_certain: places == 0,
                });
            } else if is_whole
                && own
                    .bound
                    .number()
                    .zip(bound.number())
                    .is_some_and(|(own, stated)| stated.cmp(&own) as i64 == side.sign())
                && matches!(prober.allows(learnt, quantity, bound), Answer::Refused)
            {
                found.push(Disagreement {
                    message: format!(
                        "{claim}, but the validators took no input beyond {}",
                        own.bound.written(places)
                    ),
                    input: None,
                    is_certain: has_only_bounds
                        && places == 0
                        && learnt.ranges[&quantity].step == 1,
                });
            }
        }
    }
    for rule in stated
        .rules
        .iter()
        .filter(|rule| rule.origin == Origin::Statement)
    {
        let mut strict = learnt.clone();
        strict.add_rule(rule.after, rule.text.clone(), rule.origin);
        let Some(strict) = usable(&strict).filter(|_| strict.rules.len() > learnt.rules.len())
        else {
            continue;
        };
        if let Answer::Accepted(input) = prober.accepts_any(learnt, &|text| !is_read(&strict, text))
        {
            found.push(Disagreement {
                message: format!("the statement seems to say `{}`, as every test has it, but the validators do not check that", rule.text),
                input: Some(input),
                is_certain: false,
            });
        }
    }
    found
}
