//! Blizzard's conformance suite, its laws, and its exhaustive and sampled spaces.

use super::Blizzard;
use super::case::{Case, Direction, MAX_SIDE, Spell, capacity};
use super::closed_form::{spiral_number, struck_index};
use super::spiral::spiral;
use crate::model::{Choices, Plan, Problem, Scale, Snapshot};
use crate::problems::conformance::{
    self, conformance_suite, for_all_players, for_each, require, solvers_agree,
};

conformance_suite!(Blizzard);

fn marbles(snapshot: &Snapshot) -> Vec<u8> {
    snapshot
        .cells
        .iter()
        .copied()
        .filter(|&marble| marble != 0)
        .collect()
}

fn stage<'a>(trace: &'a [Snapshot], step: usize, stage: &str) -> &'a Snapshot {
    trace
        .iter()
        .find(|snapshot| (snapshot.step, snapshot.stage) == (step, stage))
        .unwrap()
}

#[test]
fn the_spiral_is_the_one_in_the_rules() {
    let numbers: Vec<usize> = (0..25)
        .map(|cell| spiral_number(cell / 5 - 2, cell % 5 - 2))
        .collect();
    assert_eq!(
        numbers,
        [
            24, 23, 22, 21, 20, 9, 8, 7, 6, 19, 10, 1, 0, 5, 18, 11, 2, 3, 4, 17, 12, 13, 14, 15,
            16
        ]
    );
}

#[test]
fn the_spiral_index_is_a_bijection_and_matches_the_walk_for_every_size() {
    for side in (3..=MAX_SIDE).step_by(2) {
        let half = side as isize / 2;
        let number = |cell: usize| {
            spiral_number((cell / side) as isize - half, (cell % side) as isize - half)
        };
        let mut numbers: Vec<usize> = (0..side * side).map(number).collect();
        numbers.sort_unstable();
        assert!(numbers.into_iter().eq(0..side * side));
        assert!(
            spiral(side)
                .iter()
                .map(|&cell| number(cell))
                .eq(1..side * side)
        );
        let ends = [(-half, 0), (half, 0), (0, -half), (0, half)]
            .map(|(down, right)| spiral_number(down, right) - 1);
        assert_eq!(
            Direction::ALL.map(|direction| struck_index(direction, side / 2)),
            ends
        );
    }
}

#[test]
fn marbles_struck_exploded_and_left_add_up() {
    for_all_players(&Blizzard, |play, case| {
        let (trace, mut before, mut score) = (play(case).0, case.marbles().to_vec(), 0);
        let sum = |marbles: &[u8]| {
            marbles
                .iter()
                .map(|&marble| usize::from(marble))
                .sum::<usize>()
        };
        for (step, spell) in (1..).zip(case.spells()) {
            let struck: Vec<u8> = (1..=spell.reach)
                .filter_map(|k| before.get(struck_index(spell.direction, k)).copied())
                .collect();
            let (after_strike, left) = (
                marbles(stage(&trace, step, "strike")),
                stage(&trace, step, "explode"),
            );
            let exploded = left.totals[0].1 - score;
            require(struck.len() + after_strike.len() == before.len(), || {
                format!("spell {step} strikes the wrong number")
            })?;
            require(
                sum(&struck) + exploded + sum(&left.cells) == sum(&before),
                || format!("spell {step} loses or makes marbles"),
            )?;
            (before, score) = (marbles(stage(&trace, step, "regroup")), left.totals[0].1);
        }
        Ok(())
    });
}

#[test]
fn a_game_can_be_resumed_from_any_board() {
    for_all_players(&Blizzard, |play, case| {
        let split = case.spells().len() / 2;
        let Some(first) = case.with_spells(case.spells()[..split].to_vec()) else {
            return Ok(());
        };
        let end = |case: &Case| {
            play(case)
                .0
                .pop()
                .map(|last| (marbles(&last), last.totals[0].1))
                .unwrap()
        };
        let (middle, early) = end(&first);
        let (last, late) = end(
            &Case::new(case.side(), middle, case.spells()[split..].to_vec())
                .ok_or("a spell left an illegal board")?,
        );
        require(end(case) == (last, early + late), || {
            format!("resuming after spell {split} gives another game")
        })
    });
}

#[test]
#[cfg(feature = "cli")]
fn the_solver_under_the_mistakes_is_right() {
    conformance::for_all(&Blizzard, |case| {
        require(
            super::plain::RIGHT
                .play(case, &mut crate::model::Trace::off())
                .ok()
                == Blizzard.answer(case).ok(),
            String::new,
        )
    });
}

#[test]
fn fuzzers_reach_every_size() {
    assert!(
        conformance::sizes_reached(&Blizzard)
            .into_iter()
            .eq((3..=49).step_by(2))
    );
}

/// Every legal line of up to `most` marbles on a board of `side`, under every game of one to `spells` spells.
fn enumerate(side: usize, most: u32, spells: u32) -> usize {
    let digits = |mut code: usize, base: usize, len: u32| {
        (0..len).map(move |_| (code % base, code /= base).0)
    };
    let spell = |code: usize| Spell {
        direction: Direction::ALL[code % 4],
        reach: code / 4 + 1,
    };
    let aims = 4 * (side / 2);
    let games: Vec<Vec<Spell>> = (1..=spells)
        .flat_map(|len| {
            (0..aims.pow(len)).map(move |code| digits(code, aims, len).map(spell).collect())
        })
        .collect();
    let lines = (0..=most).flat_map(|len| {
        (0..3usize.pow(len)).map(move |code| {
            digits(code, 3, len)
                .map(|digit| digit as u8 + 1)
                .collect::<Vec<_>>()
        })
    });
    let cases = lines.flat_map(|line| {
        games
            .iter()
            .filter_map(move |game| Case::new(side, line.clone(), game.clone()))
    });
    for_each(&Blizzard, cases, solvers_agree(&Blizzard))
}

#[test]
fn every_3x3_game_of_one_or_two_spells() {
    // A legal line of n marbles ends in a run of 1, 2 or 3, so there are 1, 3, 9, 27, 78, 228, 666, 1944 and 5676.
    assert_eq!(enumerate(3, 8, 2), 8632 * (4 + 16));
}

#[test]
#[ignore = "takes a minute"]
fn exhaustive_larger_spaces() {
    println!("3x3, up to four spells: {}", enumerate(3, 8, 4));
    println!("5x5, up to 12 marbles, one spell: {}", enumerate(5, 12, 1));
}

#[test]
fn cascades_on_5x5_boards() {
    let choices = &mut Choices::seeded(5);
    let cases = std::iter::repeat_with(|| {
        Blizzard
            .generate(Plan::new(choices.within(2..=6), Scale::Small), choices)
            .unwrap()
    });
    let is_cascade = |case: &Case| {
        case.side() == 5 && super::line::cast(5, case.marbles(), case.spells()[0]).waves >= 2
    };
    assert_eq!(
        for_each(
            &Blizzard,
            cases.take(100_000).filter(is_cascade).take(5000),
            solvers_agree(&Blizzard)
        ),
        5000
    );
}

/// The tuned solver's words end every 64 marbles, and its vectors every 256.
#[test]
fn runs_slid_across_word_boundaries() {
    let spells = |direction| {
        vec![
            Spell {
                direction,
                reach: 24,
            },
            Spell {
                direction: Direction::Up,
                reach: 24,
            },
        ]
    };
    let mut cases = Vec::new();
    for (len, direction) in (64..=capacity(MAX_SIDE))
        .step_by(64)
        .chain([1200, 2400])
        .zip(Direction::ALL.into_iter().cycle())
    {
        for (shift, pattern) in (0..9).flat_map(|shift| {
            [&[1, 1, 1, 2, 2, 3][..], &[3, 3, 3, 1, 3, 3, 2], &[1, 2]]
                .map(|pattern| (shift, pattern))
        }) {
            let line: Vec<u8> = pattern
                .iter()
                .copied()
                .cycle()
                .skip(shift)
                .take(len + shift - 4)
                .collect();
            cases.extend(Case::mended(MAX_SIDE, &line, spells(direction)));
        }
    }
    assert_eq!(
        for_each(&Blizzard, cases, solvers_agree(&Blizzard)),
        39 * 27
    );
}
