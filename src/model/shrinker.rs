//! What a problem's shrink passes work with.

use std::fmt;
use std::ops::Range;

use counterspell_check::internal::tape;

/// The search's side of shrinking: it alone decides what replaces the best case.
pub trait Gate<C> {
    fn best(&self) -> &C;
    fn offer(&mut self, candidate: C) -> bool;
    fn is_spent(&self) -> bool;
    /// Counts the offers from now on for the pass `name`, and returns the name that they counted for so far.
    fn begin_pass(&mut self, name: &'static str) -> &'static str;
    /// Whether a case counts as smaller if only its values are.
    fn counts_values(&self) -> bool {
        true
    }
    /// Shrinks the choices from which the best case was generated, if they are known.
    fn simplify_choices(&mut self) {}
}

/// Holds the smallest failing case so far, and tries simpler ones in its place.
///
/// Offer freely: a candidate that is illegal, no smaller or tried before costs the subject no run.
pub struct Shrinker<'a, C>(pub(crate) &'a mut dyn Gate<C>);

impl<C> fmt::Debug for Shrinker<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shrinker").finish_non_exhaustive()
    }
}

impl<C> Shrinker<'_, C> {
    /// The smallest failing case so far.
    pub fn best(&self) -> &C {
        self.0.best()
    }

    /// Tries an edit of the best case, and says whether the result took its place.
    pub fn attempt(&mut self, edit: impl FnOnce(&C) -> Option<C>) -> bool {
        !self.is_spent() && edit(self.best()).is_some_and(|candidate| self.0.offer(candidate))
    }

    /// Runs `edits` as a named pass, whose runs [`Report::statistics`](crate::Report::statistics) counts apart.
    pub fn pass(&mut self, name: &'static str, edits: impl FnOnce(&mut Self)) {
        let outer = self.0.begin_pass(name);
        edits(self);
        self.0.begin_pass(outer);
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
        if let Some(high) = nearby.into_iter().find(|&value| value > 1 && fails(value)) {
            tape::bisect(1, high as u128, |value| fails(value as usize));
        }
    }

    /// Applies `edit` to spans of a sequence, from the whole of it down to single items, last span first.
    ///
    /// `edit` may delete the span or only simplify it; `len` measures the sequence.
    pub fn sweep(
        &mut self,
        len: impl Fn(&C) -> usize,
        mut edit: impl FnMut(&C, Range<usize>) -> Option<C>,
    ) {
        let mut width = len(self.best());
        while width > 0 && !self.is_spent() {
            let mut end = len(self.best());
            while end > 0 {
                let start = end.saturating_sub(width);
                self.attempt(|best| edit(best, start..end));
                end = start.min(len(self.best()));
            }
            width = if width == 1 {
                0
            } else {
                width.div_ceil(2).min(len(self.best()))
            };
        }
    }

    /// Runs `passes` on another form of the best case. `convert` turns each of their candidates back.
    pub(crate) fn in_form<F: Clone>(
        &mut self,
        best: F,
        convert: &dyn Fn(F) -> C,
        passes: impl FnOnce(&mut Shrinker<F>),
    ) {
        passes(&mut Shrinker(&mut Converted {
            outer: self.0,
            best,
            convert,
        }));
    }
}

struct Converted<'a, C, F> {
    outer: &'a mut dyn Gate<C>,
    best: F,
    convert: &'a dyn Fn(F) -> C,
}

impl<C, F: Clone> Gate<F> for Converted<'_, C, F> {
    fn best(&self) -> &F {
        &self.best
    }

    fn offer(&mut self, candidate: F) -> bool {
        let is_taken = self.outer.offer((self.convert)(candidate.clone()));
        if is_taken {
            self.best = candidate;
        }
        is_taken
    }

    fn is_spent(&self) -> bool {
        self.outer.is_spent()
    }

    fn begin_pass(&mut self, name: &'static str) -> &'static str {
        self.outer.begin_pass(name)
    }

    fn counts_values(&self) -> bool {
        self.outer.counts_values()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes whatever `fails`, and notes each offer with its pass.
    struct Recorder<C> {
        best: C,
        fails: fn(&C) -> bool,
        budget: usize,
        pass: &'static str,
        offers: Vec<(&'static str, C)>,
    }

    impl<C: Clone> Gate<C> for Recorder<C> {
        fn best(&self) -> &C {
            &self.best
        }

        fn offer(&mut self, candidate: C) -> bool {
            self.offers.push((self.pass, candidate.clone()));
            let fails = (self.fails)(&candidate);
            if fails {
                self.best = candidate;
            }
            fails
        }

        fn is_spent(&self) -> bool {
            self.offers.len() >= self.budget
        }

        fn begin_pass(&mut self, name: &'static str) -> &'static str {
            std::mem::replace(&mut self.pass, name)
        }
    }

    fn recorder<C>(best: C, fails: fn(&C) -> bool) -> Recorder<C> {
        Recorder {
            best,
            fails,
            budget: usize::MAX,
            pass: "",
            offers: Vec::new(),
        }
    }

    fn without(list: &[u32], span: Range<usize>) -> Option<Vec<u32>> {
        Some([&list[..span.start], &list[span.end..]].concat())
    }

    #[test]
    fn lowering_bisects_to_the_least_failing_number() {
        let mut gate = recorder(1_000_000, |&number| number >= 777);
        Shrinker(&mut gate).lower(1_000_000, |_, number| Some(number));
        assert_eq!((gate.best, gate.offers.len()), (777, 23));
    }

    #[test]
    fn a_number_that_cannot_move_costs_five_offers() {
        let mut gate = recorder(900, |&number| number == 900);
        Shrinker(&mut gate).lower(900, |_, number| Some(number));
        assert!(
            gate.offers
                .iter()
                .map(|(_, number)| *number)
                .eq([0, 1, 899, 898, 450])
        );
    }

    #[test]
    fn a_sweep_keeps_only_the_items_that_matter() {
        let mut gate = recorder((0..100).collect::<Vec<u32>>(), |list| {
            list.contains(&3) && list.contains(&70)
        });
        Shrinker(&mut gate).sweep(Vec::len, |list, span| without(list, span));
        assert_eq!(gate.best, [3, 70]);
        assert!(gate.offers.len() < 40, "{}", gate.offers.len());
    }

    #[test]
    fn nothing_is_offered_past_the_budget_and_passes_nest() {
        let mut gate = Recorder {
            budget: 3,
            ..recorder(vec![1, 2, 3, 4], |_| false)
        };
        Shrinker(&mut gate).pass("outer", |shrinker| {
            shrinker.pass("inner", |shrinker| {
                assert!(!shrinker.attempt(|_| Some(Vec::new())))
            });
            shrinker.sweep(Vec::len, |list, span| without(list, span));
        });
        assert!(
            gate.offers
                .iter()
                .map(|(pass, _)| *pass)
                .eq(["inner", "outer", "outer"])
        );
    }
}
