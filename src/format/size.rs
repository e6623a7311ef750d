//! The numbers that say how many items an input has.

use super::expr::Var;
use super::record::Record;
use super::syntax::{Item, Lines, Repeat, Scope, Variable, is_measure};

/// Something that counts items, and where its value can be seen.
#[derive(Clone, Copy)]
pub enum Size {
    Field(Var),
    /// A length, and the block's index among the items.
    Turns(Var, usize),
    /// A length, and a field of those lines or that list.
    Rows(Var, Var),
    Cells(Var, Var),
}

impl Size {
    pub fn all(variables: &[Variable], scope: &Scope) -> Vec<Self> {
        let mut sizes = Vec::new();
        for (index, item) in scope.items.iter().enumerate() {
            match item {
                Item::Block(block) => sizes.push(Self::Turns(block.repeat.length, index)),
                Item::Lines(Lines {
                    repeat: Some(repeat),
                    fields,
                    ..
                }) => sizes.push(Self::Rows(repeat.length, fields[0])),
                Item::Lines(lines) => {
                    sizes.extend(lines.fields.iter().map(|&var| {
                        variables[var]
                            .list
                            .map_or(Self::Field(var), |list| Self::Cells(list.length, var))
                    }));
                }
            }
        }
        sizes.retain(|size| {
            variables[size.var()].is_open_length() || is_measure(variables, size.var())
        });
        sizes
    }

    pub fn var(self) -> Var {
        let (Self::Field(var) | Self::Turns(var, _) | Self::Rows(var, _) | Self::Cells(var, _)) =
            self;
        var
    }

    pub fn of(self, record: &Record) -> usize {
        match self {
            Self::Field(var) => record
                .table(var)
                .cells()
                .first()
                .map_or(0, |&value| value.max(0) as usize),
            Self::Turns(_, item) => record.turns(item).len(),
            Self::Rows(_, field) => record.table(field).rows(),
            Self::Cells(_, field) => record.table(field).cells().len(),
        }
    }
}

/// Whether the length of `repeat` is `size`, or depends on it.
pub fn counts(variables: &[Variable], size: Var, repeat: Repeat) -> bool {
    repeat.length == size || variables[repeat.length].values.mentions(size)
}
