//! An input that fits a description.

use std::sync::OnceLock;

use super::assemble::Assembler;
use super::description::Description;
use super::read;
use super::record::Record;
use super::shapes::Values;
use super::syntax::is_measure;
use crate::model::message::count;
use crate::model::{Cap, Choices, Illegal, Plan, Reader, Scale, Size, Span};

/// A record that the reader has accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case(pub(super) Record);

impl Case {
    pub fn read(description: &Description, input: &mut Reader) -> Result<Self, Illegal> {
        read::read(description, input).map(Self)
    }

    pub fn write(&self, description: &Description) -> String {
        let mut text = String::new();
        self.0
            .write(&description.variables, &description.top, &mut text);
        text
    }

    /// Rules that clash with each other can leave a case no room, which no one of them foresees. Such a case is drawn
    /// again, at the nearest other scales if need be. `shortfall` hears why, if that cost the case its limits.
    pub fn generate(
        description: &Description,
        plan: Plan,
        choices: &mut Choices,
        shortfall: &OnceLock<String>,
    ) -> Result<Self, Illegal> {
        let others = match plan.scale {
            Scale::Tiny | Scale::Small | Scale::Medium => {
                [Scale::Small, Scale::Medium, Scale::Largest]
            }
            Scale::Wide | Scale::Long | Scale::Largest => {
                [Scale::Largest, Scale::Medium, Scale::Small]
            }
        };
        let mut others = others.into_iter().filter(|&scale| scale != plan.scale);
        let (mut scale, mut tries) = (plan.scale, 0);
        loop {
            let values = Values::new(
                &description.variables,
                &description.roles,
                Plan { scale, ..plan },
                choices,
            );
            let illegal =
                match Self::assembled(description, Some(values), &Record::default(), choices) {
                    Ok(case) => return Ok(case),
                    Err(illegal) => illegal,
                };
            tries += 1;
            let most_tries = if scale > Scale::Medium { 4 } else { 41 };
            if tries == most_tries {
                if scale == Scale::Largest && plan.cap >= Cap::Usual {
                    shortfall.get_or_init(|| illegal.reason.clone());
                }
                (scale, tries) = (others.next().ok_or(illegal)?, 0);
            }
        }
    }

    /// The text of a case, from a single try and not read back. It is for a validator, which checks it anyway.
    pub(super) fn quick_text(description: &Description, plan: Plan, seed: u64) -> Option<String> {
        let choices = &mut Choices::seeded(seed);
        let values = Values::new(&description.variables, &description.roles, plan, choices);
        let record = Assembler::new(description, Some(values), choices)
            .scope(&description.top, &Record::default());
        Some(Self(record.ok()?).write(description))
    }

    /// The nearest legal case to an edited record, if there is one that is no larger.
    pub(super) fn refit(description: &Description, draft: &Record) -> Option<Self> {
        Self::assembled(description, None, draft, &mut Choices::seeded(0)).ok()
    }

    fn assembled<'a>(
        description: &'a Description,
        values: Option<Values<'a>>,
        draft: &Record,
        choices: &mut Choices,
    ) -> Result<Self, Illegal> {
        let text =
            Self(Assembler::new(description, values, choices).scope(&description.top, draft)?)
                .write(description);
        read::read_built(description, &text).map(Self)
    }

    pub fn values(&self) -> u64 {
        let mut values = 0;
        self.0
            .each_table(&mut |_, table| values += table.cells().len() as u64);
        values
    }

    /// The values, the lists, the values that are not 0, the sum of their magnitudes, and how early those stand.
    pub fn size(&self) -> Size {
        let (mut values, mut lists, mut filled, mut magnitudes, mut earliness) =
            (0, 0, 0, 0u64, 0u64);
        self.0.each_table(&mut |_, table| {
            values += table.cells().len() as u64;
            lists += table.rows() as u64;
            for &value in table.cells() {
                filled += u64::from(value != 0);
                magnitudes = magnitudes
                    .saturating_add(value.unsigned_abs().saturating_mul(2))
                    .saturating_add((value < 0).into());
                earliness = earliness.saturating_add(magnitudes);
            }
        });
        vec![values, lists, filled, magnitudes, earliness]
    }

    /// Whether some value or length is above its `hunt` bound.
    pub fn exceeds_hunt_bounds(&self, description: &Description) -> bool {
        let (variables, mut exceeds) = (&description.variables, false);
        self.0.each_table(&mut |var, table| {
            if let Some(cap) = variables[var].hunting_cap {
                exceeds |= table.cells().iter().any(|&value| value > cap);
            }
            if let Some(cap) = variables[var]
                .list
                .and_then(|list| variables[list.length].hunting_cap)
            {
                exceeds |= (0..table.rows()).any(|row| table.row(row).len() as i64 > cap);
            }
        });
        exceeds
    }

    /// How far each size goes, and each number whose range depends on no other.
    pub fn spans(&self, description: &Description) -> Vec<Span> {
        let (variables, mut spans) = (&description.variables, Vec::new());
        self.0.each_table(&mut |var, table| {
            let variable = &variables[var];
            if let Some(places) = variable
                .spelling
                .places()
                .filter(|_| variable.is_single() || variable.has_fixed_range())
            {
                let is_rough = !variable.has_fixed_range() && !variable.is_size;
                let span = Span::of(&variable.name, table.cells().iter().copied());
                spans.extend(span.map(|span| Span {
                    places,
                    is_rough,
                    ..span
                }));
            }
            if variable
                .list
                .is_some_and(|list| variables[list.length].is_open_length())
            {
                let lengths = (0..table.rows()).map(|row| table.row(row).len() as i64);
                spans.extend(Span::of(
                    &format!("the length of {}", variable.name),
                    lengths,
                ));
            }
        });
        spans
    }

    /// Such as `N = 5, M = 1`.
    pub fn dimensions(&self, description: &Description) -> String {
        let variables = &description.variables;
        let measures = self
            .0
            .tables
            .iter()
            .filter(|(var, _)| variables[*var].is_single() && is_measure(variables, *var));
        let sizes: Vec<String> = measures
            .map(|(var, table)| {
                format!(
                    "{} = {}",
                    variables[*var].name,
                    variables[*var].spelling.spell(table.cells()[0])
                )
            })
            .collect();
        // The number of tests alone says little about the size of the input.
        let values = count(self.values() as usize, "value");
        if sizes.is_empty() {
            values
        } else if !self.0.blocks.is_empty() && self.values() > 1000 {
            format!("{}, {values}", sizes.join(", "))
        } else {
            sizes.join(", ")
        }
    }
}
