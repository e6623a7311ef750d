//! The value that a case's traits wish for at each place.

use super::catalogue::{Focus, Kinds, Split, Width};
use super::graphs::{Disguise, GraphShape, Sketch};
use super::lists::{ListStyle, Style};
use super::position::{At, Position};
use super::roles::{Roles, Use};
use super::sizes::Sizes;
use super::trees::TreeShape;
use crate::format::domain::Domain;
use crate::format::expr::Var;
use crate::format::graph::{Edge, Graph};
use crate::format::syntax::{Role, Variable};
use crate::model::{Cap, Choices, Scale};

/// Edges, and perhaps the column of their weights.
pub type Proposal = (Vec<Edge>, Option<(Var, Vec<i64>)>);

/// Narrows all ranges of amounts together, so that a sum of items still meets a capacity.
#[derive(Clone, Copy)]
pub(super) struct Narrowing {
    /// The width of the widest list's range, and what that becomes.
    pub(super) from: u64,
    pub(super) to: u64,
    /// Whether a range of that width squared becomes `to` squared, and not `to` times `from`.
    pub(super) keeps_powers: bool,
}

pub struct Values<'a> {
    pub(super) variables: &'a [Variable],
    pub(super) roles: &'a Roles,
    pub(super) focus: Focus,
    pub(super) scale: Scale,
    pub(super) cap: Cap,
    pub(super) sizes: Sizes,
    pub(super) lists: Vec<ListStyle>,
    pub(super) narrowing: Option<Narrowing>,
    /// Whether decimals are round.
    pub(super) rounds: bool,
    /// How often, in percent, a text has a space.
    pub(super) spaces: usize,
    pub(super) graph: Option<GraphShape>,
    pub(super) split: Option<Split>,
    pub(super) kinds: Kinds,
    /// For each form, how many lines take it in proportion; and the order of their runs.
    pub(super) shares: Vec<usize>,
    pub(super) width: Width,
    /// How far the ends of the widest ranges may stay from the bounds.
    pub(super) slack: u64,
    /// The tree that a list of parents is giving.
    pub(super) parents: Vec<usize>,
    /// The values of every list so far, if any list echoes them.
    pub(super) history: Option<Vec<i64>>,
}

impl Narrowing {
    fn of(self, domain: Domain) -> Domain {
        let bits = |number: u64| number.max(2).ilog2();
        let width = domain.last_index();
        let scaled = if self.keeps_powers {
            1 << (bits(width) * bits(self.to) / bits(self.from)).min(63)
        } else {
            width / (self.from / self.to).max(1)
        };
        let (zero, reach) = (domain.index_of(0), scaled.max(self.to));
        domain.slice(zero.saturating_sub(reach), zero.saturating_add(reach))
    }
}

impl Values<'_> {
    pub fn shares_evenly(&self) -> bool {
        let has_tests = self.roles.uses.iter().any(|own| own.test_count.is_some());
        match self.split.filter(|_| has_tests) {
            Some(split) => matches!(split, Split::Few | Split::Many),
            None => !matches!(
                self.focus,
                Focus::Extremes | Focus::List(Style::Sparse | Style::Edges)
            ),
        }
    }

    /// Whether a banned value should give way to a random one, and not to the next in order.
    pub fn scatters(&self, var: Var) -> bool {
        let is_uniform = matches!(self.lists[var].style, Style::Uniform | Style::Plain);
        is_uniform
            && !self.sizes.has(var)
            && (self.narrowing.is_none() || self.roles.uses[var].is_label)
    }

    #[inline]
    pub fn wanted(
        &mut self,
        var: Var,
        at: At,
        mut domain: Domain,
        singles: &[i64],
        choices: &mut Choices,
    ) -> i64 {
        let (variable, own) = (&self.variables[var], &self.roles.uses[var]);
        if let Cap::Size(most) = self.cap {
            domain = self.capped(var, domain, most.into());
        }
        if self.sizes.has(var) {
            return self
                .sizes
                .wanted(var, variable, own, domain, singles, choices);
        }
        if let Some(value) = self.structural(own, at, domain, singles, choices) {
            return value;
        }
        if let Some(narrowing) = self.narrowing.filter(|_| !own.is_label) {
            domain = narrowing.of(domain);
        }
        let mut value = match variable.dimensions() {
            0 => self.single(var, domain, choices),
            _ => self.lists[var].next(
                variable,
                at,
                domain,
                self.history.as_deref().unwrap_or_default(),
                choices,
            ),
        };
        match variable.spelling.places() {
            Some(places @ 1..) if self.rounds => value = rounded(value, places, choices),
            None if self.spaces > 0 && choices.chance(self.spaces) => {
                value = variable.spelling.space().unwrap_or(value)
            }
            _ => {}
        }
        if let Some(history) = self.history.as_mut().filter(|_| own.is_styled) {
            history.push(value);
        }
        value
    }

    /// A single number may be a number of steps, so it climbs with the sizes.
    fn capped(&self, var: Var, domain: Domain, cap: i64) -> Domain {
        let variable = &self.variables[var];
        let most = match self.sizes.has(var) {
            true if variable.is_exponent => cap.ilog2().into(),
            true => {
                // Sizes of one order keep their proportions, as a graph needs more edges than vertices.
                let sizes = self
                    .variables
                    .iter()
                    .filter(|own| own.is_size)
                    .map(|own| own.extent.1);
                let share = variable.extent.1 as f64 / sizes.max().unwrap_or(1).max(1) as f64;
                (cap as f64 * share.clamp(0.25, 1.0)) as i64
            }
            false if variable.dimensions() == 0 && variable.spelling.places() == Some(0) => {
                cap * cap
            }
            false => return domain,
        };
        domain.slice(domain.index_of(-most), domain.index_of(most))
    }

    /// For a parent in a tree, or an end of a range, if the case has a shape for those.
    #[inline]
    fn structural(
        &mut self,
        own: &Use,
        at: At,
        domain: Domain,
        singles: &[i64],
        choices: &mut Choices,
    ) -> Option<i64> {
        if own.is_parent
            && let Some(GraphShape::Tree(shape)) = self.graph
        {
            if at.index() == 0 {
                self.parents = shape.parents(at.total(), choices);
            }
            return self
                .parents
                .get(at.index())
                .map(|&parent| domain.nth(parent as u64));
        }
        let mut slack =
            || choices.below(self.slack.min(domain.last_index() / 8 + 1) as usize + 1) as u64;
        match (self.width, own.partner) {
            (Width::Widest, None) if own.opens_pair => Some(Position::AboveLow(slack()).on(domain)),
            (Width::Widest, Some(_)) => Some(Position::BelowHigh(slack()).on(domain)),
            (Width::Narrowest, Some(first)) => {
                Some(singles[first].saturating_add(choices.pick(&[0, 0, 1])))
            }
            _ => None,
        }
    }

    /// It may be a number of steps, so the small scales lean to small values.
    fn single(&self, var: Var, domain: Domain, choices: &mut Choices) -> i64 {
        match (self.focus, self.scale) {
            (Focus::Highest | Focus::Extremes, _) if self.lists[var].style == Style::Lowest => {
                domain.low
            }
            (Focus::Highest | Focus::Extremes, _) => domain.high,
            (Focus::Uniform | Focus::Narrow, _) => domain.at_part(choices.seed()),
            (_, Scale::Largest) if choices.chance(60) => domain.high,
            (_, Scale::Tiny | Scale::Small) if choices.chance(50) => {
                Position::NearZero(choices.number(-4..=12)).on(domain)
            }
            _ if choices.chance(50) => domain.at_part(choices.seed()),
            _ => Position::any(choices).on(domain),
        }
    }

    /// A second wish, once `wanted` has turned out to give `value`.
    #[inline]
    pub fn reconsider(
        &self,
        var: Var,
        domain: Domain,
        wanted: i64,
        value: i64,
        choices: &mut Choices,
    ) -> Option<i64> {
        if self.sizes.has(var) {
            return self
                .sizes
                .reconsider(var, &self.roles.uses[var], value, choices);
        }
        if value == domain.snap(wanted) || !self.scatters(var) {
            return None;
        }
        // Otherwise most values would lie on the very edge of what a rule allows.
        let index = domain.index_of(value);
        let side = if value < wanted {
            domain.slice(0, index)
        } else {
            domain.slice(index, u64::MAX)
        };
        Some(side.at_part(choices.seed()))
    }

    /// Which of so many `forms` a line takes.
    pub fn form(&mut self, forms: usize, row: usize, rows: usize, choices: &mut Choices) -> usize {
        if row == 0 {
            let start = if choices.chance(60) {
                0
            } else {
                choices.below(forms)
            };
            self.shares = match self.kinds {
                Kinds::Even => (0..forms).collect(),
                Kinds::One => vec![choices.below(forms)],
                Kinds::Weighted => (0..forms)
                    .flat_map(|form| std::iter::repeat_n(form, choices.pick(&[0, 1, 1, 3, 8])))
                    .chain([start])
                    .collect(),
                Kinds::Runs => {
                    // The first form mostly adds something, so every other run is of that one.
                    let others =
                        (0..forms * choices.pick(&[1, 1, 2])).map(|run| (start + run) % forms);
                    if choices.chance(50) {
                        others.collect()
                    } else {
                        vec![start, (start + 1 + choices.below(forms - 1)) % forms]
                    }
                }
            };
        }
        match self.kinds {
            // Without a last line of another kind, there may be no output at all.
            Kinds::One | Kinds::Runs if row + 1 == rows && choices.chance(60) => {
                choices.below(forms)
            }
            Kinds::Runs if choices.chance(2) => choices.below(forms),
            Kinds::Runs => self.shares[row * self.shares.len() / rows],
            _ => choices.pick(&self.shares),
        }
    }

    /// `None` if the two columns are left to their own styles.
    pub fn edges(
        &self,
        graph: &Graph,
        labels: Domain,
        rows: usize,
        choices: &mut Choices,
    ) -> Option<Proposal> {
        let shape = self
            .graph
            .filter(|_| self.roles.shaped_graphs.contains(&graph.ends[0]));
        let mut shape = shape.or(graph.is_stated().then_some(GraphShape::Random))?;
        if graph.needs.is_tree && !matches!(shape, GraphShape::Tree(_) | GraphShape::Random) {
            shape = GraphShape::Tree(TreeShape::any(choices));
        }
        let [from, to] = graph.ends.map(|end| &self.variables[end]);
        let is_weight = |variable: &Variable| {
            variable.role == Role::Field
                && variable.lines == to.lines
                && variable.is_single()
                && !variable.is_size
        };
        let weight = Some(graph.ends[1] + 1)
            .filter(|&var| shape.sets_weights() && self.variables.get(var).is_some_and(is_weight));
        let heaviest = weight.map_or(1 << 30, |var| {
            self.variables[var].extent.1.clamp(1, 1 << 62) as i64
        });

        // The edges may be read as directed, and then a worst case needs their directions.
        let is_exact = shape.sets_weights() || self.focus == Focus::Highest;
        let is_oriented = graph.needs.acyclic || from.is_distinct || to.is_distinct;
        let is_random = shape == GraphShape::Random;
        let disguise = Disguise {
            shuffles_labels: is_random || choices.chance(50),
            keeps_ends: !is_random && (is_exact || choices.chance(70)),
            shuffles_lines: is_random || shape == GraphShape::Spfa || choices.chance(50),
            flips: !is_oriented && !is_exact && (is_random || choices.chance(50)),
        };
        let sketch = Sketch::new(
            shape,
            graph.needs,
            labels.last_index().saturating_add(1),
            rows,
            heaviest,
            choices,
        );
        let (mut edges, weights) = sketch.finish(labels, disguise, choices);
        if from.is_distinct {
            edges = edges
                .into_iter()
                .map(|(parent, child)| (child, parent))
                .collect();
        }
        Some((edges, weight.map(|var| (var, weights))))
    }
}

/// A decimal with fewer places, or one that ends in 5, or the next to either.
fn rounded(value: i64, places: u32, choices: &mut Choices) -> i64 {
    let unit = 10i64.pow(if choices.chance(60) {
        places
    } else {
        choices.within(1..=places as usize) as u32
    });
    let offset = choices.pick(&[0, 0, 0, 0, unit / 2, unit / 2, 1, -1]);
    // Small values would all become 0, so they count whole units.
    let base = if value.unsigned_abs() < 20 {
        value.saturating_mul(unit)
    } else {
        value / unit * unit
    };
    base.saturating_add(offset)
}
