//! Builds a record that meets a description, either from nothing or from an edited draft.
//!
//! A draft's values are kept where they still fit, so lowering a size crops all that depends on it.

use foldhash::{HashMap, HashSet};

use super::painter::Painter;
use super::record::{List, Record, Table};
use super::rules;
use super::syntax::{Bounds, Demand, Description, Domain, Item, Scope, Var};
use crate::model::{Choices, Illegal, Place};

/// How many random tries a `distinct` rule may spend for each value, on average.
const TRIES: usize = 40;

pub struct Assembly<'a, 'b> {
    pub description: &'a Description,
    /// `None` when refitting a draft: what is missing then gets the simplest value.
    pub painter: Option<Painter>,
    pub choices: &'a mut Choices<'b>,
    singles: Vec<i64>,
    /// For each variable with a `distinct` rule of its own, its values so far in this scope.
    taken: HashMap<Var, HashSet<i64>>,
    /// Only a line's first try earns more tries.
    first_try: bool,
    tries_left: usize,
    /// A draft that would grow is no use to the shrinker, and could grow without bound.
    padding_left: usize,
}

/// One list's position: `row` of `rows`.
#[derive(Clone, Copy)]
struct Row {
    row: usize,
    rows: usize,
}

/// Where a list's values come from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Painted,
    Kept(&'a [i64]),
    /// At random, since the last ones were refused.
    Redrawn,
}

/// What a rule about whole lines bars.
struct Bar<'a> {
    vars: &'a [Var],
    barred: Barred,
    place: Place,
}

enum Barred {
    /// Each line's tuple, from then on.
    Repeats(HashSet<Vec<i64>>),
    One(Option<Vec<i64>>),
    Twins,
}

impl Barred {
    fn bars(&self, tuple: Vec<i64>) -> bool {
        match self {
            Self::Repeats(earlier) => earlier.contains(&tuple),
            Self::One(banned) => *banned == Some(tuple),
            Self::Twins => tuple[0] == tuple[1],
        }
    }
}

fn stuck(place: Place, what: &str) -> Illegal {
    place.illegal(format!("no input could be built: {what}"))
}

impl<'a, 'b> Assembly<'a, 'b> {
    pub fn new(description: &'a Description, painter: Option<Painter>, choices: &'a mut Choices<'b>) -> Self {
        let singles = vec![0; description.variables.len()];
        Self {
            description,
            painter,
            choices,
            singles,
            taken: HashMap::default(),
            first_try: true,
            tries_left: 1000,
            padding_left: 1000,
        }
    }

    fn count(
        &mut self,
        count: Option<&Bounds>,
        drafted: usize,
        cap: Option<i64>,
        place: Place,
    ) -> Result<usize, Illegal> {
        let Some(count) = count else { return Ok(1) };
        let (least, most) =
            count.counts(&self.singles).ok_or_else(|| stuck(place, "this count is negative or its range is empty"))?;
        match &self.painter {
            Some(_) if least == most => Ok(least),
            Some(painter) => {
                let lengths = Domain::new(least as i64, cap.unwrap_or(i64::MAX).min(most as i64), 1);
                let lengths = lengths.ok_or_else(|| stuck(place, "the `hunt` bound leaves no length"))?;
                Ok(painter.size(lengths, None, false, self.choices) as usize)
            }
            None => {
                let padding = self.padding_left.checked_sub(least.saturating_sub(drafted));
                self.padding_left = padding.ok_or_else(|| stuck(place, "it would grow"))?;
                Ok(drafted.clamp(least, most))
            }
        }
    }

    pub fn scope(&mut self, scope: &Scope, draft: &Record) -> Result<Record, Illegal> {
        let mut record = Record::default();
        for (index, item) in scope.items.iter().enumerate() {
            match item {
                Item::Block { count, scope, place } => {
                    let (drafts, blank) = (draft.turns(index), Record::default());
                    let turns = (0..self.count(Some(count), drafts.len(), None, *place)?)
                        .map(|turn| self.scope(scope, drafts.get(turn).unwrap_or(&blank)));
                    record.blocks.push((index, turns.collect::<Result<_, _>>()?));
                }
                Item::Lines { count, fields, place } => {
                    let rows = self.count(count.as_ref(), draft.table(fields[0]).len(), None, *place)?;
                    record.add_rows(fields, self.lines(scope, fields, rows, draft)?);
                }
            }
        }
        for (var, table) in &mut record.tables {
            let variable = &self.description.variables[*var];
            rules::impose(scope, (*var, variable), table, &self.singles, self.painter.is_some(), self.choices)
                .map_err(|place| {
                    stuck(place, "this rule names a cell or a count that does not exist; indices start at 0")
                })?;
        }
        Ok(record)
    }

    fn lines(&mut self, scope: &Scope, fields: &[Var], rows: usize, draft: &Record) -> Result<Vec<Table>, Illegal> {
        let mut bars: Vec<Bar> = Vec::new();
        for rule in scope.rules.iter().filter(|rule| fields.contains(&rules::subject_of(&rule.demand))) {
            let (vars, barred) = match &rule.demand {
                Demand::Distinct(vars) if vars.len() > 1 => (&vars[..], Barred::Repeats(HashSet::default())),
                Demand::Never(vars, values) => (&vars[..], Barred::One(rules::banned_tuple(values, &self.singles))),
                Demand::Differ(vars) => (&vars[..], Barred::Twins),
                _ => continue,
            };
            bars.push(Bar { vars, barred, place: rule.place });
        }
        fields.iter().for_each(|var| drop(self.taken.remove(var)));
        let mut lines: Vec<Table> = Vec::with_capacity(rows);
        for row in 0..rows {
            let line = self.line(fields, Row { row, rows }, draft, lines.last(), &bars)?;
            for bar in &mut bars {
                if let Barred::Repeats(earlier) = &mut bar.barred {
                    earlier.insert(self.tuple(bar.vars));
                }
            }
            lines.push(line);
        }
        Ok(lines)
    }

    fn tuple(&self, vars: &[Var]) -> Vec<i64> {
        vars.iter().map(|&var| self.singles[var]).collect()
    }

    /// Draws values again until the line is not barred, and its first values leave its last ones a range.
    fn line(
        &mut self,
        fields: &[Var],
        at: Row,
        draft: &Record,
        above: Option<&Table>,
        bars: &[Bar],
    ) -> Result<Table, Illegal> {
        let (mut redrawn, mut refused): (&[Var], Table) = (&[], Table::new());
        loop {
            self.first_try = redrawn.is_empty();
            let mut line = Table::new();
            let drawn = fields.iter().enumerate().try_for_each(|(i, &var)| {
                let source = match refused.get(i) {
                    Some(_) if redrawn.contains(&var) => Source::Redrawn,
                    Some(list) => Source::Kept(list),
                    None if self.painter.is_some() => Source::Painted,
                    None => Source::Kept(draft.table(var).get(at.row).map_or(&[], List::as_slice)),
                };
                self.list(var, at, source, above.and_then(|above| above[i].last().copied())).map(|list| line.push(list))
            });
            match (drawn, bars.iter().find(|bar| bar.barred.bars(self.tuple(bar.vars)))) {
                (Ok(()), None) => return Ok(line),
                (Ok(()), Some(bar)) => {
                    self.spend_try(bar.place)?;
                    redrawn = bar.vars;
                }
                (Err(empty), _) => {
                    redrawn = &fields[..line.len()];
                    let variable = &self.description.variables[fields[line.len()]];
                    let can_open =
                        variable.on_repeated_line && redrawn.iter().any(|&var| variable.values.mentions(var));
                    if !can_open || self.spend_try(empty.place).is_err() {
                        return Err(empty);
                    }
                }
            }
            for (var, list) in fields.iter().zip(&line) {
                for value in list {
                    self.taken.get_mut(var).map(|taken| taken.remove(value));
                }
            }
            refused = line;
        }
    }

    fn spend_try(&mut self, place: Place) -> Result<(), Illegal> {
        self.tries_left =
            self.tries_left.checked_sub(1).ok_or_else(|| stuck(place, "there are too few different values"))?;
        Ok(())
    }

    fn list(&mut self, var: Var, at: Row, source: Source, mut previous: Option<i64>) -> Result<List, Illegal> {
        let variable = &self.description.variables[var];
        let drafted = if let Source::Kept(values) = source { values } else { &[] };
        let caps_length = variable.count.as_ref().is_some_and(|count| count.is_range);
        let len = self.count(variable.count.as_ref(), drafted.len(), variable.hunting_cap, variable.place)?;
        let empty = || stuck(variable.place, &format!("the range of {} is empty", variable.name));
        self.tries_left += if self.first_try { TRIES * len } else { 0 };
        let mut list = List::with_capacity(len);
        for column in 0..len {
            let mut domain = variable.domain(&self.singles).ok_or_else(empty)?;
            if let Some(cap) = variable.hunting_cap.filter(|_| self.painter.is_some() && !caps_length) {
                domain = Domain::new(domain.low, domain.high.min(cap), domain.step).ok_or_else(empty)?;
            }
            let (position, total) = (at.row * len + column, at.rows * len);
            if let Some(rise) = variable.rise {
                // Above the last value, and low enough to leave room for the rest.
                let gap = rise * domain.step;
                let low = previous.map_or(domain.low, |last| domain.snap(last).saturating_add(gap).max(domain.low));
                domain = Domain::new(
                    low,
                    domain.high.saturating_sub(gap.saturating_mul((total - position - 1) as i64)),
                    domain.step,
                )
                .ok_or_else(empty)?;
            }
            let any = |choices: &mut Choices| {
                domain.snap(choices.number(domain.low..=domain.high.saturating_add(domain.step - 1)))
            };
            let mut value = match (source, &mut self.painter) {
                (Source::Redrawn, _) => any(self.choices),
                (Source::Painted, Some(painter)) => {
                    painter.value((var, variable), (at.row, column), (position, total), domain, self.choices)
                }
                _ => domain.snap(drafted.get(column).copied().unwrap_or(0)),
            };
            if variable.is_distinct {
                while !self.taken.entry(var).or_default().insert(value) {
                    self.spend_try(variable.place)?;
                    value = any(self.choices);
                }
            }
            (self.singles[var], previous) = (value, Some(value));
            list.push(value);
        }
        Ok(list)
    }
}
