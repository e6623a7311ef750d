//! Points to the faulty line of a program, from a counterexample.
//!
//! 1. `cases.rs` gathers more cases that fail, and neighbours that pass.
//! 2. `edit_runs.rs` runs each small edit of the program on those. An edit that mends failing cases and breaks no passing
//!    one is probably at the fault, even if it is not the very fix.
//! 3. `fix.rs` builds an edit that gets every case right for real, and gives it a hunt of its own.
//! 4. `ranking.rs` adds what a crash shows, and names a line only if the evidence is strong.

mod cases;
mod edit_runs;
mod fix;
mod location;
mod locator;
mod ranking;
mod values;

use self::cases::Cases;
use self::edit_runs::EditRuns;
pub use self::location::{Fix, Location, Suspect, Values};
pub use self::locator::Locator;
use crate::jury::Cause;
use crate::model::{Error, ErrorKind};
use crate::probe::mutants::MutantJudge;
use crate::program::mutants::Mutants;
use crate::program::{both, crash_line};
use crate::subject::external::Budget;
use crate::subject::external::ProgramSubject;
use crate::subject::{Failure, SHORT_INPUT};

impl<'a> Locator<'_, 'a> {
    pub fn locate(&self, failure: &Failure<'a>) -> Result<Location, Error> {
        if failure.mismatch.flaky {
            let remark = "it does not fail every time, so no run is evidence for a line".to_owned();
            return Ok(Location {
                remark: Some(remark),
                ..Location::default()
            });
        }
        (self.progress)("gathering cases", 0.0);
        let subject = ProgramSubject::new(self.program, self.disputes, Budget::Cases);
        let gather = || {
            let cases = Cases::gather(self, &subject, failure)?;
            Ok::<_, Error>((Values::find(self, &subject, failure, &cases)?, cases))
        };
        let (judge, gathered) = both(|| self.build_mutants(failure), gather);
        let (values, cases) = gathered?;
        let location = match judge {
            Ok(judge) => self.locate_by(&judge, failure, &cases)?,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => Location {
                remark: Some(error.to_string()),
                ..Location::default()
            },
        };
        Ok(Location { values, ..location })
    }

    fn build_mutants(&self, failure: &Failure) -> Result<MutantJudge, Error> {
        let source = self.source.clone()?;
        let edits = source.edits();
        Ok(MutantJudge {
            mutants: Mutants::build(source, edits, is_large(failure))?,
            disputes: self.disputes,
        })
    }

    fn locate_by(
        &self,
        judge: &MutantJudge,
        failure: &Failure<'a>,
        cases: &Cases<'a>,
    ) -> Result<Location, Error> {
        let mutants = &judge.mutants;
        let file = self.program.file.as_deref().unwrap_or_default();
        let crash_line = crash_line(&failure.mismatch.detail, file);
        let by_enlarging =
            || self.fix_by_enlarging(mutants, cases, crash_line, &failure.mismatch.cause);
        // On a large input, a few builds cost less than a run of every edit, and are likelier to help.
        let mut survivor = if is_large(failure) {
            by_enlarging()?
        } else {
            None
        };
        let mut runs = EditRuns::new(self, judge, cases)?;
        if survivor.is_none() {
            runs.try_edits()?;
            survivor = self.fix_among(&mut runs, cases)?;
        }
        if survivor.is_none() && !is_large(failure) && may_overflow(failure) {
            survivor = by_enlarging()?;
        }
        let known = (cases.failing.len() + cases.passing.len()) as u64;
        let suspects = ranking::suspects(&ranking::Evidence {
            source: &mutants.original,
            edits: &mutants.edits,
            effects: &runs.effects,
            fix: survivor.map(|(edit, hunted)| (edit, known + hunted)),
            crash_line,
            is_undefined: failure.mismatch.is_undefined,
            stays_large: failure.trial.input().len() > SHORT_INPUT,
        });
        let fix = survivor.map(|(edit, hunted)| {
            let (before, after) = edit.diff(mutants.original.text());
            Fix {
                line: edit.line,
                before,
                after,
                mended: cases.failing.len(),
                cases: known + hunted,
            }
        });
        let edits = mutants.edits.len();
        let remark = if fix.is_some() {
            None
        } else if runs.untried > 0 {
            Some(format!(
                "{} of {edits} edits were not tried in the time; --locate-time gives more",
                runs.untried
            ))
        } else if !suspects.is_empty() {
            mutants.note()
        } else if runs.shows_the_failure() {
            Some(format!(
                "none of {edits} small edits helps enough to name a line"
            ))
        } else {
            Some(
                "it does not fail in the build that holds its edits, so those say nothing"
                    .to_owned(),
            )
        };
        Ok(Location {
            fix,
            suspects,
            values: None,
            remark,
        })
    }
}

fn is_large(failure: &Failure) -> bool {
    failure.trial.input().len() > 16 << 10
}

/// A wider type or a larger array can only help where there is a crash, a long input or a large number.
fn may_overflow(failure: &Failure) -> bool {
    let Failure { trial, mismatch } = failure;
    let texts = [
        trial.input(),
        trial.answer().ok().flatten().unwrap_or_default(),
        &mismatch.actual,
    ];
    let has_large_number = texts
        .iter()
        .flat_map(|text| text.split(|c: char| !c.is_ascii_digit()))
        .any(|digits| digits.len() >= 5);
    has_large_number
        || trial.input().len() > 200
        || mismatch.cause != Cause::Unknown
        || mismatch.is_undefined
}
