//! A description while it is being guessed, and its text.

use super::domains::{self, Domain};
use super::evidence::{Span, Survey};
use super::layout::{Count, Field, Item, Row};

/// A rule's text, and the last field that it names, which decides where it stands.
#[derive(Clone)]
pub struct Rule {
    pub after: Field,
    pub text: String,
}

#[derive(Clone)]
pub struct Draft<'d, 'a> {
    pub items: &'d [Item],
    pub survey: &'d Survey<'a>,
    pub names: Vec<String>,
    pub domains: Vec<Domain>,
    pub rules: Vec<Rule>,
    /// The line that ends every input, if there is one.
    pub sentinel: Option<&'d [&'a str]>,
}

impl<'d, 'a> Draft<'d, 'a> {
    pub fn new(items: &'d [Item], survey: &'d Survey<'a>, sentinel: Option<&'d [&'a str]>) -> Self {
        let mut pools = ["NMKQ", "STUW", "ABCDEFGHXYZ"].map(|letters| {
            let round = move |round: usize| {
                letters.chars().map(move |letter| {
                    if round == 1 {
                        letter.to_string()
                    } else {
                        format!("{letter}{round}")
                    }
                })
            };
            (1..).flat_map(round)
        });
        let name = |field: &super::evidence::Evidence| {
            let pool = if field.is_size {
                0
            } else {
                1 + usize::from(field.values.is_some())
            };
            pools[pool].next().unwrap_or_default()
        };
        let names: Vec<String> = survey.fields.iter().map(name).collect();
        let domains = survey
            .fields
            .iter()
            .map(|field| domains::plain(field, &names))
            .collect();
        Self {
            items,
            survey,
            names,
            domains,
            rules: Vec::new(),
            sentinel,
        }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write_items(self.items, "", &mut text);
        if let Some(tokens) = self.sentinel {
            text += &(tokens
                .iter()
                .map(|token| literal(token))
                .collect::<Vec<_>>()
                .join(", ")
                + "\n");
        }
        text
    }

    fn write_items(&self, items: &[Item], indent: &str, text: &mut String) {
        let inner = format!("{indent}    ");
        for item in items {
            match item {
                Item::Line(row) => self.write_row(indent, "", row, text),
                Item::Lines(count, row) => self.write_row(
                    indent,
                    &format!("{} lines: ", self.count(*count, self.survey.turns)),
                    row,
                    text,
                ),
                Item::Tagged(count, forms) => {
                    *text += &format!(
                        "{indent}{} lines, one of:\n",
                        self.count(*count, self.survey.turns)
                    );
                    for (tag, row) in forms {
                        let comma = if row.singles.is_empty() { "" } else { ", " };
                        self.write_row(&inner, &format!("{}{comma}", literal(tag)), row, text);
                    }
                }
                Item::Block(count, items) => {
                    *text += &format!("{indent}{} times:\n", self.count(*count, self.survey.turns));
                    self.write_items(items, &inner, text);
                }
            }
        }
    }

    fn write_row(&self, indent: &str, start: &str, row: &Row, text: &mut String) {
        let mut fields: Vec<String> = row.singles.clone().map(|field| self.field(field)).collect();
        fields.extend(row.list.map(|count| self.list(row.singles.end, count)));
        *text += &format!("{indent}{start}{}\n", fields.join(", "));
        for rule in self
            .rules
            .iter()
            .filter(|rule| (row.singles.start..row.end()).contains(&rule.after))
        {
            *text += &format!("{indent}{}\n", rule.text);
        }
    }

    fn count(&self, count: Count, seen: Span) -> String {
        let Span { least, most } = domains::sizes(seen);
        match count {
            Count::Any => format!("{least}..{most}"),
            _ => count.written(&self.names),
        }
    }

    fn field(&self, field: Field) -> String {
        let name = &self.names[field];
        match &self.domains[field] {
            Domain::Numbers(low, high) => format!("{name} in {low}..{high}"),
            Domain::Word(length, letters) if length == "1" => format!("{name} in \"{letters}\""),
            Domain::Word(length, letters) => format!("{length} chars of {name} in \"{letters}\""),
            Domain::OneOf(tokens) if tokens.len() == 1 => tokens[0].clone(),
            Domain::OneOf(tokens) => format!("{name} in {}", tokens.join(" | ")),
        }
    }

    fn list(&self, field: Field, count: Count) -> String {
        let seen = &self.survey.fields[field];
        let length = self.count(count, seen.list_lengths);
        match self.domains[field] {
            Domain::Numbers(..) => format!("{length} of {}", self.field(field)),
            _ if count != Count::Any => format!("{length} words: {}", self.field(field)),
            _ => {
                let least = seen.list_lengths.least.min(1);
                let most = seen.list_lengths.most * (seen.lengths.most + 1);
                let (name, letters) = (&self.names[field], domains::alphabet(seen));
                let space = if seen.list_lengths.most > 1 { " " } else { "" };
                format!("{least}..{most} chars of {name} in \"{space}{letters}\"")
            }
        }
    }
}

fn literal(token: &str) -> String {
    match token.parse::<i64>() {
        Ok(number) if number.to_string() == token => token.to_owned(),
        _ => format!("\"{token}\""),
    }
}
