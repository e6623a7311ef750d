//! The steps of `check`. Each gives findings, and none depends on another's.

mod checker;
mod finding;
mod hunts;
mod validator;
mod verdicts;

pub use checker::test_checker;
pub use finding::{Finding, Kind, without_input};
pub use hunts::{Hunter, Target};
pub use validator::test_validators;
pub use verdicts::{of_audit, of_disagreement, of_verdicts};
