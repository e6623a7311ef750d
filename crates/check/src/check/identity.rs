//! Which test a check belongs to, and so where its values are stored.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::panic::Location;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, io};

use crate::base::digest;

/// Is set for a binary that is asked for its tests.
const LISTS: &str = "COUNTERSPELL_LISTS";

pub struct Identity {
    /// The test that `cargo test` or nextest is running on this thread.
    pub test: Option<String>,
    /// How many checks this test has begun, this one included.
    #[cfg_attr(not(isolation), expect(dead_code))]
    pub turn: usize,
    /// The same, but a check that is called again from one place keeps its number.
    number: usize,
    place: &'static Location<'static>,
}

thread_local! {
    /// The harness gives each test a thread of its own, with the test's name.
    static BEGUN: RefCell<(usize, Vec<&'static Location<'static>>)> = const { RefCell::new((0, Vec::new())) };
}

/// This program's name without its hash, if it is a test binary that cargo has built.
static BINARY: LazyLock<Option<String>> = LazyLock::new(|| {
    let program = env::current_exe().ok()?;
    let (binary, hash) = program.file_stem()?.to_str()?.rsplit_once('-')?;
    let is_cargos = hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_cargos.then(|| binary.to_owned())
});

/// The tests of a binary, among those that `arguments` select.
pub fn tests_of(binary: &Path, arguments: &[&OsStr]) -> io::Result<Vec<String>> {
    let output = Command::new(binary)
        .args(["--list", "--format", "terse"])
        .args(arguments)
        .env(LISTS, "1")
        .stdin(Stdio::null())
        .output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let names = text.lines().filter_map(|line| line.strip_suffix(": test"));
    Ok(names.map(str::to_owned).collect())
}

fn threads_name() -> Option<String> {
    let thread = std::thread::current();
    let name = thread
        .name()
        .filter(|&name| name != "main" && BINARY.is_some());
    name.map(str::to_owned)
}

/// Only the binary itself can tell a test's thread from one that a test has started and named.
pub fn current_test() -> Option<String> {
    static TESTS: LazyLock<io::Result<Vec<String>>> =
        LazyLock::new(|| tests_of(&env::current_exe()?, &[]));
    // A binary with a harness of its own may run when it is asked for a list.
    if env::var_os(LISTS).is_some() {
        std::process::exit(0);
    }
    let name = threads_name()?;
    let is_alone =
        env::args_os().any(|word| word == "--exact") && env::args_os().any(|word| word == *name);
    (is_alone || !TESTS.as_ref().is_ok_and(|tests| !tests.contains(&name))).then_some(name)
}

impl Identity {
    pub fn begin(place: &'static Location<'static>) -> Self {
        BEGUN.with_borrow_mut(|(turns, places)| {
            *turns += 1;
            if !places.contains(&place) {
                places.push(place);
            }
            let number = 1 + places.iter().take_while(|&&known| known != place).count();
            Self {
                test: current_test(),
                turn: *turns,
                number,
                place,
            }
        })
    }

    pub fn folder(&self) -> String {
        match &self.test {
            Some(test) => self.folder_of(test),
            // With no test to go by, only the line tells the checks of one file apart.
            None => folder_name(&format!(
                "{}.{}",
                Path::new(self.place.file()).with_extension("").display(),
                self.place.line()
            )),
        }
    }

    /// A corpus may hold the inputs of a check on a named thread under the name of that thread.
    pub fn threads_folder(&self) -> Option<String> {
        let name = threads_name().filter(|_| self.test.is_none());
        name.map(|name| self.folder_of(&name))
    }

    fn folder_of(&self, test: &str) -> String {
        let name = format!("{}.{test}", BINARY.as_deref().unwrap_or_default());
        folder_name(&match self.number {
            1 => name,
            number => format!("{name}.{number}"),
        })
    }
}

/// The folder that a fuzz target and a test share: all that they have in common is the function under test.
pub fn fuzz_folder(function: &str) -> String {
    folder_name(&format!("fuzz.{function}"))
}

/// One name that any file system takes, and that cannot lead out of the corpus.
pub fn folder_name(name: &str) -> String {
    let words = name
        .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')
        .filter(|word| !word.is_empty());
    let plain = words.collect::<Vec<_>>().join(".");
    if (1..=200).contains(&plain.len()) {
        return plain;
    }
    format!(
        "{}-{}",
        plain.chars().take(40).collect::<String>(),
        &digest(name)[..12]
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_one_plain_folder() {
        assert_eq!(
            fuzz_folder("ring::tests::check::{{closure}}"),
            "fuzz.ring.tests.check.closure"
        );
        assert_eq!(folder_name("../../etc/한글"), "etc.한글");
        assert_eq!(
            (folder_name("..").len(), folder_name(&"a".repeat(300)).len()),
            (13, 53)
        );
    }
}
