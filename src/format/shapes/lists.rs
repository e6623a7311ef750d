//! How the values of one list, column, word or grid go together.

use super::position::{At, Position};
use super::{collisions, grids};
use crate::format::domain::Domain;
use crate::format::spelling::Spelling;
use crate::format::syntax::Variable;
use crate::model::Choices;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Uniform,
    /// Uniform, but often over few values, so that sums tie.
    Plain,
    Highest,
    Lowest,
    Modest,
    Sparse,
    Constant,
    Few,
    Edges,
    Periodic,
    Ramp,
    Sorted,
    Stripes,
    Patches,
    Echo,
    ThueMorse,
    /// Long runs of one value.
    Runs,
    Maze,
    Snake,
    Collisions,
    PythonCollisions,
}

impl Style {
    pub fn any(choices: &mut Choices) -> Self {
        use Style::*;
        choices.pick(&[
            Uniform, Modest, Sparse, Constant, Few, Edges, Periodic, Ramp, Sorted, Stripes,
            Patches, Echo, Highest,
        ])
    }

    /// Whether only some fields can have it.
    pub fn is_special(self) -> bool {
        matches!(
            self,
            Self::Maze | Self::Snake | Self::Collisions | Self::PythonCollisions
        )
    }

    pub fn suits(self, variable: &Variable) -> bool {
        match self {
            Self::Maze | Self::Snake => variable.dimensions() == 2,
            Self::Collisions | Self::PythonCollisions => {
                variable.spelling == Spelling::WHOLE && variable.extent.1 >= 100_000
            }
            _ => true,
        }
    }

    /// Whether it is a column that picks among a few operations, on lines that have only one form.
    pub fn is_for_kinds(variable: &Variable) -> bool {
        let is_first = variable
            .lines
            .is_some_and(|lines| variable.sees.iter().all(|&var| var < lines.index));
        is_first
            && variable.list.is_none()
            && (1..=5).contains(&variable.extent.1.saturating_sub(variable.extent.0))
    }
}

pub struct ListStyle {
    pub style: Style,
    few_values: Vec<Position>,
    percent: usize,
    /// A number below 12, which each style divides into its own equally likely forms.
    variant: usize,
    /// The latest value in each column.
    above: Vec<i64>,
    /// What an echo copies next, as an index into the history.
    cursor: usize,
    /// How many lists it has begun.
    lists: usize,
    /// The whole table, for a style that is worked out at once.
    planned: Vec<i64>,
}

impl ListStyle {
    pub fn new(style: Style, few_values: Vec<Position>, choices: &mut Choices) -> Self {
        let (percent, variant) = (choices.pick(&[5, 15, 30, 50, 75, 92]), choices.below(12));
        Self {
            style,
            few_values,
            percent,
            variant,
            above: Vec::new(),
            cursor: usize::MAX,
            lists: choices.below(2),
            planned: Vec::new(),
        }
    }

    /// `history` has the values of every list so far.
    #[inline]
    pub fn next(
        &mut self,
        variable: &Variable,
        at: At,
        domain: Domain,
        history: &[i64],
        choices: &mut Choices,
    ) -> i64 {
        match self.style {
            Style::Uniform if !variable.is_sorted => domain.at_part(choices.seed()),
            Style::Highest => domain.high,
            Style::Lowest => domain.low,
            _ if variable.is_sorted => {
                let even_gap = domain.last_index() / (at.total() - at.index()) as u64;
                let is_spread = self.style == Style::Uniform || self.variant.is_multiple_of(2);
                let widest = if is_spread {
                    even_gap.saturating_mul(2).max(1)
                } else {
                    3
                };
                domain.nth(choices.seed() % widest.saturating_add(1))
            }
            style if style.is_special() => {
                if at.index() == 0 {
                    self.planned = self.plan(variable, at, domain, choices);
                }
                self.planned.get(at.index()).copied().unwrap_or(0)
            }
            Style::Echo => self
                .echo(history, at, choices)
                .unwrap_or_else(|| self.fresh(variable, at, domain, choices)),
            _ => self.fresh(variable, at, domain, choices),
        }
    }

    fn plan(&self, variable: &Variable, at: At, domain: Domain, choices: &mut Choices) -> Vec<i64> {
        let frame = usize::from(variable.has_border && at.rows > 2 && at.width > 2);
        let (rows, columns) = (at.rows - 2 * frame, at.width - 2 * frame);
        let is_open = match self.style {
            Style::Collisions => return collisions::for_cpp(at.total(), domain.high),
            Style::PythonCollisions => {
                return collisions::for_python(at.total(), domain.high.max(1));
            }
            Style::Maze => grids::maze(rows, columns, choices),
            _ => grids::snake(rows, columns, self.variant % 4 < 2),
        };
        // The description does not say what a wall is, so without the usual characters both ways get their turn.
        let letter = |token| {
            variable
                .spelling
                .value_of(token)
                .filter(|_| variable.spelling.places().is_none())
        };
        let other = if domain.last_index() > 9 {
            domain.high
        } else {
            domain.nth(1)
        };
        let (open, wall) = match (letter("."), letter("#")) {
            (Some(dot), Some(hash)) if self.variant < 10 => (dot, hash),
            _ if self.variant.is_multiple_of(2) => (domain.low, other),
            _ => (other, domain.low),
        };
        let cell = |index: usize| {
            let (row, column) = (
                (index / at.width).wrapping_sub(frame),
                (index % at.width).wrapping_sub(frame),
            );
            if row < rows && column < columns && is_open[row * columns + column] {
                open
            } else {
                wall
            }
        };
        (0..at.total()).map(cell).collect()
    }

    /// An earlier value, unless a fresh one is due.
    fn echo(&mut self, history: &[i64], at: At, choices: &mut Choices) -> Option<i64> {
        if history.is_empty() {
            return None;
        }
        if at.index() == 0
            || self.cursor >= history.len()
            || choices.chance([30, 15, 4][self.variant % 3])
        {
            let (recent, anywhere) = (
                history.len().saturating_sub(choices.within(1..=6)),
                choices.below(history.len()),
            );
            self.cursor = choices.pick(&[0, recent, anywhere]);
            if choices.chance(40) {
                return None;
            }
        }
        self.cursor += 1;
        Some(history[self.cursor - 1])
    }

    fn few(&self, index: usize, domain: Domain) -> i64 {
        self.few_values[index % self.few_values.len()].on(domain)
    }

    /// A value of the figure, or the one of its background.
    fn two_tone(&self, is_figure: bool, domain: Domain, choices: &mut Choices) -> i64 {
        let background = if self.variant % 6 == 5 {
            self.few(0, domain)
        } else {
            domain.snap(0)
        };
        match self.few(1, domain) {
            _ if !is_figure => background,
            few if self.variant % 2 == 1 && few != background => few,
            _ => domain.at_part(choices.seed()),
        }
    }

    fn fresh(&mut self, variable: &Variable, at: At, domain: Domain, choices: &mut Choices) -> i64 {
        let (index, total, variant) = (at.index(), at.total(), self.variant);
        let any = |choices: &mut Choices| domain.at_part(choices.seed());
        // A word's pattern starts again with each word.
        let (along, length) = if variable.list.is_some() {
            (at.column, at.width)
        } else {
            (at.row, at.rows)
        };
        let rank = if variant.is_multiple_of(2) {
            index
        } else {
            total - 1 - index
        } as u64;
        match self.style {
            Style::Plain if variant < 8 && domain.last_index() > 12 => {
                let most = [2, 3, 9, 5][variant % 4];
                Position::NearZero(choices.number(if domain.low < 0 { -most } else { 0 }..=most))
                    .on(domain)
            }
            Style::Modest => Position::NearZero(
                choices.number(-2..=2) * (1 + variant as i64 % 3) + choices.number(0..=1),
            )
            .on(domain),
            Style::Sparse => self.two_tone(choices.chance(self.percent), domain, choices),
            Style::Constant if variant < 3 && index + 1 == total => any(choices),
            Style::Constant => [domain.high, domain.low, self.few(0, domain)][variant % 3],
            Style::Echo if variant >= 9 => any(choices),
            Style::Few | Style::Echo => self.few(choices.below(self.few_values.len()), domain),
            Style::Edges if choices.chance(self.percent) => {
                Position::AboveLow(choices.pick(&[0, 0, 0, 1])).on(domain)
            }
            Style::Edges => Position::BelowHigh(choices.pick(&[0, 0, 0, 1])).on(domain),
            Style::Periodic => self.few(index, domain),
            // Shifted by one, a rising permutation is one long cycle.
            Style::Ramp if variant < 4 => {
                Position::NearZero((rank as i64 + variant as i64 / 2) % total as i64).on(domain)
            }
            Style::Ramp if variant < 6 => Position::BelowHigh(rank).on(domain),
            Style::Ramp if variant < 10 => domain.at_part(u64::MAX / total as u64 * rank),
            Style::Ramp => {
                domain.at_part(u64::MAX / total as u64 * (2 * index.min(total - 1 - index)) as u64)
            }
            Style::Sorted => {
                let slot = u64::MAX / total as u64;
                let part = slot * rank + choices.seed() % slot;
                let distinct = [u64::MAX, total as u64 / 2, 3][variant / 4];
                domain
                    .slice(
                        domain.index_of(0),
                        domain.index_of(0).saturating_add(distinct),
                    )
                    .at_part(part)
            }
            Style::Stripes => {
                let is_drawn = [
                    at.row,
                    at.column,
                    at.row + at.column,
                    at.row / 2 + at.column / 2,
                ][variant / 3]
                    .is_multiple_of(2);
                self.two_tone(is_drawn != choices.chance(3), domain, choices)
            }
            Style::Patches => {
                let neighbour = if choices.chance(50) {
                    at.column
                } else {
                    at.column.saturating_sub(1)
                };
                let value = match self.above.get(neighbour) {
                    Some(&value) if choices.chance(75) => value,
                    _ => self.two_tone(choices.chance(50), domain, choices),
                };
                self.above
                    .resize(self.above.len().max(at.column + 1), value);
                self.above[at.column] = value;
                value
            }
            // A stretch collides with its complement, so every other list is that.
            Style::ThueMorse => {
                self.lists += usize::from(along == 0);
                Position::NearZero((along.count_ones() as i64 + self.lists as i64) % 2).on(domain)
            }
            Style::Runs => {
                let (values, rounds) = (
                    domain.last_index().min(5) as usize + 1,
                    [1, 1, 2, 5][variant % 4],
                );
                let run = along * values * rounds / length;
                domain.nth(((if variant < 8 { run } else { run + 1 }) % values) as u64)
            }
            _ => any(choices),
        }
    }
}
