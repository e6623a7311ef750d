//! Hunts a package's submissions: the accepted ones against the reference, and the wrong ones that the tests let through.

use std::time::Duration;

use super::finding::{Finding, Kind};
use crate::jury::Disputes;
use crate::model::message::{clip, quote};
use crate::model::{Error, Submission, Verdict};
use crate::problem::{Problem, Trial};
use crate::program::{Options, packaged, tools_for};
use crate::search::{Hunt, Space};
use crate::subject::Failure;
use crate::subject::external::{Budget, ProgramSubject};

const SHRINK_TIME: Duration = Duration::from_secs(5);

pub struct Hunter<'a> {
    pub problem: &'a Problem,
    pub options: Options,
    pub seed: u64,
}

impl<'a> Hunter<'a> {
    /// A finding, with its input if that is fit to become a test.
    pub fn hunt(
        &self,
        submission: &Submission,
        time: Duration,
    ) -> Result<Option<(Finding, Option<Trial<'a>>)>, Error> {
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
            _ if !submission.expected.is_accepted() => {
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
                let message = format!("{name} gets {verdict} against {reference}: it prints {actual}, and that one {expected}").replace('\n', " ");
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
        let is_fit = is_legal && kind == Kind::UnexpectedVerdict && trial.answer()?.is_some();
        Ok(Some((finding, is_fit.then_some(trial))))
    }
}
