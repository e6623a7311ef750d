//! What a package says of one of its tests, beyond its input and its answer.

use std::collections::BTreeMap;

#[derive(Default, PartialEq, Eq)]
pub struct TestSettings {
    /// For a solution, parted by spaces.
    pub arguments: String,
    /// The names and texts of the files in the working directory of a solution and of a validator.
    pub files: Vec<(String, String)>,
    /// By the name of each validator.
    pub validator_arguments: BTreeMap<String, String>,
    /// For the checker, or for the comparison that stands for one.
    pub output_flags: String,
}

impl TestSettings {
    pub fn needs_more_than_input(&self) -> bool {
        !self.arguments.is_empty() || !self.files.is_empty()
    }

    /// As a job takes them.
    pub fn borrowed_files(files: &[(String, String)]) -> Vec<(&str, &str)> {
        files
            .iter()
            .map(|(name, text)| (&**name, &**text))
            .collect()
    }
}
