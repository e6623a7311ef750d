//! Points to the faulty line of a program, from a counterexample.
//!
//! 1. `cases.rs` gathers more cases that fail, and neighbours that pass.
//! 2. `trials.rs` runs each small edit of the program on those. An edit that mends failing cases and breaks no passing
//!    one is probably at the fault, even if it is not the very fix.
//! 3. An edit that gets every case right is built for real, and gets a hunt of its own.
//! 4. `ranking.rs` adds what the traces and a crash show, and names a line only if the evidence is strong.

mod cases;
mod ranking;
mod trials;
mod values;

use std::time::{Duration, Instant};

use self::cases::Cases;
use self::trials::Effect;
pub use self::values::Values;
use crate::contest::Contest;
use crate::model::{Error, ErrorKind, Trial};
use crate::probe::{MutantJudge, TracedProbe};
use crate::program::mutants::{Change, Edit, Mutable};
use crate::program::{Program, crash_line, in_parallel};
use crate::search::{Hunt, Space};
use crate::subject::{Cause, Failure, Outcome, ProgramSubject, Purpose, Subject};

/// The hunt that a likely fix must survive ends after this long, or so many cases.
const SHORT_HUNT: (Duration, u64) = (Duration::from_secs(1), 3000);
/// So many edits that get every case right are given that hunt.
const MOST_HUNTED: usize = 4;

pub struct Suspect {
    pub line: u32,
    /// The line itself.
    pub text: String,
    /// The edit there that helps most, in words.
    pub edit: Option<String>,
    pub reason: String,
}

/// An edit with which the program agreed on every case that it was given.
pub struct Fix {
    pub line: u32,
    pub before: String,
    pub after: String,
    /// The cases that failed without it, and all cases.
    pub mended: usize,
    pub cases: u64,
}

#[derive(Default)]
pub struct Location {
    pub fix: Option<Fix>,
    /// At most three, the best first. The line of a fix is the first.
    pub suspects: Vec<Suspect>,
    pub values: Option<Values>,
    /// Why no line is named, or why not every edit was tried.
    pub remark: Option<String>,
}

pub struct Locator<'l, 'a, P: Contest> {
    pub space: &'l Space<'a, P>,
    pub program: &'l Program,
    /// The program's source, or why it has no edits.
    pub source: Result<Mutable, Error>,
    pub traced: Option<&'l TracedProbe>,
    pub strict: bool,
    /// For its seed and its threads.
    pub hunt: &'l Hunt,
    pub deadline: Instant,
    /// Hears what is being done, and what share of that is done.
    pub progress: &'l (dyn Fn(&str, f64) + Sync),
}

impl<'a, P: Contest> Locator<'_, 'a, P> {
    pub fn locate(&self, failure: &Failure<'a, P>) -> Result<Location, Error> {
        if failure.mismatch.flaky {
            let remark = "it does not fail every time, so no run is evidence for a line".to_owned();
            return Ok(Location {
                remark: Some(remark),
                ..Location::default()
            });
        }
        (self.progress)("gathering cases", 0.0);
        let subject = ProgramSubject::new(self.program, self.strict, true);
        let (judge, gathered) = std::thread::scope(|scope| {
            let building = scope.spawn(|| self.build_mutants(failure));
            let gathered = Cases::gather(self, &subject, failure).and_then(|cases| {
                let values = Values::find(self, &subject, failure, &cases)?;
                Ok((cases, values))
            });
            (
                building
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                gathered,
            )
        });
        let (cases, values) = gathered?;
        let judge = match judge {
            Ok(judge) => judge,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => {
                return Ok(Location {
                    values,
                    remark: Some(error.to_string()),
                    ..Location::default()
                });
            }
        };
        let spectrum = ranking::spectrum(self.traced, &cases, &|| self.is_late())?;
        let file = self
            .program
            .source
            .as_ref()
            .map_or("", |source| &source.name);
        let crash_line = crash_line(&failure.mismatch.detail, file);
        let with_more_room =
            || self.fix_of_a_size(&judge, &cases, crash_line, &failure.mismatch.cause);
        // On a large input, a few builds cost less than a run of every edit, and are likelier to help.
        let mut fixed = if is_large(failure) {
            with_more_room()?
        } else {
            None
        };
        let mut trials = trials::Trials::new(self, &judge, &cases)?;
        if fixed.is_none() {
            trials.try_edits(&spectrum)?;
            fixed = self.best_switched_fix(&mut trials, &cases)?;
        }
        if fixed.is_none() && !is_large(failure) && may_need_room(failure) {
            fixed = with_more_room()?;
        }
        let source = &judge.mutants.original;
        let fix = fixed.map(|(edit, hunted)| {
            let (before, after) = edit.diff(source.text());
            let known = (cases.failing.len() + cases.passing.len()) as u64;
            (
                edit,
                Fix {
                    line: edit.line,
                    before,
                    after,
                    mended: cases.failing.len(),
                    cases: known + hunted,
                },
            )
        });
        let suspects = ranking::suspects(&ranking::Evidence {
            source: source.text(),
            edits: &judge.mutants.edits,
            effects: &trials.effects,
            fix: fix.as_ref().map(|(edit, fix)| (*edit, fix.cases)),
            spectrum: &spectrum,
            crash_line,
        });
        let remark = match (&fix, trials.untried) {
            (None, 1..) => Some(format!(
                "{} of {} edits were not tried in the time; --locate-time gives more",
                trials.untried,
                judge.mutants.edits.len()
            )),
            _ if suspects.is_empty() => Some(format!(
                "none of {} small edits helps much, and the traces single out no line",
                judge.mutants.edits.len()
            )),
            _ => None,
        };
        Ok(Location {
            fix: fix.map(|(_, fix)| fix),
            suspects,
            values,
            remark,
        })
    }

    fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }

    fn build_mutants(&self, failure: &Failure<P>) -> Result<MutantJudge, Error> {
        let source = self.source.clone()?;
        let edits = source.edits();
        Ok(MutantJudge::new(source.build(edits, is_large(failure))?))
    }

    /// The likeliest edit that gets every case right and survives a hunt, with the number of cases in that hunt.
    fn best_switched_fix<'j>(
        &self,
        trials: &mut trials::Trials<'j, 'a, P>,
        cases: &Cases<'a, P>,
    ) -> Result<Option<(&'j Edit, u64)>, Error> {
        let mutants = &trials.judge.mutants;
        for _ in 0..MOST_HUNTED {
            let best = ranking::best_first(&mutants.edits, &trials.effects)
                .into_iter()
                .find(|effect| effect.is_perfect());
            let Some(&Effect { mutant, .. }) = best.filter(|_| !self.is_late()) else {
                break;
            };
            let edit = &mutants.edits[mutant];
            match self.verify(&mutants.original, edit, cases)? {
                Ok(hunted) => return Ok(Some((edit, hunted))),
                Err(counterexample) => trials.refute(mutant, counterexample)?,
            }
        }
        Ok(None)
    }

    /// Tries wider types and larger sizes, which cost a build each. Those that share a name with the crash come first.
    fn fix_of_a_size<'j>(
        &self,
        judge: &'j MutantJudge,
        cases: &Cases<'a, P>,
        crash_line: Option<u32>,
        cause: &Cause,
    ) -> Result<Option<(&'j Edit, u64)>, Error> {
        let (source, is_silent) = (
            &judge.mutants.original,
            matches!(cause, Cause::Undefined(_)),
        );
        let words_on = |line: u32| {
            let text = source
                .text()
                .lines()
                .nth((line as usize).wrapping_sub(1))
                .unwrap_or_default();
            text.split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| word.starts_with(char::is_alphabetic) && *word != "int")
        };
        let shared_words = |edit: &Edit| {
            words_on(edit.line)
                .filter(|&word| {
                    crash_line
                        .into_iter()
                        .flat_map(words_on)
                        .any(|other| other == word)
                })
                .count()
        };
        // What only a sanitizer sees, the build with the switch could not show.
        let is_untried = |edit: &Edit| {
            edit.needs_own_build()
                || (is_silent && edit.change <= Change::Width && shared_words(edit) > 0)
        };
        let mut edits: Vec<&Edit> = judge
            .mutants
            .edits
            .iter()
            .filter(|edit| is_untried(edit) && edit.makes_room())
            .collect();
        edits.sort_by_key(|edit| (std::cmp::Reverse(shared_words(edit)), edit.new.len()));
        for turn in edits.chunks(self.hunt.jobs).take(MOST_HUNTED) {
            if self.is_late() {
                break;
            }
            let results = in_parallel(self.hunt.jobs, turn, |&edit| {
                Ok(self
                    .verify(source, edit, cases)?
                    .ok()
                    .map(|hunted| (edit, hunted)))
            })?;
            if let Some(fixed) = results.into_iter().flatten().next() {
                return Ok(Some(fixed));
            }
        }
        Ok(None)
    }

    /// Builds the edited program as the user would. Gives the number of cases that its hunt took, or else a case that it fails.
    fn verify(
        &self,
        source: &Mutable,
        edit: &Edit,
        cases: &Cases<'a, P>,
    ) -> Result<Result<u64, Option<Trial<'a, P>>>, Error> {
        (self.progress)(&format!("checking an edit of line {}", edit.line), 1.0);
        let Some(program) = source.build_with(edit)? else {
            return Ok(Err(None));
        };
        let subject = ProgramSubject::new(&program, self.strict, true);
        for (index, trial) in cases.failing.iter().chain(&cases.passing).enumerate() {
            let purpose = if index == 0 {
                Purpose::Given
            } else {
                Purpose::Search(Default::default())
            };
            if let Outcome::Failed(_) = subject.test(trial, purpose)? {
                return Ok(Err(None));
            }
        }
        let hunt = Hunt {
            time: Some(SHORT_HUNT.0),
            cases: Some(SHORT_HUNT.1),
            jobs: self.hunt.jobs,
            small_only: self.hunt.small_only,
            shrink_runs: 0,
            ..Hunt::new().seed(!self.hunt.seed)
        };
        let finding = hunt.hunt(&Space::new(self.space.problem)?, &subject, Vec::new())?;
        Ok(match finding.shrunk {
            Some(failure) => Err(Some(failure.trial)),
            None => Ok(finding.report.cases),
        })
    }
}

fn is_large<P: Contest>(failure: &Failure<P>) -> bool {
    failure.trial.input().len() > 16 << 10
}

/// A wider type or a larger array can only help where there is a crash, a long input or a large number.
fn may_need_room<P: Contest>(failure: &Failure<P>) -> bool {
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
        || mismatch.detail.contains("sanitizer")
}
