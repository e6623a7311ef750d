//! Marks each `source() % modulus` in C or C++ text, so that a steered draw knows its real range.
//!
//! `rand() % 10` has ten outcomes, but a bare `rand()` has two thousand million, and most edits of such a number change
//! nothing or everything. The text is only scanned, since these expressions often stand in macros.

/// The same program, with `counterspell_remainder(source, modulus)` wherever that surely means the same.
pub fn marked(source: &str) -> String {
    let tokens = tokens(source);
    let word = |index: usize| tokens.get(index).map_or("", |&(_, word)| word);
    let mut edits = Vec::new();
    for name in 1..tokens.len() {
        let is_qualified =
            name >= 4 && [3, 2, 1].map(|back| word(name - back)) == ["std", ":", ":"];
        let first = if is_qualified { name - 3 } else { name };
        let is_call = is_name(word(name)) && [1, 2, 3].map(|on| word(name + on)) == ["(", ")", "%"];
        if is_call
            && starts_an_operand(word(first.saturating_sub(2)), word(first - 1))
            && let Some(last) = last_of_operand(&word, name + 4)
        {
            edits.push((tokens[first].0, 0, "counterspell_remainder("));
            edits.extend(
                [(name + 1, " "), (name + 2, " "), (name + 3, ",")]
                    .map(|(at, new)| (tokens[at].0, 1, new)),
            );
            edits.push((tokens[last].0 + word(last).len(), 0, ")"));
        }
    }
    edits.sort_by_key(|&(start, length, _)| (start, length));
    let mut text = source.to_owned();
    for (start, length, new) in edits.into_iter().rev() {
        text.replace_range(start..start + length, new);
    }
    text
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphanumeric() || c == '_')
}

/// Whether what follows these two tokens is the whole left side of a `%`. In `a * rand() % m` it is not.
fn starts_an_operand(before: &str, last: &str) -> bool {
    match last {
        "(" | "[" | "{" | "," | ";" | "=" | "+" | "<" | "?" | "&" | "|" | "^" | "return" => true,
        "-" => is_name(before) && before != "return" || matches!(before, ")" | "]"),
        ">" => before != "-",
        ":" => before != ":",
        _ => false,
    }
}

/// Where the name, number or bracket at `first` ends, with the calls, indices and members after it.
fn last_of_operand<'a>(word: &impl Fn(usize) -> &'a str, first: usize) -> Option<usize> {
    if !is_name(word(first)) && word(first) != "(" || word(first) == "sizeof" {
        return None;
    }
    let (mut last, mut depth) = (first, 0usize);
    loop {
        match word(last) {
            "(" | "[" => depth += 1,
            ")" | "]" => depth = depth.checked_sub(1)?,
            "" | ";" | "#" => return None,
            _ => {}
        }
        let follows_a_cast = word(last) == ")" && is_name(word(last + 1));
        last += match [word(last + 1), word(last + 2)] {
            _ if depth > 0 => 1,
            ["(" | "[", _] => 1,
            [".", _] => 2,
            ["-", ">"] | [":", ":"] => 3,
            ["+", "+"] | ["-", "-"] | ["{" | "'", _] => return None,
            _ if follows_a_cast && word(first) == "(" && last == first + 2 => 1,
            _ => return Some(last),
        };
    }
}

/// Names, numbers, literals and single marks, each with its offset. Comments are left out.
fn tokens(source: &str) -> Vec<(usize, &str)> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let through = |end: &str| {
            rest[2..]
                .find(end)
                .map_or(rest.len(), |at| at + 2 + end.len())
        };
        let length = match first {
            '/' if rest.starts_with("//") => through("\n"),
            '/' if rest.starts_with("/*") => through("*/"),
            'R' if rest.starts_with("R\"(") => through(")\""),
            '"' | '\'' => quoted_length(rest),
            _ if is_name(rest) => {
                let is_part = |c: char| {
                    c.is_alphanumeric() || c == '_' || (c == '\'' && first.is_ascii_digit())
                };
                rest.find(|c| !is_part(c)).unwrap_or(rest.len())
            }
            _ => first.len_utf8(),
        };
        let is_comment = first == '/' && length > 1;
        if !first.is_whitespace() && first != '\\' && !is_comment {
            tokens.push((start, &rest[..length]));
        }
        start += length;
    }
    tokens
}

fn quoted_length(text: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while at < bytes.len() && bytes[at] != bytes[0] && bytes[at] != b'\n' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    (at + 1).min(text.len())
}

#[test]
fn only_whole_remainders_of_a_call_are_marked() {
    let changed = [
        ("n = rand() % 10 + 1;", "n = M(rand   , 10) + 1;"),
        (
            "x = a - std::rand()%(b-a+1);",
            "x = a - M(std::rand  ,(b-a+1));",
        ),
        ("f(v[rng()%v.size()]);", "f(v[M(rng  ,v.size())]);"),
        ("x = rng()%(int)p->n*2;", "x = M(rng  ,(int)p->n)*2;"),
        (
            "x = rng()%(1+rng()%1'000);",
            "x = M(rng  ,(1+M(rng  ,1'000)));",
        ),
        (
            "#define R(n) (rand()%(n))\nint x;",
            "#define R(n) (M(rand  ,(n)))\nint x;",
        ),
    ];
    for (source, wanted) in changed {
        assert_eq!(
            marked(source).replace("counterspell_remainder", "M"),
            wanted
        );
    }
    let unchanged = [
        "x = 3 * rand() % 7;",
        "x = (int)rng() % 7;",
        "x = -rng() % 7;",
        "x = v.size() % 2 + p->f() % 2;",
        "x = rand() % k--;",
        "x = rand() % (é",
        "puts(\"= rand() % 2\"); // = rand() % 2\n/* = rand() % 2 */ '\\",
    ];
    for source in unchanged {
        assert_eq!(marked(source), source);
    }
}
