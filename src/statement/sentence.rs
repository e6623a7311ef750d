//! What one sentence says: the names that it introduces, and its claims about them.

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::{Error, StrDeserializer};

use super::formula::{Claim, Relation};
use super::parts::{Part, parts};
use super::phrases::{PHRASES, Phrase, Section};
use super::term::{Name, Term};

/// A kind of rule that a statement can name without saying exactly which fields it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hint {
    Tree,
    Connected,
    Simple,
    Acyclic,
    Distinct,
    Permutation,
    Sorted,
    Once,
    Border,
    Total,
    /// Each edge of a tree leads to a child.
    Rooted,
    /// Some values are the numbers of things that another field counts.
    Numbered,
    /// A last line or the end of the file ends the input.
    Ending,
    /// Some kind of query must occur. No rule that samples suggest has a bearing on that.
    Occurs,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub name: Name,
    /// The names in `N lines` before it, or in the last subscript of `A_1, …, A_N`.
    pub counted_by: Vec<String>,
    /// The subscript that such a run begins with.
    pub first_index: Option<i64>,
    /// Mentions with the same number stand side by side, as on one line of a format.
    pub list: usize,
    pub is_in_formula: bool,
}

#[derive(Debug)]
pub struct Sentence {
    pub text: String,
    pub section: Section,
    /// Whether it is only the names of the input's values, line by line.
    pub is_format: bool,
    pub mentions: Vec<Mention>,
    /// The names and the numbers that count something.
    pub counts: Vec<String>,
    pub formulas: Vec<Claim>,
    /// The claims that its prose makes. What they are about is less sure than in a formula.
    pub phrases: Vec<Claim>,
    pub hints: Vec<Hint>,
    pub is_conditional: bool,
    /// The token that opens the lines which it is about, as in "if T = 2", and that token's name if it has one.
    pub form: Option<(String, Option<Name>)>,
    /// Whether all of it is a rule, and not a description with some bounds in it.
    pub is_rule: bool,
    /// Whether it has words that no claim or hint accounts for.
    pub has_more: bool,
}

impl Sentence {
    pub fn read(text: &str, section: Section, is_format: bool) -> Self {
        let parts = parts(text);
        let mut sentence = Self {
            text: text.replace(['‹', '›'], ""),
            section,
            is_format,
            mentions: mentions(&parts),
            counts: Vec::new(),
            formulas: Vec::new(),
            phrases: Vec::new(),
            hints: Vec::new(),
            is_conditional: false,
            form: None,
            is_rule: matches!(section, Section::Constraints | Section::Output)
                || PHRASES.has(Phrase::Promise, text),
            has_more: false,
        };
        sentence.is_conditional = PHRASES.has(Phrase::Condition, &PHRASES.rewrites.apply(text));
        for (at, part) in parts.iter().enumerate() {
            sentence.take(part, &parts, at);
        }
        if let (
            Some(Claim::Compare(Term::Name(name), Relation::Equal, Term::Number(tag))),
            true,
            [_, _, ..],
        ) = (
            sentence.formulas.first(),
            sentence.is_conditional,
            &sentence.formulas[..],
        ) {
            sentence.form = Some((tag.clone(), Some(name.clone())));
            sentence.formulas.remove(0);
        }
        // No description can say what holds only on a diagonal.
        if sentence
            .names()
            .any(|name| ["i,i", "ii"].contains(&name.subscript.as_str()))
        {
            (sentence.is_rule, sentence.has_more) = (true, true);
        }
        sentence.take_letters(&parts);
        let lengths = Vec::from_iter(sentence.lengths().map(|(_, length)| length.base.clone()));
        sentence.counts.extend(lengths);
        sentence
    }

    fn take(&mut self, part: &Part, parts: &[Part], at: usize) {
        match part {
            Part::Formula(claims) => self.formulas.extend(claims.iter().cloned()),
            Part::Phrase(claims) => match subjects(parts, at) {
                Some(subjects) => {
                    let each =
                        |subject| claims.iter().filter_map(move |claim| about(claim, subject));
                    self.phrases.extend(subjects.iter().flat_map(each));
                }
                None => (self.is_rule, self.has_more) = (true, true),
            },
            Part::Count(Term::Number(digits)) => self.counts.push(digits.clone()),
            Part::Count(term) => self
                .counts
                .extend(term.names().into_iter().map(|name| name.base.clone())),
            Part::Form(tag) => (self.form, self.is_conditional) = (Some((tag.clone(), None)), true),
            Part::Sum(_) => self.hints.push(Hint::Total),
            Part::Mark(mark) => {
                let names = named_near(parts, at).unwrap_or_default();
                let word: StrDeserializer<Error> = mark.as_str().into_deserializer();
                self.hints.extend(Hint::deserialize(word));
                match mark.as_str() {
                    "other" => self.has_more = true,
                    "prime" if names.is_empty() => self.has_more = true,
                    "prime" => self.phrases.extend(names.iter().cloned().map(Claim::Prime)),
                    "distinct"
                        if names.iter().all(|name| !name.is_indexed())
                            && !parts.iter().any(|part| matches!(part, Part::Ellipsis)) =>
                    {
                        for (index, a) in names.iter().enumerate().take(8) {
                            let differs = |b: &Name| {
                                Claim::Compare(
                                    Term::Name(b.clone()),
                                    Relation::Unequal,
                                    Term::Name(a.clone()),
                                )
                            };
                            self.phrases.extend(names[..index].iter().map(differs));
                        }
                    }
                    _ => {}
                }
            }
            Part::Rest { is_filler } => self.has_more |= !is_filler,
            Part::Names(_) | Part::Letters(_) | Part::Quoted(_) | Part::Ellipsis => {}
        }
    }

    /// All that a sentence quotes and all its kinds of letter make one alphabet, or one set of words.
    fn take_letters(&mut self, parts: &[Part]) {
        let (mut ranges, mut quoted, mut first) = (Vec::new(), Vec::new(), None);
        for (at, part) in parts.iter().enumerate() {
            match part {
                Part::Letters(range) => ranges.push(range.clone()),
                Part::Quoted(text) => quoted.push(text.clone()),
                Part::Mark(mark) if mark == "word" => {}
                _ => continue,
            }
            first.get_or_insert(at);
        }
        let Some(at) = first.filter(|_| !self.hints.contains(&Hint::Once)) else {
            return;
        };
        let unnamed = [Name::default()];
        for name in named_near(parts, at).unwrap_or(&unnamed).iter().cloned() {
            self.phrases
                .push(match quoted.iter().all(|text| text.chars().count() == 1) {
                    true => Claim::Letters(name, ranges.clone(), quoted.concat()),
                    false if ranges.is_empty() => Claim::OneOf(name, quoted.clone()),
                    false => Claim::Letters(name, ranges.clone(), String::new()),
                });
        }
    }

    /// Each word of which it says that some name is its length, with that name.
    pub fn lengths(&self) -> impl Iterator<Item = (&Name, &Name)> {
        self.formulas
            .iter()
            .chain(&self.phrases)
            .filter_map(|claim| match claim {
                Claim::Compare(
                    Term::Length(word) | Term::Bars(word),
                    Relation::Equal,
                    Term::Name(length),
                ) => Some((*word.names().first()?, length)),
                _ => None,
            })
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        let claimed = self
            .formulas
            .iter()
            .chain(&self.phrases)
            .flat_map(Claim::names);
        self.mentions
            .iter()
            .map(|mention| &mention.name)
            .chain(claimed)
    }
}

/// The names that a phrase or a mark at `at` speaks of: those right after it, or else the last ones before it.
fn named_near(parts: &[Part], at: usize) -> Option<&[Name]> {
    let is_skipped = |part: &&Part| {
        matches!(
            part,
            Part::Phrase(_) | Part::Mark(_) | Part::Letters(_) | Part::Rest { is_filler: true }
        )
    };
    let before = parts[..at]
        .iter()
        .rev()
        .find(|part| matches!(part, Part::Names(_) | Part::Count(_)));
    let is_directly_before = parts[..at]
        .iter()
        .rev()
        .find(|part| !is_skipped(part))
        .is_some_and(|part| matches!(part, Part::Names(_)));
    match (
        before,
        parts[at + 1..]
            .iter()
            .take(5)
            .find(|part| !is_skipped(part)),
    ) {
        (Some(Part::Names(names)), _) if is_directly_before => Some(names),
        (_, Some(Part::Names(names))) | (Some(Part::Names(names)), _) => Some(names),
        _ => None,
    }
}

/// What the bounds at `at` are on. `None` if that is no field.
fn subjects(parts: &[Part], at: usize) -> Option<Vec<Term>> {
    // Once something has its upper bound, further words begin to speak of something else.
    let is_upper = |claim: &Claim| matches!(claim, Claim::Compare(low, Relation::Below | Relation::AtMost, _) if !low.names().is_empty());
    let last_word = parts[..at]
        .iter()
        .rposition(|part| matches!(part, Part::Rest { is_filler: false }))
        .unwrap_or(0);
    let ended = parts[..last_word]
        .iter()
        .rposition(|part| matches!(part, Part::Phrase(claims) if claims.iter().any(is_upper)));
    let skipped = ended.map_or(0, |ended| ended + 1);
    let (parts, at) = (&parts[skipped..], at - skipped);
    let is_start = |part: &Part| matches!(part, Part::Count(_) | Part::Formula(_));
    let start = parts[..at]
        .iter()
        .rposition(is_start)
        .map_or(0, |start| start + 1);
    let sum = |part: &Part| match part {
        Part::Sum(term) => Some(Term::Sum(Box::new(term.clone()))),
        _ => None,
    };
    let since_last_bound = parts[..at]
        .iter()
        .rev()
        .take_while(|part| !matches!(part, Part::Phrase(_)));
    let sums = Vec::from_iter(since_last_bound.filter_map(sum));
    if !sums.is_empty() {
        return Some(sums);
    }
    let unnamed = [Name {
        base: String::new(),
        subscript: (skipped + start).to_string(),
    }];
    let names = named_near(parts, at)
        .unwrap_or(&unnamed)
        .iter()
        .map(|name| Term::Name(name.clone()));
    let measure = parts[start..at].iter().rev().find_map(|part| match part {
        Part::Mark(mark) => Some(mark.as_str())
            .filter(|mark| ["length", "magnitude", "other", "total"].contains(mark)),
        _ => None,
    });
    match measure {
        None => Some(names.collect()),
        Some("length") => Some(names.map(|name| Term::Length(Box::new(name))).collect()),
        Some("magnitude") => Some(names.map(|name| Term::Bars(Box::new(name))).collect()),
        Some(_) => None,
    }
}

/// A phrase's claim, with `subject` in the place of its `@`.
fn about(claim: &Claim, subject: &Term) -> Option<Claim> {
    let is_placeholder = |term: &Term| *term == Term::Name(Name::default());
    let fill = |term: &Term| {
        term.replaced(&|part| match (part, subject) {
            (Term::Bars(inner), Term::Name(_)) if is_placeholder(inner) => {
                Some(Term::Length(Box::new(subject.clone())))
            }
            (Term::Bars(inner), _) if is_placeholder(inner) => Some(subject.clone()),
            _ => is_placeholder(part).then(|| subject.clone()),
        })
    };
    match claim {
        Claim::Compare(left, relation, right) => {
            Some(Claim::Compare(fill(left), *relation, fill(right)))
        }
        Claim::OneOf(_, tokens) => Some(Claim::OneOf(
            (*subject.names().first()?).clone(),
            tokens.clone(),
        )),
        other => Some(other.clone()),
    }
}

fn mentions(parts: &[Part]) -> Vec<Mention> {
    let (mut mentions, mut counted_by) = (Vec::<Mention>::new(), Vec::new());
    // So many mentions stand before the last ellipsis.
    let (mut before_ellipsis, mut list) = (0, 0);
    for (at, part) in parts.iter().enumerate() {
        let names: Vec<&Name> = match part {
            Part::Names(names) => names.iter().collect(),
            Part::Formula(claims) => claims.iter().flat_map(Claim::names).collect(),
            Part::Count(term) => {
                counted_by.extend(term.names().into_iter().map(|name| name.base.clone()));
                continue;
            }
            Part::Ellipsis => {
                before_ellipsis = mentions.len();
                continue;
            }
            _ => continue,
        };
        list += usize::from(at == 0 || !matches!(parts[at - 1], Part::Ellipsis));
        for name in names {
            let is_in_formula = matches!(part, Part::Formula(_));
            let mut mention = Mention {
                name: name.clone(),
                counted_by: counted_by.clone(),
                first_index: None,
                list,
                is_in_formula,
            };
            // Of `A_1, A_2, …, A_N`, only the last stays, and stands for all.
            let is_of_run = |other: &Mention| {
                other.name.base == name.base
                    && !other.name.subscript.is_empty()
                    && !other.is_in_formula
            };
            if let Some(first) = mentions[..before_ellipsis]
                .iter()
                .find(|other| is_of_run(other))
                .filter(|_| is_of_run(&mention))
            {
                mention.first_index = first.first_index.or(first.name.subscript.parse().ok());
                mention.counted_by.extend(
                    name.subscript
                        .matches(char::is_alphabetic)
                        .map(str::to_owned),
                );
                if !name.is_indexed() {
                    mention.name.subscript = "i".to_owned();
                }
                before_ellipsis -= mentions[..before_ellipsis]
                    .iter()
                    .filter(|other| is_of_run(other))
                    .count();
                mentions.retain(|other| !is_of_run(other));
            }
            mentions.push(mention);
        }
    }
    mentions
}
