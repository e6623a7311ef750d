//! Finds the small edits of a source text: the slips that people make, which are also the edits that mend them.

use super::edit::{Change, Edit};
use super::grammar::{ASSIGNMENTS, mentions};
use super::names::{Names, is_target};
use super::site::{gives_a_type, site_of};
use crate::program::language::Kind;
use crate::program::syntax::{Node, Syntax};

/// A longer source gets no mutants.
pub const LONGEST_SOURCE: usize = 128 << 10;
/// A longer statement with no others in it is data.
const LONGEST_STATEMENT: usize = 2048;
/// So many other variables are tried in the place of one.
const NEAREST_NAMES: usize = 6;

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
    let mut skipped_until = 0;
    for node in syntax.nodes() {
        if node.span().start < skipped_until {
            continue;
        }
        if is_input_or_set_up(node) || is_a_table(node) {
            skipped_until = node.span().end;
            continue;
        }
        finder.replace_word(node);
        finder.add_or_take_one(node);
        finder.change_constant(node);
        finder.change_width(node);
        finder.swap_name(node);
        if kind == Kind::Python {
            finder.mend_python(node);
        }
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

/// A statement that holds others, as one with a lambda does, may be the whole algorithm.
fn is_simple(statement: Node) -> bool {
    !statement
        .descendants()
        .any(|part| part.is(&["compound_statement", "block"]))
}

/// Each edit of such a statement would look at all of it, and there would be thousands.
fn is_a_table(node: Node) -> bool {
    let is_statement = node.kind().ends_with("_statement") || node.kind().ends_with("declaration");
    let has_a_body = node.is(&["compound_statement", "class_declaration"]);
    is_statement && !has_a_body && node.span().len() > LONGEST_STATEMENT && is_simple(node)
}

/// An edit in one of these says nothing about the algorithm.
fn is_input_or_set_up(node: Node) -> bool {
    const NAMES: [&str; 5] = [
        "sync_with_stdio",
        "setrecursionlimit",
        "stack_size",
        "scanf",
        "cin",
    ];
    const KINDS: [&str; 7] = [
        "import_statement",
        "import_from_statement",
        "global_statement",
        "nonlocal_statement",
        "decorator",
        "type",
        "preproc_include",
    ];
    match node.field() {
        _ if node.is(&KINDS) => true,
        "condition" if node.is_child_of(&["preproc_if", "preproc_elif"]) => true,
        // Java refuses many a program once such a loop can end.
        "condition" => {
            node.text().trim_matches(['(', ')', ' ']) == "true"
                && !node.is_child_of(&["if_statement"])
        }
        _ => {
            let unties = || mentions(node, &["cout"]) && mentions(node, &["tie"]);
            node.kind() == "expression_statement"
                && (mentions(node, &NAMES) || unties())
                && is_simple(node)
        }
    }
}

/// `words.rs`, `numbers.rs`, `drops.rs` and `python.rs` have more of its methods.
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
        let is_type = change.is_width()
            && node.field() == "type"
            && !node
                .ancestors()
                .any(|outer| outer.kind() == "cast_expression");
        // A mark or a keyword cannot stand alone in a switch.
        let whole = node.parent().filter(|_| !node.is_named()).unwrap_or(node);
        // A wider value would give a variable that is declared `auto` the wider type in every mutant.
        let changes_a_type = is_type || (change == Change::Wider && gives_a_type(node));
        let site = if changes_a_type {
            None
        } else {
            site_of(whole, self.kind, &self.macros)
        };
        // Only these are worth a build of their own.
        if site.is_some() || change == Change::Constant || change.is_width() {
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
}
