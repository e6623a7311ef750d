//! What a description says of a graph.

use super::expr::{Expr, Var};
use super::spelling::Spelling;
use super::syntax::{Scope, Variable};

pub type Edge = (i64, i64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub connected: bool,
    pub is_tree: bool,
    pub acyclic: bool,
    pub no_loops: bool,
    pub no_repeats: bool,
    /// Whether an edge repeats its own reverse.
    pub ignores_order: bool,
}

/// The vertex from which all others can be reached.
#[derive(Clone, Debug)]
pub struct Root {
    pub vertex: Expr,
    /// Whether an edge goes from the later end on its line to the earlier one.
    pub is_reversed: bool,
}

/// Two columns that are, or may be, the ends of edges.
#[derive(Clone, Debug)]
pub struct Graph {
    /// In the order of the line.
    pub ends: [Var; 2],
    /// The length of the lines.
    pub rows: Var,
    /// The vertices are the numbers from `first` to `last`.
    pub first: Expr,
    pub last: Expr,
    pub needs: Needs,
    pub root: Option<Root>,
}

impl Graph {
    fn new(variables: &[Variable], ends: [Var; 2]) -> Option<Self> {
        let ends = [ends[0].min(ends[1]), ends[0].max(ends[1])];
        let [from, to] = ends.map(|end| &variables[end]);
        let lines = from.lines?;
        let is_vertex = |end: &Variable| {
            let has_plain_bounds = end
                .values
                .vars()
                .iter()
                .all(|&var| var < lines.index || var == ends[0]);
            end.list.is_none()
                && end.spelling == Spelling::WHOLE
                && end.step == 1
                && end.form_start.is_none()
                && has_plain_bounds
        };
        let at = |bound: &Expr, value: &Expr| {
            bound.substituted(&mut |var| {
                if var == ends[0] {
                    value.clone()
                } else {
                    Expr::Value(var)
                }
            })
        };
        let (low, high) = (&from.values.low, &from.values.high);
        (ends[0] != ends[1] && is_vertex(from) && is_vertex(to)).then(|| Self {
            ends,
            rows: lines.length,
            first: low
                .clone()
                .min(at(&to.values.low, low).min(at(&to.values.low, high))),
            last: high
                .clone()
                .max(at(&to.values.high, low).max(at(&to.values.high, high))),
            needs: Needs::default(),
            root: None,
        })
    }

    /// The one with these ends, which is added if it is new. `None` if they cannot be the ends of edges.
    pub fn stated<'g>(
        graphs: &'g mut Vec<Self>,
        variables: &[Variable],
        ends: [Var; 2],
    ) -> Option<&'g mut Self> {
        let graph = Self::new(variables, ends)?;
        if graphs.iter().all(|known| known.ends != graph.ends) {
            graphs.push(graph.clone());
        }
        graphs.iter_mut().find(|known| known.ends == graph.ends)
    }

    /// Adds those that no rule speaks of: lines on which two neighbours number the same things, and are no range.
    pub fn add_likely(graphs: &mut Vec<Self>, variables: &[Variable], top: &Scope) {
        for lines in top.all_lines() {
            let is_likely = |graph: &Self| {
                let [from, to] = graph.ends.map(|end| &variables[end].values);
                let size = from.high.vars().last().copied();
                size.is_some_and(|size| to.high.mentions(size))
                    && to.low != Expr::Value(graph.ends[0])
            };
            if graphs
                .iter()
                .all(|known| !lines.fields.contains(&known.ends[0]))
            {
                graphs.extend(
                    lines
                        .fields
                        .windows(2)
                        .filter_map(|pair| Self::new(variables, [pair[0], pair[1]]))
                        .find(is_likely),
                );
            }
        }
    }

    pub fn is_stated(&self) -> bool {
        self.needs != Needs::default()
    }

    /// The variable that counts its vertices.
    pub fn size(&self) -> Option<Var> {
        self.last.vars().last().copied()
    }
}
