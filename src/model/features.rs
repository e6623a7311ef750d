//! What happened in a run, as the search sees it.

const KIND_BITS: u64 = !(u64::MAX >> 12);

/// A quantity that the search pushes as high as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauge {
    pub name: &'static str,
    pub value: u64,
}

/// The behaviours that one case shows. The search keeps cases that show new ones.
#[derive(Clone, Debug, Default)]
pub struct Features {
    pub(crate) marks: Vec<u64>,
    pub(crate) gauges: Vec<Gauge>,
    /// Set by the default `Problem::observe`, which tells a problem with none from one that seldom marks anything.
    pub(crate) has_no_observer: bool,
    /// Each mark in words, if somebody has asked for that.
    pub(crate) words: Option<Vec<String>>,
    pub(crate) traced: Traced,
}

/// What else the traced builds showed of a case.
#[derive(Clone, Debug, Default)]
pub struct Traced {
    /// What the subject and the reference printed, if they ended well.
    pub output: Option<String>,
    pub answer: Option<String>,
    pub is_too_slow: bool,
    /// How often the sites ran in all, but for those that ran only once.
    pub steps: u64,
    /// Some pairs of numbers that were compared.
    pub operands: Vec<[i64; 2]>,
}

impl Traced {
    /// Whether a mark says that a program took some branch about so often.
    pub fn is_branch(mark: u64) -> bool {
        mark & KIND_BITS == 0 && mark % 2 == 1
    }
}

impl Features {
    /// Notes an event of some `kind`. Each distinct set of `details` is a feature, so keep them coarse.
    #[inline(always)]
    pub fn mark(&mut self, kind: &'static str, details: &[usize]) {
        self.marks.push(Self::key(kind, details));
        if let Some(words) = &mut self.words {
            words.push(in_words(kind, details));
        }
    }

    /// Notes a quantity that a program might store or loop over. The highest value noted counts.
    pub fn gauge(&mut self, name: &'static str, value: usize) {
        let value = value as u64;
        match self.gauges.iter_mut().find(|gauge| gauge.name == name) {
            Some(gauge) => gauge.value = gauge.value.max(value),
            None => self.gauges.push(Gauge { name, value }),
        }
    }

    /// Not `std`'s hasher: the stream must be the same on every platform and toolchain.
    #[inline(always)]
    pub(crate) fn key(kind: &str, details: &[usize]) -> u64 {
        let stir =
            |key: u64, word: u64| (key.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let key = kind.bytes().fold(1, |key, byte| stir(key, byte.into()));
        (key & KIND_BITS)
            | (details
                .iter()
                .fold(key, |key, &detail| stir(key, detail as u64))
                >> 12)
    }

    /// The same for all marks of one kind.
    pub(crate) fn kind_of(mark: u64) -> u64 {
        mark & KIND_BITS
    }
}

#[cold]
fn in_words(kind: &str, details: &[usize]) -> String {
    format!("{kind} {details:?}")
}

/// Counts up to 4 stand for themselves; larger ones for their power of two.
pub fn bucket(count: usize) -> usize {
    if count <= 4 {
        count
    } else {
        (count - 1).ilog2() as usize + 3
    }
}
