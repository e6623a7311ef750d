//! The sizes that a case wishes for.

use super::catalogue::Split;
use super::graphs::GraphShape;
use super::roles::Use;
use crate::format::domain::Domain;
use crate::format::expr::Var;
use crate::format::syntax::Variable;
use crate::model::{Choices, Scale};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// It is no size in this case.
    None,
    /// As the scale says.
    Usual,
    /// Between the middling sizes and the limits.
    Thousands,
    Most,
}

pub struct Sizes {
    scale: Scale,
    aims: Vec<Aim>,
    /// The least and the most that sizes of the middling scale exceed their lower bounds by.
    band: (u64, u64),
    split: Option<Split>,
    graph: Option<GraphShape>,
    /// Whether sizes that share a limit get equal parts of it.
    pub is_balanced: bool,
}

impl Sizes {
    pub fn new(
        variables: &[Variable],
        uses: &[Use],
        scale: Scale,
        split: Option<Split>,
        graph: Option<GraphShape>,
        choices: &mut Choices,
    ) -> Self {
        // Mostly, what bounds a list's values is a size too: a few edges meet only among a few vertices.
        let mut is_sized = |var: Var| {
            let is_graphs = graph.is_some() && uses[var].most_edges.is_some();
            variables[var].is_size
                || is_graphs
                || (uses[var].is_measure && (scale == Scale::Largest || choices.chance(75)))
        };
        let sizes: Vec<Var> = (0..variables.len()).filter(|&var| is_sized(var)).collect();
        let (chosen, mut aims) = (
            sizes.get(choices.below(sizes.len())),
            vec![Aim::None; variables.len()],
        );
        let has_thousands = choices.chance(5);
        for (position, var) in sizes.iter().enumerate() {
            aims[*var] = match scale {
                Scale::Largest => Aim::Most,
                Scale::Wide if chosen == Some(var) => Aim::Most,
                Scale::Long
                    if position + 1 == sizes.len() || (position > 0 && choices.chance(50)) =>
                {
                    Aim::Most
                }
                Scale::Medium
                    if has_thousands && chosen == Some(var) && !variables[*var].is_exponent =>
                {
                    Aim::Thousands
                }
                _ => Aim::Usual,
            };
        }
        let band = choices.pick(&[
            (0, 20),
            (0, 20),
            (8, 30),
            (14, 60),
            (14, 60),
            (0, 60),
            (0, 300),
        ]);
        Self {
            scale,
            aims,
            band,
            split,
            graph,
            is_balanced: choices.chance(50),
        }
    }

    pub fn has(&self, var: Var) -> bool {
        self.aims[var] != Aim::None
    }

    pub fn wanted(
        &self,
        var: Var,
        variable: &Variable,
        own: &Use,
        domain: Domain,
        singles: &[i64],
        choices: &mut Choices,
    ) -> i64 {
        let is_most = self.aims[var] == Aim::Most;
        let shaped = self
            .for_split(own, singles, choices)
            .or_else(|| self.for_graph(own, is_most, singles, choices));
        if let Some(shaped) = shaped {
            return domain.snap(shaped);
        }
        let (least, most) = match (self.aims[var], self.scale, variable.is_exponent) {
            (Aim::Most, ..) => return domain.high,
            (Aim::Thousands, ..) if choices.chance(50) => {
                return domain.snap((256 << choices.below(5)) + choices.number(-1..=1));
            }
            (Aim::Thousands, ..) => (300, 3000),
            (_, Scale::Tiny, true) => (0, 0),
            (_, Scale::Tiny, false) | (_, Scale::Medium, true) => (0, 3),
            (_, Scale::Medium, false) if variable.within.is_empty() || choices.chance(50) => {
                self.band
            }
            (_, _, true) => (0, 1),
            (_, _, false) => (0, choices.pick(&[8, 8, 8, 20])),
        };
        let most = most.min(domain.last_index());
        domain.nth(choices.within(least.min(most / 2) as usize..=most as usize) as u64)
    }

    fn for_split(&self, own: &Use, singles: &[i64], choices: &mut Choices) -> Option<i64> {
        let (split, is_largest) = (self.split?, self.scale == Scale::Largest);
        if let Some((limit, fewest)) = own.test_count {
            return match (split, is_largest) {
                (Split::One, true) => Some(fewest),
                (Split::Few, true) => Some(fewest.saturating_mul(choices.number(2..=20))),
                (Split::HugeFirst, true) => Some(limit / 8),
                (Split::One, false) => Some(1),
                (Split::Many, false) if self.scale > Scale::Tiny => Some(choices.number(5..=40)),
                (Split::HugeFirst, false) => Some(choices.number(2..=5)),
                _ => None,
            };
        }
        let turn = singles[own.test_index?];
        let is_tiny =
            (split == Split::Many && !is_largest) || (split == Split::HugeFirst && turn > 0);
        is_tiny.then(|| choices.number(1..=4))
    }

    fn for_graph(
        &self,
        own: &Use,
        is_most: bool,
        singles: &[i64],
        choices: &mut Choices,
    ) -> Option<i64> {
        let graph = self.graph?;
        if let Some(most_edges) = own.most_edges.filter(|_| graph == GraphShape::Dense) {
            return match self.scale {
                _ if is_most => Some(most_edges.saturating_mul(2).isqrt() + 1),
                Scale::Medium => Some(choices.number(8..=40)),
                _ => None,
            };
        }
        let vertices = singles[own.vertices?].clamp(0, 1 << 30);
        match graph {
            GraphShape::Sparse => Some(vertices - 1 + choices.number(0..=vertices / 16 + 1)),
            _ if is_most || vertices > 5000 => None,
            GraphShape::Dense => Some(vertices * vertices / 2 - choices.number(0..=vertices)),
            _ if self.scale > Scale::Tiny && choices.chance(70) => {
                Some(vertices * choices.pick(&[2, 2, 3, 4, 6]) / 2 + choices.number(-1..=1))
            }
            _ => None,
        }
    }

    /// A size that took all of a shared limit would always leave the later one at its least.
    pub fn reconsider(
        &self,
        var: Var,
        own: &Use,
        value: i64,
        choices: &mut Choices,
    ) -> Option<i64> {
        if self.aims[var] != Aim::Most || value < 0 {
            return None;
        }
        let balance = own.balance?;
        match choices.below(4) {
            _ if self.is_balanced && balance < value => Some(balance),
            _ if self.is_balanced => Some(value.isqrt()),
            0 | 1 => None,
            _ => Some(choices.number(1..=3)),
        }
    }
}
