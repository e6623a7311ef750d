//! The lengths of lists: mostly short, often just around a block size, and sometimes the limit.

use crate::tape::entropy::Entropy;
use crate::tape::entry::{Draw, Label, UNBOUNDED};

/// About how many items nested lists may have in all, beyond what their bounds demand.
const ITEMS: usize = 2000;

/// Any length in `least..=most`, of which the telling ones are the likeliest.
pub fn length_in(least: usize, most: usize, entropy: &mut Entropy) -> usize {
    let span = most.saturating_sub(least);
    let near_block = |blocks: &[usize], entropy: &mut Entropy| {
        let tail = entropy.below(16);
        (entropy.pick(blocks) * entropy.pick(&[1, 1, 1, 2, 3])
            + entropy.pick(&[0, 1, 1, 2, 2, 3, tail]))
        .saturating_sub(least + 1)
    };
    let length = match entropy.below(100) {
        0..16 => entropy.below(5),
        16..38 => entropy.below(13),
        38..58 => entropy.below(41),
        58..76 => near_block(&[4, 8, 8, 16, 16, 32, 32, 64, 64], entropy),
        76..86 => entropy.below(141),
        86..91 => near_block(&[128, 256], entropy),
        91..94 => entropy.below(600),
        // A very long list takes as long as a hundred others, so it is rare.
        94..98 if span > 1024 => entropy.below(300),
        94..96 => span,
        96..98 => span.saturating_sub(entropy.below(3)),
        98 => entropy.below(span.saturating_add(1)),
        _ => span,
    };
    least
        + if length <= span {
            length
        } else {
            entropy.below(span + 1).max(entropy.below(span + 1))
        }
}

/// How the lists of one label, which stand inside another list, get their lengths.
#[derive(Clone, Copy)]
enum Inner {
    UpTo(usize),
    Equal(usize),
    Any,
}

/// How many items a list with no bound may have beyond its least.
#[derive(Clone)]
pub struct Limits {
    /// It holds for every list.
    pub any: usize,
    own: Vec<(Label, usize)>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            any: Self::FIRST,
            own: Vec::new(),
        }
    }
}

impl Limits {
    /// A list's own limit, until another is set.
    pub const FIRST: usize = 40;

    pub fn own(&self, label: Label) -> usize {
        let known = self.own.iter().find(|known| known.0 == label);
        known.map_or(Self::FIRST, |known| known.1)
    }

    pub fn set(&mut self, label: Label, most: usize) {
        self.own.retain(|known| known.0 != label);
        self.own.push((label, most));
    }
}

#[derive(Default)]
pub struct Lengths {
    limits: Limits,
    /// For each open list, about how many items each of its items may hold.
    room: Vec<usize>,
    inner: Vec<(Label, Inner)>,
    /// The lengths of the outermost lists so far.
    earlier: Vec<usize>,
}

impl Lengths {
    pub fn restart(&mut self, limits: &Limits) {
        self.limits.any = limits.any;
        self.limits.own.clone_from(&limits.own);
        self.room.clear();
        self.inner.clear();
        self.earlier.clear();
    }

    pub fn is_in_list(&self) -> bool {
        !self.room.is_empty()
    }

    /// Whether the items that are being drawn are those of an outermost list.
    pub fn is_outermost(&self) -> bool {
        self.room.len() == 1
    }

    /// The most items that a list may have here.
    pub fn most(&self, draw: &Draw) -> usize {
        let (least, mut most) = (draw.low as usize, draw.high as usize);
        if draw.high == UNBOUNDED {
            let more = self.limits.own(draw.label).min(self.limits.any);
            most = most.min(least.saturating_add(more));
        }
        most.min(self.room.last().copied().unwrap_or(most))
            .max(least)
    }

    pub fn any_earlier(&self, entropy: &mut Entropy) -> Option<usize> {
        self.earlier.get(entropy.below(self.earlier.len())).copied()
    }

    /// Starts a list, and returns its length, which is as near to `wanted` as may be.
    pub fn open(&mut self, draw: &Draw, wanted: Option<usize>, entropy: &mut Entropy) -> usize {
        let (least, most) = (draw.low as usize, self.most(draw));
        let room = self.room.last().copied();
        let length = match (wanted, room) {
            (Some(length), _) => length,
            (None, Some(_)) => match self.inner_style(draw.label, least, most, entropy) {
                Inner::UpTo(few) => least + entropy.below(few + 1),
                Inner::Equal(length) => length,
                Inner::Any => length_in(least, most, entropy),
            },
            (None, None) => match self.any_earlier(entropy) {
                Some(length) if entropy.chance(20) => length,
                _ if most > 1000 && entropy.chance(1) => {
                    entropy.pick(&[1000, 1024, 2048, 4096]) + entropy.pick(&[0, 1, 2, 17, 100])
                }
                _ => length_in(least, most, entropy),
            },
        };
        let length = length.clamp(least, most);
        if room.is_none() {
            self.earlier.push(length);
        }
        // Even a long list leaves its items a little room, which halves at each level so that recursion ends.
        let room = room.unwrap_or(ITEMS);
        self.room.push((room / length.max(1)).max(room.min(8) / 2));
        length
    }

    pub fn close(&mut self) {
        self.room.pop();
    }

    fn inner_style(
        &mut self,
        label: Label,
        least: usize,
        most: usize,
        entropy: &mut Entropy,
    ) -> Inner {
        if let Some(&(_, style)) = self.inner.iter().find(|known| known.0 == label) {
            return style;
        }
        let style = match entropy.below(10) {
            0..5 => Inner::UpTo(entropy.pick(&[1, 2, 3, 3, 6, 12])),
            5 => Inner::Equal(self.earlier.last().copied().unwrap_or(0)),
            6 | 7 => Inner::Equal(length_in(least, most, entropy)),
            _ => Inner::Any,
        };
        self.inner.push((label, style));
        style
    }
}
