//! An edit, as data.

use std::ops::Range;

use super::site::Site;
use crate::model::message::clip;
use crate::program::literals::number;

/// What an edit changes. The kinds that people slip on most often come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// Whether a comparison includes its bound.
    Bound,
    OffByOne,
    Constant,
    /// A number gets a wider type.
    Wider,
    Narrower,
    Operator,
    Name,
    /// A part of an expression is left out.
    Part,
    /// A statement or a whole condition is left out.
    Whole,
}

impl Change {
    pub fn is_width(self) -> bool {
        matches!(self, Self::Wider | Self::Narrower)
    }
}

#[derive(Clone, Debug)]
pub struct Edit {
    /// In bytes.
    pub span: Range<usize>,
    pub old: String,
    pub new: String,
    /// Where the span starts, from 1.
    pub line: u32,
    pub change: Change,
    /// `None` if it is not in a build with a switch, as when the compiler must know the value.
    pub(super) site: Option<Site>,
}

impl Edit {
    pub fn applied_to(&self, source: &str) -> String {
        [
            &source[..self.span.start],
            &self.new,
            &source[self.span.end..],
        ]
        .concat()
    }

    pub fn needs_own_build(&self) -> bool {
        self.site.is_none()
    }

    /// Whether it widens a type, or raises a constant.
    pub fn enlarges(&self) -> bool {
        let value = |text: &str| number(text).and_then(|value| value.parse::<f64>().ok());
        self.change == Change::Wider
            || (self.change == Change::Constant && value(&self.new) > value(&self.old))
    }

    /// A wider type or a larger array cannot make a right program wrong.
    pub fn is_harmless(&self) -> bool {
        self.change == Change::Wider || (self.needs_own_build() && self.enlarges())
    }

    /// Such as `< to <=`.
    pub fn in_words(&self) -> String {
        let brief = |text: &str| clip(&text.split_whitespace().collect::<Vec<_>>().join(" "), 60);
        match self.new.as_str() {
            "" | ";" | "pass" => format!("drop {}", brief(&self.old)),
            new => format!("{} to {}", brief(&self.old), brief(new)),
        }
    }

    /// The lines that it touches, before and after.
    pub fn diff(&self, source: &str) -> (String, String) {
        let before = source[..self.span.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let after = source[self.span.end..].lines().next().unwrap_or_default();
        let with = |middle: &str| [before, middle, after].concat();
        (with(&self.old), with(&self.new))
    }
}
