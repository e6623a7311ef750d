//! `--html FILE`.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::model::files::read_file;
use crate::model::{Error, atomic};
use crate::report::html;

/// Refuses a file that holds anything but a page of ours: one slip of the tab key would cost the user their program.
pub fn parser() -> impl TypedValueParser<Value = PathBuf> {
    let is_page = |bytes: Vec<u8>| {
        bytes.is_empty()
            || String::from_utf8_lossy(&bytes).contains("<title>counterspell</title>\n<style>")
    };
    PathBufValueParser::new().try_map(move |path| {
        match !path.is_file() || read_file(&path).is_ok_and(is_page) {
            true => Ok(path),
            false => Err("that file exists and is not an earlier page, so it is left as it is"),
        }
    })
}

pub fn write(path: &Path, page: &html::Page) -> Result<(), Error> {
    atomic::replace(path, html::render(page)?.as_bytes())
}
