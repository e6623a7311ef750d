//! Reads what `Debug` has printed. That text is all that any input or output has in common with any other.
//!
//! It serves two ends: to compare floats inside a value of any type, and to show a long value in few characters.

/// A run of equal items or characters is counted, and not spelled out, from this length on.
const RUN: usize = 10;
/// A list or a text gets its length beside it from this length on.
const LONG: usize = 17;

/// The first word, quoted text or other character of `text`.
fn first_token(text: &str) -> &str {
    let is_word = |c: char| c.is_alphanumeric() || "_.-+".contains(c);
    let mut characters = text.char_indices();
    let end = match characters.next() {
        Some((_, quote @ ('"' | '\''))) => {
            let mut is_escaped = false;
            let closing = characters.find(|&(_, c)| {
                let closes = c == quote && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                closes
            });
            closing.map_or(1, |(at, _)| at + 1)
        }
        Some((_, first)) if is_word(first) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
        first => first.map_or(0, |(_, c)| c.len_utf8()),
    };
    &text[..end]
}

fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token = first_token(text);
        text = &text[token.len()..];
        Some(token).filter(|token| !token.is_empty())
    })
}

/// Offers the items of each pair of brackets to `group`, the innermost first, with the opening bracket. They keep their
/// spaces. What `group` gives takes the place of the brackets and all between.
fn rewrite(text: &str, group: impl Fn(&str, &[&str]) -> Option<String>) -> String {
    // For each open bracket, where it and the commas inside it stand in `done`.
    let (mut done, mut open) = (String::new(), Vec::<Vec<usize>>::new());
    for token in tokens(text) {
        let at = done.len();
        done += token;
        match (token, open.last_mut()) {
            ("(" | "[" | "{", _) => open.push(vec![at]),
            (",", Some(marks)) => marks.push(at),
            (")" | "]" | "}", Some(marks)) => {
                marks.push(at);
                let items = marks.windows(2).map(|pair| &done[pair[0] + 1..pair[1]]);
                let start = marks[0];
                if let Some(new) = group(&done[start..=start], &items.collect::<Vec<_>>()) {
                    done.replace_range(start.., &new);
                }
                open.pop();
            }
            _ => {}
        }
    }
    done
}

/// Equal maps and sets print in any order.
fn in_one_order(text: &str) -> String {
    rewrite(text, |bracket, items| {
        let mut items: Vec<&str> = items.iter().map(|item| item.trim()).collect();
        items.sort_unstable();
        (bracket == "{").then(|| format!("{{{}}}", items.join(", ")))
    })
}

fn float(token: &str) -> Option<f64> {
    let is_whole = token.bytes().all(|b| b.is_ascii_digit() || b == b'-');
    token.parse().ok().filter(|_| !is_whole)
}

/// Whether both print alike but for floats within `tolerance`, absolute or relative. A NaN or such a float must occur,
/// or whatever `==` saw is something that `Debug` does not show.
pub fn differ_only_in_floats(expected: &str, actual: &str, tolerance: f64) -> bool {
    if tolerance == 0.0 && !expected.contains("NaN") {
        return false;
    }
    let (expected, actual) = (in_one_order(expected), in_one_order(actual));
    let mut has_excuse = false;
    for pair in tokens(&expected).zip(tokens(&actual)) {
        match (float(pair.0), float(pair.1)) {
            _ if pair.0 == pair.1 => has_excuse |= pair.0 == "NaN",
            (Some(a), Some(b))
                if a.is_finite() && (a - b).abs() <= tolerance * a.abs().max(1.0) =>
            {
                has_excuse = true;
            }
            _ => return false,
        }
    }
    has_excuse && tokens(&expected).count() == tokens(&actual).count()
}

/// Whether a type of this name holds lists of bytes.
pub fn names_bytes(type_name: &str) -> bool {
    type_name.contains("<u8>") || type_name.contains("[u8")
}

/// `text`, with `b"…"` for each list of numbers that is readable UTF-8.
pub fn with_bytes_as_text(text: &str) -> String {
    rewrite(text, |bracket, items| {
        let bytes = items.iter().map(|item| item.trim().parse().ok());
        let text = String::from_utf8(bytes.collect::<Option<_>>()?).ok()?;
        let is_readable = text
            .chars()
            .all(|c| !c.is_control() || "\t\r\n".contains(c));
        (bracket == "[" && is_readable).then(|| format!("b{text:?}"))
    })
}

fn short_list(items: &[&str]) -> Option<String> {
    let items: Vec<&str> = items.iter().map(|item| item.trim()).collect();
    let runs: Vec<&[&str]> = items.chunk_by(|a, b| a == b).collect();
    if runs.len() == 1 && items.len() >= RUN {
        return Some(format!("[{}; {}]", items[0], items.len()));
    }
    let parts = runs.iter().map(|run| match run.len() {
        RUN.. => format!("{} × {}", run[0], run.len()),
        _ => run.join(", "),
    });
    let parts = parts.collect::<Vec<_>>().join(", ");
    (items.len() >= LONG).then(|| format!("({} items) [{parts}]", items.len()))
}

/// `quoted` is a string as `Debug` prints it.
fn short_text(quoted: &str, prefix: &str) -> Option<String> {
    let text: String = ron::from_str(quoted).ok()?;
    let characters: Vec<char> = text.chars().collect();
    let runs: Vec<&[char]> = characters.chunk_by(|a, b| a == b).collect();
    let pieces = runs.chunk_by(|a, b| a.len() < RUN && b.len() < RUN);
    let parts = pieces.map(|piece| match piece[0].len() {
        length @ RUN.. => format!("{prefix}{:?} × {length}", piece[0][0].to_string()),
        _ => format!("{prefix}{:?}", String::from_iter(piece.concat())),
    });
    let length = if prefix.is_empty() && characters.len() < text.len() {
        format!("{} characters, {} bytes", characters.len(), text.len())
    } else {
        format!("{} bytes", text.len())
    };
    let parts = parts.collect::<Vec<_>>().join(" + ");
    (characters.len() >= LONG).then(|| format!("({length}) {parts}"))
}

/// `text` with long runs counted, and with the length before each long list or string, where no clipping loses it.
pub fn shortened(text: &str) -> String {
    let (mut done, mut previous) = (String::new(), "");
    for token in tokens(text) {
        let prefix = if previous == "b" { "b" } else { "" };
        match token.starts_with('"').then(|| short_text(token, prefix)) {
            Some(Some(short)) => done.replace_range(done.len() - prefix.len().., &short),
            _ => done += token,
        }
        previous = token;
    }
    rewrite(&done, |bracket, items| match bracket {
        "[" => short_list(items),
        "{" if items.len() >= LONG => {
            Some(format!("({} items) {{{}}}", items.len(), items.join(",")))
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_values_are_counted_and_short_ones_stay_as_they_are() {
        let short = |value: &dyn std::fmt::Debug| shortened(&format!("{value:?}"));
        assert_eq!(short(&([0; 257], 3)), "([0; 257], 3)");
        assert_eq!(short(&[[0; 10]; 12]), "[[0; 10]; 12]");
        assert_eq!(
            short(&[&[1][..], &[0; 255], &[7, 7]].concat()),
            "(258 items) [1, 0 × 255, 7, 7]"
        );
        assert_eq!(
            short(&("a".repeat(999) + "\r\né\0")),
            r#"(1003 characters, 1004 bytes) "a" × 999 + "\r\né\0""#
        );
        for text in [r#"("[,\"", '"', '\'', [])"#, "it's ] (", "\"", ""] {
            assert_eq!(shortened(text), text);
        }
    }

    #[test]
    fn only_readable_bytes_become_text() {
        assert_eq!(
            with_bytes_as_text("([104, 105, 10], [104, 0], [255], [], (104, 105))"),
            r#"(b"hi\n", [104, 0], [255], [], (104, 105))"#
        );
    }

    #[test]
    fn floats_are_compared_wherever_they_stand_and_nothing_else_is_excused() {
        for (expected, actual, tolerance, agree) in [
            ("{1: NaN, 2: 0.0}", "{2: -0.0, 1: NaN}", 0.0, true),
            ("[NaN, 0.5]", "[0.5, NaN]", 0.0, false),
            ("(1e20, -1e-12)", "(1.00000001e20, 0.0)", 1e-6, true),
            ("1.0", "1.1", 1e-6, false),
            ("inf", "1e300", 1e-6, false),
            ("(1.0, 1000000000)", "(1.0, 1000000001)", 1e-6, false),
            ("\"1.0\"", "\"1.00000001\"", 1e-6, false),
            ("\"NaN\"", "\"NaN\"", 0.0, false),
            ("Hidden(1.0)", "Hidden(1.0)", 1e-6, false),
            ("NaN", "NaN x", 0.0, false),
        ] {
            let found = differ_only_in_floats(expected, actual, tolerance);
            assert_eq!(found, agree, "{expected} and {actual}");
        }
    }
}
