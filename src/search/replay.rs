//! Runs a subject on the stored cases.

use crate::corpus::Corpus;
use crate::model::{Error, ErrorKind, interrupt};
use crate::problem::Trial;
use crate::subject::{Failure, Outcome, Purpose, Subject};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    FirstFailure,
    End,
}

/// Entries are named by their labels.
pub struct Replay<'a> {
    pub passed: u64,
    pub skipped: Vec<String>,
    pub failed: Vec<(String, Failure<'a>)>,
    /// A sentence on each file that cannot be used, or that holds a wrong answer.
    pub damage: Vec<String>,
}

/// Starts with the cases that broke this subject before. `ran` gets each legal one.
pub fn replay<'a>(
    corpus: &Corpus<'a>,
    subject: &dyn Subject,
    until: Until,
    ran: &mut dyn FnMut(&Trial<'a>),
) -> Result<Replay<'a>, Error> {
    let mut replay = Replay {
        passed: 0,
        skipped: Vec::new(),
        failed: Vec::new(),
        damage: Vec::new(),
    };
    for stored in corpus.entries(Some(subject.name())) {
        let entry = match stored {
            Ok(entry) => entry,
            Err(damage) => {
                replay.damage.push(damage);
                continue;
            }
        };
        // The rest is still read, so that all damage is named.
        if until == Until::FirstFailure && !replay.failed.is_empty() {
            continue;
        }
        let mut test = || {
            interrupt::check()?;
            if let Some(objection) = entry.trial.objection()? {
                replay.damage.push(format!("{}: {objection}", entry.label));
                return Ok(None);
            }
            replay.damage.extend(entry.stale_answer()?);
            let purpose = if entry.has_broken(subject.name()) {
                Purpose::Given
            } else {
                Purpose::Replay
            };
            subject.test(&entry.trial, purpose).map(Some)
        };
        let outcome = test();
        if matches!(outcome, Ok(Some(_))) {
            ran(&entry.trial);
        }
        match outcome {
            Ok(None) => {}
            Ok(Some(Outcome::Agreed)) => replay.passed += 1,
            Ok(Some(Outcome::Skipped)) => replay.skipped.push(entry.label),
            Ok(Some(Outcome::Failed(mismatch))) => {
                replay.failed.push((
                    entry.label,
                    Failure {
                        trial: entry.trial,
                        mismatch,
                    },
                ));
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => break,
            Err(error) => return Err(error),
        }
    }
    Ok(replay)
}
