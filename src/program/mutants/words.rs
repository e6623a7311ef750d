//! Edits that write one operator or word for another.

use super::edit::Change;
use super::finder::Finder;
use super::grammar::{ASSIGNMENTS, BINARY, ELEMENTS, mentions};
use super::names::is_target;
use crate::program::language::Kind;
use crate::program::syntax::Node;

/// Each operator or word, and what is written in its place.
const REPLACEMENTS: [(&str, &[&str]); 33] = [
    ("<", &["<=", ">", "!="]),
    ("<=", &["<", ">=", "=="]),
    (">", &[">=", "<", "!="]),
    (">=", &[">", "<=", "=="]),
    ("==", &["!=", "<=", ">="]),
    ("!=", &["==", "<", ">"]),
    ("+", &["-", "*"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("/", &["%", "//"]),
    ("//", &["%", "/"]),
    ("%", &["/", "//"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("&", &["|"]),
    ("|", &["&", "^"]),
    ("^", &["|"]),
    ("<<", &[">>"]),
    (">>", &["<<"]),
    ("+=", &["-=", "="]),
    ("-=", &["+=", "="]),
    ("*=", &["+=", "="]),
    ("|=", &["^=", "="]),
    ("^=", &["|=", "="]),
    ("++", &["--"]),
    ("--", &["++"]),
    ("=", &["+="]),
    ("break", &["continue"]),
    ("continue", &["break"]),
    ("elif", &["if"]),
    ("in", &["not in"]),
];
/// Each of these is written for the other.
const PAIRS: [(&str, &str); 11] = [
    ("min", "max"),
    ("true", "false"),
    ("True", "False"),
    ("any", "all"),
    ("lower_bound", "upper_bound"),
    ("bisect_left", "bisect_right"),
    ("floor", "ceil"),
    ("first", "second"),
    ("front", "back"),
    ("pop", "popleft"),
    ("min_element", "max_element"),
];

impl Finder<'_> {
    pub(super) fn replace_word(&mut self, node: Node) {
        let (word, is_python) = (node.text(), self.kind == Kind::Python);
        let Some(parent) = node.parent().filter(|_| node.children().next().is_none()) else {
            return;
        };
        let is_output = matches!(word, "<<" | ">>") && mentions(parent, &["cout", "cin", "cerr"]);
        let is_operator = parent.is(&BINARY)
            || parent.is(&ASSIGNMENTS)
            || parent.is(&[
                "update_expression",
                "break_statement",
                "continue_statement",
                "elif_clause",
            ]);
        let adds_up = |left: Node| {
            left.is(&ELEMENTS) || (self.names.is_number(left) && self.kind != Kind::Java)
        };
        // Python has no `+=` in a chain of assignments, or after a type.
        let stands_alone = !parent.is_child_of(&["assignment"])
            && !parent.parts().any(|part| part.is(&["assignment", "type"]));
        let is_plain_assignment =
            word != "=" || (stands_alone && parent.child("left").is_some_and(adds_up));
        let own = REPLACEMENTS
            .iter()
            .find(|(old, _)| *old == word && is_operator && is_plain_assignment && !is_output);
        for (rank, &new) in own.iter().flat_map(|(_, all)| all.iter()).enumerate() {
            let divides = new.starts_with('/') && word == "%";
            if (new == "//" && !is_python) || (divides && is_python && new == "/") {
                continue;
            }
            let is_bound = rank == 0 && ["<", "<=", ">", ">="].contains(&word);
            self.add(
                node,
                new,
                if is_bound {
                    Change::Bound
                } else {
                    Change::Operator
                },
            );
        }
        if node.is(&["string_content", "string_fragment", "character"])
            && !node.is_in_a_directive()
            && word.len() <= 12
            && word.bytes().all(|letter| letter.is_ascii_alphabetic())
        {
            let other_case = if word.contains(char::is_lowercase) {
                word.to_uppercase()
            } else {
                word.to_lowercase()
            };
            self.add(node, &other_case, Change::Constant);
        }
        let is_a_variable =
            !self.names.alike(node).is_empty() || node.field() == "declarator" || is_target(node);
        for (one, other) in PAIRS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            if word == one && !is_a_variable && (is_python || !one.starts_with("pop")) {
                self.add(node, other, Change::Operator);
            }
        }
    }
}
