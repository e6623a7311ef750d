//! Looks for an edit that gets every case right, and survives a hunt of its own in a real build.

use std::time::Duration;

use super::cases::Cases;
use super::edit_runs::{EditRuns, Effect};
use super::locator::Locator;
use super::ranking;
use crate::jury::Cause;
use crate::model::Error;
use crate::problem::Trial;
use crate::program::in_parallel;
use crate::program::mutants::{Change, Edit, Mutable, Mutants};
use crate::search::{Hunt, Space};
use crate::subject::external::{Budget, ProgramSubject};
use crate::subject::{Outcome, Purpose, Subject};

/// The hunt that a likely fix must survive ends after this long, or so many cases.
const SHORT_HUNT: (Duration, u64) = (Duration::from_secs(1), 3000);
/// So many edits that get every case right are given that hunt.
const MOST_HUNTED: usize = 4;

/// An edit, and the number of cases in the hunt that it survived.
pub type Survivor<'e> = (&'e Edit, u64);

enum Check<'a> {
    /// A hunt of so many cases.
    Survived(u64),
    /// With the case that the hunt found, if it came to a hunt.
    Refuted(Option<Trial<'a>>),
}

impl<'a> Locator<'_, 'a> {
    /// The likeliest of the edits that got every case right in `runs`.
    pub(super) fn fix_among<'j>(
        &self,
        runs: &mut EditRuns<'j, 'a>,
        cases: &Cases<'a>,
    ) -> Result<Option<Survivor<'j>>, Error> {
        let mutants = &runs.judge.mutants;
        for _ in 0..MOST_HUNTED {
            let best = ranking::best_first(&mutants.edits, &runs.effects)
                .into_iter()
                .find(|effect| effect.is_perfect());
            let Some(&Effect { mutant, .. }) = best.filter(|_| !self.is_late()) else {
                break;
            };
            let edit = &mutants.edits[mutant];
            match self.check(&mutants.original, edit, cases)? {
                Check::Survived(hunted) => return Ok(Some((edit, hunted))),
                Check::Refuted(counterexample) => runs.refute(mutant, counterexample)?,
            }
        }
        Ok(None)
    }

    /// Tries wider types and larger sizes, which cost a build each. Those that share a name with the crash come first.
    pub(super) fn fix_by_enlarging<'j>(
        &self,
        mutants: &'j Mutants,
        cases: &Cases<'a>,
        crash_line: Option<u32>,
        cause: &Cause,
    ) -> Result<Option<Survivor<'j>>, Error> {
        let source = &mutants.original;
        let words_on = |line: u32| {
            source
                .line(line)
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| word.starts_with(char::is_alphabetic) && *word != "int")
        };
        let at_the_crash: Vec<&str> = crash_line.into_iter().flat_map(words_on).collect();
        let shared_words = |edit: &Edit| {
            words_on(edit.line)
                .filter(|word| at_the_crash.contains(word))
                .count()
        };
        // The build with the switch has no sanitizer, so its runs say nothing of such a failure.
        let only_a_sanitizer_sees_it = matches!(cause, Cause::Undefined(_));
        let is_untried = |edit: &Edit| {
            edit.needs_own_build()
                || (only_a_sanitizer_sees_it
                    && edit.change <= Change::Wider
                    && shared_words(edit) > 0)
        };
        let mut edits: Vec<&Edit> = mutants
            .edits
            .iter()
            .filter(|edit| is_untried(edit) && edit.enlarges())
            .collect();
        edits.sort_by_key(|edit| (std::cmp::Reverse(shared_words(edit)), edit.new.len()));
        for turn in edits.chunks(self.hunt.jobs).take(MOST_HUNTED) {
            if self.is_late() {
                break;
            }
            let checks = in_parallel(self.hunt.jobs, turn, |edit| self.check(source, edit, cases))?;
            for (&edit, check) in turn.iter().zip(checks) {
                if let Check::Survived(hunted) = check {
                    return Ok(Some((edit, hunted)));
                }
            }
        }
        Ok(None)
    }

    /// Builds the edited program as the user would, and tests it.
    fn check(&self, source: &Mutable, edit: &Edit, cases: &Cases<'a>) -> Result<Check<'a>, Error> {
        (self.progress)(&format!("checking an edit of line {}", edit.line), 1.0);
        let Some(program) = source.build_with(edit)? else {
            return Ok(Check::Refuted(None));
        };
        let subject = ProgramSubject::new(&program, self.disputes, Budget::Time);
        for trial in &cases.failing {
            if !matches!(subject.test(trial, Purpose::Given)?, Outcome::Agreed) {
                return Ok(Check::Refuted(None));
            }
        }
        for trial in &cases.passing {
            if let Outcome::Failed(_) = subject.test(trial, Purpose::Search(Default::default()))? {
                return Ok(Check::Refuted(None));
            }
        }
        let hunt = Hunt {
            time: Some(SHORT_HUNT.0),
            cases: Some(SHORT_HUNT.1),
            jobs: self.hunt.jobs,
            scope: self.hunt.scope,
            shrink_runs: 0,
            ..Hunt::new().seed(!self.hunt.seed)
        };
        let finding = hunt.hunt(&Space::new(self.space.problem)?, &subject, Vec::new())?;
        Ok(match finding.shrunk {
            Some(failure) => Check::Refuted(Some(failure.trial)),
            None => Check::Survived(finding.report.cases),
        })
    }
}
