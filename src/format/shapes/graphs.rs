//! Graphs on the vertices from 0, where searches mostly start. Edges go from lower vertices to higher ones.

use super::trees::TreeShape;
use crate::format::domain::Domain;
use crate::format::graph::{Edge, Needs};
use crate::format::tuples::TupleSet;
use crate::model::Choices;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GraphShape {
    /// Only what the rules need. The builder adds random edges.
    Random,
    Tree(TreeShape),
    Sparse,
    Dense,
    Grid,
    Cycle,
    Layers,
    Spfa,
    Dijkstra,
}

/// The edges that a graph wishes for.
pub struct Sketch {
    vertices: usize,
    /// The most edges.
    rows: usize,
    /// The highest weight.
    heaviest: i64,
    /// Each with its weight, which counts only if the shape is about weights.
    edges: Vec<(u32, u32, i64)>,
}

/// What may be done to a sketch without changing what it is.
#[derive(Clone, Copy)]
pub struct Disguise {
    pub shuffles_labels: bool,
    /// Whether the first and the last vertex keep their labels even so.
    pub keeps_ends: bool,
    pub shuffles_lines: bool,
    pub flips: bool,
}

impl GraphShape {
    pub fn any(choices: &mut Choices) -> Self {
        match choices.below(10) {
            0..3 => Self::Random,
            3..7 => Self::Tree(TreeShape::any(choices)),
            _ => choices.pick(&[Self::Dense, Self::Grid, Self::Cycle, Self::Layers]),
        }
    }

    pub fn sets_weights(self) -> bool {
        matches!(self, Self::Layers | Self::Spfa | Self::Dijkstra)
    }
}

impl Sketch {
    pub fn new(
        shape: GraphShape,
        needs: Needs,
        vertices: u64,
        rows: usize,
        heaviest: i64,
        choices: &mut Choices,
    ) -> Self {
        let vertices = vertices.min(rows as u64 + 1) as usize;
        let mut sketch = Self {
            vertices,
            rows,
            heaviest,
            edges: Vec::with_capacity(rows),
        };
        let tree = |shape: TreeShape, choices: &mut Choices| {
            (1..).zip(shape.parents(vertices - 1, choices))
        };
        match shape {
            GraphShape::Random if !needs.connected => {}
            GraphShape::Random | GraphShape::Sparse => {
                let gaps = if needs.connected {
                    0
                } else {
                    choices.pick(&[0, 15])
                };
                for (child, parent) in tree(TreeShape::Random, choices) {
                    if !choices.chance(gaps) {
                        sketch.add(parent, child, 1);
                    }
                }
            }
            GraphShape::Tree(shape) => {
                tree(shape, choices).for_each(|(child, parent)| sketch.add(parent, child, 1))
            }
            GraphShape::Cycle => {
                (0..vertices).for_each(|vertex| sketch.add(vertex, (vertex + 1) % vertices, 1))
            }
            GraphShape::Dense => sketch.pad(1),
            GraphShape::Grid => sketch.grid(vertices.isqrt(), choices),
            GraphShape::Spfa => sketch.grid(vertices.isqrt().min(10), choices),
            GraphShape::Layers => sketch.layers(),
            GraphShape::Dijkstra => sketch.hub(),
        }
        // A few random edges would make every distance short, which matters only in a large graph.
        let is_random = matches!(
            shape,
            GraphShape::Random | GraphShape::Sparse | GraphShape::Dense
        );
        if !is_random && (vertices > 60 || choices.chance(40)) {
            sketch.pad(2);
        }
        sketch
    }

    fn add(&mut self, from: usize, to: usize, weight: i64) {
        if self.edges.len() < self.rows {
            self.edges.push((from as u32, to as u32, weight));
        }
    }

    /// Adds heavy edges between vertices that are `least` or more apart, the nearest first.
    fn pad(&mut self, least: usize) {
        if self.edges.len() == self.rows {
            return;
        }
        let mut seen = TupleSet::default();
        for &(from, to, _) in &self.edges {
            seen.insert(&[from.abs_diff(to).into(), from.min(to).into()]);
        }
        let vertices = self.vertices;
        let pairs =
            (least..vertices).flat_map(|gap| (0..vertices - gap).map(move |from| (gap, from)));
        let fresh = pairs.filter(|&(gap, from)| !seen.contains(&[gap as i64, from as i64]));
        for (gap, from) in fresh.take(self.rows - self.edges.len()) {
            self.add(from, from + gap, self.heaviest);
        }
    }

    /// Edges across are light, and those along are random. So a path with more edges is often shorter.
    fn grid(&mut self, height: usize, choices: &mut Choices) {
        let along = |choices: &mut Choices| choices.number(1..=self.heaviest.max(1));
        let weights: Vec<i64> = (0..self.vertices).map(|_| along(choices)).collect();
        for vertex in (1..self.vertices).filter(|vertex| vertex % height != 0) {
            self.add(vertex - 1, vertex, 1);
        }
        for (vertex, &weight) in weights.iter().enumerate().skip(height) {
            self.add(vertex - height, vertex, weight);
        }
    }

    /// Each vertex is next to all of the following layer.
    fn layers(&mut self) {
        let width = (self.rows / self.vertices).max(2);
        for to in 1..self.vertices {
            let layer = (to - 1) / width;
            let previous = if layer == 0 {
                0..1
            } else {
                (layer - 1) * width + 1..layer * width + 1
            };
            for from in previous {
                self.add(from, to, 1);
            }
        }
    }

    /// Each vertex of a chain offers a hub a shorter way, and the hub has many edges to scan for each offer.
    fn hub(&mut self) {
        let hub = (self.vertices / 2)
            .min(self.rows - (self.vertices - 1) + 1)
            .min(self.heaviest.max(2) as usize / 2);
        for vertex in 0..hub {
            if vertex > 0 {
                self.add(vertex - 1, vertex, 1);
            }
            self.add(vertex, hub, 2 * (hub - vertex) as i64 - 1);
        }
        for leaf in hub + 1..self.vertices {
            self.add(hub, leaf, self.heaviest);
        }
    }

    /// The edges, labelled with `labels`, and their weights.
    pub fn finish(
        mut self,
        labels: Domain,
        disguise: Disguise,
        choices: &mut Choices,
    ) -> (Vec<Edge>, Vec<i64>) {
        // With fewer edges than vertices, those that are used are spread over all labels.
        let last = self.vertices as u128 - 1;
        let label = |vertex: u128| {
            labels.nth((vertex * u128::from(labels.last_index()) / last.max(1)) as u64)
        };
        let mut labels: Vec<i64> = if last == labels.last_index().into() {
            labels.values().collect()
        } else {
            (0..=last).map(label).collect()
        };
        if disguise.shuffles_labels {
            let kept = usize::from(disguise.keeps_ends && self.vertices > 2);
            choices.shuffle(&mut labels[kept..self.vertices - kept]);
        }
        if disguise.shuffles_lines {
            choices.shuffle(&mut self.edges);
        }
        let labelled = |&(from, to, weight): &(u32, u32, i64)| {
            let (from, to) = (labels[from as usize], labels[to as usize]);
            (
                if disguise.flips && choices.seed() & 1 == 1 {
                    (to, from)
                } else {
                    (from, to)
                },
                weight,
            )
        };
        self.edges.iter().map(labelled).unzip()
    }
}
