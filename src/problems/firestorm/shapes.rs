//! Generators. Most shapes say what should be left at the end, and turn that backwards through the levels.

use super::case::{Case, MAX_ICE, MAX_ORDER, MAX_ROUNDS};
use super::grid::{reflected, round, turned, unturned};
use super::patterns::{self, Outline};
use crate::model::{Choices, Plan, Scale, Shape};

type Build = fn(&mut Draft, &mut Choices) -> Vec<u8>;

pub const SHAPES: [(Shape, Build); 21] = [
    (
        Shape::new("uniform", "random amounts and random levels"),
        uniform,
    ),
    (
        Shape::new("thin", "amounts so low that cells vanish in every round"),
        thin,
    ),
    (
        Shape::new("solid", "no empty cell, often with the most ice allowed"),
        solid,
    ),
    (
        Shape::new("powers", "amounts just around the powers of two"),
        powers,
    ),
    (
        Shape::new("round-sums", "every block's ice adds up to a power of two"),
        round_sums,
    ),
    (
        Shape::new(
            "total-melt",
            "the last ice goes in, just before or just after the last round",
        ),
        total_melt,
    ),
    (
        Shape::new(
            "late-thaw",
            "a solid board in which holes open only near the end",
        ),
        late_thaw,
    ),
    (
        Shape::new(
            "mosaic",
            "blocks that are empty, sparse, dense or solid, each with amounts of its own",
        ),
        mosaic,
    ),
    (
        Shape::new(
            "symmetric",
            "blocks that a mirror or a turn leaves as they are, and blocks that are all alike",
        ),
        symmetric,
    ),
    (
        Shape::new(
            "fractal",
            "a lump whose branches all end at the same distance",
        ),
        |draft, choices| draft.ending_as(patterns::fractal, choices),
    ),
    (
        Shape::new("scattered", "lumps of every size and form"),
        |draft, choices| {
            draft.ending_as(
                |side, choices| patterns::scattered(side, choices.within(15..=85), choices),
                choices,
            )
        },
    ),
    (
        Shape::new("spiral", "one lump wound around the centre"),
        |draft, choices| draft.ending_as(patterns::spiral, choices),
    ),
    (
        Shape::new("snake", "one lump, as long as the board allows"),
        |draft, choices| draft.ending_as(patterns::snake, choices),
    ),
    (
        Shape::new("meander", "one lump that doubles back as often as it can"),
        |draft, choices| draft.ending_as(patterns::meander, choices),
    ),
    (
        Shape::new("comb", "teeth that meet only at their spine"),
        |draft, choices| draft.ending_as(patterns::comb, choices),
    ),
    (
        Shape::new("tree", "one lump that branches everywhere"),
        |draft, choices| draft.ending_as(patterns::tree, choices),
    ),
    (
        Shape::new("islands", "as many lumps as fit"),
        |draft, choices| draft.ending_as(patterns::islands, choices),
    ),
    (
        Shape::new("ties", "a few lumps of equal or nearly equal size"),
        |draft, choices| draft.ending_as(patterns::rivals, choices),
    ),
    (
        Shape::new(
            "cracked",
            "nearly solid, with a piece cut off by the fewest holes",
        ),
        |draft, choices| draft.ending_as(patterns::cracked, choices),
    ),
    (
        Shape::new("rim", "ice along opposite edges"),
        |draft, choices| draft.ending_as(patterns::rim, choices),
    ),
    (
        Shape::new("patch", "a little ice, often in the last corner"),
        |draft, choices| draft.ending_as(patterns::patch, choices),
    ),
];

pub struct Draft {
    side: usize,
    levels: Vec<u8>,
}

pub fn generate(plan: Plan, choices: &mut Choices) -> Option<Case> {
    let (order, rounds) = match plan.scale {
        Scale::Tiny => (2, choices.pick(&[1, 1, 1, 2, 2, 3])),
        Scale::Small => (
            choices.pick(&[2, 2, 3, 3, 3]),
            choices.pick(&[1, 1, 2, 2, 3, 4, 5, 8]),
        ),
        Scale::Medium if choices.chance(40) => (choices.pick(&[2, 3, 3]), choices.within(9..=260)),
        Scale::Medium => (
            choices.pick(&[4, 4, 5]),
            choices.pick(&[1, 2, 3, 5, 8, 12, 24]),
        ),
        Scale::Wide => (MAX_ORDER, choices.pick(&[1, 1, 2, 3, 5, 9])),
        Scale::Long => (choices.pick(&[3, 3, 3, 4, 4, 4, 5]), MAX_ROUNDS),
        Scale::Largest => (MAX_ORDER, MAX_ROUNDS),
    };
    let mut draft = Draft {
        side: 1 << order,
        levels: levels(order, rounds, choices),
    };
    // Any hole wears a board down in a few hundred rounds, and an empty board hides every fault.
    let outlasts = rounds > 100 && plan.shape != 0 && choices.chance(85);
    let build = if outlasts {
        choices.pick(&[late_thaw as Build, long_thaw])
    } else {
        SHAPES[plan.shape].1
    };
    let ice = build(&mut draft, choices);
    if plan.scale == Scale::Medium && choices.chance(85) {
        draft.stop_while_icy(&ice, choices);
    }
    Case::new(order, ice, draft.levels)
}

fn levels(order: u8, rounds: usize, choices: &mut Choices) -> Vec<u8> {
    let allowed = choices.swarm(&(0..=order).collect::<Vec<_>>());
    let repeats = choices.pick(&[0, 0, 50, 90, 98]);
    let mut levels = vec![choices.pick(&allowed)];
    for step in 1..rounds {
        levels.push(if choices.chance(repeats) {
            levels[step - 1]
        } else {
            choices.pick(&allowed)
        });
    }
    levels
}

impl Draft {
    fn filled(&self, amount: impl FnMut() -> usize) -> Vec<u8> {
        std::iter::repeat_with(amount)
            .take(self.side * self.side)
            .map(|amount| amount.min(MAX_ICE.into()) as u8)
            .collect()
    }

    /// Makes the first turn one of blocks, mostly the largest, and returns their side. Turning the whole board never shows.
    fn open_with_blocks(&mut self, choices: &mut Choices) -> usize {
        let largest = self.side.ilog2() as usize - 1;
        self.levels[0] = if choices.chance(60) {
            largest
        } else {
            choices.within(1..=largest)
        } as u8;
        1 << self.levels[0]
    }

    /// A board whose icy cells at the end are the outline's: they have more ice than there are rounds.
    fn ending_as(
        &self,
        outline: fn(usize, &mut Choices) -> Outline,
        choices: &mut Choices,
    ) -> Vec<u8> {
        let outline = patterns::reoriented(outline(self.side, choices), self.side, choices);
        let rounds = self.levels.len();
        let (spare, litter) = (choices.pick(&[0, 2, 2, 100]), choices.pick(&[0, 0, 0, 10]));
        let mut icy = outline.into_iter();
        let ice = self.filled(|| match icy.next() {
            Some(true) => choices.within(rounds + 1..=(rounds + 1 + spare).min(MAX_ICE.into())),
            _ => usize::from(litter > 0 && choices.chance(litter)),
        });
        unturned(ice, self.side, &self.levels)
    }

    /// How many rounds leave some ice, unless all do.
    fn lifetime(&self, ice: &[u8]) -> Option<usize> {
        let mut ice = ice.to_vec();
        self.levels.iter().position(|&level| {
            ice = round(&ice, self.side, level);
            ice.iter().all(|&amount| amount == 0)
        })
    }

    fn stop_while_icy(&mut self, ice: &[u8], choices: &mut Choices) {
        if let Some(rounds) = self.lifetime(ice) {
            self.levels
                .truncate(choices.within(rounds / 2..=rounds).max(1));
        }
    }
}

fn uniform(draft: &mut Draft, choices: &mut Choices) -> Vec<u8> {
    draft.filled(|| choices.within(0..=MAX_ICE.into()))
}

fn thin(draft: &mut Draft, choices: &mut Choices) -> Vec<u8> {
    let (most, holes) = (
        choices.within(1..=draft.levels.len() + 2),
        choices.pick(&[0, 5, 15, 40]),
    );
    draft.filled(|| {
        if choices.chance(holes) {
            0
        } else {
            choices.within(1..=most)
        }
    })
}

fn mosaic(draft: &mut Draft, choices: &mut Choices) -> Vec<u8> {
    let (side, rounds) = (draft.side, draft.levels.len());
    let block = (side / choices.pick(&[2, 4, 8])).max(2);
    let densities = choices.swarm(&[0, 4, 10, 30, 60, 85, 100]);
    let tiles: Vec<(usize, usize)> = (0..(side / block).pow(2))
        .map(|_| {
            (
                choices.pick(&densities),
                choices.pick(&[2, rounds + 1, 2 * rounds, 100]),
            )
        })
        .collect();
    let mut cells = 0..;
    draft.filled(|| {
        let cell = cells.next().unwrap_or(0);
        let (density, most) = tiles[cell / side / block * (side / block) + cell % side / block];
        if choices.chance(density) {
            choices.within(1..=most)
        } else {
            0
        }
    })
}

fn symmetric(draft: &mut Draft, choices: &mut Choices) -> Vec<u8> {
    // Every group of symmetries of a square but the least and the whole, in the numbering of `reflected`.
    const GROUPS: [&[u8]; 8] = [
        &[1],
        &[2],
        &[3],
        &[4],
        &[7],
        &[1, 2, 3],
        &[3, 4, 7],
        &[3, 5, 6],
    ];
    let (side, block) = (draft.side, draft.open_with_blocks(choices));
    let (most, holes) = (
        choices.pick(&[1, 3, MAX_ICE.into()]),
        choices.pick(&[15, 30, 50]),
    );
    let lasting = draft.levels.len().min(MAX_ICE.into()) * usize::from(choices.chance(70));
    let seed = draft.filled(|| {
        if choices.chance(holes) {
            0
        } else {
            lasting + choices.within(1..=most)
        }
    });
    let (groups, all_alike) = (choices.swarm(&GROUPS), choices.chance(15));
    let blocks: Vec<&[u8]> = (0..(side / block).pow(2))
        .map(|_| choices.pick(&groups))
        .collect();
    let amount = |cell: usize| {
        let cell = if all_alike {
            cell / side % block * side + cell % block
        } else {
            cell
        };
        let group = blocks[cell / side / block * (side / block) + cell % side / block];
        seed[group
            .iter()
            .map(|&way| reflected(side, block, way, cell))
            .fold(cell, usize::min)]
    };
    (0..side * side).map(amount).collect()
}

fn solid(draft: &mut Draft, choices: &mut Choices) -> Vec<u8> {
    let (least, most) =
        choices.pick(&[(100, 100), (100, 100), (97, 100), (1, 100), (1, 1), (2, 2)]);
    draft.filled(|| choices.within(least..=most))
}

fn powers(draft: &mut Draft, choices: &mut Choices) -> Vec<u8> {
    let (bases, holes) = (
        choices.swarm(&[2, 4, 8, 16, 32, 64, 100]),
        choices.pick(&[10, 40]),
    );
    draft.filled(|| {
        if choices.chance(holes) {
            0
        } else {
            choices.pick(&bases) + choices.below(3) - 1
        }
    })
}

fn round_sums(draft: &mut Draft, choices: &mut Choices) -> Vec<u8> {
    draft.open_with_blocks(choices);
    let mean = choices.pick(&[4, 16, 32, 64, 64, 64]);
    let spread = mean.min(usize::from(MAX_ICE) - mean);
    let mut ice = draft.filled(|| mean + spread * choices.within(0..=2) - spread);
    for pair in ice.chunks_mut(2) {
        pair[1] = 2 * mean as u8 - pair[0];
    }
    // Two cells cannot hold twice 64 and a hole, but four can. Holes see to it that turning a block changes what melts.
    let holes = if mean <= 32 {
        0
    } else {
        choices.within(1..=draft.side / 2)
    };
    for _ in 0..holes {
        let row = choices.below(draft.side);
        ice[row * draft.side..][..4].copy_from_slice(&[86, 0, 85, 85]);
    }
    ice
}

fn total_melt(draft: &mut Draft, choices: &mut Choices) -> Vec<u8> {
    let (lifetime, percent) = (
        draft.levels.len() + choices.below(3) - 1,
        choices.pick(&[0, 10, 30, 60]),
    );
    draft.filled(|| {
        if choices.chance(percent) {
            choices.within(lifetime.saturating_sub(1)..=lifetime)
        } else {
            0
        }
    })
}

/// So much spare ice that every cell has the most allowed, which also makes the longest input.
const UNLIMITED_SPARE: usize = 1 << 20;

fn late_thaw(draft: &mut Draft, choices: &mut Choices) -> Vec<u8> {
    let rounds = draft.levels.len();
    thawing_at(
        draft,
        rounds - choices.below(rounds.min(60)),
        choices.pick(&[3, 30, 100, UNLIMITED_SPARE]),
        choices,
    )
}

/// Holes open about as early as they can without the board wearing away, so that it erodes for hundreds of rounds.
fn long_thaw(draft: &mut Draft, choices: &mut Choices) -> Vec<u8> {
    let rounds = draft.levels.len();
    let thaw = rounds
        .saturating_sub(choices.within(150..=150 + 12 * draft.side))
        .max(1);
    let spare = choices.pick(&[MAX_ICE.into(), UNLIMITED_SPARE]);
    let ice = thawing_at(draft, thaw, spare, choices);
    match draft.lifetime(&ice) {
        Some(lifetime) => thawing_at(
            draft,
            rounds - lifetime.saturating_sub(thaw) * 4 / 5,
            spare,
            choices,
        ),
        None => ice,
    }
}

/// On a solid board only the corners melt. So count each cell's turns in a corner, give it more ice than
/// that, and let the cells that are in a corner in round `thaw` run out just then.
fn thawing_at(draft: &Draft, thaw: usize, spare: usize, choices: &mut Choices) -> Vec<u8> {
    let side = draft.side;
    let corners = [0, side - 1, side * side - side, side * side - 1];
    let mut origins: Vec<u16> = (0..(side * side) as u16).collect();
    let mut wear = vec![0; side * side];
    for &level in &draft.levels[..thaw] {
        origins = turned(&origins, side, level);
        for &corner in corners.iter() {
            wear[usize::from(origins[corner])] += 1;
        }
    }
    let mut worn = wear.iter();
    let mut ice = draft.filled(|| match worn.next() {
        // Corners that never move wear through whatever they hold, and only the most ice lasts then.
        _ if wear[0] > MAX_ICE.into() => choices.within(96..=100),
        turns => turns.map_or(0, |turns| turns + choices.within(1..=spare)),
    });
    for corner in choices.swarm(&corners) {
        let origin = usize::from(origins[corner]);
        ice[origin] = wear[origin].min(MAX_ICE.into()) as u8;
    }
    ice
}
