//! Tests a checker with the tests' own answers, each spoilt in several ways.

use super::finding::{Finding, Kind, is_number, shortest, without_input};
use crate::jury::Disputes;
use crate::model::message::{clip, quote};
use crate::model::text::{replaced, tokens};
use crate::model::{Error, Verdict, interrupt};
use crate::problem::Problem;
use crate::suite::test::Test;

/// Only an answer's first and last few tokens are changed.
const TOKENS_AT_EACH_END: usize = 3;

const SHORT_ANSWER: usize = 4096;

struct Spoilt {
    /// What was done to the answer.
    how: &'static str,
    output: String,
    /// Whether it cannot be right.
    is_junk: bool,
}

fn spoilt(answer: &str, [words, numbers]: &[Option<String>; 2]) -> Vec<Spoilt> {
    let mut all = Vec::new();
    let mut add = |how, output, is_junk| {
        all.push(Spoilt {
            how,
            output,
            is_junk,
        })
    };
    add("an empty output", String::new(), false);
    add("junk", "junk ?! -7.7.7\n".to_owned(), true);
    add("junk", "\u{1}\u{7f}\u{fffd} %s {\n".to_owned(), true);
    add(
        "an answer with more after it",
        format!("{}\n1 junk\n", answer.trim_end()),
        false,
    );
    // One of the two says that there is no solution, and the other gives one.
    let opposite = words
        .as_ref()
        .filter(|_| is_only_numbers(answer))
        .or(numbers.as_ref().filter(|_| is_only_words(answer)));
    if let Some(other) = opposite {
        add("another test's answer", other.clone(), true);
    }
    let mut ends = Vec::from_iter(tokens(answer));
    if let [.., _, (last, _)] = &ends[..] {
        add(
            "an answer that is cut short",
            answer[..last.start].to_owned(),
            false,
        );
    }
    if ends.len() > 2 * TOKENS_AT_EACH_END {
        ends.drain(TOKENS_AT_EACH_END..ends.len() - TOKENS_AT_EACH_END);
    }
    for (place, token) in ends {
        let with = |new: &str| replaced(answer, place.clone(), new);
        if !is_number(token) {
            add(
                "an answer with a changed word",
                with(&format!("{token}x")),
                false,
            );
            continue;
        }
        // It is far enough for any tolerance.
        let other = match token.parse::<i32>() {
            Ok(whole) => (i64::from(whole) + 1).to_string(),
            Err(_) => (token.parse::<f64>().unwrap_or(0.0).abs() * 2.0 + 1.0).to_string(),
        };
        add("an answer with a changed number", with(&other), false);
        add(
            "an answer with a negative number",
            with("-1000000007"),
            false,
        );
        add("an answer with a huge number", with("2000000011"), false);
        add("an answer with a huge number", with(&"9".repeat(40)), false);
        add("an answer with `nan`", with("nan"), true);
    }
    all.retain(|own| {
        tokens(&own.output)
            .map(|token| token.1)
            .ne(tokens(answer).map(|token| token.1))
    });
    all
}

fn is_only_words(answer: &str) -> bool {
    answer.contains(char::is_alphabetic) && !answer.contains(|c: char| c.is_ascii_digit())
}

/// The first answer that is only words, such as `impossible`, and the first that is only numbers.
fn answers_of_each_kind(tests: &[Test]) -> Result<[Option<String>; 2], Error> {
    let mut kinds = [None, None];
    for answer in tests
        .iter()
        .filter_map(|test| test.held.answer.as_ref())
        .filter(|own| own.len() < SHORT_ANSWER)
    {
        let answer = answer.read()?;
        if is_only_words(&answer) || is_only_numbers(&answer) {
            kinds[usize::from(is_only_numbers(&answer))].get_or_insert(answer.into_owned());
        }
    }
    Ok(kinds)
}

fn is_only_numbers(answer: &str) -> bool {
    !answer.trim().is_empty() && tokens(answer).all(|(_, token)| is_number(token))
}

/// Each finding is on the shortest test that shows it.
pub fn test_checker(problem: &Problem, tests: &[Test]) -> Result<Vec<Finding>, Error> {
    let (mut findings, mut reported) = (Vec::new(), Vec::new());
    let others = answers_of_each_kind(tests)?;
    for trial in shortest(tests)? {
        let Some(answer) = trial.answer()? else {
            continue;
        };
        let verdict = |output: &str| trial.decide(output, Disputes::Pass).map(|own| own.verdict);
        // An answer file may be a hint for the checker, and no output.
        if verdict(answer) != Ok(Verdict::Accepted)
            || problem
                .jury
                .comparison_for(&trial.case)
                .protocol()
                .is_none()
        {
            continue;
        }
        for Spoilt {
            how,
            output,
            is_junk,
        } in spoilt(answer, &others)
        {
            let shown = format!(
                "{how}, {}, where the answer is {}",
                quote(output.trim_end()),
                quote(answer.trim_end())
            )
            .replace('\n', " ");
            let (kind, message) = match verdict(&output) {
                Err(error) => {
                    let cause = error.to_string();
                    (
                        Kind::CheckerFails,
                        format!("on {shown}: {}", clip(without_input(&cause), 400)),
                    )
                }
                Ok(Verdict::Accepted) if is_junk => (
                    Kind::CheckerAcceptsJunk,
                    format!("the checker accepts {shown}"),
                ),
                Ok(Verdict::Accepted) => (
                    Kind::CheckerAcceptsChange,
                    format!("the checker accepts {shown}; that may be right"),
                ),
                Ok(_) => continue,
            };
            interrupt::check()?;
            // One crash or one lax reading mostly explains the others, but each change that is accepted needs its own look.
            let key = (kind, if kind.is_flaw() { "" } else { how });
            if !reported.contains(&key) {
                reported.push(key);
                findings.push(Finding::new(kind, message, Some(trial.input())));
            }
        }
    }
    Ok(findings)
}
