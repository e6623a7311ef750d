//! `simple (u, v)`: no loop, and no pair twice in either order.

use super::ends::Ends;
use super::rule::{Breach, Checked, Parsed, Rule};
use crate::format::expr::{Expr, Operator, Var};
use crate::format::graph::Needs;
use crate::format::lexer::Words;
use crate::format::names::Names;
use crate::format::syntax::Scope;
use crate::format::tuples::TupleSet;

struct Simple(Ends);

pub fn parse(words: &mut Words, names: &mut Names, scope: &Scope) -> Parsed {
    let need = |needs: &mut Needs| {
        (needs.no_loops, needs.no_repeats, needs.ignores_order) = (true, true, true)
    };
    let Some(ends) = Ends::parse("simple", words, names, scope, need)? else {
        return Ok(None);
    };
    let vertices = ends.vertices().max(Expr::Number(1));
    let pairs = Operator::Divide.of(
        vertices.clone() * (vertices - Expr::Number(1)),
        Expr::Number(2),
    );
    ends.require(names, Expr::Value(ends.rows) - pairs.clone());
    names.imply(ends.rows, "<=", pairs);
    Ok(Some(Box::new(Simple(ends))))
}

impl Rule for Simple {
    fn subject(&self) -> Var {
        self.0.vars[0]
    }

    fn check(&self, input: Checked) -> Result<(), Breach> {
        let (mut edges, mut seen) = (self.0.edges(&input), TupleSet::default());
        input.blame(
            edges.clone().position(|(from, to)| from == to),
            &self.0.vars,
            ", a loop",
        )?;
        input.blame(
            edges.position(|(from, to)| !seen.insert(&[from.min(to), from.max(to)])),
            &self.0.vars,
            " again",
        )
    }

    fn cpp_check(&self) -> String {
        self.0.cpp()
            + "std::set<std::pair<long long, long long>> seen;
for (std::size_t i = 0; i < from.size(); i++) {
if (from[i] == to[i] || !seen.insert(std::minmax(from[i], to[i])).second) return false;
}
return true;"
    }
}
