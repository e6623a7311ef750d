//! The part of a compiled program that a switch replaces for an edit.
//!
//! A choice between two expressions of different types would convert both, and so change the unedited program too.
//! A site is therefore a whole statement or condition. Only an initial value is switched as an expression, and its
//! edits keep to types that convert without loss.

use std::ops::Range;

use crate::program::language::Kind;
use crate::program::syntax::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Statement,
    Condition,
    Value,
    /// An expression whose value is not used.
    Effect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub span: Range<usize>,
    pub form: Form,
}

const STATEMENTS: [&str; 4] = [
    "expression_statement",
    "return_statement",
    "break_statement",
    "continue_statement",
];
const BRANCHES: [&str; 4] = [
    "if_statement",
    "while_statement",
    "do_statement",
    "for_statement",
];
const LISTS: [&str; 3] = ["initializer_list", "array_initializer", "argument_list"];
const DECLARATORS: [&str; 2] = ["init_declarator", "variable_declarator"];

/// The smallest site that holds `node`. `macros` are the file's own.
pub fn site_of(node: Node, kind: Kind, macros: &[&str]) -> Option<Site> {
    if kind == Kind::Python {
        return Some(Site {
            span: node.span(),
            form: Form::Value,
        });
    }
    if is_compile_time(node, kind) {
        return None;
    }
    let mut outwards = [node].into_iter().chain(node.ancestors());
    let (whole, form) = outwards.find_map(|whole| Some((whole, form_of(whole, kind, macros)?)))?;
    let has_body_between = node
        .ancestors()
        .take_while(|&outer| outer != whole)
        .any(|outer| outer.field() == "body");
    (node == whole || !has_body_between).then(|| Site {
        span: whole.span(),
        form,
    })
}

/// Whether `node` is in the value from which an `auto` or a `var` takes its type.
pub fn gives_a_type(node: Node) -> bool {
    let declarator = node.ancestors().find(|outer| outer.is(&DECLARATORS));
    let written = declarator.and_then(|declarator| declarator.parent()?.child("type"));
    written.is_some_and(|written| ["auto", "var"].contains(&written.text()))
}

/// Whether the compiler must know the value, so that no switch can stand there.
fn is_compile_time(node: Node, kind: Kind) -> bool {
    let is_in_a_function = node
        .ancestors()
        .any(|outer| outer.kind() == "compound_statement");
    let is_in_a_list = node.ancestors().any(|outer| outer.is(&LISTS));
    let declaration = node
        .ancestors()
        .take_while(|outer| outer.kind() != "compound_statement")
        .find(|outer| outer.kind() == "declaration");
    let has_word = |word: &str| {
        declaration.is_some_and(|whole| whole.children().any(|child| child.text() == word))
    };
    let reads_a_name = || {
        let values = declaration
            .into_iter()
            .flat_map(Node::descendants)
            .filter(|part| part.field() == "value");
        values
            .flat_map(Node::descendants)
            .any(|part| part.kind() == "identifier")
    };
    let is_fixed_size = node
        .ancestors()
        .any(|outer| outer.kind() == "array_declarator")
        && !node.text().contains(char::is_lowercase);
    // `array<int, 4>`
    let is_in_a_type = node
        .ancestors()
        .any(|outer| outer.kind() == "template_argument_list");
    // `int a[100];` outside any function, but not `vector<int> a(100);`
    let is_static = kind != Kind::Java && !is_in_a_function && !(kind == Kind::Cpp && is_in_a_list);
    // `const int N = 5;`, which may be a size further down
    let is_constant =
        has_word("constexpr") || (has_word("const") && !is_in_a_list && !reads_a_name());
    // `static final int UP = 0;`, which may label a `case`
    let is_final = node.is(&["decimal_integer_literal"])
        && node.ancestors().any(|outer| {
            outer.kind() == "field_declaration"
                && outer.descendants().any(|part| part.kind() == "final")
                && outer
                    .child("type")
                    .is_some_and(|written| written.kind() == "integral_type")
        });
    node.is_in_a_directive()
        || is_in_a_type
        || is_static
        || is_constant
        || is_final
        || is_fixed_size
}

fn form_of(node: Node, kind: Kind, macros: &[&str]) -> Option<Form> {
    // A macro may declare a name, which braces around it would hide.
    let is_macro_use = |statement: Node| {
        let function = statement
            .parts()
            .next()
            .and_then(|call| call.child("function"));
        statement.kind() == "expression_statement"
            && function.is_some_and(|name| macros.contains(&name.text()))
    };
    if node.is(&STATEMENTS) {
        return (!is_macro_use(node) && node.text().ends_with(';')).then_some(Form::Statement);
    }
    if node.is(&LISTS)
        || node.is(&[
            "comma_expression",
            "condition_clause",
            "declaration",
            "lambda_expression",
        ])
    {
        return None;
    }
    let parent = node.parent()?;
    let holder = node
        .ancestors()
        .find(|outer| !outer.is(&LISTS) && outer.kind() != "comma_expression")?;
    if holder.field() == "condition" && holder.is(&["condition_clause", "parenthesized_expression"])
    {
        let statement = holder.parent()?;
        return match statement.kind() {
            "macro_loop" | "switch_statement" | "switch_expression" => Some(Form::Value),
            _ => statement.is(&BRANCHES).then_some(Form::Condition),
        };
    }
    match (holder.kind(), node.field()) {
        ("for_statement", "condition") => Some(Form::Condition),
        ("for_statement", "body") => None,
        ("for_statement", _) => (kind != Kind::Java).then_some(Form::Effect),
        ("for_range_loop", "right")
        | ("enhanced_for_statement", "value")
        | ("array_declarator", "size") => Some(Form::Value),
        _ if holder.is(&DECLARATORS) && (node.field() == "value" || parent.is(&LISTS)) => {
            Some(Form::Value)
        }
        _ => {
            (parent.is(&LISTS) && holder.parent().is_some_and(is_macro_use)).then_some(Form::Value)
        }
    }
}
