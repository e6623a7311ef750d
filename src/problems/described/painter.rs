//! Chooses sizes and values for a generated case. Each variable gets a style and a small palette of its own.

use super::syntax::{Description, Domain, Var, Variable};
use crate::model::{Choices, Plan, Scale, Shape};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Uniform,
    Modest,
    Sparse,
    Constant,
    Palette,
    Edges,
    Periodic,
    Ramp,
    Stripes,
    Patches,
}

const STYLES: [(Style, Shape); 10] = [
    (Style::Uniform, Shape::new("uniform", "any value, equally often")),
    (Style::Modest, Shape::new("modest", "values near zero, so that many are equal")),
    (Style::Sparse, Shape::new("sparse", "a background, with other values scattered on it")),
    (Style::Constant, Shape::new("constant", "one value throughout, but for perhaps the last")),
    (Style::Palette, Shape::new("swarm", "only a few of the values allowed")),
    (Style::Edges, Shape::new("limits", "values at and next to their bounds")),
    (Style::Periodic, Shape::new("repeated", "one short pattern over and over")),
    (Style::Ramp, Shape::new("ramp", "values that rise or fall")),
    (Style::Stripes, Shape::new("stripes", "rows, columns, chessboards and snakes")),
    (Style::Patches, Shape::new("patches", "connected patches of equal values")),
];

pub fn shapes() -> Vec<Shape> {
    STYLES.map(|(_, shape)| shape).into()
}

/// A value named by where it lies, as a variable's bounds can differ from line to line.
#[derive(Clone, Copy)]
enum Swatch {
    AboveLow(u64),
    BelowHigh(u64),
    NearZero(i64),
    /// In 2^64ths of the way from low to high.
    Part(u64),
}

impl Swatch {
    fn any(choices: &mut Choices) -> Self {
        match choices.below(6) {
            0 => Self::AboveLow(choices.pick(&[0, 0, 1])),
            1 => Self::BelowHigh(choices.pick(&[0, 0, 1])),
            2 | 3 => Self::NearZero(choices.number(-3..=4)),
            _ => Self::Part(choices.seed()),
        }
    }

    fn on(self, domain: Domain) -> i64 {
        let zero = domain.index_of(0);
        domain.nth(match self {
            Self::AboveLow(steps) => steps,
            Self::BelowHigh(steps) => domain.last_index().saturating_sub(steps),
            Self::NearZero(steps) if zero == domain.last_index() => zero.saturating_sub(steps.unsigned_abs()),
            Self::NearZero(steps) => zero.checked_add_signed(steps).unwrap_or(steps.unsigned_abs()),
            Self::Part(part) => ((u128::from(part) * (u128::from(domain.last_index()) + 1)) >> 64) as u64,
        })
    }
}

struct Brush {
    style: Style,
    palette: Vec<Swatch>,
    percent: usize,
    variant: usize,
    /// The latest value in each column.
    above: Vec<i64>,
}

pub struct Painter {
    scale: Scale,
    brushes: Vec<Brush>,
    /// The size variables that this case takes to their most.
    maxed: Vec<Var>,
}

impl Painter {
    pub fn new(description: &Description, plan: Plan, choices: &mut Choices) -> Self {
        let brush = |_| Brush {
            style: STYLES[if choices.chance(75) { plan.shape } else { choices.below(STYLES.len()) }].0,
            palette: (0..choices.within(2..=4)).map(|_| Swatch::any(choices)).collect(),
            percent: choices.pick(&[5, 15, 30, 50, 75, 92]),
            variant: choices.below(12),
            above: Vec::new(),
        };
        let brushes = description.variables.iter().map(brush).collect();
        let sizes: Vec<Var> =
            (0..description.variables.len()).filter(|&var| description.variables[var].is_size).collect();
        let maxed = match plan.scale {
            _ if sizes.is_empty() => sizes,
            Scale::Wide => vec![choices.pick(&sizes)],
            Scale::Long => sizes
                .iter()
                .copied()
                .filter(|var| sizes.last() == Some(var) || (*var != sizes[0] && choices.chance(50)))
                .collect(),
            Scale::Largest => sizes,
            _ => Vec::new(),
        };
        Self { scale: plan.scale, brushes, maxed }
    }

    /// A value for a size variable, or, with no `var`, a length that is given as a range.
    pub fn size(&self, domain: Domain, var: Option<Var>, is_exponent: bool, choices: &mut Choices) -> i64 {
        if var.map_or(matches!(self.scale, Scale::Wide | Scale::Largest), |var| self.maxed.contains(&var)) {
            return domain.high;
        }
        let span = match (self.scale, is_exponent) {
            (Scale::Tiny, true) => 0,
            (Scale::Tiny, false) => 3,
            (Scale::Medium, true) => 3,
            (Scale::Medium, false) => choices.pick(&[20, 20, 60, 300]),
            (_, true) => 1,
            (_, false) => 8,
        };
        domain.nth(choices.below(domain.last_index().min(span) as usize + 1) as u64)
    }

    /// `position` counts through all `total` values of the variable.
    pub fn value(
        &mut self,
        (var, variable): (Var, &Variable),
        (row, column): (usize, usize),
        (position, total): (usize, usize),
        domain: Domain,
        choices: &mut Choices,
    ) -> i64 {
        if variable.is_size {
            return self.size(domain, Some(var), variable.is_exponent, choices);
        }
        let any = Swatch::Part(choices.seed()).on(domain);
        if variable.count.is_none() && !variable.on_repeated_line {
            // It may be a number of steps, so the small scales lean to small values.
            return match self.scale {
                Scale::Largest if choices.chance(75) => domain.high,
                Scale::Tiny | Scale::Small if choices.chance(60) => {
                    Swatch::NearZero(choices.number(-4..=12)).on(domain)
                }
                _ if choices.chance(50) => any,
                _ => Swatch::any(choices).on(domain),
            };
        }
        let brush = &mut self.brushes[var];
        if variable.rise.is_some() {
            let even_gap = domain.last_index() / (total - position) as u64;
            let widest = if brush.variant.is_multiple_of(2) { even_gap.saturating_mul(2).max(1) } else { 3 };
            return domain.nth(choices.seed() % widest.saturating_add(1));
        }
        let value = brush.stroke((row, column), (position, total), domain, any, choices);
        brush.above.resize(brush.above.len().max(column + 1), value);
        brush.above[column] = value;
        value
    }
}

impl Brush {
    fn stroke(
        &self,
        (row, column): (usize, usize),
        (position, total): (usize, usize),
        domain: Domain,
        any: i64,
        choices: &mut Choices,
    ) -> i64 {
        let shade = |index: usize| self.palette[index % self.palette.len()].on(domain);
        let background = if self.variant % 6 == 5 { shade(0) } else { domain.snap(0) };
        let figure = match (self.variant % 2, shade(1)) {
            (1, shade) if shade != background => shade,
            _ => any,
        };
        match self.style {
            Style::Uniform => any,
            Style::Modest => {
                Swatch::NearZero(choices.number(-2..=2) * (1 + self.variant as i64 % 3) + choices.number(0..=1))
                    .on(domain)
            }
            Style::Sparse => {
                if choices.chance(self.percent) {
                    figure
                } else {
                    background
                }
            }
            Style::Constant if self.variant < 3 && position + 1 == total => any,
            Style::Constant => [domain.high, domain.low, shade(0)][self.variant % 3],
            Style::Palette => shade(choices.below(self.palette.len())),
            Style::Edges => {
                let steps = choices.pick(&[0, 0, 0, 1]);
                if choices.chance(self.percent) { Swatch::AboveLow(steps) } else { Swatch::BelowHigh(steps) }.on(domain)
            }
            Style::Periodic => shade(position),
            Style::Ramp => {
                let rank = if self.variant.is_multiple_of(2) { position } else { total - 1 - position } as u64;
                if self.variant < 6 {
                    Swatch::NearZero(rank as i64)
                } else {
                    Swatch::Part(u64::MAX / total as u64 * rank)
                }
                .on(domain)
            }
            Style::Stripes => {
                let snake = row % 2 == 0 || column == if row % 4 == 1 { self.above.len().saturating_sub(1) } else { 0 };
                let drawn = [row % 2 == 0, column % 2 == 0, (row + column) % 2 == 0, snake][self.variant / 3];
                if drawn != choices.chance(3) { figure } else { background }
            }
            Style::Patches => {
                let neighbour = if choices.chance(50) { column } else { column.saturating_sub(1) };
                match self.above.get(neighbour).filter(|_| choices.chance(75)) {
                    Some(&value) => domain.snap(value),
                    None => {
                        if choices.chance(50) {
                            figure
                        } else {
                            background
                        }
                    }
                }
            }
        }
    }
}
