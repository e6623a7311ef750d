//! The tuned solver: seven bit-planes, one word a row, four rows a vector.
//!
//! Bit c of row r in plane b is bit b of the amount at (r, c). Melting is a bit-sliced neighbour count and
//! a borrow that ripples through the planes. A quarter turn of blocks of side 2^L is L stages, each of which
//! moves the quarters of every block of side 2h one place clockwise, with masks and shifts:
//!
//! ```text
//! rows r        A B        C A        Vector v holds rows v, v + 16, v + 32 and v + 48. So the rows above and
//! rows r + h    C D   ->   D B        below are the vectors beside it, and only h = 16 and 32 cross lanes.
//! ```
//!
//! A stage changes only bit h of a cell's row and column, so stages commute. Any number of rounds thus comes to 0 to 3
//! turns of each stage, and the seven planes never move. A round turns just the one plane of icy cells by that much,
//! finds the cells that melt, and turns those back.

use std::hint::black_box;

use super::case::{Answer, Case};
use crate::model::Trace;
use crate::problems::simd::{Bits, Kernel};

const PLANES: usize = 7;
const VECTORS: usize = 16;

type Vector = [u64; 4];
type Plane = [Vector; VECTORS];
/// The quarter turns of each stage, from h = 1 up.
type Turns = [u8; 6];

pub struct Tuned;

impl Kernel for Tuned {
    type Case = Case;

    #[inline(always)]
    fn play(_: impl Bits, case: &Case, trace: &mut Trace) -> String {
        let mut board = Board::load(case);
        for (step, &level) in (1..).zip(case.levels()) {
            for turns in &mut board.turns[..usize::from(level)] {
                *turns = (*turns + 1) % 4;
            }
            board.show(trace, step, "rotate");
            if board.has_ice {
                board.melt();
            }
            board.show(trace, step, "melt");
        }
        let mut icy = board.icy;
        rotate(&mut icy, board.turns);
        let answer = Answer {
            total: board.total(),
            largest: largest_lump(&icy),
        };
        trace.show(
            case.levels().len(),
            "lumps",
            &[("total", answer.total), ("largest lump", answer.largest)],
            |_| {},
        );
        answer.text()
    }
}

#[repr(C, align(32))]
struct Board {
    planes: [Plane; PLANES],
    /// The cells that have any ice, where the planes have them.
    icy: Plane,
    melting: Plane,
    has_ice: bool,
    /// What takes the planes to the board as it lies now.
    turns: Turns,
    order: usize,
}

#[inline(always)]
fn lanes(each: impl Fn(usize) -> u64) -> Vector {
    [each(0), each(1), each(2), each(3)]
}

/// The new upper and lower row, after `TURNS` quarter turns in blocks of side 2h.
#[inline(always)]
fn turn<const TURNS: u8>(upper: u64, lower: u64, h: usize) -> (u64, u64) {
    let left_halves = u64::MAX / ((1 << h) + 1);
    let (left, right) = (|row: u64| row & left_halves, |row: u64| row & !left_halves);
    match TURNS {
        1 => (
            left(lower) | left(upper) << h,
            right(lower) >> h | right(upper),
        ),
        2 => (
            right(lower) >> h | left(lower) << h,
            right(upper) >> h | left(upper) << h,
        ),
        _ => (
            right(upper) >> h | right(lower),
            left(upper) | left(lower) << h,
        ),
    }
}

#[inline(always)]
fn turn_stage<const H: usize, const TURNS: u8>(plane: &mut Plane) {
    if H < VECTORS {
        for pair in 0..VECTORS / 2 {
            let top = pair / H * 2 * H + pair % H;
            let (upper, lower) = (plane[top], plane[top + H]);
            plane[top] = lanes(|lane| turn::<TURNS>(upper[lane], lower[lane], H).0);
            plane[top + H] = lanes(|lane| turn::<TURNS>(upper[lane], lower[lane], H).1);
            keep_lanes_together();
        }
        return;
    }
    // The upper and the lower row lie in one vector, so many lanes apart.
    let apart = H / VECTORS;
    let is_upper = black_box(lanes(|lane| if lane & apart == 0 { u64::MAX } else { 0 }));
    for vector in plane {
        let (own, other) = (*vector, lanes(|lane| vector[lane ^ apart]));
        let as_upper = lanes(|lane| turn::<TURNS>(own[lane], other[lane], H).0);
        let as_lower = lanes(|lane| turn::<TURNS>(other[lane], own[lane], H).1);
        *vector =
            lanes(|lane| (as_upper[lane] & is_upper[lane]) | (as_lower[lane] & !is_upper[lane]));
        keep_lanes_together();
    }
}

/// Left alone, the compiler makes a vector of one lane from four turns of the loop, at the cost of many shuffles.
#[inline(always)]
fn keep_lanes_together() {
    black_box(());
}

#[inline(always)]
fn stage<const H: usize>(plane: &mut Plane, turns: Turns) {
    match turns[H.ilog2() as usize] {
        0 => {}
        1 => turn_stage::<H, 1>(plane),
        2 => turn_stage::<H, 2>(plane),
        _ => turn_stage::<H, 3>(plane),
    }
}

#[inline(always)]
fn rotate(plane: &mut Plane, turns: Turns) {
    stage::<1>(plane, turns);
    stage::<2>(plane, turns);
    stage::<4>(plane, turns);
    stage::<8>(plane, turns);
    stage::<16>(plane, turns);
    stage::<32>(plane, turns);
}

/// Finds the icy cells with fewer than three icy neighbours.
#[inline(always)]
fn find_exposed(icy: &Plane, exposed: &mut Plane) {
    let before_the_first = lanes(|lane| {
        if lane > 0 {
            icy[VECTORS - 1][lane - 1]
        } else {
            0
        }
    });
    let after_the_last = lanes(|lane| if lane < 3 { icy[0][lane + 1] } else { 0 });
    let of = |up: Vector, here: Vector, down: Vector| {
        lanes(|lane| {
            let (up, here, down) = (up[lane], here[lane], down[lane]);
            let (left, right) = (here << 1, here >> 1);
            here & !((up & down & (left | right)) | (left & right & (up | down)))
        })
    };
    exposed[0] = of(before_the_first, icy[0], icy[1]);
    for v in 1..VECTORS - 1 {
        exposed[v] = of(icy[v - 1], icy[v], icy[v + 1]);
        keep_lanes_together();
    }
    exposed[VECTORS - 1] = of(icy[VECTORS - 2], icy[VECTORS - 1], after_the_last);
}

impl Board {
    #[inline(always)]
    fn load(case: &Case) -> Self {
        let mut planes = [[[0; 4]; VECTORS]; PLANES];
        for (r, row) in case.ice().chunks(case.side()).enumerate() {
            for (i, amounts) in row.chunks(8).enumerate() {
                let bytes = amounts
                    .iter()
                    .rev()
                    .fold(0, |bytes, &amount| bytes << 8 | u64::from(amount));
                for (bit, plane) in planes.iter_mut().enumerate() {
                    // The product packs the low bit of each byte into the top byte.
                    let packed = (bytes >> bit & 0x0101_0101_0101_0101)
                        .wrapping_mul(0x0102_0408_1020_4080)
                        >> 56;
                    plane[r % VECTORS][r / VECTORS] |= packed << (8 * i);
                }
            }
        }
        let icy = std::array::from_fn(|v| {
            lanes(|lane| planes.iter().fold(0, |any, plane| any | plane[v][lane]))
        });
        Self {
            planes,
            icy,
            melting: icy,
            has_ice: true,
            turns: [0; 6],
            order: case.order().into(),
        }
    }

    #[inline(always)]
    fn melt(&mut self) {
        // A turn of the whole board moves no cell's neighbours. Taking as many off each stage spares the dearest one.
        let (mut there, mut back, whole) = ([0; 6], [0; 6], self.turns[self.order - 1]);
        for stage in 0..self.order {
            there[stage] = (4 + self.turns[stage] - whole) % 4;
            back[stage] = (4 - there[stage]) % 4;
        }
        rotate(&mut self.icy, there);
        find_exposed(&self.icy, &mut self.melting);
        rotate(&mut self.melting, back);
        let mut any = 0;
        for (i, &cells) in self.melting.as_flattened().iter().enumerate() {
            let (mut borrow, mut icy) = (cells, 0);
            for plane in &mut self.planes {
                let row = &mut plane.as_flattened_mut()[i];
                *row ^= borrow;
                borrow &= *row;
                icy |= *row;
            }
            self.icy.as_flattened_mut()[i] = icy;
            any |= icy;
        }
        self.has_ice = any != 0;
    }

    #[inline(always)]
    fn total(&self) -> usize {
        let ones = |plane: &Plane| {
            plane
                .as_flattened()
                .iter()
                .map(|row| row.count_ones() as usize)
                .sum::<usize>()
        };
        self.planes
            .iter()
            .enumerate()
            .map(|(bit, plane)| ones(plane) << bit)
            .sum()
    }

    #[inline(always)]
    fn show(&self, trace: &mut Trace, step: usize, stage: &'static str) {
        trace.show(step, stage, &[], |cells| {
            let (side, mut planes) = (1 << self.order, self.planes);
            for plane in &mut planes {
                rotate(plane, self.turns);
            }
            for r in 0..side {
                let rows = planes
                    .each_ref()
                    .map(|plane| plane[r % VECTORS][r / VECTORS]);
                cells.extend((0..side).map(|c| {
                    rows.iter()
                        .rev()
                        .fold(0, |amount, row| amount << 1 | (row >> c & 1) as u8)
                }));
            }
        });
    }
}

/// Flood fill, one stretch of a row at a time.
#[inline(always)]
fn largest_lump(icy: &Plane) -> usize {
    // Row r is entry r + 1, between two empty rows.
    let mut unseen = [0; 66];
    for r in 0..64 {
        unseen[r + 1] = icy[r % VECTORS][r / VECTORS];
    }
    let (mut largest, mut waiting) = (0, Vec::new());
    for start in 1..=64 {
        while unseen[start] != 0 {
            let mut size = 0;
            waiting.push((start, 1 << unseen[start].trailing_zeros()));
            while let Some((r, touching)) = waiting.pop() {
                let mut reached: u64 = touching & unseen[r];
                if reached == 0 {
                    continue;
                }
                while let wider @ 1.. = (reached << 1 | reached >> 1) & unseen[r] & !reached {
                    reached |= wider;
                }
                unseen[r] &= !reached;
                size += reached.count_ones() as usize;
                waiting.extend([(r - 1, reached), (r + 1, reached)]);
            }
            largest = largest.max(size);
        }
    }
    largest
}
