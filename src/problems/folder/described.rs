//! A description, with what follows from it.

use std::sync::OnceLock;

use crate::format::{self, Case, Description, Reach};
use crate::model::{Choices, Illegal, Plan};

pub struct Described {
    pub text: String,
    pub description: Description,
    pub reach: Reach,
    /// Why some of the largest cases could not be built.
    pub shortfall: OnceLock<String>,
}

impl Described {
    pub fn new(text: &str, description: Description) -> Result<Self, Illegal> {
        Ok(Self {
            text: text.to_owned(),
            reach: format::survey(&description)?,
            description,
            shortfall: OnceLock::new(),
        })
    }

    /// With no `hunt` bounds.
    pub fn parse(text: &str) -> Result<Self, Illegal> {
        Self::new(text, format::parse(text)?)
    }

    pub fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Case, Illegal> {
        Case::generate(&self.description, plan, choices, &self.shortfall)
    }
}
