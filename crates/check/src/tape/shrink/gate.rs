//! The one gate that every candidate tape passes through.

use foldhash::HashSet;

use crate::tape::entropy::Entropy;
use crate::tape::entry::{Entry, compare, fingerprint};
use crate::tape::recorder::{Recorder, Source};

/// The most entries that are replayed in all. It bounds the time that a large case takes, without a clock.
const MOST_WORK: usize = 20_000_000;

/// A generator, and what its cases are tested on.
pub trait Test {
    /// Runs the generator and keeps its case. Gives the recorder back, unless no case came out.
    fn generate(&mut self, recorder: Recorder<'static>) -> Option<Recorder<'static>>;
    /// Whether the case that was generated last, from `tape`, fails as the first one did.
    fn fails(&mut self, tape: &[Entry]) -> bool;
    fn is_spent(&self) -> bool;
    fn begin_pass(&mut self, _name: &'static str) {}
}

pub struct Gate<'t> {
    test: &'t mut dyn Test,
    pub best: Vec<Entry>,
    tried: HashSet<u64>,
    /// How many candidates replaced the best.
    pub accepted: usize,
    work: usize,
}

/// What the generator made of an edited tape.
pub struct Replayed {
    pub tape: Vec<Entry>,
    /// For each entry of the edited tape, whether the generator asked for it.
    pub used: Vec<bool>,
}

impl<'t> Gate<'t> {
    pub fn new(best: Vec<Entry>, test: &'t mut dyn Test) -> Self {
        Self {
            test,
            best,
            tried: HashSet::default(),
            accepted: 0,
            work: 0,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.work > MOST_WORK || self.test.is_spent()
    }

    /// Says whether the pass changed the best tape.
    pub fn run(&mut self, (name, pass): (&'static str, fn(&mut Gate))) -> bool {
        let before = self.accepted;
        self.test.begin_pass(name);
        pass(self);
        self.accepted > before
    }

    /// Runs the generator alone. It is stopped once its tape is longer than the best, and so cannot be simpler.
    pub fn replay(&mut self, edited: Vec<Entry>) -> Option<Replayed> {
        if self.is_spent() {
            return None;
        }
        self.work += self.best.len() + 20;
        let recorder = Recorder::new(Source::edited(edited), Entropy::new(&[], 0));
        match self
            .test
            .generate(recorder.with_limit(self.best.len().max(1)))?
        {
            Recorder {
                tape,
                source: Source::Edited(replay),
                ..
            } => Some(Replayed {
                tape,
                used: replay.into_used(),
            }),
            _ => None,
        }
    }

    /// Tests the case that was generated last, if it is simpler and new. Says whether it is now the best.
    fn admit(&mut self, tape: Vec<Entry>) -> bool {
        if !compare(&tape, &self.best).is_lt() || !self.tried.insert(fingerprint(&tape)) {
            return false;
        }
        let fails = self.test.fails(&tape);
        if fails {
            self.best = tape;
            self.accepted += 1;
        }
        fails
    }

    pub fn offer(&mut self, edited: Vec<Entry>) -> bool {
        self.replay(edited)
            .is_some_and(|replayed| self.admit(replayed.tape))
    }

    /// For a deletion, which is not worth a run if the generator only fills the gap again.
    pub fn offer_shorter(&mut self, edited: Vec<Entry>) -> bool {
        self.replay(edited).is_some_and(|replayed| {
            replayed.tape.len() < self.best.len() && self.admit(replayed.tape)
        })
    }

    /// Offers `base` with other values at some of its indices.
    pub fn offer_values(
        &mut self,
        base: &[Entry],
        changes: impl IntoIterator<Item = (usize, i128)>,
    ) -> bool {
        if self.is_spent() {
            return false;
        }
        let mut edited = base.to_vec();
        for (index, value) in changes {
            edited[index].value = value;
        }
        self.offer(edited)
    }
}
