//! What the user is told of a problem: where its description came from, and what is still unknown.

use super::panel::Panel;
use super::parts::Parts;
use crate::format::Inferred;
use crate::model::digest;
use crate::problem::About;
use crate::source::Described;

pub fn short_hash(text: &str) -> String {
    digest(text)[..12].to_owned()
}

pub fn about(
    parts: &Parts,
    panel: &Panel,
    described: Option<&Described>,
    inferred: Option<&Inferred>,
) -> About {
    let known = match parts.is_package() {
        true => "the package's tests",
        false => "the samples",
    };
    let origin = match inferred {
        Some(own) if own.is_learnt => "learnt from the validator".to_owned(),
        Some(own) if own.is_stated => "read from the statement".to_owned(),
        _ => format!("a guess from {known}"),
    };
    let indented = |own: &Described| own.text.lines().map(|line| format!("  {line}\n")).collect();
    let format: Option<String> = described.map(indented);
    let mut rules = match (&format, &parts.generator) {
        (Some(format), _) if parts.is_guessed() => format!(
            "# Input, as {}\n\n{format}",
            origin.replace("a guess", "guessed")
        ),
        (Some(format), _) => format!("# Input\n\n{format}"),
        (None, Some(generator)) => format!("# Input\n\nWhatever {} prints.\n", generator.name),
        (None, None) => {
            format!("# Input\n\nNo description fits {known}, so they are edited in place.\n")
        }
    };
    for own in &parts.subtasks {
        let narrowed: String = indented(&own.described);
        rules += &format!(
            "\n# Group {}, for {} points\n\n{narrowed}",
            own.name, own.points
        );
    }
    let mut preamble = panel.notes.clone();
    if parts.is_guessed() && parts.stated.is_none() {
        preamble.push(match &format {
            Some(format) => format!("this format is {origin}:\n{}", format.trim_end()),
            None => format!(
                "no description fits {known}, so they are mutated in place, and keep their sizes"
            ),
        });
    }
    let unread = inferred
        .filter(|_| !panel.is_validated)
        .map(|own| own.unread.clone())
        .unwrap_or_default();
    if !unread.is_empty() {
        preamble.push(format!(
            "these constraints were not understood, so an input may break them:\n  {}",
            unread.join("\n  ")
        ));
    }
    if let Some(tolerance) = panel.guessed_tolerance {
        preamble.push(format!("the samples' answers are real numbers, so real numbers in an output may be off by {tolerance:e}; --tolerance changes that"));
    }
    let unknown_limits = match inferred {
        Some(own) => own.unknown_limits.clone(),
        None if parts.stated.is_some() => parts
            .is_guess
            .then(|| "its description is marked as a guess".to_owned()),
        None => parts
            .generator
            .is_none()
            .then(|| format!("{known} do not show them")),
    };
    About {
        rules,
        knows_its_rules: parts.stated.is_some() || !panel.jury().validators.is_empty(),
        guess: described
            .filter(|_| parts.is_guessed())
            .map(|own| own.text.clone()),
        guessed_tolerance: panel.guessed_tolerance,
        unknown_limits: unknown_limits.filter(|_| parts.is_guessed()),
        unread,
        preamble,
        notes: parts.notes.clone(),
        place_hash: short_hash(&format!("{} {}", parts.name, parts.place)),
        is_one_group: parts.is_one_group,
        other_tolerance: other_tolerance(parts),
        missing_tests: parts.missing_tests,
        malformed_tests: parts.malformed_tests.clone(),
        has_no_validator: parts.stated.is_none()
            && parts.validators.is_empty()
            && !parts.lacks_a_validator,
        disagreements: inferred
            .map(|own| own.disagreements.clone())
            .unwrap_or_default(),
        ..About::default()
    }
}

/// Setters often allow somewhat more than they promise, since their own answers are rounded too.
fn other_tolerance(parts: &Parts) -> Option<String> {
    let has_one_rule =
        parts.is_package() && parts.checker.is_none() && parts.other_output_flags.is_empty();
    let stated = parts
        .statement
        .as_ref()?
        .tolerance
        .filter(|_| has_one_rule)?;
    let own = parts.comparison.tolerance().unwrap_or(0.0);
    (!(0.99..=10.1).contains(&(own / stated))).then(|| {
        format!("the statement allows an error of {stated:e}, but the package allows {own:e}")
    })
}
