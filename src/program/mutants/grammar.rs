//! What the grammars of C++, Python and Java call the same things.

use crate::program::syntax::Node;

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

pub fn operator_of(node: Node<'_>) -> &str {
    let operator = node.child("operator").or(node.child("operators"));
    operator.map_or("", Node::text)
}

/// The last name of what a call calls: `max` for `std::max(a, b)`. It is empty for anything else.
pub fn callee(node: Node<'_>) -> &str {
    let function = node.child("function").or(node.child("name"));
    let path = function.filter(|_| node.is(&CALLS)).map_or("", Node::text);
    path.rsplit(['.', ':', '>']).next().unwrap_or_default()
}

/// Whether any of `names` is used in `node`.
pub fn mentions(node: Node, names: &[&str]) -> bool {
    node.descendants()
        .any(|part| part.kind().ends_with("identifier") && names.contains(&part.text()))
}
