//! Reads files as people save them, within a limit on their size.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::error::Error;

pub const MAX_INPUT: u64 = 64 << 20;

fn too_large() -> io::Error {
    io::Error::other("it is larger than 64 MiB")
}

/// Reads a stream, but never much more than the limit.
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

/// The text of a file that a person saved, with `\n` for each line end.
#[cfg(feature = "encodings")]
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A short text fits several legacy encodings, and Korean Windows is where most such files come from.
    let encoding = detector.guess(Some(b"kr"), Utf8Detection::Allow);
    Ok(unix_lines(&encoding.decode(bytes).0).into_owned())
}

/// The text of a file that a person saved, with `\n` for each line end.
#[cfg(not(feature = "encodings"))]
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let text = str::from_utf8(bytes).map_err(|cause| {
        Error::new("it is not UTF-8; save it as that, or turn on the feature `encodings`")
            .with_source(cause)
    })?;
    Ok(unix_lines(text.trim_start_matches('\u{feff}')).into_owned())
}

/// `text`, with `\n` for each line end.
pub fn unix_lines(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
