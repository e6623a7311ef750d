//! The oracles for this crate's own readers.

use crate::corpus::Record;
use crate::model::Choices;

/// Checks that reading a corpus record does not panic, and that what is accepted round-trips.
pub fn record_holds(bytes: &[u8]) {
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

/// Checks that reading a `problem.toml` does not panic, nor reading the input after a NUL byte by it,
/// and that the cases it generates obey it.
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
pub fn guess_holds(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let examples: Vec<&str> = text.split('\0').collect();
    crate::format::in_place::mutate(examples[0], &examples, &mut Choices::seeded(0));
    inferred_holds(&examples, None);
}

/// Checks that reading a statement does not panic, and that what is made of it and its samples works like any description.
pub fn statement_holds(bytes: &[u8]) {
    if let Ok(statement) = crate::statement::Statement::read(&String::from_utf8_lossy(bytes)) {
        let samples = Vec::from_iter(statement.samples.iter().map(|(input, _)| input.as_str()));
        inferred_holds(&samples, Some(&statement));
    }
}

fn inferred_holds(examples: &[&str], statement: Option<&crate::statement::Statement>) {
    let evidence = crate::format::Evidence {
        examples,
        statement,
        ..Default::default()
    };
    if let Some(guess) = crate::format::infer(evidence) {
        let description = crate::format::parse(&guess.text).expect("a guess is a description");
        let reach = crate::format::survey(&description).unwrap_or_else(|illegal| {
            panic!(
                "nothing can be generated from this guess ({illegal}):\n{}",
                guess.text
            )
        });
        crate::format::exercise(&description, reach.generated, examples[0], 0);
    }
}

/// Checks that reading a package's settings does not panic.
pub fn package_holds(bytes: &[u8]) {
    crate::problems::folder::read_settings(&String::from_utf8_lossy(bytes));
}

/// Checks that scanning a user's source file, in any language, does not panic.
pub fn source_scans(bytes: &[u8]) {
    use crate::program::{java, language::Kind, mutants, source};
    let text = &String::from_utf8_lossy(bytes);
    let text = &*crate::model::files::unix_lines(text);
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
    crate::subject::external::local_file_line(text);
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
pub fn reply_holds(bytes: &[u8]) {
    if let Some(mut tape) = crate::source::tape_in_reply(&String::from_utf8_lossy(bytes)) {
        assert!(tape.iter().all(|entry| entry.draw.low <= entry.value));
        crate::model::tape::mutate(&mut tape, &mut crate::model::tape::Entropy::new(bytes, 0));
    }
}
