//! Matches the names in a statement to the fields of a layout.
//!
//! A statement introduces the names in the order of the input, among others that name no field. So this looks for the
//! rising match with the best score. A match scores if the name's bounds hold for the field, if both count something or
//! neither does, and if names that stand side by side are on one line. The score also chooses among layouts.

use super::domains::stated_length;
use super::fitted::Fitted;
use super::layout::{Count, Field, Item};
use crate::statement::{Claim, Hint, Mention, Name, Relation, Section, Sentence, Statement, Term};

/// How many partial matches are kept from one field to the next.
const BEAM: usize = 24;
const MOST_MENTIONS: usize = 120;

pub struct Naming {
    /// For each field.
    pub mentions: Vec<Option<Mention>>,
    /// Names that are no field, each with the word whose length it is.
    pub lengths: Vec<(Name, Field)>,
    pub score: i32,
}

/// A mention, with what the whole statement says of its name.
struct Candidate<'s> {
    mention: &'s Mention,
    sentence: usize,
    is_in_format: bool,
    is_first: bool,
    is_count: bool,
    has_claims: bool,
    least: f64,
    most: f64,
}

/// How closely a name in a claim fits one that was introduced. The least is the closest.
pub fn distance(claimed: &Name, introduced: &Name) -> Option<u8> {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let mut parts = claimed
        .subscript
        .split(',')
        .zip(introduced.subscript.split(','));
    let clash = parts.any(|(a, b)| a != b && is_number(a) && is_number(b));
    match (
        claimed.subscript.is_empty(),
        introduced.subscript.is_empty(),
    ) {
        _ if clash || !claimed.base.eq_ignore_ascii_case(&introduced.base) => None,
        _ if claimed.base != introduced.base => Some(4),
        _ if claimed == introduced => Some(0),
        (false, false) => Some(if introduced.is_indexed() { 1 } else { 2 }),
        _ => Some(3),
    }
}

/// The subscripts of `v_p` and `v_d` are labels, which make two names of them.
fn is_same(a: &Name, b: &Name) -> bool {
    a == b
        || (distance(a, b).is_some_and(|distance| distance < 3) && (has_index(a) || has_index(b)))
}

fn has_index(name: &Name) -> bool {
    name.subscript.contains(['i', 'j'])
}

fn candidates(statement: &Statement) -> Vec<Candidate<'_>> {
    let stated = || {
        statement
            .sentences
            .iter()
            .filter(|own| own.section != Section::Story && !own.is_conditional)
    };
    let sentences = statement
        .sentences
        .iter()
        .enumerate()
        .filter(|(_, own)| own.section == Section::Input);
    let all = sentences.flat_map(|(index, own)| {
        own.mentions
            .iter()
            .map(move |mention| (index, own, mention))
    });
    let all = Vec::from_iter(all.take(4 * MOST_MENTIONS));
    let mut candidates: Vec<Candidate> = Vec::new();
    for &(index, sentence, mention) in &all {
        let is_first = candidates
            .iter()
            .all(|earlier| !is_same(&earlier.mention.name, &mention.name));
        let is_in_prose = all.iter().any(|(own, _, other)| {
            *own <= index && !other.is_in_formula && is_same(&other.name, &mention.name)
        });
        // In a format, `query` and `case` stand for lines that are shown below it.
        let is_placeholder = sentence.is_format && mention.name.base.len() > 3;
        if is_placeholder || (mention.is_in_formula && (is_in_prose || !is_first)) {
            continue;
        }
        let is_own =
            |name: &Name| distance(name, &mention.name).is_some_and(|distance| distance < 3);
        let claims = || stated().flat_map(|own| own.formulas.iter().chain(&own.phrases));
        let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
        for claim in stated().flat_map(|own| &own.formulas) {
            let value = |term: &Term| {
                term.fraction()
                    .map(|(above, below)| above as f64 / below as f64)
            };
            if let Claim::Compare(low, Relation::Below | Relation::AtMost, high) = claim {
                match (low, high) {
                    (Term::Name(name), _) if is_own(name) => {
                        most = most.min(value(high).unwrap_or(most))
                    }
                    (_, Term::Name(name)) if is_own(name) => {
                        least = least.max(value(low).unwrap_or(least))
                    }
                    _ => {}
                }
            }
        }
        let counts = |base: &String| *base == mention.name.base;
        candidates.push(Candidate {
            mention,
            sentence: index,
            is_in_format: sentence.is_format,
            is_first,
            is_count: all
                .iter()
                .any(|(_, _, other)| other.counted_by.iter().any(counts))
                || stated().any(|own| own.counts.iter().any(counts)),
            has_claims: claims().any(|claim| claim.names().into_iter().any(is_own))
                && !["i", "j"].contains(&mention.name.base.as_str()),
            least,
            most,
        });
    }
    candidates.truncate(MOST_MENTIONS);
    candidates
}

/// `chosen` has the candidate of each earlier field. `None` if the two cannot be the same.
fn merit(
    fitted: &Fitted,
    all: &[Candidate],
    chosen: &[Option<usize>],
    own: &Candidate,
) -> Option<i32> {
    let field = chosen.len();
    let (seen, position, name) = (
        &fitted.survey.fields[field],
        &fitted.positions[field],
        &own.mention.name,
    );
    let fits = match seen.values {
        Some(values) => {
            own.least <= values.least as f64 + seen.places.min(1) as f64
                && values.most as f64 - seen.places.min(1) as f64 <= own.most
        }
        None => seen.characters.keys().all(char::is_ascii_digit) || own.most == f64::INFINITY,
    };
    let is_taken = chosen
        .iter()
        .flatten()
        .any(|&earlier| is_same(&all[earlier].mention.name, name));
    if !fits || (is_taken && !name.is_indexed()) {
        return None;
    }
    let mut merit = if own.has_claims { 10 } else { 3 } + if own.is_in_format { 8 } else { 0 };
    merit -= i32::from(!own.is_first) + 12 * i32::from(is_taken);
    let is_word = seen.values.is_none() || stated_length(seen).is_some();
    merit -= 6 * i32::from(is_word && own.most < 1e18);
    merit += match (name.is_indexed(), seen.is_single) {
        (true, true) if !is_word && own.is_in_format && own.mention.first_index.is_some() => -24,
        (true, true) if !is_word && (has_index(name) || !own.mention.counted_by.is_empty()) => -6,
        (false, false)
            if own.is_in_format
                && all
                    .first()
                    .is_some_and(|first| first.sentence == own.sentence) =>
        {
            -8
        }
        (false, false) if position.list.is_some() => -8,
        _ => 0,
    };
    merit += match (own.is_count, seen.is_size) {
        (true, true) => 6,
        (false, false) => 0,
        (true, false) => -2,
        (false, true) => -1,
    };
    let counts = [position.lines, position.list]
        .into_iter()
        .flatten()
        .flat_map(|count| count.fields());
    let counts = Vec::from_iter(counts.chain(stated_length(seen).map(|(other, _)| other)));
    for (earlier, candidate) in chosen
        .iter()
        .enumerate()
        .filter_map(|(earlier, index)| Some((earlier, &all[(*index)?])))
    {
        if own
            .mention
            .counted_by
            .contains(&candidate.mention.name.base)
        {
            merit += if counts.contains(&earlier) { 5 } else { -1 };
        }
    }
    if let Some(previous) = chosen.last().copied().flatten().map(|index| &all[index]) {
        let is_same_sentence = previous.sentence == own.sentence;
        merit += match (
            fitted.positions[field - 1].row == position.row,
            is_same_sentence && previous.mention.list == own.mention.list,
        ) {
            (true, true) => 3,
            (false, true) => -3,
            (true, false) if !is_same_sentence || own.is_in_format => -4,
            _ => 0,
        };
    }
    Some(merit)
}

/// Where all lines are `T A B`, and the bounds of A and B depend on T, each value of T is a form with those names.
fn names_after_the_tag(statement: &Statement) -> Option<Vec<Name>> {
    let tag = statement
        .sentences
        .iter()
        .find_map(|own| own.form.as_ref()?.1.as_ref())?;
    let mentions = &statement
        .sentences
        .iter()
        .find(|own| {
            own.section == Section::Input && own.mentions.iter().any(|own| is_same(&own.name, tag))
        })?
        .mentions;
    let at = mentions.iter().position(|own| is_same(&own.name, tag))?;
    Some(
        mentions[at + 1..]
            .iter()
            .take_while(|own| own.list == mentions[at].list)
            .map(|own| own.name.clone())
            .collect(),
    )
}

impl Naming {
    pub fn best(fitted: &Fitted, statement: &Statement) -> Self {
        let all = candidates(statement);
        let mut beam: Vec<(i32, Vec<Option<usize>>)> = vec![(0, Vec::new())];
        for position in &fitted.positions {
            let mut longer = Vec::new();
            for (score, chosen) in &beam {
                let with = |index| [&chosen[..], &[index]].concat();
                longer.push((score - 2 * i32::from(position.tag.is_none()), with(None)));
                let next = chosen.iter().flatten().max().map_or(0, |last| last + 1);
                for index in (next..all.len()).filter(|_| position.tag.is_none()) {
                    // To pass over a name that has bounds leaves those with no field.
                    let passed = all[next..index]
                        .iter()
                        .filter(|own| own.has_claims && own.is_first)
                        .count() as i32;
                    longer.extend(
                        merit(fitted, &all, chosen, &all[index])
                            .map(|merit| (score + merit - passed, with(Some(index)))),
                    );
                }
            }
            longer.sort_by_key(|(score, _)| -score);
            longer.truncate(BEAM);
            beam = longer;
        }
        let (score, chosen) = beam.swap_remove(0);
        let mentions = chosen
            .into_iter()
            .map(|index| Some(all[index?].mention.clone()))
            .collect();
        let mut naming = Self {
            mentions,
            lengths: Vec::new(),
            score: score - fitted.cost as i32 / 4,
        };
        naming.add_forms(fitted, &fitted.items, statement);
        for (word, length) in statement.sentences.iter().flat_map(Sentence::lengths) {
            let words = Some(naming.fields(word)).filter(|_| naming.fields(length).is_empty());
            naming.lengths.extend(
                words
                    .into_iter()
                    .flatten()
                    .map(|field| (length.clone(), field)),
            );
        }
        naming.score += naming.merit_of_counts(fitted, statement);
        naming
    }

    /// A count that is more than a field's value is likely only if the statement has it.
    fn merit_of_counts(&self, fitted: &Fitted, statement: &Statement) -> i32 {
        let input = || {
            statement
                .sentences
                .iter()
                .filter(|own| own.section == Section::Input)
        };
        let text = String::from_iter(input().map(|own| own.text.replace([' ', '*', '{', '}'], "")));
        let names = Vec::from_iter(self.mentions.iter().map(|own| {
            own.as_ref()
                .map_or("?".to_owned(), |own| own.name.base.clone())
        }));
        let is_ended = input().any(|own| own.hints.contains(&Hint::Ending));
        let mut counts = Vec::from_iter(fitted.positions.iter().flat_map(|own| {
            [own.block, own.lines, own.list].map(|count| (count, count == own.list))
        }));
        counts.sort_by_key(|(count, _)| format!("{count:?}"));
        counts.dedup();
        let merit = |(count, is_list): &(Option<Count>, bool)| match *count {
            None | Some(Count::Linear(_, 1, 0) | Count::Falling(..) | Count::Rising) => 0,
            Some(Count::Any) if is_ended && !is_list => {
                16 + 4 * i32::from(fitted.sentinel.is_some())
            }
            Some(Count::Any) => 0,
            Some(Count::Fixed(number))
                if input().any(|own| own.counts.contains(&number.to_string())) =>
            {
                6
            }
            Some(Count::Fixed(_)) => -4,
            Some(count) if text.contains(&count.written(&names).replace('*', "")) => 4,
            Some(_) if *is_list => -6,
            Some(_) => -16,
        };
        counts.iter().map(merit).sum()
    }

    /// The lines of a query are named wherever the statement shows their forms.
    fn add_forms(&mut self, fitted: &Fitted, items: &[Item], statement: &Statement) {
        for item in items {
            match item {
                Item::Block(_, items) => self.add_forms(fitted, items, statement),
                Item::Tagged(_, forms) => {
                    for (tag, row) in forms {
                        let shown = statement
                            .forms
                            .iter()
                            .filter(|(own, _)| own == tag)
                            .map(|(_, names)| names.clone());
                        let stated = shown
                            .chain(names_after_the_tag(statement))
                            .find(|names| names.len() == row.singles.len());
                        for (field, name) in row.singles.clone().zip(stated.into_iter().flatten()) {
                            let is_taken = self
                                .fields(&name)
                                .iter()
                                .any(|&other| fitted.positions[other].tag.is_none());
                            self.mentions[field] = Some(Mention {
                                name,
                                counted_by: Vec::new(),
                                first_index: None,
                                list: 0,
                                is_in_formula: false,
                            });
                            self.score += if is_taken { 0 } else { 20 };
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// The fields that a name in a claim can mean.
    pub fn fields(&self, name: &Name) -> Vec<Field> {
        let distances = Vec::from_iter(
            self.mentions
                .iter()
                .map(|mention| distance(name, &mention.as_ref()?.name)),
        );
        let least = distances.iter().flatten().min().copied();
        (0..distances.len())
            .filter(|&field| least.is_some() && distances[field] == least)
            .collect()
    }

    /// As a description can have them. A longer name might be one of its keywords.
    pub fn names(&self) -> Vec<Option<String>> {
        let written = |Name { base, subscript }: &Name| {
            let is_safe = base.len() <= 2 && !["in", "of", "no"].contains(&base.as_str());
            let base = base
                .get(..if is_safe { base.len() } else { 1 })
                .filter(|own| own.starts_with(char::is_alphabetic))?;
            let is_label = subscript.bytes().all(|byte| byte.is_ascii_digit());
            Some(format!("{base}{}", if is_label { subscript } else { "" }))
        };
        self.mentions
            .iter()
            .map(|mention| written(&mention.as_ref()?.name))
            .collect()
    }
}
