//! Writes an export, all or nothing, and never over a file that it did not write itself.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::files::Files;
use super::manifest::{self, Manifest};
use super::staging::{self, Staging};
use crate::model::files::{folder_of, read_file, read_limited};
use crate::model::{Error, digest};

pub struct Destination<'a> {
    pub path: &'a Path,
    pub force: bool,
}

fn is_script(text: &str) -> bool {
    text.starts_with("#!/bin/sh")
}

impl Destination<'_> {
    fn is_zip(&self) -> bool {
        self.path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
    }

    fn refuse(&self, cause: impl std::fmt::Display) -> Error {
        Error::io("export to", self.path, cause.to_string())
    }

    /// Whether a zip holds nothing but what its manifest lists, unchanged. `None` if it has no manifest.
    fn is_untouched_zip(&self) -> Option<bool> {
        let mut zip = ZipArchive::new(File::open(self.path).ok()?).ok()?;
        let entries = zip.len();
        let mut read = |name: &str| read_limited(zip.by_name(name).ok()?).ok();
        let earlier = manifest::NAMES
            .into_iter()
            .find_map(|name| Manifest::parse(&read(name)?))?;
        let kept = earlier
            .files
            .iter()
            .filter(|(name, hash)| read(name).is_some_and(|bytes| digest(bytes) == **hash));
        Some(kept.count() + 1 == entries)
    }

    /// Removes the hidden folders of exports that were killed here.
    pub fn clear_leftovers(&self) {
        staging::clear_leftovers(self.path);
        staging::clear_leftovers(folder_of(self.path));
    }

    /// The files of an earlier export that may be removed. Fails if the destination must not be written.
    pub fn replaceable(&self) -> Result<Vec<String>, Error> {
        if !self.path.exists() {
            return Ok(Vec::new());
        }
        if self.is_zip() {
            return match (self.force, self.is_untouched_zip()) {
                (false, _) => Err(self.refuse("it exists; --force replaces an earlier export")),
                (true, None) => {
                    Err(self.refuse("it is not an earlier export, so even --force leaves it alone"))
                }
                (true, Some(false)) => Err(self.refuse(
                    "files in it were added or edited since it was exported; move it first",
                )),
                (true, Some(true)) => Ok(Vec::new()),
            };
        }
        if fs::read_dir(self.path)
            .map_err(|cause| self.refuse(cause))?
            .next()
            .is_some()
            && !self.force
        {
            return Err(self.refuse(
                "it has files in it; --force replaces an earlier export and keeps everything else",
            ));
        }
        let read = |name| {
            Some((
                name,
                Manifest::parse(&read_file(&self.path.join(name)).ok()?)?,
            ))
        };
        let Some((own_name, earlier)) = manifest::NAMES.into_iter().find_map(read) else {
            return Ok(Vec::new());
        };
        // A file that was edited since is the user's now.
        let untouched = |(name, hash): &(String, String)| {
            fs::read(self.path.join(name)).is_ok_and(|bytes| digest(bytes) == *hash)
        };
        Ok(earlier
            .files
            .into_iter()
            .filter(untouched)
            .map(|(name, _)| name)
            .chain([own_name.to_owned()])
            .collect())
    }

    pub fn write(&self, files: &Files) -> Result<(), Error> {
        let old = self.replaceable()?;
        let parent = folder_of(self.path);
        fs::create_dir_all(parent).map_err(|cause| self.refuse(cause))?;
        if self.is_zip() {
            return self.write_zip(files).map_err(|cause| self.refuse(cause));
        }
        if let Some(name) = files
            .keys()
            .find(|name| !old.contains(name) && self.path.join(name).symlink_metadata().is_ok())
        {
            return Err(self.refuse(format!(
                "{name} is in the way, and is not as an earlier export left it; move it first"
            )));
        }
        self.swap_in(
            files,
            &old,
            if self.path.exists() {
                self.path
            } else {
                parent
            },
        )
        .map_err(|cause| self.refuse(cause))
    }

    fn write_zip(&self, files: &Files) -> io::Result<()> {
        // Renaming over a link would replace that and not what it leads to.
        let target = self
            .path
            .canonicalize()
            .unwrap_or_else(|_| self.path.to_owned());
        let staging = Staging::new_in(folder_of(&target))?;
        let draft = staging.path().join("new.zip");
        zip_into(File::create(&draft)?, files)?.sync_all()?;
        fs::rename(draft, target)
    }

    /// Everything is written beside its place first, so that what is left to do is only renames, which can be undone.
    fn swap_in(&self, files: &Files, old: &[String], workplace: &Path) -> io::Result<()> {
        let staging = Staging::new_in(workplace)?;
        let (fresh, retired) = (staging.path().join("new"), staging.path().join("old"));
        for (name, text) in files {
            let (path, text) = (fresh.join(name), &*text.read().map_err(io::Error::other)?);
            fs::create_dir_all(folder_of(&path))?;
            fs::write(&path, text)?;
            if is_script(text) {
                fs::set_permissions(&path, Permissions::from_mode(0o755))?;
            }
        }
        if !self.path.exists() {
            return fs::rename(fresh, self.path);
        }
        let out = old
            .iter()
            .map(|name| (self.path.join(name), retired.join(name)));
        // The old manifest leaves last and the new one comes first, so after a kill every file is still listed in one.
        let mut names: Vec<&String> = files.keys().collect();
        names.sort_by_key(|name| !manifest::NAMES.contains(&name.as_str()));
        let moves: Vec<(PathBuf, PathBuf)> = out
            .chain(
                names
                    .into_iter()
                    .map(|name| (fresh.join(name), self.path.join(name))),
            )
            .collect();
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(cause) =
                fs::create_dir_all(folder_of(to)).and_then(|()| fs::rename(from, to))
            {
                for (from, to) in moves[..done].iter().rev() {
                    drop(fs::rename(to, from));
                }
                return Err(cause);
            }
        }
        for folder in old
            .iter()
            .flat_map(|name| Path::new(name).ancestors().skip(1))
            .filter(|folder| *folder != Path::new(""))
        {
            // Succeeds only where nothing is left.
            let _ = fs::remove_dir(self.path.join(folder));
        }
        Ok(())
    }
}

fn zip_into(file: File, files: &Files) -> io::Result<File> {
    let mut zip = ZipWriter::new(file);
    for (name, text) in files {
        let text = &*text.read().map_err(io::Error::other)?;
        let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::DEFAULT);
        zip.start_file(
            name,
            options.unix_permissions(if is_script(text) { 0o755 } else { 0o644 }),
        )?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?)
}
