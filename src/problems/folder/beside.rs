//! Takes the parts of a problem that lie beside a program.

use std::path::{Path, PathBuf};

use super::given::Given;
use super::saved_samples::{files_for, suites_in};
use crate::model::files::folder_of;
use crate::model::{Error, entries};
use crate::program::language::Language;

const SAMPLE_FOLDERS: [&str; 5] = ["test", "tests", "sample", "samples", "testcases"];
const STATEMENT_KINDS: [&str; 5] = ["html", "htm", "md", "txt", "tex"];

fn is_one_of(part: Option<&std::ffi::OsStr>, names: &[&str]) -> bool {
    part.is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
}

/// The one candidate, if there is any. `flag` chooses between two.
fn only(
    candidates: Vec<PathBuf>,
    flag: &str,
    taken: &mut Vec<String>,
) -> Result<Option<PathBuf>, Error> {
    let shown = |path: &Path| {
        path.strip_prefix(".")
            .ok()
            .filter(|own| own != &Path::new(""))
            .unwrap_or(path)
            .to_owned()
    };
    match &candidates[..] {
        [first, second, ..] => Err(Error::new(format!(
            "both {} and {} could be the {flag}; choose one with --{flag}",
            shown(first).display(),
            shown(second).display()
        ))),
        [one] => {
            taken.push(format!("{} as the {flag}", shown(one).display()));
            Ok(Some(shown(one)))
        }
        [] => Ok(None),
    }
}

fn sample_places(folder: &Path, program: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut places = suites_in(folder, Some(program));
    // cargo-compete keeps `src/bin/a.rs` and `testcases/a.yml`.
    if std::path::absolute(folder).is_ok_and(|whole| whole.ends_with("src/bin")) {
        places.extend(suites_in(&folder.join("../.."), Some(program)));
    }
    for path in entries(folder)
        .into_iter()
        .filter(|path| is_one_of(path.file_stem(), &SAMPLE_FOLDERS))
    {
        let has_samples =
            path.is_dir() && !files_for(&path, Some(program), true, &mut Vec::new())?.is_empty();
        places.extend((has_samples || is_one_of(path.extension(), &["zip"])).then_some(path));
    }
    // A lone input is more likely something that was tried by hand.
    if places.is_empty()
        && files_for(folder, Some(program), false, &mut Vec::new())?
            .iter()
            .any(|test| test.answer.is_some())
    {
        places.push(folder.to_owned());
    }
    Ok(places)
}

impl Given {
    /// Fills in what the flags leave open, and says what it took. Flags that make a whole problem leave nothing open.
    pub fn take_files_beside(&mut self, program: &Path) -> Result<Vec<String>, Error> {
        self.program = Some(program.to_owned());
        let has_inputs = self.samples.is_some() || self.generator.is_some();
        if has_inputs && self.reference.is_some() {
            return Ok(Vec::new());
        }
        let (folder, mut taken) = (folder_of(program), Vec::new());
        let files = Vec::from_iter(
            entries(folder)
                .into_iter()
                .filter(|path| path.is_file() && path.file_name() != program.file_name()),
        );
        let named = |stems: &[&str]| {
            Vec::from_iter(
                files
                    .iter()
                    .filter(|path| is_one_of(path.file_stem(), stems))
                    .cloned(),
            )
        };
        let compares = self.compares();
        let roles = [
            (
                &mut self.reference,
                "reference",
                &["brute", "slow"][..],
                true,
            ),
            (
                &mut self.generator,
                "generator",
                &["gen"],
                !has_inputs && self.statement.is_none(),
            ),
            (&mut self.validator, "validator", &["validator"], true),
            (&mut self.checker, "checker", &["checker"], !compares),
        ];
        for (role, flag, stems, _) in roles
            .into_iter()
            .filter(|(role, .., is_open)| role.is_none() && *is_open)
        {
            *role = only(
                named(stems)
                    .into_iter()
                    .filter(|path| Language::of(path).is_some())
                    .collect(),
                flag,
                &mut taken,
            )?;
        }
        if self.statement.is_none() {
            let mut statements = named(&["statement"]);
            statements.retain(|path| is_one_of(path.extension(), &STATEMENT_KINDS));
            self.statement = only(statements, "statement", &mut taken)?;
        }
        if self.samples.is_none() {
            self.samples = only(sample_places(folder, program)?, "samples", &mut taken)?;
        }
        Ok(taken)
    }
}
