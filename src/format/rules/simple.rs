//! `simple (u, v)`: no loop, and no pair twice in either order. `no parallel (u, v)` allows loops.

use super::ends::Ends;
use super::rule::{Breach, Checked, Parsed, Rule};
use crate::format::expr::{Expr, Operator, Var};
use crate::format::graph::Needs;
use crate::format::lexer::Words;
use crate::format::names::Names;
use crate::format::syntax::Scope;
use crate::format::tuples::TupleSet;

struct Simple {
    ends: Ends,
    allows_loops: bool,
}

pub fn parse(words: &mut Words, names: &mut Names, scope: &Scope) -> Parsed {
    let allows_loops =
        (words.ahead(0).text, words.ahead(1).text) == ("no", "parallel") && words.accept("no");
    let (keyword, need): (_, fn(&mut Needs)) = match allows_loops {
        true => ("parallel", |needs| {
            (needs.no_repeats, needs.ignores_order) = (true, true)
        }),
        false => ("simple", |needs| {
            (needs.no_loops, needs.no_repeats, needs.ignores_order) = (true, true, true)
        }),
    };
    let Some(ends) = Ends::parse(keyword, words, names, scope, need)? else {
        return Ok(None);
    };
    let vertices = ends.vertices().max(Expr::Number(1));
    let pairs = Operator::Divide.of(
        vertices.clone() * (vertices - Expr::Number(if allows_loops { -1 } else { 1 })),
        Expr::Number(2),
    );
    ends.require(names, Expr::Value(ends.rows) - pairs.clone());
    names.imply(ends.rows, "<=", pairs);
    Ok(Some(Box::new(Simple { ends, allows_loops })))
}

impl Rule for Simple {
    fn subject(&self) -> Var {
        self.ends.vars[0]
    }

    fn check(&self, input: Checked) -> Result<(), Breach> {
        let (mut edges, mut seen) = (self.ends.edges(&input), TupleSet::default());
        input.blame(
            edges
                .clone()
                .position(|(from, to)| from == to && !self.allows_loops),
            &self.ends.vars,
            ", a loop",
        )?;
        input.blame(
            edges.position(|(from, to)| !seen.insert(&[from.min(to), from.max(to)])),
            &self.ends.vars,
            " again",
        )
    }

    fn cpp_check(&self) -> String {
        self.ends.cpp()
            + &format!("const bool allows_loops = {};\n", self.allows_loops)
            + "std::set<std::pair<long long, long long>> seen;
for (std::size_t i = 0; i < from.size(); i++) {
if ((from[i] == to[i] && !allows_loops) || !seen.insert(std::minmax(from[i], to[i])).second) return false;
}
return true;"
    }
}
