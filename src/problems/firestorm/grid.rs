//! The game on a flat board, for generators, features and shrink passes that need to look ahead.

use super::case::Case;

/// The cell from which a turn at `level` brings its content to `cell`.
pub fn source(side: usize, level: u8, cell: usize) -> usize {
    reflected(side, 1 << level, 4 | 2, cell)
}

/// A cell's image within its block under one of a square's 8 symmetries: bit 4 of `way` transposes, then bits 2 and 1
/// flip the rows and the columns.
pub fn reflected(side: usize, block: usize, way: u8, cell: usize) -> usize {
    let (within, r, c) = (block - 1, cell >> side.trailing_zeros(), cell & (side - 1));
    let swap = if way & 4 != 0 { (r ^ c) & within } else { 0 };
    let flip = |bit: u8| if way & bit != 0 { within } else { 0 };
    (r ^ swap ^ flip(2)) * side + (c ^ swap ^ flip(1))
}

pub fn turned<T: Copy>(cells: &[T], side: usize, level: u8) -> Vec<T> {
    let (within, mut turned) = ((1 << level) - 1, cells.to_vec());
    if level == 0 {
        return turned;
    }
    for (r, row) in turned.chunks_mut(side).enumerate() {
        let (bottom, column) = (r | within, r & within);
        for (block, part) in row.chunks_mut(within + 1).enumerate() {
            let start = bottom * side + block * (within + 1) + column;
            for (along, cell) in part.iter_mut().enumerate() {
                *cell = cells[start - along * side];
            }
        }
    }
    turned
}

/// The board that `levels`, played in order, turn into `cells`.
pub fn unturned(mut cells: Vec<u8>, side: usize, levels: &[u8]) -> Vec<u8> {
    for &level in levels.iter().rev() {
        let later = cells.clone();
        for (cell, &amount) in later.iter().enumerate() {
            cells[source(side, level, cell)] = amount;
        }
    }
    cells
}

/// The cells above, below, to the left and to the right, where the board has them.
pub fn beside(side: usize, cell: usize) -> [Option<usize>; 4] {
    let c = cell & (side - 1);
    let below = (cell + side < side * side).then_some(cell + side);
    [
        cell.checked_sub(side),
        below,
        (c > 0).then(|| cell - 1),
        (c + 1 < side).then_some(cell + 1),
    ]
}

pub fn round(ice: &[u8], side: usize, level: u8) -> Vec<u8> {
    let ice = turned(ice, side, level);
    let melts = |cell| {
        beside(side, cell)
            .into_iter()
            .flatten()
            .filter(|&other| ice[other] > 0)
            .count()
            < 3
    };
    (0..ice.len())
        .map(|cell| ice[cell] - u8::from(ice[cell] > 0 && melts(cell)))
        .collect()
}

/// The rest of the game after `rounds` rounds. Any board that a round leaves is a legal start.
pub fn advanced(case: &Case, rounds: usize) -> Option<Case> {
    let (played, rest) = case.levels().split_at_checked(rounds)?;
    let ice = played.iter().fold(case.ice().to_vec(), |ice, &level| {
        round(&ice, case.side(), level)
    });
    Case::new(case.order(), ice, rest.to_vec())
}

/// The square of side 2^`order` whose top-left cell is `corner`.
pub fn window(case: &Case, order: u8, corner: (usize, usize)) -> Vec<u8> {
    let rows = case
        .ice()
        .chunks(case.side())
        .skip(corner.0)
        .take(1 << order);
    rows.flat_map(|row| &row[corner.1..][..1 << order])
        .copied()
        .collect()
}

/// The icy cells' lumps in reading order, each from its first cell outward. `links` gives a cell's neighbours.
pub fn lumps<I: IntoIterator<Item = Option<usize>>>(
    icy: impl Iterator<Item = bool>,
    links: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    let mut unseen: Vec<bool> = icy.collect();
    let mut lumps = Vec::new();
    for start in 0..unseen.len() {
        if std::mem::take(&mut unseen[start]) {
            let (mut lump, mut done) = (vec![start], 0);
            while let Some(&cell) = lump.get(done) {
                lump.extend(
                    links(cell)
                        .into_iter()
                        .flatten()
                        .filter(|&other| std::mem::take(&mut unseen[other])),
                );
                done += 1;
            }
            lumps.push(lump);
        }
    }
    lumps
}

/// The cell `down` and `right` of `cell`, if the board has it.
pub fn offset(side: usize, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
    let (r, c) = (
        (cell >> side.trailing_zeros()).checked_add_signed(down)?,
        (cell & (side - 1)).checked_add_signed(right)?,
    );
    (r < side && c < side).then_some(r * side + c)
}

pub const SIDES_AND_CORNERS: [(isize, isize); 8] = [
    (-1, 0),
    (1, 0),
    (0, -1),
    (0, 1),
    (-1, -1),
    (-1, 1),
    (1, -1),
    (1, 1),
];
