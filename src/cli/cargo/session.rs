//! What the command shares with the processes in which cargo calls it back.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::Error;

const VARIABLE: &str = "COUNTERSPELL_CARGO";
const RESULTS: &str = "results";

#[derive(Serialize, Deserialize)]
pub struct Session {
    /// It is deleted at the end.
    pub folder: PathBuf,
    pub time: Duration,
    pub jobs: usize,
}

impl Session {
    pub fn inherited() -> Option<Self> {
        serde_json::from_str(&std::env::var(VARIABLE).ok()?).ok()
    }

    pub fn pass_to(&self, command: &mut Command) -> Result<(), Error> {
        command.env(VARIABLE, serde_json::to_string(self).map_err(Error::new)?);
        Ok(())
    }

    /// A test may run cargo itself.
    pub fn hide_from(command: &mut Command) {
        command.env_remove(VARIABLE).env_remove("RUSTC_WRAPPER");
    }

    pub fn add_result(&self, has_passed: bool) -> Result<(), Error> {
        let path = self.folder.join(RESULTS);
        let file = File::options().create(true).append(true).open(&path);
        file.and_then(|mut file| file.write_all(&[has_passed.into()]))
            .map_err(|cause| Error::io("write", &path, cause))
    }

    /// Whether each test that has a check has passed.
    pub fn results(&self) -> Vec<bool> {
        let bytes = fs::read(self.folder.join(RESULTS)).unwrap_or_default();
        bytes.into_iter().map(|byte| byte == 1).collect()
    }
}
