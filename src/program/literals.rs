//! The numbers and strings that a source file spells out. An input that holds one may take a branch that no other does.

use std::path::Path;

use super::language::{Kind, Language};
use super::source;
use super::syntax::Syntax;
use crate::model::Error;

/// None for an executable.
pub fn literals_in(path: &Path) -> Result<Vec<String>, Error> {
    let Some(language) = Language::of(path) else {
        return Ok(Vec::new());
    };
    Ok(literals(&source::read(path)?.main.text, language.kind))
}

pub const NUMBERS: [&str; 6] = [
    "number_literal",
    "integer",
    "float",
    "decimal_integer_literal",
    "hex_integer_literal",
    "decimal_floating_point_literal",
];
const STRINGS: [&str; 4] = [
    "string_literal",
    "char_literal",
    "character_literal",
    "string",
];

/// Each once, in order, as an input would have it.
pub fn literals(source: &str, kind: Kind) -> Vec<String> {
    let is_plain = |word: &&str| {
        word.len() <= 40
            && word
                .bytes()
                .all(|byte| byte.is_ascii_graphic() && byte != b'\\')
    };
    let mut found = Vec::new();
    for node in Syntax::parse(source, kind).nodes() {
        if node.is(&NUMBERS) {
            found.extend(number(node.text().trim_start_matches(['-', '+'])));
        } else if node.is(&STRINGS)
            && !node.is_child_of(&["preproc_include", "expression_statement"])
        {
            let text = node.text().trim_start_matches(char::is_alphanumeric);
            let text = text
                .get(1..text.len().saturating_sub(1))
                .unwrap_or_default();
            found.extend(text.split(' ').filter(is_plain).map(str::to_owned));
        }
    }
    let mut seen = foldhash::HashSet::default();
    found.retain(|word| !word.is_empty() && seen.insert(word.clone()));
    found
}

pub fn number(word: &str) -> Option<String> {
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
        literals(cpp, Kind::Cpp),
        ["1000007", "1000000000", "16", "2.5", "GO", "ON", "#"]
    );
    let python = "\"\"\"It's 4.\"\"\"\nif a // 10_000 == 'é' + 'x#y':  # 7\n  print(10000)";
    assert_eq!(literals(python, Kind::Python), ["10000", "x#y"]);
    let script = "const lines = text.split('GO'); // 5\nif (lines[7] === \"END\") console.log(40);";
    assert_eq!(literals(script, Kind::JavaScript), ["GO", "7", "END", "40"]);
}
