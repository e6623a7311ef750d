//! The system calls that start and wait for programs, and all of the runner's `unsafe`.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{self, Resource, Rlimit, WaitOptions};

/// `ru_maxrss` units in a kilobyte.
pub const RSS_PER_KB: u64 = if cfg!(target_os = "macos") { 1024 } else { 1 };

/// A file with no name, for a program's input or output. Unlike a pipe, it never blocks either side.
pub fn stream_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(memory) = rustix::fs::memfd_create("counterspell", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(memory.into());
    }
    tempfile::tempfile()
}

/// Makes this process the parent of its descendants' orphans, so that they can be found and reaped.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

fn limit(resource: Resource, wanted: u64) {
    let maximum = process::getrlimit(resource).maximum;
    let _ = process::setrlimit(
        resource,
        Rlimit {
            current: Some(wanted.min(maximum.unwrap_or(u64::MAX))),
            maximum,
        },
    );
}

/// Each thread may have several hosts, and each host several files, which is more than a shell's usual limit allows.
pub fn allow_many_files() {
    let current = process::getrlimit(Resource::Nofile).current;
    limit(Resource::Nofile, current.unwrap_or(u64::MAX).max(10_240));
}

/// Starts a host in a session of its own, with `channels` left open and the limits that its runs inherit.
pub fn as_host(command: &mut Command, channels: Vec<OwnedFd>, stack: u64, largest_file: u64) {
    let prepare = move || {
        process::setsid()?;
        adopt_orphans();
        limit(Resource::Stack, stack);
        limit(Resource::Fsize, largest_file);
        // Linux gives a crash to a handler such as apport whatever the limit, unless that is just 1.
        limit(Resource::Core, 1);
        Ok(channels
            .iter()
            .try_for_each(|channel| fcntl_setfd(channel, FdFlags::empty()))?)
    };
    // SAFETY: between fork and exec, `prepare` makes only system calls; it neither allocates nor locks.
    unsafe { command.pre_exec(prepare) };
}

/// Gives a process the same addresses each time, where the system allows that.
pub fn with_fixed_addresses(command: &mut Command) {
    let prepare = || {
        #[cfg(target_os = "linux")]
        // SAFETY: this only sets a flag of the calling process.
        unsafe {
            libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong)
        };
        Ok(())
    };
    // SAFETY: as in `as_host`.
    unsafe { command.pre_exec(prepare) };
}

/// The most stack that this system lets a process have, in megabytes.
pub fn largest_stack() -> u64 {
    process::getrlimit(Resource::Stack)
        .maximum
        .unwrap_or(u64::MAX)
        >> 20
}

/// Lets all other work go first.
pub fn lower_priority() {
    let _ = process::nice(19);
}

/// Keeps the terminal's signals from a process.
pub fn in_own_session(command: &mut Command) {
    // SAFETY: as in `as_host`.
    unsafe { command.pre_exec(|| Ok(process::setsid().map(drop)?)) };
}

/// Starts a run in a group of its own. The CPU limit ends it even if nobody is left to.
pub fn as_run(command: &mut Command, backstop_seconds: u64) {
    let prepare = move || {
        limit(Resource::Cpu, backstop_seconds);
        Ok(())
    };
    // SAFETY: as in `as_host`.
    unsafe { command.process_group(0).pre_exec(prepare) };
}

/// Takes over a channel that [`as_host`] left open, and keeps it from this process's children.
pub fn inherited_channel(fd: RawFd) -> io::Result<File> {
    // SAFETY: this only asks whether the descriptor is open.
    if fd < 3 || unsafe { libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC) } < 0 {
        return Err(io::Error::other("no such channel"));
    }
    // SAFETY: it is open, and the launcher calls this before it opens anything, so nothing else owns it.
    Ok(unsafe { File::from_raw_fd(fd) })
}

/// Waits for a child: its status, its CPU time in microseconds, and its peak memory.
pub fn wait_with_usage(pid: u32) -> io::Result<[i64; 3]> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is a value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    if unsafe { libc::wait4(pid as i32, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let micros = |time: libc::timeval| {
        Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000).as_micros() as i64
    };
    Ok([
        status.into(),
        micros(usage.ru_utime) + micros(usage.ru_stime),
        usage.ru_maxrss as u64 as i64,
    ])
}

pub fn has_children() -> bool {
    process::wait(WaitOptions::NOHANG).is_ok()
}

/// Whether `channel` has something to read, or was closed, within `patience`.
pub fn is_readable(channel: impl AsFd, patience: Duration) -> bool {
    let timeout = Timespec::try_from(patience).ok();
    poll(
        &mut [PollFd::new(&channel, PollFlags::IN)],
        timeout.as_ref(),
    )
    .is_ok_and(|ready| ready > 0)
}

pub fn signal_name(signal: i32) -> String {
    let known = [
        (
            libc::SIGSEGV,
            "SIGSEGV (a bad memory access, or a stack overflow)",
        ),
        (
            libc::SIGABRT,
            "SIGABRT (an abort, a failed assertion or an uncaught exception)",
        ),
        (libc::SIGFPE, "SIGFPE (a division by zero)"),
        (libc::SIGBUS, "SIGBUS (a bad memory access)"),
        (
            libc::SIGILL,
            "SIGILL (an illegal instruction, often a missing return)",
        ),
        (libc::SIGKILL, "SIGKILL"),
        (libc::SIGTERM, "SIGTERM"),
    ];
    known
        .iter()
        .find(|(number, _)| *number == signal)
        .map_or_else(
            || format!("signal {signal}"),
            |(_, name)| (*name).to_owned(),
        )
}

pub fn is_file_size_signal(signal: i32) -> bool {
    signal == libc::SIGXFSZ
}

/// Whether this process was started with `signal` ignored, as by `nohup`.
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` holds only integers and nullable pointers, for which zero is a value.
    let mut action: libc::sigaction = unsafe { std::mem::zeroed() };
    // SAFETY: with no new action, this only writes the current one to a live local.
    let asked = unsafe { libc::sigaction(signal, std::ptr::null(), &mut action) };
    asked == 0 && action.sa_sigaction == libc::SIG_IGN
}
