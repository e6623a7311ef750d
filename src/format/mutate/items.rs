//! Edits of whole items: lines, columns and turns of a block.

use super::values::any_span;
use crate::format::description::Description;
use crate::format::expr::Var;
use crate::format::record::Record;
use crate::format::size::{Size, counts};
use crate::format::syntax::{Item, Scope, Variable};
use crate::format::table::Table;
use crate::model::Choices;

/// Gets a sequence's length, and gives the old index of each new item.
type Order<'a> = &'a dyn Fn(usize) -> Vec<usize>;

/// Puts the items of everything that `size` counts in a new order, which may drop or repeat some.
fn reorder(variables: &[Variable], scope: &Scope, record: &mut Record, size: Var, order: Order) {
    for (index, item) in scope.items.iter().enumerate() {
        match item {
            Item::Block(block) => {
                let Some(turns) = record.turns_mut(index) else {
                    continue;
                };
                if counts(variables, size, block.repeat) {
                    *turns = order(turns.len())
                        .iter()
                        .map(|&old| turns[old].clone())
                        .collect();
                }
                for turn in turns {
                    reorder(variables, &block.scope, turn, size, order);
                }
            }
            Item::Lines(lines) => {
                for (var, table) in record.tables_of_mut(lines) {
                    if lines
                        .repeat
                        .is_some_and(|repeat| counts(variables, size, repeat))
                    {
                        *table =
                            Table::of_rows(order(table.rows()).iter().map(|&old| table.row(old)));
                    }
                    if variables[*var]
                        .list
                        .is_some_and(|list| counts(variables, size, list))
                    {
                        let reordered =
                            |row: &[i64]| order(row.len()).iter().map(|&old| row[old]).collect();
                        let rows: Vec<Vec<i64>> = (0..table.rows())
                            .map(|row| reordered(table.row(row)))
                            .collect();
                        *table = Table::of_rows(rows.iter().map(Vec::as_slice));
                    }
                }
            }
        }
    }
}

fn set_size(record: &mut Record, size: Size, value: usize) {
    if let Some(cell) = record
        .table_mut(size.var())
        .and_then(|table| table.cells_mut().first_mut())
    {
        *cell = value as i64;
    }
}

/// Deletes or repeats a few items, and changes their count to match.
pub fn resize(
    description: &Description,
    scope: &Scope,
    record: &mut Record,
    choices: &mut Choices,
) -> Option<()> {
    let variables = &description.variables;
    let sizes = Size::all(variables, scope);
    let size = *sizes.get(choices.below(sizes.len()))?;
    let (variable, old, grows) = (&variables[size.var()], size.of(record), choices.chance(50));
    let by = (variable.step as usize).checked_mul(choices.pick(&[1, 1, 1, 2, 4]))?;
    let by = if variable.is_exponent { 1 } else { by };
    let new = if grows {
        old.checked_add(by)?
    } else {
        old.checked_sub(by)?
    };
    let (share, to_share) = (choices.below(256), choices.below(256));
    let is_adjacent = choices.chance(50);
    let order = |len: usize| {
        let by = if variable.is_exponent {
            len / if grows { 1 } else { 2 }
        } else {
            by.min(len)
        };
        let start = (len - by + 1) * share / 256;
        let to = if is_adjacent {
            start
        } else {
            (len + 1) * to_share / 256
        };
        match grows {
            true => (0..to).chain(start..start + by).chain(to..len).collect(),
            false => (0..start).chain(start + by..len).collect(),
        }
    };
    reorder(variables, scope, record, size.var(), &order);
    set_size(record, size, new);
    Some(())
}

/// Swaps or moves some lines, or writes the donor's over them.
pub fn rearrange(
    scope: &Scope,
    record: &mut Record,
    donor: &Record,
    choices: &mut Choices,
) -> Option<()> {
    let item = choices.below(scope.items.len());
    let lines = match scope.items.get(item)? {
        Item::Lines(lines) => lines,
        Item::Block(_) => {
            let (turns, donors) = (record.turns_mut(item)?, donor.turns(item));
            let at = choices.below(turns.len());
            *turns.get_mut(at)? = donors.get(choices.below(donors.len()))?.clone();
            return Some(());
        }
    };
    let (own, theirs) = (record.tables_of_mut(lines), donor.tables_of(lines));
    let (rows, their_rows) = (own.first()?.1.rows(), theirs.first()?.1.rows());
    lines.repeat.filter(|_| rows > 0)?;
    // An index from `rows` up is the donor's.
    let (mut order, span): (Vec<usize>, _) = ((0..rows).collect(), any_span(rows, choices));
    match choices.below(6) {
        0 => order.swap(span.start, choices.below(rows)),
        1 => order[span].rotate_left(1),
        2 => order[span].rotate_right(1),
        3 => order[span].reverse(),
        _ => {
            for (slot, theirs) in order[span.start..]
                .iter_mut()
                .zip(any_span(their_rows, choices))
            {
                *slot = rows + theirs;
            }
        }
    }
    for ((_, own), (_, theirs)) in own.iter_mut().zip(theirs) {
        let row = |&index: &usize| {
            if index < rows {
                own.row(index)
            } else {
                theirs.row(index - rows)
            }
        };
        *own = Table::of_rows(order.iter().map(row));
    }
    Some(())
}

/// Doubles most sizes. Each sequence follows itself, or has each of its items twice.
pub fn double(
    description: &Description,
    scope: &Scope,
    record: &mut Record,
    choices: &mut Choices,
) {
    let (variables, before) = (&description.variables, record.clone());
    let (sizes, is_tiled) = (Size::all(variables, scope), choices.chance(50));
    let order = |len: usize| {
        (0..2 * len)
            .map(|new| if is_tiled { new % len } else { new / 2 })
            .collect()
    };
    for &size in sizes
        .iter()
        .filter(|_| sizes.len() == 1 || choices.chance(85))
    {
        let old = size.of(record);
        reorder(variables, scope, record, size.var(), &order);
        let new = if variables[size.var()].is_exponent {
            old + 1
        } else {
            old.saturating_mul(2)
        };
        set_size(record, size, new);
    }
    // Values that rise, or that number things, can only go on as they were if their copies are moved apart from them.
    let moves_labels = choices.chance(70);
    for (var, table) in &mut record.tables {
        let (variable, old) = (&variables[*var], before.table(*var).cells());
        let numbers = sizes
            .iter()
            .find(|size| variable.values.mentions(size.var()));
        let moves = if numbers.is_some() {
            moves_labels
        } else {
            variable.is_distinct || choices.chance(30)
        };
        let (Some(&low), Some(&high)) = (old.iter().min(), old.iter().max()) else {
            continue;
        };
        if !moves || variable.is_size || table.cells().len() != 2 * old.len() {
            continue;
        }
        let width = numbers.map_or(high.saturating_sub(low).saturating_add(1), |size| {
            size.of(&before) as i64
        });
        // In a falling sequence it is the first of two copies that must be the higher.
        let higher = usize::from(old.first() <= old.last());
        for (index, cell) in table.cells_mut().iter_mut().enumerate() {
            *cell = match is_tiled {
                true => cell.saturating_add(if index / old.len() == higher {
                    width
                } else {
                    0
                }),
                false => cell
                    .saturating_add(cell.saturating_sub(low))
                    .saturating_add((index % 2 == higher).into()),
            };
        }
    }
}
