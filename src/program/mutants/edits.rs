//! Lists the small edits of a source text: the slips that people make, which are also the edits that mend them.

use super::edit::{Change, Edit};
use super::names::{Names, is_macro_counter, is_target};
use super::site::site_of;
use crate::program::language::Kind;
use crate::program::literals::{NUMBERS, number};
use crate::program::syntax::{Node, Syntax};

/// A longer source gets no mutants.
pub const LONGEST_SOURCE: usize = 128 << 10;
/// So many other variables are tried in the place of one.
const NEAREST_NAMES: usize = 6;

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
const BINARY: [&str; 4] = [
    "binary_expression",
    "binary_operator",
    "comparison_operator",
    "boolean_operator",
];
const ASSIGNMENTS: [&str; 3] = [
    "assignment_expression",
    "assignment",
    "augmented_assignment",
];
const CALLS: [&str; 3] = ["call_expression", "call", "method_invocation"];
const ELEMENTS: [&str; 3] = ["subscript_expression", "subscript", "array_access"];
const WIDE_TYPES: [&str; 7] = [
    "long long",
    "long long int",
    "long",
    "int64_t",
    "ll",
    "unsigned long long",
    "__int128",
];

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

fn operator_of(node: Node<'_>) -> &str {
    let operator = node.child("operator").or(node.child("operators"));
    operator.map_or("", Node::text)
}

struct Finder<'s> {
    source: &'s str,
    kind: Kind,
    names: Names<'s>,
    macros: Vec<&'s str>,
    /// Of each line but the first.
    line_starts: Vec<usize>,
    edits: Vec<Edit>,
}

impl Finder<'_> {
    fn add(&mut self, node: Node, new: &str, change: Change) {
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

    fn replace_word(&mut self, node: Node) {
        let (word, is_python) = (node.text(), self.kind == Kind::Python);
        let Some(parent) = node.parent().filter(|_| node.children().next().is_none()) else {
            return;
        };
        let is_output = matches!(word, "<<" | ">>")
            && ["cout", "cin", "cerr"]
                .iter()
                .any(|stream| parent.text().contains(stream));
        let is_operator = parent.is(&BINARY)
            || parent.is(&ASSIGNMENTS)
            || parent.is(&[
                "update_expression",
                "break_statement",
                "continue_statement",
                "elif_clause",
            ]);
        let is_plain_assignment = word != "="
            || parent.child("left").is_some_and(|left| {
                left.is(&ELEMENTS) || (self.names.is_number(left) && self.kind != Kind::Java)
            });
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

    fn seems_a_number(&self, node: Node) -> bool {
        let function = node
            .child("function")
            .or(node.child("name"))
            .map_or("", Node::text);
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
            _ if node.is(&CALLS) => {
                counts.contains(&function.rsplit(['.', ':']).next().unwrap_or_default())
            }
            _ => node.is(&ELEMENTS) || node.is(&["field_access"]),
        }
    }

    fn add_or_take_one(&mut self, node: Node) {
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

    fn change_constant(&mut self, node: Node) {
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

    fn change_width(&mut self, node: Node) {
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
                "int" | "unsigned" if !is_counter => self.add(node, wide, Change::Width),
                "short" | "byte" => self.add(node, "int", Change::Width),
                "float" => self.add(node, "double", Change::Width),
                "double" | "long double" => self.add(node, "float", Change::Width),
                written if WIDE_TYPES.contains(&written) => self.add(node, "int", Change::Width),
                _ => {}
            }
        }
        if node.is(&NUMBERS) && node.text().ends_with(['l', 'L']) && node.text().len() <= 4 {
            self.add(
                node,
                node.text().trim_end_matches(['l', 'L']),
                Change::Width,
            );
        }
        if node.is(&BINARY)
            && !node.text().contains("cout")
            && let Some(left) = node.child("left").filter(|left| !left.is(&BINARY))
        {
            match operator_of(node) {
                "<<" if left.text() == "1" => self.add(left, one, Change::Width),
                "*" if !left.is(&NUMBERS) => {
                    self.add(left, &format!("{one} * {}", left.text()), Change::Width)
                }
                _ => {}
            }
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
