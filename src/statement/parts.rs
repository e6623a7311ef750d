//! Groups a sentence's tokens into formulas, lists of names, and marks.

use super::formula::{Claim, Parser};
use super::phrases::{PHRASES, Phrase};
use super::term::{Name, Term};
use super::tokens::{Kind, is_relation, tokens};

#[derive(Debug)]
pub enum Part {
    Formula(Vec<Claim>),
    /// A formula that prose has given. A name with no base stands for its subject.
    Phrase(Vec<Claim>),
    /// Such as `N, M and K`.
    Names(Vec<Name>),
    Count(Term),
    Sum(Term),
    Letters(String),
    Form(String),
    Mark(String),
    Quoted(String),
    Ellipsis,
    /// A word, a number or a sign that is none of the above, and whether a rule could do without it.
    Rest {
        is_filler: bool,
    },
}

pub fn parts(sentence: &str) -> Vec<Part> {
    let tokens = tokens(&PHRASES.rewrites.apply(sentence));
    let (mut parser, mut parts) = (
        Parser {
            tokens: &tokens,
            at: 0,
        },
        Vec::new(),
    );
    // Whether the last list of names may go on.
    let mut is_open = false;
    while let Some(token) = tokens.get(parser.at) {
        if let Some(claims) = parser.formula() {
            parts.push(Part::Formula(claims));
            is_open = false;
            continue;
        }
        parser.at += 1;
        let part = match &token.kind {
            Kind::Name(name) => {
                match parts.last_mut() {
                    Some(Part::Names(names)) if is_open => names.push(name.clone()),
                    _ => parts.push(Part::Names(vec![name.clone()])),
                }
                is_open = true;
                continue;
            }
            Kind::Sign(',') if is_open => continue,
            Kind::Word(word) if is_open && PHRASES.has(Phrase::Joiner, word) => continue,
            Kind::Mark(mark) => {
                let part = marked(mark);
                // A count's own words follow its mark, and its names introduce nothing there.
                if matches!(part, Part::Count(_)) {
                    parser.term();
                }
                part
            }
            Kind::Quoted(text) => Part::Quoted(text.clone()),
            Kind::Sign('…') => Part::Ellipsis,
            Kind::Word(word) => Part::Rest {
                is_filler: PHRASES.has(Phrase::Filler, word),
            },
            Kind::Number(digits) => Part::Rest {
                is_filler: ["0", "1", "2"].contains(&digits.as_str()),
            },
            Kind::Sign('=') => Part::Rest { is_filler: true },
            kind if is_relation(kind) => Part::Formula(vec![Claim::Unread(last_names(&parts))]),
            Kind::Sign(sign) => Part::Rest {
                is_filler: !"*/^%∑".contains(*sign),
            },
        };
        parts.push(part);
        is_open = false;
    }
    parts
}

/// Those just before a relation that has nothing readable after it.
fn last_names(parts: &[Part]) -> Vec<Name> {
    match parts.last() {
        Some(Part::Names(names)) => names.clone(),
        Some(Part::Formula(claims)) => claims
            .last()
            .into_iter()
            .flat_map(Claim::names)
            .cloned()
            .collect(),
        _ => Vec::new(),
    }
}

fn marked(mark: &str) -> Part {
    let (keyword, rest) = mark.split_once(' ').unwrap_or((mark, ""));
    let (whole, rest_tokens) = (tokens(mark), tokens(rest));
    let term = || {
        Parser {
            tokens: &rest_tokens,
            at: 0,
        }
        .term()
    };
    match keyword {
        "count" => term().map_or(Part::Rest { is_filler: true }, Part::Count),
        "sum" => term().map_or(Part::Mark("total".to_owned()), Part::Sum),
        "form" => Part::Form(rest.to_owned()),
        "letters" => Part::Letters(rest.to_owned()),
        _ if rest.is_empty() => Part::Mark(mark.to_owned()),
        _ => {
            let claims = Parser {
                tokens: &whole,
                at: 0,
            }
            .formula();
            Part::Phrase(claims.unwrap_or_else(|| vec![Claim::Unread(Vec::new())]))
        }
    }
}
