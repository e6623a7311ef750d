//! The stream of cases that needs no feedback: biased draws, mutants of known inputs, and what a small domain has left.

use std::time::Duration;

use super::domain::Domain;
use super::generator::{Case, Generator, Made};
use super::growth::Growth;
use super::placement::{self, ALIGNED, Placement};
use crate::base::Error;
use crate::choices::Choices;
use crate::tape::{self, Bias, Entropy, Entry, Recorder, Source};

/// The most cases that are kept for being usable.
const MOST_USABLE: usize = 64;

pub struct Blind {
    /// It serves every biased case, since making its buffers costs more than filling them.
    fresh: Choices<'static>,
    pub growth: Growth,
    pub domain: Domain,
    /// The tapes of the examples and the stored inputs.
    known: Vec<Vec<Entry>>,
    /// Some cases that were not discarded, while most are. Their mutants are likelier to be kept than a fresh draw.
    usable: Vec<Vec<Entry>>,
    drawn: u64,
    passed: u64,
}

impl Blind {
    pub fn new(seed: u64, known: Vec<Vec<Entry>>) -> Self {
        let (mut entropy, mut growth) = (Entropy::new(&[], seed), Growth::default());
        known.iter().for_each(|tape| growth.grow_past(tape));
        let bias = Box::new(Bias::new(&mut entropy));
        Self {
            fresh: Choices::of(Recorder::new(Source::Biased(bias), entropy)),
            growth,
            domain: Domain::default(),
            known,
            usable: Vec::new(),
            drawn: 0,
            passed: 0,
        }
    }

    pub fn entropy(&mut self) -> &mut Entropy<'static> {
        &mut self.fresh.recorder.entropy
    }

    pub fn placement<T: ?Sized>(&mut self, generator: &Generator<T>) -> Placement {
        if generator.placed == [false; 4] {
            return ALIGNED;
        }
        generator.fitted(placement::draw(self.entropy()))
    }

    fn is_mostly_discarded(&self) -> bool {
        self.drawn > 20 + 2 * self.passed
    }

    fn mutant(&mut self) -> Option<Recorder<'static>> {
        let is_mostly_discarded = self.is_mostly_discarded();
        let entropy = &mut self.fresh.recorder.entropy;
        let parents = if !self.known.is_empty() && entropy.chance(30) {
            &self.known
        } else if is_mostly_discarded && entropy.chance(50) {
            &self.usable
        } else {
            return None;
        };
        let mut tape = parents.get(entropy.below(parents.len()))?.clone();
        tape::mutate_tree(&mut tape, &parents[entropy.below(parents.len())], entropy);
        Some(Recorder::of_mutant(tape, entropy))
    }

    pub fn next<T: ?Sized>(
        &mut self,
        generator: &mut Generator<T>,
    ) -> Result<Made<Case<T>>, Error> {
        let placement = self.placement(generator);
        self.growth.begin_case(self.drawn);
        self.drawn += 1;
        if let Some(tape) = self.growth.probe() {
            let recorder = Recorder::new(Source::edited(tape), Entropy::new(&[], 0));
            return generator.case(recorder, placement);
        }
        for repeats in 0.. {
            let in_order = if repeats < 2 {
                None
            } else {
                self.domain.next_in_order()
            };
            let is_in_order = in_order.is_some();
            let mut other = in_order.or_else(|| self.mutant()).map(Choices::of);
            let is_fresh = other.is_none();
            let choices = other.as_mut().unwrap_or_else(|| {
                self.fresh.recorder.restart(&self.growth.limits);
                &mut self.fresh
            });
            let input = generator.input(choices)?;
            let tape = &mut choices.recorder.tape;
            if is_in_order {
                self.domain.advance(tape);
            }
            // An input that has been tried is worth another try at another place, or if nothing else is left.
            let is_placed_anew = placement != ALIGNED && self.drawn.is_multiple_of(4);
            let may_repeat =
                is_fresh && (self.domain.is_exhausted || repeats >= 4 || is_placed_anew);
            if (is_fresh || self.growth.allows(tape)) && (self.domain.is_new(tape) || may_repeat) {
                return Ok(input.map(|input| Case {
                    input,
                    tape: std::mem::take(tape),
                    placement,
                    example: None,
                }));
            }
        }
        unreachable!("a fresh draw is taken after four repeats")
    }

    /// Follows each call of [`next`](Self::next). A case that the generator has discarded has an empty tape.
    pub fn ran(&mut self, tape: Vec<Entry>, has_passed: bool, took: Duration) {
        self.growth.ran(&tape, took);
        self.passed += u64::from(has_passed);
        if has_passed && self.is_mostly_discarded() {
            if self.usable.len() == MOST_USABLE {
                let dropped = self.entropy().below(MOST_USABLE);
                self.usable.swap_remove(dropped);
            }
            self.usable.push(tape);
        } else if tape.capacity() > self.fresh.recorder.tape.capacity() {
            self.fresh.recorder.tape = tape;
        }
    }
}
