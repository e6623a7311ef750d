//! The layout of an input: its variables, and the lines and blocks in which they stand.
//!
//! Whatever repeats, be it a block, a line or a value in a list, has two variables that the input does not show: its
//! length and its running index. So `N of A in 1..9` is three variables. The length has the bounds `N..N`, the index
//! goes from 0 to the length less 1, and `A` takes a new value at each index. A count that is a range, `len(S)`, `index`
//! and "the tests that are still to come" are then all plain expressions.

use std::ops::Range;

use super::domain::Domain;
use super::expr::{Bounds, Interval, Var};
use super::spelling::Spelling;
use crate::model::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    pub length: Var,
    pub index: Var,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The input shows it.
    Field,
    Length,
    Index,
    /// A sum so far.
    Total,
    /// Never has a value. It stands for a variable in the turns that are still to come.
    Future,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub place: Place,
    pub role: Role,
    pub values: Bounds,
    /// The same, but narrowed by what the rules imply, as a connected graph does for its number of edges.
    pub implied: Bounds,
    pub step: i64,
    pub spelling: Spelling,
    /// Holds every value that it can have in any input.
    pub extent: Interval,
    /// The repetition of its values along one line, if it has many there.
    pub list: Option<Repeat>,
    /// The repetition of its line.
    pub lines: Option<Repeat>,
    /// Every repetition around it, the outermost first and `list` last.
    pub within: Vec<Repeat>,
    /// The first variable of its form, if its line takes one of several.
    pub form_start: Option<Var>,
    /// The earlier variables that have one value where it stands.
    pub sees: Vec<Var>,
    /// Whether some count depends on it, and whether by way of an exponent.
    pub is_size: bool,
    pub is_exponent: bool,
    pub is_distinct: bool,
    pub is_sorted: bool,
    pub has_border: bool,
    /// From the `hunt` table.
    pub hunting_cap: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct Lines {
    /// `None` for one line.
    pub repeat: Option<Repeat>,
    pub fields: Vec<Var>,
    /// Each form's part of `fields`. A line takes one form, and most lines have only one.
    pub forms: Vec<Range<usize>>,
    /// Whether spaces part the repeats, and not line feeds.
    pub on_one_line: bool,
    /// The line that ends the repetition. On one line, it is the tokens that end that line.
    pub sentinel: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub repeat: Repeat,
    pub scope: Scope,
    pub sentinel: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Item {
    Lines(Lines),
    Block(Block),
}

/// The whole input, or one turn of a `times` block.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub items: Vec<Item>,
    /// Indices into the description's rules.
    pub rules: Vec<usize>,
}

impl Scope {
    /// The lines that are its own, and not those of its blocks.
    pub fn lines(&self) -> impl Iterator<Item = &Lines> {
        self.items.iter().filter_map(|item| match item {
            Item::Lines(lines) => Some(lines),
            Item::Block(_) => None,
        })
    }

    /// Its blocks, each with its index among the items.
    pub fn blocks(&self) -> impl Iterator<Item = (usize, &Block)> {
        self.items
            .iter()
            .enumerate()
            .filter_map(|(index, item)| match item {
                Item::Block(block) => Some((index, block)),
                Item::Lines(_) => None,
            })
    }

    pub fn line_of(&self, var: Var) -> Option<&Lines> {
        self.lines().find(|lines| lines.fields.contains(&var))
    }

    /// Its own lines and those of its blocks.
    pub fn all_lines(&self) -> Vec<&Lines> {
        self.lines()
            .chain(self.blocks().flat_map(|(_, block)| block.scope.all_lines()))
            .collect()
    }
}

impl Variable {
    /// Whether it is one number on its line.
    pub fn is_single(&self) -> bool {
        self.list.is_none() && self.spelling.places().is_some()
    }

    /// 0 for one value, 1 for a list or a column, 2 for a grid.
    pub fn dimensions(&self) -> usize {
        usize::from(self.lines.is_some()) + usize::from(self.list.is_some())
    }

    /// Whether its range is the same for all its values in one turn of its block.
    pub fn has_fixed_range(&self) -> bool {
        let start = self
            .lines
            .or(self.list)
            .map_or(Var::MAX, |repeat| repeat.index);
        self.values.vars().iter().all(|&var| var < start)
    }

    /// Whether it is a length that only the input itself shows.
    pub fn is_open_length(&self) -> bool {
        self.role == Role::Length && self.values.is_range
    }

    #[inline]
    pub fn domain(&self, singles: &[i64]) -> Option<Domain> {
        let (low, high) = self.values.value(singles)?;
        Domain::new(
            if self.role == Role::Length {
                low.max(0)
            } else {
                low
            },
            high,
            self.step,
        )
    }

    /// Its interval, where `of` gives those of the earlier variables. If it is empty, its ends are in the wrong order.
    #[inline]
    pub fn interval(&self, of: &impl Fn(Var) -> Interval, is_capped: bool) -> Interval {
        let (low, high) = (
            self.implied.low.interval(of).0,
            self.implied.high.interval(of).1,
        );
        let cap = self
            .hunting_cap
            .filter(|_| is_capped)
            .map_or(high, i128::from);
        (
            if self.role == Role::Length {
                low.max(0)
            } else {
                low
            },
            high.min(cap),
        )
    }
}

/// Whether `var` says how large the input is: it counts something, or bounds other values as a graph's N does.
pub fn is_measure(variables: &[Variable], var: Var) -> bool {
    let variable = &variables[var];
    let is_bounded = |other: &Variable| {
        other.role == Role::Field && other.dimensions() > 0 && other.values.mentions(var)
    };
    variable.role == Role::Field
        && variable.lines.is_none()
        && (variable.is_size || variables.iter().any(is_bounded))
}
