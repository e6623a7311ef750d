//! Takes vertices out of a graph, a tree or a permutation by merging them into others, which keeps its outline.

use std::ops::Range;

use super::cut::{Cut, is_numbered_by, subtract};
use crate::format::description::Description;
use crate::format::expr::Var;
use crate::format::graph::Graph;
use crate::format::reachability::Components;
use crate::format::record::Record;
use crate::format::spelling::Spelling;
use crate::format::syntax::Scope;
use crate::format::tuples::TupleSet;

/// A graph may name far more vertices than it has edges.
const MOST_VERTICES: usize = 1 << 23;

/// Something whose vertices `size` counts.
#[derive(Clone, Copy)]
pub enum Structure<'a> {
    Edges(&'a Graph),
    /// A list in which each vertex, or each but the first, names another.
    Pointers(Var),
}

pub struct Contraction<'a> {
    description: &'a Description,
    scope: &'a Scope,
    size: Var,
    structure: Structure<'a>,
}

impl<'a> Contraction<'a> {
    /// Those in `scope` itself.
    pub fn all(description: &'a Description, scope: &'a Scope, size: Var) -> Vec<Self> {
        let variables = &description.variables;
        let graphs = description
            .graphs
            .iter()
            .filter(|graph| graph.size() == Some(size) && scope.line_of(graph.ends[0]).is_some());
        let points = |&var: &Var| {
            let (variable, Some(repeat)) = (
                &variables[var],
                variables[var].list.or(variables[var].lines),
            ) else {
                return false;
            };
            let is_edge = description
                .graphs
                .iter()
                .any(|graph| graph.ends.contains(&var));
            let is_label =
                variable.values.high.mentions(size) || variable.values.high.mentions(repeat.index);
            let is_column = variable.dimensions() == 1
                && variable.form_start.is_none()
                && variable.spelling == Spelling::WHOLE;
            is_column
                && is_label
                && !is_edge
                && !variable.is_size
                && variables[repeat.length].values.mentions(size)
        };
        let pointers = scope
            .lines()
            .flat_map(|lines| lines.fields.iter().copied())
            .filter(points);
        let structures = graphs
            .map(Structure::Edges)
            .chain(pointers.map(Structure::Pointers));
        structures
            .map(|structure| Self {
                description,
                scope,
                size,
                structure,
            })
            .collect()
    }

    fn column(&self) -> Var {
        match self.structure {
            Structure::Edges(graph) => graph.ends[0],
            Structure::Pointers(var) => var,
        }
    }

    /// How many edges or pointers there are.
    pub fn len(&self, record: &Record) -> usize {
        record.table(self.column()).cells().len()
    }

    /// Contracts those of `span`.
    pub fn apply(&self, record: &mut Record, span: Range<usize>) -> Option<()> {
        let variables = &self.description.variables;
        let ends = match self.structure {
            Structure::Edges(graph) => graph.ends,
            Structure::Pointers(var) => [var, var],
        };
        let first =
            i64::try_from(variables[ends[0]].extent.0.min(variables[ends[1]].extent.0)).ok()?;
        let vertex = |label: &i64| {
            usize::try_from(label.checked_sub(first)?)
                .ok()
                .filter(|&vertex| vertex < MOST_VERTICES)
        };
        let [from, to] = ends.map(|end| {
            record
                .table(end)
                .cells()
                .iter()
                .map(vertex)
                .collect::<Option<Vec<usize>>>()
        });
        let (from, to) = (from?, to?);
        let stated = usize::try_from(*record.table(self.size).cells().first()?)
            .ok()
            .filter(|&count| count < MOST_VERTICES)?;
        let count = from
            .iter()
            .chain(&to)
            .map(|vertex| vertex + 1)
            .fold(stated, usize::max);
        let span = span.start.min(from.len())..span.end.min(from.len());
        let (targets, spared) = match self.structure {
            Structure::Edges(graph) => (
                self.merge_ends(graph, record, [&from, &to], count, span)?,
                Some(graph.rows),
            ),
            Structure::Pointers(_) => (follow_pointers(&to, count, span)?, None),
        };

        let (mut new_labels, mut kept) = (vec![0; count], 0);
        for vertex in (0..count).filter(|&vertex| targets[vertex] == vertex) {
            new_labels[vertex] = first + kept as i64;
            kept += 1;
        }
        // A list with one item fewer than there are vertices has none for the first.
        let is_gone = |index: usize, items: usize| {
            (count - 1..=count).contains(&items)
                && targets[index + count - items] != index + count - items
        };
        let relabel = |var: Var, labels: &mut [i64]| {
            if ends.contains(&var) || is_numbered_by(&variables[var], self.size) {
                for label in labels {
                    *label = vertex(label)
                        .and_then(|vertex| targets.get(vertex))
                        .map_or(*label, |&target| new_labels[target]);
                }
            }
        };
        let cut = Cut {
            variables,
            size: self.size,
            rows: &is_gone,
            columns: &is_gone,
            relabel: &relabel,
            spared,
        };
        (kept < count).then(|| cut.apply(self.scope, record, count - kept))
    }

    /// For each vertex, the one that it becomes. Drops the lines of `span`, and those that become loops or repeats.
    fn merge_ends(
        &self,
        graph: &Graph,
        record: &mut Record,
        [from, to]: [&[usize]; 2],
        count: usize,
        span: Range<usize>,
    ) -> Option<Vec<usize>> {
        let mut components = Components::new(count);
        for row in span.clone() {
            components.join(from[row], to[row]);
        }
        let (targets, mut seen): (Vec<usize>, _) = (
            (0..count).map(|vertex| components.root(vertex)).collect(),
            TupleSet::default(),
        );
        let mut is_kept = |row: usize| {
            let (a, b) = (targets[from[row]] as i64, targets[to[row]] as i64);
            let key = if graph.needs.ignores_order {
                [a.min(b), a.max(b)]
            } else {
                [a, b]
            };
            !span.contains(&row)
                && (a != b || from[row] == to[row])
                && (!graph.needs.no_repeats || seen.insert(&key))
        };
        let is_kept: Vec<bool> = (0..from.len()).map(&mut is_kept).collect();
        for (_, table) in record.tables_of_mut(self.scope.line_of(graph.ends[0])?) {
            table.retain_rows(|row| is_kept[row]);
        }
        if let Some(&edges) = self.description.variables[graph.rows]
            .values
            .vars()
            .last()
            .filter(|&&var| var != self.size)
        {
            subtract(
                record,
                edges,
                is_kept.iter().filter(|&&is_kept| !is_kept).count(),
            );
        }
        Some(targets)
    }
}

/// For each vertex, the first one outside `span` that its pointers lead to.
fn follow_pointers(pointers: &[usize], count: usize, span: Range<usize>) -> Option<Vec<usize>> {
    const UNKNOWN: usize = usize::MAX;
    let offset = count
        .checked_sub(pointers.len())
        .filter(|&offset| offset <= 1)?;
    let gone = span.start + offset..span.end + offset;
    let fallback = (0..count).find(|vertex| !gone.contains(vertex))?;
    let mut targets: Vec<usize> = (0..count)
        .map(|vertex| {
            if gone.contains(&vertex) {
                UNKNOWN
            } else {
                vertex
            }
        })
        .collect();
    for start in gone {
        let (mut vertex, mut path) = (start, Vec::new());
        while targets[vertex] == UNKNOWN {
            // A cycle that lies wholly in the span ends at this mark.
            targets[vertex] = fallback;
            path.push(vertex);
            vertex = pointers[vertex - offset];
        }
        for passed in path {
            targets[passed] = targets[vertex];
        }
    }
    Some(targets)
}
