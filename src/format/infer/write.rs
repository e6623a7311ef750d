//! A draft as the text of a description.

use super::domains::{Kind, literal};
use super::draft::Draft;
use super::fitted::Position;
use super::layout::{Count, Field, Item, Row};
use super::range::{Bound, Origin, Quantity, short};

struct Writer<'w, 'f> {
    draft: &'w Draft<'f>,
    /// Whether a comment marks what is only a guess.
    marks_guesses: bool,
    text: String,
}

impl Draft<'_> {
    pub fn text(&self) -> String {
        Writer::write(self, false)
    }

    /// For a draft in which most is known.
    pub fn text_with_origins(&self) -> String {
        Writer::write(self, true)
    }

    /// An expression for the number of a field's values, as a rule can limit it. `None` if no other field decides that.
    pub fn volume(&self, field: Field) -> Option<String> {
        let position = &self.fitted.positions[field];
        // Each line takes room however short it is, so the lines of all turns need a limit of their own.
        let counts_lines =
            |other: &Position| other.lines.is_some_and(|count| count.fields() == [field]);
        if position.block.is_some() && self.fitted.positions.iter().any(counts_lines) {
            return Some(format!("sum of {}", self.names[field]));
        }
        let factor = |count: Count| match count {
            Count::Linear(own, ..) | Count::Falling(own, _) => Some(self.names[own].clone()),
            Count::Any | Count::Fixed(_) | Count::Rising => None,
            count => Some(format!("({})", count.written(&self.names))),
        };
        let length = self
            .ranges
            .get(&Quantity::Chars(field))
            .or(self.ranges.get(&Quantity::Items(field)));
        let length = length.and_then(|range| match &range.high.bound {
            Bound::Expression(text) if range.is_fixed() => {
                Some(text.trim_end_matches(['+', '-', '1']).to_owned())
                    .filter(|own| self.names.contains(own))
            }
            _ if range.is_fixed() => None,
            _ => Some(format!("len({})", self.names[field])),
        });
        let is_own = |other: &Field| self.fitted.positions[*other].row == position.row;
        let differs_by_line = position.lines.is_some()
            && (length.as_ref().is_some_and(|own| own.starts_with("len("))
                || position
                    .list
                    .is_some_and(|count| count.fields().iter().any(is_own)));
        let lines = position.lines.filter(|_| !differs_by_line).and_then(factor);
        let factors = Vec::from_iter(
            lines
                .into_iter()
                .chain(position.list.and_then(factor))
                .chain(length),
        );
        let sum = if differs_by_line || position.block.is_some() {
            "sum of "
        } else {
            ""
        };
        (!factors.is_empty()).then(|| format!("{sum}{}", factors.join("*")))
    }
}

impl Writer<'_, '_> {
    fn write(draft: &Draft, marks_guesses: bool) -> String {
        let mut writer = Writer {
            draft,
            marks_guesses,
            text: String::new(),
        };
        writer.items(&draft.fitted.items, "");
        if let Some(tokens) = &draft.fitted.sentinel {
            writer.line(
                "",
                &Vec::from_iter(tokens.iter().map(|token| literal(token))).join(", "),
                "",
            );
        }
        writer.text
    }

    fn line(&mut self, indent: &str, line: &str, remark: &str) {
        self.text += &match remark {
            remark if self.marks_guesses && !remark.is_empty() => {
                format!("{indent}{line}  # {remark}\n")
            }
            _ => format!("{indent}{line}\n"),
        };
    }

    fn items(&mut self, items: &[Item], indent: &str) {
        let inner = format!("{indent}    ");
        for item in items {
            match item {
                Item::Line(row) => self.row(indent, "", row),
                Item::Lines(count, row) => self.row(
                    indent,
                    &format!("{} lines: ", self.count(*count, Quantity::Turns)),
                    row,
                ),
                Item::Tagged(count, forms) => {
                    self.line(
                        indent,
                        &format!("{} lines, one of:", self.count(*count, Quantity::Turns)),
                        "",
                    );
                    for (tag, row) in forms {
                        let comma = if row.singles.is_empty() { "" } else { ", " };
                        self.row(&inner, &format!("{}{comma}", literal(tag)), row);
                    }
                }
                Item::Block(count, items) => {
                    self.line(
                        indent,
                        &format!("{} times:", self.count(*count, Quantity::Turns)),
                        "",
                    );
                    self.items(items, &inner);
                }
            }
        }
    }

    fn row(&mut self, indent: &str, start: &str, row: &Row) {
        let (draft, own) = (self.draft, row.singles.start..row.end());
        let mut fields = Vec::from_iter(row.singles.clone().map(|field| self.field(field)));
        fields.extend(row.list.map(|count| self.list(row.singles.end, count)));
        let is_guessed = |field: &Field| {
            let ranges = [
                Quantity::Value(*field),
                Quantity::Chars(*field),
                Quantity::Items(*field),
            ]
            .map(|own| draft.ranges.get(&own));
            ranges
                .into_iter()
                .flatten()
                .any(|range| range.high.origin == Origin::Guess && !range.is_fixed())
        };
        let guessed = Vec::from_iter(
            own.clone()
                .filter(is_guessed)
                .map(|field| draft.names[field].as_str()),
        );
        let remark = if guessed.is_empty() {
            String::new()
        } else {
            format!("guessed: {}", guessed.join(", "))
        };
        self.line(indent, &format!("{start}{}", fields.join(", ")), &remark);
        for rule in draft.rules.iter().filter(|rule| own.contains(&rule.after)) {
            self.line(
                indent,
                &rule.text,
                if rule.origin == Origin::Guess {
                    "guessed"
                } else {
                    ""
                },
            );
        }
        for (&field, &most) in draft.volumes.range(own) {
            if let Some(volume) = draft.volume(field) {
                self.line(indent, &format!("{volume} <= {}", short(most.into())), "");
            }
        }
    }

    /// `open` has the bounds of a count that no number states.
    fn count(&self, count: Count, open: Quantity) -> String {
        match count {
            Count::Any => self.range(open),
            _ => count.written(&self.draft.names),
        }
    }

    fn range(&self, quantity: Quantity) -> String {
        match (self.draft.ranges.get(&quantity), quantity) {
            (Some(range), Quantity::Chars(_)) if range.is_fixed() => range.high.bound.written(0),
            (range, _) => range
                .map(|range| range.written(self.draft.places(quantity)))
                .unwrap_or_default(),
        }
    }

    fn field(&self, field: Field) -> String {
        let name = &self.draft.names[field];
        match &self.draft.kinds[field] {
            Kind::Number(_) | Kind::Long => {
                format!("{name} in {}", self.range(Quantity::Value(field)))
            }
            Kind::Letters(letters) => {
                let has_spaces =
                    self.draft.is_text(field) && self.draft.seen(field).list_lengths.most > 1;
                match (
                    self.range(Quantity::Chars(field)).as_str(),
                    if has_spaces { " " } else { "" },
                ) {
                    ("1", "") => format!("{name} in \"{letters}\""),
                    (length, space) => format!("{length} chars of {name} in \"{space}{letters}\""),
                }
            }
            Kind::Tokens(tokens) if tokens.len() == 1 => literal(&tokens[0]),
            Kind::Tokens(tokens) => format!(
                "{name} in {}",
                Vec::from_iter(tokens.iter().map(|token| literal(token))).join(" | ")
            ),
        }
    }

    fn list(&self, field: Field, count: Count) -> String {
        let (length, one) = (self.count(count, Quantity::Items(field)), self.field(field));
        match &self.draft.kinds[field] {
            _ if self.draft.is_text(field) => one,
            Kind::Number(_) => format!("{length} of {one}"),
            Kind::Tokens(tokens) if tokens.len() > 1 => format!("{length} of {one}"),
            _ => format!("{length} words: {one}"),
        }
    }
}
