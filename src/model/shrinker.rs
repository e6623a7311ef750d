//! What a problem's shrink passes work with.

use std::ops::Range;

/// The search's side of shrinking: it alone decides what replaces the best case.
pub trait Gate<C> {
    fn best(&self) -> &C;
    fn offer(&mut self, candidate: C) -> bool;
    fn is_spent(&self) -> bool;
}

/// Holds the smallest failing case so far, and tries simpler ones in its place.
///
/// Offer freely: a candidate that is illegal, no smaller or tried before costs the subject no run.
pub struct Shrinker<'a, C>(pub(crate) &'a mut dyn Gate<C>);

impl<C> Shrinker<'_, C> {
    /// The smallest failing case so far.
    pub fn best(&self) -> &C {
        self.0.best()
    }

    /// Tries an edit of the best case, and says whether the result took its place.
    pub fn attempt(&mut self, edit: impl FnOnce(&C) -> Option<C>) -> bool {
        !self.is_spent() && edit(self.best()).is_some_and(|candidate| self.0.offer(candidate))
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.0.is_spent()
    }

    /// Looks for the least number below `current` with which `set` gives a failing case.
    ///
    /// Most numbers either go to 0 or cannot move at all, so those are tried before bisecting.
    pub fn lower(&mut self, current: usize, mut set: impl FnMut(&C, usize) -> Option<C>) {
        let mut fails = |value| self.attempt(|best| set(best, value));
        if current == 0 || fails(0) || (current > 1 && fails(1)) {
            return;
        }
        let nearby = [current - 1, current.saturating_sub(2), current / 2];
        let Some(mut high) = nearby.into_iter().find(|&value| value > 1 && fails(value)) else { return };
        let mut low = 1;
        while high - low > 1 {
            let middle = low + (high - low) / 2;
            if fails(middle) { high = middle } else { low = middle }
        }
    }

    /// Applies `edit` to spans of a sequence, from the whole of it down to single items, last span first.
    ///
    /// `edit` may delete the span or only simplify it; `len` measures the sequence.
    pub fn sweep(&mut self, len: impl Fn(&C) -> usize, mut edit: impl FnMut(&C, Range<usize>) -> Option<C>) {
        let mut width = len(self.best());
        while width > 0 && !self.is_spent() {
            let mut end = len(self.best());
            while end > 0 {
                let start = end.saturating_sub(width);
                self.attempt(|best| edit(best, start..end));
                end = start.min(len(self.best()));
            }
            width = if width == 1 { 0 } else { width.div_ceil(2).min(len(self.best())) };
        }
    }
}
