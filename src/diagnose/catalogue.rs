//! Names a failure, if the subject does exactly what a catalogued mistake does, or what two do together.
//!
//! Each mistake that explains the counterexample is a suspect. The subject is run on probes: cases that tell the
//! suspect from its rivals, and cases that the suspect gets wrong. Only a match on all of them is named.

use std::cell::RefCell;
use std::time::Duration;

use foldhash::HashMap;

use crate::jury::Cause;
use crate::model::{
    Choices, Error, Plan, Ruling, Scale, Trace, Variant, Verdict, interrupt, same_tokens,
};
use crate::problem::Trial;
use crate::subject::{BlackBox, Failure, Output};

const PROBES: usize = 40;
const CANDIDATES: usize = 1500;
/// Cases heavier than this would make a slow program's diagnosis take longer than its hunt.
const HEAVIEST: f64 = 0.02;
/// Any slow program times out on a heavy case, whatever makes it slow. Only on one this light does that say why.
const HEAVIEST_HANG: f64 = 0.00025;
/// How many probes must hang before a hang is named, and how long each is waited for.
const HANGS: usize = 3;
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Debug)]
pub struct Likeness {
    pub name: &'static str,
    pub about: &'static str,
    pub hint: &'static str,
}

#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// The mistakes that the subject matched on every probe, with the one behind the counterexample first. Often none.
    pub matches: Vec<Likeness>,
    /// Whether it makes them all at once. Otherwise each alone would explain it.
    pub together: bool,
    pub probes: usize,
    pub catalogued: usize,
}

fn output_of(model: &Variant, trial: &Trial) -> Output {
    (model.play)(&trial.case, &mut Trace::off()).map_err(|crash| crash.verdict)
}

/// Whether a subject that gave `seen` may be one that gives `model`. It may also take a disputed reading,
/// but a plainly right answer is no reading of a wrong one.
fn is_like(trial: &Trial, model: &Output, seen: &Output) -> Result<bool, Error> {
    Ok(match (model, seen) {
        (Ok(model), Ok(seen)) => {
            match trial
                .problem
                .jury
                .comparison
                .rule(&trial.case, model, seen)?
            {
                Ruling::Disputed(_) => !same_tokens(trial.required_answer()?, seen),
                ruling => !ruling.is_wrong(),
            }
        }
        _ => model == seen,
    })
}

/// `None` if the problem has no catalogue, or the failure is of a kind that no mistake could explain.
pub fn diagnose(subject: &dyn BlackBox, failure: &Failure) -> Result<Option<Diagnosis>, Error> {
    let Failure { trial, mismatch } = failure;
    let catalogue = &trial.problem.catalogue.mistakes;
    if catalogue.is_empty()
        || mismatch.flaky
        || !matches!(mismatch.cause, Cause::Unknown | Cause::Crash(_))
    {
        return Ok(None);
    }
    let seen = if mismatch.verdict == Verdict::WrongAnswer {
        Ok(mismatch.actual.clone())
    } else {
        Err(mismatch.verdict)
    };
    let mut models: Vec<_> = catalogue
        .iter()
        .map(|mistake| Variant {
            names: vec![mistake.name],
            play: mistake.play.clone(),
        })
        .collect();
    models.extend(trial.problem.catalogue.variants.iter().cloned());
    let mut suspects = Vec::new();
    for model in &models {
        if is_like(trial, &output_of(model, trial), &seen)? {
            suspects.push(model);
        }
    }

    let mut diagnosis = Diagnosis {
        matches: Vec::new(),
        together: false,
        probes: 0,
        catalogued: catalogue.len(),
    };
    if suspects.is_empty() {
        return Ok(Some(diagnosis));
    }
    let inquiry = Inquiry {
        subject,
        candidates: candidate_probes(trial)?,
        seen: RefCell::default(),
    };
    let singles: Vec<_> = models
        .iter()
        .filter(|model| model.names.len() == 1)
        .collect();
    let mut names: Vec<&str> = Vec::new();
    for suspect in suspects.iter().filter(|suspect| suspect.names.len() == 1) {
        if !names.contains(&suspect.names[0])
            && let Some(probes) = inquiry.matching_probes(suspect, &singles, seen.clone())?
        {
            names.push(suspect.names[0]);
            diagnosis.probes = probes;
        }
    }
    if names.is_empty() {
        let mut pairs = Vec::new();
        for &suspect in suspects.iter().filter(|suspect| suspect.names.len() == 2) {
            if let Some(probes) = inquiry.matching_probes(suspect, &singles, seen.clone())? {
                pairs.push(suspect);
                diagnosis.probes = probes;
            }
        }
        // Where the probes fit several pairs, they have not shown which is the program's.
        if let Some(pair) = pairs
            .first()
            .filter(|first| pairs.iter().all(|pair| pair.names == first.names))
        {
            names = pair.names.clone();
            names.sort_by_key(|name| !suspects.iter().any(|suspect| suspect.names == [*name]));
            diagnosis.together = true;
        }
    }
    for name in names {
        let mistake = catalogue.iter().find(|mistake| mistake.name == name);
        diagnosis.matches.extend(mistake.map(|mistake| Likeness {
            name,
            about: mistake.about,
            hint: mistake.hint,
        }));
    }
    Ok(Some(diagnosis))
}

struct Inquiry<'s, 'a> {
    subject: &'s dyn BlackBox,
    candidates: Vec<Trial<'a>>,
    /// What the subject gave, by candidate.
    seen: RefCell<HashMap<usize, Output>>,
}

impl Inquiry<'_, '_> {
    fn matches_on(&self, index: usize, model: &Output) -> Result<bool, Error> {
        let (probe, mut seen) = (&self.candidates[index], self.seen.borrow_mut());
        let output = match seen.get(&index) {
            Some(output) => output.clone(),
            None => self.subject.output(probe, PATIENCE)?,
        };
        is_like(probe, model, seen.entry(index).or_insert(output))
    }

    /// How many probes were run, if the subject matched `suspect` on all of them. It failed first with `failure`.
    fn matching_probes(
        &self,
        suspect: &Variant,
        rivals: &[&Variant],
        failure: Output,
    ) -> Result<Option<usize>, Error> {
        interrupt::check()?;
        // The runs so far rule out most suspects at no cost.
        for (&index, seen) in self.seen.borrow().iter() {
            let (probe, model) = (
                &self.candidates[index],
                output_of(suspect, &self.candidates[index]),
            );
            if model != Err(Verdict::TimeLimit) && !is_like(probe, &model, seen)? {
                return Ok(None);
            }
        }
        let outputs: Vec<Output> = self
            .candidates
            .iter()
            .map(|trial| output_of(suspect, trial))
            .collect();
        let (hanging, finishing): (Vec<usize>, Vec<usize>) =
            (0..outputs.len()).partition(|&index| outputs[index] == Err(Verdict::TimeLimit));
        let Some(mut probes) =
            self.choose_probes(suspect, rivals, &outputs, &finishing, &hanging)?
        else {
            return Ok(None);
        };
        let mut light_hangs: Vec<usize> = hanging
            .into_iter()
            .filter(|&index| self.candidates[index].load() <= HEAVIEST_HANG)
            .collect();
        light_hangs.truncate(HANGS);
        if failure == Err(Verdict::TimeLimit) && light_hangs.len() < HANGS {
            return Ok(None);
        }
        probes.truncate(PROBES - light_hangs.len());
        probes.append(&mut light_hangs);
        for &index in &probes {
            if !self.matches_on(index, &outputs[index])? {
                return Ok(None);
            }
        }
        Ok(Some(probes.len()))
    }

    /// Among the `finishing` candidates: for each rival one that tells it from `suspect`; then some that `suspect` gets
    /// wrong; then any. `None` if nothing tells a pair from one of its halves, so that the other would be a guess.
    fn choose_probes(
        &self,
        suspect: &Variant,
        rivals: &[&Variant],
        outputs: &[Output],
        finishing: &[usize],
        hanging: &[usize],
    ) -> Result<Option<Vec<usize>>, Error> {
        let mut chosen: Vec<usize> = Vec::new();
        for rival in rivals.iter().filter(|rival| rival.names != suspect.names) {
            let tells =
                |&index: &usize| output_of(rival, &self.candidates[index]) != outputs[index];
            if chosen.iter().any(tells) {
                continue;
            }
            let tells_by_hanging =
                |index: &usize| self.candidates[*index].load() <= HEAVIEST_HANG && tells(index);
            match finishing.iter().copied().find(tells) {
                Some(index) => chosen.push(index),
                None if suspect.names.contains(&rival.names[0])
                    && !hanging.iter().any(tells_by_hanging) =>
                {
                    return Ok(None);
                }
                None => {}
            }
        }
        for &index in finishing {
            let is_wrong =
                outputs[index].as_deref() != Ok(self.candidates[index].required_answer()?);
            if is_wrong && chosen.len() < PROBES * 3 / 4 && !chosen.contains(&index) {
                chosen.push(index);
            }
        }
        let rest: Vec<usize> = finishing
            .iter()
            .copied()
            .filter(|index| !chosen.contains(index))
            .take(PROBES)
            .collect();
        Ok(Some([chosen, rest].concat()))
    }
}

/// Fresh cases, with mutants of the counterexample between them for faults that fresh cases seldom show.
fn candidate_probes<'a>(counterexample: &Trial<'a>) -> Result<Vec<Trial<'a>>, Error> {
    let problem = counterexample.problem;
    let (choices, shapes) = (&mut Choices::seeded(0), problem.source.shapes().len());
    let mut cases = Vec::new();
    for turn in 0..CANDIDATES {
        let scale = if turn % 50 == 0 {
            Scale::Wide
        } else {
            choices.pick(&[Scale::Tiny, Scale::Small, Scale::Small])
        };
        let plan = Plan::new(choices.below(shapes), scale);
        cases.extend(Trial::legal(problem, plan, choices)?.map(|trial| trial.case));
        if turn % 10 == 0 {
            cases.extend(problem.source.mutate(&counterexample.case, choices));
        }
    }
    let heaviest = HEAVIEST.max(2.0 * counterexample.load());
    Ok(cases
        .into_iter()
        .map(|case| Trial::new(problem, case))
        .filter(|trial| trial.load() <= heaviest)
        .collect())
}
