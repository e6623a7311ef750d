//! Stored cases. `docs/corpus.md` describes the files.
//!
//! Every file is named after its content and never changed, so corpora merge by copying.

pub mod atomic;
mod record;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

pub use record::Record;

use crate::model::text::{self, digest};
use crate::model::{Error, Problem};

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

pub struct Entry<C> {
    pub stem: String,
    /// `None` for an entry that is only built into the binary.
    pub path: Option<PathBuf>,
    pub case: C,
    pub records: Vec<Record>,
}

impl<C> Entry<C> {
    pub fn label(&self) -> String {
        self.path.as_ref().map_or_else(|| format!("built-in {}.in", self.stem), |path| path.display().to_string())
    }

    /// Says so if a record holds an answer that the reference does not give.
    pub fn stale_answer<P: Problem<Case = C>>(&self, problem: &P) -> Result<Option<String>, Error> {
        let answer = problem.answer(&self.case)?;
        for record in self.records.iter().filter(|record| !record.answer.is_empty()) {
            if problem.check(&self.case, &answer, &record.answer)?.is_wrong() {
                let (stored, now) = (text::quote(record.answer.trim()), text::quote(answer.trim()));
                return Ok(Some(format!(
                    "{}: its record has the answer {stored}, but the reference gives {now}",
                    self.label()
                )));
            }
        }
        Ok(None)
    }
}

pub struct Corpus<C> {
    /// The folder's entries, then the built-in ones; each part smallest first.
    pub entries: Vec<Entry<C>>,
    /// A sentence for each file that could not be used.
    pub damage: Vec<String>,
}

/// A file's bytes, or why there are none.
type Files = BTreeMap<String, Result<Vec<u8>, Error>>;

/// `00058-0123456789ab`: the input's length and the start of its hash.
pub fn stem_of(input: &str) -> String {
    format!("{:05}-{}", input.len(), &digest(input)[..12])
}

fn is_content_name(stem: &str) -> bool {
    stem.split_once('-').is_some_and(|(size, hash)| {
        size.len() >= 5 && size.parse::<u64>().is_ok() && hash.len() == 12 && u64::from_str_radix(hash, 16).is_ok()
    })
}

fn read_folder(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Files, Error> {
    let listing = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Files::new()),
        listing => listing.map_err(|cause| Error::io("read the corpus", folder, cause))?,
    };
    let mut files = Files::new();
    for file in listing {
        let file = file.map_err(|cause| Error::io("read the corpus", folder, cause))?;
        let name = file.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && wanted(&name) {
            files.insert(name, text::read_file(&file.path()));
        }
    }
    Ok(files)
}

impl<C> Corpus<C> {
    /// The problem's entries under `root`, and those built in if `shipped`.
    pub fn load<P: Problem<Case = C>>(problem: &P, root: Option<&Path>, shipped: bool) -> Result<Self, Error> {
        let mut corpus = Self { entries: Vec::new(), damage: Vec::new() };
        if let Some(folder) = root.map(|root| root.join(problem.name())) {
            let stored = read_folder(&folder, |name| name.ends_with(".in") || name.ends_with(".toml"))?;
            corpus.add(problem, &stored, Some(&folder));
        }
        if let Some(folder) = SHIPPED.get_dir(problem.name()).filter(|_| shipped) {
            let name =
                |file: &include_dir::File| file.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
            let mut files: Files = folder.files().map(|file| (name(file), Ok(file.contents().to_vec()))).collect();
            let stem = |name: &str| name.split('.').next().unwrap_or_default().to_owned();
            let usable: BTreeSet<&str> = corpus.entries.iter().map(|entry| entry.stem.as_str()).collect();
            files.retain(|name, _| !usable.contains(stem(name).as_str()));
            corpus.add(problem, &files, None);
        }
        Ok(corpus)
    }

    fn add<P: Problem<Case = C>>(&mut self, problem: &P, files: &Files, folder: Option<&Path>) {
        let shown = |name: &str| folder.unwrap_or(Path::new("built-in")).join(name).display().to_string();
        let mut records: BTreeMap<&str, Vec<Record>> = BTreeMap::new();
        for (name, bytes) in files {
            let Some(tagged) = name.strip_suffix(".toml") else { continue };
            let stem = tagged.rsplit_once('.').map_or(tagged, |(stem, _)| stem);
            match bytes.clone().and_then(|bytes| Record::parse(&bytes)) {
                Ok(record) if files.contains_key(&format!("{stem}.in")) => {
                    records.entry(stem).or_default().push(record)
                }
                Ok(_) => self.damage.push(format!("{}: its input {stem}.in is missing", shown(name))),
                Err(cause) => self.damage.push(format!("{}: {cause}", shown(name))),
            }
        }
        for (name, bytes) in files {
            let Some(stem) = name.strip_suffix(".in") else { continue };
            let parsed = bytes
                .as_ref()
                .map_err(Error::to_string)
                .and_then(|bytes| text::parse(problem, bytes).map_err(|illegal| format!("{}:{illegal}", shown(name))));
            match parsed {
                Ok(parsed) if is_content_name(stem) && stem != stem_of(&problem.write(&parsed.case)) => {
                    self.damage.push(format!("{}: its content has changed since it was named", shown(name)));
                }
                Ok(parsed) => self.entries.push(Entry {
                    stem: stem.to_owned(),
                    path: folder.map(|folder| folder.join(name)),
                    case: parsed.case,
                    records: records.remove(stem).unwrap_or_default(),
                }),
                Err(cause) => self.damage.push(cause),
            }
        }
    }
}

/// Stores `case` with `record`, unless that finding is there already. Returns the input's path.
pub fn save<P: Problem>(problem: &P, root: &Path, case: &P::Case, record: &Record) -> Result<PathBuf, Error> {
    let (folder, input) = (root.join(problem.name()), problem.write(case));
    let stem = stem_of(&input);
    fs::create_dir_all(&folder).map_err(|cause| Error::io("create", &folder, cause))?;

    // The input goes first: alone it is still a whole entry, and a record alone is not.
    let path = folder.join(format!("{stem}.in"));
    atomic::create(&path, input.as_bytes())?;
    if !text::parse(problem, &text::read_file(&path)?).is_ok_and(|stored| problem.write(&stored.case) == input) {
        return Err(Error::io("save to", &path, "a damaged file has that name; move it away"));
    }

    let siblings = read_folder(&folder, |name| name.starts_with(&stem) && name.ends_with(".toml"))?;
    if !siblings.values().flatten().any(|bytes| Record::parse(bytes).is_ok_and(|old| old.is_same_finding(record))) {
        let text = record.text()?;
        atomic::create(&folder.join(format!("{stem}.{}.toml", &digest(&text)[..8])), text.as_bytes())?;
    }
    Ok(path)
}
