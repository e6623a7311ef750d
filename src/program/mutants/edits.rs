//! Lists the small edits of a source text: the slips that people make, which are also the edits that mend them.

use super::edit::{Change, Edit};
use super::names::{Names, is_target};
use super::site::site_of;
use crate::program::language::Kind;
use crate::program::syntax::{Node, Syntax};

/// A longer source gets no mutants.
pub const LONGEST_SOURCE: usize = 128 << 10;
/// So many other variables are tried in the place of one.
const NEAREST_NAMES: usize = 6;

pub const BINARY: [&str; 4] = [
    "binary_expression",
    "binary_operator",
    "comparison_operator",
    "boolean_operator",
];
pub const ASSIGNMENTS: [&str; 3] = [
    "assignment_expression",
    "assignment",
    "augmented_assignment",
];
pub const CALLS: [&str; 3] = ["call_expression", "call", "method_invocation"];
pub const ELEMENTS: [&str; 3] = ["subscript_expression", "subscript", "array_access"];

/// In the order of their sites.
pub fn edits(source: &str, kind: Kind) -> Vec<Edit> {
    if source.len() > LONGEST_SOURCE {
        return Vec::new();
    }
    let syntax = Syntax::parse(source, kind);
    let macros = syntax
        .nodes_of(&["preproc_function_def"])
        .filter_map(|definition| definition.child("name"));
    let mut finder = Finder {
        source,
        kind,
        names: Names::find(&syntax, kind),
        macros: macros.map(Node::text).collect(),
        line_starts: source.match_indices('\n').map(|(at, _)| at + 1).collect(),
        edits: Vec::new(),
    };
    for node in syntax.nodes().filter(|&node| !is_input_or_set_up(node)) {
        finder.replace_word(node);
        finder.add_or_take_one(node);
        finder.change_constant(node);
        finder.change_width(node);
        finder.swap_name(node);
        finder.join_branches(node);
        finder.drop_part(node);
        finder.drop_whole(node);
    }
    let mut edits = finder.edits;
    edits.sort_by(|a, b| {
        (a.span.start, a.span.end, &a.new).cmp(&(b.span.start, b.span.end, &b.new))
    });
    edits.dedup_by(|a, b| (&a.span, &a.new) == (&b.span, &b.new));
    edits.sort_by_key(|edit| {
        edit.site.as_ref().map_or((edit.span.start, 0), |site| {
            (site.span.start, site.span.end)
        })
    });
    edits
}

/// An edit of these says nothing about the algorithm.
fn is_input_or_set_up(node: Node) -> bool {
    const WORDS: [&str; 6] = [
        "sync_with_stdio",
        ".tie(",
        "setrecursionlimit",
        "stack_size",
        "scanf(",
        "cin >>",
    ];
    let mut outwards = [node].into_iter().chain(node.ancestors());
    outwards.any(|outer| {
        outer.is(&[
            "import_statement",
            "import_from_statement",
            "global_statement",
            "nonlocal_statement",
            "decorator",
            "type",
            "preproc_include",
        ]) || (outer.field() == "condition" && outer.is_child_of(&["preproc_if", "preproc_elif"]))
            || (outer.kind() == "expression_statement"
                && outer.text().len() < 120
                && WORDS.iter().any(|word| outer.text().contains(word)))
    })
}

pub fn operator_of(node: Node<'_>) -> &str {
    let operator = node.child("operator").or(node.child("operators"));
    operator.map_or("", Node::text)
}

/// `words.rs` and `numbers.rs` have more of its methods.
pub struct Finder<'s> {
    source: &'s str,
    pub kind: Kind,
    pub names: Names<'s>,
    pub macros: Vec<&'s str>,
    /// Of each line but the first.
    line_starts: Vec<usize>,
    edits: Vec<Edit>,
}

impl Finder<'_> {
    pub fn add(&mut self, node: Node, new: &str, change: Change) {
        let span = node.span();
        let Some(old) = self
            .source
            .get(span.clone())
            .filter(|&old| old != new && !old.is_empty())
        else {
            return;
        };
        let is_type = change == Change::Width
            && node.field() == "type"
            && !node
                .ancestors()
                .any(|outer| outer.kind() == "cast_expression");
        // A mark or a keyword cannot stand alone in a switch.
        let whole = node
            .parent()
            .filter(|parent| !parent.parts().any(|part| part == node))
            .unwrap_or(node);
        let site = site_of(whole, self.kind, &self.macros).filter(|_| !is_type);
        // Only these are worth a build of their own.
        if site.is_some() || matches!(change, Change::Constant | Change::Width) {
            self.edits.push(Edit {
                line: self
                    .line_starts
                    .partition_point(|&start| start <= span.start) as u32
                    + 1,
                span,
                old: old.to_owned(),
                new: new.to_owned(),
                change,
                site,
            });
        }
    }

    fn swap_name(&mut self, node: Node) {
        if node.kind() != "identifier"
            || matches!(node.field(), "attribute" | "name" | "field" | "declarator")
        {
            return;
        }
        // Java refuses a program in which a local variable may be read before it is set.
        let is_assigned = node.field() == "left" && node.is_child_of(&ASSIGNMENTS);
        if (is_target(node) && !is_assigned) || (self.kind == Kind::Java && is_assigned) {
            return;
        }
        for other in self.names.alike(node).into_iter().take(NEAREST_NAMES) {
            self.add(node, other, Change::Name);
        }
    }

    /// In Python, an `if` after another may have been meant as its `elif`.
    fn join_branches(&mut self, node: Node) {
        let is_open = |branch: Node| {
            branch.kind() == "if_statement"
                && !branch.children().any(|part| part.kind() == "else_clause")
        };
        if self.kind == Kind::Python && node.is(&["block", "module"]) {
            for (first, second) in node.parts().zip(node.parts().skip(1)) {
                if let Some(keyword) = second
                    .children()
                    .next()
                    .filter(|word| word.kind() == "if" && is_open(first))
                {
                    self.add(keyword, "elif", Change::Operator);
                }
            }
        }
    }

    fn drop_part(&mut self, node: Node) {
        let (left, right, operator) = (node.child("left"), node.child("right"), operator_of(node));
        if node.is(&BINARY)
            && let (Some(left), Some(right)) = (left, right)
        {
            let is_logical = ["&&", "||", "and", "or"].contains(&operator);
            if is_logical || (["+", "-", "*", "%"].contains(&operator) && right.text() != "1") {
                self.add(node, left.text(), Change::Part);
            }
            if is_logical || operator == "+" {
                self.add(node, right.text(), Change::Part);
            }
        }
        let is_negation = node.kind() == "not_operator"
            || (node.kind().starts_with("unary") && ["!", "-"].contains(&operator));
        if is_negation && let Some(operand) = node.parts().next() {
            self.add(node, operand.text(), Change::Part);
        }
        let function = node
            .child("function")
            .or(node.child("name"))
            .map_or("", Node::text);
        let keeps_its_type = ["min", "max", "abs", "llabs", "sorted", "set", "reversed"]
            .contains(&function.rsplit(['.', ':']).next().unwrap_or_default());
        if node.is(&CALLS) && keeps_its_type {
            for argument in node.child("arguments").into_iter().flat_map(Node::parts) {
                let is_operand = node.is_child_of(&BINARY) && argument.is(&BINARY);
                let text = if is_operand {
                    format!("({})", argument.text())
                } else {
                    argument.text().to_owned()
                };
                if !argument.is(&[
                    "keyword_argument",
                    "for_in_clause",
                    "if_clause",
                    "initializer_list",
                ]) {
                    self.add(node, &text, Change::Part);
                }
            }
        }
    }

    fn drop_whole(&mut self, node: Node) {
        let (nothing, always, never) = match self.kind {
            Kind::Python => ("pass", "True", "False"),
            Kind::C => (";", "1", "0"),
            _ => (";", "true", "false"),
        };
        let assigned = node.parts().next().and_then(|first| first.child("left"));
        let is_needed = self.kind == Kind::Java
            && assigned.is_some_and(|name| self.names.lacks_initial_value(name));
        let is_jump = node.is(&["break_statement", "continue_statement"])
            || (node.kind() == "return_statement" && node.parts().count() == 0);
        if (node.kind() == "expression_statement"
            && !is_needed
            && !node.text().starts_with(['"', '\'']))
            || is_jump
        {
            self.add(node, nothing, Change::Whole);
        }
        if node.field() == "condition"
            && node.is_child_of(&[
                "if_statement",
                "elif_clause",
                "conditional_expression",
                "ternary_expression",
            ])
        {
            let is_bracketed = self.kind != Kind::Python && node.is_child_of(&["if_statement"]);
            if let Some(condition) = if is_bracketed {
                node.parts().last()
            } else {
                Some(node)
            } {
                self.add(condition, always, Change::Whole);
                self.add(condition, never, Change::Whole);
            }
        }
    }
}
