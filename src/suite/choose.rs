//! Chooses tests from the search's stream: first blind to the catalogue, then topped up against it.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{Suite, Test};
use crate::model::text::digest;
use crate::model::{Choices, Error, Features, Mistake, Plan, Problem, Scale, interrupt, legal_case};
use crate::search::{Pick, Stream, cover};
use crate::subject::{MistakeSubject, Outcome, Purpose, SolverSubject, Subject};

pub const KILLS_WANTED: usize = 3;

/// The blocks to choose from, for each 60 tests.
const BLOCKS: usize = 12;

/// Distinct cases whose answers are beyond dispute.
fn candidates<P: Problem>(problem: &P, seed: u64, count: usize, avoid: &[String]) -> Result<Vec<Pick<P::Case>>, Error> {
    let stream = Stream::new(problem, seed)?;
    let mut seen: HashSet<String> = avoid.iter().cloned().collect();
    let (mut picks, mut reserve, mut answers) = (Vec::new(), Vec::new(), HashMap::<String, usize>::default());
    for block in 0..BLOCKS * count.div_ceil(60).min(20) {
        let mut drawn = stream.picks(block as u64)?;
        if drawn.iter().any(|pick| !pick.features.is_empty()) {
            // A block has few cases on the largest board, and the extremes are there.
            let choices = &mut Choices::branch(!seed, block as u64);
            for plan in (0..problem.shapes().len()).map(|shape| Plan { shape, scale: Scale::Wide }) {
                drawn.extend(legal_case(problem, plan, choices)?.map(|case| Pick::observed(problem, case, plan)));
            }
        }
        for pick in drawn.into_iter().filter(|pick| seen.insert(problem.write(&pick.case))) {
            if !pick.features.is_empty() {
                picks.extend((!problem.is_disputed(&problem.answer(&pick.case)?)).then_some(pick));
                continue;
            }
            // Without features, only the answer tells dull cases, such as unreachable goals. The reference is a
            // program, so it is not asked about large ones.
            let is_common = pick.plan.scale <= Scale::Medium && {
                let alike = answers.entry(digest(problem.answer(&pick.case)?)).or_default();
                *alike += 1;
                *alike > count.div_ceil(2)
            };
            if is_common { reserve.push(pick) } else { picks.push(pick) }
        }
        if picks.len() + reserve.len() >= 3 * count && picks.iter().all(|pick| pick.features.is_empty()) {
            break;
        }
    }
    reserve.truncate(count.saturating_sub(picks.len()));
    picks.append(&mut reserve);
    Ok(picks)
}

/// Indices into `picks`, most important first, each with its purpose.
fn choose_blind<P: Problem>(problem: &P, picks: &[Pick<P::Case>], count: usize) -> Vec<(usize, String)> {
    let shapes = problem.shapes();
    let marks: Vec<Vec<u64>> = picks
        .iter()
        .map(|pick| {
            let (shape, scale) = (pick.plan.shape, pick.plan.scale as usize);
            let mut marks = pick.features.marks.clone();
            marks.extend([Features::key("shape", &[shape]), Features::key("shape at scale", &[shape, scale])]);
            marks
        })
        .collect();
    let mut sightings: HashMap<u64, u64> = HashMap::default();
    marks.iter().flatten().for_each(|&mark| *sightings.entry(mark).or_default() += 1);
    // A kind with hundreds of variants must not crowd out one with a handful.
    let mut variants: HashMap<u64, u64> = HashMap::default();
    sightings.keys().for_each(|&mark| *variants.entry(Features::kind_of(mark)).or_default() += 1);
    let weight = |mark| (1 << 24) / (sightings[&mark] + 8).isqrt().isqrt() / (variants[&Features::kind_of(mark)] + 8);
    let mut chosen: Vec<(usize, String)> = Vec::new();

    let covering = |chosen: &mut Vec<(usize, String)>, scales: &[Scale], share: usize| {
        let open: Vec<usize> = (0..picks.len())
            .filter(|&i| scales.contains(&picks[i].plan.scale) && chosen.iter().all(|(taken, _)| *taken != i))
            .collect();
        // What a large case happens to contain is easily drowned, so each range of scales covers for itself.
        let peers = chosen.iter().filter(|(i, _)| scales.contains(&picks[*i].plan.scale));
        let covered = peers.flat_map(|(i, _)| &marks[*i]).copied().collect();
        let sets: Vec<&[u64]> = open.iter().map(|&i| &marks[i][..]).collect();
        for i in cover(&sets, covered, share.min(count.saturating_sub(chosen.len())), weight)
            .into_iter()
            .map(|rank| open[rank])
        {
            let plan = picks[i].plan;
            chosen.push((
                i,
                format!("coverage: {} {}", plan.scale.name(), shapes.get(plan.shape).map_or("", |shape| shape.name)),
            ));
        }
    };
    let take = |chosen: &mut Vec<(usize, String)>, index: Option<usize>, purpose: String| {
        if let Some(index) =
            index.filter(|&index| chosen.len() < count && chosen.iter().all(|(taken, _)| *taken != index))
        {
            chosen.push((index, purpose));
        }
    };

    let loads: Vec<f64> = picks.iter().map(|pick| problem.load(&pick.case)).collect();
    let heaviest = |scale| {
        (0..picks.len()).filter(|&i| picks[i].plan.scale == scale).max_by(|&a, &b| loads[a].total_cmp(&loads[b]))
    };
    take(&mut chosen, heaviest(Scale::Largest), "limits: the slowest of the largest inputs".to_owned());
    take(
        &mut chosen,
        (0..picks.len()).min_by_key(|&i| problem.size(&picks[i].case)),
        "limits: the smallest input".to_owned(),
    );
    covering(&mut chosen, &[Scale::Tiny, Scale::Small], count / 6);
    take(&mut chosen, heaviest(Scale::Wide), "limits: the slowest on the largest board".to_owned());
    let mut records: BTreeMap<&str, (u64, usize)> = BTreeMap::new();
    for (i, gauge) in
        picks.iter().enumerate().flat_map(|(i, pick)| pick.features.gauges.iter().map(move |gauge| (i, gauge)))
    {
        let record = records.entry(gauge.name).or_insert((0, i));
        *record = (gauge.value, i).max(*record);
    }
    for (name, (value, i)) in records {
        take(&mut chosen, Some(i), format!("extreme: {name}, {value}"));
    }
    for (scale, sixtieths) in [(Scale::Largest, 2), (Scale::Long, 5), (Scale::Wide, 4), (Scale::Medium, 9)] {
        covering(&mut chosen, &[scale], (count * sixtieths).div_ceil(60));
    }
    covering(&mut chosen, &[Scale::Tiny, Scale::Small], count / 6);
    covering(&mut chosen, &Scale::ALL, count);
    chosen
}

fn fails<P: Problem>(problem: &P, mistake: &Mistake<P::Case>, case: &P::Case, answer: &str) -> Result<bool, Error> {
    Ok(MistakeSubject { mistake, strict: false }.against(problem, case, answer)?.is_some())
}

impl<C: Clone> Test<C> {
    pub(super) fn new<P: Problem<Case = C>>(problem: &P, case: C, purpose: String, spare: bool) -> Result<Self, Error> {
        interrupt::check()?;
        let (input, answer) = (problem.write(&case), problem.answer(&case)?);
        for solver in problem.solvers() {
            if let Outcome::Failed(mismatch) = SolverSubject(&solver).test(problem, &case, Purpose::Search)? {
                return Err(Error::new(format!(
                    "the solver {} disagrees with the reference ({}) on:\n{input}",
                    solver.name, mismatch.detail
                )));
            }
        }
        let mut catches = Vec::new();
        for mistake in problem.mistakes() {
            catches.extend(fails(problem, &mistake, &case, &answer)?.then_some(mistake.name));
        }
        Ok(Self { name: String::new(), case, input, answer, purpose, catches, spare })
    }
}

impl<C: Clone> Suite<C> {
    /// At most `count` tests, none of them among the inputs in `avoid`.
    pub fn build<P: Problem<Case = C>>(problem: &P, seed: u64, count: usize, avoid: &[String]) -> Result<Self, Error> {
        if !problem.has_reference() {
            return Err(Error::new("test data needs answers: add `reference = \"FILE\"` to problem.toml"));
        }
        let picks = candidates(problem, seed, count, avoid)?;
        if picks.is_empty() {
            return Err(Error::new("no legal case could be generated: the validator rejects them all"));
        }
        let test = |(i, purpose): (usize, String)| {
            let spare = purpose.starts_with("coverage");
            Test::new(problem, picks[i].case.clone(), purpose, spare)
        };
        let tests = choose_blind(problem, &picks, count).into_iter().map(test).collect::<Result<Vec<_>, _>>()?;
        let mistakes = problem.mistakes().iter().map(|mistake| mistake.name).collect();
        let mut suite = Self { seed, tests, mistakes, caught_blind: 0, notes: Vec::new(), count };
        suite.caught_blind = suite.mistakes.iter().filter(|name| suite.kills(name) > 0).count();

        for mistake in problem.mistakes() {
            for pick in &picks {
                if suite.kills(mistake.name) >= KILLS_WANTED {
                    break;
                }
                let is_new = || suite.tests.iter().all(|test| test.input != problem.write(&pick.case));
                if fails(problem, &mistake, &pick.case, &problem.answer(&pick.case)?)? && is_new() {
                    if !suite.make_room() {
                        break;
                    }
                    suite.tests.push(Test::new(
                        problem,
                        pick.case.clone(),
                        format!("mistake: {}", mistake.name),
                        false,
                    )?);
                }
            }
        }
        let short: Vec<&str> = suite.mistakes.iter().copied().filter(|name| suite.kills(name) < KILLS_WANTED).collect();
        if !short.is_empty() {
            suite.notes.push(format!(
                "fewer than {KILLS_WANTED} tests catch {}; a larger --count has room for more",
                short.join(", ")
            ));
        }
        suite.put_in_order(problem);
        Ok(suite)
    }

    /// Drops the last spare test that no mistake depends on, if the suite is full. Says whether there is room.
    fn make_room(&mut self) -> bool {
        let can_go = |test: &Test<C>| test.spare && test.catches.iter().all(|name| self.kills(name) > KILLS_WANTED);
        self.tests.len() < self.count
            || self.tests.iter().rposition(can_go).map(|index| self.tests.remove(index)).is_some()
    }

    /// Adds a test that must be there, beyond the count if nothing can make way for it.
    pub(super) fn insist_on(&mut self, test: Test<C>) {
        if self.tests.iter().all(|other| other.input != test.input) {
            self.make_room();
            self.tests.push(test);
        }
    }

    pub(super) fn put_in_order<P: Problem<Case = C>>(&mut self, problem: &P) {
        self.tests.sort_by_cached_key(|test| (problem.size(&test.case), test.input.clone()));
        (1..).zip(&mut self.tests).for_each(|(number, test): (usize, _)| test.name = number.to_string());
    }
}
