//! Test data for a judge: choosing it, judging programs on it, auditing it and exporting it.

mod against;
mod audit;
mod candidates;
pub mod check;
mod checked;
mod choose;
mod data;
pub mod export;
mod groups;
mod judge;
mod kills;
mod spool;
mod submissions;
mod test;

pub use against::add_tests_against;
pub use audit::{Audited, Auditor, Gap, closing_tests, unreached_limits};
pub use checked::Checked;
pub use data::{illegal_tests, read_folder};
pub use groups::choose;
pub use judge::{Judgement, TestResult, judge};
pub use submissions::{check_submissions, proposed_limit};
pub use test::{KILLS_WANTED, Reason, Suite, Test};

/// The suite that `judge` uses, and that `export` writes unless told otherwise.
pub const USUAL_SEED: u64 = 1;
