//! Which candidates kill which mutants of the reference. A mutant that few of them kill stands for a subtle mistake.

use std::time::{Duration, Instant};

use super::candidates::Candidate;
use crate::jury::Disputes;
use crate::model::{Choices, Error, Features, Scale, Verdict};
use crate::probe::mutants::MutantJudge;
use crate::problem::Problem;
use crate::program::language::Kind;
use crate::program::mutants::{Edit, Mutable, Mutants};
use crate::program::{Options, in_parallel, packaged};

/// A longer input or a slower run is too dear to give to every mutant.
const LONGEST: usize = 8 << 10;
const SLOWEST: Duration = Duration::from_millis(50);
/// The work is bounded by counts, so that the suite seldom depends on the machine. This is for a very slow reference.
const MOST_TIME: Duration = Duration::from_secs(40);
/// A mutant that so many cases have killed, and at least one in five, would be killed by any suite.
const EASY_KILLS: usize = 8;

/// How many mutants are run on how many cases, in a language.
fn amounts(kind: Kind) -> (usize, usize) {
    match kind {
        Kind::Python => (150, 300),
        Kind::Java => (80, 80),
        _ => (400, 1000),
    }
}

/// Takes `most` of them at random, and keeps their order.
fn sample<T>(items: &mut Vec<T>, most: usize, choices: &mut Choices) {
    while items.len() > most {
        items.remove(choices.below(items.len()));
    }
}

/// The mutants of the reference, if it can have any. Those with a build of their own would mostly need large cases.
pub fn reference_mutants(problem: &Problem, seed: u64) -> Result<Option<MutantJudge>, Error> {
    let Some(file) = problem
        .jury
        .reference_file()
        .filter(|file| Mutable::suits(&file.path))
    else {
        return Ok(None);
    };
    let source = Mutable::read(
        &file.path,
        &packaged::options_for(file, &Options::for_jury(problem.limits)),
    )?;
    let mut edits: Vec<Edit> = source.edits();
    edits.retain(|edit| !edit.needs_own_build() && !edit.is_harmless());
    sample(
        &mut edits,
        amounts(source.kind()).0,
        &mut Choices::seeded(seed),
    );
    Ok(Some(MutantJudge {
        mutants: Mutants::build(source, edits, false)?,
        disputes: Disputes::Pass,
    }))
}

/// Gives each candidate a mark for each hard mutant that it kills. Says whether no case was left out for time.
pub fn add_kills(
    judge: &MutantJudge,
    candidates: &mut [Candidate],
    seed: u64,
    jobs: usize,
) -> Result<bool, Error> {
    let (choices, deadline) = (&mut Choices::seeded(seed), Instant::now() + MOST_TIME);
    let is_light = |candidate: &Candidate| {
        candidate.plan.scale <= Scale::Medium && candidate.held.input.len() <= LONGEST
    };
    let mut indices: Vec<usize> = (0..candidates.len())
        .filter(|&index| is_light(&candidates[index]))
        .collect();
    indices.sort_by_cached_key(|_| choices.below(1 << 30));
    indices.truncate(amounts(judge.mutants.original.kind()).1);
    let cases = in_parallel(jobs, &indices, |&index| {
        if Instant::now() > deadline {
            return Ok(None);
        }
        let case = judge.baseline(candidates[index].held.trial()?.into_owned(), SLOWEST)?;
        Ok((case.usual.verdict == Verdict::Accepted).then_some((index, case)))
    })?;
    let has_all_cases = cases.iter().all(Option::is_some);
    let (indices, cases): (Vec<usize>, Vec<_>) = cases
        .iter()
        .flatten()
        .map(|(index, case)| (*index, case))
        .unzip();

    let mutants: Vec<usize> = (0..judge.mutants.edits.len()).collect();
    let verdicts = in_parallel(jobs, &mutants, |&mutant| {
        let (mut runs, mut kills, mut unanswered) = (0, 0, 0);
        judge.verdicts(mutant, &cases, |verdict| {
            runs += 1;
            kills += usize::from(verdict != Verdict::Accepted);
            unanswered += usize::from(!verdict.is_on_output());
            let is_easy = kills >= EASY_KILLS && 5 * kills >= runs;
            // A run that hangs costs as much as a thousand others.
            !is_easy && unanswered < 3 && Instant::now() < deadline
        })
    })?;
    for (mutant, verdicts) in verdicts
        .iter()
        .enumerate()
        .filter(|(_, verdicts)| verdicts.len() == cases.len())
    {
        for (&index, _) in indices
            .iter()
            .zip(verdicts)
            .filter(|&(_, &verdict)| verdict == Verdict::WrongAnswer)
        {
            candidates[index]
                .marks
                .push(Features::key("mutant", &[mutant]));
        }
    }
    Ok(has_all_cases && Instant::now() < deadline)
}
