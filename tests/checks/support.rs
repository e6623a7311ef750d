use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::Command;

use counterspell::Inputs;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

const IS_INNER: &str = "CHECKS_INNER_RUN";

/// The text with which `check` fails.
#[track_caller]
pub fn failure(check: impl FnOnce()) -> String {
    let panic = catch_unwind(AssertUnwindSafe(check)).expect_err("the check should fail");
    let literal = panic.downcast_ref::<&str>().map(|text| text.to_string());
    literal.unwrap_or_else(|| *panic.downcast().unwrap())
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// A crate's folder, with nothing in it but what checks store.
pub struct Crate(TempDir);

impl Crate {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn corpus(&self) -> PathBuf {
        self.0.path().join("corpus")
    }

    /// Seeded inputs, stored in `corpus/one`.
    pub fn using<'a, T: ?Sized, S>(&self, inputs: Inputs<'a, T, S>) -> Inputs<'a, T, S> {
        inputs.seed(1).corpus(self.corpus()).name("one")
    }

    pub fn any<'a, T: ?Sized + 'a>(&self) -> Inputs<'a, T>
    where
        Box<T>: DeserializeOwned,
    {
        self.using(counterspell::any())
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// The text of each file in one folder of the corpus.
    pub fn stored(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.corpus().join(folder))
            .into_iter()
            .flatten();
        files
            .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
            .collect()
    }

    /// Runs the calling test again, in a process of its own in this crate. Gives its exit status and all that it printed.
    pub fn run_this_test(&self, environment: &[(&str, &str)]) -> (Option<i32>, String) {
        let output = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", std::thread::current().name().unwrap()])
            .current_dir(self.0.path())
            .env("CARGO_MANIFEST_DIR", self.0.path())
            .envs([
                (IS_INNER, "1"),
                ("COUNTERSPELL_SEED", "1"),
                ("RUST_BACKTRACE", "0"),
            ])
            .envs(environment.iter().copied())
            .output()
            .unwrap();
        (
            output.status.code(),
            String::from_utf8([output.stderr, output.stdout].concat()).unwrap(),
        )
    }
}

/// Whether [`Crate::run_this_test`] started this process.
pub fn is_inner_run() -> bool {
    std::env::var_os(IS_INNER).is_some()
}
