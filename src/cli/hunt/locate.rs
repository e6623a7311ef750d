//! `--locate`.

use std::time::Instant;

use super::shared::Shared;
use crate::cli::progress;
use crate::cli::subjects::SubjectArgs;
use crate::diagnose::{Location, Locator};
use crate::model::{Error, interrupt};
use crate::program::Program;
use crate::program::mutants::Mutable;
use crate::search::{Finding, Hunt, Space};

impl Shared {
    /// `None` unless it was asked for, and there is a counterexample. A failure here must not lose that.
    pub(super) fn locate<'a>(
        &self,
        subjects: &SubjectArgs,
        space: &Space<'a>,
        program: Option<&Program>,
        finding: &mut Finding<'a>,
    ) -> Result<Option<Location>, Error> {
        let Some(failure) = finding
            .shrunk
            .as_ref()
            .filter(|_| self.locate && !interrupt::is_raised())
        else {
            return Ok(None);
        };
        let no_source = || Error::new("only a program's own source file can be edited");
        let source = subjects.source(space.problem)?.ok_or_else(no_source);
        let bar = progress::ShareBar::new("locating the fault");
        let located = program.ok_or_else(no_source).and_then(|program| {
            let locator = Locator {
                space,
                program,
                source: source.and_then(|(path, options)| Mutable::read(path, &options)),
                disputes: subjects.disputes(),
                hunt: &Hunt {
                    seed: finding.report.seed,
                    ..self.hunt()
                },
                deadline: Instant::now() + self.locate_time,
                progress: &|what, share| bar.show(what, share),
            };
            locator.locate(failure)
        });
        Ok(Some(located.unwrap_or_else(|error| Location {
            remark: Some(error.to_string()),
            ..Location::default()
        })))
    }
}
