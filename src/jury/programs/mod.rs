//! The parts of a jury that a user's files give.

mod checker;
mod program;
mod reference;
mod screen;
mod signs;
mod tokens;
mod validator;

pub use checker::Checker;
pub use program::{JuryProgram, Role};
pub use reference::ReferenceProgram;
pub use screen::{Screen, Usual};
pub use signs::Signs;
pub use tokens::TokenRules;
pub use validator::{ValidatorProgram, Validators};
