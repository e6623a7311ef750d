//! Edits an input of which no description is known.
//!
//! A token's *peers* are those that stand where it does on lines like its own, in any example. They say which values it
//! may take. A number that could be a count is left alone, unless a validator is there to object.

use std::ops::Range;

use crate::model::{Choices, Shrinker};

type Lines = Vec<Vec<String>>;

/// Only so many of the first numbers are tried as the count of what is deleted.
const MOST_COUNTS: usize = 4;

fn split(text: &str) -> Lines {
    text.lines()
        .map(|line| line.split_whitespace().map(str::to_owned).collect())
        .collect()
}

fn join(lines: &Lines) -> String {
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

fn peers<'a>(
    lines: &'a Lines,
    (row, column): (usize, usize),
    examples: &[&'a str],
) -> Vec<&'a str> {
    let (width, is_number) = (lines[row].len(), |token: &str| token.parse::<i64>().is_ok());
    let mut peers = Vec::new();
    for (own_row, line) in examples
        .iter()
        .flat_map(|example| example.lines().enumerate())
    {
        let tokens: Vec<&str> = line.split_whitespace().collect();
        if (own_row == 0) == (row == 0) && tokens.len() == width {
            peers.push(tokens[column]);
        } else if own_row == row && row > 0 && width > 3 && tokens.len() > 3 {
            peers.extend(tokens);
        }
    }
    // One example shows nothing of the values that may stand there.
    if peers.len() < 2 {
        peers.extend(lines[row].iter().map(String::as_str));
    }
    peers.retain(|peer| is_number(peer) == is_number(&lines[row][column]));
    peers
}

fn may_be_a_count(lines: &Lines, (row, column): (usize, usize)) -> bool {
    let Ok(number) = lines[row][column].parse::<usize>() else {
        return false;
    };
    let (line, next) = (&lines[row], lines.get(row + 1));
    let like_the_next = lines[row + 1..]
        .iter()
        .take_while(|line| Some(line.len()) == next.map(Vec::len))
        .count();
    let heads_a_run = row == 0 || next.is_some_and(|next| next.len() != line.len());
    number == line.len() - column - 1 && number > 0
        || heads_a_run
            && (row == 0
                || number <= like_the_next + 1
                || next.is_some_and(|next| number == next.len()))
            && (number <= lines.len()
                || lines.iter().any(|line| {
                    line.len() == number || line.iter().any(|word| word.len() == number)
                }))
}

/// `None` if the edit that was drawn does not suit the text.
pub fn mutate(text: &str, examples: &[&str], choices: &mut Choices) -> Option<String> {
    let mut lines = split(text);
    for _ in 0..choices.pick(&[1, 1, 2, 3, 6]) {
        let row = choices.below(lines.len());
        let place = (row, choices.below(lines.get(row)?.len()));
        let token = lines[row].get(place.1)?.clone();
        let peers = peers(&lines, place, examples);
        let Some(&peer) = peers
            .get(choices.below(peers.len()))
            .filter(|_| !may_be_a_count(&lines, place))
        else {
            continue;
        };
        let numbers = || peers.iter().filter_map(|peer| peer.parse::<i64>().ok());
        lines[row][place.1] = match (numbers().min(), numbers().max()) {
            (Some(least), Some(most)) if choices.chance(60) => {
                choices.int(least..=most).to_string()
            }
            (Some(_), _) => peer.to_owned(),
            _ if peer.len() == token.len() && choices.chance(30) => peer.to_owned(),
            _ => with_a_letter_of(peer, &token, choices),
        };
    }
    Some(join(&lines))
}

/// Punctuation stays where it is, unless the word is nothing else.
fn with_a_letter_of(peer: &str, word: &str, choices: &mut Choices) -> String {
    let mut letters: Vec<char> = word.chars().collect();
    let kind = |c: char| (c.is_alphabetic(), c.is_numeric());
    let at = choices.below(letters.len());
    let is_mixed = letters.iter().any(|&c| c.is_alphanumeric());
    let mut others: Vec<char> = peer
        .chars()
        .filter(|&c| kind(c) == kind(letters[at]))
        .collect();
    others.retain(|c| c.is_alphanumeric() || !is_mixed);
    if !others.is_empty() {
        letters[at] = choices.pick(&others);
    }
    letters.into_iter().collect()
}

/// Moves each token toward the least of its peers.
pub fn lower_values(shrinker: &mut Shrinker<String>, examples: &[&str]) {
    let start = split(shrinker.best());
    for (row, line) in start.iter().enumerate() {
        for (column, token) in line.iter().enumerate() {
            if shrinker.is_spent() {
                return;
            }
            let numbers = peers(&start, (row, column), examples)
                .into_iter()
                .filter_map(|peer| peer.parse::<i64>().ok());
            let (Ok(value), Some(least)) = (token.parse::<i64>(), numbers.min()) else {
                continue;
            };
            if !may_be_a_count(&start, (row, column)) && value > least.max(0) {
                lower(shrinker, (row, column), least.max(0), value);
            }
        }
    }
}

fn lower(shrinker: &mut Shrinker<String>, (row, column): (usize, usize), goal: i64, value: i64) {
    shrinker.lower(value.abs_diff(goal) as usize, |best, distance| {
        let mut lines = split(best);
        *lines.get_mut(row)?.get_mut(column)? =
            (goal + value.signum() * distance as i64).to_string();
        Some(join(&lines))
    });
}

/// Deletes and lowers anything. Only a validator can tell which of the results are legal.
pub fn simplify_freely(shrinker: &mut Shrinker<String>) {
    shrinker.pass("delete lines", |shrinker| {
        delete(
            shrinker,
            |lines| lines.len(),
            |lines, span| {
                lines.drain(span);
            },
        );
    });
    shrinker.pass("delete columns", |shrinker| {
        let widest = |lines: &Lines| lines.iter().map(Vec::len).max().unwrap_or(0);
        delete(shrinker, widest, |lines, span| {
            let width = widest(lines);
            for line in lines.iter_mut().filter(|line| line.len() == width) {
                line.drain(span.clone());
            }
        });
    });
    shrinker.pass("delete letters", |shrinker| {
        let longest = |lines: &Lines| {
            lines
                .iter()
                .flatten()
                .filter(|word| word.is_ascii())
                .map(String::len)
                .max()
                .unwrap_or(0)
        };
        delete(shrinker, longest, |lines, span| {
            let length = longest(lines);
            for word in lines
                .iter_mut()
                .flatten()
                .filter(|word| word.len() == length && word.is_ascii())
            {
                word.drain(span.clone());
            }
        });
    });
    shrinker.pass("lower values", |shrinker| {
        for (row, line) in split(shrinker.best()).iter().enumerate() {
            for (column, token) in line.iter().enumerate() {
                if let Ok(value) = token.parse::<i64>() {
                    lower(shrinker, (row, column), 0, value);
                }
            }
        }
    });
}

/// Deletes spans, alone and with each of the first numbers lowered by as much.
fn delete(
    shrinker: &mut Shrinker<String>,
    length: impl Fn(&Lines) -> usize,
    remove: impl Fn(&mut Lines, Range<usize>),
) {
    for count in (0..MOST_COUNTS).map(Some).chain([None]) {
        shrinker.sweep(
            |best| length(&split(best)),
            |best, span| {
                let (mut lines, removed) = (split(best), span.len());
                remove(&mut lines, span);
                if let Some(count) = count {
                    let token = lines.iter_mut().flatten().nth(count)?;
                    *token = token
                        .parse::<usize>()
                        .ok()?
                        .checked_sub(removed)?
                        .to_string();
                }
                Some(join(&lines))
            },
        );
    }
}

#[test]
fn mutants_keep_their_counts_and_stay_among_the_values_shown() {
    let examples = ["2\n12:30 5\n09:15 8\n", "1\n23:00 3\n"];
    let choices = &mut Choices::seeded(1);
    let mutants: std::collections::BTreeSet<String> = (0..300)
        .filter_map(|_| mutate(examples[0], &examples, choices))
        .collect();
    assert!(mutants.len() > 50);
    for lines in mutants.iter().map(|mutant| split(mutant)) {
        assert_eq!((lines[0][0].as_str(), lines.len()), ("2", 3));
        for line in &lines[1..] {
            assert!(
                line[0].len() == 5
                    && &line[0][2..3] == ":"
                    && (3..=8).contains(&line[1].parse::<i64>().unwrap()),
                "{line:?}"
            );
        }
    }
}
