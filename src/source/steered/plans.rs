//! What a shape and a scale mean for a steered generator: a cap for each of its sites.

use super::program::{Site, SteeredProgram};
use super::request::{Cap, Request};
use crate::model::{Choices, Plan, Scale, Shape};

pub const SHAPES: [Shape; 3] = [
    Shape::new(
        "generator",
        "what the generator gives, with only its sizes steered",
    ),
    Shape::new(
        "small-values",
        "its other draws are among a few small values",
    ),
    Shape::new(
        "mixed-values",
        "each place in it draws small values, the largest ones, or freely",
    ),
];

/// The generator's argument, and the seed of its draws. Some generators take their size from the first.
pub fn seeds(plan: Plan, choices: &mut Choices) -> (u64, u64) {
    let most = if plan.scale == Scale::Tiny {
        100
    } else {
        10_000
    };
    (choices.within(1..=most) as u64, choices.seed() >> 1)
}

pub fn request_for(steered: &SteeredProgram, plan: Plan, choices: &mut Choices) -> Request {
    let is_plain = plan.shape == 0;
    let size_cap: Cap = match plan.scale {
        Scale::Tiny => choices.number(2..=4),
        // A generator that was written for stress tests has small sizes already.
        Scale::Small | Scale::Medium if steered.is_small() && choices.chance(60) => 0,
        Scale::Small => choices.number(4..=12),
        Scale::Medium => choices.number(12..=100),
        Scale::Wide | Scale::Long => 0,
        Scale::Largest => -1,
    };
    let size_cap = match plan.cap {
        crate::model::Cap::Size(most) if size_cap <= 0 || size_cap > most.into() => most.into(),
        _ => size_cap,
    };
    if size_cap == 0 && is_plain {
        let (argument, seed) = seeds(plan, choices);
        return SteeredProgram::free(argument, seed);
    }
    with_caps(steered, size_cap, plan.shape, choices)
}

pub fn with_caps(
    steered: &SteeredProgram,
    size_cap: Cap,
    shape: usize,
    choices: &mut Choices,
) -> Request {
    let few = choices.pick(&[2, 3, 3, 4, 5, 8, 12]);
    let mut cap_of = |site: &Site| match shape {
        // The top of a raw draw's range is no particular size, and a choice between kinds of line is no size at all.
        _ if site.is_size && size_cap < 0 && (site.is_raw() || site.span < 4) => 0,
        _ if site.is_size => size_cap,
        0 => 0,
        _ if site.is_raw() && choices.chance(50) => 0,
        1 => few,
        _ => choices.pick(&[0, 0, few, few, 2, -1, -few]),
    };
    let caps = steered
        .sites
        .iter()
        .map(|site| (site.label, cap_of(site)))
        .collect();
    let most_draws = match size_cap {
        1..=12 => 5000 + steered.usual_draws.min(20_000),
        _ => 20_000 + 16 * steered.usual_draws,
    };
    let argument = choices.within(
        1..=if size_cap > 0 {
            4 * size_cap as usize
        } else {
            10_000
        },
    ) as u64;
    Request {
        caps,
        most_draws,
        ..SteeredProgram::free(argument, choices.seed() >> 1)
    }
}
