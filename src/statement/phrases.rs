//! The tables of phrases, one for each language. All apply to every statement, as some mix two languages.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde::Deserialize;

const TABLES: [&str; 2] = [include_str!("en.toml"), include_str!("ko.toml")];

/// A number or a one-letter name, with any subscript or exponent.
const ATOM: &str = r"(?:\b(?:\d+(?:\.\d+)?[A-Za-z]?|[A-Za-z])(?:[\^_](?:\{[^{}]*\}|\w+)|\b)|‹\w+›|\|\w(?:_\{\w\})?\||\([-+*\w ]{3,7}\)[*/]\d)";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    Story,
    Input,
    Constraints,
    Output,
    Interaction,
    /// Below it, the headings of the input and the output are those of samples.
    Samples,
    SampleInput,
    SampleOutput,
    /// Their bounds are not the problem's.
    Subtasks,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phrase {
    Seconds,
    Megabytes,
    Tolerance,
    AnyCase,
    SeveralAnswers,
    Interactive,
    /// Makes a sentence of prose a rule.
    Promise,
    /// Makes a sentence a rule even outside the input's section.
    Guarantee,
    Condition,
    /// Stands between the names of a list.
    Joiner,
    /// A word that adds nothing to a rule.
    Filler,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    rewrites: Vec<(String, String)>,
    headings: BTreeMap<Section, String>,
    phrases: BTreeMap<Phrase, String>,
}

/// Patterns, each with what replaces it. They apply in order.
pub struct Rewrites(Vec<(Regex, String)>);

pub struct Phrases {
    pub rewrites: Rewrites,
    headings: Vec<(Section, Regex)>,
    phrases: Vec<(Phrase, Regex)>,
}

/// Only for this crate's own patterns, all of which the tests compile.
pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

impl Rewrites {
    pub fn new(pairs: &[(&str, &str)]) -> Self {
        Self(
            pairs
                .iter()
                .map(|(from, to)| (pattern(from), (*to).to_owned()))
                .collect(),
        )
    }

    pub fn apply(&self, text: &str) -> String {
        let replace = |text: String, (from, to): &(Regex, String)| {
            let replacement = |found: &Captures| {
                // What is in a mark has been read already.
                let before = &text[..found.get(0).map_or(0, |whole| whole.start())];
                let is_in_mark = to.contains('⟦') && before.rfind('⟦') > before.rfind('⟧');
                let mut replaced = String::new();
                found.expand(if is_in_mark { "$0" } else { to }, &mut replaced);
                replaced
            };
            from.replace_all(&text, replacement).into_owned()
        };
        self.0.iter().fold(text.to_owned(), replace)
    }
}

pub static PHRASES: LazyLock<Phrases> = LazyLock::new(|| {
    let expression = format!(r"(-?{ATOM}(?: ?[-+*/] ?{ATOM})*)");
    let compiled = |text: &str| {
        pattern(&format!(
            "(?i){}",
            text.replace('\n', "").replace("{x}", &expression)
        ))
    };
    let (mut rewrites, mut headings, mut phrases) = (Vec::new(), Vec::new(), Vec::new());
    for table in TABLES {
        let table: Table = toml::from_str(table).expect("a valid table");
        rewrites.extend(
            table
                .rewrites
                .into_iter()
                .map(|(from, to)| (compiled(&from), to)),
        );
        for (section, text) in table.headings {
            headings.push((
                section,
                compiled(&format!(r"^(?:{text}) ?#?\d* ?:? ?(?:copy|복사)?$")),
            ));
        }
        for (phrase, text) in table.phrases {
            let is_one_word = matches!(phrase, Phrase::Joiner | Phrase::Filler);
            phrases.push((
                phrase,
                compiled(&if is_one_word {
                    format!("^(?:{text})$")
                } else {
                    text
                }),
            ));
        }
    }
    Phrases {
        rewrites: Rewrites(rewrites),
        headings,
        phrases,
    }
});

impl Phrases {
    pub fn heading(&self, line: &str) -> Option<Section> {
        self.headings
            .iter()
            .find(|(_, heading)| heading.is_match(line))
            .map(|(section, _)| *section)
    }

    fn of(&self, phrase: Phrase) -> impl Iterator<Item = &Regex> {
        self.phrases
            .iter()
            .filter(move |(own, _)| *own == phrase)
            .map(|(_, pattern)| pattern)
    }

    pub fn has(&self, phrase: Phrase, text: &str) -> bool {
        self.of(phrase).any(|pattern| pattern.is_match(text))
    }

    /// What the phrase's group matches where it first occurs.
    pub fn value<'t>(&self, phrase: Phrase, text: &'t str) -> Option<&'t str> {
        let found = self.of(phrase).find_map(|pattern| pattern.captures(text))?;
        found
            .iter()
            .skip(1)
            .flatten()
            .next()
            .map(|group| group.as_str())
    }
}
