//! Writes mathematics in one plain way, whether it was LaTeX, HTML or typed: `1 ≤ A_{i} ≤ 2*10^{5}`.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::phrases::{Rewrites, pattern};

/// Only between dollar signs is a run of letters known to be a name. It gets these marks, as in `‹sx›`.
static IDENTIFIER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\\(?:text\w*|math(?:rm|tt)|rm|mbox|operatorname|[hv]space)\s*\{[^{}]*\}|\\[A-Za-z]+|_\s*\{[^{}]*\}|([_^])\s*([A-Za-z])|([A-Za-z]{2,})",
    )
});
static MATH: LazyLock<Regex> = LazyLock::new(|| pattern(r"\$+([^$]+)\$+|\\\((.+?)\\\)"));

static SPELLINGS: LazyLock<Rewrites> = LazyLock::new(|| {
    Rewrites::new(&[
        (
            "[\u{200b}\u{feff}]|\\*\\*|\\\\(?:left|right|[bB]igg?[lr]?|displaystyle|limits|rm|it|bf|[lr]floor)\\b|\\\\!|[⌊⌋]",
            "",
        ),
        (r"\\(?:texttt|mathtt|t)\s*\{([^{}]*)\}", "`$1`"),
        (
            r"\\[hv]space\s*\{[^{}]*\}|\\q?quad|\\[,;: \\]|~ ?(\D)",
            " $1",
        ),
        (
            r"\\(?:text\w*|math\w+|mbox|operatorname|emph)\s*\{([^{}]*)\}",
            "$1",
        ),
        (r"\\le(?:q|qq|qslant)?(\b|\d)|<=|=<|[≦⩽]", "≤$1"),
        (r"\\ge(?:q|qq|qslant)?(\b|\d)|>=|[≧⩾]", "≥$1"),
        (r"\\neq?(\b|\d)|\\not ?=|!=", "≠$1"),
        (r"\\lt(\b|\d)|＜", "<$1"),
        (r"\\gt(\b|\d)|＞", ">$1"),
        (
            r"\\[lcvd]?dots[bc]?|\.\.\.+|\. \. \.|[⋯⋮︙‥]|···|・・・",
            "…",
        ),
        (r"\\(?:times|cdot)|[×·⋅∙]", "*"),
        (r"(\d) ?x ?(10\^)", "$1*$2"),
        (r"\\[lr]?vert|\\mid|∣", "|"),
        (r"\\in\b", "∈"),
        (r"\\sum|[Σ∑]", "∑"),
        (r"\\ell\b|ℓ", "l"),
        (r"\\(?:lbrace|\{)", "{"),
        (r"\\(?:rbrace|\})", "}"),
        (r"\\(min|max)\b", "$1"),
        (r"\\([#%&_])", "$1"),
        (r"[−–]", "-"),
        (r"\{,\}", ","),
        (r"\s*([_^])\s*([{\w])", "$1$2"),
        (r"\{(\d+)\}\^", "$1^"),
        (r"\^\{ *- *", "^{-"),
        (r"\^\{\}|_\{\}", ""),
        (
            r"\\d?frac\s*\{((?:[^{}]|\{[^{}]*\})*)\}\s*\{([^{}]*)\}",
            "(($1)/($2))",
        ),
        (r#"["“”'‘’]`([^`]*)`["“”'‘’]"#, "`$1`"),
        (
            r#"["“«]([^"“”«»`]{1,24})["”»]|['‘]([^'‘’` ]{1,12}| )['’]"#,
            "`$1$2`",
        ),
        (r"\b(\d{1,3})e(\d{1,2})\b", "$1*10^{$2}"),
    ])
});
static THOUSANDS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(^|[^\w.^{])([1-9]\d{0,2}(?:(?:,\d{3})+|(?: +\d{3})+|(?:, 000)+))\b")
});
static RAISED: LazyLock<Regex> = LazyLock::new(|| pattern("[⁰¹²³⁴⁵⁶⁷⁸⁹]+"));

pub fn plain_math(text: &str) -> String {
    let mark_name = |found: &Captures| match (found.get(1), found.get(3)) {
        (Some(_), _) => format!("{}{{{}}}", &found[1], &found[2]),
        (_, Some(name)) if !["min", "max"].contains(&name.as_str()) => {
            format!("‹{}›", name.as_str())
        }
        _ => found[0].to_owned(),
    };
    let text = MATH.replace_all(text, |found: &Captures| {
        let math = found
            .get(1)
            .or(found.get(2))
            .map_or("", |math| math.as_str());
        IDENTIFIER.replace_all(math.trim(), mark_name).into_owned()
    });
    // Unicode has the alphabet again for each style of mathematics, and some browsers copy those letters.
    let letter = |c: char| match c as u32 {
        code @ 0x1D400..=0x1D6A3 => ('A'..='Z')
            .chain('a'..='z')
            .nth((code - 0x1D400) as usize % 52)
            .unwrap_or(c),
        0x210E => 'h',
        _ => c,
    };
    let text = String::from_iter(text.chars().map(letter));
    let text = RAISED.replace_all(&text, |found: &Captures| {
        let digit = |raised| {
            "⁰¹²³⁴⁵⁶⁷⁸⁹"
                .chars()
                .position(|own| own == raised)
                .unwrap_or(0)
                .to_string()
        };
        format!("^{{{}}}", String::from_iter(found[0].chars().map(digit)))
    });
    let without_gaps =
        |found: &Captures| format!("{}{}", &found[1], found[2].replace([',', ' '], ""));
    THOUSANDS
        .replace_all(&SPELLINGS.apply(&text), without_gaps)
        .into_owned()
}

/// Pasting drops the raising of an exponent, so that `2*10^5` becomes `2*105`. No bound is ever 105 or 1018.
pub fn with_lost_exponents(text: &str) -> String {
    static LOST: LazyLock<Rewrites> = LazyLock::new(|| {
        Rewrites::new(&[
            (r"(^|[^\w.^{])10([2-9]|1[0-8]|-[1-9])\b", "${1}10^{$2}"),
            (r"(< ?)2([1236]\d)\b", "${1}2^{$2}"),
            (
                r"([≤<] ?|-)2(3[012]|6[034])\b( ?-1| ?- 1|\)| ?[≤<])",
                "${1}2^{$2}$3",
            ),
        ])
    });
    LOST.apply(text)
}
