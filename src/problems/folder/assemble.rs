//! Makes a problem of its parts. This is the one place that asks which kind of source they give.

use std::sync::Arc;
use std::time::Duration;

use super::about::{about, short_hash};
use super::inference::infer;
use super::known::ReadTest;
use super::panel::Panel;
use super::parts::Parts;
use super::proof::prove;
use super::samples::{Answer, check_sample, read_case};
use crate::format::{Inferred, Shown};
use crate::jury::programs::{JuryProgram, Role, Screen, Signs, Usual};
use crate::jury::{Jury, Reference};
use crate::model::files::read_file;
use crate::model::{Error, Legality, Source, Sources, digest};
use crate::problem::{About, Catalogue, KnownTest, Problem};
use crate::program::language::Language;
use crate::program::{Options, both, in_parallel, packaged, source};
use crate::source::{
    Described, Edited, Guessed, SeededAndDescribed, Stated, prebuild, source_of_generator,
};

/// On a guessed input, the reference may take so many times as long as on the slowest sample.
const SLOWDOWN: u32 = 4;
const SAMPLES_FOR_SIGNS: usize = 8;

/// How much of a problem a command needs. Each includes those before it, and costs more builds and runs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// To build a solution.
    Settings,
    /// To read inputs, and to answer and compare.
    Answers,
    /// To tell whether an input is legal.
    Rules,
    /// To make cases.
    Cases,
    /// To blame a program, so the parts are first checked against each other.
    Verdicts,
}

/// `example` is an input that the user has brought, which a guess must fit too.
pub fn assemble(parts: &Parts, example: Option<&str>, need: Need) -> Result<Problem, Error> {
    if need == Need::Verdicts && parts.is_package() {
        prebuild_package(parts);
    }
    let tests = match need {
        Need::Settings => Vec::new(),
        Need::Answers if parts.is_package() => Vec::new(),
        _ => parts.read_tests()?,
    };
    let panel = Panel::new(parts, &tests);
    let (mut jury, legality) = (panel.jury(), legality(parts, &panel));
    let mut source: Arc<dyn Source> = match parts.stated.clone() {
        Some(described) if !parts.is_guessed() => Arc::new(Stated::new(described, legality)),
        guess => {
            let mut edited = Edited::new(&[], legality);
            edited.guess = guess;
            Arc::new(edited)
        }
    };
    if need == Need::Verdicts {
        let generator = parts.generator.as_ref().filter(|_| parts.stated.is_none());
        both(
            || generator.map(|own| prebuild(own, parts.limits)),
            || panel.build(),
        )
        .1?;
    }
    let answer_to = |test: &ReadTest| match need {
        Need::Verdicts if test.is_sample => check_sample(parts, &*source, &jury, test),
        _ => Ok(Answer::NotAsked),
    };
    let answers: Vec<Answer> = tests.iter().map(answer_to).collect::<Result<_, _>>()?;

    let has_passed_a_sample = tests.iter().zip(&answers).any(|(test, answer)| {
        test.answer.is_some() && matches!(answer, Answer::Given(text) if !text.trim().is_empty())
    });

    let (mut described, mut inferred, mut cautious) = (parts.stated.clone(), None, None);
    if need >= Need::Cases {
        let mut examples = useful_inputs(
            &tests,
            &answers,
            parts.statement.is_some() || panel.is_validated,
        );
        // An input that the user brings may widen a guess, but not what a statement says.
        examples.extend(example.filter(|_| parts.statement.is_none()));
        if described.is_none() && parts.generator.is_none() {
            inferred = infer(parts, &panel, &tests, &examples)?;
            described = inferred.as_ref().map(|own| parsed(&own.text)).transpose()?;
        }
        let is_stated =
            legality == Legality::Guessed && inferred.as_ref().is_some_and(|own| own.is_stated);
        let mut edited = Edited::new(
            &examples,
            if is_stated {
                Legality::Statement
            } else {
                legality
            },
        );
        edited.generators = Vec::from_iter(
            parts
                .more_generators
                .iter()
                .map(|file| Arc::new(JuryProgram::new(Role::Generator, file, parts.limits))),
        );
        let shown = inferred
            .as_ref()
            .map(|own| own.shown.clone())
            .unwrap_or_default();
        if let Some(text) = inferred
            .as_ref()
            .and_then(|own| own.cautious.as_ref())
            .filter(|_| !panel.is_validated)
        {
            cautious = Some(Arc::new(Guessed::new(
                parsed(text)?,
                shown.clone(),
                edited.clone(),
                &jury,
            )));
        }
        source = choose_source(parts, described.clone(), shown, edited, &jury, need)?;
        if let Some(reference) = panel.reference.clone().filter(|_| parts.is_guessed()) {
            let usual = usual_runs(parts, &panel, &tests, &answers, inferred.as_ref());
            let is_guess = source.legality() == Legality::Guessed;
            let signs = is_guess.then(|| {
                Signs::new(
                    examples
                        .iter()
                        .take(SAMPLES_FOR_SIGNS)
                        .map(|&own| own.to_owned())
                        .collect(),
                    parts.limits,
                )
            });
            jury.screen = Some(Arc::new(Screen::new(reference, usual, signs)));
        }
    }
    let mut about = About {
        source_hash: source_hash(parts, &tests, inferred.as_ref())?,
        ..about(parts, &panel, described.as_deref(), inferred.as_ref())
    };
    if need == Need::Verdicts {
        about
            .preamble
            .extend(panel.reference.as_ref().and_then(|own| own.note()));
    }
    // A package that is only judged on its own tests has nothing inferred.
    about.unknown_limits = about
        .unknown_limits
        .filter(|_| need >= Need::Cases || !parts.is_package());
    let with_source = |source: Arc<dyn Source>| {
        let known = tests
            .iter()
            .zip(&answers)
            .filter(|_| need == Need::Verdicts);
        let known = known.map(|(test, answer)| known_test(parts, &*source, test, answer));
        Ok::<_, Error>(Problem {
            name: parts.name.clone(),
            tests: known.collect::<Result<_, _>>()?,
            about: about.clone(),
            build: parts.build.clone(),
            source,
            jury: jury.clone(),
            limits: parts.limits,
            submissions: parts.submissions.clone(),
            catalogue: Catalogue::default(),
            subtasks: Vec::new(),
            cautious: None,
        })
    };
    let mut problem = with_source(source)?;
    problem.cautious = cautious
        .map(|source| with_source(source).map(Box::new))
        .transpose()?;
    if need == Need::Verdicts {
        prove(&problem, &panel, has_passed_a_sample)?;
    }
    Ok(problem)
}

/// Reading a package's tests runs its generators and validators, and each may take seconds to build.
fn prebuild_package(parts: &Parts) {
    let validators = parts.validators.iter().map(|own| &own.program);
    let checker = parts.checker.iter().map(|(own, _)| own);
    let files = Vec::from_iter(
        validators
            .chain(&parts.more_generators)
            .chain(checker)
            .chain(parts.references.first()),
    );
    let options = Options::for_jury(parts.limits);
    // A failure is met again when the program is used.
    let _ = in_parallel(files.len(), &files, |file| {
        Ok::<_, Error>(packaged::build(file, &options).is_ok())
    });
}

/// Changes whenever an input that the problem's source has made may no longer be legal.
fn source_hash(
    parts: &Parts,
    tests: &[ReadTest],
    inferred: Option<&Inferred>,
) -> Result<String, Error> {
    let mut texts: Vec<String> = parts.stated.iter().map(|own| own.text.clone()).collect();
    texts.extend(
        inferred
            .filter(|own| own.is_stated)
            .map(|own| own.text.clone()),
    );
    match &parts.generator {
        Some(generator) if Language::of(&generator.path).is_some() => {
            let Sources { main, beside } = source::read(&generator.path)?;
            texts.extend(beside.into_iter().chain([main]).map(|file| file.text));
        }
        Some(generator) => texts.push(digest(read_file(&generator.path)?)),
        None if parts.is_guessed() => {
            texts.extend(
                tests
                    .iter()
                    .filter(|own| own.is_sample)
                    .map(|own| own.input.clone()),
            );
        }
        None => {}
    }
    texts.extend(parts.generator.iter().map(|own| own.arguments.clone()));
    // Another editor's line ends make no other source.
    Ok(short_hash(&texts.join("\0").replace('\r', "")))
}

fn legality(parts: &Parts, panel: &Panel) -> Legality {
    match (&parts.generator, &parts.stated) {
        _ if panel.is_validated => Legality::Validated,
        _ if parts.is_guessed() => Legality::Guessed,
        (Some(_), Some(_)) => Legality::PartlyDescribed,
        (Some(_), None) => Legality::Generated,
        (None, _) => Legality::Described,
    }
}

fn choose_source(
    parts: &Parts,
    described: Option<Arc<Described>>,
    shown: Vec<Shown>,
    edited: Edited,
    jury: &Jury,
    need: Need,
) -> Result<Arc<dyn Source>, Error> {
    let legality = edited.legality();
    let stated = |described| Stated::new(described, legality);
    Ok(match (&parts.generator, described) {
        (Some(file), Some(described)) => {
            let generator = JuryProgram::new(Role::Generator, file, parts.limits);
            if need == Need::Verdicts {
                generator.program()?;
            }
            Arc::new(SeededAndDescribed::new(generator, stated(described)))
        }
        (Some(file), None) => {
            let edited = (legality == Legality::Validated).then_some(edited);
            source_of_generator(file, parts.limits, edited)?
        }
        (None, Some(described)) if !parts.is_guessed() => Arc::new(stated(described)),
        (None, Some(described)) => Arc::new(Guessed::new(described, shown, edited, jury)),
        (None, None) => Arc::new(edited),
    })
}

/// Without those that the reference is too slow for, unless that is all of them or the bounds do not come from these.
fn useful_inputs<'t>(
    tests: &'t [ReadTest],
    answers: &[Answer],
    knows_bounds: bool,
) -> Vec<&'t str> {
    let is_too_slow = |answer: &Answer| matches!(answer, Answer::TooSlow);
    let keeps_all = knows_bounds || answers.iter().all(is_too_slow);
    let pairs = tests.iter().zip(answers);
    let useful = pairs.filter(|(_, answer)| keeps_all || !is_too_slow(answer));
    useful.map(|(test, _)| test.input.as_str()).collect()
}

fn parsed(text: &str) -> Result<Arc<Described>, Error> {
    Described::parse(text).map(Arc::new).map_err(|illegal| {
        Error::new(format!(
            "the format that was guessed cannot be used ({illegal}); state it as `input` in problem.toml. The guess was:\n{text}"
        ))
    })
}

fn usual_runs(
    parts: &Parts,
    panel: &Panel,
    tests: &[ReadTest],
    answers: &[Answer],
    inferred: Option<&Inferred>,
) -> Usual {
    let stated = tests.iter().filter(|test| test.is_sample);
    let given = answers.iter().filter_map(|answer| match answer {
        Answer::Given(text) => Some(text),
        _ => None,
    });
    let mut all = stated.filter_map(|test| test.answer.as_ref()).chain(given);
    let most_time = panel
        .reference
        .as_ref()
        .map(|reference| match reference.chosen().program() {
            Ok(program) if parts.is_package() => program.caps.cpu,
            _ => reference.slowest() * SLOWDOWN,
        });
    Usual {
        most_time: most_time.unwrap_or(Duration::ZERO),
        slow_above: match inferred {
            Some(own) if own.is_learnt || (own.is_stated && own.unread.is_empty()) => 0,
            Some(own) if own.is_stated => {
                tests.iter().map(|test| test.input.len()).max().unwrap_or(0)
            }
            _ => usize::MAX,
        },
        is_validated: panel.is_validated,
        may_print_nothing: panel.is_validated || all.any(|answer| answer.trim().is_empty()),
    }
}

/// A package's own answer is used as it is. A sample's has been pasted or typed, so the reference's is preferred.
fn known_test(
    parts: &Parts,
    source: &dyn Source,
    test: &ReadTest,
    answer: &Answer,
) -> Result<KnownTest, Error> {
    let case = read_case(source, test)?;
    match (answer, test.answer.clone()) {
        (_, Some(stated)) if parts.is_package() => case.set_answer(stated),
        (Answer::Given(answer), _) => case.set_answer(answer.clone()),
        (_, Some(answer)) => case.set_answer(answer),
        (_, None) => {}
    }
    let name = match test.name.strip_prefix("sample") {
        _ if parts.is_package() => format!("test {}", test.name),
        Some(rest) => format!("sample {}", rest.trim_start_matches(['-', '_'])),
        None => format!("sample {}", test.name),
    };
    Ok(KnownTest {
        name,
        case,
        is_sample: test.is_sample,
    })
}
