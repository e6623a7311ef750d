//! Shows that a reference and a checker do their jobs, before any program is passed on their word.

use std::time::Duration;

use super::panel::Panel;
use crate::jury::programs::JuryProgram;
use crate::model::{Case, Choices, Error, Plan, Scale};
use crate::problem::{Problem, Trial};
use crate::program::Mode;

/// A reference gets up to so many inputs to show that it reads and prints. The first is usually enough.
const INPUTS_FOR_A_REFERENCE: usize = 150;
const INPUTS_FOR_A_CHECKER: usize = 8;
const PATIENCE: Duration = Duration::from_millis(500);

/// `has_passed_a_sample` says that the reference has printed a sample's answer.
pub fn prove(problem: &Problem, panel: &Panel, has_passed_a_sample: bool) -> Result<(), Error> {
    if let Some(reference) = panel.reference.as_ref().filter(|_| !has_passed_a_sample) {
        prove_reference(
            reference.chosen(),
            cases(problem).take(INPUTS_FOR_A_REFERENCE),
        )?;
    }
    let Some(checker) = &panel.checker else {
        return Ok(());
    };
    // A package's checker need only work on the package's own tests.
    let own = problem
        .samples()
        .len()
        .max(usize::from(!problem.is_package()));
    let answered = || {
        cases(problem)
            .take(INPUTS_FOR_A_CHECKER)
            .filter(|case| has_answer(problem, case))
    };
    for case in answered().take(own) {
        if let Some(answer) = case.known_answer() {
            checker.check_answer(case.text(), answer)?;
        }
    }
    problem.jury.check_on_junk(answered())
}

/// The samples, and then generated cases. A source that fails here fails again in the search, which says why.
fn cases(problem: &Problem) -> impl Iterator<Item = Case> {
    let (shapes, mut choices) = (problem.source.shapes().len(), Choices::seeded(0));
    let generated = (0..INPUTS_FOR_A_REFERENCE).map_while(move |turn| {
        let scale = if turn % 3 == 2 {
            Scale::Medium
        } else {
            Scale::Small
        };
        Trial::legal(problem, Plan::new(turn % shapes, scale), &mut choices)
            .ok()?
            .ok()
    });
    let samples = problem.samples().into_iter().map(|(_, trial)| trial);
    samples.chain(generated).map(|trial| trial.case)
}

fn has_answer(problem: &Problem, case: &Case) -> bool {
    let mut reference = problem.jury.reference.iter();
    case.known_answer().is_some() || reference.all(|own| own.answer_some(&[case], PATIENCE).is_ok())
}

fn prove_reference(
    reference: &JuryProgram,
    cases: impl Iterator<Item = Case>,
) -> Result<(), Error> {
    let (mut reads, mut prints, mut first) = (false, false, None);
    let mut has_other_input = false;
    for case in cases {
        let mut job = reference.job(case.text())?;
        job.caps.cpu = PATIENCE;
        let run = reference.program()?.run(&job, Mode::Warm)?;
        // The search meets a crash or a slow run too, and says more about it.
        if !run.end.is_success() || run.lost_a_thread() {
            return Ok(());
        }
        let (input, output) = first.get_or_insert_with(|| (case.clone(), run.stdout.clone()));
        has_other_input |= input.text() != case.text();
        // To map the input into memory leaves no sign of reading, but then the outputs differ.
        reads |= run.read_input || *output != run.stdout;
        prints |= !run.stdout.trim().is_empty();
        if reads && prints {
            return Ok(());
        }
    }
    let flaw = match reads {
        _ if !has_other_input => return Ok(()),
        true => "prints nothing for any input that was tried",
        false => "never reads its standard input",
    };
    Err(Error::new(format!(
        "the reference {} {flaw}, so it gives no answers to compare with. If it opens a local file, remove that line; \
         if the problem names its files, give --input-file and --output-file",
        reference.file.name
    )))
}
