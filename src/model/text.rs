//! Text as people save it: encodings, line ends and invisible characters.

use std::fmt::Write;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use sha2::{Digest, Sha256};

use super::{Error, Illegal, Place, Problem, Reader};

pub const MAX_INPUT: u64 = 16 << 20;

const ZERO_WIDTH: [char; 5] = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'];

fn too_large() -> io::Error {
    io::Error::other("it is larger than 16 MiB")
}

/// Reads a stream, but never much more than the limit.
pub fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_INPUT + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_INPUT { Err(too_large()) } else { Ok(bytes) }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let read = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_INPUT { Err(too_large()) } else { read_limited(file) }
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
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

/// A case, and a note for each caption that was skipped on the way.
pub struct Parsed<C> {
    pub case: C,
    pub notes: Vec<String>,
}

pub fn parse<P: Problem>(problem: &P, bytes: &[u8]) -> Result<Parsed<P::Case>, Illegal> {
    let read = |text: &str| {
        let mut reader = Reader::new(text);
        let case = problem.read(&mut reader)?;
        Ok(Parsed { case, notes: reader.finish()? })
    };
    let text = decode(bytes);
    if text.is_ascii() || !text.contains(ZERO_WIDTH) {
        return read(&text);
    }
    // A zero-width space is usually litter, but may be all that parts two values.
    read(&text.replace(ZERO_WIDTH, "")).or_else(|first| read(&text.replace(ZERO_WIDTH, " ")).or(Err(first)))
}

/// Checks that `bytes` are `exact`, the judge's layout of the same case.
pub fn check_layout(bytes: &[u8], exact: &str) -> Result<(), Illegal> {
    if bytes == exact.as_bytes() {
        return Ok(());
    }
    let common = bytes.iter().zip(exact.bytes()).take_while(|&(&a, b)| a == b).count();
    let name = |rest: &[u8]| match String::from_utf8_lossy(&rest[..rest.len().min(4)]).chars().next() {
        None => "the end of the file".to_owned(),
        Some('\n') => "a line feed".to_owned(),
        Some('\r') => "a carriage return".to_owned(),
        Some(' ') => "a space".to_owned(),
        Some('\t') => "a tab".to_owned(),
        Some('\u{feff}') => "a byte-order mark".to_owned(),
        Some('\u{fffd}') => "a byte that is not UTF-8".to_owned(),
        Some(other) => format!("{other:?}"),
    };
    let place = Place::after(&String::from_utf8_lossy(&bytes[..common]));
    let (wanted, found) = (name(&exact.as_bytes()[common..]), name(&bytes[common..]));
    Err(place.illegal(format!("the judge's layout has {wanted} here, found {found}")))
}

/// Makes a user's text safe to print: control and direction-changing characters become escapes.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let steers = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if steers || (c.is_control() && c != '\n' && c != '\t') {
            safe.extend(c.escape_default())
        } else {
            safe.push(c)
        }
    }
    safe
}

/// At most `most` characters, with an ellipsis if some were cut.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A short, safe excerpt for a message.
pub fn quote(text: &str) -> String {
    format!("`{}`", escape(&clip(text, 40)))
}

/// Appends one line of values, parted by spaces.
pub fn write_row(text: &mut String, values: impl IntoIterator<Item = u8>) {
    for value in values {
        if value >= 100 {
            text.push(char::from(b'0' + value / 100));
        }
        if value >= 10 {
            text.push(char::from(b'0' + value / 10 % 10));
        }
        text.push(char::from(b'0' + value % 10));
        text.push(' ');
    }
    text.pop();
    text.push('\n');
}

/// SHA-256, in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().fold(String::new(), |mut hex, byte| {
        let _ = write!(hex, "{byte:02x}");
        hex
    })
}

/// `3 waves`, `1 wave`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The `.out` or `.ans` beside an input.
pub fn answer_file(input: &Path) -> Option<PathBuf> {
    ["out", "ans"].map(|extension| input.with_extension(extension)).into_iter().find(|file| file.exists())
}
