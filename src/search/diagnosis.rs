//! Names a failure, if the subject does exactly what one catalogued mistake does.

use std::time::{Duration, Instant};

use crate::model::{Choices, Error, Mistake, Plan, Problem, Ruling, Scale, Verdict, legal_case, same_tokens};
use crate::subject::Subject;

const PROBES: usize = 40;
const CANDIDATES: usize = 1500;
/// Cases heavier than this would make a slow program's diagnosis take longer than its hunt.
const HEAVIEST: f64 = 0.02;
/// After this long, a program that keeps hanging gets no more probes.
const PATIENCE_WITH_HANGS: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
pub struct Likeness {
    pub name: &'static str,
    pub about: &'static str,
    pub hint: &'static str,
    pub probes: usize,
}

#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// The mistakes that the subject matched on every probe. Often none.
    pub matches: Vec<Likeness>,
    pub catalogued: usize,
}

type Output = Result<String, Verdict>;

fn output_of<C>(mistake: &Mistake<C>, case: &C) -> Output {
    mistake.answer(case).map_err(|crash| crash.verdict)
}

/// Whether a subject that gave `seen` may be one that gives `model`. It may also take a disputed reading,
/// but a plainly right answer is no reading of a wrong one.
fn is_like<P: Problem>(problem: &P, case: &P::Case, model: &Output, seen: &Output) -> Result<bool, Error> {
    Ok(match (model, seen) {
        (Ok(model), Ok(seen)) => match problem.check(case, model, seen)? {
            Ruling::Disputed(_) => !same_tokens(&problem.answer(case)?, seen),
            ruling => !ruling.is_wrong(),
        },
        _ => model == seen,
    })
}

/// `seen` is what the subject made of `counterexample`. `None` if the problem has no catalogue.
pub fn diagnose<P: Problem>(
    problem: &P,
    subject: &dyn Subject<P>,
    counterexample: &P::Case,
    seen: &Output,
) -> Result<Option<Diagnosis>, Error> {
    let catalogue = problem.mistakes();
    let (mut matches, mut candidates) = (Vec::new(), Vec::new());
    for suspect in &catalogue {
        if !is_like(problem, counterexample, &output_of(suspect, counterexample), seen)? {
            continue;
        }
        if candidates.is_empty() {
            candidates = candidate_probes(problem, counterexample)?;
        }
        if let Some(probes) =
            matching_probes(problem, subject, suspect, &choose_probes(problem, suspect, &catalogue, &candidates)?)?
        {
            matches.push(Likeness { name: suspect.name, about: suspect.about, hint: suspect.hint, probes });
        }
    }
    Ok((!catalogue.is_empty()).then_some(Diagnosis { matches, catalogued: catalogue.len() }))
}

/// How many probes were run, if the subject matched `suspect` on all of them.
fn matching_probes<P: Problem>(
    problem: &P,
    subject: &dyn Subject<P>,
    suspect: &Mistake<P::Case>,
    probes: &[&P::Case],
) -> Result<Option<usize>, Error> {
    let (mut run, mut hanging) = (0, Duration::ZERO);
    for probe in probes {
        let (model, started) = (output_of(suspect, probe), Instant::now());
        let hangs = model == Err(Verdict::TimeLimit);
        if hangs && hanging > PATIENCE_WITH_HANGS {
            continue;
        }
        if !is_like(problem, probe, &model, &subject.output(problem, probe)?)? {
            return Ok(None);
        }
        hanging += started.elapsed() * u32::from(hangs);
        run += 1;
    }
    Ok(Some(run))
}

/// Fresh cases, with mutants of the counterexample between them for faults that fresh cases seldom show.
fn candidate_probes<P: Problem>(problem: &P, counterexample: &P::Case) -> Result<Vec<P::Case>, Error> {
    let (choices, shapes) = (&mut Choices::seeded(0), problem.shapes().len());
    let mut cases = Vec::new();
    for turn in 0..CANDIDATES {
        let scale = if turn % 50 == 0 { Scale::Wide } else { choices.pick(&[Scale::Tiny, Scale::Small, Scale::Small]) };
        cases.extend(legal_case(problem, Plan { shape: choices.below(shapes), scale }, choices)?.ok());
        if turn % 10 == 0 {
            cases.extend(problem.mutate(counterexample, choices));
        }
    }
    let heaviest = HEAVIEST.max(2.0 * problem.load(counterexample));
    cases.retain(|case| problem.load(case) <= heaviest);
    Ok(cases)
}

/// For each other mistake a case that tells it from `suspect`; then cases that `suspect` gets wrong; then any.
fn choose_probes<'a, P: Problem>(
    problem: &P,
    suspect: &Mistake<P::Case>,
    catalogue: &[Mistake<P::Case>],
    candidates: &'a [P::Case],
) -> Result<Vec<&'a P::Case>, Error> {
    let outputs: Vec<Output> = candidates.iter().map(|case| output_of(suspect, case)).collect();
    let mut chosen: Vec<usize> = Vec::new();
    for rival in catalogue.iter().filter(|rival| rival.name != suspect.name) {
        let tells = |&index: &usize| output_of(rival, &candidates[index]) != outputs[index];
        if !chosen.iter().any(tells) {
            chosen.extend((0..candidates.len()).find(tells));
        }
    }
    for (index, case) in candidates.iter().enumerate() {
        if chosen.len() < PROBES * 3 / 4 && !chosen.contains(&index) && outputs[index] != Ok(problem.answer(case)?) {
            chosen.push(index);
        }
    }
    let rest: Vec<usize> = (0..candidates.len()).filter(|index| !chosen.contains(index)).take(PROBES).collect();
    Ok(chosen.into_iter().chain(rest).take(PROBES).map(|index| &candidates[index]).collect())
}
