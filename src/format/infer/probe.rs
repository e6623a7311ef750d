//! Asks a validator about the inputs that a draft gives.

use std::cell::Cell;

use super::domains::Kind;
use super::draft::{Draft, Rule};
use super::examples::{MOST_VALUES, generated, is_read, usable};
use super::fitted::Position;
use super::layout::Count;
use super::range::{Bound, Origin, Quantity, Range, Side};
use crate::format::case::Case;
use crate::format::description::Description;
use crate::model::{Plan, Scale};

/// Says whether an input is legal.
pub type Accepts<'a> = &'a dyn Fn(&str) -> bool;

/// These bound the time without a clock, so that the result is the same on any machine.
const MOST_QUESTIONS: usize = 3000;
const MOST_BYTES: usize = 150 << 20;
/// However short an input is, its description takes as long to prepare as so many bytes do to make.
const LEAST_COST: usize = 5000;
/// An input that is longer than this is not worth many tries.
const LONG: usize = 50_000;
/// How many inputs show how often a draft is right, and how many may show that one value is allowed.
pub const SURVEYED: usize = 12;
const TRIES: usize = 5;
/// So many tries that give no input show that there is none.
const MOST_FAILURES: usize = 3;
/// How far apart the values of a list may be while one of them is tried.
const ROOM: i64 = 16;

pub enum Answer {
    Accepted(String),
    Refused,
    /// The draft's own rules allow no such input.
    NoInput,
}

impl Answer {
    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::Accepted(_))
    }
}

pub struct Prober<'p> {
    accepts: Accepts<'p>,
    questions: Cell<usize>,
    bytes: Cell<usize>,
}

fn plan(description: &Description, turn: usize, scale: Scale) -> Plan {
    Plan::new(turn % description.shapes().len().max(1), scale)
}

impl<'p> Prober<'p> {
    pub fn new(accepts: Accepts<'p>) -> Self {
        Self {
            accepts,
            questions: Cell::new(0),
            bytes: Cell::new(0),
        }
    }

    /// With none of its questions spent.
    pub fn afresh(&self) -> Self {
        Self::new(self.accepts)
    }

    pub fn is_spent(&self) -> bool {
        self.questions.get() >= MOST_QUESTIONS || self.bytes.get() >= MOST_BYTES
    }

    fn ask(&self, text: &str) -> bool {
        self.questions.set(self.questions.get() + 1);
        (self.accepts)(text)
    }

    fn spend(&self, bytes: usize) {
        self.bytes.set(self.bytes.get() + bytes.max(LEAST_COST));
    }

    /// How many of [`SURVEYED`] small inputs it accepts.
    pub fn accepted(&self, draft: &Draft) -> usize {
        let Some(description) = usable(draft) else {
            return 0;
        };
        let input = |turn: usize| {
            generated(
                &description,
                plan(
                    &description,
                    turn,
                    [Scale::Small, Scale::Tiny, Scale::Medium][turn % 3],
                ),
                turn as u64,
            )
        };
        (0..SURVEYED)
            .filter_map(input)
            .filter(|text| self.ask(text))
            .count()
    }

    /// How many sizes have one value in the examples, and are refused with any other, or cannot have any other.
    pub fn stuck_sizes(&self, draft: &Draft) -> usize {
        let mut free = draft.clone();
        free.rules.retain(|rule| !rule.is_comparison());
        let is_stuck = |&(&quantity, range): &(&Quantity, &Range)| {
            let own = range.low.bound.number().filter(|_| {
                !matches!(quantity, Quantity::Chars(_))
                    && draft.is_size(quantity)
                    && range.is_fixed()
            });
            own.is_some_and(|own| {
                [1, -1, 2].into_iter().all(|by| {
                    !self
                        .allows(&free, quantity, &Bound::Number(own + by))
                        .is_accepted()
                })
            })
        };
        let is_fixed = |own: &Position| {
            [own.lines, own.list]
                .iter()
                .any(|count| matches!(count, Some(Count::Fixed(_))))
        };
        draft.ranges.iter().filter(is_stuck).count()
            + usize::from(draft.fitted.positions.iter().any(is_fixed))
    }

    /// Whether it accepts a number with 22 digits for `quantity`, and so has no bound on that side.
    pub fn is_unbounded(&self, draft: &Draft, quantity: Quantity, side: Side) -> bool {
        let value = side.sign() * 1_234_567_890_123_456_789;
        let Answer::Accepted(text) = self.allows(draft, quantity, &Bound::Number(value)) else {
            return false;
        };
        self.ask(&text.replace(&value.to_string(), &format!("{value}000")))
    }

    /// Whether it accepts the largest inputs.
    pub fn accepts_largest(&self, draft: &Draft) -> bool {
        let Some(description) = usable(draft) else {
            return false;
        };
        let highest = description
            .shapes()
            .iter()
            .position(|shape| shape.is_worst_case)
            .unwrap_or(0);
        let is_accepted = |shape| {
            generated(&description, Plan::new(shape, Scale::Largest), 0)
                .is_some_and(|text| self.ask(&text))
        };
        is_accepted(highest) && is_accepted(0)
    }

    /// Asks about inputs in which `quantity` is `value`.
    pub fn allows(&self, draft: &Draft, quantity: Quantity, value: &Bound) -> Answer {
        let has_it = |text: &str| {
            if text.len() > LONG {
                return true;
            }
            let shown = draft
                .fitted
                .survey_of(text)
                .and_then(|own| draft.shown_in(&own, quantity));
            // What is shown of decimals and of text is only rough.
            let is_exact = draft.places(quantity) == 0
                && !matches!(quantity, Quantity::Chars(field) if draft.is_text(field));
            shown.is_some_and(|span| {
                value
                    .number()
                    .is_none_or(|own| !is_exact || own == span.least || own == span.most)
            })
        };
        let mut pinned = draft.clone();
        Side::BOTH
            .into_iter()
            .for_each(|side| pinned.set(quantity, side, value.clone(), Origin::Guess));
        // A limit on a sum or a product leaves most room where the other sizes are least.
        let mut least = pinned.clone();
        for (_, range) in least
            .ranges
            .iter_mut()
            .filter(|(own, _)| **own != quantity && draft.is_size(**own))
        {
            let low = range
                .low
                .bound
                .number()
                .map(|low| low.max(1))
                .filter(|_| range.high.bound.number().is_some());
            range.high.bound = low.map_or(range.high.bound.clone(), Bound::Number);
        }
        if draft.is_size(quantity)
            && let answer @ Answer::Accepted(_) = self.accepts_any(&least, &has_it)
        {
            return answer;
        }
        match (
            self.accepts_any(&pinned, &has_it),
            quantity,
            value,
            draft.shown(quantity),
        ) {
            // Values that must differ cannot all be the same, so they get some room.
            (Answer::NoInput, Quantity::Value(field), &Bound::Number(number), Some(shown))
                if !draft.seen(field).is_single =>
            {
                let (side, other) = match number > shown.least {
                    true => (Side::Low, number.saturating_sub(ROOM).max(shown.least)),
                    false => (Side::High, number.saturating_add(ROOM).min(shown.most)),
                };
                pinned.set(quantity, side, Bound::Number(other), Origin::Guess);
                self.accepts_any(&pinned, &has_it)
            }
            (answer, ..) => answer,
        }
    }

    /// Asks about the first few small inputs that are wanted.
    pub fn accepts_any(&self, draft: &Draft, is_wanted: &dyn Fn(&str) -> bool) -> Answer {
        let (Some(description), mut tries) = (usable(draft).filter(|_| !self.is_spent()), 0) else {
            return Answer::NoInput;
        };
        // A try that gives no input may still have built most of one.
        let sizes = draft.ranges.iter().filter(|(own, _)| draft.is_size(**own));
        let least_bytes = sizes
            .filter_map(|(_, range)| range.low.bound.number())
            .max()
            .unwrap_or(0)
            .clamp(0, MOST_VALUES) as usize
            * 8;
        let mut failures = 0;
        for turn in 0..4 * TRIES {
            let scale = [Scale::Tiny, Scale::Small][turn % 2];
            let Some(text) = Case::quick_text(
                &description,
                plan(&description, turn / 2, scale),
                turn as u64,
            ) else {
                failures += 1;
                self.spend(least_bytes);
                if failures == MOST_FAILURES {
                    break;
                }
                continue;
            };
            self.spend(text.len());
            let is_wanted = is_wanted(&text);
            if is_wanted && self.ask(&text) {
                return Answer::Accepted(text);
            }
            tries += if text.len() > LONG {
                TRIES
            } else {
                usize::from(is_wanted)
            };
            if tries >= TRIES {
                break;
            }
        }
        if tries > 0 {
            Answer::Refused
        } else {
            Answer::NoInput
        }
    }

    /// Whether it accepts the inputs that `looser` gives and `draft` would not. `usual` is what [`Self::accepted`] gives.
    pub fn accepts_more(&self, draft: &Draft, looser: &Draft, usual: usize) -> bool {
        let (Some(strict), Some(loose)) = (usable(draft), usable(looser)) else {
            return false;
        };
        let input = |turn: usize| {
            generated(
                &loose,
                plan(&loose, turn / 2, [Scale::Small, Scale::Tiny][turn % 2]),
                turn as u64,
            )
        };
        let others = (0..48)
            .map_while(input)
            .filter(|text| !is_read(&strict, text));
        let answers = Vec::from_iter(others.take(6).map(|text| self.ask(&text)));
        let accepted = answers.iter().filter(|&&own| own).count();
        accepted > 0 && accepted * SURVEYED >= usual * answers.len()
    }
}

impl Draft<'_> {
    /// With every bound that is a number at what the examples show, whatever a statement has said.
    pub fn cautious(&self) -> Self {
        let mut draft = self.clone();
        for range in draft.ranges.values_mut() {
            (range.low.origin, range.high.origin) = (Origin::Guess, Origin::Guess);
        }
        for field in self.fields().filter(|&field| self.is_word(field)) {
            draft.set_letters(field, self.seen(field).characters.keys().copied().collect());
        }
        // A list may stay below some number by chance. So that becomes a rule, which can go by itself.
        for field in self
            .fields()
            .filter(|&field| !self.seen(field).is_single && self.kinds[field] == Kind::Number(0))
        {
            let name = &self.names[field];
            let is_own = |rule: &Rule| {
                rule.text
                    .split(|c: char| !c.is_alphanumeric())
                    .any(|word| word == name)
            };
            let is_structured = self.rules.iter().any(|rule| {
                is_own(rule) && !rule.is_comparison() && !rule.text.starts_with("sorted")
            });
            let range = &self.ranges[&Quantity::Value(field)];
            if let (Bound::Expression(high), Origin::Guess, false) =
                (&range.high.bound, range.high.origin, is_structured)
            {
                draft.add_rule(field, format!("{name} <= {high}"), Origin::Guess);
                draft.set(
                    Quantity::Value(field),
                    Side::High,
                    Bound::Number(0),
                    Origin::Guess,
                );
            }
        }
        draft.volumes.clear();
        draft.limit_volumes(MOST_VALUES);
        draft.narrowed()
    }
}
