//! Test data for a judge: choosing it, judging programs on it, and exporting it.

mod against;
mod choose;
mod data;
pub mod export;
mod judge;

pub use against::{add_tests_against, sole_verdict};
pub use choose::KILLS_WANTED;
pub use data::read_folder;
pub use judge::{Judgement, Mark, Obstacle, judge};

/// The suite that `judge` uses, and that `export` writes unless told otherwise.
pub const USUAL_SEED: u64 = 1;
pub const USUAL_COUNT: usize = 60;

pub struct Test<C> {
    pub name: String,
    pub case: C,
    pub input: String,
    pub answer: String,
    pub purpose: String,
    /// The catalogued mistakes that fail it.
    pub catches: Vec<&'static str>,
    /// Whether it may make way for a test that a mistake needs.
    spare: bool,
}

pub struct Suite<C> {
    pub seed: u64,
    pub tests: Vec<Test<C>>,
    pub mistakes: Vec<&'static str>,
    /// How many of them failed some test before any was chosen for them.
    pub caught_blind: usize,

    pub notes: Vec<String>,
    count: usize,
}

impl<C> Suite<C> {
    /// How many tests a mistake fails.
    pub fn kills(&self, mistake: &str) -> usize {
        self.tests.iter().filter(|test| test.catches.contains(&mistake)).count()
    }
}
