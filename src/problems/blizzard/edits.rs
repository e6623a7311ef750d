//! Shrink passes: spells first, then the board's size, then marbles, then values.

use std::ops::Range;

use super::case::{Case, Direction, Spell, capacity};
use super::closed_form::{struck, struck_index};
use super::line::{advanced, after_strike, cast, runs};
use super::shapes;
use crate::model::Shrinker;

pub fn simplify(shrinker: &mut Shrinker<Case>) {
    shrinker.pass("cut spells", cut_spells);
    shrinker.pass("crop the board", crop);
    shrinker.pass("replace with an extreme", replace_with_extreme);
    shrinker.pass("move inward", move_inward);
    shrinker.pass("cut marbles", cut_marbles);
    shrinker.pass("lower values", lower_values);
}

fn without<T: Clone>(items: &[T], span: Range<usize>) -> Vec<T> {
    [&items[..span.start], &items[span.end..]].concat()
}

fn cut_spells(shrinker: &mut Shrinker<Case>) {
    let count = |case: &Case| case.spells().len();
    shrinker.lower(count(shrinker.best()) - 1, |case, last| {
        case.with_spells(case.spells().get(..=last)?.to_vec())
    });
    shrinker.lower(count(shrinker.best()) - 1, |case, rest| {
        advanced(case, count(case).checked_sub(rest + 1)?)
    });
    shrinker.sweep(count, |case, span| {
        case.with_spells(without(case.spells(), span))
    });
}

fn crop(shrinker: &mut Shrinker<Case>) {
    shrinker.lower(shrinker.best().side() / 2 - 1, |case, rings| {
        Case::mended(2 * rings + 3, case.marbles(), case.spells().to_vec())
    });
}

/// A fault that needs a large board often needs only a large quantity, which a denser case has on a smaller one.
fn replace_with_extreme(shrinker: &mut Shrinker<Case>) {
    for build in shapes::EXTREMES {
        if shrinker.best().side() > 9 {
            shrinker.lower(shrinker.best().side() / 2 - 1, |_, rings| {
                shapes::extreme_on(2 * rings + 3, build)
            });
        }
    }
}

/// The first spell's view of a case: the marbles that it leaves, and where it brings two together.
struct AfterStrike {
    marbles: Vec<u8>,
    seams: Vec<usize>,
}

impl AfterStrike {
    fn of(case: &Case) -> Self {
        let spell = case.spells()[0];
        let marbles = after_strike(case.marbles(), spell);
        let explodes = |&seam: &usize| {
            let run = |number: &u8| {
                marbles[..seam]
                    .iter()
                    .rev()
                    .take_while(|&m| m == number)
                    .count()
                    + marbles[seam..].iter().take_while(|&m| m == number).count()
            };
            marbles.get(seam).is_some_and(|number| run(number) >= 4)
        };
        let seams = struck(spell)
            .enumerate()
            .map(|(gone, index)| index - gone)
            .filter(explodes)
            .collect();
        Self { marbles, seams }
    }

    /// The same marbles, shifted so that `spell`'s farthest cell falls on `seam`, with a marble under each strike.
    fn aimed(&self, case: &Case, side: usize, seam: usize, spell: Spell) -> Option<Case> {
        let before = struck_index(spell.direction, spell.reach) + 1 - spell.reach;
        let padding = before.saturating_sub(seam);
        let first = *self.marbles.first()?;
        let mut marbles: Vec<u8> = (0..padding)
            .rev()
            .map(|i| (first + (i % 2) as u8) % 3 + 1)
            .collect();
        marbles.extend(&self.marbles[seam.saturating_sub(before)..]);
        for index in struck(spell) {
            let beside = [
                marbles.get(index.wrapping_sub(1)).copied(),
                marbles.get(index).copied(),
            ];
            marbles.insert(
                index.min(marbles.len()),
                (1..=3).find(|&number| !beside.contains(&Some(number)))?,
            );
        }
        let mut spells = case.spells().to_vec();
        spells[0] = spell;
        Case::mended(side, &marbles, spells)
    }

    /// For each exploding seam, the aim at a board of `side` that keeps the most of the points.
    fn reaimed(&self, case: &Case, side: usize, most: usize) -> Vec<Case> {
        let points = |case: &Case| cast(case.side(), case.marbles(), case.spells()[0]).points;
        let mut aims = Vec::new();
        for &seam in self.seams.iter().rev().take(4) {
            let mut spells: Vec<Spell> = (1..=side / 2)
                .flat_map(|reach| Direction::ALL.map(|direction| Spell { direction, reach }))
                .collect();
            let ideal = seam * capacity(side).min(self.marbles.len()) / self.marbles.len();
            spells.sort_by_key(|spell| {
                (struck_index(spell.direction, spell.reach) + 1 - spell.reach).abs_diff(ideal)
            });
            aims.extend(
                spells
                    .into_iter()
                    .take(4)
                    .filter_map(|spell| self.aimed(case, side, seam, spell)),
            );
        }
        aims.retain(|aim| aim.side() < case.side() || aim.marbles().len() < case.marbles().len());
        aims.sort_by_cached_key(|aim| std::cmp::Reverse(points(aim)));
        aims.truncate(most);
        aims
    }
}

/// Moves a chain reaction to an inner ring, and aims the spell at it again.
fn move_inward(shrinker: &mut Shrinker<Case>) {
    let mut stride = shrinker.best().side() / 4 * 2;
    while !shrinker.is_spent() {
        let case = shrinker.best();
        let side = case.side().saturating_sub(stride).max(3);
        let aims = AfterStrike::of(case).reaimed(case, side, 2);
        if !aims.into_iter().any(|aim| shrinker.attempt(|_| Some(aim))) {
            if stride == 0 {
                return;
            }
            stride = stride / 4 * 2;
        }
    }
}

fn cut_marbles(shrinker: &mut Shrinker<Case>) {
    let count = |case: &Case| case.marbles().len();
    shrinker.lower(count(shrinker.best()), |case, len| {
        case.with_marbles(case.marbles().get(..len)?.to_vec())
    });
    shrinker.sweep(count, |case, span| {
        case.with_marbles(without(case.marbles(), span))
    });
}

fn lower_values(shrinker: &mut Shrinker<Case>) {
    for names in [[1, 3, 2], [2, 1, 3], [3, 2, 1], [2, 3, 1], [3, 1, 2]] {
        shrinker.attempt(|case| {
            case.with_marbles(
                case.marbles()
                    .iter()
                    .map(|&m| names[usize::from(m) - 1])
                    .collect(),
            )
        });
    }
    // A whole run at a time: changing part of one seldom leaves the game as it was.
    for lower in [|_| 1, |number: u8| (number - 1).max(1)] {
        let mut start = 0;
        while let Some(run) = shrinker
            .best()
            .marbles()
            .get(start..)
            .and_then(|rest| runs(rest).next())
            .map(<[u8]>::to_vec)
        {
            shrinker.attempt(|case| {
                let mut marbles = case.marbles().to_vec();
                marbles[start..start + run.len()].fill(lower(run[0]));
                case.with_marbles(marbles)
            });
            start += run.len();
        }
    }
    for step in 0..shrinker.best().spells().len() {
        let recast = |case: &Case, change: &dyn Fn(&mut Spell)| {
            let mut spells = case.spells().to_vec();
            change(spells.get_mut(step)?);
            case.with_spells(spells)
        };
        let reach = shrinker.best().spells()[step].reach;
        shrinker.lower(reach - 1, |case, less| {
            recast(case, &|spell| spell.reach = less + 1)
        });
        for direction in Direction::ALL {
            shrinker.attempt(|case| recast(case, &|spell| spell.direction = direction));
        }
    }
}
