//! Tests a package's validators with its own tests, each spoilt in several ways.

use super::finding::{Finding, Kind, is_number, shortest};
use crate::model::input::parse;
use crate::model::text::{replaced, tokens};
use crate::model::{Case, Error, interrupt, tape};
use crate::problem::{Problem, Trial};
use crate::suite::test::Test;

/// Only so many of a test's first numbers are moved beyond their bounds.
const NUMBERS_TO_MOVE: usize = 12;

type Spoil = fn(&str) -> Option<String>;

/// Where the first line ends, if it holds only numbers. In a line of text, any white space may be legal.
fn first_line_of_numbers(input: &str) -> Option<usize> {
    let (line, _) = input.split_once('\n')?;
    line.split(' ').all(is_number).then_some(line.len())
}

fn with_last_line_of_numbers(input: &str, more: &str) -> Option<String> {
    input
        .lines()
        .next_back()?
        .split(' ')
        .all(is_number)
        .then(|| format!("{input}{more}"))
}

const SPOILS: [(&str, Spoil); 7] = [
    ("junk in place of the input", |input| {
        first_line_of_numbers(input).map(|_| "junk ?! -7.7.7\n".to_owned())
    }),
    ("junk after the input", |input| {
        with_last_line_of_numbers(input, "junk ?!\n")
    }),
    ("a blank line after the input", |input| {
        with_last_line_of_numbers(input, "\n")
    }),
    ("a space before the first number", |input| {
        first_line_of_numbers(input).map(|_| format!(" {input}"))
    }),
    ("a space at the end of a line", |input| {
        first_line_of_numbers(input).map(|end| replaced(input, end..end, " "))
    }),
    ("two spaces between two numbers", |input| {
        let space = input[..first_line_of_numbers(input)?].find(' ')?;
        Some(replaced(input, space..space, " "))
    }),
    ("junk inside a number", |input| {
        first_line_of_numbers(input).map(|end| replaced(input, end..end, "?"))
    }),
];

/// Under the settings of the test that `text` is made from. A validator that crashes has refused.
fn accepts(trial: &Trial, text: &str) -> Result<bool, Error> {
    let case = Case::new(text.to_owned()).with_settings(trial.case.settings());
    let objection = trial.problem.jury.objection(&case);
    interrupt::check().map(|()| objection == Ok(None))
}

pub fn test_validators(problem: &Problem, tests: &[Test]) -> Result<Vec<Finding>, Error> {
    if problem.about.has_no_validator {
        let message = "it has no input validator, so no test is known to be legal";
        return Ok(vec![Finding::new(Kind::NoValidator, message, None)]);
    }
    let (mut findings, mut legal) = (Vec::new(), Vec::new());
    for trial in shortest(tests)? {
        if !problem.jury.validators.is_empty() && accepts(&trial, trial.input())? {
            legal.push(trial);
        }
    }
    let mut let_through = Vec::new();
    for (how, spoil) in SPOILS {
        // A format may allow it in one test, as a blank line for an empty list, but not in all.
        let spoilt = Vec::from_iter(
            legal
                .iter()
                .filter_map(|trial| Some((trial, spoil(trial.input())?))),
        );
        let mut accepted = 0;
        while accepted < spoilt.len() && accepts(spoilt[accepted].0, &spoilt[accepted].1)? {
            accepted += 1;
        }
        let first = spoilt
            .into_iter()
            .next()
            .filter(|_| accepted == legal.len());
        let_through.extend(first.map(|(_, text)| (how, text)));
    }
    if let Some((_, text)) = let_through.first() {
        let ways = Vec::from_iter(let_through.iter().map(|(how, _)| *how)).join("; ");
        findings.push(Finding::new(
            Kind::ValidatorAcceptsJunk,
            format!("the validators accept {ways}"),
            Some(text),
        ));
    }
    // The messages for the items of one list differ only in their numbers.
    let without_numbers =
        |finding: &Finding| finding.message.replace(|c: char| c.is_ascii_digit(), "");
    for trial in &legal {
        for finding in beyond_the_description(trial)? {
            if findings
                .iter()
                .all(|known| without_numbers(known) != without_numbers(&finding))
            {
                findings.push(finding);
            }
        }
    }
    Ok(findings)
}

/// Moves each number just far enough for the problem's description to reject the input, if it has one.
fn beyond_the_description(trial: &Trial) -> Result<Vec<Finding>, Error> {
    const FAR: u128 = 1 << 64;
    let (input, mut findings) = (trial.input(), Vec::new());
    let rejection = |text: &str| parse(&*trial.problem.source, text).err();
    let numbers =
        tokens(input).filter_map(|(place, token)| Some((place, token.parse::<i64>().ok()?)));
    for (place, number) in numbers
        .take(NUMBERS_TO_MOVE)
        .filter(|_| rejection(input).is_none())
    {
        for direction in [1, -1] {
            let moved = |distance: u128| {
                replaced(
                    input,
                    place.clone(),
                    &(i128::from(number) + direction * distance as i128).to_string(),
                )
            };
            if rejection(&moved(FAR)).is_none() {
                continue;
            }
            let text = moved(tape::bisect(0, FAR, |distance| {
                rejection(&moved(distance)).is_some()
            }));
            if let Some(illegal) = rejection(&text)
                && accepts(trial, &text)?
            {
                let message = format!(
                    "the validators accept what the description does not: {}",
                    illegal.reason
                );
                findings.push(Finding::new(Kind::ValidatorDisagrees, message, Some(&text)));
            }
        }
    }
    Ok(findings)
}
