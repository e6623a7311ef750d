//! The arithmetic in a description: on numbers, on intervals, and as C++.

use std::ops::{Add, Mul, Sub};

pub use crate::statement::Operator;

/// An index into a description's variables, which are in the order of the input.
pub type Var = usize;

/// The least and the most that something can be. The ends of `i128` stand for anything beyond them.
pub type Interval = (i128, i128);

const ANYTHING: Interval = (i128::MIN, i128::MAX);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(i64),
    Value(Var),
    Apply(Operator, Box<[Expr; 2]>),
}

/// `LOW..HIGH`, or one expression for both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: Expr,
    pub high: Expr,
    pub is_range: bool,
}

fn hull(values: impl IntoIterator<Item = i128>) -> Interval {
    let widen = |(low, high): Interval, value: i128| (low.min(value), high.max(value));
    match values.into_iter().fold((i128::MAX, i128::MIN), widen) {
        (low, high) if low <= high => (low, high),
        _ => ANYTHING,
    }
}

/// A quotient or a power is at its most and least at the ends of its operands, or next to zero.
fn turning_points((low, high): Interval) -> impl Iterator<Item = i128> {
    [low, high, high.saturating_sub(1), -1, 0, 1]
        .into_iter()
        .filter(move |point| (low..=high).contains(point))
}

/// Where all pairs have one quotient, the remainders follow from that. So a narrow interval gives a narrow result.
fn remainders(a: Interval, b: Interval) -> Interval {
    let quotients = Operator::Divide.on_intervals(a, b);
    let most = (b.0.saturating_abs().max(b.1.saturating_abs()) - 1).max(0);
    let (low, high) = (a.0.clamp(-most, 0), a.1.clamp(0, most));
    if b == (0, 0) {
        return ANYTHING;
    }
    if quotients.0 < quotients.1 {
        return (low, high);
    }
    let rest = Operator::Subtract.on_intervals(a, Operator::Multiply.on_intervals(quotients, b));
    (rest.0.max(low), rest.1.min(high))
}

impl Operator {
    /// `None` on overflow, division by zero or a negative exponent. Division rounds toward zero.
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::Power => a.checked_pow(u32::try_from(b).ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }

    /// Holds every result that is defined. If none is, it is unbounded.
    #[inline]
    pub fn on_intervals(self, a: Interval, b: Interval) -> Interval {
        let pairs = || turning_points(a).flat_map(|a| turning_points(b).map(move |b| (a, b)));
        match self {
            Self::Add => (a.0.saturating_add(b.0), a.1.saturating_add(b.1)),
            Self::Subtract => (a.0.saturating_sub(b.1), a.1.saturating_sub(b.0)),
            Self::Multiply if a.0 >= 0 && b.0 >= 0 => {
                (a.0.saturating_mul(b.0), a.1.saturating_mul(b.1))
            }
            Self::Multiply => hull(
                [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| a.saturating_mul(b)),
            ),
            Self::Divide => hull(
                pairs()
                    .filter(|&(_, b)| b != 0)
                    .map(|(a, b)| a.saturating_div(b)),
            ),
            Self::Remainder => remainders(a, b),
            // Past 128, only an exponent's parity matters.
            Self::Power => hull(
                pairs()
                    .filter(|&(_, b)| b >= 0)
                    .map(|(a, b)| a.saturating_pow(b.min(128 + b % 2) as u32)),
            ),
            Self::Min => (a.0.min(b.0), a.1.min(b.1)),
            Self::Max => (a.0.max(b.0), a.1.max(b.1)),
        }
    }

    pub fn of(self, a: Expr, b: Expr) -> Expr {
        if let (Expr::Number(a), Expr::Number(b)) = (&a, &b)
            && let Some(number) = self.apply(*a, *b).filter(|&number| number != i64::MIN)
        {
            return Expr::Number(number);
        }
        match (self, a, b) {
            (Self::Add | Self::Subtract, same, Expr::Number(0))
            | (Self::Add, Expr::Number(0), same)
            | (Self::Multiply, same, Expr::Number(1))
            | (Self::Multiply, Expr::Number(1), same) => same,
            (_, a, b) => Expr::Apply(self, Box::new([a, b])),
        }
    }
}

impl Expr {
    /// `singles` holds each variable's latest value.
    #[inline]
    pub fn value(&self, singles: &[i64]) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Value(var) => Some(singles[*var]),
            Self::Apply(operator, sides) => {
                operator.apply(sides[0].value(singles)?, sides[1].value(singles)?)
            }
        }
    }

    /// The same in 128 bits.
    pub fn wide_value(&self, singles: &[i64]) -> Option<i128> {
        let (low, high) = self.interval(&|var| (singles[var].into(), singles[var].into()));
        (low == high).then_some(low)
    }

    /// Holds every value that it has while each variable stays in the interval that `of` gives.
    #[inline]
    pub fn interval(&self, of: &impl Fn(Var) -> Interval) -> Interval {
        match self {
            Self::Number(number) => ((*number).into(), (*number).into()),
            Self::Value(var) => of(*var),
            Self::Apply(operator, sides) => {
                operator.on_intervals(sides[0].interval(of), sides[1].interval(of))
            }
        }
    }

    /// Its value in 128 bits, if it has no variable.
    fn constant(&self) -> Option<i128> {
        let (low, high) = match self {
            Self::Number(number) => return Some((*number).into()),
            Self::Value(_) => return None,
            Self::Apply(operator, sides) => {
                let (a, b) = (sides[0].constant()?, sides[1].constant()?);
                operator.on_intervals((a, a), (b, b))
            }
        };
        (low == high && low.unsigned_abs() < 1 << 126).then_some(low)
    }

    /// Works out a constant such as `2^63-1`, which fits 64 bits though a part of it does not.
    pub fn folded(self) -> Self {
        match self.constant().map(i64::try_from) {
            // C++ has no literal for the least number.
            Some(Ok(i64::MIN)) => Self::Number(-i64::MAX) - Self::Number(1),
            Some(Ok(number)) => Self::Number(number),
            _ => self,
        }
    }

    pub fn mentions(&self, var: Var) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Value(own) => *own == var,
            Self::Apply(_, sides) => sides.iter().any(|side| side.mentions(var)),
        }
    }

    /// Calls `found` with each variable, and whether it stands in an exponent.
    pub fn visit(&self, in_exponent: bool, found: &mut dyn FnMut(Var, bool)) {
        match self {
            Self::Number(_) => {}
            Self::Value(var) => found(*var, in_exponent),
            Self::Apply(operator, sides) => {
                sides[0].visit(in_exponent, found);
                sides[1].visit(in_exponent || *operator == Operator::Power, found);
            }
        }
    }

    /// Each variable once, in order.
    pub fn vars(&self) -> Vec<Var> {
        let mut vars = Vec::new();
        self.visit(false, &mut |var, _| vars.push(var));
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    pub fn substituted(&self, replacement: &mut dyn FnMut(Var) -> Self) -> Self {
        match self {
            Self::Number(_) => self.clone(),
            Self::Value(var) => replacement(*var),
            Self::Apply(operator, sides) => operator.of(
                sides[0].substituted(replacement),
                sides[1].substituted(replacement),
            ),
        }
    }

    pub fn min(self, other: Self) -> Self {
        if self == other {
            self
        } else {
            Operator::Min.of(self, other)
        }
    }

    pub fn max(self, other: Self) -> Self {
        if self == other {
            self
        } else {
            Operator::Max.of(self, other)
        }
    }

    /// In the terms of `strict.h`, where every variable has 128 bits.
    pub fn cpp(&self) -> String {
        let (operator, a, b) = match self {
            Self::Number(number) => return format!("Wide{{{number}}}"),
            Self::Value(var) => return format!("v{var}"),
            Self::Apply(operator, sides) => (operator, sides[0].cpp(), sides[1].cpp()),
        };
        match operator {
            Operator::Add => format!("({a} + {b})"),
            Operator::Subtract => format!("({a} - {b})"),
            Operator::Multiply => format!("({a} * {b})"),
            Operator::Divide => format!("quotient({a}, {b})"),
            Operator::Remainder => format!("({a} - quotient({a}, {b}) * {b})"),
            Operator::Power => format!("power({a}, {b})"),
            Operator::Min => format!("std::min({a}, {b})"),
            Operator::Max => format!("std::max({a}, {b})"),
        }
    }
}

impl Add for Expr {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Operator::Add.of(self, other)
    }
}

impl Sub for Expr {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Operator::Subtract.of(self, other)
    }
}

impl Mul for Expr {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Operator::Multiply.of(self, other)
    }
}

impl Bounds {
    pub fn exactly(expr: Expr) -> Self {
        Self {
            low: expr.clone(),
            high: expr,
            is_range: false,
        }
    }

    pub fn between(low: Expr, high: Expr) -> Self {
        Self {
            low,
            high,
            is_range: true,
        }
    }

    #[inline]
    pub fn value(&self, singles: &[i64]) -> Option<(i64, i64)> {
        self.low.value(singles).zip(self.high.value(singles))
    }

    /// As a count: `None` unless some count from 0 up fits.
    pub fn counts(&self, singles: &[i64]) -> Option<(usize, usize)> {
        let (low, high) = self.value(singles).filter(|(low, high)| low <= high)?;
        Some((
            usize::try_from(low.max(0)).ok()?,
            usize::try_from(high).ok()?,
        ))
    }

    pub fn mentions(&self, var: Var) -> bool {
        self.low.mentions(var) || self.high.mentions(var)
    }

    pub fn vars(&self) -> Vec<Var> {
        (self.low.clone() + self.high.clone()).vars()
    }

    pub fn cpp(&self) -> String {
        format!("{}, {}", self.low.cpp(), self.high.cpp())
    }
}
