//! A problem loaded from a folder: a description of its input, and programs for the rest.

mod assemble;
mod edits;
mod extent;
mod folder;
mod helpers;
mod layout;
mod lexer;
mod painter;
mod parser;
mod read;
mod record;
mod rules;
mod settings;
mod syntax;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::OnceLock;

use assemble::Assembly;
use helpers::Helper;
use painter::Painter;
use record::Record;
use settings::Settings;
use syntax::Description;

use crate::model::{
    Choices, Error, Illegal, Limits, Package, Place, Plan, Problem, Reader, Ruling, Scale, Shape, Shrinker, Size, text,
};
use crate::subject::program::End;

/// A record that the reader has accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case(Record);

pub struct Described {
    name: String,
    folder: PathBuf,
    settings: Settings,
    reference: Option<Helper>,
    validator: Option<Helper>,
    generator: Option<Helper>,
    checker: Option<Helper>,
    statement: Option<PathBuf>,
    /// Why some of the largest cases could not be built.
    shortfall: OnceLock<String>,
}

fn write(description: &Description, record: &Record) -> String {
    let mut text = String::new();
    record.write(description, &description.top, &mut text);
    text
}

fn assembled(
    description: &Description,
    painter: Option<Painter>,
    draft: &Record,
    choices: &mut Choices,
) -> Result<Case, Illegal> {
    let text = write(description, &Assembly::new(description, painter, choices).scope(&description.top, draft)?);
    let mut reader = Reader::new(&text);
    let record = read::read(description, &mut reader).and_then(|record| reader.finish().map(|_| record));
    record.map(Case).map_err(|illegal| {
        let broken = description.top.rules.iter().find(|rule| illegal.reason.contains(&format!("`{}`", rule.text)));
        broken.map_or(Place::START, |rule| rule.place).illegal(format!("no input could be built: {}", illegal.reason))
    })
}

/// Some sizes leave no room for the rules, such as 13 shops on a 2x2 map. Those are drawn again, at the nearest other
/// scales if need be. `shortfall` hears why, if that cost the case its limits.
fn generate(
    description: &Description,
    plan: Plan,
    choices: &mut Choices,
    shortfall: &OnceLock<String>,
) -> Result<Case, Illegal> {
    let mut at = |scale| {
        let mut attempt = || {
            let painter = Painter::new(description, Plan { scale, ..plan }, choices);
            assembled(description, Some(painter), &Record::default(), choices)
        };
        let case =
            (0..if scale > Scale::Medium { 3 } else { 40 }).fold(attempt(), |last, _| last.or_else(|_| attempt()));
        if let (Err(illegal), Scale::Largest) = (&case, scale) {
            shortfall.get_or_init(|| illegal.reason.clone());
        }
        case
    };
    let others = match plan.scale {
        Scale::Tiny | Scale::Small | Scale::Medium => [Scale::Small, Scale::Medium, Scale::Largest],
        Scale::Wide | Scale::Long | Scale::Largest => [Scale::Largest, Scale::Medium, Scale::Small],
    };
    others
        .into_iter()
        .filter(|&scale| scale != plan.scale)
        .fold(at(plan.scale), |last, scale| last.or_else(|_| at(scale)))
}

fn refit(description: &Description, draft: &Record) -> Option<Case> {
    assembled(description, None, draft, &mut Choices::seeded(0)).ok()
}

impl Described {
    fn ask_checker(&self, checker: &Helper, case: &Case, expected: &str, actual: &str) -> Result<Ruling, Error> {
        let files = [("input", &*self.write(case)), ("output", actual), ("answer", expected)];
        let run = checker.run("", "input output answer", &files, |end| matches!(end, End::Exited(0..=2)))?;
        Ok(if run.end.is_success() {
            Ruling::Accepted
        } else {
            Ruling::Wrong(helpers::reason(&run).map(|reason| format!("the checker says: {reason}")))
        })
    }

    /// A checker that rejects the reference's own answer must not be believed about anyone else's.
    fn vouch(&self, checker: &Helper, case: &Case, answer: &str) -> Result<(), Error> {
        match self.ask_checker(checker, case, answer, answer)? {
            Ruling::Wrong(reason) => Err(Error::new(format!(
                "the checker rejects the reference's own answer ({}); the input was:\n{}",
                reason.unwrap_or_else(|| "it gives no reason".to_owned()),
                text::clip(&self.write(case), 2000)
            ))),
            _ => Ok(()),
        }
    }
}

impl Problem for Described {
    type Case = Case;

    fn name(&self) -> &str {
        &self.name
    }

    fn read(&self, input: &mut Reader) -> Result<Case, Illegal> {
        read::read(&self.settings.description, input).map(Case)
    }

    fn write(&self, case: &Case) -> String {
        write(&self.settings.description, &case.0)
    }

    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Case, Error> {
        let Some(generator) = &self.generator else {
            return generate(&self.settings.description, plan, choices, &self.shortfall)
                .map_err(|illegal| Error::new(illegal.reason));
        };
        let seed = choices.within(1..=i32::MAX as usize).to_string();
        let output = generator.run("", &seed, &[], End::is_success)?.stdout;
        text::parse(self, output.as_bytes()).map(|parsed| parsed.case).map_err(|illegal| {
            let (path, output) = (generator.path.display(), text::clip(&output, 600));
            Error::new(format!("with seed {seed}, the generator {path} gave an input that does not fit the description, at {illegal}\n{output}"))
        })
    }

    fn answer(&self, case: &Case) -> Result<String, Error> {
        let Some(reference) = &self.reference else { return Ok(String::new()) };
        let output = reference.run(&self.write(case), "", &[], End::is_success)?.stdout;
        Ok(output.lines().map(|line| line.trim_end().to_owned() + "\n").collect())
    }

    fn size(&self, case: &Case) -> Size {
        let mut size = [0u64; 4];
        case.0.each_list(&mut |list| {
            let weight = |sum: u64, value: &i64| {
                sum.saturating_add(value.unsigned_abs().saturating_mul(2)).saturating_add((*value < 0).into())
            };
            let filled = list.iter().filter(|&&value| value != 0).count() as u64;
            size = [size[0] + list.len() as u64, size[1] + 1, size[2] + filled, list.iter().fold(size[3], weight)];
        });
        size.into()
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        edits::simplify(&self.settings.description, shrinker);
    }

    fn objection(&self, case: &Case) -> Result<Option<String>, Error> {
        let Some(validator) = &self.validator else { return Ok(None) };
        // A failed `assert` is how many validators say no.
        let run = validator.run(&self.write(case), "", &[], |end| matches!(end, End::Exited(_) | End::ABORTED))?;
        let reason = || {
            format!(
                "the validator rejects it{}",
                helpers::reason(&run).map(|reason| format!(": {reason}")).unwrap_or_default()
            )
        };
        Ok((!matches!(run.end, End::Exited(0 | 42))).then(reason))
    }

    fn check(&self, case: &Case, expected: &str, actual: &str) -> Result<Ruling, Error> {
        let by_tokens = Ruling::by_tokens(expected, actual);
        if !by_tokens.is_wrong() || (expected.is_empty() && !self.has_reference()) {
            return Ok(Ruling::Accepted);
        }
        match (&self.checker, &self.settings.file.tolerance) {
            (Some(checker), _) => match self.ask_checker(checker, case, expected, actual)? {
                wrong @ Ruling::Wrong(_) => self.vouch(checker, case, expected).map(|()| wrong),
                accepted => Ok(accepted),
            },
            (_, Some(tolerance)) if helpers::within_tolerance(expected, actual, *tolerance.get_ref()) => {
                Ok(Ruling::Accepted)
            }
            _ => Ok(by_tokens),
        }
    }

    fn shapes(&self) -> Vec<Shape> {
        if self.generator.is_some() {
            vec![Shape::new("generator", "what the problem's own generator gives")]
        } else {
            painter::shapes()
        }
    }

    fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    fn notes(&self) -> Vec<String> {
        let note = |why| format!("some cases that count as large are smaller: with every size at its most, {why}");
        self.shortfall.get().map(note).into_iter().collect()
    }

    fn check_itself(&self) -> Result<(), Error> {
        self.check_parts()
    }

    /// Nothing is known of the work but the input's length, and a short input is never heavy.
    fn load(&self, case: &Case) -> f64 {
        (self.size(case)[0] as f64 / self.settings.largest.values.max(5000) as f64).min(1.0)
    }

    fn dimensions(&self, case: &Case) -> String {
        let variables = &self.settings.description.variables;
        let sizes = case.0.tables.iter().filter(|(var, _)| self.settings.description.is_measure(*var));
        match sizes
            .map(|(var, table)| format!("{} = {}", variables[*var].name, table[0][0]))
            .collect::<Vec<_>>()
            .join(", ")
        {
            none if none.is_empty() => text::count(self.size(case)[0] as usize, "value"),
            sizes => sizes,
        }
    }

    fn limits(&self) -> Limits {
        self.settings.limits
    }

    fn rules(&self) -> String {
        let lines: String = self.settings.file.input.get_ref().lines().map(|line| format!("  {line}\n")).collect();
        format!("# Input\n\n{lines}")
    }

    fn package(&self) -> Result<Package, Error> {
        self.gather()
    }
}

/// For the fuzzer: what is accepted must generate cases that survive writing, reading and refitting.
pub fn exercise(text: &str, input: &str) {
    let Ok(Settings { description, largest, .. }) = Settings::parse(text) else { return };
    layout::body(&description);
    if let Ok(record) = read::read(&description, &mut Reader::new(input)) {
        assert_eq!(read::read(&description, &mut Reader::new(&write(&description, &record))), Ok(record));
    }
    let choices = &mut Choices::seeded(text.len() as u64);
    for scale in Scale::ALL.into_iter().filter(|_| largest.values < 2000) {
        let plan = Plan { shape: choices.below(painter::shapes().len()), scale };
        let Ok(case) = generate(&description, plan, choices, &OnceLock::new()) else {
            continue;
        };
        let written = write(&description, &case.0);
        assert!(written.len() as u64 <= text::MAX_INPUT);
        assert_eq!(read::read(&description, &mut Reader::new(&written)).as_ref(), Ok(&case.0));
        assert_eq!(refit(&description, &case.0), Some(case));
    }
}
