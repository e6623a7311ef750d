//! Finds the value that is nearest to a wanted one and that every rule allows.

use super::description::Description;
use super::domain::Domain;
use super::edges::Pairs;
use super::expr::Var;
use super::graph::Edge;
use super::lookahead::State;
use super::rules::Keeper;
use super::syntax::Scope;
use crate::model::{Choices, Place};

/// How many banned values may be looked at for each one that is taken, on average.
const STEPS: usize = 64;

pub struct Fitter<'a> {
    description: &'a Description,
    pub state: State,
    keepers: Vec<Box<dyn Keeper + 'a>>,
    /// For each variable, the last value that stood in for a wanted one. The next is often the same.
    stand_ins: Vec<i64>,
    /// For each variable, where the last searches for an unbanned value ended, upwards and downwards. With one cursor
    /// for both, values wanted at both ends would cross the same banned ones again and again.
    cursors: Vec<[Option<i64>; 2]>,
    steps_left: usize,
}

impl<'a> Fitter<'a> {
    pub fn new(description: &'a Description, is_capped: bool, shares_evenly: bool) -> Self {
        let count = description.variables.len();
        let state = State::new(count, is_capped, shares_evenly);
        Self {
            description,
            state,
            keepers: Vec::new(),
            stand_ins: vec![0; count],
            cursors: vec![[None; 2]; count],
            steps_left: 10_000,
        }
    }

    /// Starts a turn of `scope`. Returns what [`Self::leave`] needs.
    pub fn enter(&mut self, scope: &'a Scope) -> usize {
        let outer = self.keepers.len();
        for stated in self.description.rules_of(scope) {
            self.keepers
                .extend(stated.rule.keeper(&mut self.state.singles));
            self.cursors[stated.rule.subject()] = [None; 2];
        }
        outer
    }

    pub fn leave(&mut self, outer: usize) {
        self.keepers.truncate(outer);
    }

    #[inline]
    fn bounds(&self, var: Var) -> Option<Domain> {
        let variable = &self.description.variables[var];
        let domain = variable.domain(&self.state.singles)?;
        match variable.hunting_cap {
            Some(cap) if self.state.is_capped => {
                Domain::new(domain.low, domain.high.min(cap), domain.step)
            }
            _ => Some(domain),
        }
    }

    /// The values that `var` may take now, where `left` more are to come.
    #[inline]
    pub fn domain(&self, var: Var, left: usize) -> Option<Domain> {
        self.keepers
            .iter()
            .try_fold(self.bounds(var)?, |domain, keeper| {
                keeper.narrow(var, domain, left)
            })
    }

    #[inline]
    fn obstacle(&mut self, var: Var, low: i64, high: i64) -> Option<Place> {
        self.description.lookahead.obstacle(
            &self.description.variables,
            var,
            (low, high),
            &mut self.state,
        )
    }

    /// The nearest value that leaves room for the later ones, or the place of the rule that is in the way.
    #[inline]
    pub fn nearest(&mut self, var: Var, domain: Domain, wanted: i64) -> Result<i64, Place> {
        let wanted = domain.snap(wanted);
        match self.obstacle(var, wanted, wanted) {
            None => Ok(wanted),
            Some(place) => self
                .stand_in(var, domain, wanted)
                .ok_or_else(|| self.obstacle(var, domain.low, domain.high).unwrap_or(place)),
        }
    }

    fn stand_in(&mut self, var: Var, domain: Domain, wanted: i64) -> Option<i64> {
        let (index, last) = (domain.index_of(wanted), domain.last_index());
        let below = if index > 0 {
            self.outermost(var, domain.slice(0, index - 1), true)
        } else {
            None
        };
        let above = if index < last {
            self.outermost(var, domain.slice(index + 1, last), false)
        } else {
            None
        };
        let nearest = below
            .into_iter()
            .chain(above)
            .min_by_key(|value| value.abs_diff(wanted));
        if nearest.is_none() && self.state.shares_evenly {
            self.state.shares_evenly = false;
            let uneven = self.nearest(var, domain, wanted).ok();
            self.state.shares_evenly = true;
            return uneven;
        }
        self.stand_ins[var] = nearest?;
        nearest
    }

    /// The highest or the lowest value that leaves room. Halves in which none can are left out.
    fn outermost(&mut self, var: Var, domain: Domain, is_highest: bool) -> Option<i64> {
        let (guess, last) = (domain.index_of(self.stand_ins[var]), domain.last_index());
        let mut parts = smallvec::SmallVec::<[(u64, u64); 8]>::new();
        parts.extend((guess > 0).then(|| (0, guess - 1)));
        parts.push((guess, guess));
        parts.extend((guess < last).then(|| (guess + 1, last)));
        if !is_highest {
            parts.reverse();
        }
        // Intervals can promise room that no one value has, so the search needs a limit.
        for _ in 0..600 {
            let (low, high) = parts.pop()?;
            if self
                .obstacle(var, domain.nth(low), domain.nth(high))
                .is_some()
            {
                continue;
            }
            let outer = domain.nth(if is_highest { high } else { low });
            if low == high || self.obstacle(var, outer, outer).is_none() {
                return Some(outer);
            }
            let middle = low + (high - low) / 2;
            let halves = [(low, middle), (middle + 1, high)];
            parts.extend(if is_highest {
                halves
            } else {
                [halves[1], halves[0]]
            });
        }
        None
    }

    #[inline]
    fn admits(&mut self, var: Var, value: i64) -> bool {
        self.state.singles[var] = value;
        self.keepers
            .iter()
            .all(|keeper| keeper.admits(var, &self.state.singles))
    }

    fn suits(&mut self, var: Var, value: i64) -> bool {
        self.admits(var, value) && self.obstacle(var, value, value).is_none()
    }

    /// Gives `var` the value `value`, or if that is banned another: with `scatters` any, and otherwise the next in order.
    #[inline]
    pub fn unbanned(
        &mut self,
        var: Var,
        domain: Domain,
        value: i64,
        scatters: bool,
        choices: &mut Choices,
    ) -> Option<i64> {
        self.steps_left += STEPS;
        if self.admits(var, value) {
            return Some(value);
        }
        // From the highest value they go down, so that all stay high.
        let goes_down = value == domain.high && !scatters;
        let mut cursor = self.cursors[var][usize::from(goes_down)]
            .filter(|cursor| (domain.low..=domain.high).contains(cursor))
            .map_or(value, |cursor| domain.snap(cursor));
        for step in 0..=domain.last_index() {
            // In a long stretch of banned values, a guess gets further.
            if step == if scatters { 0 } else { 8 } {
                for _ in 0..6 {
                    let guess = domain.at_part(choices.seed());
                    if self.suits(var, guess) {
                        return Some(guess);
                    }
                }
            }
            cursor = match goes_down {
                true if cursor == domain.low => domain.high,
                true => cursor - domain.step,
                false if cursor == domain.high => domain.low,
                false => cursor + domain.step,
            };
            self.spend_step()?;
            if self.suits(var, cursor) {
                self.cursors[var][usize::from(goes_down)] = Some(cursor);
                return Some(cursor);
            }
        }
        None
    }

    pub fn spend_step(&mut self) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        Some(())
    }

    #[inline]
    pub fn took(&mut self, var: Var) {
        for keeper in &mut self.keepers {
            keeper.took(var, &mut self.state.singles);
        }
    }

    /// Says whether the line's earlier values are banned from now on.
    pub fn found_nothing(&mut self, var: Var) -> bool {
        self.keepers
            .iter_mut()
            .any(|keeper| keeper.found_nothing(var, &self.state.singles))
    }
}

/// The two ends of an edge.
pub struct EndsOf<'f, 'a>(pub &'f mut Fitter<'a>, pub [Var; 2]);

impl Pairs for EndsOf<'_, '_> {
    fn firsts(&mut self) -> Option<Domain> {
        self.0.bounds(self.1[0])
    }

    fn seconds(&mut self, first: i64) -> Option<Domain> {
        self.0.state.singles[self.1[0]] = first;
        self.0.bounds(self.1[1])
    }

    fn allows(&mut self, (from, to): Edge) -> bool {
        let holds = |domain: Option<Domain>, value| {
            domain.is_some_and(|domain| (domain.low..=domain.high).contains(&value))
        };
        holds(self.firsts(), from)
            && holds(self.seconds(from), to)
            && self.0.obstacle(self.1[0], from, from).is_none()
            && self.0.obstacle(self.1[1], to, to).is_none()
    }
}
