//! From a case's text to the case, and the judge's exact layout of it.

use counterspell_check::internal::catch_panic;

use super::case::Case;
use super::files::unix_lines;
use super::illegal::{Illegal, Place};
use super::problem::Problem;
use super::reader::Reader;
use super::source::Source;
use super::verdict::same_tokens;

const ZERO_WIDTH: [char; 5] = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'];

/// A case, and a note for each caption that was skipped on the way.
pub struct Parsed<C> {
    pub case: C,
    pub notes: Vec<String>,
}

type Read<'r, C> = &'r dyn Fn(&mut Reader) -> Result<C, Illegal>;

pub fn parse(source: &dyn Source, text: &str) -> Result<Parsed<Case>, Illegal> {
    parse_by(text, &|input| source.read(input), &|case| {
        case.text().to_owned()
    })
}

/// The same, but a guess at the format counts as a rule.
pub fn parse_strictly(source: &dyn Source, text: &str) -> Result<Parsed<Case>, Illegal> {
    parse_by(text, &|input| source.read_strictly(input), &|case| {
        case.text().to_owned()
    })
}

/// The same for a library user's own type of case.
pub fn parse_typed<P: Problem>(problem: &P, text: &str) -> Result<Parsed<P::Case>, Illegal> {
    parse_by(text, &|input| problem.read(input), &|case| {
        problem.write(case)
    })
}

fn parse_by<C>(
    text: &str,
    read_case: Read<C>,
    write: &dyn Fn(&C) -> String,
) -> Result<Parsed<C>, Illegal> {
    let read = |text: &str| {
        let mut reader = Reader::new(text);
        let case = read_case(&mut reader);
        // A first line such as `push 300` looks like a caption. It is data if the case that has it is written with it.
        if reader.has_skipped_a_caption()
            && let Some(case) = read_every_line(read_case, text)
            && same_tokens(&write(&case), text)
        {
            return Ok(Parsed {
                case,
                notes: Vec::new(),
            });
        }
        Ok(Parsed {
            case: case?,
            notes: reader.finish()?,
        })
    };
    let text = unix_lines(text);
    if text.is_ascii() || !text.contains(ZERO_WIDTH) {
        return read(&text);
    }
    // A zero-width space is usually litter, but may be all that parts two values.
    read(&text.replace(ZERO_WIDTH, ""))
        .or_else(|first| read(&text.replace(ZERO_WIDTH, " ")).or(Err(first)))
}

/// The case, if `text` is one when no line is taken for a caption.
fn read_every_line<C>(read_case: Read<C>, text: &str) -> Option<C> {
    let mut reader = Reader::without_captions(text);
    // The reader may be a user's, which has never been given a caption.
    let case = catch_panic(|| read_case(&mut reader)).ok()?.ok()?;
    reader.finish().ok().map(|_| case)
}

/// Checks that `bytes` are `exact`, the judge's layout of the same case.
pub fn check_layout(bytes: &[u8], exact: &str) -> Result<(), Illegal> {
    if bytes == exact.as_bytes() {
        return Ok(());
    }
    let common = bytes
        .iter()
        .zip(exact.bytes())
        .take_while(|&(&a, b)| a == b)
        .count();
    let name = |rest: &[u8]| match String::from_utf8_lossy(&rest[..rest.len().min(4)])
        .chars()
        .next()
    {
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
    Err(place.illegal(format!(
        "the judge's layout has {wanted} here, found {found}"
    )))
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
