//! The host for fresh processes: this binary, started again with a command as its arguments.
//!
//! A child's peak memory includes that of the process it was forked from, so runs are forked from this
//! small one and not from the hunt.

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::process::Command;

use super::host_process::SETTING;
use super::unix;

/// The first argument that turns this binary into a launcher.
pub const FLAG: &str = "--launch-for-host";

pub fn serve() -> io::Result<()> {
    let setting = env::var(SETTING).map_err(io::Error::other)?;
    let numbers: Vec<i32> = setting.split(' ').flat_map(str::parse).collect();
    let arguments: Vec<_> = env::args_os().skip(2).collect();
    let (&[requests, replies, seconds], [program, arguments @ ..]) = (&numbers[..], &arguments[..])
    else {
        return Err(io::Error::other("the launcher is not for direct use"));
    };
    let (requests, mut replies) = (
        unix::inherited_channel(requests)?,
        unix::inherited_channel(replies)?,
    );
    let mut reply = |numbers: &[i64]| {
        replies.write_all(
            &numbers
                .iter()
                .flat_map(|n| n.to_ne_bytes())
                .collect::<Vec<_>>(),
        )
    };

    for request in BufReader::new(requests).lines() {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .args(request?.split_whitespace())
            .env_remove(SETTING);
        unix::as_run(&mut command, seconds as u64);
        match command.spawn().map(|child| child.id()) {
            Ok(pid) => {
                reply(&[pid.into()])?;
                let [status, micros, memory] = unix::wait_with_usage(pid)?;
                super::processes::kill_group(pid);
                reply(&[status, micros, memory, unix::has_children().into()])?;
            }
            Err(cause) => reply(&[-i64::from(cause.raw_os_error().unwrap_or(1))])?,
        }
    }
    Ok(())
}
