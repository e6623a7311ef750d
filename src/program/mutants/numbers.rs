//! Edits of numbers: one more or less, another constant, and another width.

use super::edit::Change;
use super::finder::Finder;
use super::grammar::{ASSIGNMENTS, BINARY, CALLS, ELEMENTS, callee, mentions, operator_of};
use super::names::is_macro_counter;
use super::site::site_of;
use crate::program::language::Kind;
use crate::program::literals::{NUMBERS, number};
use crate::program::syntax::Node;

const WIDE_TYPES: [&str; 7] = [
    "long long",
    "long long int",
    "long",
    "int64_t",
    "ll",
    "unsigned long long",
    "__int128",
];

impl Finder<'_> {
    fn seems_a_number(&self, node: Node) -> bool {
        let counts = [
            "len",
            "size",
            "length",
            "count",
            "min",
            "max",
            "sum",
            "abs",
            "index",
            "bisect_left",
            "bisect_right",
            "bisect",
        ];
        match node.kind() {
            "identifier" => self.names.is_number(node) && !is_macro_counter(node),
            _ if node.is(&BINARY) => {
                ["+", "-", "*", "/", "//", "%", "**"].contains(&operator_of(node))
                    && !node.text().starts_with(['[', '"'])
            }
            _ if node.is(&CALLS) => counts.contains(&callee(node)),
            _ => node.is(&ELEMENTS) || node.is(&["field_access"]),
        }
    }

    pub(super) fn add_or_take_one(&mut self, node: Node) {
        let Some(parent) = node.parent().filter(|_| self.seems_a_number(node)) else {
            return;
        };
        let operator = if parent.is(&BINARY) {
            operator_of(parent)
        } else {
            ""
        };
        let is_given = matches!(node.field(), "right" | "value")
            && (parent.is(&ASSIGNMENTS) || parent.kind().ends_with("declarator"));
        let stands_alone = is_given
            || ["<", "<=", ">", ">=", "==", "!="].contains(&operator)
            || (operator == "<<" && node.field() == "right")
            || matches!(node.field(), "subscript" | "index" | "size")
            || parent.is(&[
                "argument_list",
                "subscript_argument_list",
                "slice",
                "return_statement",
                "dimensions_expr",
                "comma_expression",
                "tuple",
                "list",
            ]);
        // A change of its constant does the same.
        let ends_in_a_constant = ["+", "-"].contains(&operator_of(node))
            && node.child("right").is_some_and(|right| right.is(&NUMBERS));
        let is_factor = ["*", "/", "//", "%", "**"].contains(&operator) && !node.is(&BINARY);
        for sign in ['+', '-'] {
            if stands_alone && !ends_in_a_constant {
                self.add(node, &format!("{} {sign} 1", node.text()), Change::OffByOne);
            } else if is_factor {
                self.add(
                    node,
                    &format!("({} {sign} 1)", node.text()),
                    Change::OffByOne,
                );
            }
        }
    }

    pub(super) fn change_constant(&mut self, node: Node) {
        let written = node.text().trim_start_matches('-');
        let value = number(written)
            .filter(|_| node.is(&NUMBERS))
            .and_then(|value| value.parse::<i128>().ok());
        let (Some(mut value), Some(parent)) = (value, node.parent()) else {
            return;
        };
        if written.len() < node.text().len() {
            value = -value;
        }
        let is_term = node.field() == "right"
            && parent.is(&BINARY)
            && ["+", "-"].contains(&operator_of(parent));
        if is_term
            && value == 1
            && let Some(left) = parent.child("left")
        {
            self.add(parent, left.text(), Change::OffByOne);
        }
        let is_switched = site_of(node, self.kind, &self.macros).is_some();
        let mut values = Vec::new();
        // One more or less in a large size changes nothing, and would cost a build.
        if is_switched || (value.abs() < 64 && !is_term) {
            values.extend(
                [value + 1, value - 1]
                    .into_iter()
                    .filter(|&new| !(is_term && new == 0)),
            );
        }
        if value.abs() >= 3 && (is_switched || !is_term) {
            values.extend([value.saturating_mul(2), value / 2]);
        }
        if value.abs() >= 64 {
            values.push(value.saturating_mul(10));
        }
        let suffix = written.trim_start_matches(|c: char| !"uUlL".contains(c));
        let is_real = written.contains(['.', 'e', 'E']) && !written.starts_with("0x");
        for new in values {
            let is_wide = i32::try_from(new).is_err() && self.kind == Kind::Java;
            let suffix = match suffix {
                _ if is_real && new.abs() < 1 << 53 => ".0",
                "" if is_wide => "L",
                suffix => suffix,
            };
            let needs_brackets = new < 0
                && !parent.is(&[
                    "initializer_list",
                    "argument_list",
                    "assignment",
                    "init_declarator",
                ]);
            let text = if needs_brackets {
                format!("({new}{suffix})")
            } else {
                format!("{new}{suffix}")
            };
            if self.kind == Kind::Python || i64::try_from(new).is_ok() {
                self.add(node, &text, Change::Constant);
            }
        }
    }

    pub(super) fn change_width(&mut self, node: Node) {
        let (wide, one) = match self.kind {
            Kind::Python => return,
            Kind::Java => ("long", "1L"),
            _ => ("long long", "1LL"),
        };
        let declaration = node.parent().filter(|_| node.field() == "type");
        let is_main = declaration
            .and_then(|whole| whole.child("declarator"))
            .is_some_and(|name| name.text().starts_with("main"));
        if declaration.is_some() && !is_main && !node.is_child_of(&["sized_type_specifier"]) {
            let is_counter = declaration.is_some_and(|whole| whole.is_child_of(&["for_statement"]));
            match node.text() {
                "int" | "unsigned" if !is_counter => self.add(node, wide, Change::Wider),
                "short" | "byte" => self.add(node, "int", Change::Wider),
                "float" => self.add(node, "double", Change::Wider),
                "double" | "long double" => self.add(node, "float", Change::Narrower),
                written if WIDE_TYPES.contains(&written) => self.add(node, "int", Change::Narrower),
                _ => {}
            }
        }
        if node.is(&NUMBERS) && node.text().ends_with(['l', 'L']) && node.text().len() <= 4 {
            self.add(
                node,
                node.text().trim_end_matches(['l', 'L']),
                Change::Narrower,
            );
        }
        if node.is(&BINARY)
            && !mentions(node, &["cout"])
            && let Some(left) = node.child("left").filter(|left| !left.is(&BINARY))
        {
            match operator_of(node) {
                "<<" if left.text() == "1" => self.add(left, one, Change::Wider),
                "*" if !left.is(&NUMBERS) => {
                    self.add(left, &format!("{one} * {}", left.text()), Change::Wider)
                }
                _ => {}
            }
        }
    }
}
