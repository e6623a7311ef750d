//! The passes that move values toward zero.

use super::site::{FEW, Site};
use crate::format::expr::Var;
use crate::format::record::Record;
use crate::format::syntax::is_measure;

/// Amounts are moved only among so many values.
const MOST_MOVED: usize = 32;

fn cells<'a>(site: &'a Site, var: Var) -> &'a [i64] {
    site.record()
        .map_or(&[], |record| record.table(var).cells())
}

fn change(record: &mut Record, var: Var, change: impl Fn(i64) -> i64) -> Option<()> {
    for value in record.table_mut(var)?.cells_mut() {
        *value = change(*value);
    }
    Some(())
}

pub fn lower(site: &mut Site) {
    let variables = &site.description.variables;
    let mut fields: Vec<Var> = site
        .scope
        .lines()
        .flat_map(|lines| lines.fields.iter().copied())
        .collect();
    fields.retain(|&var| {
        !variables[var].is_size && variables[var].extent.0 < variables[var].extent.1
    });

    // Values of different variables often depend on each other, as a target does on a list, and move only together.
    let amounts: Vec<Var> = fields
        .iter()
        .copied()
        .filter(|&var| !is_measure(variables, var))
        .collect();
    let together = |record: &mut Record, new: fn(i64) -> i64| {
        amounts.iter().try_for_each(|&var| change(record, var, new))
    };
    site.attempt(&|record| together(record, |_| 0));
    while site.attempt(&|record| together(record, |value| value / 2)) {}

    for var in fields {
        let len = |record: &Record| record.table(var).cells().len();
        site.sweep(len, |record, span| {
            record.table_mut(var)?.cells_mut().get_mut(span)?.fill(0);
            Some(())
        });
        lower_all(site, var);
        let len = site.measure(len);
        if len > FEW {
            continue;
        }
        for index in 0..len {
            site.attempt(&|record| {
                record
                    .table_mut(var)?
                    .cells_mut()
                    .get_mut(index)
                    .map(|value| *value = value.saturating_abs())
            });
            lower_one(site, var, index, true);
            lower_one(site, var, index, false);
        }
    }
}

/// Moves the `index`th value of `var` toward zero; with `together`, all of its values that are equal to it.
fn lower_one(site: &mut Site, var: Var, index: usize, together: bool) {
    let Some(&value) = cells(site, var).get(index) else {
        return;
    };
    site.lower(value.unsigned_abs() as usize, |record, magnitude| {
        let cells = record.table_mut(var)?.cells_mut();
        let now = *cells.get(index)?;
        for (_, cell) in cells
            .iter_mut()
            .enumerate()
            .filter(|(own, cell)| *own == index || (together && **cell == now))
        {
            *cell = magnitude as i64 * value.signum();
        }
        Some(())
    });
}

/// Edits that keep the values' order, differences or ratios, which a fault often depends on.
fn lower_all(site: &mut Site, var: Var) {
    let mut magnitudes: Vec<u64> = cells(site, var)
        .iter()
        .map(|value| value.unsigned_abs())
        .chain([0])
        .collect();
    magnitudes.sort_unstable();
    magnitudes.dedup();
    let rank = |value: i64| {
        magnitudes.partition_point(|&other| other < value.unsigned_abs()) as i64 * value.signum()
    };
    site.attempt(&|record| change(record, var, rank));
    let nearest = cells(site, var)
        .iter()
        .copied()
        .min_by_key(|value| value.unsigned_abs())
        .unwrap_or(0);
    for target in [0, nearest.signum()] {
        site.attempt(&|record| change(record, var, |value| value.saturating_sub(nearest - target)));
    }
    while site.attempt(&|record| change(record, var, |value| value / 2)) {}
    let highest = cells(site, var)
        .iter()
        .max()
        .map_or(0, |&value| value.max(0) as usize);
    site.lower(highest, |record, cap| {
        change(record, var, |value| value.min(cap as i64))
    });
}

/// Where a sum cannot fall, a value can get smaller only by giving its amount to another.
pub fn move_amounts(site: &mut Site) {
    for stated in site.description.rules_of(site.scope) {
        if !stated.rule.keeps_a_sum_up() {
            continue;
        }
        let var = stated.rule.subject();
        let len = cells(site, var).len();
        if len > MOST_MOVED {
            continue;
        }
        let pairs = (0..len).flat_map(|from| [(from, from + 1), (from, len - 1)]);
        for (from, to) in pairs.filter(|(from, to)| from < to) {
            for halvings in [0, 1, 2, 4, 8, 63] {
                let moved = |record: &mut Record| {
                    let cells = record.table_mut(var)?.cells_mut();
                    let amount = (*cells.get(from)? >> halvings).max(1);
                    (cells[from], *cells.get_mut(to)?) = (
                        cells[from].checked_sub(amount)?,
                        cells.get(to)?.checked_add(amount)?,
                    );
                    Some(())
                };
                while site.attempt(&moved) {}
            }
        }
    }
}
