//! The catalogue: wrong solvers of the kinds that people write.

use std::collections::{BTreeSet, VecDeque};

use super::case::Case;
use super::grid::{SIDES_AND_CORNERS, beside, offset};
use super::plain::{self, Game, Largest, RIGHT, largest_of};
use crate::model::{Crash, Trace};
use crate::problems::catalogue::Catalogue;

#[derive(Clone, Copy)]
pub enum Stage {
    Rotate(fn(&mut Game) -> Result<(), Crash>),
    Melt(fn(&mut Game)),
    Total(fn(&Game) -> i64),
    Largest(fn(&Game) -> Largest),
}

fn play(wrong: &[Stage], case: &Case, trace: &mut Trace) -> Result<String, Crash> {
    let mut stages = RIGHT;
    for &stage in wrong {
        match stage {
            Stage::Rotate(rotate) => stages.rotate = rotate,
            Stage::Melt(melt) => stages.melt = melt,
            Stage::Total(total) => stages.total = total,
            Stage::Largest(largest) => stages.largest = largest,
        }
    }
    stages.play(case, trace)
}

pub fn catalogue() -> Catalogue<Stage, Case> {
    use Stage::{Largest, Melt, Rotate, Total};
    let entries = vec![
        (
            "search-from-empty-cell",
            Largest(search_from_empty_cell),
            "The lump search also starts on empty cells, and so joins the lumps around them.",
            "Start a search only on a cell that has ice.",
        ),
        (
            "no-ice-left",
            Largest(starts_at_one),
            "The largest lump starts at 1, so a board with no ice prints 1.",
            "Start the maximum at 0.",
        ),
        (
            "max-of-nothing",
            Largest(max_of_nothing),
            "The maximum is taken over the list of lumps, which is empty when no ice is left.",
            "Give the maximum a default of 0.",
        ),
        (
            "diagonal-lumps",
            Largest(diagonal_lumps),
            "Cells that touch only at a corner are counted as one lump.",
            "Search in four directions, not eight.",
        ),
        (
            "rows-run-together",
            Largest(rows_run_together),
            "On a flattened board, the end of a row is taken to touch the start of the next.",
            "Check the column before stepping by 1.",
        ),
        (
            "right-and-down-only",
            Largest(right_and_down_only),
            "The lump search goes only right and down, and splits lumps that bend back.",
            "Search in all four directions.",
        ),
        (
            "heaviest-lump",
            Largest(heaviest_lump),
            "The lump with the most ice is chosen, not the one with the most cells.",
            "Compare lumps by their number of cells.",
        ),
        (
            "recursive-fill",
            Largest(recursive_fill),
            "The lump search recurses once a cell, and overflows a stack of 1,000 frames.",
            "Use a queue, or raise the recursion limit above 4,096.",
        ),
        (
            "marks-on-pop",
            Largest(marks_on_pop),
            "Cells are marked when they leave the queue and never checked then, so the queue grows exponentially.",
            "Mark a cell when it enters the queue.",
        ),
        (
            "short-total",
            Total(short_total),
            "The total is kept in 16 bits, but can reach 409,600.",
            "Sum in at least 32 bits.",
        ),
        (
            "quits-when-all-melt",
            Melt(quits_when_all_melt),
            "When every icy cell melts in the same round, the program takes the ice to be gone.",
            "Melting takes only 1 from each cell. Stop early only when the total is 0.",
        ),
        (
            "melt-in-place",
            Melt(melt_in_place),
            "Cells melt during the scan, so later cells see their neighbours already gone.",
            "List the cells that melt first, then lower them.",
        ),
        (
            "negative-ice",
            Melt(negative_ice),
            "Empty cells melt too, and go below zero.",
            "Lower only cells that have ice.",
        ),
        (
            "diagonal-neighbours",
            Melt(diagonal_neighbours),
            "Diagonal neighbours count toward the three that protect a cell.",
            "Count the four side neighbours only.",
        ),
        (
            "wraps-around",
            Melt(wraps_around),
            "Index -1 reads the far side of the board, so the first row and column get an extra neighbour.",
            "Check for a negative index; in Python it raises no error.",
        ),
        (
            "level-zero-skipped",
            Melt(level_zero_skipped),
            "A round at level 0 is skipped altogether.",
            "Nothing turns at level 0, but ice still melts.",
        ),
        (
            "stale-marks",
            Melt(stale_marks),
            "The table of cells to melt is not cleared between rounds.",
            "Clear the table at the start of each round.",
        ),
        (
            "anticlockwise",
            Rotate(anticlockwise),
            "Blocks turn anticlockwise.",
            "Within a block of side p, (i, j) moves to (j, p-1-i).",
        ),
        (
            "transposed",
            Rotate(transposed),
            "Blocks are transposed, not turned.",
            "Reverse each row of the block after transposing it.",
        ),
        (
            "outer-ring-only",
            Rotate(outer_ring_only),
            "Only the outermost ring of each block turns.",
            "Turn every ring, down to the block's centre.",
        ),
        (
            "quarters-slide",
            Rotate(quarters_slide),
            "The four quarters of a block change places, but do not turn themselves.",
            "Turn the whole block, cell by cell.",
        ),
        (
            "hundred-levels",
            Rotate(hundred_levels),
            "The array of levels has room for 100, but Q can be 1,000.",
            "Size the array for 1,000, or handle each level as it is read.",
        ),
    ];
    let other_forms = vec![
        ("no-ice-left", Largest(|game| starts_at(game, -1))),
        (
            "no-ice-left",
            Largest(|game| starts_at(game, i32::MIN.into())),
        ),
        (
            "search-from-empty-cell",
            Largest(search_from_empty_cell_counting_it),
        ),
        ("melt-in-place", Melt(melt_in_place_by_columns)),
        (
            "short-total",
            Total(|game| (plain::total(game) as i16).into()),
        ),
    ];
    Catalogue {
        entries,
        other_forms,
        play,
    }
}

fn search_from_empty_cell(game: &Game) -> Largest {
    let lumps = game.lumps();
    let mut owner = vec![None; game.ice.len()];
    for (i, lump) in lumps.iter().enumerate() {
        for &cell in lump.iter() {
            owner[cell] = Some(i);
        }
    }
    let reached = |start: usize| -> BTreeSet<usize> {
        beside(game.side, start)
            .into_iter()
            .flatten()
            .chain([start])
            .filter_map(|cell| owner[cell])
            .collect()
    };
    let widest = (0..owner.len())
        .map(reached)
        .max_by_key(|found| found.iter().map(|&i| lumps[i].len()).sum::<usize>());
    largest_of(vec![
        widest
            .into_iter()
            .flatten()
            .flat_map(|i| lumps[i].clone())
            .collect(),
    ])
}

/// The search counts its first cell, whether or not that has ice.
fn search_from_empty_cell_counting_it(game: &Game) -> Largest {
    let mut icy = game
        .ice
        .iter()
        .map(|&amount| amount > 0)
        .collect::<Vec<_>>();
    let mut largest = Vec::new();
    for start in 0..icy.len() {
        let mut lump = vec![start];
        icy[start] = false;
        let mut next = 0;
        while let Some(&cell) = lump.get(next) {
            lump.extend(
                beside(game.side, cell)
                    .into_iter()
                    .flatten()
                    .filter(|&other| std::mem::take(&mut icy[other])),
            );
            next += 1;
        }
        if lump.len() > largest.len() {
            largest = lump;
        }
    }
    largest_of(vec![largest])
}

fn starts_at(game: &Game, initial: i64) -> Largest {
    plain::largest(game).map(|(lump, size)| (lump, if size == 0 { initial } else { size }))
}

fn starts_at_one(game: &Game) -> Largest {
    starts_at(game, 1)
}

fn max_of_nothing(game: &Game) -> Largest {
    let lumps = game.lumps();
    if lumps.is_empty() {
        Err(Crash::error("the maximum of an empty list"))
    } else {
        largest_of(lumps)
    }
}

fn diagonal_lumps(game: &Game) -> Largest {
    largest_of(game.lumps_by(|cell| SIDES_AND_CORNERS.map(|way| offset(game.side, cell, way))))
}

fn rows_run_together(game: &Game) -> Largest {
    let on_board = |cell: usize| (cell < game.ice.len()).then_some(cell);
    largest_of(game.lumps_by(|cell| {
        [
            cell.checked_sub(game.side),
            on_board(cell + game.side),
            cell.checked_sub(1),
            on_board(cell + 1),
        ]
    }))
}

fn right_and_down_only(game: &Game) -> Largest {
    largest_of(game.lumps_by(|cell| [(0, 1), (1, 0)].map(|way| offset(game.side, cell, way))))
}

fn heaviest_lump(game: &Game) -> Largest {
    let weight = |lump: &Vec<usize>| lump.iter().map(|&cell| game.ice[cell]).sum::<i32>();
    largest_of(
        game.lumps()
            .into_iter()
            .rev()
            .max_by_key(weight)
            .into_iter()
            .collect(),
    )
}

fn recursive_fill(game: &Game) -> Largest {
    let mut unseen: Vec<bool> = game.ice.iter().map(|&amount| amount > 0).collect();
    for start in 0..unseen.len() {
        let mut frames: Vec<usize> = std::mem::take(&mut unseen[start])
            .then_some(start)
            .into_iter()
            .collect();
        while let Some(&cell) = frames.last() {
            match beside(game.side, cell)
                .into_iter()
                .flatten()
                .find(|&other| std::mem::take(&mut unseen[other]))
            {
                Some(_) if frames.len() == 1000 => return Err(Crash::error("the stack overflows")),
                Some(other) => frames.push(other),
                None => drop(frames.pop()),
            }
        }
    }
    plain::largest(game)
}

fn marks_on_pop(game: &Game) -> Largest {
    let mut seen = vec![false; game.ice.len()];
    let mut pops = 0;
    for lump in game.lumps() {
        let mut queue = VecDeque::from([lump[0]]);
        while let Some(cell) = queue.pop_front() {
            seen[cell] = true;
            queue.extend(
                beside(game.side, cell)
                    .into_iter()
                    .flatten()
                    .filter(|&other| game.ice[other] > 0 && !seen[other]),
            );
            pops += 1;
            if pops > 100_000 {
                return Err(Crash::hang("the queue holds the same cells over and over"));
            }
        }
    }
    plain::largest(game)
}

fn short_total(game: &Game) -> i64 {
    (plain::total(game) as u16).into()
}

fn quits_when_all_melt(game: &mut Game) {
    if (0..game.ice.len()).all(|cell| game.ice[cell] == 0 || game.is_exposed(cell)) {
        game.ice.fill(0);
    }
    plain::melt(game);
}

fn melt_in_place(game: &mut Game) {
    for cell in 0..game.ice.len() {
        game.ice[cell] -= i32::from(game.ice[cell] > 0 && game.is_exposed(cell));
    }
}

fn melt_in_place_by_columns(game: &mut Game) {
    for index in 0..game.ice.len() {
        let cell = index % game.side * game.side + index / game.side;
        game.ice[cell] -= i32::from(game.ice[cell] > 0 && game.is_exposed(cell));
    }
}

fn negative_ice(game: &mut Game) {
    game.ice = (0..game.ice.len())
        .map(|cell| game.ice[cell] - i32::from(game.is_exposed(cell)))
        .collect();
}

fn diagonal_neighbours(game: &mut Game) {
    game.melt_where(|game, cell| {
        game.count_icy(
            SIDES_AND_CORNERS
                .iter()
                .map(|&way| offset(game.side, cell, way)),
        ) < 3
    });
}

fn wraps_around(game: &mut Game) {
    game.melt_where(|game, cell| {
        let [up, down, left, right] = beside(game.side, cell);
        let (bottom, far_right) = (cell + game.ice.len() - game.side, cell + game.side - 1);
        game.count_icy([up.or(Some(bottom)), down, left.or(Some(far_right)), right]) < 3
    });
}

fn level_zero_skipped(game: &mut Game) {
    if game.level > 0 {
        plain::melt(game);
    }
}

fn stale_marks(game: &mut Game) {
    for cell in 0..game.ice.len() {
        game.flags[cell] |= game.ice[cell] > 0 && game.is_exposed(cell);
    }
    game.melt_where(|game, cell| game.flags[cell]);
}

/// Moves (i, j) of each block of side p to `to(i, j, p)`.
fn move_within_blocks(
    game: &mut Game,
    to: fn(usize, usize, usize) -> (usize, usize),
) -> Result<(), Crash> {
    let (side, p) = (game.side, 1 << game.level);
    for (r, row) in game.ice.clone().chunks(side).enumerate() {
        for (c, &amount) in row.iter().enumerate() {
            let (i, j) = to(r & (p - 1), c & (p - 1), p);
            game.ice[((r & !(p - 1)) + i) * side + (c & !(p - 1)) + j] = amount;
        }
    }
    Ok(())
}

fn anticlockwise(game: &mut Game) -> Result<(), Crash> {
    move_within_blocks(game, |i, j, p| (p - 1 - j, i))
}

fn transposed(game: &mut Game) -> Result<(), Crash> {
    move_within_blocks(game, |i, j, _| (j, i))
}

fn outer_ring_only(game: &mut Game) -> Result<(), Crash> {
    move_within_blocks(game, |i, j, p| {
        if i.min(j) == 0 || i.max(j) == p - 1 {
            (j, p - 1 - i)
        } else {
            (i, j)
        }
    })
}

fn quarters_slide(game: &mut Game) -> Result<(), Crash> {
    move_within_blocks(game, |i, j, p| match (i < p / 2, j < p / 2) {
        (true, true) => (i, j + p / 2),
        (true, false) => (i + p / 2, j),
        (false, false) => (i, j - p / 2),
        (false, true) => (i - p / 2, j),
    })
}

fn hundred_levels(game: &mut Game) -> Result<(), Crash> {
    if game.round > 100 {
        Err(Crash::error("a level is read past the end of its array"))
    } else {
        plain::rotate(game)
    }
}
