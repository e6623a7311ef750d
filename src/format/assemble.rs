//! Builds a record that meets a description, either from nothing or from an edited draft.
//!
//! It walks the description from the top, and evaluates each count and range from the values chosen so far. For each value
//! it has a wish: generating, from the case's shape; refitting, from the draft. It takes the nearest value that every rule
//! allows. So neither a shape nor a shrink pass need know what depends on what.
//!
//! Take `N in 1..9` and `N of A in 1..N`, and the case `4 / 4 1 3 2`. A pass lowers N to 2 and touches nothing else.
//! The assembler keeps the 2, so it crops the list to two values, and snaps its 4 into the range 1..2: `2 / 2 1`.

use super::description::Description;
use super::domain::Domain;
use super::edges::Builder;
use super::expr::Var;
use super::fit::{EndsOf, Fitter};
use super::graph::{Edge, Graph};
use super::pins::Pins;
use super::record::{Record, form_at, write_field};
use super::shapes::{At, Values};
use super::syntax::{Item, Lines, Repeat, Scope};
use super::table::Table;
use crate::model::{Choices, Illegal, Place};

/// How often a line that cannot be finished starts again with other wishes.
const RESTARTS: u32 = 40;

pub struct Assembler<'a, 'b, 'c> {
    description: &'a Description,
    /// `None` when refitting a draft: what is missing then gets the simplest value.
    values: Option<Values<'a>>,
    choices: &'b mut Choices<'c>,
    fitter: Fitter<'a>,
    /// What the next line must not be, since that would end a repetition.
    sentinels: Vec<&'a str>,
    /// A draft that would grow is no use to the shrinker, and could grow without bound.
    padding_left: usize,
}

/// One try at one line.
#[derive(Clone, Copy)]
struct Attempt {
    row: usize,
    rows: usize,
    restarts: u32,
}

/// Why a variable got no value.
enum Misfit {
    Empty(Var),
    /// The rule at this place leaves it none.
    NoRoom(Var, Place),
    AllBanned(Var),
    Growth(Var),
}

fn stuck(place: Place, what: &str) -> Illegal {
    place.illegal(format!("no input could be built: {what}"))
}

impl<'a, 'b, 'c> Assembler<'a, 'b, 'c> {
    pub fn new(
        description: &'a Description,
        values: Option<Values<'a>>,
        choices: &'b mut Choices<'c>,
    ) -> Self {
        let fitter = Fitter::new(
            description,
            values.is_some(),
            values.as_ref().is_some_and(Values::shares_evenly),
        );
        Self {
            description,
            values,
            choices,
            fitter,
            sentinels: Vec::new(),
            padding_left: 1000,
        }
    }

    fn explain(&self, misfit: Misfit) -> Illegal {
        let (Misfit::Empty(var)
        | Misfit::NoRoom(var, _)
        | Misfit::AllBanned(var)
        | Misfit::Growth(var)) = misfit;
        let (name, place) = (
            &self.description.variables[var].name,
            self.description.variables[var].place,
        );
        match misfit {
            Misfit::Empty(_) => stuck(place, &format!("the range of {name} is empty")),
            Misfit::NoRoom(_, place) => {
                stuck(place, &format!("no value of {name} leaves room for this"))
            }
            Misfit::AllBanned(_) => stuck(place, "there are too few different values"),
            Misfit::Growth(_) => stuck(place, "it would grow"),
        }
    }

    pub fn scope(&mut self, scope: &'a Scope, draft: &Record) -> Result<Record, Illegal> {
        let (mut record, outer) = (Record::blank(scope), self.fitter.enter(scope));
        for (index, item) in scope.items.iter().enumerate() {
            match item {
                Item::Block(block) => {
                    let (drafts, blank) = (draft.turns(index), Record::default());
                    let count = self
                        .length(Some(block.repeat), drafts.len())
                        .map_err(|misfit| self.explain(misfit))?;
                    let mut turns = Vec::with_capacity(count);
                    for turn in 0..count {
                        self.fitter.state.singles[block.repeat.index] = turn as i64;
                        self.sentinels.extend(block.sentinel.as_deref());
                        turns.push(self.scope(&block.scope, drafts.get(turn).unwrap_or(&blank))?);
                    }
                    record.blocks.push((index, turns));
                }
                Item::Lines(lines) => {
                    self.lines(lines, draft.tables_of(lines), record.tables_of_mut(lines))?
                }
            }
        }
        self.fitter.leave(outer);
        if !scope.rules.is_empty() {
            for (var, table) in &mut record.tables {
                self.repair(scope, *var, table)?;
            }
        }
        Ok(record)
    }

    fn repair(&mut self, scope: &Scope, var: Var, table: &mut Table) -> Result<(), Illegal> {
        let (variable, singles, mut pins) = (
            &self.description.variables[var],
            &self.fitter.state.singles,
            Pins::default(),
        );
        for stated in self
            .description
            .rules_of(scope)
            .filter(|stated| stated.rule.subject() == var)
        {
            stated.rule.repair(table, self.choices);
            let missing = || {
                stuck(
                    stated.place,
                    "this rule names a cell or a count that does not exist; indices start at 0",
                )
            };
            stated
                .rule
                .pin(table, singles, &mut pins)
                .ok_or_else(missing)?;
        }
        pins.impose(
            variable,
            variable.domain(singles),
            table.cells_mut(),
            self.values.is_some(),
            self.choices,
        );
        Ok(())
    }

    /// How many turns a repetition has. The draft gives it `drafted`.
    fn length(&mut self, repeat: Option<Repeat>, drafted: usize) -> Result<usize, Misfit> {
        let Some(Repeat { length: var, .. }) = repeat else {
            return Ok(1);
        };
        let domain = self.fitter.domain(var, 0).ok_or(Misfit::Empty(var))?;
        let length = match self.description.variables[var].is_open_length() {
            true => self.value(
                var,
                domain,
                self.values.is_none().then_some(drafted as i64),
                At::default(),
                0,
            )?,
            false => domain.low,
        };
        self.fitter.state.singles[var] = length;
        if self.values.is_none() {
            self.padding_left = self
                .padding_left
                .checked_sub((length as usize).saturating_sub(drafted))
                .ok_or(Misfit::Growth(var))?;
        }
        Ok(length as usize)
    }

    fn lines(
        &mut self,
        lines: &'a Lines,
        draft: &[(Var, Table)],
        tables: &mut [(Var, Table)],
    ) -> Result<(), Illegal> {
        let drafted = draft.first().map_or(0, |(_, table)| table.rows());
        let rows = self
            .length(lines.repeat, drafted)
            .map_err(|misfit| self.explain(misfit))?;
        // The columns of a graph are chosen as a whole, before its lines are.
        let mut columns = Vec::new();
        for graph in self
            .description
            .graphs
            .iter()
            .filter(|graph| rows > 0 && lines.fields.contains(&graph.ends[0]))
        {
            columns.extend(self.graph(graph, rows, draft)?);
        }
        for row in 0..rows {
            if let Some(repeat) = lines.repeat {
                self.fitter.state.singles[repeat.index] = row as i64;
            }
            self.sentinels.extend(lines.sentinel.as_deref());
            let wanted = match &mut self.values {
                Some(values) if lines.forms.len() > 1 => {
                    values.form(lines.forms.len(), row, rows, self.choices)
                }
                _ => form_at(lines, draft, row),
            };
            let mut attempt = Attempt {
                row,
                rows,
                restarts: 0,
            };
            let form = loop {
                // Where the sizes leave one form no values, another may do.
                let form = lines.forms
                    [(wanted + attempt.restarts as usize / 4) % lines.forms.len()]
                .clone();
                match self.line(
                    &mut tables[form.clone()],
                    draft.get(form.clone()),
                    &columns,
                    attempt,
                ) {
                    Ok(()) if !self.is_sentinel(&tables[form.clone()]) => break form,
                    Ok(()) if attempt.restarts < RESTARTS => attempt.restarts += 1,
                    Ok(()) => return Err(self.explain(Misfit::AllBanned(lines.fields[0]))),
                    Err(Misfit::AllBanned(var))
                        if self.fitter.found_nothing(var) && self.fitter.spend_step().is_some() => {
                    }
                    Err(Misfit::Empty(_) | Misfit::NoRoom(..))
                        if lines.repeat.is_some() && attempt.restarts < RESTARTS =>
                    {
                        attempt.restarts += 1
                    }
                    Err(misfit) => return Err(self.explain(misfit)),
                }
                for (_, table) in &mut tables[form] {
                    table.discard_open_row();
                }
            };
            self.sentinels.clear();
            for &var in &lines.fields[form] {
                self.fitter.took(
                    self.description.variables[var]
                        .list
                        .map_or(var, |list| list.length),
                );
            }
            for (_, table) in tables.iter_mut() {
                table.end_row();
            }
        }
        Ok(())
    }

    /// The columns of its ends, and perhaps of its weights. None, if it has neither rules nor a shape.
    fn graph(
        &mut self,
        graph: &Graph,
        rows: usize,
        draft: &[(Var, Table)],
    ) -> Result<Vec<(Var, Vec<i64>)>, Illegal> {
        let (singles, place) = (
            &self.fitter.state.singles,
            self.description.variables[graph.rows].place,
        );
        let ends = graph.first.value(singles).zip(graph.last.value(singles));
        let vertices = ends.and_then(|(first, last)| Domain::new(first, last, 1));
        let vertices = vertices.ok_or_else(|| self.explain(Misfit::Empty(graph.ends[0])))?;
        let root = graph
            .root
            .as_ref()
            .and_then(|root| Some((root.vertex.value(singles)?, root.is_reversed)));
        let (wanted, weights): (Vec<Edge>, _) = match &self.values {
            Some(values) => match values.edges(graph, vertices, rows, self.choices) {
                Some(proposal) => proposal,
                None => return Ok(Vec::new()),
            },
            None if !graph.is_stated() => return Ok(Vec::new()),
            None => {
                let [from, to] = graph.ends.map(|end| {
                    draft
                        .iter()
                        .find(|(var, _)| *var == end)
                        .map_or(&[][..], |(_, table)| table.cells())
                });
                (from.iter().copied().zip(to.iter().copied()).collect(), None)
            }
        };
        let (pairs, choices) = (
            &mut EndsOf(&mut self.fitter, graph.ends),
            self.values.is_some().then_some(&mut *self.choices),
        );
        let Some(mut edges) =
            Builder::build(graph.needs, root, vertices, rows, &wanted, pairs, choices)
        else {
            return if graph.is_stated() {
                Err(stuck(
                    place,
                    "the vertices and the number of edges allow no such graph",
                ))
            } else {
                Ok(Vec::new())
            };
        };
        if self.values.is_some() && self.description.variables[graph.ends[0]].is_sorted {
            edges.sort_unstable();
        }
        let (from, to) = edges.into_iter().unzip();
        Ok([(graph.ends[0], from), (graph.ends[1], to)]
            .into_iter()
            .chain(weights)
            .collect())
    }

    fn is_sentinel(&self, tables: &[(Var, Table)]) -> bool {
        if self.sentinels.is_empty() {
            return false;
        }
        let mut text = String::new();
        for (var, table) in tables {
            write_field(
                &self.description.variables[*var].spelling,
                table.open_row(),
                0,
                &mut text,
            );
        }
        self.sentinels.contains(&text.as_str())
    }

    /// Leaves an open row in each of one form's tables.
    fn line(
        &mut self,
        tables: &mut [(Var, Table)],
        draft: Option<&[(Var, Table)]>,
        columns: &[(Var, Vec<i64>)],
        attempt: Attempt,
    ) -> Result<(), Misfit> {
        let Attempt {
            row,
            rows,
            restarts,
        } = attempt;
        for (position, (var, table)) in tables.iter_mut().enumerate() {
            let (var, variable) = (*var, &self.description.variables[*var]);
            let given = match columns.iter().find(|(own, _)| *own == var) {
                Some((_, column)) => column.get(row..=row),
                None if self.values.is_some() => None,
                None => Some(draft.map_or(&[][..], |draft| draft[position].1.row(row))),
            };
            let width = self.length(variable.list, given.map_or(0, <[i64]>::len))?;
            // Nobody knows how many of the later lines will take this form.
            let later = if variable.form_start.is_some() {
                0
            } else {
                (rows - row - 1) * width
            };
            for column in 0..width {
                if let Some(list) = variable.list {
                    self.fitter.state.singles[list.index] = column as i64;
                }
                let domain = self
                    .fitter
                    .domain(var, later + width - column - 1)
                    .ok_or(Misfit::Empty(var))?;
                let wanted = given.map(|given| given.get(column).copied().unwrap_or(0));
                table.push(self.value(
                    var,
                    domain,
                    wanted,
                    At {
                        row,
                        column,
                        rows,
                        width,
                    },
                    restarts,
                )?);
                if variable.list.is_some() {
                    self.fitter.took(var);
                }
            }
        }
        Ok(())
    }

    /// Gives `var` the nearest allowed value to `given`, or else to what the case's shape wants.
    #[inline]
    fn value(
        &mut self,
        var: Var,
        domain: Domain,
        given: Option<i64>,
        at: At,
        restarts: u32,
    ) -> Result<i64, Misfit> {
        let mut values = self.values.as_mut().filter(|_| given.is_none());
        let mut wanted = match &mut values {
            Some(values) => {
                values.wanted(var, at, domain, &self.fitter.state.singles, self.choices)
            }
            None => given.unwrap_or(0),
        };
        if restarts > 0 {
            // Each restart strays further from the wish.
            let reach = 1 << (restarts - 1).min(RESTARTS);
            wanted = domain.nth(
                domain
                    .index_of(wanted)
                    .saturating_add_signed(self.choices.number(-reach..=reach)),
            );
        }
        let no_room = |place| Misfit::NoRoom(var, place);
        let mut value = self.fitter.nearest(var, domain, wanted).map_err(no_room)?;
        if let Some(other) = values
            .as_ref()
            .and_then(|values| values.reconsider(var, domain, wanted, value, self.choices))
        {
            value = self.fitter.nearest(var, domain, other).map_err(no_room)?;
        }
        let scatters = values.is_some_and(|values| values.scatters(var));
        self.fitter
            .unbanned(var, domain, value, scatters, self.choices)
            .ok_or(Misfit::AllBanned(var))
    }
}
