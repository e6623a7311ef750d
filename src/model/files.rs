//! Reads files as people save them, within a limit on their size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::error::Error;

pub const MAX_INPUT: u64 = 64 << 20;

fn too_large() -> io::Error {
    io::Error::other("it is larger than 64 MiB")
}

/// Reads a stream, but never much more than the limit.
#[cfg(feature = "cli")]
pub fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    read_expecting(source, 0)
}

/// With room for `length` bytes from the start, one read is enough.
fn read_expecting(source: impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length + 1);
    source.take(MAX_INPUT + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_INPUT {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let read = || {
        let file = File::open(path)?;
        match file.metadata()?.len() {
            length @ ..=MAX_INPUT => read_expecting(file, length as usize),
            _ => Err(too_large()),
        }
    };
    read().map_err(|cause| Error::io("read", path, cause))
}

/// UTF-8, UTF-16 or CP949, with any line ends, as UTF-8 with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let guess: &'static Encoding = match bytes {
        [1..=0xfd, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=0xfd, 0, _, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => EUC_KR,
    };
    // A byte-order mark overrules the guess.
    let text = guess.decode(bytes).0;
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
