//! `distinct P`: no value twice. `distinct (r, c)`: no two lines with the same tuple.

use super::rule::{Breach, Checked, Keeper, Parsed, Rule};
use crate::format::expr::{Expr, Var};
use crate::format::graph::Graph;
use crate::format::lexer::Words;
use crate::format::names::Names;
use crate::format::syntax::Scope;
use crate::format::tuples::{Tuple, TupleSet};

struct Distinct {
    /// As the rule lists them.
    stated: Vec<Var>,
    /// In the order of the line.
    vars: Vec<Var>,
}

pub fn parse(words: &mut Words, names: &mut Names, scope: &Scope) -> Parsed {
    let place = words.ahead(0).place;
    if !words.accept("distinct") {
        return Ok(None);
    }
    let stated = names.columns(words, scope)?;
    let mut vars = stated.clone();
    vars.sort_unstable();
    vars.dedup();
    if let [var] = vars[..] {
        names.variables[var].is_distinct = true;
        names.require_enough_values(var, place);
    } else if names.variables[vars[0]].form_start.is_none() {
        let width = |&var: &Var| {
            let values = &names.variables[var].values;
            values.high.clone() - values.low.clone() + Expr::Number(1)
        };
        let (tuples, (rows, start)) = (
            vars.iter().map(width).fold(Expr::Number(1), |a, b| a * b),
            names.cell_count(vars[0]),
        );
        names.require(start, (rows.clone() - tuples).min(rows), place);
    }
    if let [from, to] = vars[..]
        && let Some(graph) = Graph::stated(&mut names.graphs, &names.variables, [from, to])
    {
        graph.needs.no_repeats = true;
    }
    Ok(Some(Box::new(Distinct { stated, vars })))
}

/// Bans the tuples so far, and the starts of tuples with which none is left.
struct Unused<'a> {
    vars: &'a [Var],
    /// For each variable, the banned tuples that end with it.
    banned: Vec<TupleSet>,
}

fn tuple(vars: &[Var], singles: &[i64]) -> Tuple {
    vars.iter().map(|&var| singles[var]).collect()
}

impl Keeper for Unused<'_> {
    fn admits(&self, var: Var, singles: &[i64]) -> bool {
        match self.vars.iter().position(|&own| own == var) {
            Some(0) => !self.banned[0].contains(&[singles[var]]),
            Some(last) => !self.banned[last].contains(&tuple(&self.vars[..=last], singles)),
            None => true,
        }
    }

    fn took(&mut self, var: Var, singles: &mut [i64]) {
        if self.vars.last() == Some(&var) {
            self.banned[self.vars.len() - 1].insert(&tuple(self.vars, singles));
        }
    }

    fn found_nothing(&mut self, var: Var, singles: &[i64]) -> bool {
        let position = self.vars.iter().position(|&own| own == var).unwrap_or(0);
        position > 0 && self.banned[position - 1].insert(&tuple(&self.vars[..position], singles))
    }
}

impl Rule for Distinct {
    fn subject(&self) -> Var {
        self.stated[0]
    }

    fn check(&self, input: Checked) -> Result<(), Breach> {
        let columns: Vec<&[i64]> = self.vars.iter().map(|&var| input.cells(var)).collect();
        let mut seen = TupleSet::default();
        let repeat = (0..columns[0].len()).find(|&index| {
            !seen.insert(
                &columns
                    .iter()
                    .map(|column| column[index])
                    .collect::<Tuple>(),
            )
        });
        input.blame(repeat, &self.stated, " again")
    }

    fn keeper(&self, _: &mut [i64]) -> Option<Box<dyn Keeper + '_>> {
        Some(Box::new(Unused {
            vars: &self.vars,
            banned: self.vars.iter().map(|_| TupleSet::default()).collect(),
        }))
    }

    fn cpp_check(&self) -> String {
        let columns: Vec<String> = self
            .vars
            .iter()
            .map(|var| format!("flat(t{var})"))
            .collect();
        format!(
            "const Table columns = {{{}}};
Table tuples(columns[0].size());
for (const Values& column : columns) {{
for (std::size_t i = 0; i < column.size(); i++) tuples[i].push_back(column[i]);
}}
std::sort(tuples.begin(), tuples.end());
return std::adjacent_find(tuples.begin(), tuples.end()) == tuples.end();",
            columns.join(", ")
        )
    }
}
