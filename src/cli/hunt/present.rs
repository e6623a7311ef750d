//! Shows what a hunt or a shrink found: as text, as JSON or as a page.

use std::ffi::OsString;
use std::path::Path;

use super::shared::Shared;
use crate::cli::status::Status;
use crate::cli::subjects::{SubjectArgs, mistake_named};
use crate::cli::{console, page, progress};
use crate::diagnose::{Location, diagnose};
use crate::model::{Error, Legality, Verdict, interrupt};
use crate::problem::Problem;
use crate::program::keep_input;
use crate::report::hunt::Found;
use crate::report::{self, Pictures, html};
use crate::search::{Finding, Origin, Report};
use crate::subject::Subject;

const LONGEST_SHOWN: usize = 16 << 10;

/// What the command knows beside the finding.
pub(super) struct Context<'c> {
    /// The problem as the user named it.
    pub problem_argument: &'c Path,
    pub short_of_limits: Option<&'c str>,
    pub from_stdin: bool,
    pub may_locate: bool,
    pub location: Option<Location>,
}

impl<'c> Context<'c> {
    pub fn new(problem_argument: &'c Path, subjects: &SubjectArgs) -> Self {
        Self {
            problem_argument,
            short_of_limits: None,
            from_stdin: false,
            may_locate: subjects.can_be_edited(),
            location: None,
        }
    }
}

impl Shared {
    pub(super) fn present(
        &self,
        problem: &Problem,
        subject: &dyn Subject,
        finding: &mut Finding,
        context: Context,
    ) -> Result<Status, Error> {
        let Context {
            problem_argument,
            short_of_limits,
            from_stdin,
            may_locate,
            location,
        } = context;
        let Finding {
            report,
            first,
            shrunk,
        } = finding;
        if !problem.has_reference() && report.statistics.slowest.is_none() {
            let blind = "the problem has no reference, so only crashes and hangs can be found, not wrong answers";
            report.notes.insert(0, blind.to_owned());
        }
        if let Some(failure) = problem.jury.failure().filter(|_| shrunk.is_none()) {
            return Err(Error::new(failure.message));
        }
        report.notes.extend(problem.notes());
        let legality = problem.source.legality();
        if shrunk.is_none()
            && problem.about.guess.is_some()
            && legality == Legality::Guessed
            && !problem.is_package()
        {
            let advice = self.how_to_correct_the_guess();
            report.notes.push(format!("a guess is narrower than the statement, and may leave out every input that fails. To widen it, {advice}"));
        }
        // An input that is too long to show must be in some file.
        if let Some(found) = report
            .counterexample
            .as_mut()
            .filter(|own| own.saved.is_none() && own.input.len() > LONGEST_SHOWN)
        {
            found.saved = keep_input(&found.input);
        }
        let mut diagnosis = None;
        if let (Some(black_box), Some(failure)) = (subject.as_black_box(), &shrunk)
            && !failure.trial.is_unanswered
            && !interrupt::is_raised()
        {
            let _bar = progress::bar("comparing with known mistakes", None);
            match diagnose(black_box, failure) {
                Ok(found) => diagnosis = found,
                Err(error) => report.notes.push(format!("no diagnosis: {error}")),
            }
        }
        let likeness = diagnosis
            .as_ref()
            .and_then(|diagnosis| diagnosis.matches.first())
            .map(|like| like.name);
        let mistake = likeness
            .map(|name| mistake_named(problem, name))
            .transpose()?;
        let (mut found, mut pictures) = (None, None);
        if let (Some(counterexample), Some(first), Some(shrunk)) =
            (&report.counterexample, first, &*shrunk)
        {
            let (dimensions, shrunk_from) =
                (shrunk.trial.case.dimensions(), first.case.dimensions());
            let is_as_found = first.input() == shrunk.trial.input();
            let is_sure = match counterexample.origin {
                Origin::Stored(_) => false,
                Origin::Generated(_) => is_as_found && legality == Legality::PartlyDescribed,
                Origin::Sample(_) => is_as_found,
                Origin::Given => is_as_found && legality != Legality::Statement,
            };
            let is_own_input = is_sure && legality != Legality::PartlyDescribed;
            let unchecked = if is_own_input {
                Vec::new()
            } else {
                problem.unchecked(Some(&shrunk.trial.case))
            };
            let is_guess = !is_sure && (legality == Legality::Guessed || !unchecked.is_empty());
            if is_guess || (legality.is_doubtful() && !is_sure) {
                report.notes.push(self.caution(problem));
            }
            report.notes.extend(problem.source.how_it_shrinks());
            found = Some(Found {
                counterexample,
                mismatch: &shrunk.mismatch,
                dimensions,
                shrunk_from,
                is_as_found,
                is_guess,
                unchecked,
                diagnosis,
                location,
            });
            if !self.json || self.html.is_some() {
                pictures = Pictures::of(problem, &shrunk.trial.case, mistake);
            }
        }
        let found = found.as_ref();

        match found {
            _ if self.json => {
                let mut json =
                    report::json::hunt(report, found, short_of_limits, interrupt::is_raised());
                (json["guess"], json["probably_illegal"]) = (
                    problem.about.guess.as_deref().into(),
                    problem.jury.probably_illegal().into(),
                );
                json["legality"] = legality.name().into();
                json["unchecked"] = found
                    .map_or_else(|| problem.unchecked(None), |own| own.unchecked.clone())
                    .into();
                if self.locate && json["suspects"].is_null() {
                    report::location::add_to_json(&mut json, &Location::default(), "");
                }
                console::print_json(&json)?
            }
            None => console::print(&report::hunt::agreed(
                report,
                problem.has_reference(),
                short_of_limits,
                interrupt::is_raised(),
            ))?,
            Some(found) => {
                let (saved, again) = (found.counterexample.saved.as_deref(), self.again(report));
                let input = saved
                    .filter(|_| from_stdin)
                    .map(|saved| format!(" < {}", console::quoted(saved)));
                let input = input.unwrap_or_default();
                let reads_statement = self
                    .given
                    .repeated()
                    .windows(2)
                    .any(|pair| pair == ["--statement", "-"]);
                let input = if reads_statement {
                    " < STATEMENT".to_owned()
                } else {
                    input
                };
                let mut next = vec![("again", format!("{again}{input}"))];
                if let (Some(saved), Some(_)) = (saved, &pictures) {
                    let flags = likeness
                        .iter()
                        .flat_map(|name| [Path::new("--mistake"), name.as_ref()]);
                    let words = [Path::new("explain"), problem_argument, saved]
                        .into_iter()
                        .chain(flags);
                    next.push(("explain", console::command_line(words)));
                }
                let is_explained = likeness.is_some() || found.mismatch.advice.is_some();
                if may_locate
                    && !self.locate
                    && !is_explained
                    && found.mismatch.verdict == Verdict::WrongAnswer
                {
                    next.push(("locate", format!("{again} --locate{input}")));
                }
                console::print(&report::hunt::counterexample(
                    report,
                    found,
                    pictures.as_ref(),
                    &next,
                ))?;
            }
        }
        if self.stats && !self.json {
            console::print(&format!("\n{}\n", report.statistics()))?;
        }
        let is_shown = |note: &&String| {
            !self.json && found.is_some_and(|found| found.mismatch.advice.as_ref() == Some(note))
        };
        report
            .notes
            .iter()
            .filter(|note| !is_shown(note))
            .for_each(console::note);
        match (&self.html, found) {
            (Some(path), Some(found)) => write_page(path, report, found, pictures.as_ref())?,
            (Some(path), None) => console::note(format!(
                "{} has no counterexample to put in {}",
                report.subject,
                path.display()
            )),
            _ => {}
        }
        Ok(Status::wrong_if(found.is_some()))
    }

    fn caution(&self, problem: &Problem) -> String {
        let check =
            "Check it against the statement. If it is illegal, take it out with `corpus remove`";
        match problem.source.legality() {
            Legality::PartlyDescribed => format!(
                "this input may be illegal: shrinking keeps the description's rules, but none that only the generator keeps. \
                 {check} and add a `validator` to problem.toml"
            ),
            Legality::Statement => format!(
                "this input may be illegal: not all of the statement was understood. {check}, and {}",
                self.how_to_correct_the_guess()
            ),
            _ if problem.is_package() => {
                format!(
                    "this input may be illegal: its format is a guess, and the package's validator could not vouch for it. {check} and give a --validator"
                )
            }
            _ => format!(
                "this input may be illegal: its format is only a guess from the samples. {check}, and {}",
                self.how_to_correct_the_guess()
            ),
        }
    }

    fn how_to_correct_the_guess(&self) -> String {
        let flags = self.given.repeated();
        if !flags
            .iter()
            .any(|flag| flag == "--samples" || flag == "--statement")
        {
            return "correct the guess as `input` in a problem.toml, which `init` writes"
                .to_owned();
        }
        let words = ["init", "my-problem"]
            .into_iter()
            .chain(flags.iter().map(String::as_str));
        format!(
            "correct the guess. This writes it to a folder to edit:\n  {}",
            console::command_line(words)
        )
    }

    /// The user's own command. A saved case is replayed first; otherwise the seed finds it again.
    fn again(&self, report: &Report) -> String {
        let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
        if self.seed.is_none()
            && report
                .counterexample
                .as_ref()
                .is_some_and(|found| found.saved.is_none() || self.no_corpus)
        {
            words.extend(["--seed".into(), report.seed.to_string().into()]);
        }
        console::command_line(words)
    }
}

fn write_page(
    path: &Path,
    report: &Report,
    all: &Found,
    pictures: Option<&Pictures>,
) -> Result<(), Error> {
    let found = all.counterexample;
    let facts = vec![
        ("expected", found.expected.clone()),
        ("actual", found.actual.clone()),
        ("detail", found.detail.clone()),
        ("unchecked", all.unchecked.join("\n")),
        ("why", report::hunt::why(all)),
        ("notes", report.notes.join("\n")),
    ];
    let title = format!(
        "{} fails {}: {}",
        report.subject,
        report.problem,
        all.headline()
    );
    page::write(
        path,
        &html::Page {
            title,
            facts,
            input: &found.input,
            location: all.location.as_ref(),
            pictures,
        },
    )
}
