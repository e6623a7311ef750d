//! Finds samples however people name them: `input1.txt` beside `output1.txt`, `in/1.txt` and `out/1.txt`, and the like.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use counterspell_check::internal::Error;

use super::test_files::{TestFiles, files_in, test_files};

const INPUT_WORDS: [&str; 5] = ["in", "inp", "input", "inputs", "dat"];
const ANSWER_WORDS: [&str; 9] = [
    "out", "output", "outputs", "ans", "answer", "answers", "expected", "ok", "diff",
];

/// The samples in `folder`, or else those in its subfolders, such as the `test/` that `oj` fills.
pub fn sample_files(folder: &Path, notes: &mut Vec<String>) -> Result<Vec<TestFiles>, Error> {
    for depth in [0, 2] {
        let mut own_notes = Vec::new();
        let found = paired_files(folder, depth, &mut own_notes)?;
        if !found.is_empty() {
            notes.append(&mut own_notes);
            return Ok(found);
        }
    }
    Ok(Vec::new())
}

/// The tests in `folder` and in `depth` levels below it, by whichever naming finds the most answers.
/// `notes` gets a line for each answer file that has no input.
pub fn paired_files(
    folder: &Path,
    depth: usize,
    notes: &mut Vec<String>,
) -> Result<Vec<TestFiles>, Error> {
    let (mut usual_notes, mut other_notes) = (Vec::new(), Vec::new());
    let mut usual = test_files(folder, depth, &mut usual_notes)?;
    // A corpus is often beside the samples, and its cases are no samples.
    usual.retain(|test| !test.input.starts_with(folder.join("corpus")));
    let other = named_by_words(folder, files_in(folder, depth)?, &mut other_notes);
    let answered = |tests: &[TestFiles]| tests.iter().filter(|test| test.answer.is_some()).count();
    if usual.is_empty() || (answered(&other) > answered(&usual) && other.len() >= usual.len()) {
        notes.append(&mut other_notes);
        return Ok(other);
    }
    notes.append(&mut usual_notes);
    Ok(usual)
}

/// Whether a file is an input, and the rest of its path, which an input and its answer share.
fn role(path: &Path) -> Option<(bool, Vec<String>)> {
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_role = |word: &str| INPUT_WORDS.contains(&word) || ANSWER_WORDS.contains(&word);
    // Such as `A.in1` and `sum.in.1a`.
    let is_numbered = is_role(extension.trim_end_matches(|c: char| c.is_ascii_digit()))
        || extension.starts_with(|c: char| c.is_ascii_digit());
    if !(is_numbered || ["txt", "a", ""].contains(&extension.as_str())) {
        return None;
    }
    let mut name = path.to_string_lossy().to_lowercase();
    if let Some((letter @ ("i" | "o"), number)) = name
        .split_once('.')
        .filter(|(_, number)| number.parse::<u32>().is_ok())
    {
        name = format!("{}.{number}", if letter == "i" { "in" } else { "out" });
    }
    let letters: Vec<char> = name.chars().collect();
    let runs = letters.chunk_by(|a, b| {
        (a.is_alphabetic(), a.is_numeric()) == (b.is_alphabetic(), b.is_numeric())
    });
    let mut words: Vec<String> = runs
        .filter(|run| run[0].is_alphanumeric())
        .map(String::from_iter)
        .collect();
    // Polygon has `01` and `01.a`.
    let is_input = match words.iter().rfind(|word| is_role(word)) {
        Some(word) => INPUT_WORDS.contains(&word.as_str()),
        None if extension == "a" => words.pop().is_none(),
        None if path
            .file_name()?
            .as_encoded_bytes()
            .iter()
            .all(u8::is_ascii_digit) =>
        {
            true
        }
        None => return None,
    };
    words.retain(|word| !is_role(word) && word != "txt");
    Some((is_input, words))
}

fn named_by_words(folder: &Path, files: Vec<PathBuf>, notes: &mut Vec<String>) -> Vec<TestFiles> {
    let (mut inputs, mut answers) = (Vec::new(), BTreeMap::new());
    for path in files {
        match role(path.strip_prefix(folder).unwrap_or(&path)) {
            Some((true, key)) if !path.starts_with(folder.join("corpus")) => {
                inputs.push((key, path))
            }
            Some((false, key)) => drop(answers.entry(key).or_insert(path)),
            _ => {}
        }
    }
    let tests = inputs
        .into_iter()
        .map(|(key, input)| TestFiles {
            input,
            answer: answers.remove(&key),
        })
        .collect();
    notes.extend(
        answers
            .values()
            .map(|answer| format!("{} has no input file; left out", answer.display())),
    );
    tests
}

#[test]
fn each_usual_layout_pairs_its_files() {
    let layouts = [
        ("1.in", "1.ans"),
        ("test/sample-1.in", "test/sample-1.out"),
        ("input1.txt", "output1.txt"),
        ("Input_1.TXT", "Expected_1.TXT"),
        ("in.txt", "out.txt"),
        ("1.in.txt", "1.out.txt"),
        ("in/a.txt", "out/a.txt"),
        ("in/1.in", "out/1.out"),
        ("inputs/t1.in", "expected/t1.ans"),
        ("1.in", "1.expected"),
        ("input/input00.txt", "output/output00.txt"),
        ("sample-input-1", "sample-output-1"),
        ("tests/01", "tests/01.a"),
        ("A.in1", "A.ans1"),
        ("001.dat", "001.ans"),
        ("sum.in.1a", "sum.out.1a"),
        ("I.1", "O.1"),
        ("tests/00-sample1.in", "tests/00-sample1.diff"),
    ];
    for (input, answer) in layouts {
        let folder = tempfile::tempdir().unwrap();
        for name in [
            input,
            answer,
            "input.py",
            "notes.txt",
            "a.exe",
            "corpus/p/1.in",
        ] {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "1").unwrap();
        }
        let found = sample_files(folder.path(), &mut Vec::new()).unwrap();
        let found: Vec<_> = found
            .into_iter()
            .map(|test| (test.input, test.answer))
            .collect();
        assert_eq!(
            found,
            [(folder.path().join(input), Some(folder.path().join(answer)))]
        );
    }
}
