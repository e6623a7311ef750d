//! The passes that make an input shorter.

use std::ops::Range;

use super::contract::Contraction;
use super::cut::{Cut, is_numbered_by};
use super::site::{FEW, Site};
use crate::format::expr::Var;
use crate::format::record::Record;
use crate::format::size::Size;
use crate::format::syntax::{Lines, Scope, Variable};

/// Takes rows and columns out of all that one size counts.
struct Cutter<'a> {
    variables: &'a [Variable],
    scope: &'a Scope,
    size: Size,
}

impl Cutter<'_> {
    /// With `renumbers`, values that probably number the rows close up too.
    fn cut(
        &self,
        record: &mut Record,
        by: usize,
        rows: Range<usize>,
        columns: Range<usize>,
        renumbers: bool,
    ) -> Option<()> {
        let relabel = |var: Var, labels: &mut [i64]| {
            let variable = &self.variables[var];
            if !renumbers || !is_numbered_by(variable, self.size.var()) {
                return;
            }
            if variable.is_distinct {
                return close_up(labels, variable.extent.0.max(0) as i64);
            }
            // Labels may start at 0 or at 1.
            let start = (rows.start as i64).saturating_add(variable.extent.0.clamp(0, 1) as i64);
            for label in labels.iter_mut().filter(|label| **label > start) {
                *label = (*label - rows.len() as i64).max(start);
            }
        };
        let (is_row, is_column) = (
            |row, _| rows.contains(&row),
            |column, _| columns.contains(&column),
        );
        let cut = Cut {
            variables: self.variables,
            size: self.size.var(),
            rows: &is_row,
            columns: &is_column,
            relabel: &relabel,
            spared: None,
        };
        cut.apply(self.scope, record, by);
        Some(())
    }

    /// `span` counts steps of the size.
    fn cut_span(&self, record: &mut Record, span: Range<usize>, renumbers: bool) -> Option<()> {
        let span = span.start * self.step()..span.end * self.step();
        self.cut(record, span.len(), span.clone(), span, renumbers)
    }

    fn step(&self) -> usize {
        self.variables[self.size.var()].step as usize
    }

    fn steps(&self, record: &Record) -> usize {
        self.size.of(record) / self.step()
    }
}

/// Gives distinct values the numbers from `first` up, in their own order.
fn close_up(values: &mut [i64], first: i64) {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    for value in values {
        *value = first.saturating_add(sorted.partition_point(|other| other < value) as i64);
    }
}

fn cutters<'a>(site: &Site<'a, '_, '_>) -> Vec<Cutter<'a>> {
    let (variables, scope) = (&site.description.variables[..], site.scope);
    Size::all(variables, scope)
        .into_iter()
        .map(|size| Cutter {
            variables,
            scope,
            size,
        })
        .collect()
}

/// Finds how much of each long sequence must stay, in a few runs.
pub fn bisect(site: &mut Site) {
    for cutter in cutters(site)
        .into_iter()
        .filter(|cutter| !cutter.variables[cutter.size.var()].is_exponent)
    {
        for contraction in Contraction::all(site.description, site.scope, cutter.size.var()) {
            let len = site.measure(|record| contraction.len(record));
            if len > FEW {
                site.lower_from_below(len, |record, kept| {
                    contraction.apply(record, kept..usize::MAX)
                });
            }
        }
        for keeps_start in [true, false] {
            let steps = site.measure(|record| cutter.steps(record));
            if steps > FEW {
                site.lower_from_below(steps, |record, kept| {
                    let now = cutter.steps(record);
                    cutter.cut_span(
                        record,
                        if keeps_start {
                            kept.min(now)..now
                        } else {
                            0..now.saturating_sub(kept)
                        },
                        true,
                    )
                });
            }
        }
    }
}

pub fn cut(site: &mut Site) {
    for cutter in cutters(site) {
        let var = cutter.size.var();
        if let Size::Field(_) = cutter.size {
            site.lower(
                site.measure(|record| cutter.size.of(record)),
                |record, value| {
                    *record.table_mut(var)?.cells_mut().first_mut()? = value as i64;
                    Some(())
                },
            );
        }
        let value = site.measure(|record| cutter.size.of(record));
        if cutter.variables[var].is_exponent {
            // Halving a side can keep any quarter, and lowering it keeps only the first.
            let half = 1 << (value.clamp(1, 24) - 1);
            for (rows, columns) in [(0, half), (half, 0), (half, half), (half / 2, half / 2)] {
                site.attempt(&|record| cutter.cut(record, 1, 0..rows, 0..columns, false));
            }
            continue;
        }
        for contraction in Contraction::all(site.description, site.scope, var) {
            site.sweep(
                |record| contraction.len(record),
                |record, span| contraction.apply(record, span),
            );
        }
        // A size that only bounds amounts has nothing to cut, unless it is small enough to count vertices.
        if !cutter.variables[var].is_size && value > FEW {
            continue;
        }
        for renumbers in [true, false] {
            site.sweep(
                |record| cutter.steps(record),
                |record, span| cutter.cut_span(record, span, renumbers),
            );
        }
        let (side, step) = (site.measure(|record| cutter.size.of(record)), cutter.step());
        if side <= 8 && step <= 8 {
            for (row, column) in
                (0..side).flat_map(|row| (0..side).map(move |column| (row, column)))
            {
                site.attempt(&|record| {
                    cutter.cut(record, step, row..row + step, column..column + step, false)
                });
            }
        }
    }
    for lines in site.scope.lines().filter(|lines| lines.repeat.is_some()) {
        for &var in &lines.fields {
            cut_rows_lists(site, lines, var);
        }
    }
}

/// Replaces two neighbours in a short list by their sum.
pub fn join(site: &mut Site) {
    const SHORT: usize = 8;
    let variables = &site.description.variables;
    for cutter in cutters(site) {
        let is_counted = |var: &Var| {
            let (variable, size) = (&variables[*var], cutter.size.var());
            let repeat = variable
                .list
                .xor(variable.lines)
                .filter(|_| variable.spelling.places().is_some());
            repeat.is_some_and(|repeat| {
                repeat.length == size || variables[repeat.length].values.mentions(size)
            })
        };
        for var in site
            .scope
            .lines()
            .flat_map(|lines| &lines.fields)
            .copied()
            .filter(is_counted)
        {
            let len = site.measure(|record| record.table(var).cells().len());
            for at in (1..len).rev().filter(|_| len <= SHORT) {
                site.attempt(&|record| {
                    let cells = record.table_mut(var)?.cells_mut();
                    cells[at - 1] = cells.get(at)?.checked_add(cells[at - 1])?;
                    cutter.cut_span(record, at..at + 1, false)
                });
            }
        }
    }
}

/// Shortens lists on repeated lines whose length is their own: a range, or a number on the same line.
fn cut_rows_lists(site: &mut Site, lines: &Lines, var: Var) {
    let variables = &site.description.variables;
    let Some(length) = variables[var].list.map(|list| &variables[list.length]) else {
        return;
    };
    let counter = lines
        .fields
        .iter()
        .copied()
        .find(|&other| length.values.mentions(other));
    let rows = site.measure(|record| record.table(var).rows());
    if !length.is_open_length() && counter.is_none() {
        return;
    }
    for row in (0..rows).filter(|&row| rows <= FEW || row < 2) {
        site.sweep(
            |record| record.table(var).row(row).len(),
            |record, span| {
                record
                    .table_mut(var)?
                    .retain_cells(|own, column| own != row || !span.contains(&column));
                if let Some(table) = counter.and_then(|counter| record.table_mut(counter)) {
                    let cell = table.start_of(row);
                    *table.cells_mut().get_mut(cell)? -= span.len() as i64;
                }
                Some(())
            },
        );
    }
}
