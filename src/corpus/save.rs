//! Adds a case to a corpus.

use std::fs;
use std::path::{Path, PathBuf};

use super::listing::{Listing, stem_of};
use super::record::Record;
use crate::model::files::read_file;
use crate::model::{Error, atomic, digest};
use crate::problem::Trial;

/// Stores a case with `record`, unless that finding is there already. Returns the input's path.
pub fn save(root: &Path, trial: &Trial, record: &Record) -> Result<PathBuf, Error> {
    let (problem, input) = (trial.problem, trial.input());
    let (folder, stem) = (root.join(problem.name.as_str()), stem_of(input));
    let reads_back = |bytes: &[u8]| {
        str::from_utf8(bytes).is_ok_and(|text| {
            Trial::read_back(problem, text).is_ok_and(|stored| stored.input() == input)
        })
    };
    if !reads_back(input.as_bytes()) {
        return Err(Error::new(
            "`read` does not give back the case that `write` wrote, so it could not be replayed",
        ));
    }
    fs::create_dir_all(&folder).map_err(|cause| Error::io("create", &folder, cause))?;

    // The input goes first: alone it is still a whole entry, and a record alone is not.
    let name = format!("{stem}.in");
    let path = folder.join(&name);
    let is_known = path.exists();
    atomic::create(&path, input.as_bytes())?;
    if !reads_back(&read_file(&path)?) {
        return Err(Error::io(
            "save to",
            &path,
            "a damaged file has that name; move it away",
        ));
    }

    // A new input has no records, which spares listing the folder.
    let listing = if is_known {
        Listing::of_folder(folder.clone())?
    } else {
        Listing::default()
    };
    let mut records = listing
        .group_of(name.as_ref())
        .iter()
        .flat_map(|name| Record::parse(&listing.read(name)?));
    if !records.any(|old| old.is_same_finding(record)) {
        let text = record.text()?;
        atomic::create(
            &folder.join(format!("{stem}.{}.toml", &digest(&text)[..8])),
            text.as_bytes(),
        )?;
    }
    Ok(path)
}
