//! The oracles for this crate's own readers. Some are released, but none is of use to anyone else.

use crate::check::{Stored, from_ron, to_ron};
use crate::corpus::Record;
#[cfg(feature = "cli")]
use crate::model::Choices;

/// Checks that reading a corpus record does not panic, and that what is accepted round-trips.
pub fn record_round_trips(bytes: &[u8]) {
    let Ok(record) = Record::parse(bytes) else {
        return;
    };
    assert_eq!(
        record
            .text()
            .and_then(|text| Record::parse(text.as_bytes())),
        Ok(record)
    );
}

/// The same for a stored Rust value.
pub fn stored_value_round_trips(bytes: &[u8]) {
    type Value = Vec<(i128, Option<String>, Result<char, bool>)>;
    if let Ok(value) = Stored::parse(bytes).and_then(|stored| from_ron::<Value>(&stored.text)) {
        assert_eq!(
            to_ron(&value).and_then(|text| from_ron(&text)).ok(),
            Some(value)
        );
    }
}

/// Checks that reading a `problem.toml` does not panic, nor reading the input after a NUL byte by it,
/// and that the cases it generates obey it.
#[cfg(feature = "cli")]
pub fn description_holds(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (settings, input) = text.split_once('\0').unwrap_or((&text, ""));
    if let Ok(parsed) = crate::problems::folder::Settings::parse(settings)
        && let Some(parsed) = parsed.described
    {
        crate::format::exercise(
            &parsed.description,
            parsed.reach.generated,
            input,
            settings.len() as u64,
        );
    }
}

/// Checks that a description that is guessed from examples, which zero bytes part, reads them all and works like any other.
#[cfg(feature = "cli")]
pub fn guess_holds(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let examples: Vec<&str> = text.split('\0').collect();
    crate::format::in_place::mutate(examples[0], &examples, &mut Choices::seeded(0));
    if let Some(guess) = crate::format::infer(&examples) {
        let description = crate::format::parse(&guess).expect("a guess is a description");
        let reach = crate::format::survey(&description).expect("a guess can be generated from");
        crate::format::exercise(&description, reach.generated, examples[0], 0);
    }
}

/// Checks that reading a package's settings does not panic.
#[cfg(feature = "cli")]
pub fn package_holds(bytes: &[u8]) {
    crate::problems::folder::read_settings(&String::from_utf8_lossy(bytes));
}

/// Checks that scanning a user's source file, in any language, does not panic.
#[cfg(feature = "cli")]
pub fn source_scans(bytes: &[u8]) {
    use crate::program::{java, language::Kind, mutants, source};
    let text = &crate::model::files::decode(bytes);
    assert!(!java::java_names(text).file_stem.contains('/'));
    assert_eq!(
        source::without_coding_line(text).lines().count(),
        text.lines().count()
    );
    java::as_main_class(text);
    source::compiled_lines(text, text, "a.c");
    source::dependencies(text);
    source::is_python_2(text);
    crate::program::remainders::marked(text);
    source::included(text, "".as_ref());
    source::imported(text, "".as_ref());
    crate::subject::local_file_line(text);
    let kind = [Kind::Cpp, Kind::Python, Kind::Java][bytes.len() % 3];
    crate::program::literals(text, kind);
    let line_breaks = |text: &str| text.matches('\n').count();
    assert_eq!(
        line_breaks(&source::without_comments(text, kind)),
        line_breaks(text)
    );
    let edits = mutants::edits(text, kind);
    for edit in &edits {
        assert_ne!(&edit.applied_to(text), text);
    }
    mutants::Switched::write(text, kind, &edits);
}

/// Checks that reading an export's manifest does not panic, and that what is accepted round-trips.
#[cfg(feature = "cli")]
pub fn manifest_round_trips(bytes: &[u8]) {
    use crate::suite::export::Manifest;
    let Some(manifest) = Manifest::parse(bytes) else {
        return;
    };
    assert_eq!(
        manifest
            .text()
            .ok()
            .and_then(|text| Manifest::parse(text.as_bytes())),
        Some(manifest)
    );
}

/// Checks that any reply of a steered generator can be read, and its tape mutated.
#[cfg(feature = "cli")]
pub fn reply_holds(bytes: &[u8]) {
    if let Some(mut tape) = crate::problems::folder::tape_in_reply(&String::from_utf8_lossy(bytes))
    {
        assert!(tape.iter().all(|entry| entry.draw.low <= entry.value));
        crate::tape::mutate(&mut tape, &mut crate::tape::Entropy::new(bytes, 0));
    }
}
