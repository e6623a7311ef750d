//! How judges name the files of a test: `NAME.in` beside `NAME.out` or `NAME.ans`, in any letter case.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use counterspell_check::internal::Error;

pub struct TestFiles {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// The tests in `folder` and in `depth` levels below it, with `2.in` before `10.in`.
/// `notes` gets a line for each answer file that has no input.
pub fn test_files(
    folder: &Path,
    depth: usize,
    notes: &mut Vec<String>,
) -> Result<Vec<TestFiles>, Error> {
    let files = files_in(folder, depth)?;
    let with_extension = |wanted: &'static str| {
        files.iter().filter(move |path| {
            path.extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
        })
    };
    let key = |path: &Path| path.with_extension("").to_string_lossy().to_lowercase();
    let mut answers: BTreeMap<String, Vec<&PathBuf>> = BTreeMap::new();
    for answer in with_extension("out").chain(with_extension("ans")) {
        answers.entry(key(answer)).or_default().push(answer);
    }
    let mut tests = Vec::new();
    for input in with_extension("in") {
        let named_alike = answers.get(&key(input)).map_or(&[][..], Vec::as_slice);
        // `a.in` and `A.in` may be two tests.
        let answer = named_alike
            .iter()
            .find(|answer| answer.file_stem() == input.file_stem())
            .or(named_alike.first());
        tests.push(TestFiles {
            input: input.clone(),
            answer: answer.copied().cloned(),
        });
    }
    for test in &tests {
        answers.remove(&key(&test.input));
    }
    notes.extend(
        answers
            .values()
            .flatten()
            .map(|answer| format!("{} has no input file (.in); left out", answer.display())),
    );
    Ok(tests)
}

/// The files in `folder` and in `depth` levels below it, without hidden ones, and with `2` before `10`.
pub fn files_in(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    files_below(folder, depth, &mut files)?;
    files.sort_by_cached_key(|path| natural_key(path));
    Ok(files)
}

/// The files and folders in `folder`, in order, without hidden ones. Empty if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    visible_entries(folder).unwrap_or_default()
}

/// The same, but a folder that cannot be read is an error.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listing = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut listing = listing.map_err(|cause| Error::io("read", folder, cause))?;
    listing.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    listing.sort_by_key(fs::DirEntry::file_name);
    Ok(listing.iter().map(fs::DirEntry::path).collect())
}

fn files_below(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> Result<(), Error> {
    for path in visible_entries(folder)? {
        if !path.is_dir() {
            found.push(path);
        } else if depth > 0 {
            files_below(&path, depth - 1, found)?;
        }
    }
    Ok(())
}

fn natural_key(path: &Path) -> String {
    let (name, mut key) = (path.to_string_lossy(), String::new());
    for chunk in name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        let width = if chunk[0].is_ascii_digit() { 20 } else { 0 };
        key += &format!("{:0>width$}", String::from_utf8_lossy(chunk));
    }
    key
}
