//! Takes a case out of a corpus.

use std::fs;
use std::path::Path;

use super::listing::{Listing, is_input};
use crate::model::Error;
use crate::model::files::folder_of;

/// Refuses any file that is not a stored input below `root`.
pub fn check_removable(root: &Path, input: &Path) -> Result<(), Error> {
    let above = fs::canonicalize(folder_of(input).join("..")).ok();
    let is_stored =
        input.is_file() && is_input(input.as_os_str()) && above == fs::canonicalize(root).ok();
    if is_stored {
        return Ok(());
    }
    let why = format!(
        "it is no stored input in {}; `corpus list` names those",
        root.display()
    );
    Err(Error::io("remove", input, why))
}

/// Deletes a stored input and its records.
pub fn remove(root: &Path, input: &Path) -> Result<(), Error> {
    check_removable(root, input)?;
    let listing = Listing::of_folder(folder_of(input).to_owned())?;
    let mut names = listing
        .group_of(input.file_name().unwrap_or_default())
        .to_vec();
    // The input goes last: alone it is still a whole entry, and a record alone is not.
    names.sort_by_key(|name| is_input(name));
    for path in names.iter().map(|name| input.with_file_name(name)) {
        fs::remove_file(&path).map_err(|cause| Error::io("remove", &path, cause))?;
    }
    Ok(())
}
