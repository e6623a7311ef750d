//! Which test a check belongs to, and so where its values are stored.

use std::cell::RefCell;
use std::panic::Location;
use std::path::Path;

use crate::base::digest;

/// A test that `cargo test` or nextest is running.
#[derive(Clone)]
pub struct Test {
    /// The test binary, without its hash.
    binary: String,
    pub name: String,
}

pub struct Identity {
    /// `None` in a doctest, a fuzz target or an ordinary program.
    pub test: Option<Test>,
    /// How many checks this test has begun, this one included.
    pub turn: usize,
    /// The same, but a check that is called again from one place keeps its number.
    number: usize,
    place: &'static Location<'static>,
}

thread_local! {
    /// The harness gives each test a thread of its own, with the test's name.
    static BEGUN: RefCell<(usize, Vec<&'static Location<'static>>)> = const { RefCell::new((0, Vec::new())) };
}

fn current_test() -> Option<Test> {
    let name = std::thread::current()
        .name()
        .filter(|&name| name != "main")?
        .to_owned();
    let program = std::env::current_exe().ok()?;
    let (binary, hash) = program.file_stem()?.to_str()?.rsplit_once('-')?;
    let is_cargos = hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_cargos.then(|| Test {
        binary: binary.to_owned(),
        name,
    })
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
        let name = match &self.test {
            Some(Test { binary, name }) => format!("{binary}.{name}"),
            // With no test to go by, only the line tells the checks of one file apart.
            None => {
                return folder_name(&format!(
                    "{}.{}",
                    Path::new(self.place.file()).with_extension("").display(),
                    self.place.line()
                ));
            }
        };
        folder_name(&if self.number == 1 {
            name
        } else {
            format!("{name}.{}", self.number)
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
