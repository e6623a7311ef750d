//! Edits of one field's values.

use std::ops::Range;

use crate::format::description::Description;
use crate::format::domain::Domain;
use crate::format::expr::Var;
use crate::format::record::Record;
use crate::format::table::Table;
use crate::model::Choices;

/// A stretch of `0..len`. Each order of magnitude of its length is as likely as another.
pub fn any_span(len: usize, choices: &mut Choices) -> Range<usize> {
    let longest = 2 << choices.below(len.max(1).ilog2() as usize + 1);
    let length = choices.within(1..=longest).min(len);
    let start = choices.within(0..=len - length);
    start..start + length
}

/// `whole` is the case that `record` was a part of before any edit.
pub fn edit(
    description: &Description,
    whole: &Record,
    record: &mut Record,
    donor: &Record,
    choices: &mut Choices,
) -> Option<()> {
    let var = any_field(description, record, choices)?;
    let value = any_value(description, whole, record, var, choices)?;
    let (table, donor) = (record.table_mut(var)?, donor.table(var).cells());
    let (len, is_list) = (
        table.cells().len(),
        description.variables[var].list.is_some(),
    );
    let (at, span) = (choices.below(len), any_span(len, choices));
    let is_grid = is_list && table.rows() > 1;
    let cells = table.cells_mut();
    let step = choices.pick(&[1, 1, 1, -1, -1, -1, 2, -2]) * description.variables[var].step;
    match choices.below(if len > 1 { 24 } else { 10 }) {
        0..7 => cells[at] = value,
        7..10 => cells[at] = cells[at].saturating_add(step),
        10 | 11 => cells[at] = cells[(at + choices.pick(&[1, len - 1])) % len],
        12 => cells.swap(at, choices.below(len)),
        13 => cells[span].fill(value),
        14 => {
            let first = cells[span.start];
            cells[span].fill(first);
        }
        15 => cells[span]
            .iter_mut()
            .for_each(|cell| *cell = cell.saturating_add(step)),
        16 => cells[span].reverse(),
        17 => match choices.chance(50) {
            true => cells[span].sort_unstable(),
            false => cells[span].sort_unstable_by(|a, b| b.cmp(a)),
        },
        18 => {
            let source = &donor[any_span(donor.len(), choices)];
            cells[at..]
                .iter_mut()
                .zip(source)
                .for_each(|(cell, &value)| *cell = value);
        }
        19 => {
            // All values that are equal stay so.
            let old = cells[at];
            cells
                .iter_mut()
                .filter(|cell| **cell == old)
                .for_each(|cell| *cell = value);
        }
        20 | 21 if is_grid => fill_rectangle(table, value, choices),
        _ if is_list => insert_or_delete(table, value, choices),
        _ => cells[span].rotate_left(1),
    }
    Some(())
}

/// A field with many values has more to change, but must not crowd out the single numbers.
fn any_field(description: &Description, record: &Record, choices: &mut Choices) -> Option<Var> {
    let mut fields = Vec::new();
    for (var, table) in &record.tables {
        let variable = &description.variables[*var];
        if !variable.is_size && variable.extent.0 < variable.extent.1 {
            fields.extend(std::iter::repeat_n(*var, table.cells().len().isqrt()));
        }
    }
    fields.get(choices.below(fields.len())).copied()
}

/// The range that `var` has at one of its places. Refitting mends the difference at another.
fn some_domain(
    description: &Description,
    whole: &Record,
    var: Var,
    choices: &mut Choices,
) -> Option<Domain> {
    let (variables, variable) = (&description.variables, &description.variables[var]);
    let (singles, mut domain, mut seen) = (&mut vec![0; variables.len()], None, 0);
    if variable.values.vars().is_empty() {
        domain = variable.domain(singles);
    } else {
        whole.replay(variables, &description.top, var, singles, &mut |singles| {
            seen += 1;
            if choices.below(seen) == 0 {
                domain = variable.domain(singles);
            }
        });
    }
    let Domain { low, high, step } = domain?;
    Domain::new(low, high.min(variable.hunting_cap.unwrap_or(high)), step)
}

fn any_value(
    description: &Description,
    whole: &Record,
    record: &Record,
    var: Var,
    choices: &mut Choices,
) -> Option<i64> {
    let domain = some_domain(description, whole, var, choices)?;
    let any_cell = |cells: &[i64], choices: &mut Choices| {
        cells.get(choices.below(cells.len())).copied().unwrap_or(0)
    };
    let own = any_cell(record.table(var).cells(), choices);
    let other = any_cell(
        record.tables[choices.below(record.tables.len())].1.cells(),
        choices,
    );
    let near = choices.pick(&[0, 0, 0, 1, -1]);
    let wanted = match choices.below(if domain.last_index() < 16 { 5 } else { 14 }) {
        0..3 => domain.at_part(choices.seed()),
        3 => own,
        4 => domain.low,
        5 => domain.high.saturating_sub(choices.pick(&[0, 0, 1, 2])),
        6 | 7 => domain.snap(0).saturating_add(choices.number(-3..=10)),
        8 => own.saturating_add(near),
        9 => other.saturating_add(near),
        10 => own.saturating_add(other.saturating_mul(choices.pick(&[1, -1]))),
        11 => choices.pick(&[
            own.saturating_mul(2),
            own / 2,
            own.saturating_neg(),
            own / 10,
        ]),
        _ => {
            let base: i64 = choices.pick(&[2, 10]);
            let most = domain
                .high
                .saturating_abs()
                .max(domain.low.saturating_abs())
                .max(1)
                .ilog(base);
            let power = base.pow(choices.within(0..=most as usize) as u32);
            (power
                * if domain.low < 0 {
                    choices.pick(&[1, -1])
                } else {
                    1
                })
            .saturating_add(near)
        }
    };
    Some(domain.snap(wanted))
}

fn fill_rectangle(table: &mut Table, value: i64, choices: &mut Choices) {
    let (rows, columns) = (
        any_span(table.rows(), choices),
        any_span(table.row(0).len(), choices),
    );
    for row in rows {
        let (start, width) = (table.start_of(row), table.row(row).len());
        table.cells_mut()[start + columns.start.min(width)..start + columns.end.min(width)]
            .fill(value);
    }
}

/// Where the list's length is fixed, refitting crops or pads it, so its later values shift.
fn insert_or_delete(table: &mut Table, value: i64, choices: &mut Choices) {
    let index = choices.below(table.rows());
    let mut row = table.row(index).to_vec();
    let span = any_span(row.len(), choices);
    match choices.below(3) {
        0 => row.insert(choices.within(0..=row.len()), value),
        1 => drop(row.splice(span.end..span.end, table.row(index)[span].iter().copied())),
        _ => drop(row.drain(span)),
    }
    let rows = (0..table.rows()).map(|own| if own == index { &row } else { table.row(own) });
    *table = Table::of_rows(rows);
}
