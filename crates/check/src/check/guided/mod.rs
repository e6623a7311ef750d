//! The lane of a search that follows coverage and comparisons. It runs only under `cargo counterspell`.
//!
//! A case joins the pool if it takes an edge, or takes it a number of times, that no case of about its size or less has.
//! The pool's files are shared by all workers of a check, and stay for the next run.

mod event;
mod feedback;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use event::{Event, GUIDED, Orders};
use foldhash::HashSet;

use super::blind::Blind;
use super::fault::Outcome;
use super::generator::{Case, Generator, Made};
use super::judge::Judge;
use super::placement::ALIGNED;
use super::runner::Patience;
use super::store;
use crate::base::files::read_file;
use crate::base::{Error, digest};
use crate::pool::{Bid, Pool};
use crate::tape::{self, Compared, Entry, Recorder};

/// The guided share of the time. The rest is blind, since following coverage can lead away from a fault.
const SHARE: f64 = 0.4;
/// How often, in guided time, the other workers' files are read and progress is told.
const PAUSE: Duration = Duration::from_millis(100);

struct Member {
    tape: Vec<Entry>,
    comparisons: Vec<Compared>,
}

/// Where the running case has come from.
enum Origin {
    Fresh,
    Mutant,
    File(PathBuf),
}

pub struct Guided {
    pool: Pool<Member>,
    fresh: Blind,
    origin: Origin,
    folder: PathBuf,
    /// The files that have been met, and those of them that are still to run, the smallest last.
    met: HashSet<PathBuf>,
    waiting: Vec<PathBuf>,
    spent: Duration,
    next_pause: Duration,
    bids: Vec<Bid>,
}

impl Guided {
    /// `known` are the tapes of the examples and the stored inputs.
    pub fn new(folder: PathBuf, seed: u64, known: &[Vec<Entry>]) -> Result<Self, Error> {
        fs::create_dir_all(&folder).map_err(|cause| Error::io("create", &folder, cause))?;
        for tape in known {
            save(&folder, tape);
        }
        let mut guided = Self {
            pool: Pool::default(),
            // Its draws are not those of the blind lane.
            fresh: Blind::new(!seed, known.to_vec()),
            origin: Origin::Fresh,
            folder,
            met: HashSet::default(),
            waiting: Vec::new(),
            spent: Duration::ZERO,
            next_pause: PAUSE,
            bids: Vec::new(),
        };
        guided.look_for_files();
        Ok(guided)
    }

    pub fn is_due(&self, elapsed: Duration) -> bool {
        self.spent.as_secs_f64() < SHARE * elapsed.as_secs_f64()
    }

    fn look_for_files(&mut self) {
        let files = store::list(&self.folder).unwrap_or_default().into_iter();
        let new = files.rev().filter(|path| self.met.insert(path.clone()));
        self.waiting.extend(new);
    }

    /// The holder of one of the rarer keys.
    fn parent(&mut self) -> Option<usize> {
        let (standings, entropy) = (self.pool.standings(), self.fresh.entropy());
        let rivals =
            (0..entropy.pick(&[1, 2, 4, 8])).map(|_| standings.get(entropy.below(standings.len())));
        rivals
            .flatten()
            .min_by_key(|standing| standing.sightings)?
            .leader
    }

    fn mutant(&mut self) -> Option<Recorder<'static>> {
        let (parent, other) = (self.parent()?, self.parent()?);
        let (parent, entropy) = (&self.pool.members[parent], self.fresh.entropy());
        let mut tape = parent.tape.clone();
        let is_by_operand = !parent.comparisons.is_empty() && entropy.chance(40);
        if is_by_operand {
            tape::write_operand(&mut tape, &parent.comparisons, entropy);
        }
        if !is_by_operand || entropy.chance(25) {
            tape::mutate_tree(&mut tape, &self.pool.members[other].tape, entropy);
        }
        Some(Recorder::of_mutant(tape, entropy))
    }

    pub fn next<T: ?Sized>(
        &mut self,
        generator: &mut Generator<T>,
    ) -> Result<Made<Case<T>>, Error> {
        while let Some(path) = self.waiting.pop() {
            let values = read_file(&path)
                .ok()
                .and_then(|bytes| ron::de::from_bytes(&bytes).ok());
            if let Some(values) = values {
                self.origin = Origin::File(path);
                return generator.case(Recorder::of_values(values), ALIGNED);
            }
        }
        let is_fresh = self.fresh.growth.is_probing() || self.fresh.entropy().chance(10);
        if !is_fresh && let Some(mutant) = self.mutant() {
            let placement = self.fresh.placement(generator);
            let made = generator.case(mutant, placement)?;
            if made
                .as_ref()
                .is_ok_and(|case| self.fresh.growth.allows(&case.tape))
            {
                self.origin = Origin::Mutant;
                return Ok(made);
            }
        }
        self.origin = Origin::Fresh;
        self.fresh.next(generator)
    }

    /// A discarded case may join the pool too, as a step toward one that is kept.
    pub fn judge<T: ?Sized>(
        &mut self,
        judge: &mut Judge<T>,
        case: &Case<T>,
    ) -> Result<Outcome, Error> {
        feedback::clear();
        let outcome = judge.judge(case)?;
        if matches!(outcome, Outcome::Failed(_)) {
            return Ok(outcome);
        }
        let size = case.tape.len() as f64;
        feedback::for_each_key(|key| {
            self.bids.push(Bid {
                key,
                score: -size,
                margin: size / 4.0,
            })
        });
        if self.pool.bid(self.bids.drain(..)).is_empty() {
            // Others do all that it does, so the pool does not grow from run to run.
            if let Origin::File(path) = &self.origin
                && is_old(path)
            {
                let _ = fs::remove_file(path);
            }
            return Ok(outcome);
        }
        let (outcome, comparisons) = feedback::tracing(|| judge.run_case(case, Patience::Short));
        let tape = case.tape.clone();
        self.met.insert(save(&self.folder, &tape));
        self.pool.members.push(Member { tape, comparisons });
        outcome
    }

    pub fn ran(&mut self, tape: Vec<Entry>, has_passed: bool, took: Duration, cases: u64) {
        match self.origin {
            Origin::Fresh => self.fresh.ran(tape, has_passed, took),
            _ => self.fresh.growth.ran(&tape, took),
        }
        self.spent += took;
        if self.spent >= self.next_pause {
            self.next_pause = self.spent + PAUSE;
            self.look_for_files();
            self.tell_progress(cases);
        }
    }

    pub fn tell_progress(&self, cases: u64) {
        let standings = self.pool.standings().iter();
        let edges: HashSet<u64> = standings
            .map(|standing| feedback::edge_of(standing.key))
            .collect();
        Event::Progress {
            cases,
            edges: edges.len(),
        }
        .tell();
    }
}

/// Two workers would each delete the other's file for one key, if new ones could go.
fn is_old(path: &Path) -> bool {
    let age = path
        .metadata()
        .and_then(|file| file.modified())
        .ok()
        .and_then(|time| time.elapsed().ok());
    age.is_some_and(|age| age > Duration::from_secs(60))
}

/// The pool is a cache, so a file that cannot be written, or is read too early, costs only time.
fn save(folder: &Path, tape: &[Entry]) -> PathBuf {
    let text = ron::to_string(&Recorder::values_of(tape)).unwrap_or_default();
    let path = folder.join(&digest(&text)[..16]);
    if !path.exists() {
        let _ = fs::write(&path, text);
    }
    path
}
