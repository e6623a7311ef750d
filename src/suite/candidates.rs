//! The cases that a suite is chosen from, each with what it shows.

use foldhash::HashSet;

use super::spool::Held;
use crate::model::{Choices, Error, ErrorKind, Features, Gauge, Plan, Scale, Traced, digest};
use crate::problem::{Problem, Trial};
use crate::program::in_parallel;
use crate::search::traced_builds::Guidance;
use crate::search::{Lane, Pick, Space, Stream};

/// The blocks to choose from for each 60 tests, if the problem has features of its own.
const BLOCKS: usize = 12;
/// Otherwise, of the first so many blocks. The last of them is a guided one.
const BLOCKS_WITHOUT_FEATURES: usize = 3;

pub struct Candidate<'a> {
    pub held: Held<'a>,
    pub plan: Plan,
    pub marks: Vec<u64>,
    pub gauges: Vec<Gauge>,
    /// Whether its answer changes if one of its numbers does by 1.
    pub is_at_a_step: bool,
}

/// Distinct cases whose answers are beyond dispute, none of them a sample. So many `full_size` shapes come first.
pub fn candidates<'a>(
    problem: &'a Problem,
    seed: u64,
    count: usize,
    full_size: &[usize],
    jobs: usize,
) -> Result<Vec<Candidate<'a>>, Error> {
    let (plain, guidance) = (Space::new(problem)?, Guidance::of_reference(problem)?);
    let has_features = plain.has_observer;
    let stream = Stream::for_choosing_tests(&plain, seed);
    let generated = |shape: usize, scale: Scale, turn: usize| {
        let pick = plain.pick(
            Plan::new(shape, scale),
            &mut Choices::branch(!seed, turn as u64),
        )?;
        pick.ok().map(candidate).transpose().map(Option::flatten)
    };
    let turns: Vec<_> = full_size.iter().copied().enumerate().collect();
    let mut all: Vec<_> = in_parallel(jobs, &turns, |&(turn, shape)| {
        generated(shape, Scale::Largest, turn)
    })?
    .into_iter()
    .flatten()
    .collect();

    let blocks = if has_features {
        BLOCKS
    } else {
        BLOCKS_WITHOUT_FEATURES - 1
    };
    let blocks: Vec<u64> = (0..(blocks * count.div_ceil(60).min(20)) as u64).collect();
    let planned = in_parallel(jobs, &blocks, |&block| {
        let mut found = Vec::new();
        stream.each_pick(block, &mut |lane, pick| {
            let is_at_a_step = lane == Lane::Steps && pick.is_mutated;
            found.extend(candidate(pick)?.map(|own| Candidate {
                is_at_a_step,
                ..own
            }));
            Ok(())
        })?;
        // A block has few large cases, and a problem's extremes are among the wide ones.
        for shape in (0..plain.shapes).filter(|_| has_features) {
            found.extend(generated(
                shape,
                Scale::Wide,
                (block as usize + 1) * 4096 + shape,
            )?);
        }
        Ok(found)
    })?;
    all.extend(planned.into_iter().flatten());
    if !has_features {
        add_traces(problem, &guidance, seed, &mut all)?;
    }
    let mut seen: HashSet<String> = problem
        .samples()
        .iter()
        .map(|(_, sample)| digest(sample.input()))
        .collect();
    all.retain(|candidate| seen.insert(candidate.held.digest.clone()));
    Ok(all)
}

/// Adds the cases that a search guided by the reference finds, and gives each small case the branches that it takes there.
fn add_traces<'a>(
    problem: &'a Problem,
    guidance: &Guidance,
    seed: u64,
    all: &mut Vec<Candidate<'a>>,
) -> Result<(), Error> {
    let mut space = Space::new(problem)?;
    guidance.attach(&mut space);
    if space
        .guide
        .as_ref()
        .is_none_or(|guide| guide.probes.is_empty())
    {
        return Ok(());
    }
    let mut stream = Stream::for_choosing_tests(&space, seed);
    stream.start_from(problem.samples().into_iter().map(|(_, sample)| sample));
    stream.each_pick(BLOCKS_WITHOUT_FEATURES as u64 - 1, &mut |_, pick| {
        let Pick { trial, plan, .. } = pick;
        let trial = Trial::new(problem, trial.case);
        match candidate(Pick {
            trial,
            plan,
            is_mutated: true,
            features: Features::default(),
        }) {
            // The bounds for a slow reference are set with generated cases in mind, and a mutant may be harder.
            Err(error) if error.kind() == ErrorKind::TooSlow => {}
            found => all.extend(found?),
        }
        Ok(())
    })?;
    for candidate in all
        .iter_mut()
        .filter(|candidate| candidate.plan.scale <= Scale::Medium)
    {
        let features = space
            .traced_features(&[&*candidate.held.trial()?], &|| false)?
            .remove(0);
        let branches = features
            .marks
            .into_iter()
            .filter(|&mark| Traced::is_branch(mark));
        candidate.marks.extend(branches);
    }
    Ok(())
}

/// `None` if its answer is disputed.
fn candidate(pick: Pick) -> Result<Option<Candidate>, Error> {
    let Pick {
        trial,
        plan,
        mut features,
        ..
    } = pick;
    let problem = trial.problem;
    if let Some(observe_slips) = &problem.catalogue.observe_slips {
        observe_slips(&trial.case, &mut features);
    }
    features.mark(
        "shape",
        &[plan.shape, plan.scale.max(Scale::Small) as usize],
    );
    // For a large case, the reference is not worth waiting for until the case is chosen.
    let answer = match problem.catalogue.solvers.last() {
        _ if plan.scale <= Scale::Medium => Some(trial.required_answer()?.to_owned()),
        fastest => fastest.map(|solver| solver.answer(&trial.case)),
    };
    if let Some(answer) = &answer {
        if problem.jury.comparison.is_disputed(answer) {
            return Ok(None);
        }
        // Cases with one answer, such as those with an unreachable goal, must not fill the suite.
        let hash = answer
            .bytes()
            .fold(0usize, |hash, byte| (hash * 31 + usize::from(byte)) % 251);
        features.mark("answer", &[hash]);
    }
    features.marks.sort_unstable();
    features.marks.dedup();
    Ok(Some(Candidate {
        held: Held::unanswered(trial)?,
        plan,
        marks: features.marks,
        gauges: features.gauges,
        is_at_a_step: false,
    }))
}
