//! Turns any list of edges into one that meets a graph's rules, and keeps as many of them as it can.
//!
//! The list may come from a shape or from a shrink pass. Edges that break a rule are struck out, and leave holes. The
//! holes are filled first with edges that join the components, and then with any that are allowed. Every edge stays on
//! its line, beside its weight.
//!
//! Take a tree of four vertices, and the edges 1-2, 2-1, 3-4. The second closes a cycle, and gives way to 1-3.

use super::domain::Domain;
use super::graph::{Edge, Needs};
use super::reachability::{Components, Order};
use super::tuples::TupleSet;
use crate::model::Choices;

/// The pairs that the bounds of the two ends, and any comparisons, allow.
pub trait Pairs {
    fn firsts(&mut self) -> Option<Domain>;
    fn seconds(&mut self, first: i64) -> Option<Domain>;
    fn allows(&mut self, edge: Edge) -> bool;
}

pub struct Builder<'a> {
    needs: Needs,
    pairs: &'a mut dyn Pairs,
    lines: Vec<Option<Edge>>,
    /// The empty lines, the next to be filled last.
    holes: Vec<usize>,
    seen: TupleSet,
    order: Option<Order>,
    /// Bounds may allow so few pairs that a search for them would not end.
    tries_left: usize,
}

impl<'a> Builder<'a> {
    /// `None` if the rules leave too few pairs. Without `choices`, new edges are the lowest that will do.
    /// `root` is the vertex that must reach all others, and whether the edges are reversed.
    pub fn build(
        needs: Needs,
        root: Option<(i64, bool)>,
        vertices: Domain,
        rows: usize,
        wanted: &[Edge],
        pairs: &'a mut dyn Pairs,
        choices: Option<&mut Choices>,
    ) -> Option<Vec<Edge>> {
        let (seen, tries_left) = (TupleSet::default(), 16 * rows + 10_000);
        let mut builder = Self {
            needs,
            pairs,
            lines: vec![None; rows],
            holes: Vec::new(),
            seen,
            order: None,
            tries_left,
        };
        for (row, &(from, to)) in wanted.iter().enumerate().take(rows) {
            builder.lines[row] = [(from, to), (to, from)]
                .into_iter()
                .find(|&edge| builder.pairs.allows(edge));
        }
        builder.put_in_order(vertices);
        for row in 0..rows {
            builder.lines[row] = builder.lines[row].filter(|&edge| builder.claim(edge));
        }
        builder.holes = (0..rows)
            .rev()
            .filter(|&row| builder.lines[row].is_none())
            .collect();
        if needs.connected {
            builder.order = None;
            match root {
                Some((root, is_reversed)) => builder.reach_all(vertices, root, is_reversed)?,
                None => builder.connect(vertices)?,
            }
            if !builder.holes.is_empty() {
                builder.put_in_order(vertices);
            }
        }
        builder.fill(choices);
        builder.lines.into_iter().collect()
    }

    /// Bounds such as `v in u+1..N` leave no cycle, and an order of our own would only clash with theirs.
    fn put_in_order(&mut self, vertices: Domain) {
        let mut goes_both_ways =
            |to| self.pairs.allows((vertices.low, to)) && self.pairs.allows((to, vertices.low));
        if self.needs.acyclic && (goes_both_ways(vertices.nth(1)) || goes_both_ways(vertices.high))
        {
            self.order = Some(Order::of(self.lines.iter().flatten().copied()));
        }
    }

    fn key(&self, (from, to): Edge) -> [i64; 2] {
        if self.needs.ignores_order {
            [from.min(to), from.max(to)]
        } else {
            [from, to]
        }
    }

    /// Says whether the graph may have `edge` too. If so, it counts as used.
    fn claim(&mut self, edge @ (from, to): Edge) -> bool {
        let key = self.key(edge);
        !(self.needs.no_loops && from == to)
            && self
                .order
                .as_ref()
                .is_none_or(|order| order.is_forward(edge))
            && (!self.needs.no_repeats || self.seen.insert(&key))
    }

    /// Says whether `edge` filled a hole.
    fn offer(&mut self, edge: Edge) -> bool {
        let fits = !self.holes.is_empty() && self.pairs.allows(edge) && self.claim(edge);
        if let Some(row) = self.holes.pop_if(|_| fits) {
            self.lines[row] = Some(edge);
        }
        fits
    }

    /// Shows `visit` pairs in order, until it says that it is done: with `is_quick`, only a few for each first end.
    fn scan(
        &mut self,
        is_quick: bool,
        visit: &mut dyn FnMut(&mut Self, Edge) -> bool,
    ) -> Option<()> {
        for from in self.pairs.firsts()?.values() {
            self.tries_left = self.tries_left.checked_sub(1)?;
            let Some(seconds) = self.pairs.seconds(from) else {
                continue;
            };
            let few = [
                seconds.low,
                seconds.nth(1),
                seconds.high,
                seconds.snap(from.saturating_add(1)),
            ];
            let (few, all) = if is_quick {
                (&few[..], 0)
            } else {
                (&[][..], usize::MAX)
            };
            for to in few.iter().copied().chain(seconds.values().take(all)) {
                self.tries_left = self.tries_left.checked_sub(1)?;
                if visit(self, (from, to)) {
                    return Some(());
                }
            }
        }
        None
    }

    fn connect(&mut self, vertices: Domain) -> Option<()> {
        let count = usize::try_from(vertices.last_index())
            .ok()
            .filter(|&last| last <= self.lines.len())?
            + 1;
        let (mut components, mut missing, mut spare) =
            (Components::new(count), count - 1, Vec::new());
        let index = |label: i64| vertices.index_of(label) as usize;
        for (row, line) in self.lines.iter().enumerate() {
            match *line {
                Some((from, to)) if components.join(index(from), index(to)) => missing -= 1,
                Some(_) => spare.push(row),
                None => {}
            }
        }
        while self.holes.len() < missing {
            let row = spare.pop()?;
            self.lines[row] = None;
            self.holes.push(row);
        }
        if missing == 0 {
            return Some(());
        }
        let mut join = |builder: &mut Self, (from, to): Edge| {
            if components.root(index(from)) != components.root(index(to))
                && builder.offer((from, to))
            {
                components.join(index(from), index(to));
                missing -= 1;
            }
            missing == 0
        };
        self.scan(true, &mut join)
            .or_else(|| self.scan(false, &mut join))
    }

    /// Walks along the edges from `root`. A vertex that it misses gets a new edge, on a line that the walk has not needed.
    fn reach_all(&mut self, vertices: Domain, root: i64, is_reversed: bool) -> Option<()> {
        let count = usize::try_from(vertices.last_index())
            .ok()
            .filter(|&last| last <= self.lines.len())?
            + 1;
        let directed = |(a, b): Edge| if is_reversed { (b, a) } else { (a, b) };
        let index = |label: i64| vertices.index_of(label) as usize;
        let mut leaving = vec![Vec::new(); count];
        for (row, edge) in self.lines.iter().enumerate() {
            if let Some((from, to)) = edge.map(directed) {
                leaving[index(from)].push((row, to));
            }
        }
        // For each vertex, the one at which the walk that reached it began.
        let mut walks = vec![None; count];
        let mut is_needed = vec![false; self.lines.len()];
        let (mut reached, mut rows) = (Vec::new(), 0..self.lines.len());
        for start in [vertices.snap(root)].into_iter().chain(vertices.values()) {
            if walks[index(start)].is_some() {
                continue;
            }
            let (earlier, mut next) = (reached.len(), reached.len());
            walks[index(start)] = Some(start);
            reached.push(start);
            while let Some(&vertex) = reached.get(next) {
                for &(row, to) in &leaving[index(vertex)] {
                    match walks[index(to)] {
                        _ if is_needed[row] || self.lines[row].is_none() => {}
                        None => {
                            (walks[index(to)], is_needed[row]) = (Some(start), true);
                            reached.push(to);
                        }
                        // An edge back to an earlier walk could close a cycle with the new edge, or repeat it.
                        Some(walk) if walk != start && self.needs.ignores_order => {
                            self.strike_out(row)
                        }
                        Some(_) => {}
                    }
                }
                next += 1;
            }
            if let Some(last) = reached[..earlier].last() {
                if self.holes.is_empty() {
                    self.strike_out(rows.rfind(|&row| !is_needed[row])?);
                }
                is_needed[*self.holes.last()?] = true;
                let mut parents = [last]
                    .into_iter()
                    .chain(&reached[..earlier])
                    .take(self.tries_left);
                self.tries_left -=
                    parents.position(|&parent| self.offer(directed((parent, start))))?;
            }
        }
        Some(())
    }

    /// Its pair may then be used again.
    fn strike_out(&mut self, row: usize) {
        if let Some(edge) = self.lines[row].take() {
            self.seen.remove(&self.key(edge));
        }
        self.holes.push(row);
    }

    fn fill(&mut self, choices: Option<&mut Choices>) {
        if let (Some(choices), Some(firsts)) = (choices, self.pairs.firsts()) {
            // So many misses in a row mean that few pairs are left, and those are found sooner in order.
            let mut misses = 0;
            while !self.holes.is_empty() && misses < 16 {
                let from = firsts.at_part(choices.seed());
                let to = self
                    .pairs
                    .seconds(from)
                    .map_or(from, |seconds| seconds.at_part(choices.seed()));
                misses = if self.offer((from, to)) || self.offer((to, from)) {
                    0
                } else {
                    misses + 1
                };
            }
        }
        // Where pairs may repeat, one scan may not be enough.
        let mut holes = usize::MAX;
        while (1..holes).contains(&self.holes.len()) {
            holes = self.holes.len();
            self.scan(false, &mut |builder, edge| {
                builder.offer(edge) && builder.holes.is_empty()
            });
        }
    }
}
