//! One field's values in one turn of its block: a row for each of its lines.

use smallvec::SmallVec;

/// The rows lie end to end, so that a million lines cost one allocation, and a single value none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    cells: SmallVec<[i64; 2]>,
    rows: u32,
    /// The length of the first row.
    width: u32,
    /// Where each row ends. It is empty for as long as all are equally long.
    ends: Vec<u32>,
}

impl Table {
    pub fn of_rows<'a>(rows: impl Iterator<Item = &'a [i64]>) -> Self {
        let mut table = Self::default();
        for row in rows {
            table.cells.extend_from_slice(row);
            table.end_row();
        }
        table
    }

    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    pub fn cells(&self) -> &[i64] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [i64] {
        &mut self.cells
    }

    /// The index of a row's first cell; for a row past the last, the number of cells in complete rows.
    #[inline]
    pub fn start_of(&self, row: usize) -> usize {
        match row.min(self.rows()) {
            row if row == 0 || self.ends.is_empty() => row * self.width as usize,
            row => self.ends[row - 1] as usize,
        }
    }

    /// Empty past the last row.
    #[inline]
    pub fn row(&self, row: usize) -> &[i64] {
        &self.cells[self.start_of(row)..self.start_of(row + 1)]
    }

    /// Adds a value to the row that is being built.
    #[inline]
    pub fn push(&mut self, value: i64) {
        self.cells.push(value);
    }

    /// The row that is being built.
    pub fn open_row(&self) -> &[i64] {
        &self.cells[self.start_of(self.rows())..]
    }

    pub fn discard_open_row(&mut self) {
        self.cells.truncate(self.start_of(self.rows()));
    }

    #[inline]
    pub fn end_row(&mut self) {
        let end = self.cells.len() as u32;
        if self.rows == 0 {
            self.width = end;
        } else if !self.ends.is_empty() || end != self.width * (self.rows + 1) {
            let width = self.width;
            self.ends
                .extend((self.ends.len() as u32 + 1..=self.rows).map(|rows| rows * width));
            self.ends.push(end);
        }
        self.rows += 1;
    }

    pub fn retain_rows(&mut self, is_kept: impl Fn(usize) -> bool) {
        let kept = (0..self.rows()).filter(|&row| is_kept(row));
        *self = Self::of_rows(kept.map(|row| self.row(row)));
    }

    /// `is_kept` gets a cell's row and column.
    pub fn retain_cells(&mut self, is_kept: impl Fn(usize, usize) -> bool) {
        let old = std::mem::take(self);
        for row in 0..old.rows() {
            let kept = old
                .row(row)
                .iter()
                .enumerate()
                .filter(|&(column, _)| is_kept(row, column));
            self.cells.extend(kept.map(|(_, &value)| value));
            self.end_row();
        }
    }
}
