//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::base::Error;
use crate::base::files::folder_of;

/// Creates `path`. A file that is there already is left as it is.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if path.exists() {
        return Ok(());
    }
    #[cfg(target_os = "linux")]
    if link_unnamed(path, bytes).is_ok() {
        return Ok(());
    }
    match draft(path, bytes).and_then(|draft| Ok(draft.persist_noclobber(path)?)) {
        Err(cause) if cause.kind() != ErrorKind::AlreadyExists => {
            Err(Error::io("write", path, cause))
        }
        _ => Ok(()),
    }
}

/// Creates `path`, or replaces it.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    // Renaming over a link or a device, such as /dev/stdout, would replace that and not what it leads to.
    let target = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let written = if target
        .symlink_metadata()
        .is_ok_and(|there| !there.is_file())
    {
        std::fs::write(path, bytes)
    } else {
        draft(target, bytes).and_then(|draft| Ok(draft.persist(target).map(drop)?))
    };
    written.map_err(|cause| Error::io("write", path, cause))
}

fn fill(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // Opened by hand, since `tempfile` would make it private to this user.
    let draft = tempfile::Builder::new().make_in(folder_of(path), |name| File::create_new(name))?;
    fill(draft.as_file(), bytes)?;
    Ok(draft)
}

/// The file has no name until it is complete, so even a kill leaves nothing behind.
#[cfg(target_os = "linux")]
fn link_unnamed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = File::from(open(folder_of(path), flags, Mode::from_raw_mode(0o666))?);
    fill(&file, bytes)?;
    Ok(linkat(
        CWD,
        format!("/proc/self/fd/{}", file.as_raw_fd()),
        CWD,
        path,
        AtFlags::SYMLINK_FOLLOW,
    )?)
}
