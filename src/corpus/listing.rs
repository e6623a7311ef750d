//! The files of one problem, in a folder or built into the binary. Only their names are held in memory.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::model::files::read_file;
use crate::model::{Error, digest};

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

#[derive(Default)]
pub struct Listing {
    folder: PathBuf,
    is_built_in: bool,
    /// Inputs and records, sorted by stem.
    names: Vec<OsString>,
}

/// `00058-0123456789ab`: the input's length and the start of its hash.
pub fn stem_of(input: &str) -> String {
    format!("{:05}-{}", input.len(), &digest(input)[..12])
}

pub fn is_content_name(stem: &str) -> bool {
    stem.split_once('-').is_some_and(|(size, hash)| {
        size.len() >= 5
            && size.parse::<u64>().is_ok()
            && hash.len() == 12
            && u64::from_str_radix(hash, 16).is_ok()
    })
}

pub fn is_input(name: &OsStr) -> bool {
    Path::new(name).extension() == Some("in".as_ref())
}

/// What `STEM.in` and `STEM.TAG.toml` share. `None` for a file that is no part of a corpus.
pub fn stem_in(name: &OsStr) -> Option<&OsStr> {
    let path = Path::new(name);
    match path.extension()?.to_str()? {
        _ if name.as_encoded_bytes().starts_with(b".") => None,
        "in" => path.file_stem(),
        "toml" => Path::new(path.file_stem()?).file_stem(),
        _ => None,
    }
}

impl Listing {
    /// A folder that does not exist is an empty listing.
    pub fn of_folder(folder: PathBuf) -> Result<Self, Error> {
        let names = match fs::read_dir(&folder) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            listing => listing.and_then(|files| files.map(|file| Ok(file?.file_name())).collect()),
        };
        let names = names.map_err(|cause| Error::io("read the corpus", &folder, cause))?;
        Ok(Self::new(folder, false, names))
    }

    pub fn built_in(problem: &str) -> Self {
        let files = SHIPPED.get_dir(problem).into_iter().flat_map(Dir::files);
        Self::new(
            problem.into(),
            true,
            files
                .filter_map(|file| Some(file.path().file_name()?.into()))
                .collect(),
        )
    }

    fn new(folder: PathBuf, is_built_in: bool, mut names: Vec<OsString>) -> Self {
        names.retain(|name| stem_in(name).is_some());
        names.sort_unstable();
        names.sort_by(|a, b| order_of(a).cmp(&order_of(b)));
        Self {
            folder,
            is_built_in,
            names,
        }
    }

    /// The files of each entry.
    pub fn groups(&self) -> impl Iterator<Item = &[OsString]> {
        self.names.chunk_by(|a, b| stem_in(a) == stem_in(b))
    }

    /// The files of the entry that `name` belongs to.
    pub fn group_of(&self, name: &OsStr) -> &[OsString] {
        let rest = &self.names[self
            .names
            .partition_point(|other| order_of(other) < order_of(name))..];
        &rest[..rest.partition_point(|other| stem_in(other) == stem_in(name))]
    }

    /// Where a file is, in words.
    pub fn label(&self, name: &OsStr) -> String {
        if self.is_built_in {
            format!("built-in {}", name.display())
        } else {
            self.folder.join(name).display().to_string()
        }
    }

    pub fn read(&self, name: &OsStr) -> Result<Vec<u8>, Error> {
        let path = self.folder.join(name);
        match self.is_built_in.then(|| SHIPPED.get_file(&path)).flatten() {
            Some(file) => Ok(file.contents().to_vec()),
            None => read_file(&path),
        }
    }
}

/// A name starts with its input's length, which has more digits from 100,000 bytes on.
fn order_of(name: &OsStr) -> impl Ord {
    stem_in(name).map(|stem| (stem.len(), stem))
}
