//! The tokens of one sentence.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::phrases::pattern;
use super::term::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Number(String),
    Name(Name),
    Word(String),
    Quoted(String),
    /// What a phrase has been turned into.
    Mark(String),
    Sign(char),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Whether no space stands before it.
    pub is_glued: bool,
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"⟦(?<mark>[^⟦⟧]*)⟧|`(?<quoted>[^`]*)`|(?<number>\d+(?:\.\d+)?)|(?:‹(?<marked>\w+)›|(?<letters>[A-Za-z]+))(?:_\{(?<braced>(?:[^{}]|\{[^{}]*\})*)\}|_(?<short>[A-Za-z0-9]+)|(?<digits>\d+)|\[(?<cell>[^\[\]]{1,5})\])?|(?<word>[가-힣]+|\\[A-Za-z]+)|\n|\S",
    )
});
/// After these, a lone `a` is a name, and before any other word it is the article.
static AFTER_A_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:[^ '’]|$| [^a-zA-Z⟦\d]| (?:is|and|or|are|consists?|contains?|has|of|does|denot\w+|[A-Za-z])\b)",
    )
});

pub fn is_relation(kind: &Kind) -> bool {
    matches!(kind, Kind::Sign('<' | '≤' | '>' | '≥' | '=' | '≠' | '∈'))
}

pub fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut end) = (Vec::<Token>::new(), 0);
    for found in TOKEN.captures_iter(text) {
        let group = |name| found.name(name).map(|group| group.as_str().to_owned());
        let Some(whole) = found.get(0) else { continue };
        let subscript = ["braced", "short", "digits", "cell"]
            .into_iter()
            .find_map(group);
        let subscript = subscript.map(|own| own.replace([' ', '‹', '›'], ""));
        let kind = match (group("marked"), group("letters")) {
            (Some(base), _) => Kind::Name(Name {
                base,
                subscript: subscript.unwrap_or_default(),
            }),
            (_, Some(base)) => name_or_word(base, subscript, &text[whole.end()..], &tokens),
            _ => (group("mark").map(Kind::Mark))
                .or_else(|| group("quoted").map(Kind::Quoted))
                .or_else(|| group("number").map(Kind::Number))
                .or_else(|| group("word").map(Kind::Word))
                .unwrap_or_else(|| Kind::Sign(whole.as_str().chars().next().unwrap_or(' '))),
        };
        tokens.push(Token {
            kind,
            is_glued: whole.start() == end,
        });
        end = whole.end();
    }
    tokens
}

fn name_or_word(base: String, subscript: Option<String>, after: &str, before: &[Token]) -> Kind {
    if let Some(subscript) = subscript {
        return Kind::Name(Name { base, subscript });
    }
    let (first, rest) = base.split_at(1);
    // Pasting drops the lowering of a subscript, as in `ai` and in `a1, a2, …, an`.
    let ends_a_run = || {
        let mut earlier = before
            .iter()
            .rev()
            .filter(|token| token.kind != Kind::Sign(','));
        earlier
            .next()
            .is_some_and(|token| token.kind == Kind::Sign('…'))
            && earlier.any(|token| matches!(&token.kind, Kind::Name(name) if name.base == first))
    };
    if ["i", "j", "ij"].contains(&rest) || (matches!(rest.len(), 1 | 2) && ends_a_run()) {
        return Kind::Name(Name {
            base: first.to_owned(),
            subscript: rest.to_owned(),
        });
    }
    let is_compared = before.last().is_some_and(|token| is_relation(&token.kind))
        || after.trim_start().starts_with(['<', '≤', '>', '≥', '≠']);
    let is_name = match base.as_str() {
        "min" | "max" | "len" => false,
        "a" | "A" | "I" => is_compared || AFTER_A_NAME.is_match(after),
        _ => is_compared || rest.is_empty(),
    };
    if is_name {
        Kind::Name(Name::plain(base))
    } else {
        Kind::Word(base)
    }
}
