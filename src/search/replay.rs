//! Runs a subject on the stored cases.

use std::time::Instant;

use crate::corpus::{Corpus, Entry};
use crate::model::message::count;
use crate::model::{Error, ErrorKind, interrupt};
use crate::problem::Trial;
use crate::subject::{Failure, Outcome, Purpose, Subject};

#[derive(Clone, Copy, Default)]
pub struct Replaying {
    pub stops_at_a_failure: bool,
    /// After this, only the cases that broke this very subject are run.
    pub deadline: Option<Instant>,
    /// Whether only crashes and time count.
    pub compares_nothing: bool,
}

/// Entries are named by their labels.
#[derive(Default)]
pub struct Replay<'a> {
    pub passed: u64,
    pub skipped: Vec<String>,
    pub failed: Vec<(String, Failure<'a>)>,
    /// A sentence on each file that cannot be used, or that holds a wrong answer.
    pub damage: Vec<String>,
    /// How many came from another source, and cannot be shown to be legal.
    foreign: usize,
    /// How many the deadline left out.
    pub late: u64,
}

impl Replaying {
    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|own| Instant::now() >= own)
    }

    /// Gives a known case its answer, unless it is to be run without one.
    pub fn answer(&self, trial: &mut Trial) -> Result<(), Error> {
        let has_answer = trial.case.known_answer().is_some();
        trial.is_unanswered |=
            self.compares_nothing || (!has_answer && trial.is_beyond_reference());
        if trial.is_unanswered {
            return Ok(());
        }
        match trial.problem.jury.lasting_answer(&trial.case) {
            Err(error) if error.kind() == ErrorKind::TooSlow => trial.is_unanswered = true,
            answered => drop(answered?),
        }
        Ok(())
    }

    /// Starts with the cases that broke this subject before. `ran` gets each legal one.
    pub fn run<'a>(
        &self,
        corpus: &Corpus<'a>,
        subject: &dyn Subject,
        ran: &mut dyn FnMut(&Trial<'a>),
    ) -> Result<Replay<'a>, Error> {
        let mut replay = Replay::default();
        for stored in corpus.entries(Some(subject.name())) {
            match stored {
                Err(damage) => replay.damage.push(damage),
                // The rest is still read, so that all damage is named.
                Ok(_) if self.stops_at_a_failure && !replay.failed.is_empty() => {}
                Ok(entry) if self.is_late() && !entry.has_broken(subject.name()) => {
                    replay.late += 1
                }
                Ok(entry) => match self.test(entry, subject, &mut replay, ran) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => break,
                    tested => tested?,
                },
            }
        }
        Ok(replay)
    }

    fn test<'a>(
        &self,
        mut entry: Entry<'a>,
        subject: &dyn Subject,
        replay: &mut Replay<'a>,
        ran: &mut dyn FnMut(&Trial<'a>),
    ) -> Result<(), Error> {
        interrupt::check()?;
        let problem = entry.trial.problem;
        let objection = problem.jury.objection(&entry.trial.case)?;
        if objection.is_some() && problem.about.is_one_group {
            return Ok(());
        }
        if entry.is_foreign() && (objection.is_some() || !problem.source.legality().can_tell()) {
            replay.foreign += 1;
            return Ok(());
        }
        if let Some(objection) = objection {
            replay.damage.push(format!("{}: {objection}", entry.label));
            return Ok(());
        }
        entry.trial.is_unanswered = entry.has_no_answer();
        self.answer(&mut entry.trial)?;
        replay.damage.extend(entry.stale_answer()?);
        let purpose = if entry.has_broken(subject.name()) {
            Purpose::Given
        } else {
            Purpose::Replay
        };
        let Entry { label, trial, .. } = entry;
        let outcome = subject.test(&trial, purpose)?;
        ran(&trial);
        match outcome {
            Outcome::Agreed => replay.passed += 1,
            Outcome::Skipped | Outcome::TooSlow => replay.skipped.push(label),
            Outcome::Failed(mismatch) => replay.failed.push((label, Failure { trial, mismatch })),
        }
        Ok(())
    }
}

impl Replay<'_> {
    pub fn note_on_foreign(&self) -> Option<String> {
        (self.foreign > 0).then(|| {
            format!(
                "left out {} from an earlier generator or guess, or from another problem of this name, as that may be illegal now. \
                 `corpus list` marks such a case, `corpus add` vouches for it, and `corpus remove` deletes it",
                count(self.foreign, "stored case")
            )
        })
    }
}
