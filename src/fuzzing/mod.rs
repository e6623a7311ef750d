//! The oracles behind the fuzz targets. Each panics on a finding, as a fuzzer expects.

mod readers;
mod tapes;
#[cfg(all(test, feature = "cli"))]
mod tests;

#[doc(hidden)]
pub use self::{readers::*, tapes::tape_holds};
use crate::check::corpus_root;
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
