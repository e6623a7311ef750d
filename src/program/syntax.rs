//! A source file's syntax tree, from tree-sitter. A text that does not compile still gets one.
//!
//! The parser knows no macros, and contest code is full of them. So the body of each `#define` is parsed by itself and
//! put below it, and a use of a macro that starts a loop, as in `rep(i, n) { … }`, is read as a `macro_loop`.

use std::ops::{ControlFlow, Range};

use tree_sitter::{ParseOptions, ParseState, Parser};

use super::language::Kind;

/// Nodes below this depth are left out, so that a walk up the tree is always short.
const DEEPEST: usize = 256;

pub struct Syntax<'s> {
    pub text: &'s str,
    /// Each comes before its children.
    items: Vec<Item>,
}

struct Item {
    kind: &'static str,
    field: &'static str,
    is_named: bool,
    span: Range<usize>,
    parent: Option<usize>,
    /// The index after its last descendant.
    end: usize,
}

#[derive(Clone, Copy)]
pub struct Node<'s> {
    syntax: &'s Syntax<'s>,
    index: usize,
}

impl<'s> Syntax<'s> {
    /// Any language but Python and Java is read as C++, which at least finds its literals and comments.
    pub fn parse(text: &'s str, kind: Kind) -> Self {
        let mut parser = Parser::new();
        let grammar = match kind {
            Kind::Python => tree_sitter_python::LANGUAGE,
            Kind::Java => tree_sitter_java::LANGUAGE,
            _ => tree_sitter_cpp::LANGUAGE,
        };
        let mut syntax = Self {
            text,
            items: Vec::new(),
        };
        if parser.set_language(&grammar.into()).is_ok() {
            syntax.add(&mut parser, text.as_bytes(), 0..text.len(), None);
            if let Some(plainer) = syntax.with_macro_loops_as_ifs() {
                syntax.items.clear();
                syntax.add(&mut parser, &plainer, 0..text.len(), None);
            }
        }
        syntax
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.items.len()).map(|index| Node {
            syntax: self,
            index,
        })
    }

    pub fn nodes_of(&self, kinds: &[&str]) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(|node| node.is(kinds))
    }

    /// Adds the tree of `bytes`, which stand at `span` in the text.
    fn add(&mut self, parser: &mut Parser, bytes: &[u8], span: Range<usize>, root: Option<usize>) {
        // Recovering from errors can take quadratic time. The parser reports once in a hundred steps.
        let mut reports_left = 1000 + bytes.len() / 4;
        let mut progress = |_: &ParseState| match reports_left.checked_sub(1) {
            Some(left) => {
                reports_left = left;
                ControlFlow::Continue(())
            }
            None => ControlFlow::Break(()),
        };
        let options = ParseOptions::new().progress_callback(&mut progress);
        let mut read = |offset: usize, _| bytes.get(offset..).unwrap_or_default();
        let Some(tree) = parser.parse_with_options(&mut read, None, Some(options)) else {
            parser.reset();
            return;
        };
        let (mut cursor, mut open) = (tree.walk(), Vec::new());
        loop {
            let (node, index) = (cursor.node(), self.items.len());
            let place = |offset: usize| (span.start + offset).min(span.end);
            let own = place(node.start_byte())..place(node.end_byte());
            let written = self.text.as_bytes().get(own.start..own.start + 3);
            let is_macro_loop = node.kind() == "if_statement"
                && written
                    .is_some_and(|word| !word.starts_with(b"if") || word[2].is_ascii_alphabetic());
            self.items.push(Item {
                kind: if is_macro_loop {
                    "macro_loop"
                } else {
                    node.kind()
                },
                field: cursor.field_name().unwrap_or_default(),
                is_named: node.is_named(),
                span: own.clone(),
                parent: open.last().copied().or(root),
                end: index + 1,
            });
            if node.kind() == "preproc_arg" && root.is_none() {
                self.add(
                    parser,
                    &[&bytes[own.clone()], b"\n;"].concat(),
                    own,
                    Some(index),
                );
                self.items[index].end = self.items.len();
            } else if open.len() < DEEPEST && cursor.goto_first_child() {
                open.push(index);
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some(parent) = open.pop() else {
                    return;
                };
                self.items[parent].end = self.items.len();
                cursor.goto_parent();
            }
        }
    }

    /// The text with `if` written over the name of each macro that starts a loop. `None` if there is no such macro.
    fn with_macro_loops_as_ifs(&self) -> Option<Vec<u8>> {
        let mut names: Vec<&str> = Vec::new();
        for definition in self.nodes_of(&["preproc_function_def", "preproc_def"]) {
            if let (Some(name), Some(body)) = (definition.child("name"), definition.child("value"))
            {
                let first_word = body.text().split(['(', ' ']).next().unwrap_or_default();
                if name.text().len() >= 2 && (first_word == "for" || names.contains(&first_word)) {
                    names.push(name.text());
                }
            }
        }
        if names.is_empty() {
            return None;
        }
        let mut bytes = self.text.as_bytes().to_vec();
        for node in self.nodes_of(&["identifier", "type_identifier"]) {
            if names.contains(&node.text()) && !node.is_in_a_directive() {
                bytes[node.span()].fill(b' ');
                bytes[node.span()][..2].copy_from_slice(b"if");
            }
        }
        Some(bytes)
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'s> Node<'s> {
    fn item(self) -> &'s Item {
        &self.syntax.items[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    /// The grammar's name for it. That of a keyword or an operator is its text.
    pub fn kind(self) -> &'static str {
        self.item().kind
    }

    pub fn is(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    /// Whether it is more than a keyword or a mark.
    pub fn is_named(self) -> bool {
        self.item().is_named
    }

    /// What it is to its parent, such as `condition`. It may be empty.
    pub fn field(self) -> &'static str {
        self.item().field
    }

    pub fn span(self) -> Range<usize> {
        self.item().span.clone()
    }

    pub fn text(self) -> &'s str {
        self.syntax.text.get(self.span()).unwrap_or_default()
    }

    pub fn parent(self) -> Option<Self> {
        self.item().parent.map(|index| self.at(index))
    }

    pub fn is_child_of(self, kinds: &[&str]) -> bool {
        self.parent().is_some_and(|parent| parent.is(kinds))
    }

    /// The nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// With itself first.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.item().end).map(move |index| self.at(index))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let inside = move |index: usize| (index < self.item().end).then(|| self.at(index));
        std::iter::successors(inside(self.index + 1), move |child| {
            inside(child.item().end)
        })
    }

    /// The children that are neither keywords, marks nor comments.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.children()
            .filter(|child| child.item().is_named && !child.is_comment())
    }

    pub fn child(self, field: &str) -> Option<Self> {
        self.children().find(|child| child.field() == field)
    }

    pub fn is_comment(self) -> bool {
        self.kind().ends_with("comment")
    }

    pub fn is_in_a_directive(self) -> bool {
        let directives = [
            "preproc_def",
            "preproc_function_def",
            "preproc_include",
            "preproc_call",
        ];
        self.ancestors().any(|node| node.is(&directives))
    }
}

/// `source` with new text for each span. Of spans that overlap, the first counts.
pub fn edited(source: &str, mut edits: Vec<(Range<usize>, impl AsRef<str>)>) -> String {
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut text, mut copied) = (String::new(), 0);
    for (span, new) in edits {
        if let Some(before) = source.get(copied..span.start) {
            text += before;
            text += new.as_ref();
            copied = span.end;
        }
    }
    text + source.get(copied..).unwrap_or_default()
}

#[test]
fn macros_are_read_as_the_code_that_they_stand_for() {
    let text = "#define rep(i, n) for (int i = 0; i < (n); i++)\nint main() { rep(j, m - 1) { x += j; } if (x) y(); }";
    let syntax = Syntax::parse(text, Kind::Cpp);
    let texts = |kind| syntax.nodes_of(&[kind]).map(Node::text).collect::<Vec<_>>();
    assert_eq!(texts("macro_loop"), ["rep(j, m - 1) { x += j; }"]);
    assert_eq!(texts("if_statement"), ["if (x) y();"]);
    assert_eq!(texts("binary_expression"), ["i < (n)", "m - 1"]);
}
