//! What fields and rules ask of the values before them. The parser collects these, and `lookahead.rs` meets them.

use super::expr::{Bounds, Expr, Operator, Var};
use super::lookahead::Requirement;
use super::names::Names;
use super::syntax::{Role, Variable};
use crate::model::Place;

impl Names {
    /// Earlier values must not leave its range empty.
    pub fn require_a_value(&mut self, var: Var) {
        let Variable {
            values,
            role,
            place,
            ..
        } = &self.variables[var];
        let low = match role {
            Role::Length if values.is_range => values.low.clone().max(Expr::Number(0)),
            Role::Length => Expr::Number(0),
            _ => values.low.clone(),
        };
        let least_high = values
            .high
            .interval(&|other| self.variables[other].extent)
            .0;
        if !matches!(low, Expr::Number(low) if i128::from(low) <= least_high) {
            // Its own interval ends at its upper bound, or at its `hunt` bound.
            self.require_before(var, low - Expr::Value(var), *place);
        }
    }

    /// Wherever `var` occurs, the variables before it must leave `excess` at 0 or less.
    pub fn require_before(&mut self, var: Var, excess: Expr, place: Place) {
        let Variable {
            within, form_start, ..
        } = &self.variables[var];
        let (within, on) = (within.clone(), form_start.unwrap_or(0)..var);
        self.requirements.push(Requirement {
            excess,
            within,
            on,
            is_even_share: false,
            place,
        });
    }

    /// The same, with the value of `var` included.
    pub fn require(&mut self, var: Var, excess: Expr, place: Place) {
        self.require_before(var, excess, place);
        if let Some(requirement) = self.requirements.last_mut() {
            requirement.on.end += 1;
        }
    }

    /// Notes that `var`, or the field that it is equal to, is in that `relation` to `bound`. Requirements are tested one
    /// by one, so only this lets a limit on a sum see what another rule needs of its terms.
    pub fn imply(&mut self, mut var: Var, relation: &str, bound: Expr) {
        let Variable { values, within, .. } = &self.variables[var];
        if let (false, &Expr::Value(field)) = (values.is_range, &values.low)
            && self.variables[field].within == *within
        {
            var = field;
        }
        if bound.vars().iter().any(|&other| other >= var) {
            return;
        }
        let (Bounds { low, high, .. }, gap) = (
            &mut self.variables[var].implied,
            Expr::Number(matches!(relation, "<" | ">").into()),
        );
        if matches!(relation, ">" | ">=" | "=") {
            *low = low.clone().max(bound.clone() + gap.clone());
        }
        if matches!(relation, "<" | "<=" | "=") {
            *high = high.clone().min(bound - gap);
        }
    }

    /// How many values `var` has in one turn of its block, and the first variable that this hangs on.
    pub fn cell_count(&self, var: Var) -> (Expr, Var) {
        let repeats = [self.variables[var].lines, self.variables[var].list];
        let lengths = || repeats.iter().flatten().map(|repeat| repeat.length);
        (
            lengths().fold(Expr::Number(1), |product, length| {
                product * Expr::Value(length)
            }),
            lengths().next().unwrap_or(var),
        )
    }

    /// `var` must have no more values than its range has, in one turn of its block.
    pub fn require_enough_values(&mut self, var: Var, place: Place) {
        let (variable, (cells, start)) = (&self.variables[var], self.cell_count(var));
        let step = Expr::Number(if variable.has_fixed_range() {
            variable.step
        } else {
            1
        });
        let steps = Operator::Divide.of(
            variable.values.high.clone() - variable.values.low.clone(),
            step,
        );
        if variable.form_start.is_none() {
            self.require(
                start,
                (cells.clone() - steps - Expr::Number(1)).min(cells),
                place,
            );
        }
    }
}
