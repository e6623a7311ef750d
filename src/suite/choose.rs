//! Chooses a judge's tests. All that is known of the candidates is put to one set cover, which `cover.rs` explains.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::candidates::{Candidate, candidates};
use super::kills::{add_kills, reference_mutants};
use super::spool::Held;
use super::test::{KILLS_WANTED, Reason, Suite, Test};
use crate::model::{Error, ErrorKind, Features, Mistake, Plan, Scale};
use crate::problem::{Problem, Trial};
use crate::program::{both, in_parallel};
use crate::search::cover::{Need, Worth, cover};
use crate::search::{Hunt, Space};
use crate::subject::fails_for_a_judge;

/// A case with a greater load is too dear to give to every known mistake.
const HEAVIEST: f64 = 0.003;

/// What is left of a mark's worth after one more test has it.
const REPEAT_WORTH: f64 = 0.6;

pub struct Chooser<'a> {
    problem: &'a Problem,
    seed: u64,
    count: usize,
    jobs: usize,
    candidates: Vec<Candidate<'a>>,
    /// The most important first.
    needs: Vec<(Need, Reason)>,
    /// For each known mistake, the candidates that it is known to fail.
    failed_by: Vec<Vec<usize>>,
    notes: Vec<String>,
}

/// Each kind of mark is worth the same in all, so that a kind with many does not crowd out one with few.
fn by_kind(marks: &[Vec<u64>]) -> impl Fn(u64) -> f64 + use<> {
    let mut sizes = BTreeMap::<u64, f64>::new();
    for mark in HashSet::from_iter(marks.iter().flatten()) {
        *sizes.entry(Features::kind_of(*mark)).or_default() += 1.0;
    }
    move |mark| 1.0 / sizes[&Features::kind_of(mark)]
}

/// The shapes that get a test at full size: two fifths of the suite if they are worst cases, and else a fifth.
fn full_size_shapes(space: &Space, count: usize) -> Vec<usize> {
    let worst = space
        .worst_cases
        .iter()
        .copied()
        .take((count * 2).div_ceil(5));
    let others = (0..space.shapes)
        .cycle()
        .take(count.div_ceil(5).saturating_sub(worst.len()));
    worst.chain(others).collect()
}

impl<'a> Chooser<'a> {
    /// Gathers the evidence for a suite of at most `count` tests, none of them a sample.
    pub fn new(problem: &'a Problem, seed: u64, count: usize) -> Result<Self, Error> {
        if !problem.has_reference() {
            return Err(Error::new(
                "test data needs answers: add `reference = \"FILE\"` to problem.toml",
            ));
        }
        let (jobs, full_size) = (
            Hunt::new().jobs,
            full_size_shapes(&Space::new(problem)?, count),
        );
        let (mutants, candidates) = both(
            || reference_mutants(problem, seed),
            || candidates(problem, seed, count, &full_size, jobs),
        );
        let (mut candidates, mut notes) = (candidates?, Vec::new());
        if candidates.is_empty() {
            return Err(Error::new(
                "no legal case could be generated: the validator rejects them all",
            ));
        }
        match mutants {
            Ok(Some(judge)) if !add_kills(&judge, &mut candidates, seed, jobs)? => notes.push(
                "the reference is too slow to run its mutants on every case, so another run may choose other tests".to_owned(),
            ),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => notes.push(format!("no mutants helped to choose the tests: {error}")),
            Ok(_) => {}
        }
        let mut chooser = Self {
            problem,
            seed,
            count,
            jobs,
            candidates,
            needs: Vec::new(),
            failed_by: Vec::new(),
            notes,
        };
        chooser.add_limits(full_size.len());
        chooser.failed_by = in_parallel(jobs, &problem.catalogue.mistakes, |mistake| {
            chooser.failures_of(mistake)
        })?;
        Ok(chooser)
    }

    fn of_scales(&self, scales: &[Scale]) -> Vec<usize> {
        (0..self.candidates.len())
            .filter(|&index| scales.contains(&self.candidates[index].plan.scale))
            .collect()
    }

    fn add_limits(&mut self, full_size: usize) {
        let all = &self.candidates;
        let slowest = |scale| {
            self.of_scales(&[scale])
                .into_iter()
                .max_by(|&a, &b| all[a].held.load.total_cmp(&all[b].held.load))
        };
        let mut single = vec![
            (slowest(Scale::Largest), Reason::SlowestOfAll),
            (
                (0..all.len()).min_by_key(|&index| &all[index].held.size),
                Reason::Smallest,
            ),
            (slowest(Scale::Wide), Reason::SlowestWide),
        ];
        let mut records: BTreeMap<&str, (u64, usize)> = BTreeMap::new();
        for (index, candidate) in all.iter().enumerate() {
            for gauge in &candidate.gauges {
                let record = records.entry(gauge.name).or_insert((0, index));
                *record = (gauge.value, index).max(*record);
            }
        }
        single.extend(
            records
                .into_iter()
                .map(|(gauge, (value, index))| (Some(index), Reason::Extreme { gauge, value })),
        );
        let mut needs: Vec<_> = single
            .into_iter()
            .map(|(case, reason)| {
                (
                    Need {
                        cases: Vec::from_iter(case),
                        times: 1,
                    },
                    reason,
                )
            })
            .collect();
        needs.push((
            Need {
                cases: self.of_scales(&[Scale::Largest]),
                times: full_size,
            },
            Reason::FullSize(""),
        ));
        let at_steps = (0..all.len())
            .filter(|&index| all[index].is_at_a_step)
            .collect();
        needs.push((
            Need {
                cases: at_steps,
                times: self.count / 10,
            },
            Reason::AtAStep,
        ));
        self.needs = needs;
    }

    /// Light cases are all tried. Heavier ones are tried only while the mistake has too few.
    fn failures_of(&self, mistake: &Mistake) -> Result<Vec<usize>, Error> {
        let mut by_load: Vec<usize> = (0..self.candidates.len()).collect();
        by_load.sort_by(|&a, &b| {
            self.candidates[a]
                .held
                .load
                .total_cmp(&self.candidates[b].held.load)
        });
        let mut failed = Vec::new();
        for index in by_load {
            let held = &self.candidates[index].held;
            if held.load > HEAVIEST && failed.len() >= KILLS_WANTED {
                break;
            }
            if fails_for_a_judge(mistake, &*held.trial()?)? {
                failed.push(index);
            }
        }
        Ok(failed)
    }

    /// The candidates in the cover, with why. The catalogue counts only if `sees_catalogue`.
    fn chosen(&self, sees_catalogue: bool) -> Vec<(usize, Reason)> {
        let mut marks: Vec<Vec<u64>> = self
            .candidates
            .iter()
            .map(|candidate| candidate.marks.clone())
            .collect();
        let (mut needs, mut reasons): (Vec<_>, Vec<_>) = self.needs.iter().cloned().unzip();
        let mistakes = if sees_catalogue {
            &self.problem.catalogue.mistakes[..]
        } else {
            &[]
        };
        for (number, (mistake, failed)) in mistakes.iter().zip(&self.failed_by).enumerate() {
            failed
                .iter()
                .for_each(|&index| marks[index].push(Features::key("mistake", &[number])));
            needs.push(Need {
                cases: failed.clone(),
                times: KILLS_WANTED,
            });
            reasons.push(Reason::Mistake(mistake.name));
        }
        // The user's own wrong programs get their tests even beyond the count.
        let pinned = reasons
            .iter()
            .filter(|reason| matches!(reason, Reason::Against(_)))
            .count();
        let shapes = self.problem.source.shapes();
        let with_reason = |(index, need): (usize, Option<usize>)| {
            let Plan { shape, scale, .. } = self.candidates[index].plan;
            let shape = shapes.get(shape).map_or("", |shape| shape.name);
            match need.map(|need| reasons[need].clone()) {
                Some(Reason::FullSize(_)) => (index, Reason::FullSize(shape)),
                Some(reason) => (index, reason),
                None => (index, Reason::Coverage { scale, shape }),
            }
        };
        let worth = Worth {
            at_first: &by_kind(&marks),
            after_a_case: REPEAT_WORTH,
        };
        cover(&needs, &marks, &worth, self.count.max(pinned))
            .into_iter()
            .map(with_reason)
            .collect()
    }

    /// The cases that the suite would have now, the smallest first.
    pub(super) fn cases(&self) -> Vec<&Held<'a>> {
        let mut cases: Vec<_> = self
            .chosen(true)
            .into_iter()
            .map(|(index, _)| &self.candidates[index].held)
            .collect();
        cases.sort_by_cached_key(|held| held.sort_key());
        cases
    }

    /// From now on the suite has this case, since the wrong program in `file` fails it.
    pub(super) fn insist_on(&mut self, trial: Trial<'a>, file: &str) -> Result<(), Error> {
        let held = Held::unanswered(trial)?;
        let known = self
            .candidates
            .iter()
            .position(|candidate| candidate.held.digest == held.digest);
        let index = known.unwrap_or(self.candidates.len());
        if known.is_none() {
            let plan = Plan::new(0, Scale::Small);
            self.candidates.push(Candidate {
                held,
                plan,
                marks: Vec::new(),
                gauges: Vec::new(),
                is_at_a_step: false,
            });
        }
        self.needs.insert(
            0,
            (
                Need {
                    cases: vec![index],
                    times: 1,
                },
                Reason::Against(file.to_owned()),
            ),
        );
        Ok(())
    }

    /// How many known mistakes the suite would catch if it were chosen with no sight of them.
    fn caught_blind(&self) -> Result<usize, Error> {
        let mistakes = &self.problem.catalogue.mistakes;
        if mistakes.is_empty() {
            return Ok(0);
        }
        let (blind, mut caught) = (self.chosen(false), 0);
        for (mistake, failed) in mistakes.iter().zip(&self.failed_by) {
            let mut is_caught = blind.iter().any(|(index, _)| failed.contains(index));
            for held in blind.iter().map(|&(index, _)| &self.candidates[index].held) {
                // Only a heavy case may not have been tried yet.
                is_caught = is_caught
                    || (held.load > HEAVIEST && fails_for_a_judge(mistake, &*held.trial()?)?);
            }
            caught += usize::from(is_caught);
        }
        Ok(caught)
    }

    pub fn suite(self) -> Result<Suite<'a>, Error> {
        let mistakes = &self.problem.catalogue.mistakes;
        let mut tests = in_parallel(self.jobs, &self.chosen(true), |(index, reason)| {
            Test::checked(
                self.candidates[*index].held.trial()?.into_owned(),
                reason.clone(),
            )
        })?;
        tests.sort_by_cached_key(|test| test.held.sort_key());
        for (index, test) in tests.iter_mut().enumerate() {
            test.name = (index + 1).to_string();
        }
        let mistakes = mistakes.iter().map(|mistake| mistake.name).collect();
        let mut suite = Suite {
            seed: self.seed,
            tests,
            groups: None,
            mistakes,
            caught_blind: self.caught_blind()?,
            notes: self.notes,
        };
        let short: Vec<&str> = suite
            .mistakes
            .iter()
            .copied()
            .filter(|name| suite.kills(name) < KILLS_WANTED)
            .collect();
        if !short.is_empty() {
            let names = short.join(", ");
            suite.notes.push(format!(
                "fewer than {KILLS_WANTED} tests catch {names}; a larger --count has room for more"
            ));
        }
        Ok(suite)
    }
}

#[test]
fn a_kind_with_many_marks_is_worth_as_much_as_one_with_few() {
    let [a, b, c] =
        [("many", 1), ("many", 2), ("few", 1)].map(|(kind, n)| Features::key(kind, &[n]));
    assert_eq!(
        [a, b, c].map(by_kind(&[vec![a, b], vec![a, c]])),
        [0.5, 0.5, 1.0]
    );
}
