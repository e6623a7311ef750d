//! The numbers and strings that a source file spells out. An input that holds one may take a branch that no other does.

use std::path::Path;

use super::language::{Kind, Language};
use super::source;
use crate::model::Error;

/// None for an executable.
pub fn literals_in(path: &Path) -> Result<Vec<String>, Error> {
    let Some(language) = Language::of(path) else {
        return Ok(Vec::new());
    };
    Ok(literals(
        &source::read(path)?.main.text,
        language.kind == Kind::Python,
    ))
}

/// Each once, in order, as an input would have it. `#` starts a comment only if `has_hash_comments`.
pub fn literals(source: &str, has_hash_comments: bool) -> Vec<String> {
    let (mut found, mut rest) = (Vec::new(), source);
    let after = |text: &'_ str, end: &str| text.find(end).map_or(text.len(), |at| at + end.len());
    while let Some(first) = rest.chars().next() {
        let is_comment = match has_hash_comments {
            true => first == '#',
            false => rest.starts_with("//") || rest.starts_with("#include"),
        };
        let length = if is_comment {
            after(rest, "\n")
        } else if rest.starts_with("/*") {
            after(rest, "*/")
        } else if let Some(inside) = rest.strip_prefix("\"\"\"") {
            3 + after(inside, "\"\"\"")
        } else if let Some(text) = quoted(rest) {
            let is_plain = |word: &&str| {
                word.len() <= 40
                    && word
                        .bytes()
                        .all(|byte| byte.is_ascii_graphic() && byte != b'\\')
            };
            found.extend(text.split(' ').filter(is_plain).map(str::to_owned));
            text.len() + 2
        } else if first.is_alphanumeric() || first == '_' {
            let is_number = first.is_ascii_digit();
            let goes_on =
                |c: char| c.is_alphanumeric() || c == '_' || (is_number && ".'".contains(c));
            let word = rest.split(|c| !goes_on(c)).next().unwrap_or(rest);
            found.extend(is_number.then(|| number(word)).flatten());
            word.len()
        } else {
            first.len_utf8()
        };
        rest = &rest[length..];
    }
    let mut seen = foldhash::HashSet::default();
    found.retain(|word| !word.is_empty() && seen.insert(word.clone()));
    found
}

/// The text of the string or character that `source` starts with, if that ends on its line.
fn quoted(source: &str) -> Option<&str> {
    let quote = source.chars().next().filter(|c| "\"'`".contains(*c))?;
    let mut is_escaped = false;
    for (at, c) in source[1..].char_indices() {
        match c {
            '\n' => break,
            _ if c == quote && !is_escaped => return Some(&source[1..=at]),
            _ => is_escaped = c == '\\' && !is_escaped,
        }
    }
    None
}

fn number(word: &str) -> Option<String> {
    let word = word.replace(['_', '\''], "").to_lowercase();
    let digits = word.trim_end_matches(['u', 'l', 'n']);
    if let Some(hex) = digits.strip_prefix("0x") {
        return Some(i64::from_str_radix(hex, 16).ok()?.to_string());
    }
    let whole = digits.parse::<i64>().map(|number| number.to_string());
    whole
        .or_else(|_| digits.parse::<f64>().map(|number| number.to_string()))
        .ok()
}

#[test]
fn numbers_and_strings_are_found_outside_comments_and_names() {
    let cpp = "#include <a1.h>\n#define M 1'000'007LL // 5\n/* \"no\" */ x2 = 1e9 + 0x10 * 2.5; s == \"GO ON\" || c == '\\'' || c == '#';";
    assert_eq!(
        literals(cpp, false),
        ["1000007", "1000000000", "16", "2.5", "GO", "ON", "#"]
    );
    let python = "\"\"\"It's 4.\"\"\"\nif a // 10_000 == 'é' + 'x#y':  # 7\n  print(10000)";
    assert_eq!(literals(python, true), ["10000", "x#y"]);
}
