//! Hunts a package's submissions: the accepted ones against the reference, the wrong ones that the tests let through,
//! and the partial ones in each group that they pass.

use std::time::Duration;

use super::finding::{Finding, Kind};
use crate::jury::Disputes;
use crate::model::message::{clip, quote};
use crate::model::{Error, Group, Submission, Verdict};
use crate::problem::{Problem, Trial};
use crate::program::{Options, packaged, tools_for};
use crate::search::{Hunt, Space};
use crate::subject::Failure;
use crate::subject::external::{Budget, ProgramSubject};
use crate::suite::checked::Checked;

const SHRINK_TIME: Duration = Duration::from_secs(5);

/// A submission that is worth a hunt.
#[derive(Clone)]
pub struct Target {
    pub submission: Submission,
    /// The group whose inputs it is hunted on, if it passes only some groups.
    pub group: Option<String>,
    /// What it means if it fails there.
    pub kind: Kind,
}

impl Target {
    /// One for the whole problem if it passes every test, or else one for each group that it passes.
    pub fn all_of(checked: &Checked, groups: Option<&Group>) -> Vec<Self> {
        let (Ok(judgement), expected) = (&checked.judgement, &checked.submission.expected) else {
            return Vec::new();
        };
        let target = |group, kind| Self {
            submission: checked.submission.clone(),
            group,
            kind,
        };
        if judgement.passed() == judgement.total {
            let kind = if expected.is_accepted() {
                Kind::AcceptedDisagree
            } else {
                Kind::UnexpectedVerdict
            };
            return Vec::from_iter(
                (expected.is_accepted() || checked.surprise.is_some()).then(|| target(None, kind)),
            );
        }
        let passed = groups
            .into_iter()
            .flat_map(Group::subtasks)
            .filter_map(|group| {
                let tests = group.tests();
                let results = Vec::from_iter(
                    judgement
                        .results
                        .iter()
                        .filter(|own| tests.contains(&own.test.as_str())),
                );
                let rules = || {
                    expected.rules.iter().filter(|rule| {
                        rule.scope.is_some() && results.iter().all(|own| rule.covers(&own.test))
                    })
                };
                let kind = if rules().any(|rule| rule.permitted == [Verdict::Accepted]) {
                    Kind::PartialFails
                } else {
                    Kind::WeakGroup
                };
                let has_passed =
                    !results.is_empty() && results.iter().all(|own| own.failure.is_none());
                has_passed.then(|| target(Some(group.title().to_owned()), kind))
            });
        passed.collect()
    }
}

pub struct Hunter<'a> {
    pub problem: &'a Problem,
    pub options: Options,
    pub seed: u64,
}

impl<'a> Hunter<'a> {
    /// A finding, with its input if that is fit to become a test.
    pub fn hunt(
        &self,
        target: &Target,
        time: Duration,
    ) -> Result<Option<(Finding, Option<Trial<'a>>)>, Error> {
        let Target {
            submission,
            group,
            kind,
        } = target;
        let file = &submission.program;
        let options = Options {
            tools: tools_for(&self.problem.build.tools, &file.path),
            ..self.options.clone()
        };
        let program = packaged::build(file, &options)?;
        let hunt = Hunt {
            time: Some(time),
            shrink_time: SHRINK_TIME,
            ..Hunt::new().seed(self.seed)
        };
        let subject = ProgramSubject::new(&program, Disputes::Pass, Budget::Time);
        let Some(Failure { trial, mismatch }) = hunt
            .hunt(&Space::new(self.problem)?, &subject, Vec::new())?
            .shrunk
        else {
            return Ok(None);
        };
        let (name, verdict, detail) = (&file.name, mismatch.verdict, clip(&mismatch.detail, 400));
        let is_legal = self.problem.source.legality().can_tell();
        let reference = self
            .problem
            .jury
            .reference_file()
            .map_or("the reference", |own| &own.name);
        let (kind, message) = match verdict {
            _ if group.is_some() && (mismatch.has_right_answer || !is_legal) => return Ok(None),
            _ if group.is_some() => (
                *kind,
                format!(
                    "{name} passes the tests of the group {}, but gets {verdict} on this input, which the group's validator accepts",
                    group.as_deref().unwrap_or_default()
                ),
            ),
            _ if *kind == Kind::UnexpectedVerdict => {
                let (marked, doubt) = (
                    &submission.expected.name,
                    if is_legal {
                        ""
                    } else {
                        ", which no validator vouches for"
                    },
                );
                (
                    Kind::UnexpectedVerdict,
                    format!(
                        "{name} is marked {marked}, but passes every test. It gets {verdict} on this input{doubt}"
                    ),
                )
            }
            _ if mismatch.has_right_answer => (
                Kind::UndefinedBehaviour,
                format!("{name} is right here, but a sanitizer objects\n{detail}"),
            ),
            Verdict::TimeLimit | Verdict::MemoryLimit => (
                Kind::SlowInput,
                format!("{name} is accepted, but gets {verdict} here\n{detail}"),
            ),
            _ => {
                let (expected, actual) = (
                    quote(trial.answer()?.unwrap_or_default().trim()),
                    quote(mismatch.actual.trim()),
                );
                let message = match verdict {
                    Verdict::WrongAnswer => format!(
                        "{name} gets WA against {reference}: it prints {actual}, and that one {expected}"
                    ),
                    _ => format!("{name} gets {verdict} where {reference} prints {expected}"),
                };
                let message = message.replace('\n', " ");
                (
                    if is_legal {
                        Kind::AcceptedDisagree
                    } else {
                        Kind::PossibleDisagreement
                    },
                    format!("{message}\n{detail}"),
                )
            }
        };
        let finding = Finding::new(kind, message.trim_end(), Some(trial.input()));
        // Where accepted solutions disagree, nothing says whose answer is right.
        let is_fit = is_legal
            && matches!(kind, Kind::UnexpectedVerdict | Kind::WeakGroup)
            && trial.answer()?.is_some();
        Ok(Some((finding, is_fit.then_some(trial))))
    }
}
