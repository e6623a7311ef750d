//! The values of an input, arranged as its description is.

use std::ops::Range;
use std::sync::LazyLock;

use super::expr::Var;
use super::spelling::Spelling;
use super::syntax::{Item, Lines, Scope, Variable};
use super::table::Table;

/// The values of one [`Scope`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// A field has a row for each repeat of its line, which is empty where the line takes another form.
    pub tables: Vec<(Var, Table)>,
    /// For each `times` block, by its index among the scope's items, a record for each turn.
    pub blocks: Vec<(usize, Vec<Record>)>,
}

impl Record {
    /// With an empty table for each of the scope's fields.
    pub fn blank(scope: &Scope) -> Self {
        let mut tables = Vec::with_capacity(scope.lines().map(|lines| lines.fields.len()).sum());
        tables.extend(
            scope
                .lines()
                .flat_map(|lines| &lines.fields)
                .map(|&var| (var, Table::default())),
        );
        Self {
            tables,
            blocks: Vec::new(),
        }
    }

    pub fn table(&self, var: Var) -> &Table {
        static EMPTY: LazyLock<Table> = LazyLock::new(Table::default);
        self.tables
            .iter()
            .find(|(own, _)| *own == var)
            .map_or_else(|| &*EMPTY, |(_, table)| table)
    }

    pub fn table_mut(&mut self, var: Var) -> Option<&mut Table> {
        self.tables
            .iter_mut()
            .find(|(own, _)| *own == var)
            .map(|(_, table)| table)
    }

    /// Where the tables of these lines' fields are; nowhere in a record that was never filled.
    fn span_of(&self, lines: &Lines) -> Range<usize> {
        let start = self
            .tables
            .iter()
            .position(|(var, _)| *var == lines.fields[0]);
        start.map_or(0..0, |start| start..start + lines.fields.len())
    }

    pub fn tables_of(&self, lines: &Lines) -> &[(Var, Table)] {
        &self.tables[self.span_of(lines)]
    }

    pub fn tables_of_mut(&mut self, lines: &Lines) -> &mut [(Var, Table)] {
        let span = self.span_of(lines);
        &mut self.tables[span]
    }

    pub fn turns(&self, item: usize) -> &[Record] {
        self.blocks
            .iter()
            .find(|(own, _)| *own == item)
            .map_or(&[], |(_, turns)| turns)
    }

    pub fn turns_mut(&mut self, item: usize) -> Option<&mut Vec<Record>> {
        self.blocks
            .iter_mut()
            .find(|(own, _)| *own == item)
            .map(|(_, turns)| turns)
    }

    pub fn each_table(&self, visit: &mut dyn FnMut(Var, &Table)) {
        for (var, table) in &self.tables {
            visit(*var, table);
        }
        for turn in self.blocks.iter().flat_map(|(_, turns)| turns) {
            turn.each_table(visit);
        }
    }

    /// Goes through the input in order, and calls `visit` at each value of `target`, with `singles` as they are there.
    pub fn replay(
        &self,
        variables: &[Variable],
        scope: &Scope,
        target: Var,
        singles: &mut [i64],
        visit: &mut dyn FnMut(&[i64]),
    ) {
        let within = &variables[target].within;
        for (index, item) in scope.items.iter().enumerate() {
            let lines = match item {
                Item::Block(block) if within.contains(&block.repeat) => {
                    for (turn, record) in self.turns(index).iter().enumerate() {
                        singles[block.repeat.index] = turn as i64;
                        record.replay(variables, &block.scope, target, singles, visit);
                    }
                    continue;
                }
                Item::Lines(lines)
                    if lines.repeat.is_none_or(|repeat| within.contains(&repeat)) =>
                {
                    lines
                }
                _ => continue,
            };
            let tables = self.tables_of(lines);
            for row in 0..tables[0].1.rows() {
                if let Some(repeat) = lines.repeat {
                    singles[repeat.index] = row as i64;
                }
                for (var, table) in &tables[lines.forms[form_at(lines, tables, row)].clone()] {
                    replay_field(
                        &variables[*var],
                        *var,
                        table.row(row),
                        target,
                        singles,
                        visit,
                    );
                }
            }
        }
    }

    pub fn write(&self, variables: &[Variable], scope: &Scope, text: &mut String) {
        for (index, item) in scope.items.iter().enumerate() {
            match item {
                Item::Block(block) => {
                    for turn in self.turns(index) {
                        turn.write(variables, &block.scope, text);
                    }
                }
                Item::Lines(lines) => write_lines(variables, lines, self.tables_of(lines), text),
            }
        }
    }
}

/// The index of the form that a row has.
#[inline]
pub fn form_at(lines: &Lines, tables: &[(Var, Table)], row: usize) -> usize {
    let is_taken = |form: &Range<usize>| {
        tables
            .get(form.start)
            .is_some_and(|(_, table)| !table.row(row).is_empty())
    };
    if lines.forms.len() == 1 {
        0
    } else {
        lines.forms.iter().position(is_taken).unwrap_or(0)
    }
}

fn replay_field(
    variable: &Variable,
    var: Var,
    values: &[i64],
    target: Var,
    singles: &mut [i64],
    visit: &mut dyn FnMut(&[i64]),
) {
    if let Some(list) = variable.list {
        singles[list.length] = values.len() as i64;
        if list.length == target {
            visit(singles);
        }
        if var != target {
            return;
        }
    }
    for (index, &value) in values.iter().enumerate() {
        if let Some(list) = variable.list {
            singles[list.index] = index as i64;
        }
        singles[var] = value;
        if var == target {
            visit(singles);
        }
    }
}

fn write_lines(variables: &[Variable], lines: &Lines, tables: &[(Var, Table)], text: &mut String) {
    let mut start = text.len();
    for row in 0..tables[0].1.rows() {
        for (var, table) in &tables[lines.forms[form_at(lines, tables, row)].clone()] {
            write_field(&variables[*var].spelling, table.row(row), start, text);
        }
        if !lines.on_one_line {
            text.push('\n');
            start = text.len();
        }
    }
    if lines.on_one_line {
        if let Some(sentinel) = &lines.sentinel {
            text.push_str(if text.len() > start { " " } else { "" });
            text.push_str(sentinel);
        }
        text.push('\n');
    }
}

/// The line began at offset `start` of `text`.
#[inline]
pub fn write_field(spelling: &Spelling, values: &[i64], start: usize, text: &mut String) {
    let is_one_word = matches!(spelling, Spelling::Letters(_));
    for (index, &value) in values.iter().enumerate() {
        if text.len() > start && (index == 0 || !is_one_word) {
            text.push(' ');
        }
        spelling.write(value, text);
    }
}
