//! The cases that a suite is chosen from, each with what it shows.

use std::time::Duration;

use foldhash::HashSet;

use super::spool::Held;
use crate::model::{
    Choices, Error, ErrorKind, Features, Gauge, Plan, Scale, Traced, bucket, digest,
};
use crate::problem::{Problem, Trial};
use crate::program::in_parallel;
use crate::search::traced_builds::Guidance;
use crate::search::{Lane, Pick, Space, Stream};

/// The blocks to choose from for each 60 tests, if the problem has features of its own.
const BLOCKS: usize = 12;
/// Otherwise, of the first so many blocks. The last of them is a guided one.
const BLOCKS_WITHOUT_FEATURES: usize = 3;

/// So many cases are drawn for each test at full size, if the reference answers those within this time.
const DRAWS_AT_FULL_SIZE: usize = 3;
const QUICK: Duration = Duration::from_millis(300);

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
    let mut all = Vec::new();
    for draw in 0..if has_features { 1 } else { DRAWS_AT_FULL_SIZE } {
        let turns = Vec::from_iter((draw * full_size.len()..).zip(full_size));
        let drawn = in_parallel(jobs, &turns, |&(turn, &shape)| {
            match generated(shape, Scale::Largest, turn) {
                Err(error) if draw > 0 && error.kind() == ErrorKind::TooSlow => Ok(None),
                found => found,
            }
        })?;
        all.extend(drawn.into_iter().flatten());
        if problem.jury.required_reference()?.slowest() > QUICK {
            break;
        }
    }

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
    // A built-in problem's reference is not worth waiting for on a large case, until that is chosen.
    let solver = problem
        .catalogue
        .solvers
        .last()
        .filter(|_| plan.scale > Scale::Medium);
    let answer = match solver {
        Some(fastest) => fastest.answer(&trial.case),
        None => trial.required_answer()?.to_owned(),
    };
    if problem.jury.comparison.is_disputed(&answer) {
        return Ok(None);
    }
    // Cases with one answer, such as those with an unreachable goal, must not fill the suite.
    let hash = answer
        .bytes()
        .fold(0usize, |hash, byte| (hash * 31 + usize::from(byte)) % 251);
    features.mark("answer", &[hash]);
    if plan.scale > Scale::Medium && solver.is_none() {
        observe_large_answer(&answer, &mut features);
    }
    features.marks.sort_unstable();
    features.marks.dedup();
    Ok(Some(Candidate {
        held: if solver.is_some() {
            Held::unanswered(trial)?
        } else {
            Held::answered(trial)?
        },
        plan,
        marks: features.marks,
        gauges: features.gauges,
        is_at_a_step: false,
    }))
}

/// A large case is too dear to trace. But what piles up in a program, such as a sum or a depth, mostly shows in its answer.
fn observe_large_answer(answer: &str, features: &mut Features) {
    let tokens = HashSet::from_iter(answer.split_ascii_whitespace());
    features.gauge("different values in the answer", tokens.len());
    for number in tokens
        .into_iter()
        .filter_map(|token| token.parse::<f64>().ok())
    {
        let (is_negative, size) = (number < 0.0, number.abs() as usize);
        features.mark("size of a value", &[is_negative.into(), bucket(size)]);
        features.gauge(
            if is_negative {
                "distance below 0 in the answer"
            } else {
                "value in the answer"
            },
            size,
        );
    }
}
