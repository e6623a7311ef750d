//! `acyclic (u, v)`: the edges, each from u to v, form no cycle.

use super::ends::Ends;
use super::rule::{Breach, Checked, Parsed, Rule};
use crate::format::expr::{Expr, Var};
use crate::format::graph::Needs;
use crate::format::lexer::Words;
use crate::format::names::Names;
use crate::format::reachability::Order;
use crate::format::syntax::Scope;

struct Acyclic(Ends);

pub fn parse(words: &mut Words, names: &mut Names, scope: &Scope) -> Parsed {
    let need = |needs: &mut Needs| {
        (needs.acyclic, needs.no_loops, needs.ignores_order) = (true, true, true)
    };
    let Some(ends) = Ends::parse("acyclic", words, names, scope, need)? else {
        return Ok(None);
    };
    ends.require(
        names,
        Expr::Value(ends.rows).min(Expr::Number(2) - ends.vertices()),
    );
    Ok(Some(Box::new(Acyclic(ends))))
}

impl Rule for Acyclic {
    fn subject(&self) -> Var {
        self.0.vars[0]
    }

    fn check(&self, input: Checked) -> Result<(), Breach> {
        let order = Order::of(self.0.edges(&input));
        input.blame(
            self.0
                .edges(&input)
                .position(|edge| !order.is_forward(edge)),
            &self.0.vars,
            ", which is on a cycle",
        )
    }

    fn cpp_check(&self) -> String {
        self.0.cpp()
            + "std::map<long long, Values> next;
std::map<long long, long long> waiting;
for (std::size_t i = 0; i < from.size(); i++) next[from[i]].push_back(to[i]), waiting[to[i]]++;
Values ready;
for (const auto& entry : next) {
if (!waiting.count(entry.first)) ready.push_back(entry.first);
}
std::size_t passed = 0;
for (std::size_t i = 0; i < ready.size(); i++) {
for (const long long vertex : next[ready[i]]) {
passed++;
if (--waiting[vertex] == 0) ready.push_back(vertex);
}
}
return passed == from.size();"
    }
}
