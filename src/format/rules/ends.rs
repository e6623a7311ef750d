//! What the rules about graphs share: the two columns that are the ends of its edges.

use super::rule::Checked;
use crate::format::expr::{Expr, Var};
use crate::format::graph::{Edge, Graph, Needs};
use crate::format::lexer::Words;
use crate::format::names::Names;
use crate::format::syntax::Scope;
use crate::model::{Illegal, Place};

pub struct Ends {
    pub vars: [Var; 2],
    pub first: Expr,
    pub last: Expr,
    /// The length of the lines.
    pub rows: Var,
    place: Place,
}

impl Ends {
    /// For a line such as `KEYWORD (u, v)`. `need` says what the rule asks of the graph's builder.
    pub fn parse(
        keyword: &str,
        words: &mut Words,
        names: &mut Names,
        scope: &Scope,
        need: fn(&mut Needs),
    ) -> Result<Option<Self>, Illegal> {
        let (opening, next) = (words.ahead(0), words.ahead(1));
        let is_misspelled = (next.is_name() || next.text.is_empty())
            && !words.contains("in")
            && !words.contains(":");
        if opening.text != keyword || (next.text != "(" && !is_misspelled) {
            return Ok(None);
        }
        words.take();
        let pair = if next.text == "(" {
            names.columns(words, scope)?
        } else {
            Vec::new()
        };
        let vars: [Var; 2] = pair.try_into().map_err(|_| {
            next.place.illegal(format!(
                "name both ends of an edge, as in `{keyword} (u, v)`"
            ))
        })?;
        let Some(Graph {
            first,
            last,
            needs,
            rows,
            ..
        }) = Graph::stated(&mut names.graphs, &names.variables, vars)
        else {
            return Err(next.place.illegal(
                "the ends of an edge must be two whole numbers with no step, on lines of one form, whose bounds are the same on every \
                 line, as in `u in 1..N, v in 1..N` or `v in u+1..N`",
            ));
        };
        need(needs);
        Ok(Some(Self {
            vars,
            first: first.clone(),
            last: last.clone(),
            rows: *rows,
            place: opening.place,
        }))
    }

    pub fn vertices(&self) -> Expr {
        self.last.clone() - self.first.clone() + Expr::Number(1)
    }

    pub fn require(&self, names: &mut Names, excess: Expr) {
        names.require(self.rows, excess, self.place);
    }

    pub fn edges<'a>(&self, input: &'a Checked) -> impl Iterator<Item = Edge> + Clone + 'a {
        input
            .cells(self.vars[0])
            .iter()
            .copied()
            .zip(input.cells(self.vars[1]).iter().copied())
    }

    /// Declares the columns as `from` and `to`.
    pub fn cpp(&self) -> String {
        format!(
            "const Values from = flat(t{}), to = flat(t{});\n",
            self.vars[0], self.vars[1]
        )
    }
}
