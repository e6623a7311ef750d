//! A folder's case.

use std::sync::{Arc, OnceLock};

use super::generator::Made;
use crate::format;

#[derive(Clone, Debug)]
pub enum Form {
    Described(format::Case),
    /// Just as a steered generator printed it, with the draws behind it.
    Generated(Arc<Made>),
    /// Nothing is known of it but its text.
    Text(Arc<str>),
}

#[derive(Clone, Debug)]
pub struct Case {
    pub form: Form,
    /// The reference's, if that was already run to see whether the case is legal.
    pub answer: OnceLock<String>,
}

impl From<Form> for Case {
    fn from(form: Form) -> Self {
        Self {
            form,
            answer: OnceLock::new(),
        }
    }
}

impl Case {
    pub fn described(case: format::Case) -> Self {
        Form::Described(case).into()
    }

    pub fn text(text: String) -> Self {
        Form::Text(text.into()).into()
    }

    pub fn generated(made: Made) -> Self {
        Form::Generated(Arc::new(made)).into()
    }
}
