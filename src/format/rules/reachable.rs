//! `reachable (u, v) from S`: each vertex can be reached from that one, along edges that go from u to v.

use super::ends::Ends;
use super::rule::{Breach, Checked, Parsed, Rule};
use crate::format::expr::{Expr, Var};
use crate::format::graph::{Graph, Root};
use crate::format::lexer::Words;
use crate::format::names::Names;
use crate::format::syntax::Scope;

struct Reachable {
    ends: Ends,
    root: Expr,
}

pub fn parse(words: &mut Words, names: &mut Names, scope: &Scope) -> Parsed {
    let Some(ends) = Ends::parse("reachable", words, names, scope, |needs| {
        needs.connected = true
    })?
    else {
        return Ok(None);
    };
    words.expect("from")?;
    let place = words.ahead(0).place;
    let root = names.value_of(ends.vars[0], words)?;
    let is_known = root.vars().iter().all(|&var| var < ends.rows);
    let graph = Graph::stated(&mut names.graphs, &names.variables, ends.vars);
    let Some(graph) = graph.filter(|graph| is_known && graph.root.is_none()) else {
        return Err(
            place.illegal("a graph can have one such vertex, which must stand before its edges")
        );
    };
    graph.root = Some(Root {
        vertex: root.clone(),
        is_reversed: ends.vars[0] > ends.vars[1],
    });
    let fewest = ends.vertices() - Expr::Number(1);
    ends.require(names, fewest.clone() - Expr::Value(ends.rows));
    names.imply(ends.rows, ">=", fewest);
    Ok(Some(Box::new(Reachable { ends, root })))
}

impl Rule for Reachable {
    fn subject(&self) -> Var {
        self.ends.vars[0]
    }

    fn check(&self, input: Checked) -> Result<(), Breach> {
        let [first, last, root] =
            [&self.ends.first, &self.ends.last, &self.root].map(|expr| expr.value(input.singles));
        let (Some(first), Some(last), Some(root)) = (first, last, root) else {
            return Err(Breach::undefined());
        };
        let mut edges = Vec::from_iter(self.ends.edges(&input));
        edges.sort_unstable();
        let (mut reached, mut waiting) = (foldhash::HashSet::from_iter([root]), vec![root]);
        while let Some(vertex) = waiting.pop() {
            let leaving = edges[edges.partition_point(|edge| edge.0 < vertex)..].iter();
            let next = leaving
                .take_while(|edge| edge.0 == vertex)
                .map(|edge| edge.1);
            waiting.extend(next.filter(|&to| reached.insert(to)));
        }
        match (first..=last).find(|vertex| !reached.contains(vertex)) {
            Some(vertex) => Err(Breach::at_end(format!("no path from {root} to {vertex}"))),
            None => Ok(()),
        }
    }

    fn cpp_check(&self) -> String {
        let (root, first, last) = (self.root.cpp(), self.ends.first.cpp(), self.ends.last.cpp());
        self.ends.cpp()
            + &format!(
                "std::map<long long, Values> next;
for (std::size_t i = 0; i < from.size(); i++) next[from[i]].push_back(to[i]);
Values order{{static_cast<long long>({root})}};
std::set<long long> reached{{order[0]}};
for (std::size_t i = 0; i < order.size(); i++) {{
for (const long long vertex : next[order[i]]) {{
if (reached.insert(vertex).second) order.push_back(vertex);
}}
}}
for (Wide vertex = {first}; vertex <= {last}; vertex++) {{
if (!reached.count(static_cast<long long>(vertex))) return false;
}}
return true;"
            )
    }
}
