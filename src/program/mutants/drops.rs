//! Edits that leave something out.

use super::edit::Change;
use super::finder::Finder;
use super::grammar::{BINARY, callee, operator_of};
use crate::program::language::Kind;
use crate::program::syntax::Node;

impl Finder<'_> {
    pub(super) fn drop_part(&mut self, node: Node) {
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
        let keeps_its_type = ["min", "max", "abs", "llabs", "sorted", "set", "reversed"];
        if keeps_its_type.contains(&callee(node)) {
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

    pub(super) fn drop_whole(&mut self, node: Node) {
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
