//! Brings each kind of file to one form: lines of text, with `#` before a heading and fences around a sample.

use unicode_normalization::UnicodeNormalization;

use super::html;
use super::phrases::{Rewrites, pattern};
use crate::model::Error;

/// The tags whose end may be left out, and those of drawings. An HTML parser's time grows with the depth of the others.
const NEVER_CLOSED: [&str; 16] = [
    "br", "p", "li", "td", "th", "tr", "img", "hr", "meta", "link", "input", "option", "path",
    "use", "dd", "dt",
];
const MOST_TAGS: usize = 60_000;
const TAG: &str = r"(?i)</?(?:html|body|div|p|pre|h[1-5]|br|span|sup|sub|var|li|ul|ol|code|em|strong|img|table|t[drh])(?: [^<>]*)?/?>";

const LATEX: &[(&str, &str)] = &[
    (r"(?m)(^|[^\\])%.*", "$1"),
    (r"\\(?:sub)*section\*?\{([^{}]*)\}", "\n# $1\n"),
    (r"\\begin\{(Input|Output|Interaction)\}", "\n# $1\n"),
    (r"\\(Input|Output)File\b", "\n# $1\n"),
    (r"\\(Examples?|Notes?|Scoring|Interaction)\b", "\n# $1\n"),
    (r"\\item\b", "\n- "),
    (r"\\(?:begin|end)\{\w+\*?\}", "\n\n"),
    (r"`+(\\texttt\{[^{}]*\})'+", "$1"),
    (r"``([^`'\n]+)''", "\"$1\""),
    (r"`([^`'\n]{1,3})'", "'$1'"),
];

/// A browser copies each subscript and exponent that KaTeX has drawn to a line of its own.
const COPIED: &[(&str, &str)] = &[
    (" \n(\\S+)\n\u{200b}\n ?", "_{$1}"),
    (r"([\d)]) \n(-?−?\w+)\n ", "$1^{$2}"),
];

pub fn plain_lines(file: &str) -> Result<String, Error> {
    // A Mac may save each Korean syllable as its separate letters.
    let composed = String::from_iter(without_markup(file)?.nfc());
    Ok(composed.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " "))
}

fn without_markup(file: &str) -> Result<String, Error> {
    let tag = pattern(TAG);
    if ["\\section", "\\begin{Input}", "\\InputFile"]
        .iter()
        .any(|mark| file.contains(mark))
    {
        return Ok(Rewrites::new(LATEX).apply(file));
    }
    if !tag.is_match(file) {
        return Ok(unescaped(&Rewrites::new(COPIED).apply(file)));
    }
    if file.matches('<').count() > MOST_TAGS {
        return Err(Error::new(format!(
            "it has more than {MOST_TAGS} tags; save only the statement"
        )));
    }
    let mut depth = 0usize;
    for found in pattern(r"<(/?)([a-zA-Z][\w-]*)").captures_iter(file) {
        if !NEVER_CLOSED.contains(&found[2].to_lowercase().as_str()) {
            depth = if found[1].is_empty() {
                depth + 1
            } else {
                depth.saturating_sub(1)
            };
        }
        if depth > html::DEEPEST {
            return Err(Error::new(format!(
                "its tags are nested more than {} deep",
                html::DEEPEST
            )));
        }
    }
    if pattern(r"(?i)<(?:html|body|pre)\b").is_match(file) && !file.contains("\n```") {
        return Ok(html::text_of(file));
    }
    // Markdown may hold tags anywhere but between its fences.
    let mut text = String::new();
    let comparison = pattern(r"<([A-Za-z][^<>\n]*(?:[<$\n]|$))");
    for (index, part) in file.split("```").enumerate() {
        text += &match index % 2 {
            0 => html::text_of(&format!("<body>{}", comparison.replace_all(part, "&lt;$1"))),
            _ => format!("```{part}```"),
        };
    }
    Ok(text)
}

/// Markdown that was made from a page keeps these.
fn unescaped(text: &str) -> String {
    text.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&")
}
