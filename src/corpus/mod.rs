//! Stored cases. `docs/corpus.md` describes the files.
//!
//! Every file is named after its content and never changed, so corpora merge by copying.

pub mod atomic;
mod record;
mod shelf;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

pub use record::Record;
use shelf::{Shelf, stem_in};

use crate::model::text::{self, digest};
use crate::model::{Error, Problem};

pub struct Entry<C> {
    /// Where it is, in words.
    pub label: String,
    pub case: C,
    pub records: Vec<Record>,
}

impl<C> Entry<C> {
    pub fn has_broken(&self, subject: &str) -> bool {
        self.records.iter().any(|record| record.broke.as_deref() == Some(subject))
    }

    /// Says so if a record holds an answer that the reference does not give.
    pub fn stale_answer<P: Problem<Case = C>>(&self, problem: &P) -> Result<Option<String>, Error> {
        let answer = problem.answer(&self.case)?;
        for record in self.records.iter().filter(|record| !record.answer.is_empty()) {
            if problem.check(&self.case, &answer, &record.answer)?.is_wrong() {
                let (stored, now) = (text::quote(record.answer.trim()), text::quote(answer.trim()));
                return Ok(Some(format!(
                    "{}: its record has the answer {stored}, but the reference gives {now}",
                    self.label
                )));
            }
        }
        Ok(None)
    }
}

/// An entry, or a sentence on a file that cannot be used.
pub type Stored<C> = Result<Entry<C>, String>;

/// A problem's stored cases. Each is read when its turn comes, so a large corpus costs little memory.
pub struct Corpus<'a, P> {
    problem: &'a P,
    own: Shelf,
    shipped: Shelf,
}

/// `00058-0123456789ab`: the input's length and the start of its hash.
pub fn stem_of(input: &str) -> String {
    format!("{:05}-{}", input.len(), &digest(input)[..12])
}

fn is_content_name(stem: &str) -> bool {
    stem.split_once('-').is_some_and(|(size, hash)| {
        size.len() >= 5 && size.parse::<u64>().is_ok() && hash.len() == 12 && u64::from_str_radix(hash, 16).is_ok()
    })
}

fn is_input(name: &OsStr) -> bool {
    Path::new(name).extension() == Some("in".as_ref())
}

impl<'a, P: Problem> Corpus<'a, P> {
    /// The problem's entries under `root`, and those built in if `shipped`.
    pub fn open(problem: &'a P, root: Option<&Path>, shipped: bool) -> Result<Self, Error> {
        let own = root.map(|root| Shelf::in_folder(root.join(problem.name()))).transpose()?.unwrap_or_default();
        Ok(Self { problem, own, shipped: if shipped { Shelf::built_in(problem.name()) } else { Shelf::default() } })
    }

    /// The folder's entries, then the built-in ones that it lacks; each part smallest first.
    pub fn entries(&self) -> impl Iterator<Item = Stored<P::Case>> {
        let is_lacking =
            |names: &&[OsString]| !self.read(&self.own, self.own.group_of(&names[0])).iter().any(Result::is_ok);
        let shipped = self.shipped.groups().filter(is_lacking).flat_map(|names| self.read(&self.shipped, names));
        self.own.groups().flat_map(|names| self.read(&self.own, names)).chain(shipped)
    }

    /// The damage among one entry's files, then the entry.
    fn read(&self, shelf: &Shelf, names: &[OsString]) -> Vec<Stored<P::Case>> {
        let (input, mut records, mut found) = (names.iter().find(|name| is_input(name)), Vec::new(), Vec::new());
        for name in names.iter().filter(|name| !is_input(name)) {
            let (label, stem) = (shelf.label(name), stem_in(name).unwrap_or_default().display());
            match shelf.read(name).and_then(|bytes| Record::parse(&bytes)) {
                Ok(record) if input.is_some() => records.push(record),
                Ok(_) => found.push(Err(format!("{label}: its input {stem}.in is missing"))),
                Err(cause) => found.push(Err(format!("{label}: {cause}"))),
            }
        }
        found.extend(input.map(|name| Ok(Entry { label: shelf.label(name), case: self.case(shelf, name)?, records })));
        found
    }

    fn case(&self, shelf: &Shelf, name: &OsStr) -> Result<P::Case, String> {
        let (label, bytes) = (shelf.label(name), shelf.read(name).map_err(|error| error.to_string())?);
        let case = text::parse(self.problem, &bytes).map_err(|illegal| format!("{label}:{illegal}"))?.case;
        match stem_in(name).and_then(OsStr::to_str) {
            Some(stem) if is_content_name(stem) && stem != stem_of(&self.problem.write(&case)) => {
                Err(format!("{label}: its content has changed since it was named"))
            }
            _ => Ok(case),
        }
    }
}

/// Stores `case` with `record`, unless that finding is there already. Returns the input's path.
pub fn save<P: Problem>(problem: &P, root: &Path, case: &P::Case, record: &Record) -> Result<PathBuf, Error> {
    let (folder, input) = (root.join(problem.name()), problem.write(case));
    let stem = stem_of(&input);
    fs::create_dir_all(&folder).map_err(|cause| Error::io("create", &folder, cause))?;

    // The input goes first: alone it is still a whole entry, and a record alone is not.
    let name = format!("{stem}.in");
    let path = folder.join(&name);
    let is_known = path.exists();
    atomic::create(&path, input.as_bytes())?;
    if !text::parse(problem, &text::read_file(&path)?).is_ok_and(|stored| problem.write(&stored.case) == input) {
        return Err(Error::io("save to", &path, "a damaged file has that name; move it away"));
    }

    // A new input has no records, which spares listing the folder.
    let shelf = if is_known { Shelf::in_folder(folder.clone())? } else { Shelf::default() };
    let mut records = shelf.group_of(name.as_ref()).iter().flat_map(|name| Record::parse(&shelf.read(name)?));
    if !records.any(|old| old.is_same_finding(record)) {
        let text = record.text()?;
        atomic::create(&folder.join(format!("{stem}.{}.toml", &digest(&text)[..8])), text.as_bytes())?;
    }
    Ok(path)
}
