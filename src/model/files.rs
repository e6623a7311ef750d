//! Reads users' files.

use std::path::Path;

use counterspell_check::internal::Error;
pub use counterspell_check::internal::files::*;

/// The text of a source file, an input, an answer or some settings.
pub fn to_text(bytes: &[u8]) -> Result<String, Error> {
    let text = decode(bytes)?;
    if text.contains('\0') {
        return Err(Error::new(
            "it has zero bytes, so it is not text, or is UTF-16 without a byte-order mark; save it as UTF-8",
        ));
    }
    Ok(text)
}

pub fn read_text(path: &Path) -> Result<String, Error> {
    to_text(&read_file(path)?).map_err(|cause| Error::io("read", path, cause))
}
