//! Takes a problem's samples, limits and way of comparing from its statement.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::parts::{Parts, StoredTest};
use crate::model::Error;
use crate::model::files::{read_text, to_text};
use crate::statement::{MOST_BYTES, Statement};

fn read(path: &Path) -> Result<Statement, Error> {
    let refused = |cause: Error| Error::io("read the statement", path, cause);
    if path
        .extension()
        .is_some_and(|own| own.eq_ignore_ascii_case("pdf"))
    {
        return Err(refused(Error::new(
            "it is a PDF; paste its text into a file",
        )));
    }
    if path != Path::new("-") {
        return Statement::read(&read_text(path)?).map_err(refused);
    }
    let mut bytes = Vec::new();
    io::stdin()
        .take(MOST_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| refused(Error::new(cause)))?;
    to_text(&bytes)
        .and_then(|text| Statement::read(&text))
        .map_err(refused)
}

/// A package and a `problem.toml` have their own settings, and may have a statement in any language or form.
pub fn add_if_readable(parts: &mut Parts, path: &Path) {
    parts.statement = parts
        .statement
        .take()
        .or_else(|| read(path).ok().map(Arc::new));
}

pub fn put_into(parts: &mut Parts, path: &Path) -> Result<(), Error> {
    let statement = read(path)?;
    let mut taken = Vec::new();
    if !parts.is_package() {
        let place = parts.tests.iter().take_while(|test| test.is_sample).count();
        parts.tests.splice(
            place..place,
            StoredTest::samples_in(&path.display().to_string(), statement.samples.clone()),
        );
        if let Some(time) = statement.time.filter(|_| !parts.limits.is_time_stated) {
            (parts.limits.time, parts.limits.is_time_stated) = (time, true);
            parts.limits.megabytes = statement.megabytes.unwrap_or(parts.limits.megabytes);
            taken.push(format!(
                "{} s and {} MB",
                time.as_secs_f64(),
                parts.limits.megabytes
            ));
        }
    }
    if !parts.is_package() && parts.checker.is_none() {
        let rules = &mut parts.comparison;
        if let Some(tolerance) = statement.tolerance.filter(|_| rules.tolerance().is_none()) {
            *rules = rules.within(Some(tolerance));
            taken.push(format!("a tolerance of {tolerance:e}"));
        }
        rules.ignores_case |= statement.ignores_case;
        rules.verdicts_only |= statement.has_several_answers;
        taken.extend(statement.ignores_case.then(|| "any letter case".to_owned()));
        taken.extend(
            statement
                .has_several_answers
                .then(|| "several right answers".to_owned()),
        );
    }
    if !taken.is_empty() {
        parts
            .warnings
            .push(format!("the statement allows {}", taken.join(", ")));
    }
    if statement.lost_exponents {
        parts
            .warnings
            .push("pasting drops exponents, so a bound such as 105 was read as 10^5; check for other powers, such as 260 for 2^60".to_owned());
    }
    parts.statement = Some(Arc::new(statement));
    Ok(())
}
