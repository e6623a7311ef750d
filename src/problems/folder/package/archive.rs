//! Unpacks a package's zip into a temporary folder, within limits.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use zip::ZipArchive;

use crate::model::message::quote;
use crate::model::{Error, interrupt};
use crate::program::Scratch;

const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 1 << 30;

pub fn unpack(path: &Path, warnings: &mut Vec<String>) -> Result<Scratch, Error> {
    let refused = |cause: String| Error::io("unpack", path, cause);
    let file = File::open(path).map_err(|cause| Error::io("read", path, cause))?;
    let mut archive =
        ZipArchive::new(io::BufReader::new(file)).map_err(|cause| refused(cause.to_string()))?;
    if archive.len() > MOST_FILES {
        return Err(refused(format!("it has more than {MOST_FILES} entries")));
    }
    let mut bytes: u64 = 0;
    for index in 0..archive.len() {
        let entry = archive
            .by_index_raw(index)
            .map_err(|cause| refused(cause.to_string()))?;
        bytes = bytes.saturating_add(entry.size());
    }
    if bytes > MOST_BYTES {
        return Err(refused(
            "it holds more than 1 GiB; unpack it yourself, and give the folder".to_owned(),
        ));
    }

    let scratch =
        Scratch::new_in(&std::env::temp_dir()).map_err(|cause| refused(cause.to_string()))?;
    for index in 0..archive.len() {
        interrupt::check()?;
        let mut entry = archive
            .by_index(index)
            .map_err(|cause| refused(cause.to_string()))?;
        // Windows tools part folders by a backslash.
        let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        if name.starts_with('/') || name.split('/').any(|part| part == "..") {
            return Err(refused(format!(
                "its entry {} would lie outside its folder",
                quote(&name)
            )));
        }
        if entry.is_symlink() {
            warnings.push(format!(
                "{} in the zip is a link, and was left out",
                quote(&name)
            ));
        } else if !name.ends_with('/') && !name.starts_with("__MACOSX/") {
            let size = entry.size();
            write(&scratch.path().join(&name), &mut entry, size)
                .map_err(|cause| refused(format!("{}: {cause}", quote(&name))))?;
        }
    }
    Ok(scratch)
}

/// The stated size was checked against the limit, so the entry must keep to it.
fn write(path: &Path, entry: &mut impl Read, size: u64) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    if io::copy(&mut entry.take(size + 1), &mut File::create(path)?)? > size {
        return Err(io::Error::other("it is larger than it says"));
    }
    Ok(())
}
