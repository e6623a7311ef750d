//! Which values of a counterexample matter.
//!
//! Each value in turn is replaced by several others, while those already found to be free are changed too. It is free
//! if every legal input among those still fails.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::cases::{Cases, fails};
use super::location::Values;
use super::locator::Locator;
use crate::model::{Choices, Error, text};
use crate::problem::Trial;
use crate::program::edited;
use crate::subject::{Failure, Subject};

const MOST_VALUES: usize = 400;
const MOST_TIME: Duration = Duration::from_secs(3);
/// A value is free once so many others have failed too, or all that were found.
const ENOUGH: usize = 8;

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok()
        && word.contains(|c: char| c.is_ascii_digit())
        && word.len() <= 20
        && !(word.starts_with('0') && word.len() > 1 && !word.contains('.'))
}

/// Each number, and each letter of a word.
fn values_in(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for (place, word) in text::tokens(text) {
        let start = place.start;
        if is_number(word) {
            spans.push(place);
        } else {
            spans.extend(
                word.char_indices()
                    .map(|(at, letter)| start + at..start + at + letter.len_utf8()),
            );
        }
    }
    spans
}

impl Values {
    /// `None` if there are too many values, or no edit of the text is known to be legal.
    pub fn find<'a>(
        locator: &Locator<'_, 'a>,
        subject: &dyn Subject,
        failure: &Failure<'a>,
        cases: &Cases<'a>,
    ) -> Result<Option<Self>, Error> {
        let (space, text, started) = (locator.space, failure.trial.input(), Instant::now());
        let (problem, spans) = (space.problem, values_in(text));
        if spans.len() > MOST_VALUES || !problem.source.can_mutate() {
            return Ok(None);
        }
        let known = cases.passing.iter().chain(&cases.failing).map(Trial::input);
        let mut seen: Vec<&str> = known
            .flat_map(|other| values_in(other).into_iter().map(|span| &other[span]))
            .collect();
        seen.sort_unstable();
        seen.dedup();
        let choices = &mut Choices::seeded(locator.hunt.seed);
        let legal_trial = |edits: Vec<(Range<usize>, &str)>, choices: &mut Choices| {
            let wanted = edited(text, edits);
            let trial = problem
                .source
                .imitate(&failure.trial.case, &wanted, choices)
                .map(|case| Trial::new(problem, case));
            match trial.filter(|trial| trial.input() == wanted && !trial.is_beyond_reference()) {
                Some(trial) => Ok(space.is_legal(&trial)?.then_some(trial)),
                None => Ok::<_, Error>(None),
            }
        };
        // Each free value, with others that it may be.
        let mut free: Vec<(Range<usize>, Vec<String>)> = Vec::new();
        for span in &spans {
            let (mut also_fail, mut matters) = (Vec::new(), false);
            for other in others_for(&text[span.clone()], &seen, choices) {
                if started.elapsed() > MOST_TIME || locator.is_late() {
                    return Ok(None);
                }
                let alone = vec![(span.clone(), other.as_str())];
                let mut together = alone.clone();
                together.extend(free.iter().map(|(span, others)| {
                    (span.clone(), others[choices.below(others.len())].as_str())
                }));
                let trial = match legal_trial(together, choices)? {
                    None if !free.is_empty() => legal_trial(alone, choices)?,
                    trial => trial,
                };
                match trial
                    .map(|trial| fails(subject, &trial, failure))
                    .transpose()?
                    .flatten()
                {
                    Some(true) => also_fail.push(other),
                    Some(false) => matters = true,
                    None => {}
                }
                if matters || also_fail.len() == ENOUGH {
                    break;
                }
            }
            if !matters && !also_fail.is_empty() {
                free.push((span.clone(), also_fail));
            }
        }
        Ok(Some(Self {
            free: free.into_iter().map(|(span, _)| span).collect(),
            all: spans.len(),
        }))
    }
}

/// Values near `own`, and a few of every size from other cases.
fn others_for(own: &str, seen: &[&str], choices: &mut Choices) -> Vec<String> {
    let near = own
        .parse::<i64>()
        .into_iter()
        .flat_map(|number| [number.saturating_add(1), number.saturating_sub(1), 0]);
    let mut others: Vec<String> = near.map(|number| number.to_string()).collect();
    let mut pool: Vec<&str> = seen
        .iter()
        .copied()
        .filter(|other| is_number(other) == is_number(own))
        .collect();
    while others.len() < 3 * ENOUGH && !pool.is_empty() {
        // Every other one is short, since large values are illegal in most places.
        let (one, two) = (choices.below(pool.len()), choices.below(pool.len()));
        let index = if others.len().is_multiple_of(2) && pool[two].len() < pool[one].len() {
            two
        } else {
            one
        };
        others.push(pool.swap_remove(index).to_owned());
    }
    let mut taken = foldhash::HashSet::from_iter([own.to_owned()]);
    others.retain(|other| taken.insert(other.clone()));
    others
}
