//! What a check and its child process say to each other. On their socket, each message is one line of RON.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::process::Command;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::check::fault::{Outcome, Side, Symptom};

/// Holds the turn of the check that the child serves, a space, and the test's name.
pub const SERVES: &str = "COUNTERSPELL_SERVES";

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ready,
    Calling(Side),
    /// With the CPU time that it took.
    Done(Outcome, Duration),
    /// The child has given up on the running call, and ends.
    Stuck(Symptom),
    Refused(String),
}

/// The test binary again, asked for just this test.
pub fn this_test_alone(test: &str) -> std::io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["--exact", "--nocapture", "--include-ignored", "--", test]);
    crate::base::trace_only_caught_panics(&mut command);
    Ok(command)
}

pub fn send(mut socket: &UnixStream, message: &impl Serialize) -> bool {
    ron::to_string(message).is_ok_and(|line| socket.write_all((line + "\n").as_bytes()).is_ok())
}

pub fn receive<T: DeserializeOwned>(socket: &mut BufReader<UnixStream>) -> Option<T> {
    let mut line = String::new();
    socket.read_line(&mut line).ok()?;
    ron::from_str(&line).ok()
}
