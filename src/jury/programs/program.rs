//! The programs that a problem folder brings: reference, validator, generator and checker.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::model::message::clip;
use crate::model::{Cost, Error, ErrorKind, Limits, ProgramFile, Verdict, digest};
use crate::program::{
    Caps, End, Job, Mode, Options, Program, Run, keep_input, packaged, remembered,
};

/// They are trusted, not timed: each gets twice what a judge would allow it, and at least this.
const PATIENCE: Duration = Duration::from_secs(10);
const SHOWN_INPUT: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Reference,
    Validator,
    Generator,
    Checker,
}

impl Role {
    fn name(self) -> &'static str {
        ["reference", "validator", "generator", "checker"][self as usize]
    }
}

pub struct JuryProgram {
    role: Role,
    pub file: ProgramFile,
    limits: Limits,
    /// Built when first needed, so that `validate` compiles no reference.
    program: OnceLock<Result<Program, Error>>,
    slowest_millis: AtomicU64,
}

impl JuryProgram {
    pub fn new(role: Role, file: &ProgramFile, limits: Limits) -> Self {
        Self {
            role,
            file: file.clone(),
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
            .get_or_init(|| {
                Ok(packaged::build(
                    &self.file,
                    &Options::for_jury(self.limits),
                )?)
            })
            .as_ref()
            .map_err(Error::clone)
    }

    pub fn cost(&self) -> Cost {
        self.program().map_or(Cost::Process, Program::cost)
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

    /// What it prints for `job`. That is kept in the cache for as long as its build is the same.
    pub fn lasting_output(&self, job: &Job) -> Result<String, Error> {
        let run = || Ok(self.run(job, End::is_success)?.stdout);
        match self.program()?.identity() {
            Some(build) => remembered(
                &format!("output {build} {} {}", job.arguments, digest(job.input)),
                run,
            ),
            None => run(),
        }
    }

    /// A run that ends in a way that `is_expected`. Anything else is the problem's fault, never the subject's.
    pub fn run(&self, job: &Job, is_expected: impl Fn(End) -> bool) -> Result<Run, Error> {
        let program = self.program()?;
        let run = if job.arguments.is_empty() && job.files.is_empty() {
            program.run_quickly(job.input, job.caps)?
        } else {
            program.run(job, Mode::Warm)?
        };
        self.checked(job, run, is_expected)
    }

    /// The same for a fast run that has been made already.
    pub fn checked(
        &self,
        job: &Job,
        mut run: Run,
        is_expected: impl Fn(End) -> bool,
    ) -> Result<Run, Error> {
        let program = self.program()?;
        // An exception counts alike in any thread, though only the main one sets the exit code.
        let end_of = |run: &Run| {
            if run.end.is_success() && run.lost_a_thread() {
                End::Exited(1)
            } else {
                run.end
            }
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
            Some(Verdict::TimeLimit | Verdict::MemoryLimit) if self.role == Role::Generator => {
                (ErrorKind::Other, "")
            }
            Some(Verdict::TimeLimit | Verdict::MemoryLimit) => (
                ErrorKind::TooSlow,
                "\nIf it is only slow, make a generator's sizes smaller, or give smaller bounds in problem.toml: hunt = { N = 20 }",
            ),
            _ => (ErrorKind::Other, ""),
        };
        let given = match (job.files.iter().find(|(name, _)| *name == "input"))
            .map_or(job.input, |(_, input)| input)
        {
            "" if !job.arguments.is_empty() => format!("its argument was {}", job.arguments),
            input => shown_input(input),
        };
        Err(Error::of_kind(
            kind,
            format!(
                "the {} {} failed: {}{advice}\n{given}",
                self.role.name(),
                self.file.name,
                run.account(job.caps)
            ),
        ))
    }
}

/// For the end of an error's message.
pub fn shown_input(input: &str) -> String {
    if input.is_empty() {
        return "the input was empty".to_owned();
    }
    if input.len() <= SHOWN_INPUT {
        return format!("the input was:\n{input}");
    }
    let kept = keep_input(input).map(|path| format!(", in full in {}", path.display()));
    format!(
        "the input was{}:\n{}",
        kept.unwrap_or_default(),
        clip(input, 300)
    )
}

/// The last thing that a validator or checker said.
pub fn reason(run: &Run) -> Option<String> {
    [
        run.feedback.as_deref().unwrap_or_default(),
        &run.stderr,
        &run.stdout,
    ]
    .into_iter()
    .find_map(|words| {
        let mut lines = words.lines().filter(|line| !line.trim().is_empty());
        // A message that ends by pointing into the input has its reason at the top.
        let last = lines.next_back()?;
        let is_pointer = last.chars().all(|c| " ^~".contains(c));
        Some(lines.next().filter(|_| is_pointer).unwrap_or(last))
    })
    .map(|line| clip(line.trim(), 200))
}
