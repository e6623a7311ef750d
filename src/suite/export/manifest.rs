//! The record of an export: what each test is for, and which files were written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::files::Files;
use crate::model::{Error, digest};
use crate::suite::test::Suite;

/// `oj test` refuses a folder with any other file in sight, and Kattis refuses a hidden one.
pub const NAMES: [&str; 2] = [".manifest.json", "manifest.json"];
const FORMAT: u32 = 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    generator: String,
    problem: String,
    seed: u64,
    mistakes_known: usize,
    mistakes_caught_before_catalogue: usize,
    tests: Vec<Entry>,
    /// Every other file of the export, with its SHA-256.
    pub(super) files: BTreeMap<String, String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    input: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    purpose: String,
    sha256: String,
    catches: Vec<String>,
}

impl Manifest {
    pub(super) fn new(
        problem: &str,
        suite: &Suite,
        files: &Files,
        input_path: impl Fn(&str) -> String,
    ) -> Result<Self, Error> {
        let entries = suite.tests.iter().map(|test| Entry {
            input: input_path(&test.name),
            group: suite.group_of(&test.name).map(str::to_owned),
            purpose: test.reason.to_string(),
            sha256: test.held.digest.clone(),
            catches: test.catches.iter().map(|&name| name.to_owned()).collect(),
        });
        let mut digests = BTreeMap::new();
        for (path, text) in files {
            digests.insert(path.clone(), digest(&*text.read()?));
        }
        Ok(Self {
            format: FORMAT,
            generator: concat!("counterspell ", env!("CARGO_PKG_VERSION")).to_owned(),
            problem: problem.to_owned(),
            seed: suite.seed,
            mistakes_known: suite.mistakes.len(),
            mistakes_caught_before_catalogue: suite.caught_blind,
            tests: entries.collect(),
            files: digests,
        })
    }

    /// `None` unless this version could have written it, and every path in it stays inside its folder.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let manifest: Self = serde_json::from_slice(bytes).ok()?;
        (manifest.format == FORMAT && manifest.files.keys().all(|path| stays_inside(path)))
            .then_some(manifest)
    }

    pub fn text(&self) -> Result<String, Error> {
        serde_json::to_string_pretty(self)
            .map(|text| text + "\n")
            .map_err(Error::new)
    }
}

pub(super) fn stays_inside(path: &str) -> bool {
    path.split('/').all(|part| !matches!(part, "" | "." | ".."))
}
