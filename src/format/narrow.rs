//! Makes the description of a subtask by editing that of its problem. No edit can make a further input legal.

use super::lexer::{Word, Words};
use super::spelling::alphabet;
use crate::model::message::quote;

/// What follows `NAME in` on `line`, up to and including the word that ends it.
fn domain<'l>(line: &'l str, name: &str) -> Option<Vec<Word<'l>>> {
    let words = Words::new(line, 1).ok()?;
    let all = words.rest();
    let start = all
        .windows(2)
        .position(|pair| pair[0].text == name && pair[1].text == "in")?
        + 2;
    let mut depth = 0;
    let length = all[start..].iter().position(|word| {
        depth += i32::from(word.text == "(") - i32::from(word.text == ")");
        depth == 0 && matches!(word.text, "," | "step" | "")
    })?;
    Some(all[start..=start + length].to_vec())
}

/// `bounds` is `MOST` or `LEAST..MOST`, or for characters those that are left.
pub fn with_bounds(text: &str, name: &str, bounds: &str) -> Result<String, String> {
    if text.lines().all(|line| domain(line, name).is_none()) {
        return Err("the description has no such name".to_owned());
    }
    let mut narrowed = String::new();
    for line in text.lines() {
        let Some(words) = domain(line, name) else {
            narrowed += &format!("{line}\n");
            continue;
        };
        let offset = |word: &Word| {
            line.char_indices()
                .nth(word.place.column - 1)
                .map_or(line.len(), |own| own.0)
        };
        let (first, end) = (&words[0], &words[words.len() - 1]);
        let (least, most) = bounds
            .split_once("..")
            .map_or((None, bounds), |(least, most)| (Some(least), most));
        let mut rule = String::new();
        let new = match (words.iter().find(|word| word.text == ".."), first.string()) {
            (Some(dots), _) => {
                let (low, high) = (
                    &line[offset(first)..offset(dots)],
                    line[offset(dots) + 2..offset(end)].trim(),
                );
                match least {
                    Some(least) if end.text != "step" => {
                        format!("max({low}, {least})..min({high}, {most})")
                    }
                    _ => {
                        // Steps count from the lower bound, so that must stay.
                        rule.extend(
                            least.map(|least| format!("{}{name} >= {least}\n", indentation(line))),
                        );
                        format!("{low}..min({high}, {most})")
                    }
                }
            }
            (None, Some(letters)) if words.len() == 2 => {
                let known = alphabet(letters).unwrap_or_default();
                if alphabet(bounds)
                    .is_none_or(|own| own.iter().any(|letter| !known.contains(letter)))
                {
                    return Err(format!(
                        "give some of the characters of {}; `len({name}) <= 10` is a rule",
                        quote(letters)
                    ));
                }
                format!("\"{bounds}\"")
            }
            _ => {
                return Err(format!(
                    "{name} is one of some words, so narrow it by a rule with `=` or `!=`"
                ));
            }
        };
        let gap = if end.text == "," { "" } else { " " };
        narrowed += format!(
            "{}{new}{gap}{}",
            &line[..offset(first)],
            &line[offset(end)..]
        )
        .trim_end();
        narrowed += &format!("\n{rule}");
    }
    Ok(narrowed)
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// The rule goes below the last field that it names. If several forms of a line have that field, it goes below each.
pub fn with_rule(text: &str, rule: &str) -> Result<String, String> {
    let words = Words::new(rule, 1).map_err(|illegal| illegal.reason)?;
    if rule.contains('\n') || words.contains("in") {
        return Err("write one rule in each string, and bounds under `bounds`".to_owned());
    }
    let lines = Vec::from_iter(text.lines());
    let describing = |word: &Word| {
        Vec::from_iter((0..lines.len()).filter(|&index| domain(lines[index], word.text).is_some()))
    };
    let places = words
        .rest()
        .iter()
        .filter(|word| word.is_name())
        .map(describing)
        .filter(|places| !places.is_empty());
    let places = places.max_by_key(|places| (places[0], std::cmp::Reverse(places.len())));
    let places = places.ok_or("this rule names no field of the description")?;
    let mut narrowed = String::new();
    for (index, line) in lines.iter().enumerate() {
        narrowed += &format!("{line}\n");
        if places.contains(&index) {
            narrowed += &format!("{}{}\n", indentation(line), rule.trim());
        }
    }
    Ok(narrowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_only_narrow() {
        let text = "N in 1..min(9, 7), K in 3..49 step 2 # odd\nN chars of S in \"a-z\"\n";
        let narrowed = |name, bounds| with_bounds(text, name, bounds);
        assert!(
            narrowed("N", "2..5")
                .unwrap()
                .starts_with("N in max(1, 2)..min(min(9, 7), 5), K in")
        );
        assert!(
            narrowed("K", "4..9")
                .unwrap()
                .contains("K in 3..min(49, 9) step 2 # odd\nK >= 4\n")
        );
        assert!(narrowed("S", "ab").unwrap().ends_with("S in \"ab\"\n"));
        assert!(narrowed("S", "aB").is_err() && narrowed("Q", "1").is_err());
    }

    #[test]
    fn a_rule_stands_below_its_last_field_in_each_form() {
        let text = "Q in 1..9\nQ lines, one of:\n  1, x in 1..9, y in 1..9\n  2, x in 1..9\n";
        assert_eq!(
            with_rule(text, "x <= Q")
                .unwrap()
                .matches("\n  x <= Q\n")
                .count(),
            2
        );
        assert!(
            with_rule(text, "y < x")
                .unwrap()
                .ends_with("\n  y < x\n  2, x in 1..9\n")
        );
        assert!(with_rule(text, "sorted A").is_err());
    }
}
