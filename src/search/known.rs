//! The start of a hunt: the samples, the stored cases, and a package's tests.

use super::hunt::Hunt;
use super::replay::Replaying;
use super::report::{Origin, Report};
use super::stream::Stream;
use crate::corpus::Corpus;
use crate::model::message::count;
use crate::model::{Choices, Error};
use crate::problem::Trial;
use crate::subject::{Failure, Outcome, Purpose, Subject};

/// A test of up to so many bytes takes too little time to be worth leaving out.
const SHORT: usize = 16 << 10;

pub type FirstFailure<'a> = Option<(Origin, Failure<'a>)>;

pub struct Known<'k, 's, 'a> {
    pub hunt: &'k Hunt,
    pub subject: &'k dyn Subject,
    pub replaying: Replaying,
    /// It starts from the cases that pass.
    pub stream: &'k mut Stream<'s, 'a>,
    pub report: &'k mut Report,
}

impl<'a> Known<'_, '_, 'a> {
    /// `tests` start with the samples, which are never left out.
    pub fn run(mut self, mut tests: Vec<(String, Trial<'a>)>) -> Result<FirstFailure<'a>, Error> {
        let samples = self
            .stream
            .schedule
            .space
            .problem
            .samples()
            .len()
            .min(tests.len());
        for (name, trial) in tests.drain(..samples) {
            if let Some(failure) = self.test(name, trial)? {
                return Ok(Some(failure));
            }
        }
        let (stored, mut late) = self.replay_corpus()?;
        if stored.is_some() {
            return Ok(stored);
        }
        if self.replaying.deadline.is_some() {
            // If there is no time for all long tests, another seed runs other ones.
            let choices = &mut Choices::seeded(self.hunt.seed);
            tests.sort_by_cached_key(|(_, trial)| {
                (trial.input().len() > SHORT).then(|| choices.seed())
            });
        }
        for (name, trial) in tests {
            if self.replaying.is_late() {
                late += 1;
            } else if let Some(failure) = self.test(name, trial)? {
                return Ok(Some(failure));
            }
        }
        self.report.statistics.skipped += late;
        self.report.notes.extend((late > 0).then(|| {
            let cases = count(late as usize, "known case");
            format!("{cases} did not run, to leave time for new ones; `judge` runs every test, and `corpus replay` every stored case")
        }));
        Ok(None)
    }

    fn test(&mut self, name: String, mut trial: Trial<'a>) -> Result<FirstFailure<'a>, Error> {
        self.report.statistics.samples += 1;
        self.replaying.answer(&mut trial)?;
        self.stream.start_from([trial.clone()]);
        Ok(match self.subject.test(&trial, Purpose::Replay)? {
            Outcome::Failed(mismatch) => Some((Origin::Sample(name), Failure { trial, mismatch })),
            _ => None,
        })
    }

    /// Also says how many cases there was no time for.
    fn replay_corpus(&mut self) -> Result<(FirstFailure<'a>, u64), Error> {
        let Hunt {
            corpus,
            shipped_corpus,
            replay: true,
            progress,
            ..
        } = self.hunt
        else {
            return Ok((None, 0));
        };
        progress.replaying();
        let corpus = Corpus::open(
            self.stream.schedule.space.problem,
            corpus.as_deref(),
            *shipped_corpus,
        )?;
        let mut replay = self.replaying.run(&corpus, self.subject, &mut |trial| {
            self.stream.start_from([trial.clone()])
        })?;
        let report = &mut *self.report;
        report.notes.extend(
            replay
                .damage
                .iter()
                .map(|damage| format!("corpus: {damage}")),
        );
        report.notes.extend(replay.note_on_foreign());
        report.replayed = replay.passed + replay.failed.len() as u64;
        report.statistics.skipped += replay.skipped.len() as u64;
        let failure = replay
            .failed
            .pop()
            .map(|(label, failure)| (Origin::Stored(label), failure));
        Ok((failure, replay.late))
    }
}
