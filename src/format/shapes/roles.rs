//! What each variable seems to be for, as far as the description tells, and so which shapes apply.

use super::catalogue::{CATALOGUE, Focus};
use super::lists::Style;
use crate::format::expr::{Expr, Operator, Var};
use crate::format::graph::Graph;
use crate::format::syntax::{Role, Scope, Variable, is_measure};
use crate::format::volume::Limit;
use crate::model::Shape;

#[derive(Clone, Copy, Default)]
pub struct Use {
    pub is_measure: bool,
    /// Whether it has many values, which a style can arrange.
    pub is_styled: bool,
    /// Whether its values number things, as positions and vertices do.
    pub is_label: bool,
    /// Whether its range grows with its index, as that of a parent in a tree does.
    pub is_parent: bool,
    pub opens_pair: bool,
    /// The first of the pair that it closes.
    pub partner: Option<Var>,
    /// If it counts the tests of a sum: the sum's limit, and the fewest tests that reach it.
    pub test_count: Option<(i64, i64)>,
    /// If it is a size that is added up over tests: their index.
    pub test_index: Option<Var>,
    /// If it shares a limit with a later size: its value where both are equal.
    pub balance: Option<i64>,
    /// If it counts a graph's edges: the variable that counts the vertices.
    pub vertices: Option<Var>,
    /// If it counts a graph's vertices: the most edges.
    pub most_edges: Option<i64>,
}

pub struct Roles {
    pub(super) uses: Vec<Use>,
    /// The first ends of the graphs that get shapes.
    pub(super) shaped_graphs: Vec<Var>,
    pub(super) shapes: Vec<(Focus, Shape)>,
}

fn clamped(number: i128) -> i64 {
    number.clamp(0, i64::MAX.into()) as i64
}

/// The variable that a repetition's count is, or chiefly depends on.
fn counter(variables: &[Variable], length: Var) -> Option<Var> {
    if variables[length].is_open_length() {
        Some(length)
    } else {
        variables[length].values.vars().last().copied()
    }
}

impl Roles {
    pub fn new(variables: &[Variable], top: &Scope, graphs: &[Graph], limits: &[Limit]) -> Self {
        let mut uses = vec![Use::default(); variables.len()];
        for (var, variable) in variables
            .iter()
            .enumerate()
            .filter(|(_, variable)| variable.role == Role::Field)
        {
            let has_many = variable.dimensions() > 0
                && !variable.is_size
                && variable.extent.0 < variable.extent.1;
            let own_index = variable.list.or(variable.lines).map(|repeat| repeat.index);
            let is_label =
                has_many
                    && variable.values.high.vars().iter().any(|&other| {
                        variables[other].is_size || variables[other].role == Role::Index
                    });
            let is_parent = has_many
                && variable.dimensions() == 1
                && own_index.is_some_and(|index| variable.values.high.mentions(index));
            uses[var] = Use {
                is_measure: is_measure(variables, var),
                is_styled: has_many,
                is_label,
                is_parent,
                ..Use::default()
            };
        }
        let mut roles = Self {
            uses,
            shaped_graphs: Vec::new(),
            shapes: Vec::new(),
        };
        roles.find_graphs(variables, graphs);
        roles.find_pairs(variables, top, graphs);
        for limit in limits {
            roles.note_limit(variables, limit);
        }
        for (focus, is_worst_case, name, about) in CATALOGUE {
            if let Some(matters) = roles.relevance(focus, variables, top, graphs) {
                roles.shapes.push((
                    focus,
                    Shape {
                        is_worst_case: is_worst_case && matters,
                        ..Shape::new(name, about)
                    },
                ));
            }
        }
        roles
    }

    pub fn shapes(&self) -> Vec<Shape> {
        self.shapes.iter().map(|(_, shape)| *shape).collect()
    }

    /// Beside a known tree or graph, further pairs of vertices are most likely queries.
    fn find_graphs(&mut self, variables: &[Variable], graphs: &[Graph]) {
        let mut shaped: Vec<&Graph> = graphs.iter().filter(|graph| graph.is_stated()).collect();
        if shaped.is_empty() && !self.uses.iter().any(|own| own.is_parent) {
            shaped.extend(graphs.iter().min_by_key(|graph| graph.ends));
        }
        for graph in shaped {
            self.shaped_graphs.push(graph.ends[0]);
            if let (Some(vertices), Some(edges)) = (graph.size(), counter(variables, graph.rows))
                && vertices < edges
            {
                self.uses[edges].vertices = Some(vertices);
                self.uses[vertices].most_edges = Some(clamped(variables[graph.rows].extent.1));
            }
        }
        for end in graphs.iter().flat_map(|graph| graph.ends) {
            self.uses[end].is_label |= !variables[end].values.vars().is_empty();
        }
    }

    /// A pair is two numbers of which the second starts at the first, or two neighbours that number the same things.
    fn find_pairs(&mut self, variables: &[Variable], top: &Scope, graphs: &[Graph]) {
        for fields in top
            .all_lines()
            .into_iter()
            .filter(|lines| lines.repeat.is_some())
            .map(|lines| &lines.fields)
        {
            for (position, &second) in fields.iter().enumerate() {
                let is_edge = graphs
                    .iter()
                    .any(|graph| graph.is_stated() && graph.ends.contains(&second));
                let is_partner = |&first: &Var| {
                    let is_twin = first + 1 == second
                        && variables[first].values == variables[second].values
                        && self.uses[first].is_label;
                    variables[first].is_single()
                        && self.uses[first].partner.is_none()
                        && (is_twin || variables[second].values.low.mentions(first))
                };
                if let Some(first) = fields[..position]
                    .iter()
                    .copied()
                    .rfind(is_partner)
                    .filter(|_| variables[second].is_single() && !is_edge)
                {
                    (self.uses[first].opens_pair, self.uses[second].partner) = (true, Some(first));
                }
            }
        }
    }

    fn note_limit(
        &mut self,
        variables: &[Variable],
        Limit {
            lengths,
            term,
            bound,
        }: &Limit,
    ) {
        let [most, bound] =
            [term, bound].map(|expr| clamped(expr.interval(&|var| variables[var].extent).1));
        let mut sizes = term.vars();
        sizes.retain(|&var| variables[var].is_size || self.uses[var].is_measure);
        if let Some(&tests) = lengths.first().filter(|_| !sizes.is_empty()) {
            if let Some(counter) = counter(variables, tests) {
                let fewest = (bound / most.max(1)).max(1);
                self.uses[counter].test_count =
                    self.uses[counter].test_count.max(Some((bound, fewest)));
            }
            for &size in &sizes {
                self.uses[size].test_index = Some(tests + 1);
            }
        }
        let is_product = matches!(term, Expr::Apply(Operator::Multiply, _));
        for &size in sizes.iter().rev().skip(1).filter(|_| most > bound) {
            self.uses[size].balance = Some(if is_product { bound.isqrt() } else { bound / 2 });
        }
    }

    /// `None` if the shape means nothing here, and otherwise whether it is likely to matter.
    fn relevance(
        &self,
        focus: Focus,
        variables: &[Variable],
        top: &Scope,
        graphs: &[Graph],
    ) -> Option<bool> {
        let styled = || {
            variables
                .iter()
                .zip(&self.uses)
                .filter(|(_, own)| own.is_styled)
        };
        let shaped = || {
            graphs
                .iter()
                .filter(|graph| self.shaped_graphs.contains(&graph.ends[0]))
        };
        // Pairs of positions in a list are more often queries than edges.
        let is_surely_graph = |graph: &Graph| {
            graph.is_stated() || graph.size().is_some_and(|size| !variables[size].is_size)
        };
        let has_parents = self.uses.iter().any(|own| own.is_parent);
        match focus {
            Focus::Tree(_) if has_parents => Some(true),
            Focus::Tree(_) => shaped()
                .map(|graph| {
                    is_surely_graph(graph)
                        || variables[graph.rows].values.vars() == graph.last.vars()
                })
                .max(),
            Focus::Graph(_) => shaped()
                .filter(|graph| !graph.needs.is_tree)
                .map(is_surely_graph)
                .max(),
            Focus::Split(_) => self
                .uses
                .iter()
                .any(|own| own.test_count.is_some())
                .then_some(true),
            Focus::Kinds(_) => {
                let has_forms = top.all_lines().iter().any(|lines| lines.forms.len() > 1);
                (has_forms || styled().any(|(variable, _)| Style::is_for_kinds(variable)))
                    .then_some(true)
            }
            Focus::Width(_) => self.uses.iter().any(|own| own.opens_pair).then_some(true),
            Focus::Round => variables
                .iter()
                .any(|variable| variable.spelling.places() > Some(0))
                .then_some(true),
            Focus::List(style) => {
                let matters = styled()
                    .any(|(variable, own)| !own.is_label && style.suits(variable))
                    || styled().any(|(variable, _)| variable.is_distinct);
                (!style.is_special()
                    || styled().any(|(variable, own)| !own.is_label && style.suits(variable)))
                .then_some(matters)
            }
            Focus::Uniform | Focus::Highest | Focus::Extremes | Focus::Narrow => Some(true),
        }
    }
}
