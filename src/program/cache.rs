//! Keeps what compilers make. An entry is used only if every file in it is still as it was built, and so is every header that it read.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use tempfile::TempDir;

use super::source::dependencies;
use super::toolchain::BuildError;
use super::watchdog::{self, Watch};
use crate::model::{Error, atomic, digest};

/// The file in an entry that holds its size, and a hash of the stamps of all that it depends on.
pub const SEAL: &str = "counterspell-seal";
/// A compiler lists here the files that it has read.
pub const DEPENDENCIES: &str = "counterspell.d";
/// Past this many bytes, the entries that have gone unused for longest are removed.
const MOST_BYTES: u64 = 2 << 30;
/// An entry that was used this recently may still be running.
const IN_USE: Duration = Duration::from_secs(15 * 60);

/// A folder of built files.
pub struct Built {
    pub folder: PathBuf,
    /// Holds it when there is no cache to.
    _temporary: Option<Scratch>,
}

/// A temporary folder that goes even if this process is killed.
pub struct Scratch {
    folder: TempDir,
    _watch: Watch,
}

impl Scratch {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new()
            .prefix("counterspell-")
            .tempdir_in(parent)?;
        Ok(Self {
            _watch: watchdog::watch_folder(folder.path()),
            folder,
        })
    }

    /// In the cache if that can be written, so that it can become an entry by being renamed.
    pub fn for_building() -> Result<Self, Error> {
        let in_cache = cache_folder().and_then(|cache| Self::new_in(&cache).ok());
        in_cache
            .map_or_else(|| Self::new_in(&env::temp_dir()), Ok)
            .map_err(|cause| Error::io("build in", &env::temp_dir(), cause))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

pub(super) fn cache_folder() -> Option<PathBuf> {
    let set = |name| {
        env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let shared = || {
        Some(
            set("XDG_CACHE_HOME")
                .or_else(|| Some(set("HOME")?.join(".cache")))?
                .join("counterspell"),
        )
    };
    let folder = std::path::absolute(set("COUNTERSPELL_CACHE").or_else(shared)?).ok()?;
    fs::create_dir_all(&folder).ok().map(|()| folder)
}

/// What tells that a file has changed, without reading it.
fn stamp(name: &Path, file: &fs::Metadata) -> String {
    let changed = (file.ctime(), file.ctime_nsec());
    format!("{name:?} {} {changed:?}", file.len())
}

/// Adds a stamp for each file below `folder`, and returns their bytes.
fn stamp_all(folder: &Path, stamps: &mut Vec<String>) -> io::Result<u64> {
    let mut bytes = 0;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, file) = (entry.file_name(), entry.metadata()?);
        if file.is_dir() {
            bytes += stamp_all(&entry.path(), stamps)?;
        } else if name != SEAL {
            bytes += file.len();
            stamps.push(stamp(name.as_ref(), &file));
        }
    }
    Ok(bytes)
}

fn seal_of(entry: &Path) -> io::Result<String> {
    let mut stamps = Vec::new();
    let bytes = stamp_all(entry, &mut stamps)?;
    let listed = fs::read_to_string(entry.join(DEPENDENCIES)).unwrap_or_default();
    for header in dependencies(&listed).iter().filter(|own| own.is_absolute()) {
        stamps.extend(fs::metadata(header).map(|file| stamp(header, &file)));
    }
    stamps.sort();
    Ok(format!("{bytes} {}", digest(stamps.concat())))
}

fn is_whole(entry: &Path) -> bool {
    fs::read_to_string(entry.join(SEAL))
        .is_ok_and(|stated| seal_of(entry).is_ok_and(|seal| seal == stated))
}

/// Where `key` is kept, or would be.
pub fn home_of(key: &str) -> Option<PathBuf> {
    Some(cache_folder()?.join(&digest(key)[..24]))
}

/// The folder of `key`, if it has been built.
pub fn look_up(key: &str) -> Option<Built> {
    let folder = home_of(key).filter(|home| is_whole(home))?;
    // The time of a folder says when it was last used. A cache that cannot be written needs no such order.
    let _ = fs::File::open(&folder).and_then(|own| own.set_modified(SystemTime::now()));
    Some(Built {
        folder,
        _temporary: None,
    })
}

/// Removes what has gone unused for longest, until no more than `most_bytes` are left.
fn prune(cache: &Path, most_bytes: u64) -> io::Result<()> {
    let mut all = Vec::new();
    for entry in fs::read_dir(cache)?.flatten() {
        let (path, Ok(file)) = (entry.path(), entry.metadata()) else {
            continue;
        };
        // The user may have named a folder that holds other things too.
        let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
        if ![12, 24].contains(&stem.len()) || !stem.iter().all(u8::is_ascii_hexdigit) {
            continue;
        }
        let sealed = fs::read_to_string(path.join(SEAL)).ok();
        let bytes = match sealed.and_then(|seal| seal.split_once(' ')?.0.parse().ok()) {
            Some(bytes) => bytes,
            None if file.is_dir() => stamp_all(&path, &mut Vec::new()).unwrap_or(0),
            None => file.len(),
        };
        all.push((file.modified()?, bytes, path));
    }
    all.sort();
    let mut left: u64 = all.iter().map(|(_, bytes, _)| bytes).sum();
    for (used, bytes, path) in all {
        if left <= most_bytes || used.elapsed().is_ok_and(|age| age < IN_USE) {
            break;
        }
        // Another hunt may be removing it too.
        let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
        left -= bytes;
    }
    Ok(())
}

/// The folder that `build` fills, from the cache if `key` was built before. It appears there only when complete.
pub fn cached(
    key: &str,
    build: impl FnOnce(&Path) -> Result<(), BuildError>,
) -> Result<Built, BuildError> {
    if let Some(built) = look_up(key) {
        return Ok(built);
    }
    let draft = Scratch::for_building()?;
    build(draft.path())?;
    let sealed = seal_of(draft.path()).and_then(|seal| fs::write(draft.path().join(SEAL), seal));
    sealed.map_err(|cause| Error::io("build in", draft.path(), cause))?;
    if let Some(home) = home_of(key) {
        // A cache that cannot be pruned still works.
        let _ = prune(&home.with_file_name(""), MOST_BYTES);
        if home.exists() && !is_whole(&home) {
            // If the damaged entry cannot be removed, the draft is used where it is.
            let _ = fs::remove_dir_all(&home);
        }
        // If another hunt got there first, its build is as good as this one.
        if fs::rename(draft.path(), &home).is_ok() || is_whole(&home) {
            return Ok(Built {
                folder: home,
                _temporary: None,
            });
        }
    }
    Ok(Built {
        folder: draft.path().to_owned(),
        _temporary: Some(draft),
    })
}

/// Puts an input in the cache, so that a suggested command has a file to name.
pub fn keep_input(input: &str) -> Option<PathBuf> {
    let path = cache_folder()?.join(format!("{}.in", &digest(input)[..12]));
    fs::write(&path, input).ok().map(|()| path)
}

/// The text that `make` gives, which depends only on `key`. It is made once, and then kept in the cache.
pub fn remembered(
    key: &str,
    make: impl FnOnce() -> Result<String, Error>,
) -> Result<String, Error> {
    let path = home_of(key).map(|home| home.with_extension("txt"));
    if let Some(text) = path.as_ref().and_then(|path| fs::read_to_string(path).ok()) {
        return Ok(text);
    }
    let text = make()?;
    // Without the cache it is only made again.
    let _ = path.map(|path| atomic::create(&path, text.as_bytes()));
    Ok(text)
}

#[test]
fn pruning_removes_the_oldest_entries_and_nothing_of_the_users() {
    let cache = tempfile::tempdir().unwrap();
    let names = [
        "notes.txt",
        "aaaaaaaaaaaa.in",
        "bbbbbbbbbbbb.in",
        "cccccccccccc.in",
    ];
    for (name, hours) in names.iter().zip([9, 3, 2, 0]) {
        let file = fs::File::create(cache.path().join(name)).unwrap();
        file.set_len(100).unwrap();
        let used = SystemTime::now() - Duration::from_secs(3600 * hours);
        file.set_modified(used).unwrap();
    }
    let kept = |most_bytes| {
        prune(cache.path(), most_bytes).unwrap();
        names.map(|name| cache.path().join(name).exists())
    };
    assert_eq!(kept(250), [true, false, true, true]);
    assert_eq!(kept(0), [true, false, false, true]);
}
