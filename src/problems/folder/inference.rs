//! Makes a description for a problem that has none, from its tests, its statement and its validators.

use std::fs;

use super::known::{ReadTest, TestReader};
use super::panel::Panel;
use super::parts::{Parts, TestInput};
use crate::format::{self, Evidence, Inferred};
use crate::model::{Case, Error, digest, interrupt};
use crate::program::remembered;

/// `None` if no description fits. `tests` are those that have been read.
pub fn infer(
    parts: &Parts,
    panel: &Panel,
    tests: &[ReadTest],
    examples: &[&str],
) -> Result<Option<Inferred>, Error> {
    let unread = Vec::from_iter(
        parts
            .tests
            .iter()
            .filter(|own| !own.is_sample && tests.iter().all(|read| read.name != own.name)),
    );
    let work = || {
        let (jury, mut reader) = (panel.jury(), TestReader::new(parts));
        // A validator may crash on an input far beyond its bounds, and that is a refusal too.
        let accepts = |text: &str| jury.objection(&Case::new(text.to_owned())) == Ok(None);
        let inferred = format::infer(Evidence {
            examples,
            statement: parts.statement.as_deref(),
            validator: panel.is_validated.then_some(&accepts),
            others: Some(
                &mut unread
                    .iter()
                    .filter_map(|test| Some(reader.read(test).ok()?.input)),
            ),
        });
        interrupt::check().map(|()| inferred)
    };
    // To ask a validator takes hundreds of runs.
    let Some(validators) = panel.validators_identity()?.filter(|_| panel.is_validated) else {
        return work();
    };
    let stamp = |path: &std::path::Path| {
        fs::metadata(path)
            .ok()
            .map(|own| (own.len(), own.modified().ok()))
    };
    let others = unread.iter().map(|test| match &test.input {
        TestInput::File(path) => (&test.name, stamp(path).map(|(bytes, _)| bytes)),
        _ => (&test.name, None),
    });
    let key = format!(
        "description {:?} {validators} {:?} {:?} {}",
        std::env::current_exe().ok().and_then(|path| stamp(&path)),
        Vec::from_iter(examples.iter().map(digest)),
        Vec::from_iter(others),
        digest(format!(
            "{:?}",
            parts.statement.as_ref().map(|own| &own.sentences)
        )),
    );
    let text = remembered(&key, || serde_json::to_string(&work()?).map_err(Error::new))?;
    serde_json::from_str(&text).or_else(|_| work())
}
