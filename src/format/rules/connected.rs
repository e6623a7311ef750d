//! `connected (u, v)`: every vertex can be reached. `tree (u, v)`: and by no more edges than that takes.

use super::ends::Ends;
use super::rule::{Breach, Checked, Parsed, Rule};
use crate::format::expr::{Expr, Var};
use crate::format::graph::Needs;
use crate::format::lexer::Words;
use crate::format::names::Names;
use crate::format::reachability::Components;
use crate::format::syntax::Scope;

struct Connected {
    ends: Ends,
    is_tree: bool,
}

pub fn parse(words: &mut Words, names: &mut Names, scope: &Scope) -> Parsed {
    let is_tree = words.ahead(0).text == "tree";
    let (keyword, need): (_, fn(&mut Needs)) = match is_tree {
        true => ("tree", |needs| {
            (needs.connected, needs.is_tree) = (true, true)
        }),
        false => ("connected", |needs| needs.connected = true),
    };
    let Some(ends) = Ends::parse(keyword, words, names, scope, need)? else {
        return Ok(None);
    };
    let (fewest, rows) = (ends.vertices() - Expr::Number(1), Expr::Value(ends.rows));
    ends.require(names, fewest.clone() - rows.clone());
    names.imply(ends.rows, ">=", fewest.clone());
    if is_tree {
        ends.require(names, rows - fewest.max(Expr::Number(0)));
    }
    Ok(Some(Box::new(Connected { ends, is_tree })))
}

impl Rule for Connected {
    fn subject(&self) -> Var {
        self.ends.vars[0]
    }

    fn check(&self, input: Checked) -> Result<(), Breach> {
        let (first, last) = self
            .ends
            .first
            .value(input.singles)
            .zip(self.ends.last.value(input.singles))
            .ok_or_else(Breach::undefined)?;
        let (vertices, edges) = (
            i128::from(last) - i128::from(first) + 1,
            input.cells(self.subject()).len(),
        );
        if vertices > edges as i128 + 1 {
            return Err(Breach::at_end(format!(
                "only {edges} edges for {vertices} vertices"
            )));
        }
        let mut components = Components::new(vertices.max(0) as usize);
        for (index, (from, to)) in self.ends.edges(&input).enumerate() {
            if [from, to].iter().any(|end| !(first..=last).contains(end)) {
                return Err(Breach::undefined());
            }
            if !components.join(from.abs_diff(first) as usize, to.abs_diff(first) as usize)
                && self.is_tree
            {
                return input.blame(Some(index), &self.ends.vars, ", which closes a cycle");
            }
        }
        match (0..vertices.max(0) as usize).find(|&vertex| components.root(vertex) != 0) {
            Some(vertex) => Err(Breach::at_end(format!(
                "no path from {first} to {}",
                first + vertex as i64
            ))),
            None => Ok(()),
        }
    }

    fn cpp_check(&self) -> String {
        let (first, vertices, is_tree) = (
            self.ends.first.cpp(),
            self.ends.vertices().cpp(),
            self.is_tree,
        );
        self.ends.cpp()
            + &format!(
                "const Wide first = {first}, vertices = std::max({vertices}, Wide{{1}});
if (vertices > length(from) + 1 || ({is_tree} && vertices != length(from) + 1)) return false;
std::vector<std::size_t> above(static_cast<std::size_t>(vertices));
std::iota(above.begin(), above.end(), 0);
const auto root = [&](long long label) -> std::size_t {{ auto at = static_cast<std::size_t>(label - first); \
require(at < above.size(), \"a vertex does not exist\"); while (above[at] != at) at = above[at] = above[above[at]]; return at; }};
Wide components = vertices;
for (std::size_t i = 0; i < from.size(); i++) {{
const std::size_t a = root(from[i]), b = root(to[i]);
components -= a != b;
above[a] = b;
}}
return components == 1;"
            )
    }
}
