//! Colours and wrapping. Colour is stripped on the way out unless a terminal wants it.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::model::message::escape;

pub const WIDTH: usize = 80;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTE: Style = AnsiColor::Yellow.on_default().bold();

/// Escapes `text` too, so that nothing styled can carry a user's control characters.
pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{}{style:#}", escape(&text.to_string()))
}

/// The columns that `text` takes, not counting colour.
pub fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text)
        .map(UnicodeWidthStr::width)
        .sum()
}

/// The spaces that make `text` take `columns`.
pub fn padding(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text)))
}

/// Breaks lines between words. A word longer than a line stays whole.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split(' ') {
            if !line.is_empty() && width(&line) + width(word) > columns {
                lines.push(std::mem::take(&mut line).trim_end().to_owned());
            }
            line += word;
            line.push(' ');
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}

pub const LABEL: usize = 10;

/// `label     text`, with later lines under the first.
pub fn labelled(label: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let labels = [paint(BOLD, format!("{label:LABEL$}"))]
        .into_iter()
        .chain(std::iter::repeat(" ".repeat(LABEL)));
    labels
        .zip(lines)
        .map(|(label, line)| format!("{label}{}\n", escape(line.as_ref())))
        .collect()
}

/// The same for prose, which may be wrapped.
pub fn paragraph(label: &str, text: &str) -> String {
    labelled(label, wrap(&escape(text), WIDTH - LABEL))
}

/// `12,345`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
