//! All that a statement says.

use std::time::Duration;

use super::latex::{plain_math, with_lost_exponents};
use super::markup::plain_lines;
use super::phrases::{PHRASES, Phrase, Section, pattern};
use super::sections;
use super::sentence::Sentence;
use super::term::Name;
use super::tokens::{Kind, tokens};
use crate::model::Error;
use crate::model::message::clip;

pub const MOST_BYTES: usize = 4 << 20;
/// Without its markup and its samples.
const MOST_TEXT: usize = 100_000;
const LONGEST_SENTENCE: usize = 2000;

#[derive(Default)]
pub struct Statement {
    /// Each input with its answer.
    pub samples: Vec<(String, Option<String>)>,
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    pub has_several_answers: bool,
    /// Those of the story, the input and the constraints. A guarantee outside the last two counts as one of the output.
    pub sentences: Vec<Sentence>,
    /// The forms of a query, such as `1 l r`: its first token and its names.
    pub forms: Vec<(String, Vec<Name>)>,
    /// Whether a number such as 105 was read as a power.
    pub lost_exponents: bool,
}

impl Statement {
    pub fn read(file: &str) -> Result<Self, Error> {
        if file.len() > MOST_BYTES {
            return Err(Error::new(
                "it is larger than 4 MiB; save only the statement",
            ));
        }
        if file.trim().is_empty() {
            return Err(Error::new("it is empty"));
        }
        let sections = sections::cut(&plain_lines(file)?);
        if sections
            .lines
            .iter()
            .map(|(_, line)| line.trim().len())
            .sum::<usize>()
            > MOST_TEXT
        {
            return Err(Error::new(format!(
                "it has more than {MOST_TEXT} bytes of text; save only the statement"
            )));
        }
        let mut paragraphs = paragraphs(&sections.lines);
        let is_pasted =
            !file.contains(['^', '$']) && !file.contains("<sup") && !file.contains("</p>");
        let mut lost_exponents = false;
        for (section, text) in &mut paragraphs {
            *text = plain_math(text);
            if is_pasted && !text.contains('^') {
                let raised = with_lost_exponents(text);
                lost_exponents |=
                    raised != *text && matches!(section, Section::Input | Section::Constraints);
                *text = raised;
            }
        }
        let text_of = |wanted: &[Section]| {
            let own = paragraphs
                .iter()
                .filter(|(section, _)| wanted.is_empty() || wanted.contains(section));
            Vec::from_iter(own.map(|(_, text)| text.as_str())).join("\n")
        };
        let (all, task) = (text_of(&[]), text_of(&[Section::Story, Section::Output]));
        if PHRASES.has(Phrase::Interactive, &all) || !text_of(&[Section::Interaction]).is_empty() {
            return Err(Error::new(
                "the problem is interactive, and counterspell cannot judge such problems",
            ));
        }
        if text_of(&[Section::Input, Section::Constraints]).is_empty() {
            return Err(Error::new(
                "it has no section headed Input, Constraints or 입력; only English and Korean statements are read",
            ));
        }
        let number = |phrase| PHRASES.value(phrase, &all)?.parse::<f64>().ok();
        let are_paired = sections.inputs.len() == sections.outputs.len();
        let mut outputs = sections.outputs.into_iter().filter(|_| are_paired);
        let tolerance = PHRASES
            .value(Phrase::Tolerance, &task)
            .map(|text| text.replace("10^", "1e").replace('{', ""));
        Ok(Self {
            samples: sections
                .inputs
                .into_iter()
                .map(|input| (input, outputs.next()))
                .collect(),
            time: number(Phrase::Seconds)
                .filter(|seconds| (0.01..=3600.0).contains(seconds))
                .map(Duration::from_secs_f64),
            megabytes: number(Phrase::Megabytes)
                .map(|own| own as u64)
                .filter(|own| (1..=1 << 20).contains(own)),
            tolerance: tolerance.and_then(|text| text.parse().ok()),
            ignores_case: PHRASES.has(Phrase::AnyCase, &text_of(&[Section::Output])),
            has_several_answers: PHRASES.has(Phrase::SeveralAnswers, &task),
            sentences: sentences(&paragraphs),
            forms: forms(&text_of(&[
                Section::Input,
                Section::Story,
                Section::Constraints,
            ])),
            lost_exponents,
        })
    }
}

/// Joins the lines that an editor has wrapped. An item, a constraint and a line of a format each stay by themselves.
fn paragraphs(lines: &[(Section, String)]) -> Vec<(Section, String)> {
    let (mut paragraphs, mut is_open) = (Vec::<(Section, String)>::new(), false);
    let (bullet, mut is_item) = (pattern(r"^(?:[-*•・] |>)+"), false);
    for (section, line) in lines {
        let text = bullet.replace(line.trim(), "").trim().to_owned();
        let has_bullet = bullet.is_match(line.trim());
        let is_prose = text
            .split_whitespace()
            .any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 2);
        match paragraphs.last_mut() {
            _ if text.is_empty() => {
                is_open = false;
                continue;
            }
            Some((_, last)) if last.matches('$').count() % 2 == 1 && is_open => {
                *last += &format!(" {text}")
            }
            Some((_, last))
                if is_open
                    && !has_bullet
                    && !last.ends_with(':')
                    && (is_item
                        || (*section != Section::Constraints
                            && (is_prose || text.ends_with('.')))) =>
            {
                *last += &format!(" {text}")
            }
            _ => {
                paragraphs.push((*section, text));
                is_item = has_bullet;
            }
        }
        is_open = true;
    }
    paragraphs
}

fn is_format_line(text: &str) -> bool {
    let is_part = |kind: &Kind| {
        matches!(
            kind,
            Kind::Name(_) | Kind::Sign('…' | ':' | '.' | '{' | '}')
        )
    };
    tokens(text).iter().all(|token| is_part(&token.kind))
}

/// Bounds in brackets after a full stop belong to the sentence before them.
fn sentences(paragraphs: &[(Section, String)]) -> Vec<Sentence> {
    let (end, mut sentences) = (
        pattern(
            r"[.?] *\((?:[^()]|\([^()]*\))*[≤<≥](?:[^()]|\([^()]*\))*\)\.?(?: +|$)|(?:[.?]|\.\))(?: +|$)",
        ),
        Vec::new(),
    );
    let is_format =
        |(section, text): &(Section, String)| *section == Section::Input && is_format_line(text);
    for group in paragraphs.chunk_by(|a, b| is_format(a) && is_format(b)) {
        let (section, text) = &group[0];
        if is_format(&group[0]) {
            let lines = Vec::from_iter(
                group
                    .iter()
                    .take(100)
                    .map(|(_, line)| line.replace([':', '.'], "…")),
            );
            sentences.push(Sentence::read(
                &clip(&lines.join("\n"), LONGEST_SENTENCE),
                *section,
                true,
            ));
        } else if matches!(
            section,
            Section::Story | Section::Input | Section::Constraints | Section::Output
        ) {
            let mut start = 0;
            for end in end
                .find_iter(text)
                .map(|found| found.end())
                .chain([text.len()])
            {
                let own = text[start..end].trim();
                if !own.is_empty() && !own.ends_with("i.e.") && !own.ends_with("e.g.") {
                    let is_elsewhere = matches!(section, Section::Story | Section::Output);
                    let section = match is_elsewhere && PHRASES.has(Phrase::Guarantee, own) {
                        true => Some(Section::Output),
                        false => Some(*section).filter(|&own| own != Section::Output),
                    };
                    sentences.extend(section.map(|section| {
                        Sentence::read(&clip(own, LONGEST_SENTENCE), section, false)
                    }));
                    start = end;
                }
            }
        }
    }
    sentences
}

/// A form opens a line, or is quoted.
fn forms(text: &str) -> Vec<(String, Vec<Name>)> {
    let form = pattern(
        r"(?m)(?:^|`)([A-Za-z]+|\d|[-+?!])`?((?: +(?:‹\w+›|[A-Za-z]\d?\b|[A-Za-z]_\w+|[A-Za-z]_\{[^{}]*\})(?:_\{\w\})?)+)",
    );
    let names = |text: &str| {
        let name = |kind| match kind {
            Kind::Name(name) => Some(name),
            Kind::Word(word) => Some(Name::plain(word)),
            _ => None,
        };
        tokens(text)
            .into_iter()
            .filter_map(|token| name(token.kind))
            .collect()
    };
    form.captures_iter(text)
        .map(|found| (found[1].to_owned(), names(&found[2])))
        .collect()
}
