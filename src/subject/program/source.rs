//! Reads a user's source file, and what must travel with it.

use std::path::Path;

use crate::model::{Error, SourceFile, Sources, text};

/// The file as UTF-8, with the headers beside it that it includes by `#include "name"`.
pub fn read(path: &Path) -> Result<Sources, Error> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let main = SourceFile { name, text: text::decode(&text::read_file(path)?) };
    let mut beside: Vec<SourceFile> = Vec::new();
    let mut waiting = included(&main.text, Path::new(""));
    while let Some(name) = waiting.pop().filter(|_| beside.len() < 200) {
        let header = path.with_file_name(&name);
        if header.is_file() && beside.iter().all(|known| known.name != name) {
            let text = text::decode(&text::read_file(&header)?);
            waiting.extend(included(&text, Path::new(&name).parent().unwrap_or(Path::new(""))));
            beside.push(SourceFile { name, text });
        }
    }
    Ok(Sources { main, beside })
}

pub fn included(source: &str, folder: &Path) -> Vec<String> {
    let header = |line: &str| {
        let name = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
        Some(folder.join(name.strip_prefix(['"', '<'])?.split(['"', '>']).next()?).to_string_lossy().into_owned())
    };
    source.lines().filter_map(header).collect()
}

/// Python source without its encoding declaration, which no longer holds once the text is UTF-8.
pub fn without_coding_line(source: &str) -> String {
    let declares =
        |line: &str| line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="));
    source
        .split_inclusive('\n')
        .enumerate()
        .map(|(i, line)| if i < 2 && declares(line) { "\n" } else { line })
        .collect()
}

/// The names that `javac` and `java` insist on.
#[derive(Debug, PartialEq, Eq)]
pub struct JavaNames {
    /// What the file must be called, without `.java`.
    pub file_stem: String,
    pub main_class: String,
}

pub fn java_names(source: &str) -> JavaNames {
    let words = java_words(source);
    let mut package = String::new();
    let (mut public, mut mains) = (None, Vec::new());
    // For each open brace, the type whose body it is, if any.
    let (mut open, mut declared): (Vec<Option<&str>>, _) = (Vec::new(), None);
    let mut is_public = false;
    for (i, &word) in words.iter().enumerate() {
        let (previous, next) = (words.get(i.wrapping_sub(1)).copied(), words.get(i + 1).copied());
        match word {
            "package" if open.is_empty() => {
                package = words[i + 1..].iter().take_while(|&&word| word != ";").copied().collect::<String>() + "."
            }
            "public" if open.is_empty() => is_public = true,
            "class" | "interface" | "enum" | "record"
                if previous != Some(".") && next.is_some_and(|next| next.starts_with(is_java_letter)) =>
            {
                declared = next;
                if std::mem::take(&mut is_public) {
                    public = next;
                }
            }
            ";" => declared = None,
            "{" => open.push(declared.take()),
            "}" => drop(open.pop()),
            "main" if previous == Some("void") && next == Some("(") => {
                mains.push(open.iter().flatten().copied().collect::<Vec<_>>().join("$"))
            }
            _ => {}
        }
    }
    mains.retain(|class| !class.is_empty());
    let preferred =
        mains.iter().find(|&class| Some(class.as_str()) == public).or(mains.iter().find(|&class| class == "Main"));
    let main = preferred.or(mains.first()).map(String::as_str).or(public).unwrap_or("Main");
    JavaNames { file_stem: public.unwrap_or("Main").to_owned(), main_class: package + main }
}

fn is_java_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Names and punctuation, without comments and literals.
fn java_words(mut source: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = source.chars().next() {
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((opener, closer)) = skipped.into_iter().find(|(opener, _)| source.starts_with(opener)) {
            source = &source[opener.len()..];
            while !source.is_empty() && !source.starts_with(closer) {
                let escaped = source.starts_with('\\') && opener == closer;
                source = &source[source.chars().take(1 + usize::from(escaped)).map(char::len_utf8).sum()..];
            }
            source = source.strip_prefix(closer).unwrap_or(source);
            continue;
        }
        let len = if is_java_letter(first) {
            source.find(|c| !is_java_letter(c)).unwrap_or(source.len())
        } else {
            first.len_utf8()
        };
        words.extend((!first.is_whitespace()).then_some(&source[..len]));
        source = &source[len..];
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn java_names_are_found_past_comments_literals_and_nesting() {
        let cases = [
            (
                "package 백준.골드; public class 마법사 { public static void main(String[] a) {} }",
                "마법사",
                "백준.골드.마법사",
            ),
            (
                "// public class Old {\n/* class X { void main( */ class A { static void main(String[] a) {} }",
                "Main",
                "A",
            ),
            ("class Pair { char c = '{'; String s = \"\\\"{\"; } public final class B { void main() {} }", "B", "B"),
            ("public class Outer { Object k = Outer.class; static class In { void main() {} } }", "Outer", "Outer$In"),
            ("class Test { void main() {} } class Main { int record; void main() {} }", "Main", "Main"),
        ];
        for (source, file_stem, main_class) in cases {
            assert_eq!(java_names(source), JavaNames { file_stem: file_stem.into(), main_class: main_class.into() });
        }
    }

    #[test]
    fn a_coding_line_goes_and_line_numbers_stay() {
        assert_eq!(without_coding_line("# -*- coding: cp949 -*-\nx = 1\n# coding: y\n"), "\nx = 1\n# coding: y\n");
    }
}
