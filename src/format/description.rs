//! A parsed description.

use super::expr::Bounds;
use super::graph::Graph;
use super::lookahead::Lookahead;
use super::names::Names;
use super::rules::Rule;
use super::shapes::Roles;
use super::syntax::{Role, Scope, Variable};
use super::volume::Limit;
use crate::model::{Place, Shape};

/// A rule, as and where the description states it.
pub struct Stated {
    pub rule: Box<dyn Rule>,
    pub text: String,
    pub place: Place,
}

pub struct Description {
    pub(super) variables: Vec<Variable>,
    pub(super) top: Scope,
    pub(super) rules: Vec<Stated>,
    pub(super) lookahead: Lookahead,
    pub(super) graphs: Vec<Graph>,
    pub(super) limits: Vec<Limit>,
    pub(super) checked: Vec<(Bounds, u32, Place)>,
    pub(super) roles: Roles,
}

impl Description {
    pub(super) fn new(names: Names, top: Scope, rules: Vec<Stated>) -> Self {
        let Names {
            variables,
            requirements,
            mut graphs,
            limits,
            checked,
            ..
        } = names;
        Graph::add_likely(&mut graphs, &variables, &top);
        Self {
            lookahead: Lookahead::new(&variables, &requirements),
            roles: Roles::new(&variables, &top, &graphs, &limits),
            variables,
            top,
            rules,
            graphs,
            limits,
            checked,
        }
    }

    pub(super) fn rules_of<'a>(&'a self, scope: &'a Scope) -> impl Iterator<Item = &'a Stated> {
        scope.rules.iter().map(|&index| &self.rules[index])
    }

    /// Gives the fields called `name` a `hunt` bound: on the length if that is a range, and otherwise on the values.
    /// Says whether there is such a field.
    pub fn cap(&mut self, name: &str, cap: i64) -> bool {
        let is_named = |variable: &Variable| variable.role == Role::Field && variable.name == name;
        let named: Vec<usize> = (0..self.variables.len())
            .filter(|&var| is_named(&self.variables[var]))
            .collect();
        for &var in &named {
            let length = self.variables[var].list.map(|list| list.length);
            let capped = length
                .filter(|&length| self.variables[length].is_open_length())
                .unwrap_or(var);
            let unit = 10i64.pow(self.variables[capped].spelling.places().unwrap_or(0));
            self.variables[capped].hunting_cap = Some(cap.saturating_mul(unit));
        }
        !named.is_empty()
    }

    /// Those that mean something for this input.
    pub fn shapes(&self) -> Vec<Shape> {
        self.roles.shapes()
    }
}
