//! Edits for the slips that only Python lets through.

use super::edit::Change;
use super::finder::Finder;
use super::grammar::{BINARY, callee, operator_of};
use crate::program::syntax::Node;

impl Finder<'_> {
    pub(super) fn mend_python(&mut self, node: Node) {
        self.join_branches(node);
        self.change_printing(node);
        let (text, parent) = (node.text(), node.parent());
        if node.kind() == "break_statement" {
            self.add(node, "raise SystemExit", Change::Operator);
        }
        if text == "^" && node.is_child_of(&BINARY) {
            self.add(node, "**", Change::Operator);
        }
        // A digit that was read as text never equals a number.
        if node.kind() == "integer"
            && text.len() == 1
            && parent.is_some_and(|own| ["==", "!="].contains(&operator_of(own)))
        {
            self.add(node, &format!("\"{text}\""), Change::Constant);
        }
        if operator_of(node) == "//"
            && let (Some(left), Some(right)) = (node.child("left"), node.child("right"))
        {
            self.add(
                node,
                &format!("(-(-({}) // {}))", left.text(), right.text()),
                Change::Operator,
            );
        }
    }

    /// An `if` after another may have been meant as its `elif`.
    fn join_branches(&mut self, node: Node) {
        let is_open = |branch: Node| {
            branch.kind() == "if_statement"
                && !branch.children().any(|part| part.kind() == "else_clause")
        };
        if node.is(&["block", "module"]) {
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

    /// A list may be printed with its brackets, and the last value may not be printed at all.
    fn change_printing(&mut self, node: Node) {
        let arguments = Vec::from_iter(node.child("arguments").into_iter().flat_map(Node::parts));
        if let ("print", [only]) = (callee(node), &arguments[..])
            && only.is(&[
                "identifier",
                "call",
                "subscript",
                "list",
                "list_comprehension",
            ])
        {
            self.add(*only, &format!("*{}", only.text()), Change::Operator);
        }
        let last = node
            .parts()
            .filter(|own| own.kind() != "comment")
            .last()
            .filter(|_| node.kind() == "module");
        if let Some(statement) = last.filter(|own| own.kind() == "expression_statement")
            && statement.parts().all(|own| {
                own.is(&["call", "subscript", "identifier", "binary_operator"])
                    && callee(own) != "print"
            })
        {
            self.add(
                statement,
                &format!("print({})", statement.text()),
                Change::Whole,
            );
        }
    }
}
