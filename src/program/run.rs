//! One run of a program: what it is given and allowed, and what came of it.

use std::time::Duration;

use super::{stderr, unix};
use crate::model::Verdict;

/// What a run may use.
#[derive(Clone, Copy, Debug)]
pub struct Caps {
    pub cpu: Duration,
    pub megabytes: u64,
    pub output: u64,
}

impl Caps {
    pub const MOST_OUTPUT: u64 = 64 << 20;

    pub fn new(cpu: Duration, megabytes: u64) -> Self {
        Self {
            cpu,
            megabytes,
            output: Self::MOST_OUTPUT,
        }
    }

    /// With room for the only right answer many times over, and no more.
    pub fn for_answer(self, expected: &str) -> Self {
        Self {
            output: Self::MOST_OUTPUT.min((1 << 20) + 4 * expected.len() as u64),
            ..self
        }
    }

    /// How long a program may sleep or block in all.
    pub fn longest_wait(self) -> Duration {
        self.cpu
            .saturating_mul(2)
            .saturating_add(self.cpu.min(Duration::from_secs(1)))
    }
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub input: &'a str,
    /// Parted by spaces.
    pub arguments: &'a str,
    /// Put in the run's folder first.
    pub files: &'a [(&'a str, &'a str)],
    /// A file to read from that folder afterwards.
    pub feedback: Option<&'a str>,
    pub caps: Caps,
}

impl<'a> Job<'a> {
    pub fn new(input: &'a str, caps: Caps) -> Self {
        Self {
            input,
            arguments: "",
            files: &[],
            feedback: None,
            caps,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    /// It broke a limit.
    Stopped(Verdict),
    /// It was stopped while it waited for something, and not while it worked.
    Stalled,
}

impl End {
    pub const ABORTED: Self = Self::Signalled(libc::SIGABRT);

    pub fn is_success(self) -> bool {
        self == Self::Exited(0)
    }

    pub fn is_by_limit(self) -> bool {
        matches!(self, Self::Stopped(_) | Self::Stalled)
    }
}

#[derive(Clone, Debug)]
pub struct Run {
    pub end: End,
    pub stdout: String,
    /// Only its end.
    pub stderr: String,
    pub cpu: Duration,
    pub wall: Duration,
    pub kilobytes: u64,
    pub read_input: bool,
    /// How far into its standard input it got, with what it has buffered.
    pub bytes_read: u64,
    pub feedback: Option<String>,
    /// What a traced build recorded.
    pub trace: Vec<u8>,
}

impl Run {
    /// How the run failed, whatever it printed.
    pub fn failure(&self) -> Option<Verdict> {
        match self.end {
            End::Exited(0) => None,
            End::Stopped(verdict) => Some(verdict),
            End::Stalled => Some(Verdict::TimeLimit),
            _ if stderr::ran_out_of_memory(&self.stderr) => Some(Verdict::MemoryLimit),
            _ => Some(Verdict::RuntimeError),
        }
    }

    /// Whether it ended by itself, with a signal or an exit code other than 0.
    pub fn crashed(&self) -> bool {
        !self.end.is_success() && !self.end.is_by_limit()
    }

    /// Whether a thread died of an exception, which leaves the exit code at 0.
    pub fn lost_a_thread(&self) -> bool {
        stderr::lost_a_thread(&self.stderr)
    }

    pub fn overflowed_its_stack(&self) -> bool {
        stderr::is_stack_overflow(&self.stderr)
    }

    /// Whether it crashed for want of a package, a class or a runtime.
    pub fn blames_the_set_up(&self) -> bool {
        self.crashed() && stderr::missing_from_set_up(&self.stderr).is_some()
    }

    pub fn misses_a_file(&self) -> bool {
        stderr::misses_a_file(&self.stderr)
    }

    /// Where it crashed: a line of `file`, or failing that how it ended.
    pub fn crash_site(&self, file: Option<&str>) -> String {
        file.and_then(|file| stderr::crash_site(&self.stderr, file))
            .unwrap_or_else(|| format!("{:?}", self.end))
    }

    /// How it ended, and its last words.
    pub fn account(&self, caps: Caps) -> String {
        let ending = match self.end {
            End::Exited(0) if self.lost_a_thread() => {
                "an exception ended one of its threads".to_owned()
            }
            End::Exited(code) => format!("exit code {code}"),
            End::Signalled(signal) => format!("killed by {}", unix::signal_name(signal)),
            End::Stopped(Verdict::MemoryLimit) => {
                format!("it used more than {} MB", caps.megabytes)
            }
            End::Stopped(Verdict::OutputLimit) => "it printed far more than any answer".to_owned(),
            End::Stopped(_) => format!(
                "it used more than {:.1} s of CPU time",
                caps.cpu.as_secs_f64()
            ),
            End::Stalled => format!(
                "it was still waiting after {:.1} s",
                self.wall.as_secs_f64()
            ),
        };
        [ending]
            .into_iter()
            .chain(self.last_words())
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn last_words(&self) -> Vec<String> {
        stderr::last_words(&self.stderr)
    }
}
