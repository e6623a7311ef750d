//! Works out, before any case is made, how far every expression can go and how large an input can get.

use super::description::Description;
use super::expr::{Bounds, Expr, Interval, Operator, Var};
use super::spelling::Spelling;
use super::syntax::{Lines, Role, Variable};
use super::volume::Volume;
use crate::model::files::MAX_INPUT;
use crate::model::{Illegal, Place};

#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub values: u64,
    bytes: u64,
}

impl Extent {
    /// Whether such an input may be generated.
    pub fn fits(self) -> bool {
        self.bytes <= MAX_INPUT
    }

    fn plus(self, other: Self) -> Self {
        Self {
            values: self.values.saturating_add(other.values),
            bytes: self.bytes.saturating_add(other.bytes),
        }
    }
}

/// How large an input can get.
#[derive(Clone, Copy)]
pub struct Reach {
    /// Within the `hunt` bounds.
    pub generated: Extent,
    pub legal: Extent,
    /// Whether any `hunt` bound is below the description's own.
    pub is_capped: bool,
}

struct Survey<'a> {
    description: &'a Description,
    /// Whether the `hunt` table's bounds hold. Only then must an input be small enough to generate.
    hunting: bool,
    intervals: Vec<Interval>,
}

pub fn survey(description: &Description) -> Result<Reach, Illegal> {
    let (legal, hunting) = (
        Survey::new(description, false)?,
        Survey::new(description, true)?,
    );
    Ok(Reach {
        legal: legal.extent()?,
        generated: hunting.extent()?,
        is_capped: legal.intervals != hunting.intervals,
    })
}

fn too_large(field: &Variable) -> String {
    let (name, is_repeated_list) = (&field.name, field.list.is_some() && field.within.len() > 1);
    let count = if is_repeated_list {
        format!("len({name})")
    } else {
        "N".to_owned()
    };
    format!(
        "{name} can make an input larger than the limit of 64 MiB; limit its count, as in `sum of {count} <= 200000`, \
         lower a bound, or give smaller ones under `hunt`"
    )
}

impl<'a> Survey<'a> {
    fn new(description: &'a Description, hunting: bool) -> Result<Self, Illegal> {
        let mut survey = Self {
            description,
            hunting,
            intervals: Vec::new(),
        };
        for variable in &description.variables {
            if matches!(variable.role, Role::Field | Role::Length) {
                survey.check_variable(variable)?;
            }
            survey
                .intervals
                .push(variable.interval(&|var| survey.intervals[var], hunting));
        }
        for (bounds, bits, place) in &description.checked {
            survey.bounds(bounds, *bits, *place)?;
        }
        Ok(survey)
    }

    fn interval(&self, expr: &Expr, bits: u32, place: Place) -> Result<Interval, Illegal> {
        let Expr::Apply(operator, sides) = expr else {
            return Ok(expr.interval(&|var| self.intervals[var]));
        };
        let (a, b) = (
            self.interval(&sides[0], bits, place)?,
            self.interval(&sides[1], bits, place)?,
        );
        let ((low, high), limit) = (operator.on_intervals(a, b), 1 << (bits - 1).min(126));
        match operator {
            Operator::Divide | Operator::Remainder if b == (0, 0) => {
                Err(place.illegal("an expression here divides by zero"))
            }
            Operator::Power if b.1 < 0 => {
                Err(place.illegal("an expression here has a negative exponent"))
            }
            _ if low < -limit || high >= limit => Err(place.illegal(format!(
                "an expression here can overflow {bits} bits with a sign"
            ))),
            _ => Ok((low, high)),
        }
    }

    fn bounds(&self, bounds: &Bounds, bits: u32, place: Place) -> Result<Interval, Illegal> {
        let (low, high) = (
            self.interval(&bounds.low, bits, place)?.0,
            self.interval(&bounds.high, bits, place)?.1,
        );
        if low <= high {
            Ok((low, high))
        } else {
            Err(place.illegal(format!("the range {low}..{high} is empty")))
        }
    }

    fn check_variable(&self, variable: &Variable) -> Result<(), Illegal> {
        let (low, high) = self.bounds(&variable.values, 64, variable.place)?;
        if variable.role == Role::Length && high < 0 {
            return Err(variable.place.illegal("this count is always negative"));
        }
        let least = if variable.role == Role::Length {
            low.max(0)
        } else {
            low
        };
        match variable.hunting_cap {
            Some(cap) if self.hunting && i128::from(cap) < least => {
                Err(variable.place.illegal(format!(
                    "the `hunt` bound {} leaves {} an empty range",
                    variable.spelling.spell(cap),
                    variable.name
                )))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a length that may be 0 where nothing else on the line would show that.
    fn check_lengths(&self, lines: &Lines, fields: &[Var]) -> Result<(), Illegal> {
        let variables = &self.description.variables;
        let mut lengths: Vec<Var> = lines
            .repeat
            .filter(|_| lines.on_one_line && lines.sentinel.is_none())
            .map(|repeat| repeat.length)
            .into_iter()
            .collect();
        for (position, &var) in fields.iter().enumerate() {
            let opens_line = fields[..position]
                .iter()
                .all(|&earlier| variables[earlier].list.is_some());
            if opens_line || position + 1 < fields.len() || lines.on_one_line {
                lengths.extend(variables[var].list.map(|list| list.length));
            }
        }
        match lengths.into_iter().find(|&length| variables[length].is_open_length() && self.intervals[length].0 < 1) {
            Some(length) => Err(variables[length].place.illegal("this length must start at 1, as a reader could not tell where an empty field stood")),
            None => Ok(()),
        }
    }

    fn field(&self, volume: &Volume, var: Var) -> Extent {
        let (variable, (low, high)) = (&self.description.variables[var], self.intervals[var]);
        let width = match &variable.spelling {
            Spelling::Letters(_) => 1,
            Spelling::Words(words) => 1 + words.iter().map(String::len).max().unwrap_or(0),
            number => {
                1 + number
                    .spell(low as i64)
                    .len()
                    .max(number.spell(high as i64).len())
            }
        };
        let values = volume.of(variable.within.iter().map(|repeat| repeat.length));
        // A word or an empty list is followed by a space or a line feed too.
        let outer = variable
            .within
            .iter()
            .filter(|&&repeat| Some(repeat) != variable.list);
        let has_own_end = variable.list.is_none() && width > 1;
        let ends = if has_own_end {
            0
        } else {
            volume.of(outer.map(|repeat| repeat.length))
        };
        if values == 0 {
            // Turns that print nothing still take memory.
            let turns =
                |depth| volume.of(variable.within[..depth].iter().map(|repeat| repeat.length));
            let most = (0..variable.within.len()).map(turns).max().unwrap_or(0);
            return Extent {
                values,
                bytes: most.saturating_mul(16),
            };
        }
        Extent {
            values,
            bytes: values.saturating_mul(width as u64).saturating_add(ends),
        }
    }

    fn extent(&self) -> Result<Extent, Illegal> {
        let Description {
            variables,
            limits,
            top,
            ..
        } = self.description;
        let (volume, mut total) = (
            Volume::new(variables, &self.intervals, limits),
            Extent::default(),
        );
        let mut all_lines = top.all_lines();
        all_lines.sort_by_key(|lines| lines.fields[0]);
        for lines in all_lines {
            let mut largest = Extent::default();
            for fields in lines.forms.iter().map(|form| &lines.fields[form.clone()]) {
                self.check_lengths(lines, fields)?;
                let form = fields.iter().fold(Extent::default(), |sum, &var| {
                    sum.plus(self.field(&volume, var))
                });
                largest = Extent {
                    values: largest.values.max(form.values),
                    bytes: largest.bytes.max(form.bytes),
                };
            }
            total = total.plus(largest);
            if let (Some(sentinel), Some(repeat), true) =
                (&lines.sentinel, lines.repeat, lines.on_one_line)
            {
                let turns = volume.of(variables[repeat.length]
                    .within
                    .iter()
                    .map(|outer| outer.length));
                let bytes = turns.saturating_mul(sentinel.len() as u64 + 1);
                total = total.plus(Extent { values: 0, bytes });
            }
            if self.hunting && !total.fits() {
                let first = &variables[lines.fields[0]];
                let place = first
                    .within
                    .first()
                    .map_or(first.place, |repeat| variables[repeat.length].place);
                let fields = lines.fields.iter().copied();
                let widest = fields.max_by_key(|&var| self.field(&volume, var).bytes);
                return Err(place.illegal(too_large(&variables[widest.unwrap_or(lines.fields[0])])));
            }
        }
        Ok(total)
    }
}
