//! The oracles behind the fuzz targets. Each panics on a finding, as a fuzzer expects.

#[cfg(feature = "cli")]
mod readers;
mod tapes;
#[cfg(all(test, feature = "cli"))]
mod tests;

use counterspell_check::internal::corpus_root;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use self::readers::*;
#[doc(hidden)]
pub use self::tapes::{stored_value_round_trips, tape_holds};
use crate::adapter;
use crate::model::files::to_text;
use crate::model::input::{check_layout, parse_typed};
use crate::model::message::escape;
use crate::model::{Choices, Error, Lengths, Plan, Problem as Definition, Scale};
use crate::problem::{Problem, Trial};
use crate::search::{Hunt, Space};
use crate::subject::{Mismatch, Outcome, Purpose, SolverSubject, Subject};

/// The case that a fuzzer's bytes stand for.
pub(crate) fn trial_from_bytes<'a>(problem: &'a Problem, bytes: &[u8]) -> Result<Trial<'a>, Error> {
    decode(problem, bytes, &mut Choices::from_bytes(bytes))
}

fn decode<'a>(
    problem: &'a Problem,
    bytes: &[u8],
    choices: &mut Choices,
) -> Result<Trial<'a>, Error> {
    let mut plan = Plan::any(problem.source.shapes().len(), choices);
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
        trial = trial.mutated(choices).unwrap_or(trial);
    }
    Ok(trial)
}

/// Checks every optimized solver against the reference, on the case that `bytes` stand for.
///
/// # Panics
/// On a mismatch, after shrinking it and saving it in the crate's `corpus/`. Also if the problem has no solvers.
#[track_caller]
pub fn solvers_agree<P: Definition>(problem: &P, bytes: &[u8]) {
    #[expect(unsafe_code, reason = "the definition may borrow")]
    // SAFETY: It ends with this call, and an error holds no case.
    let adapted = unsafe {
        let mut adapted = adapter::borrowed(problem);
        for solver in &problem.solvers() {
            adapted.catalogue.solvers.push(adapter::solver::<P>(solver));
        }
        adapted
    };
    if let Err(error) = check_solvers(&adapted, bytes) {
        panic!("{error}");
    }
}

fn check_solvers(problem: &Problem, bytes: &[u8]) -> Result<(), Error> {
    let solvers = &problem.catalogue.solvers;
    if solvers.is_empty() {
        let name = &problem.name;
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
        if trial.objection()?.is_some() {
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

fn shrunk_report(subject: &dyn Subject, trial: &Trial, mismatch: &Mismatch) -> String {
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
pub fn input_round_trips<P: Definition>(problem: &P, bytes: &[u8]) {
    let Ok(Ok(parsed)) = to_text(bytes).map(|text| parse_typed(problem, &text)) else {
        return;
    };
    let exact = problem.write(&parsed.case);
    let again = parse_typed(problem, &exact).expect("what is written can be read");
    assert_eq!(problem.write(&again.case), exact);
    assert_eq!(
        check_layout(bytes, &exact).is_ok(),
        bytes == exact.as_bytes()
    );
}
