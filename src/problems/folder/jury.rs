//! The programs that a problem folder brings: reference, validator, generator and checker.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::contest::Limits;
use crate::model::message::clip;
use crate::model::{Error, ErrorKind, Verdict};
use crate::program::{Caps, End, Job, Mode, Options, Program, Run, keep_input};

/// They are trusted, not timed: each gets twice what a judge would allow it, and at least this.
const PATIENCE: Duration = Duration::from_secs(10);
const SHOWN_INPUT: usize = 2000;

pub struct JuryProgram {
    role: &'static str,
    pub path: PathBuf,
    limits: Limits,
    /// Built when first needed, so that `validate` compiles no reference.
    program: OnceLock<Result<Program, Error>>,
    slowest_millis: AtomicU64,
}

impl JuryProgram {
    pub fn new(role: &'static str, path: PathBuf, limits: Limits) -> Self {
        Self {
            role,
            path,
            limits,
            program: OnceLock::new(),
            slowest_millis: AtomicU64::new(0),
        }
    }

    /// The most CPU time that a run has taken so far.
    pub fn slowest(&self) -> Duration {
        Duration::from_millis(self.slowest_millis.load(Ordering::Relaxed))
    }

    pub fn program(&self) -> Result<&Program, Error> {
        self.program
            .get_or_init(|| Ok(Program::build(&self.path, &Options::for_jury(self.limits))?))
            .as_ref()
            .map_err(Error::clone)
    }

    /// A job that feeds it `input`, within its limits.
    pub fn job<'a>(&self, input: &'a str) -> Result<Job<'a>, Error> {
        let caps = self.program()?.caps;
        Ok(Job::new(
            input,
            Caps {
                cpu: PATIENCE.max(caps.cpu * 2),
                ..caps
            },
        ))
    }

    /// A run that ends in a way that `is_expected`. Anything else is the problem's fault, never the subject's.
    pub fn run(&self, job: &Job, is_expected: impl Fn(End) -> bool) -> Result<Run, Error> {
        let program = self.program()?;
        // An exception counts alike in any thread, though only the main one sets the exit code.
        let end_of = |run: &Run| {
            if run.end.is_success() && run.lost_a_thread() {
                End::Exited(1)
            } else {
                run.end
            }
        };
        let is_plain = job.arguments.is_empty() && job.files.is_empty();
        let batched = is_plain.then(|| program.run_batch(&[job.input], job.caps));
        let mut run = match batched.transpose()?.and_then(|mut runs| runs.pop()) {
            Some(run) => run,
            None => program.run(job, Mode::Warm)?,
        };
        // A second wait for a slow program would tell nothing new.
        let is_doubtful = !is_expected(end_of(&run)) && !matches!(run.end, End::Stopped(_));
        if is_doubtful || run.blames_the_set_up() {
            run = program.run(job, Mode::Fresh)?;
        }
        if is_expected(end_of(&run)) {
            run.end = end_of(&run);
            self.slowest_millis
                .fetch_max(run.cpu.as_millis() as u64, Ordering::Relaxed);
            return Ok(run);
        }
        let (kind, advice) = match run.failure() {
            Some(Verdict::TimeLimit | Verdict::MemoryLimit) => (
                ErrorKind::TooSlow,
                "\nIf it is only slow, give smaller bounds in problem.toml: hunt = { N = 20 }",
            ),
            _ => (ErrorKind::Other, ""),
        };
        let given = match job.files.first().map_or(job.input, |(_, input)| input) {
            "" => format!("its argument was {}", job.arguments),
            input if input.len() <= SHOWN_INPUT => format!("the input was:\n{input}"),
            input => {
                let kept = keep_input(input)
                    .map(|path| format!(", in full in {}", path.display()))
                    .unwrap_or_default();
                format!("the input was{kept}:\n{}", clip(input, 300))
            }
        };
        Err(Error::of_kind(
            kind,
            format!(
                "the {} {} failed: {}{advice}\n{given}",
                self.role,
                self.path.display(),
                run.account(job.caps)
            ),
        ))
    }
}

/// The last thing that a validator or checker said.
pub fn reason(run: &Run) -> Option<String> {
    [
        run.feedback.as_deref().unwrap_or_default(),
        &run.stderr,
        &run.stdout,
    ]
    .into_iter()
    .find_map(|words| words.lines().rfind(|line| !line.trim().is_empty()))
    .map(|line| clip(line.trim(), 200))
}

/// Whether two outputs agree, with numbers allowed to be off by `tolerance`, absolutely or relatively.
pub fn within_tolerance(expected: &str, actual: &str, tolerance: f64) -> bool {
    // As in testlib, since two decimals that differ by exactly the tolerance differ by a little more in binary.
    let tolerance = tolerance + 1e-15;
    let (mut expected, mut actual) = (
        expected.split_ascii_whitespace(),
        actual.split_ascii_whitespace(),
    );
    let close = |want: &str, got: &str| match (want.parse::<f64>(), got.parse::<f64>()) {
        (Ok(want), Ok(got)) if want.is_finite() => {
            (want - got).abs() <= tolerance * want.abs().max(1.0)
        }
        _ => want == got,
    };
    expected.all(|want| actual.next().is_some_and(|got| close(want, got)))
        && actual.next().is_none()
}
