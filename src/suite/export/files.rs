//! An export's files, before they are written.

use std::collections::BTreeMap;

use crate::model::Judging;
use crate::program::Caps;
use crate::suite::spool::Spooled;

/// Texts by their path below the destination, with `/` between folders.
pub type Files = BTreeMap<String, Spooled>;

/// A quoted string that YAML reads back as it is.
pub fn yaml(text: &str) -> Result<String, crate::model::Error> {
    let document = serde_saphyr::to_string(&serde_saphyr::DoubleQuoted(text))
        .map_err(crate::model::Error::new)?;
    Ok(document.trim_end().to_owned())
}

/// The megabytes of output that a judge must allow, if that is more than its `usual` limit.
pub fn output_limit(files: &Files, judging: &Judging, usual: usize) -> Option<usize> {
    let answers = files
        .iter()
        .filter(|(path, _)| path.ends_with(".ans") || path.ends_with(".out"));
    // A right output may have other spacing. With a checker or a tolerance, it may be longer altogether.
    let needed = match judging {
        Judging::Tokens => {
            2 * answers
                .map(|(_, answer)| answer.len())
                .max()?
                .div_ceil(1 << 20)
                + 1
        }
        _ => (Caps::MOST_OUTPUT >> 20) as usize,
    };
    (needed > usual).then_some(needed)
}
