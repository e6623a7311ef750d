//! Generators. Each shape lays out a board and perhaps a first spell; the scale sets the sizes.

use super::cascade::{self, Recipe};
use super::case::{Case, Direction, MAX_SIDE, MAX_SPELLS, Spell, capacity};
use super::closed_form::{struck, struck_index};
use super::line::{cast, regrouped};
use crate::model::{Choices, Plan, Scale, Shape};

type Build = fn(&mut Draft, &mut Choices);

pub const SHAPES: [(Shape, Build); 17] = [
    (
        Shape::new("uniform", "random marbles and random spells"),
        uniform,
    ),
    (
        Shape::new(
            "runs",
            "mostly pairs and triples, so that strikes set things off",
        ),
        long_runs,
    ),
    (
        Shape::new("chain", "one chain reaction, nested wave inside wave"),
        chain,
    ),
    (
        Shape::new(
            "collision",
            "chain reactions from several struck cells that run into each other",
        ),
        collision,
    ),
    (
        Shape::new(
            "wipe-out",
            "a chain reaction that leaves nothing, or next to nothing",
        ),
        wipe_out,
    ),
    (
        Shape::new("deepest", "as many waves as the board has room for"),
        deepest,
    ),
    (
        Shape::new(
            "lopsided",
            "a short strike whose chain reaction reaches as far outward as it can",
        ),
        lopsided,
    ),
    (
        Shape::new("last-cell", "a full board whose last marble explodes"),
        last_cell,
    ),
    (
        Shape::new(
            "overflow",
            "regrouping fills the board exactly, or misses by one pair",
        ),
        overflow,
    ),
    (
        Shape::new(
            "singles",
            "no two neighbours alike, so that regrouping doubles the line",
        ),
        singles,
    ),
    (
        Shape::new(
            "pile-up",
            "chain reactions that end together, and leave one very long run",
        ),
        pile_up,
    ),
    (
        Shape::new(
            "volley",
            "every struck cell sets off six of the same number, in the same wave",
        ),
        volley,
    ),
    (
        Shape::new(
            "word-edge",
            "the last marble explodes where a line of 8, 16, 32 or 64 ends",
        ),
        word_edge,
    ),
    (
        Shape::new("shrinking", "triples, which regroup into a shorter line"),
        shrinking,
    ),
    (
        Shape::new(
            "line-end",
            "the line ends at, just before or just after a struck cell",
        ),
        line_end,
    ),
    (
        Shape::new("sparse", "few marbles or none, left to grow"),
        sparse,
    ),
    (
        Shape::new(
            "periodic",
            "one short pattern over and over, under a repeating spell",
        ),
        periodic,
    ),
];

/// A case in the making, with the numbers and directions that its swarm has left switched on.
pub struct Draft {
    side: usize,
    steps: usize,
    numbers: Vec<u8>,
    directions: Vec<Direction>,
    /// No further spell reaches beyond this.
    farthest: usize,
    /// 0 stands for a marble that may be anything.
    marbles: Vec<u8>,
    spells: Vec<Spell>,
}

pub fn generate(plan: Plan, choices: &mut Choices) -> Option<Case> {
    let (rings, steps) = match plan.scale {
        Scale::Tiny => (choices.pick(&[1, 1, 2]), choices.pick(&[1, 1, 2, 2, 3, 4])),
        Scale::Small => (
            choices.pick(&[2, 2, 2, 3, 3, 4]),
            choices.pick(&[1, 1, 1, 2, 2, 3, 4, 6]),
        ),
        Scale::Medium if choices.chance(12) => (choices.within(8..=16), choices.within(6..=30)),
        Scale::Medium if choices.chance(50) => (choices.within(1..=7), choices.within(5..=40)),
        Scale::Medium => (choices.within(5..=MAX_SIDE / 2 - 1), choices.within(1..=5)),
        Scale::Wide => (MAX_SIDE / 2, choices.within(1..=5)),
        Scale::Long => (choices.pick(&[1, 2, 3, 3, 4, 5, 6]), MAX_SPELLS),
        Scale::Largest => (MAX_SIDE / 2, MAX_SPELLS),
    };
    let mut numbers = choices.swarm(&[1, 2, 3]);
    if numbers.len() == 1 {
        numbers.push(numbers[0] % 3 + 1);
    }
    let directions = choices.swarm(&Direction::ALL);
    let mut draft = Draft::blank(2 * rings + 1, steps, numbers, directions);
    SHAPES[plan.shape].1(&mut draft, choices);
    draft.finish(choices)
}

/// The shapes that take a quantity to its most: waves, runs, the length of one run, and the breadth of one wave.
pub const EXTREMES: [Build; 4] = [
    deepest,
    |draft, choices| draft.lay_runs(draft.cells(), &[1], choices),
    pile_up,
    volley,
];

/// One of [`EXTREMES`] on a board of `side`, in two numbers and one spell.
pub fn extreme_on(side: usize, build: Build) -> Option<Case> {
    let (mut draft, choices) = (
        Draft::blank(side, 1, vec![1, 2], Direction::ALL.into()),
        &mut Choices::seeded(0),
    );
    build(&mut draft, choices);
    draft.finish(choices)
}

impl Draft {
    fn blank(side: usize, steps: usize, numbers: Vec<u8>, directions: Vec<Direction>) -> Self {
        Self {
            side,
            steps,
            numbers,
            directions,
            farthest: side / 2,
            marbles: Vec::new(),
            spells: Vec::new(),
        }
    }

    fn cells(&self) -> usize {
        capacity(self.side)
    }

    fn spell(&self, choices: &mut Choices) -> Spell {
        let reach = if choices.chance(40) {
            self.farthest
        } else {
            choices.within(1..=self.farthest)
        };
        Spell {
            direction: choices.pick(&self.directions),
            reach,
        }
    }

    fn longest_spell(&self, choices: &mut Choices) -> Spell {
        Spell {
            reach: self.side / 2,
            ..self.spell(choices)
        }
    }

    /// Full, nearly full, or anything.
    fn length(&self, choices: &mut Choices) -> usize {
        match choices.below(4) {
            0 | 1 => self.cells(),
            2 => self.cells() - choices.within(1..=3),
            _ => choices.within(1..=self.cells()),
        }
    }

    fn push_run(&mut self, length: usize, choices: &mut Choices) {
        let mut index = choices.below(self.numbers.len());
        if self.marbles.last() == Some(&self.numbers[index]) {
            index = (index + choices.within(1..=self.numbers.len() - 1)) % self.numbers.len();
        }
        self.marbles
            .resize(self.marbles.len() + length, self.numbers[index]);
    }

    fn lay_runs(&mut self, len: usize, lengths: &[usize], choices: &mut Choices) {
        while self.marbles.len() < len {
            self.push_run(choices.pick(lengths), choices);
        }
        self.marbles.truncate(len);
    }

    fn lay_chains(&mut self, len: usize, spell: Spell, recipe: &Recipe, choices: &mut Choices) {
        self.marbles = cascade::paint(len, spell, &self.numbers, recipe, choices);
        self.spells.push(spell);
    }

    /// A spell whose farthest cell lies near `index`.
    fn spell_at(&self, index: usize, choices: &mut Choices) -> Spell {
        let direction = choices.pick(&self.directions);
        let reach = (1..=self.side / 2).min_by_key(|&k| struck_index(direction, k).abs_diff(index));
        Spell {
            direction,
            reach: reach.unwrap_or(1),
        }
    }

    /// Gives each undecided marble a number that makes no run of four, and seldom touches what was planned.
    fn fill_blanks(&mut self, choices: &mut Choices) {
        let planned = self.marbles.clone();
        for i in (0..planned.len()).filter(|&i| planned[i] == 0) {
            let offset = choices.below(3) as u8;
            let avoids_planned = choices.chance(85);
            let fits = |&number: &u8| {
                let same = |&&marble: &&u8| marble == number;
                let run = self.marbles[..i].iter().rev().take_while(same).count()
                    + self.marbles[i + 1..].iter().take_while(same).count();
                let touches =
                    planned[i.saturating_sub(1)] == number || planned.get(i + 1) == Some(&number);
                run < 3 && !(avoids_planned && touches)
            };
            self.marbles[i] = (0..3).map(|k| (offset + k) % 3 + 1).find(fits).unwrap_or(1);
        }
    }

    /// Fills most of the game from two or three spells, so that boards and spells come again.
    fn repeat_spells(&mut self, choices: &mut Choices) {
        let repertoire: Vec<Spell> = (0..choices.within(2..=3))
            .map(|_| self.spell(choices))
            .collect();
        let (longest, end) = (
            choices.pick(&[1, 4, self.steps]),
            self.steps - choices.pick(&[0, 0, 2]),
        );
        while self.spells.len() < end {
            self.spells.resize(
                end.min(self.spells.len() + choices.within(1..=longest)),
                choices.pick(&repertoire),
            );
        }
    }

    /// Adds the remaining spells. Only points show in the answer, so most games prefer spells that score.
    fn finish(mut self, choices: &mut Choices) -> Option<Case> {
        self.fill_blanks(choices);
        if self.steps > 4 && choices.chance(35) {
            self.repeat_spells(choices);
        }
        let tries = choices.pick(&[1, 3, 3, 6]);
        if tries > 1 && self.spells.len() < self.steps {
            let mut marbles = self.marbles.clone();
            for step in 0..self.steps {
                let options = match self.spells.get(step) {
                    Some(&planned) => vec![planned],
                    None => (0..tries).map(|_| self.spell(choices)).collect(),
                };
                let casts = options
                    .into_iter()
                    .map(|spell| (spell, cast(self.side, &marbles, spell)));
                let (spell, best) = casts.max_by_key(|(_, cast)| cast.points)?;
                marbles = best.marbles;
                if step == self.spells.len() {
                    self.spells.push(spell);
                }
            }
        }
        while self.spells.len() < self.steps {
            self.spells.push(self.spell(choices));
        }
        Case::mended(self.side, &self.marbles, self.spells)
    }
}

fn uniform(draft: &mut Draft, choices: &mut Choices) {
    draft.marbles = vec![0; draft.length(choices)];
    let (steps, rings) = (draft.steps, draft.side / 2);
    let spell = |_| Spell {
        direction: choices.pick(&Direction::ALL),
        reach: choices.within(1..=rings),
    };
    draft.spells = (0..steps).map(spell).collect();
}

fn long_runs(draft: &mut Draft, choices: &mut Choices) {
    let lengths: &[usize] = choices.pick(&[&[1, 2, 3][..], &[2, 3], &[1, 3, 3], &[2]]);
    draft.lay_runs(draft.length(choices), lengths, choices);
}

fn chain(draft: &mut Draft, choices: &mut Choices) {
    let recipe = Recipe {
        ignite: 0,
        persist: choices.pick(&[600, 850, 980]),
        thin: choices.chance(30),
    };
    draft.lay_chains(
        draft.length(choices),
        draft.spell(choices),
        &recipe,
        choices,
    );
}

fn collision(draft: &mut Draft, choices: &mut Choices) {
    let spell = draft.longest_spell(choices);
    let recipe = Recipe {
        ignite: choices.pick(&[60, 100, 100]),
        persist: choices.pick(&[850, 1000]),
        thin: choices.chance(35),
    };
    let last_struck = struck_index(spell.direction, spell.reach);
    let len = choices.within(last_struck + 2..=draft.cells());
    draft.lay_chains(len, spell, &recipe, choices);
}

fn wipe_out(draft: &mut Draft, choices: &mut Choices) {
    let len = draft.length(choices);
    let spell = draft.spell_at(len / 2, choices);
    for _ in 0..4 {
        draft.spells.clear();
        draft.lay_chains(len, spell, &one_long_chain(choices.chance(70)), choices);
        if draft.marbles.iter().take(2).all(|&marble| marble != 0) {
            break;
        }
    }
    let played = draft
        .marbles
        .iter()
        .rposition(|&marble| marble != 0)
        .map_or(0, |last| last + 1);
    draft
        .marbles
        .truncate(played + choices.pick(&[0, 0, 0, 1, 2]));
}

fn one_long_chain(thin: bool) -> Recipe {
    Recipe {
        ignite: 0,
        persist: 1000,
        thin,
    }
}

fn singles(draft: &mut Draft, choices: &mut Choices) {
    draft.lay_runs(draft.length(choices), &[1], choices);
    // What regrouping did shows only in a later spell.
    draft.steps = draft.steps.max(choices.within(2..=4));
}

fn pile_up(draft: &mut Draft, choices: &mut Choices) {
    let spell = draft.longest_spell(choices);
    draft.marbles = cascade::pile_up(draft.cells(), spell, choices);
    draft.spells.push(spell);
}

fn volley(draft: &mut Draft, choices: &mut Choices) {
    let spell = draft.longest_spell(choices);
    draft.marbles = cascade::volley(draft.cells(), spell, &draft.numbers, choices);
    draft.spells.push(spell);
}

/// Programs that pack marbles into words or blocks go wrong where one is just full.
fn word_edge(draft: &mut Draft, choices: &mut Choices) {
    let word = choices
        .pick(&[8, 16, 32, 64, 64, 64, 256])
        .min(1 << (draft.cells() - 1).ilog2());
    let left = word * choices.within(1..=draft.cells() / word) + choices.pick(&[0, 1, 2, 2, 3]) - 1;
    let spell = draft.spell_at(left.saturating_sub(choices.within(0..=draft.side)), choices);
    let len = struck(spell)
        .fold(left, |len, index| len + usize::from(index < len))
        .min(draft.cells());
    draft.lay_chains(len, spell, &one_long_chain(choices.chance(50)), choices);
}

fn deepest(draft: &mut Draft, choices: &mut Choices) {
    let spell = draft.spell_at(draft.cells() / 2, choices);
    draft.lay_chains(draft.cells(), spell, &one_long_chain(true), choices);
}

/// A wave takes at most three marbles from one side for each on the other.
fn lopsided(draft: &mut Draft, choices: &mut Choices) {
    let spell = draft.spell_at(draft.cells() / choices.pick(&[4, 4, 8]), choices);
    draft.lay_chains(draft.cells(), spell, &one_long_chain(true), choices);
    draft.farthest = spell.reach;
}

fn last_cell(draft: &mut Draft, choices: &mut Choices) {
    let spell = Spell {
        direction: choices.pick(&[Direction::Up, Direction::Up, Direction::Right]),
        reach: draft.side / 2,
    };
    for _ in 0..4 {
        draft.spells.clear();
        let recipe = Recipe {
            ignite: choices.pick(&[0, 30]),
            persist: 1000,
            thin: choices.chance(50),
        };
        draft.lay_chains(draft.cells(), spell, &recipe, choices);
        if draft.marbles.last() != Some(&0) {
            break;
        }
    }
}

fn overflow(draft: &mut Draft, choices: &mut Choices) {
    let spell = draft.spell(choices);
    let lengths: &[usize] = choices.pick(&[&[1][..], &[1, 1, 2], &[1, 2, 3], &[1, 2, 2]]);
    draft.lay_runs(draft.cells(), lengths, choices);
    let wanted = draft.cells() + 2 * choices.pick(&[0, 1, 1, 2, 2, 3]) - 2;
    let regrouped_len =
        |len: usize| regrouped(&super::line::after_strike(&draft.marbles[..len], spell)).count();
    let lens: Vec<usize> = (0..=draft.cells()).collect();
    let len = lens.partition_point(|&len| regrouped_len(len) < wanted);
    draft.marbles.truncate(len);
    draft.spells.push(spell);
    if draft.steps > 1 && choices.chance(50) {
        draft.spells.push(Spell {
            direction: Direction::Up,
            reach: draft.side / 2,
        });
    }
}

fn shrinking(draft: &mut Draft, choices: &mut Choices) {
    draft.lay_runs(draft.length(choices), &[3, 3, 3, 3, 3, 2], choices);
}

fn line_end(draft: &mut Draft, choices: &mut Choices) {
    let spell = draft.spell(choices);
    let targets: Vec<usize> = struck(spell).collect();
    let len = (choices.pick(&targets) + choices.within(0..=4))
        .saturating_sub(1)
        .min(draft.cells());
    draft.lay_chains(
        len,
        spell,
        &Recipe {
            ignite: 60,
            persist: 700,
            thin: false,
        },
        choices,
    );
}

fn sparse(draft: &mut Draft, choices: &mut Choices) {
    draft.lay_runs(choices.within(0..=6), &[1, 1, 2, 3], choices);
}

fn periodic(draft: &mut Draft, choices: &mut Choices) {
    for _ in 0..choices.pick(&[2, 2, 3, 4]) {
        draft.push_run(choices.within(1..=3), choices);
    }
    draft.marbles = draft
        .marbles
        .iter()
        .copied()
        .cycle()
        .take(draft.length(choices))
        .collect();
    let cycle: Vec<Spell> = (0..choices.within(1..=2))
        .map(|_| draft.spell(choices))
        .collect();
    let repeats = draft.steps - choices.within(0..=draft.steps / 4);
    draft.spells = cycle.into_iter().cycle().take(repeats).collect();
}
