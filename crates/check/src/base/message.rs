//! Puts a user's text into a message, so that it stays text.

/// Makes a user's text safe to print: control and direction-changing characters become escapes.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let steers = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if steers || (c.is_control() && c != '\n' && c != '\t') {
            safe.extend(c.escape_default())
        } else {
            safe.push(c)
        }
    }
    safe
}

/// At most `most` characters, with an ellipsis if some were cut.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A short, safe excerpt for a message.
pub fn quote(text: &str) -> String {
    format!("`{}`", escape(&clip(text, 40)))
}

/// Two lines: `line`, or the part of a long one around `column`, and a caret under that character, counted from 1.
pub fn point_at(line: &str, column: usize) -> String {
    use unicode_width::UnicodeWidthStr;

    const CONTEXT: usize = 70;
    let line: Vec<char> = line
        .chars()
        .map(|c| if c == '\t' { ' ' } else { c })
        .collect();
    let (before, after) = line.split_at(column.saturating_sub(1).min(line.len()));
    let cut = before.len().saturating_sub(CONTEXT);
    let before = format!(
        "{}{}",
        if cut > 0 { "…" } else { "" },
        escape(&String::from_iter(&before[cut..]))
    );
    let after = escape(&clip(&String::from_iter(after), CONTEXT));
    format!("  {before}{after}\n  {}^", " ".repeat(before.width()))
}

/// `3 cases`, `1 case`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
