//! A run as pictures. A problem fills these in; the terminal and the browser draw them.

use std::sync::Arc;

/// What the numbers in the cells mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// A few kinds of thing, each with its own colour.
    Kinds,
    /// More or less of one thing.
    Amounts,
}

/// A board, and what is about to happen to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub step: usize,
    /// The stage that left the board like this.
    pub after: String,
    /// What happens next, in a word or two.
    pub title: String,
    /// Whether it shows the result, after which nothing happens.
    pub is_last: bool,
    pub caption: String,
    /// Row by row; 0 is empty.
    pub cells: Vec<u8>,
    /// The cells that the caption speaks of.
    pub marked: Vec<bool>,
    /// The side of the blocks to outline; 0 for none.
    pub block: usize,
    /// Where each cell stood in the previous frame, if they moved as a whole. Keeps pages small.
    pub moved_from: Option<Arc<[u16]>>,
}

/// Every frame of one run on a square board.
#[derive(Clone, Debug)]
pub struct Film {
    pub side: usize,
    pub ink: Ink,
    /// A corridor through the board. It is drawn with walls, and again as a line of runs.
    pub path: Vec<u16>,
    pub step_name: &'static str,
    pub frames: Vec<Frame>,
}

impl Film {
    pub fn steps(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.step)
    }

    /// The first frame at which `other` shows something else.
    pub fn parts_from(&self, other: &Self) -> Option<usize> {
        let common = self.frames.len().min(other.frames.len());
        let differs = |(a, b): (&Frame, &Frame)| {
            (&a.cells, &a.marked, &a.caption) != (&b.cells, &b.marked, &b.caption)
        };
        let first = self.frames.iter().zip(&other.frames).position(differs);
        first.or((self.frames.len() != other.frames.len()).then_some(common))
    }

    /// Whether a border runs between two neighbouring cells.
    pub fn wall_between(&self, frame: &Frame, a: usize, b: usize) -> bool {
        if frame.block > 0 {
            let block = |cell: usize| {
                (
                    cell / self.side / frame.block,
                    cell % self.side / frame.block,
                )
            };
            return block(a) != block(b);
        }
        let (a, b) = (a as u16, b as u16);
        !self.path.is_empty()
            && !self
                .path
                .windows(2)
                .any(|pair| pair == [a, b] || pair == [b, a])
    }
}
