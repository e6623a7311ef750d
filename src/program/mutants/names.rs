//! Which variables could stand in the place of which.
//!
//! There is no type checker here. Two variables are taken to be alike if they are declared alike, or in Python if they
//! are used alike. The compiler or the first run weeds out the rest.

use std::ops::Range;

use foldhash::HashMap;

use crate::program::language::Kind;
use crate::program::syntax::{Node, Syntax};

/// A switch converts both of its arms to one type. So a real or an unsigned number is like no signed whole one.
const NUMBER: &str = "number";
const UNSIGNED: &str = "unsigned number";
const REAL: &str = "real number";
const NUMBER_TYPES: [(&str, &str); 11] = [
    ("int", NUMBER),
    ("long", NUMBER),
    ("short", NUMBER),
    ("signed", NUMBER),
    ("int64_t", NUMBER),
    ("__int128", NUMBER),
    ("unsigned", UNSIGNED),
    ("size_t", UNSIGNED),
    ("uint64_t", UNSIGNED),
    ("double", REAL),
    ("float", REAL),
];
const SCOPES: [&str; 12] = [
    "compound_statement",
    "for_statement",
    "for_range_loop",
    "enhanced_for_statement",
    "macro_loop",
    "function_definition",
    "method_declaration",
    "constructor_declaration",
    "lambda_expression",
    "field_declaration_list",
    "class_body",
    "block",
];
const PYTHON_SCOPES: [&str; 6] = [
    "function_definition",
    "lambda",
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "generator_expression",
];
const PATTERNS: [&str; 5] = [
    "pattern_list",
    "tuple_pattern",
    "list_pattern",
    "list_splat_pattern",
    "structured_binding_declarator",
];

struct Variable<'s> {
    name: &'s str,
    /// Where it can be used.
    scope: Range<usize>,
    /// Equal for those that are alike.
    class: String,
    has_initial_value: bool,
}

pub struct Names<'s> {
    variables: Vec<Variable<'s>>,
    /// Where each name is written.
    places: HashMap<&'s str, Vec<usize>>,
}

impl<'s> Names<'s> {
    pub fn find(syntax: &'s Syntax, kind: Kind) -> Self {
        let mut names = Self {
            variables: Vec::new(),
            places: HashMap::default(),
        };
        let mut classes: HashMap<&str, &str> = HashMap::default();
        let mut number_types = NUMBER_TYPES.to_vec();
        for node in syntax.nodes_of(&["identifier", "field_identifier", "type_identifier"]) {
            names
                .places
                .entry(node.text())
                .or_default()
                .push(node.span().start);
            if let Some(class) = class_by_use(node) {
                classes.entry(node.text()).or_insert(class);
            }
            if let Some(definition) = node.parent().filter(|parent| {
                parent.is(&["type_definition", "alias_declaration", "preproc_def"])
            }) && let Some(meaning) = definition.child("type").or(definition.child("value"))
                && let Some(class) = number_class(meaning.text(), &number_types)
            {
                number_types.push((node.text(), class));
            }
        }
        for node in syntax.nodes_of(&["identifier", "field_identifier"]) {
            let by_use = classes.get(node.text()).copied().unwrap_or(NUMBER);
            names.variables.extend(match kind {
                Kind::Python => assigned(node, by_use, syntax.text.len()),
                _ => declared(node, by_use, &number_types, syntax.text.len()),
            });
        }
        names
    }

    fn variable(&self, node: Node) -> Option<&Variable<'s>> {
        let visible = self.variables.iter().filter(|variable| {
            variable.name == node.text() && variable.scope.contains(&node.span().start)
        });
        visible.min_by_key(|variable| variable.scope.len())
    }

    pub fn is_number(&self, node: Node) -> bool {
        self.variable(node)
            .is_some_and(|variable| [NUMBER, UNSIGNED, REAL].contains(&variable.class.as_str()))
    }

    pub fn lacks_initial_value(&self, node: Node) -> bool {
        self.variable(node)
            .is_some_and(|variable| !variable.has_initial_value)
    }

    /// The variables like the one that `node` uses. Those that are written nearest to it come first.
    pub fn alike(&self, node: Node) -> Vec<&'s str> {
        let (Some(own), place) = (self.variable(node), node.span().start) else {
            return Vec::new();
        };
        let others = self.variables.iter().filter(|other| {
            other.class == own.class
                && other.name != own.name
                && other.name != "_"
                && other.scope.contains(&place)
        });
        let mut others: Vec<&str> = others.map(|other| other.name).collect();
        others.sort_by_cached_key(|name| {
            (
                self.places[name].iter().map(|at| at.abs_diff(place)).min(),
                *name,
            )
        });
        others.dedup();
        others
    }
}

/// The class of a type such as `unsigned long`, if each of its words is one of `number_types`.
fn number_class(written: &str, number_types: &[(&str, &'static str)]) -> Option<&'static str> {
    let mut class = NUMBER;
    for word in written.split_whitespace() {
        let word = word.trim_start_matches("std::");
        let &(_, own) = number_types.iter().find(|(name, _)| *name == word)?;
        if own != NUMBER {
            class = own;
        }
    }
    Some(class)
}

/// What a use shows of a name, if it shows that the name is no number.
fn class_by_use(node: Node) -> Option<&'static str> {
    let parent = node.parent()?;
    let value = parent
        .child("right")
        .filter(|_| parent.kind() == "assignment" && node.field() == "left");
    let makes_a_container = value.is_some_and(|value| {
        value.text().starts_with(['[', '{', '"', '\''])
            || ["list(", "set(", "sorted(", "input()"]
                .iter()
                .any(|start| value.text().starts_with(start))
    });
    let is_measured = parent
        .parent()
        .is_some_and(|call| call.text().starts_with("len("))
        && parent.kind() == "argument_list";
    match (parent.kind(), node.field()) {
        (_, "function") => Some("function"),
        ("subscript", "value")
        | ("attribute", "object")
        | ("for_statement" | "for_in_clause", "right") => Some("container"),
        ("subscript_expression" | "field_expression", "argument") => Some("container"),
        _ => (makes_a_container || is_measured).then_some("container"),
    }
}

/// Whether a Python name gets a value here, and is not read.
pub fn is_target(node: Node) -> bool {
    let whole = node
        .ancestors()
        .take_while(|outer| outer.is(&PATTERNS))
        .last()
        .unwrap_or(node);
    whole.is_child_of(&["parameters", "lambda_parameters", "typed_parameter"])
        || (whole.field() == "left"
            && whole.is_child_of(&["assignment", "for_statement", "for_in_clause"]))
        || (whole.field() == "name"
            && whole.is_child_of(&["default_parameter", "named_expression"]))
}

fn assigned<'s>(node: Node<'s>, by_use: &str, end: usize) -> Option<Variable<'s>> {
    if !is_target(node) {
        return None;
    }
    let scope = node.ancestors().find(|outer| outer.is(&PYTHON_SCOPES));
    // A function may use a global that is set further down.
    let mut functions = node
        .ancestors()
        .last()?
        .children()
        .filter(|child| child.kind() == "function_definition");
    let start = functions
        .next()
        .map_or(end, |first| first.span().start)
        .min(node.span().end);
    Some(Variable {
        name: node.text(),
        scope: scope.map_or(start..end, Node::span),
        class: by_use.to_owned(),
        has_initial_value: true,
    })
}

/// Whether it is the counter that a loop macro declares.
pub fn is_macro_counter(node: Node) -> bool {
    let head = node
        .parent()
        .filter(|_| node.field() == "left")
        .and_then(Node::parent);
    head.is_some_and(|head| head.kind() == "condition_clause" && head.is_child_of(&["macro_loop"]))
}

fn declared<'s>(
    node: Node<'s>,
    by_use: &str,
    number_types: &[(&str, &'static str)],
    end: usize,
) -> Option<Variable<'s>> {
    let is_declarator = |outer: &Node| outer.kind().ends_with("declarator");
    let declarators: Vec<Node> = node.ancestors().take_while(is_declarator).collect();
    let declaration = declarators.last().unwrap_or(&node).parent()?;
    let is_declared = node.field() == "declarator"
        || node.is_child_of(&["reference_declarator", "structured_binding_declarator"])
        || (node.field() == "name"
            && node.is_child_of(&[
                "variable_declarator",
                "formal_parameter",
                "enhanced_for_statement",
            ]));
    let mut class = if is_macro_counter(node) {
        NUMBER.to_owned()
    } else if is_declared && declaration.kind() != "function_definition" {
        match declaration.child("type")?.text() {
            "auto" | "var" => by_use.to_owned(),
            written => number_class(written, number_types)
                .map_or_else(|| written.split_whitespace().collect(), str::to_owned),
        }
    } else {
        return None;
    };
    for declarator in &declarators {
        if declarator.is(&["array_declarator", "pointer_declarator"])
            || declarator.child("dimensions").is_some()
        {
            class += "[]";
        }
    }
    let scope = node.ancestors().find(|outer| outer.is(&SCOPES));
    let start = match scope {
        Some(members) if members.is(&["class_body", "field_declaration_list"]) => {
            members.span().start
        }
        _ => declarators.last().unwrap_or(&node).span().end,
    };
    Some(Variable {
        name: node.text(),
        scope: start..scope.map_or(end, |scope| scope.span().end),
        class,
        has_initial_value: declaration.kind() != "local_variable_declaration"
            || node.parent()?.child("value").is_some(),
    })
}
