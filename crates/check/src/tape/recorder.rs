//! Answers a generator's requests from one source, and writes them on a tape.

use super::bias::{Bias, Limits};
use super::entropy::Entropy;
use super::entry::{Draw, Entry, Kind, Label, UNBOUNDED};
use super::replay::Replay;
use super::{characters, floats, fuzzer};

/// A generator that draws more than this is taken to be in a loop.
const MOST_DRAWS: usize = 1 << 22;
/// A generator that uses more stack than this is taken to recurse without end. A test's thread has 2 MiB.
const MOST_STACK: usize = 768 << 10;
/// The longest list that bytes can stand for, where nobody has set a limit.
const LONGEST_FROM_BYTES: usize = 1 << 16;

/// Where the answers come from.
pub enum Source {
    /// The entropy alone, with no memory of earlier answers. A `Problem` draws like this.
    Plain,
    Biased(Box<Bias>),
    /// The entropy's bytes, and after them the simplest answers.
    Fuzzer,
    Edited(Box<Replay>),
    /// The values of an earlier tape, without its groups, in order.
    Values(std::vec::IntoIter<i128>),
}

impl Source {
    pub fn edited(tape: Vec<Entry>) -> Self {
        Self::Edited(Box::new(Replay::new(tape)))
    }
}

pub struct Recorder<'a> {
    pub entropy: Entropy<'a>,
    pub source: Source,
    pub tape: Vec<Entry>,
    /// Why the generator was stopped, if it was.
    pub abandoned: Option<String>,
    /// The most entries that the tape may have; 0 if nothing is recorded.
    limit: usize,
    depth: u32,
    /// An address on the stack at the first draw.
    stack_start: usize,
}

/// A list that is being drawn.
pub struct OpenList {
    draw: Draw,
    index: usize,
    planned: usize,
    items: usize,
}

impl<'a> Recorder<'a> {
    pub fn new(source: Source, entropy: Entropy<'a>) -> Self {
        Self {
            entropy,
            source,
            tape: Vec::new(),
            abandoned: None,
            limit: MOST_DRAWS,
            depth: 0,
            stack_start: 0,
        }
    }

    /// Answers from `entropy`, and keeps no tape.
    pub fn unrecorded(entropy: Entropy<'a>) -> Self {
        Self::new(Source::Plain, entropy).with_limit(0)
    }

    pub fn of_values(values: Vec<i128>) -> Self {
        Self::new(Source::Values(values.into_iter()), Entropy::new(&[], 0))
    }

    /// Answers from a mutated tape, and with fresh values where that has none.
    pub fn of_mutant(tape: Vec<Entry>, entropy: &mut Entropy) -> Self {
        let mut replay = Box::new(Replay::new(tape));
        replay.fresh = Some(Bias::new(entropy));
        let seed = entropy.up_to(u64::MAX);
        Self::new(Source::Edited(replay), Entropy::new(&[], seed))
    }

    /// Begins another biased case.
    pub fn restart(&mut self, limits: &Limits) {
        self.tape.clear();
        self.depth = 0;
        if let Source::Biased(bias) = &mut self.source {
            bias.restart(limits, &mut self.entropy);
        }
    }

    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    #[inline]
    pub fn is_recording(&self) -> bool {
        self.limit > 0
    }

    /// Whether a request that cannot be met discards the case. A problem has no way to do without one.
    pub fn may_discard(&self) -> bool {
        !matches!(self.source, Source::Plain)
    }

    /// What [`Source::Values`] needs to make the same case again.
    pub fn values_of(tape: &[Entry]) -> Vec<i128> {
        tape.iter()
            .filter(|entry| entry.draw.kind != Kind::Group)
            .map(|entry| entry.value)
            .collect()
    }

    /// For a generator in another process: the edited tape that it should follow, and the most draws that it may make.
    pub fn edited_tape(&self) -> Option<(&[Entry], usize)> {
        match &self.source {
            Source::Edited(replay) => Some((replay.tape(), self.limit)),
            _ => None,
        }
    }

    /// Takes what such a generator drew, as if it had asked here.
    pub fn adopt(&mut self, tape: &[Entry]) {
        if let Source::Edited(replay) = &mut self.source {
            for entry in tape {
                replay.take(entry.draw.label);
            }
        }
        self.tape = tape.to_vec();
    }

    /// Stops the generator by unwinding, which prints nothing. Whoever runs a recorded generator catches that.
    pub fn abandon(&mut self, why: String) -> ! {
        assert!(self.is_recording(), "no value could be drawn: {why}");
        self.abandoned = Some(why);
        std::panic::resume_unwind(Box::new(()))
    }

    #[cold]
    fn abandon_endless(&mut self) -> ! {
        self.abandon(match self.tape.len() >= self.limit {
            true => format!("the generator drew more than {} values", self.limit),
            false => "the generator recursed too deeply".to_owned(),
        })
    }

    // Inlined, a type's own bounds and kind are constants.
    #[inline(always)]
    fn record(&mut self, draw: Draw, value: i128) -> i128 {
        if !self.is_recording() {
            return value;
        }
        let local = 0u8;
        let here = std::ptr::from_ref(&local).addr();
        if self.tape.is_empty() {
            self.stack_start = here;
        }
        if self.tape.len() >= self.limit || here.abs_diff(self.stack_start) > MOST_STACK {
            self.abandon_endless();
        }
        self.tape.push(Entry {
            draw,
            value,
            depth: self.depth,
        });
        value
    }

    /// A value for `draw`. If the source has run out, it is `simplest`.
    #[inline(always)]
    pub fn draw_or(&mut self, draw: Draw, simplest: i128) -> i128 {
        let value = match &mut self.source {
            Source::Biased(bias) => bias.value(&draw, &self.tape, &mut self.entropy),
            _ => self.unbiased(&draw).unwrap_or(simplest),
        };
        self.record(draw, draw.nearest(value))
    }

    fn unbiased(&mut self, draw: &Draw) -> Option<i128> {
        let Self { tape, entropy, .. } = self;
        match &mut self.source {
            Source::Plain => Some(fuzzer::value(draw, &[], entropy)),
            Source::Fuzzer if !entropy.unread().is_empty() => {
                Some(fuzzer::value(draw, tape, entropy))
            }
            Source::Edited(replay) => replay
                .take(draw.label)
                .or_else(|| Some(replay.fresh.as_mut()?.value(draw, tape, entropy))),
            Source::Values(values) => values.next(),
            Source::Fuzzer | Source::Biased(_) => None,
        }
    }

    #[inline(always)]
    pub fn draw(&mut self, draw: Draw) -> i128 {
        self.draw_or(draw, 0)
    }

    /// A value that `fresh` picks, unless an earlier case is being replayed.
    pub fn draw_by(&mut self, draw: Draw, fresh: impl FnOnce(&mut Entropy) -> i128) -> i128 {
        if matches!(self.source, Source::Plain | Source::Biased(_)) {
            let value = fresh(&mut self.entropy);
            self.record(draw, value)
        } else {
            self.draw(draw)
        }
    }

    /// `value`, unless an earlier case is being replayed and has another.
    pub fn force(&mut self, draw: Draw, value: i128) -> i128 {
        let replayed = match &mut self.source {
            Source::Edited(replay) => replay.take(draw.label),
            Source::Values(values) => values.next(),
            _ => None,
        };
        self.record(draw, draw.nearest(replayed.unwrap_or(value)))
    }

    pub fn character(&mut self, label: Label) -> char {
        characters::at(self.draw(Draw::new(label, Kind::Character, 0, characters::LAST)))
    }

    pub fn float(&mut self, draw: Draw) -> f64 {
        let (low, high) = (floats::from_value(draw.low), floats::from_value(draw.high));
        // Random bits would nearly always lie outside the range, and be moved to a bound.
        if matches!(self.source, Source::Plain)
            && low.is_finite()
            && high.is_finite()
            && self.entropy.chance(75)
        {
            let part = self.entropy.up_to(u32::MAX.into()) as f64 / f64::from(u32::MAX);
            let value = floats::to_value(low * (1.0 - part) + high * part);
            return floats::from_value(self.record(draw, draw.nearest(value)));
        }
        floats::from_value(self.draw(draw))
    }

    /// A tape holds `i128`s, so a range that reaches beyond them is drawn as a half and a place in that half.
    pub fn unsigned(&mut self, label: Label, low: u128, high: u128) -> u128 {
        const HALF: u128 = 1 << 127;
        let mut start = 0;
        if high >= HALF {
            start = HALF
                * self.draw(Draw::new(
                    label.with(1),
                    Kind::Integer,
                    (low / HALF) as i128,
                    1,
                )) as u128;
        }
        let (low, high) = (low.saturating_sub(start), (high - start).min(HALF - 1));
        start + self.draw(Draw::new(label, Kind::Integer, low as i128, high as i128)) as u128
    }

    /// Makes the draws from now until [`leave`](Self::leave) children of the last one.
    #[inline]
    pub fn enter(&mut self) {
        self.depth += 1;
        if let Source::Edited(replay) = &mut self.source {
            replay.enter();
        }
    }

    #[inline]
    pub fn leave(&mut self) {
        self.depth -= 1;
        if let Source::Edited(replay) = &mut self.source {
            replay.leave();
        }
    }

    #[inline]
    pub fn enter_group(&mut self, label: Label) {
        let draw = Draw::new(label, Kind::Group, 0, 0);
        if let Source::Edited(replay) = &mut self.source {
            replay.take(draw.label);
        }
        self.record(draw, 0);
        self.enter();
    }

    /// Starts a list. With `is_wanted` false, a fresh one is as short as it may be.
    pub fn open_list(&mut self, draw: Draw, is_text: bool, is_wanted: bool) -> OpenList {
        let planned = match &mut self.source {
            Source::Edited(replay) => match replay.take(draw.label) {
                Some(_) => replay.items() as i128,
                None if is_wanted && replay.fresh.is_some() => self.entropy.below(4) as i128,
                None => 0,
            },
            Source::Values(values) => values.next().unwrap_or(0),
            Source::Biased(bias) => {
                bias.open_list(&draw, is_text, is_wanted, &self.tape, &mut self.entropy)
            }
            _ if !is_wanted => 0,
            Source::Plain if draw.high == UNBOUNDED => {
                draw.low + i128::from(self.entropy.up_to(12))
            }
            Source::Plain => fuzzer::value(&draw, &[], &mut self.entropy),
            Source::Fuzzer => LONGEST_FROM_BYTES as i128,
        };
        let index = self.tape.len();
        let planned = self.record(draw, draw.nearest(planned)) as usize;
        self.enter();
        OpenList {
            draw,
            index,
            planned,
            items: 0,
        }
    }

    /// Starts the list's next item, if it has one. The caller draws it, and then calls [`leave`](Self::leave).
    #[inline]
    pub fn enter_item(&mut self, list: &mut OpenList) -> bool {
        if list.items == list.planned {
            return false;
        }
        match &mut self.source {
            Source::Fuzzer
                if list.items as i128 >= list.draw.low && !fuzzer::has_item(&mut self.entropy) =>
            {
                list.planned = list.items;
                return false;
            }
            Source::Biased(bias) => {
                bias.begin_item(list.items, list.planned, self.tape.len(), &mut self.entropy)
            }
            _ => {}
        }
        list.items += 1;
        // All items have one label, so that they can move from one list to another.
        self.enter_group(Label::default());
        true
    }

    pub fn close_list(&mut self, list: OpenList) {
        self.leave();
        if let Some(entry) = self.tape.get_mut(list.index) {
            entry.value = list.items as i128;
        }
        if let Source::Biased(bias) = &mut self.source {
            bias.close_list();
        }
    }

    pub fn text(&mut self, draw: Draw) -> String {
        let (mut list, mut text) = (self.open_list(draw, true, true), String::new());
        while self.enter_item(&mut list) {
            text.push(self.character(draw.label));
            self.leave();
        }
        self.close_list(list);
        text
    }
}
