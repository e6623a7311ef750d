//! Runs the tests of one binary, one at a time, and says what came of those that have checks.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use counterspell_check::internal::{GUIDED, tests_of};

use super::session::Session;
use super::workers::{self, Ending};
use crate::cli::console;
use crate::model::Error;
use crate::model::message::escape;
use crate::report::style::{BAD, GOOD, grouped, paint};

pub const FLAG: &str = "--run-tests-of";

pub fn run_tests(session: &Session, binary: &Path, filter: &[OsString]) -> Result<(), Error> {
    let failed = |cause| Error::io("run", binary, cause);
    // Only a binary that links the library names its variable. The tests of any other need not run.
    let bytes = std::fs::read(binary).map_err(failed)?;
    if !bytes
        .windows(GUIDED.len())
        .any(|window| window == GUIDED.as_bytes())
    {
        return Ok(());
    }
    let filter: Vec<&OsStr> = filter.iter().map(OsString::as_os_str).collect();
    for test in tests_of(binary, &filter).map_err(failed)? {
        let text = match workers::search(session, binary, &test).map_err(failed)? {
            Ending::HasNoCheck => continue,
            Ending::Passed { cases, edges } => {
                session.add_result(true)?;
                let (cases, edges) = (grouped(cases), grouped(edges as u64));
                format!(
                    "{}      {}: {cases} cases, {edges} edges\n",
                    paint(GOOD, "ok"),
                    escape(&test)
                )
            }
            Ending::Failed(last_words) => {
                session.add_result(false)?;
                format!(
                    "{}  {}\n{}\n\n",
                    paint(BAD, "FAILED"),
                    escape(&test),
                    escape(last_words.trim())
                )
            }
        };
        console::print(&text)?;
    }
    Ok(())
}
