//! The text of a page, with Markdown's headings, items and fences, and with its mathematics between dollar signs.

use scraper::node::Element;
use scraper::{ElementRef, Html, Node};

/// Parts of a page that are no part of the statement, and the drawn copies of a formula whose source stands beside them.
const LEFT_OUT: [&str; 10] = [
    "head",
    "style",
    "nav",
    "footer",
    "button",
    "select",
    "textarea",
    "svg",
    "mjx-math",
    "mjx-assistive-mml",
];
const LEFT_OUT_CLASSES: [&str; 8] = [
    "MathJax_Preview",
    "MJX_Assistive_MathML",
    "MathJax_Display",
    "katex-html",
    "btn-copy",
    "div-btn-copy",
    "input-output-copier",
    "lang-ja",
];
const HEADING_CLASSES: [&str; 2] = ["section-title", "title"];
const BLOCKS: [&str; 9] = [
    "p",
    "div",
    "ul",
    "ol",
    "tr",
    "table",
    "section",
    "blockquote",
    "center",
];
/// No statement is nested more deeply, and the walk must not use up the stack.
pub const DEEPEST: usize = 500;

pub fn text_of(html: &str) -> String {
    let mut text = String::new();
    write_children(
        Html::parse_document(html).root_element(),
        false,
        0,
        &mut text,
    );
    text
}

fn has_class(element: &Element, classes: &[&str]) -> bool {
    element.classes().any(|class| classes.contains(&class))
}

fn write_children(parent: ElementRef, is_preformatted: bool, depth: usize, text: &mut String) {
    // Text outside every tag is Markdown, whose line breaks count.
    let keeps_lines = is_preformatted || parent.value().name() == "body";
    for child in parent.children() {
        match (child.value(), ElementRef::wrap(child)) {
            (Node::Text(own), _) if keeps_lines => text.push_str(own),
            (Node::Text(own), _) => text.push_str(&own.replace('\n', " ")),
            (_, Some(element)) if depth < DEEPEST => {
                write(element, is_preformatted, depth + 1, text)
            }
            _ => {}
        }
    }
}

fn write(node: ElementRef, is_preformatted: bool, depth: usize, text: &mut String) {
    let (element, name) = (node.value(), node.value().name());
    let is_drawn =
        name == "span" && has_class(element, &["MathJax", "MathJax_CHTML", "MathJax_SVG"]);
    if is_drawn || LEFT_OUT.contains(&name) || has_class(element, &LEFT_OUT_CLASSES) {
        return;
    }
    let is_in_math = || {
        node.ancestors()
            .filter_map(ElementRef::wrap)
            .any(|outer| outer.value().name() == "var")
    };
    let (before, after) = match name {
        "script"
            if element
                .attr("type")
                .is_some_and(|kind| kind.starts_with("math/tex")) =>
        {
            ("$", "$")
        }
        "script" => return,
        "math" => {
            let source = node
                .descendent_elements()
                .find(|inner| inner.value().name() == "annotation");
            let mark = if is_in_math() { "" } else { "$" };
            return text.extend(
                [mark]
                    .into_iter()
                    .chain(source.unwrap_or(node).text())
                    .chain([mark]),
            );
        }
        "br" => ("\n", ""),
        "div" if is_preformatted => ("", "\n"),
        "var" => ("$", "$"),
        "sup" => ("^{", "}"),
        "sub" => ("_{", "}"),
        _ if is_preformatted => ("", ""),
        "pre" => ("\n```\n", "\n```\n"),
        "h1" | "h2" | "h3" | "h4" | "h5" | "th" => ("\n# ", "\n"),
        "div" if has_class(element, &HEADING_CLASSES) => ("\n# ", "\n"),
        "div" if has_class(element, &["property-title"]) => ("", " "),
        "li" => ("\n- ", "\n"),
        "td" => (" ", " "),
        "code" | "tt" | "samp" => ("`", "`"),
        _ if has_class(element, &["tex-font-style-tt"]) => ("`", "`"),
        _ if BLOCKS.contains(&name) => ("\n\n", "\n\n"),
        _ => ("", ""),
    };
    text.push_str(before);
    write_children(node, is_preformatted || name == "pre", depth, text);
    text.push_str(after);
}
