//! How one label's values go together within one case.

use super::text::{self, Text};
use super::{floats, numbers};
use crate::tape::characters;
use crate::tape::entropy::Entropy;
use crate::tape::entry::{Draw, Entry, Kind};

/// A range of up to so many values is most likely a choice among operations.
const FEW: u128 = 12;

/// A telling value that keeps to no style.
pub fn any_value(draw: &Draw, tape: &[Entry], entropy: &mut Entropy) -> i128 {
    match draw.kind {
        Kind::Character => characters::position_of(text::any(entropy)),
        Kind::Double | Kind::Single => floats::Family::Any.next(draw, tape, entropy),
        _ if draw.width() < 4 => numbers::uniform(draw, entropy),
        _ => numbers::any(draw, tape, entropy),
    }
}

/// A value that differs from `value` by as little as a program might overlook. It may lie outside the range.
pub fn near(draw: &Draw, value: i128, entropy: &mut Entropy) -> i128 {
    match draw.kind {
        Kind::Character => characters::position_of(text::near(characters::at(value), entropy)),
        Kind::Integer if entropy.chance(50) => value.saturating_add(entropy.pick(&[-1, 1])),
        // For a float, these are its last bit and its sign.
        Kind::Double | Kind::Single => value ^ (1 << entropy.pick(&[0, 29, 63])),
        _ => value ^ (1 << entropy.below(draw.width().max(1).ilog2().min(126) as usize + 1)),
    }
}

enum Family {
    Numbers(numbers::Family),
    Floats(floats::Family),
    Text(Text),
    /// Only these values, each as often as it is listed.
    Palette(Vec<i128>),
    /// The same, but the shares are picked anew about every `length` draws: a queue fills, drains, and fills again.
    Phases {
        values: Vec<i128>,
        now: Vec<i128>,
        length: usize,
    },
}

pub struct Style {
    first: Draw,
    family: Family,
    previous: Option<i128>,
    /// That waits for the second value, since many labels have only one.
    becomes_palette: bool,
    /// How often, in a thousand draws, the last value comes again, and how often one from outside the family comes.
    repeats: usize,
    exceptions: usize,
}

/// Lists each value between once and many times.
fn weighted(values: &[i128], entropy: &mut Entropy) -> Vec<i128> {
    let weights: &[usize] = entropy.pick(&[&[1][..], &[1, 2, 3], &[1, 1, 4, 8], &[1, 1, 24]]);
    values
        .iter()
        .flat_map(|&value| std::iter::repeat_n(value, entropy.pick(weights)))
        .collect()
}

impl Style {
    pub fn new(draw: &Draw, is_modest: bool, tape: &[Entry], entropy: &mut Entropy) -> Self {
        let is_choice = draw.kind == Kind::Integer
            && draw.width() < entropy.pick(&[FEW, FEW, 64])
            && entropy.chance(85);
        let family = match draw.kind {
            Kind::Character => Family::Text(Text::new(false, entropy)),
            Kind::Double | Kind::Single => Family::Floats(floats::Family::new(is_modest, entropy)),
            _ if is_choice => Self::choices(draw, entropy),
            _ if is_modest => Family::Numbers(numbers::Family::modest(draw, entropy)),
            _ if (draw.low, draw.high) == (0, 255) && entropy.chance(20) => {
                Family::Text(Text::new(true, entropy))
            }
            _ => Family::Numbers(numbers::Family::new(draw, tape, entropy)),
        };
        Self {
            first: *draw,
            family,
            previous: None,
            becomes_palette: !is_choice && entropy.chance(25),
            repeats: entropy.pick(&[0, 0, 0, 0, 0, 0, 0, 300, 700, 900, 990]),
            exceptions: entropy.pick(&[0, 0, 0, 0, 10, 40, 150]),
        }
    }

    /// From now on there are only the first value and a few more of its family.
    #[cold]
    fn become_palette(&mut self, first: i128, draw: &Draw, tape: &[Entry], entropy: &mut Entropy) {
        let mut values = vec![first];
        for _ in 0..entropy.pick(&[0, 1, 1, 2, 2, 3, 5, 9]) {
            let value = Some(self.fresh(draw, tape, entropy)).filter(|&value| draw.allows(value));
            let value = value.unwrap_or_else(|| any_value(draw, tape, entropy));
            self.previous = Some(value);
            values.push(value);
        }
        self.family = Family::Palette(weighted(&values, entropy));
    }

    /// Swarm testing: some options are switched off, and the others get unequal shares.
    fn choices(draw: &Draw, entropy: &mut Entropy) -> Family {
        if entropy.chance(25) {
            return Family::Numbers(numbers::Family::Uniform);
        }
        let (kept, percent) = (
            numbers::uniform(draw, entropy),
            entropy.pick(&[40, 70, 70, 100]),
        );
        let values: Vec<i128> = (draw.low..=draw.high)
            .filter(|&value| value == kept || entropy.chance(percent))
            .collect();
        let now = weighted(&values, entropy);
        if entropy.chance(35) {
            Family::Phases {
                values,
                now,
                length: entropy.pick(&[4, 10, 30, 80]),
            }
        } else {
            Family::Palette(now)
        }
    }

    /// Whether another label's values could come from this style too.
    pub fn suits(&self, draw: &Draw) -> bool {
        (self.first.kind, self.first.low, self.first.high) == (draw.kind, draw.low, draw.high)
            && draw.width() >= FEW
    }

    #[inline(always)]
    pub fn value(&mut self, draw: &Draw, tape: &[Entry], entropy: &mut Entropy) -> i128 {
        if let Some(first) = self.previous
            && std::mem::take(&mut self.becomes_palette)
        {
            self.become_palette(first, draw, tape, entropy);
        }
        let roll = if self.repeats + self.exceptions == 0 {
            0
        } else {
            entropy.below(1000)
        };
        if roll < self.exceptions && self.previous.is_some() && roll % 10 < 10 - self.repeats / 100
        {
            return any_value(draw, tape, entropy);
        }
        let mut value = match self.previous {
            Some(previous) if roll >= 1000 - self.repeats => previous,
            _ => self.fresh(draw, tape, entropy),
        };
        // A range can differ from draw to draw, as that of an index does.
        if !draw.allows(value) || self.is_outgrown(draw) {
            value = any_value(draw, tape, entropy);
        }
        self.previous = Some(value);
        value
    }

    /// Whether the options were picked from another range than this one.
    fn is_outgrown(&self, draw: &Draw) -> bool {
        matches!(self.family, Family::Palette(_) | Family::Phases { .. })
            && self.first.width() < FEW
            && draw.width() > self.first.width()
    }

    fn fresh(&mut self, draw: &Draw, tape: &[Entry], entropy: &mut Entropy) -> i128 {
        match &mut self.family {
            Family::Numbers(family) => family.next(draw, self.previous, tape, entropy),
            Family::Floats(family) => family.next(draw, tape, entropy),
            Family::Text(text) => text.next(entropy),
            Family::Palette(values) => entropy.pick(values),
            Family::Phases {
                values,
                now,
                length,
            } => {
                if entropy.below(*length) == 0 {
                    *now = weighted(values, entropy);
                }
                entropy.pick(now)
            }
        }
    }
}
