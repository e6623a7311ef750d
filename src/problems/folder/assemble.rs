//! Makes a problem of its parts. This is the one place that asks which kind of source they give.

use std::sync::Arc;
use std::time::Duration;

use super::known::ReadTest;
use super::panel::Panel;
use super::parts::Parts;
use super::proof::prove;
use super::samples::{Answer, check_sample, read_case};
use crate::format;
use crate::jury::programs::{JuryProgram, Role, Screen, Usual};
use crate::jury::{Jury, Reference};
use crate::model::files::read_file;
use crate::model::{Error, Legality, Source, Sources, digest};
use crate::problem::{About, Catalogue, KnownTest, Problem};
use crate::program::language::Language;
use crate::program::{both, source};
use crate::source::{
    Described, Edited, Guessed, SeededAndDescribed, Stated, prebuild, source_of_generator,
};

/// On a guessed input, the reference may take so many times as long as on the slowest sample.
const SLOWDOWN: u32 = 4;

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

    let mut described = parts.stated.clone();
    if need >= Need::Cases {
        let mut examples = useful_inputs(&tests, &answers);
        examples.extend(example);
        if described.is_none() && parts.generator.is_none() {
            described = guess(&examples)?;
        }
        let edited = Edited::new(&examples, legality);
        source = choose_source(parts, described.clone(), edited, &jury, need)?;
        if let Some(reference) = panel.reference.clone().filter(|_| parts.is_guessed()) {
            let usual = usual_runs(parts, &panel, &tests, &answers);
            jury.screen = Some(Arc::new(Screen::new(reference, usual)));
        }
    }
    let known = tests.iter().zip(answers).filter(|_| need == Need::Verdicts);
    let known = known.map(|(test, answer)| known_test(parts, &*source, test, answer));
    let problem = Problem {
        name: parts.name.clone(),
        tests: known.collect::<Result<_, _>>()?,
        about: About {
            source_hash: source_hash(parts, &tests)?,
            ..about(parts, &panel, &jury, described.as_deref(), need)
        },
        build: parts.build.clone(),
        source,
        jury,
        limits: parts.limits,
        submissions: parts.submissions.clone(),
        catalogue: Catalogue::default(),
    };
    if need == Need::Verdicts {
        prove(&problem, &panel, has_passed_a_sample)?;
    }
    Ok(problem)
}

/// Changes whenever an input that the problem's source has made may no longer be legal.
fn source_hash(parts: &Parts, tests: &[ReadTest]) -> Result<String, Error> {
    let mut texts: Vec<String> = parts.stated.iter().map(|own| own.text.clone()).collect();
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

fn short_hash(text: &str) -> String {
    digest(text)[..12].to_owned()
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
        (None, Some(described)) => Arc::new(Guessed::new(described, edited, jury)),
        (None, None) => Arc::new(edited),
    })
}

/// Without those that the reference is too slow for, unless that is all of them.
fn useful_inputs<'t>(tests: &'t [ReadTest], answers: &[Answer]) -> Vec<&'t str> {
    let is_too_slow = |answer: &Answer| matches!(answer, Answer::TooSlow);
    let keeps_all = answers.iter().all(is_too_slow);
    let pairs = tests.iter().zip(answers);
    let useful = pairs.filter(|(_, answer)| keeps_all || !is_too_slow(answer));
    useful.map(|(test, _)| test.input.as_str()).collect()
}

/// `None` if no description fits.
fn guess(examples: &[&str]) -> Result<Option<Arc<Described>>, Error> {
    let parse = |text: String| {
        Described::parse(&text).map(Arc::new).map_err(|illegal| {
            Error::new(format!(
                "the format that was guessed cannot be used ({illegal}); state it as `input` in problem.toml. The guess was:\n{text}"
            ))
        })
    };
    format::infer(examples).map(parse).transpose()
}

fn usual_runs(parts: &Parts, panel: &Panel, tests: &[ReadTest], answers: &[Answer]) -> Usual {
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
        is_validated: panel.is_validated,
        may_print_nothing: panel.is_validated || all.any(|answer| answer.trim().is_empty()),
    }
}

/// A package's own answer is used as it is. A sample's has been pasted or typed, so the reference's is preferred.
fn known_test(
    parts: &Parts,
    source: &dyn Source,
    test: &ReadTest,
    answer: Answer,
) -> Result<KnownTest, Error> {
    let case = read_case(source, test)?;
    match (answer, test.answer.clone()) {
        (_, Some(stated)) if parts.is_package() => case.set_answer(stated),
        (Answer::Given(answer), _) | (_, Some(answer)) => case.set_answer(answer),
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

fn about(
    parts: &Parts,
    panel: &Panel,
    jury: &Jury,
    described: Option<&Described>,
    need: Need,
) -> About {
    let known = match parts.is_package() {
        true => "the package's tests",
        false => "the samples",
    };
    let indented = |own: &Described| own.text.lines().map(|line| format!("  {line}\n")).collect();
    let format: Option<String> = described.map(indented);
    let rules = match (&format, &parts.generator) {
        (Some(format), _) if parts.is_guessed() => {
            format!("# Input, as guessed from {known}\n\n{format}")
        }
        (Some(format), _) => format!("# Input\n\n{format}"),
        (None, Some(generator)) => format!("# Input\n\nWhatever {} prints.\n", generator.name),
        (None, None) => {
            format!("# Input\n\nNo description fits {known}, so they are edited in place.\n")
        }
    };
    let mut preamble = panel.notes.clone();
    if need == Need::Verdicts {
        preamble.extend(panel.reference.as_ref().and_then(|own| own.note()));
    }
    if parts.is_guessed() && parts.stated.is_none() {
        preamble.push(match &format {
            Some(format) => format!(
                "this format is a guess from {known}:\n{}",
                format.trim_end()
            ),
            None => format!(
                "no description fits {known}, so they are mutated in place, and keep their sizes"
            ),
        });
    }
    if let Some(tolerance) = panel.guessed_tolerance {
        preamble.push(format!("the samples' answers are real numbers, so real numbers in an output may be off by {tolerance:e}; --tolerance changes that"));
    }
    let guess = described.filter(|_| parts.is_guessed());
    About {
        rules,
        knows_its_rules: parts.stated.is_some() || !jury.validators.is_empty(),
        guess: guess.map(|own| own.text.clone()),
        guessed_tolerance: panel.guessed_tolerance,
        unknown_limits: (parts.is_guessed() && !parts.is_package())
            .then_some("the samples do not show them"),
        preamble,
        notes: parts.notes.clone(),
        place_hash: short_hash(&format!("{} {}", parts.name, parts.place)),
        missing_tests: parts.missing_tests,
        ..About::default()
    }
}
