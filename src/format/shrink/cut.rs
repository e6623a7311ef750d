//! Takes items out of everything that one size counts.

use crate::format::expr::Var;
use crate::format::record::Record;
use crate::format::size::counts;
use crate::format::syntax::{Item, Repeat, Scope, Variable};

/// Gets an item's index and how many there are.
pub type IsGone<'a> = &'a dyn Fn(usize, usize) -> bool;

pub struct Cut<'a> {
    pub variables: &'a [Variable],
    /// A field, or the length of a repetition.
    pub size: Var,
    pub rows: IsGone<'a>,
    pub columns: IsGone<'a>,
    /// Gets each table that is left, and may give the things that it numbers their new numbers.
    pub relabel: &'a dyn Fn(Var, &mut [i64]),
    /// The length of lines that have been cut already.
    pub spared: Option<Var>,
}

impl Cut<'_> {
    /// Also lowers the size `by` so much.
    pub fn apply(&self, scope: &Scope, record: &mut Record, by: usize) {
        self.cut(scope, record);
        subtract(record, self.size, by);
    }

    fn counts(&self, repeat: Option<Repeat>) -> bool {
        repeat.is_some_and(|repeat| {
            Some(repeat.length) != self.spared && counts(self.variables, self.size, repeat)
        })
    }

    fn cut(&self, scope: &Scope, record: &mut Record) {
        for (index, item) in scope.items.iter().enumerate() {
            match item {
                Item::Block(block) => {
                    let Some(turns) = record.turns_mut(index) else {
                        continue;
                    };
                    if self.counts(Some(block.repeat)) {
                        let (count, mut indices) = (turns.len(), 0..);
                        turns.retain(|_| {
                            indices.next().is_some_and(|turn| !(self.rows)(turn, count))
                        });
                    }
                    for turn in turns {
                        self.cut(&block.scope, turn);
                    }
                }
                Item::Lines(lines) => {
                    for (var, table) in record.tables_of_mut(lines) {
                        let rows = table.rows();
                        if self.counts(lines.repeat) {
                            table.retain_rows(|row| !(self.rows)(row, rows));
                        }
                        if self.counts(self.variables[*var].list) {
                            let widths: Vec<usize> =
                                (0..table.rows()).map(|row| table.row(row).len()).collect();
                            table.retain_cells(|row, column| !(self.columns)(column, widths[row]));
                        }
                        (self.relabel)(*var, table.cells_mut());
                    }
                }
            }
        }
    }
}

/// Lowers a single value of this record, if it has that one.
pub fn subtract(record: &mut Record, var: Var, by: usize) {
    if let Some(value) = record
        .table_mut(var)
        .and_then(|table| table.cells_mut().first_mut())
    {
        *value = value.saturating_sub(by as i64);
    }
}

/// Whether the values of `variable` probably number the things that `size` counts.
pub fn is_numbered_by(variable: &Variable, size: Var) -> bool {
    !variable.is_size && variable.values.mentions(size)
}
