//! The last resort, for a process that cannot go on: one test runs again by itself, with its checks isolated.

use std::env;
use std::io::{self, Write};

use super::messages::this_test_alone;
use super::signals::within_seconds;
use crate::base::files::read_file;
use crate::check::guided::GUIDED;
use crate::check::runner::Request;

/// Holds the path of a file with a check's turn, and the request that it was running.
const SUSPECT: &str = "COUNTERSPELL_SUSPECT";

pub fn is_rerun() -> bool {
    env::var_os(SUSPECT).is_some()
}

/// What the check with this turn was running when the earlier process gave up.
pub fn suspect(turn: usize) -> Option<Request> {
    let bytes = read_file(env::var_os(SUSPECT)?.as_ref()).ok()?;
    let (its_turn, request): (usize, Option<Request>) = ron::de::from_bytes(&bytes).ok()?;
    request.filter(|_| its_turn == turn)
}

/// Says whether the test has passed. It prints where this process does.
pub fn rerun(
    test: &str,
    turn: usize,
    seed: u64,
    request: impl FnOnce() -> Option<Request>,
) -> io::Result<bool> {
    let start = || {
        let mut file = tempfile::NamedTempFile::new()?;
        let text = ron::to_string(&(turn, request())).map_err(io::Error::other)?;
        file.write_all(text.as_bytes())?;
        let process = this_test_alone(test)?
            .env(SUSPECT, file.path())
            .env("COUNTERSPELL_ISOLATE", "1")
            .env("COUNTERSPELL_SEED", seed.to_string())
            .env_remove(GUIDED)
            .spawn()?;
        io::Result::Ok((process, file))
    };
    let (mut process, _file) = within_seconds(start)?;
    Ok(process.wait()?.success())
}
