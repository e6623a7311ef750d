//! The files that hold failing inputs. `docs/reference/rust.md` describes them.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::placement::{ALIGNED, Placement};
use super::storage::{from_ron, to_ron};
use crate::base::files::{decode, read_file};
use crate::base::message::{clip, escape};
use crate::base::{Error, atomic, digest};

const FORMAT: u32 = 1;
const OPENING: &str = "// counterspell format ";
/// Starts the comment that shows what stored choices stood for.
const INPUT: &str = "// input: ";
/// Starts the comment that says where the slices lay, unless all were aligned.
const PLACED: &str = "// placed: ";

#[doc(hidden)]
pub struct Stored {
    /// In RON. A file's comments are still there, so that an error names the right line.
    pub text: String,
    /// Whether it is the choices behind an input, and not the input itself.
    pub is_choices: bool,
    /// Whether it once hung or crashed its check.
    pub is_fatal: bool,
    pub placement: Placement,
}

impl Stored {
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let text = decode(bytes)?;
        // A file that someone wrote by hand needs no first line.
        let header = text
            .trim_start()
            .lines()
            .next()
            .and_then(|line| line.strip_prefix(OPENING));
        let words: Vec<&str> = header.unwrap_or("1").split(',').map(str::trim).collect();
        match words[0].parse() {
            Ok(FORMAT) => {}
            Ok(newer) if newer > FORMAT => {
                return Err(Error::new(format!(
                    "its format is {newer}, and this counterspell reads only {FORMAT}; upgrade to read it"
                )));
            }
            _ => return Err(Error::new("its first line has no valid format version")),
        }
        let comments = text
            .trim_start()
            .lines()
            .take_while(|line| line.starts_with("//"));
        let placed = comments.filter_map(|line| line.strip_prefix(PLACED)).last();
        Ok(Self {
            // A comment that someone has written by hand may start like that too.
            placement: placed
                .and_then(|placed| from_ron(placed).ok())
                .unwrap_or(ALIGNED),
            is_choices: words.contains(&"choices"),
            is_fatal: words.contains(&"fatal"),
            text,
        })
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&read_file(path)?)
    }

    /// Whether stored choices stood for another input than the one that is `shown` now.
    pub fn stood_for_other_than(&self, shown: &str) -> bool {
        let noted = self.text.lines().find_map(|line| line.strip_prefix(INPUT));
        // Sets and maps print in any order.
        let sorted = |text: &str| {
            let mut characters: Vec<char> = text.trim_end().chars().collect();
            characters.sort_unstable();
            characters
        };
        self.is_choices && noted.is_some_and(|noted| sorted(noted) != sorted(&one_line(shown)))
    }

    /// Writes a file that is named after the value. `why` and `shown` are for its readers.
    pub fn save(&self, folder: &Path, why: &str, shown: &str) -> Result<PathBuf, Error> {
        let flag = |is_set, word| if is_set { word } else { "" };
        let (choices, fatal) = (
            flag(self.is_choices, ", choices"),
            flag(self.is_fatal, ", fatal"),
        );
        let mut file = format!("{OPENING}{FORMAT}{choices}{fatal}\n// {}\n", one_line(why));
        if self.is_choices {
            file += &format!("{INPUT}{}\n", one_line(shown));
        }
        let placed = match self.placement {
            ALIGNED => String::new(),
            placement => format!("{PLACED}{}\n", to_ron(&placement)?),
        };
        file += &format!("{placed}{}\n", self.text);
        fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, cause))?;
        let path = folder.join(format!(
            "{}.ron",
            &digest(format!("{choices}{fatal}{placed}{}", self.text))[..12]
        ));
        atomic::create(&path, file.as_bytes())?;
        if !Self::read(&path).is_ok_and(|there| there.text.trim_end().ends_with(&self.text)) {
            return Err(Error::io(
                "save to",
                &path,
                "a damaged file has that name; move it away",
            ));
        }
        Ok(path)
    }
}

fn one_line(text: &str) -> String {
    escape(&clip(text, 2000))
        .replace('\n', " ")
        .trim_end()
        .to_owned()
}

/// What `folder` holds, the smallest first; nothing if it does not exist. Hidden files are left out.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = match paths {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
        paths => paths.map_err(|cause| Error::io("list", folder, cause))?,
    };
    paths.retain(|path| {
        !path
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    paths.sort_by_cached_key(|path| (path.metadata().map_or(0, |file| file.len()), path.clone()));
    Ok(paths)
}
