//! The arithmetic in a statement.

/// Such as `A_{i,j}`. What a sentence speaks of without naming it has no base.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub base: String,
    pub subscript: String,
}

impl Name {
    pub fn plain(base: impl Into<String>) -> Self {
        Self {
            base: base.into(),
            subscript: String::new(),
        }
    }

    /// Whether it stands for many values, as `A_i` does and `A_1` does not.
    pub fn is_indexed(&self) -> bool {
        self.subscript.contains(char::is_alphabetic)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// Digits, with perhaps a decimal point.
    Number(String),
    Name(Name),
    /// A word's length, or a number's magnitude.
    Bars(Box<Term>),
    /// A word's length. Of a number, such as a road's length, it is that number.
    Length(Box<Term>),
    Sum(Box<Term>),
    Apply(Operator, Box<[Term; 2]>),
}

impl Term {
    pub fn number(value: i64) -> Self {
        Self::Number(value.to_string())
    }

    pub fn apply(self, operator: Operator, other: Self) -> Self {
        Self::Apply(operator, Box::new([self, other]))
    }

    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(name) => vec![name],
            Self::Bars(inner) | Self::Length(inner) | Self::Sum(inner) => inner.names(),
            Self::Apply(_, sides) => sides.iter().flat_map(Self::names).collect(),
        }
    }

    /// With each part replaced for which `replacement` gives something.
    pub fn replaced(&self, replacement: &dyn Fn(&Self) -> Option<Self>) -> Self {
        let inside = |inner: &Self| Box::new(inner.replaced(replacement));
        replacement(self).unwrap_or_else(|| match self {
            Self::Number(_) | Self::Name(_) => self.clone(),
            Self::Bars(inner) => Self::Bars(inside(inner)),
            Self::Length(inner) => Self::Length(inside(inner)),
            Self::Sum(inner) => Self::Sum(inside(inner)),
            Self::Apply(operator, sides) => inside(&sides[0]).apply(*operator, *inside(&sides[1])),
        })
    }

    /// Its value as a numerator and a positive denominator, if it has no name and fits 128 bits.
    pub fn fraction(&self) -> Option<(i128, i128)> {
        let (operator, (a, b), (c, d)) = match self {
            Self::Number(digits) => {
                let places = digits
                    .split_once('.')
                    .map_or(0, |(_, fraction)| fraction.len());
                return Some((
                    digits.replace('.', "").parse().ok()?,
                    10i128.checked_pow(places as u32)?,
                ));
            }
            Self::Apply(operator, sides) => (operator, sides[0].fraction()?, sides[1].fraction()?),
            _ => return None,
        };
        let (left, right, both) = (a.checked_mul(d)?, c.checked_mul(b)?, b.checked_mul(d)?);
        let (above, below) = match operator {
            Operator::Add => (left.checked_add(right)?, both),
            Operator::Subtract => (left.checked_sub(right)?, both),
            Operator::Multiply => (a.checked_mul(c)?, both),
            Operator::Divide => (left, right),
            Operator::Remainder => (left.checked_rem(right)?, both),
            Operator::Min => (left.min(right), both),
            Operator::Max => (left.max(right), both),
            Operator::Power => {
                let exponent = u32::try_from(c.unsigned_abs()).ok().filter(|_| d == 1)?;
                let (a, b) = (a.checked_pow(exponent)?, b.checked_pow(exponent)?);
                if c < 0 { (b, a) } else { (a, b) }
            }
        };
        (below > 0).then_some((above, below))
    }
}
