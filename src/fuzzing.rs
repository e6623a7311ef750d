//! The oracles behind the fuzz targets. Each panics on a finding, as a fuzzer expects.

use crate::check::{Stored, corpus_root, from_ron, to_ron};
use crate::corpus::Record;
use crate::model::input::{check_layout, parse};
use crate::model::message::escape;
use crate::model::{Choices, Error, Lengths, Plan, Problem, Scale, Trial};
use crate::search::{Hunt, Space};
use crate::subject::{Mismatch, Outcome, Purpose, SolverSubject, Subject};

/// The case that a fuzzer's bytes stand for.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn trial_from_bytes<'a, P: Problem>(
    problem: &'a P,
    bytes: &[u8],
) -> Result<Trial<'a, P>, Error> {
    decode(problem, bytes, &mut Choices::from_bytes(bytes))
}

fn decode<'a, P: Problem>(
    problem: &'a P,
    bytes: &[u8],
    choices: &mut Choices,
) -> Result<Trial<'a, P>, Error> {
    let mut plan = Plan::any(problem.shapes().len(), choices);
    // A fuzzer keeps every large case for its coverage, and would then spend all its time on their mutants.
    // So a large scale also needs a lucky checksum, which most mutations lose.
    let odds = [1, 1, 8, 8, 64, 64][plan.scale as usize];
    if !bytes
        .iter()
        .map(|&byte| usize::from(byte))
        .sum::<usize>()
        .is_multiple_of(odds)
    {
        plan.scale = Scale::Small;
    }
    let mut trial = Trial::generate(problem, plan, choices)?;
    while choices.chance(40) {
        if let Some(case) = problem.mutate(trial.case(), choices) {
            trial = Trial::new(problem, case);
        }
    }
    Ok(trial)
}

/// Checks every optimized solver against the reference, on the case that `bytes` stand for.
///
/// # Panics
/// On a mismatch, after shrinking it and saving it in the crate's `corpus/`. Also if the problem has no solvers.
#[track_caller]
pub fn solvers_agree<P: Problem>(problem: &P, bytes: &[u8]) {
    if let Err(error) = check_solvers(problem, bytes) {
        panic!("{error}");
    }
}

fn check_solvers<P: Problem>(problem: &P, bytes: &[u8]) -> Result<(), Error> {
    let solvers = problem.solvers();
    if solvers.is_empty() {
        let name = problem.name();
        return Err(Error::new(format!(
            "{name} has no solvers, so nothing is checked: return them from `Problem::solvers`"
        )));
    }
    let choices = &mut Choices::from_bytes(bytes);
    let mut trials = vec![decode(problem, bytes, choices)?];
    if choices.lengths == Lengths::SomeLeftOut {
        trials.push(decode(
            problem,
            bytes,
            &mut Choices::opening_with(bytes, 0),
        )?);
    }
    for trial in &trials {
        if problem.objection(trial.case())?.is_some() {
            continue;
        }
        for subject in solvers.iter().map(SolverSubject) {
            if let Outcome::Failed(mismatch) = subject.test(trial, Purpose::Replay)? {
                return Err(Error::new(shrunk_report(&subject, trial, &mismatch)));
            }
        }
    }
    Ok(())
}

fn shrunk_report<P: Problem>(
    subject: &dyn Subject<P>,
    trial: &Trial<P>,
    mismatch: &Mismatch,
) -> String {
    let hunt = Hunt::new().corpus(corpus_root(true));
    let found =
        Space::reading_back(trial.problem).and_then(|space| hunt.shrink(&space, subject, trial));
    let why = match found.map(|found| found.report) {
        Ok(report) if report.counterexample.is_some() => {
            return format!(
                "{report}A test replays it with `Hunt::new().corpus(\"corpus\").run(..)`."
            );
        }
        Ok(_) => "it did not fail again".to_owned(),
        Err(error) => error.to_string(),
    };
    let (name, detail, input) = (subject.name(), &mismatch.detail, trial.input());
    escape(&format!(
        "{name}: {detail}\ninput:\n{input}It was not shrunk or saved: {why}"
    ))
}

/// Checks that reading `bytes` does not panic, and that what is accepted survives writing and reading again.
pub fn input_round_trips<P: Problem>(problem: &P, bytes: &[u8]) {
    let Ok(parsed) = parse(problem, bytes) else {
        return;
    };
    let exact = problem.write(&parsed.case);
    let again = parse(problem, exact.as_bytes()).expect("what is written can be read");
    assert_eq!(problem.write(&again.case), exact);
    assert_eq!(
        check_layout(bytes, &exact).is_ok(),
        bytes == exact.as_bytes()
    );
}

// The oracles below test this crate's own readers. They are released, but of no use to anyone else.

/// The same for a corpus record.
#[doc(hidden)]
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
#[doc(hidden)]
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
#[doc(hidden)]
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
#[doc(hidden)]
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
#[doc(hidden)]
pub fn package_holds(bytes: &[u8]) {
    crate::problems::folder::read_settings(&String::from_utf8_lossy(bytes));
}

/// Checks that scanning a user's source file, in any language, does not panic.
#[cfg(feature = "cli")]
#[doc(hidden)]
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
#[doc(hidden)]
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
