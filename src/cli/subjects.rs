//! The flags that say what is tested, and how a program is built and run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{progress, registry};
use crate::jury::Disputes;
use crate::model::message::quote;
use crate::model::{Error, Mistake, interrupt};
use crate::problem::Problem;
use crate::problems::BuiltIn;
use crate::program::mutants::Mutable;
use crate::program::{BuildError, Options, Program, packaged};
use crate::subject::external::{Budget, ProgramSubject};
use crate::subject::{MistakeSubject, SolverSubject, Subject};

/// Gets each subject, and the user's program if it is that.
pub type Test<'t> = &'t mut dyn FnMut(&dyn Subject, Option<&Program>) -> Result<(), Error>;

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected a number of seconds, such as 10 or 0.5".to_owned())
}

#[derive(clap::Args)]
#[command(next_help_heading = "Programs")]
pub struct ProgramFlags {
    /// Use this compiler or interpreter
    #[arg(long, value_name = "TOOL")]
    compiler: Option<String>,
    /// Give it these flags in place of the usual ones
    #[arg(long, allow_hyphen_values = true)]
    flags: Option<String>,
    /// Run Python under PyPy
    #[arg(long)]
    pypy: bool,
    /// CPU time for one case [default: the problem's, with an allowance for slow languages]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Memory for one case [default: likewise]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// Count a disputed answer as wrong, and right values on the wrong lines
    #[arg(long)]
    strict: bool,
}

impl ProgramFlags {
    pub fn disputes(&self) -> Disputes {
        if self.strict {
            Disputes::Fail
        } else {
            Disputes::Pass
        }
    }

    pub fn options(&self, problem: &Problem) -> Result<Options, Error> {
        let split = |flags: &String| {
            shlex::split(flags).ok_or_else(|| Error::new("--flags has a quote that is not closed"))
        };
        Ok(Options {
            compiler: self.compiler.clone(),
            flags: self.flags.as_ref().map(split).transpose()?,
            pypy: self.pypy,
            limits: problem.limits,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            ..Options::default()
        })
    }

    /// The same flags again, for a command that is suggested to the user.
    pub fn repeated(&self) -> Vec<String> {
        let valued = [
            ("--compiler", self.compiler.clone()),
            ("--flags", self.flags.clone()),
            (
                "--time-limit",
                self.time_limit.map(|time| time.as_secs_f64().to_string()),
            ),
            (
                "--memory-limit",
                self.memory_limit.map(|megabytes| megabytes.to_string()),
            ),
        ];
        let switches = [("--pypy", self.pypy), ("--strict", self.strict)]
            .into_iter()
            .filter(|(_, on)| *on)
            .map(|(flag, _)| flag.to_owned());
        valued
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
            .flatten()
            .chain(switches)
            .collect()
    }
}

/// One of a package's own submissions is built with the package's headers and language standard.
pub fn as_in_package(problem: &Problem, path: &Path, options: Options) -> Options {
    let whole = |path: &Path| path.canonicalize().ok();
    let mut own = problem
        .submissions
        .as_ref()
        .into_iter()
        .flat_map(|all| &all.list);
    match own.find(|own| whole(&own.program.path) == whole(path)) {
        Some(own) => Options {
            pypy: options.pypy,
            ..packaged::options_for(&own.program, &options)
        },
        None => options,
    }
}

pub fn build(path: &Path, options: &Options) -> Result<Program, BuildError> {
    let _bar = progress::bar(&format!("building {}", path.display()), None);
    Program::build(path, options)
}

// A heading lasts until the next one, so that of the flags before these must be ended.
#[derive(clap::Args)]
#[command(next_help_heading = None::<&str>)]
pub struct SubjectArgs {
    /// A source file (C, C++, Python, Java, Kotlin, JavaScript, Rust, Go) or an executable [default: every optimized solver]
    #[arg(group = "subject")]
    program: Option<PathBuf>,
    /// Test this optimized solver
    #[arg(long, value_name = "NAME", group = "subject")]
    solver: Option<String>,
    /// Test this known mistake; `info` lists them
    #[arg(long, value_name = "NAME", group = "subject")]
    mistake: Option<String>,
    /// Test this command line, such as "ruby main.rb"; no shell runs it
    #[arg(long, value_name = "LINE", group = "subject")]
    command: Option<String>,
    /// Start a fresh process for every case
    #[arg(long, help_heading = "Programs")]
    cold: bool,
    /// Do not check C and C++ for undefined behaviour
    #[arg(long, help_heading = "Programs")]
    no_sanitize: bool,
    /// Run the solver as a program, since it may hang
    #[arg(long, hide = true, requires = "solver")]
    isolated: bool,
    #[command(flatten)]
    flags: ProgramFlags,
}

/// The one called `name`, or an error that lists them all.
pub fn named<T>(
    kind: &str,
    name: &str,
    mut all: Vec<T>,
    name_of: impl Fn(&T) -> &str,
) -> Result<T, Error> {
    let index = all
        .iter()
        .position(|one| name_of(one) == name)
        .ok_or_else(|| {
            let known: Vec<&str> = all.iter().map(&name_of).collect();
            Error::new(format!(
                "this problem has no {kind} {}; it has {}",
                quote(name),
                if known.is_empty() {
                    "none".to_owned()
                } else {
                    known.join(", ")
                }
            ))
        })?;
    Ok(all.swap_remove(index))
}

pub fn mistake_named<'p>(problem: &'p Problem, name: &str) -> Result<&'p Mistake, Error> {
    let all = problem.catalogue.mistakes.iter().collect();
    named("mistake", name, all, |mistake| mistake.name)
}

/// Its index among the problem's shapes.
pub fn shape_named(problem: &Problem, name: &str) -> Result<usize, Error> {
    let shapes = problem.source.shapes().into_iter().enumerate().collect();
    named("shape", name, shapes, |(_, shape)| shape.name).map(|(index, _)| index)
}

impl SubjectArgs {
    /// Whether a problem has the solver or mistake asked for, if any was.
    pub fn suits(&self, problem: &Problem) -> bool {
        self.mistake
            .as_ref()
            .is_none_or(|name| mistake_named(problem, name).is_ok())
            && self.solver.as_ref().is_none_or(|name| {
                problem
                    .catalogue
                    .solvers
                    .iter()
                    .any(|solver| solver.name() == name)
            })
    }

    /// When flags take the problem's place, the first word is the program. Clap has taken it for the problem.
    pub fn take_program_from(&mut self, first_word: &mut Option<PathBuf>) {
        if self.are_own_solvers()
            && !first_word
                .as_deref()
                .is_some_and(crate::problems::folder::is_problem)
        {
            self.program = first_word.take();
        }
    }

    pub fn disputes(&self) -> Disputes {
        self.flags.disputes()
    }

    /// Whether it is a source file in a language that has mutants.
    pub fn can_be_edited(&self) -> bool {
        self.program.as_deref().is_some_and(Mutable::suits)
    }

    pub fn is_mistake(&self) -> bool {
        self.mistake.is_some()
    }

    /// Whether the subjects are the problem's own solvers, in this process.
    pub fn are_own_solvers(&self) -> bool {
        self.program.is_none() && self.command.is_none() && self.mistake.is_none() && !self.isolated
    }

    /// Refuses a subject that makes no sense when no problem is named.
    pub fn check_without_problem(&self) -> Result<(), Error> {
        if self.command.is_some() {
            return Err(Error::new("--command needs a PROBLEM"));
        }
        let suits = |own: &BuiltIn| (own.problem)().is_ok_and(|problem| self.suits(&problem));
        if !registry::BUILT_INS.into_iter().any(suits) {
            return Err(Error::new(
                "no built-in problem has that solver or mistake; `counterspell info PROBLEM` lists them",
            ));
        }
        Ok(())
    }

    fn options(&self, problem: &Problem) -> Result<Options, Error> {
        let options = Options {
            cold: self.cold,
            sanitize: !self.no_sanitize,
            ..self.flags.options(problem)?
        };
        Ok(match &self.program {
            Some(path) => as_in_package(problem, path, options),
            None => options,
        })
    }

    /// The subject's file, if it has one, and how that is built.
    pub fn source(&self, problem: &Problem) -> Result<Option<(&Path, Options)>, Error> {
        let options = self.options(problem)?;
        Ok(self.program.as_deref().map(|path| (path, options)))
    }

    /// The subject, if it is a program. Only its speed counts, so it gets no sanitizers.
    pub fn timed_program(&self, problem: &Problem) -> Result<Option<Program>, Error> {
        self.program(&Options {
            sanitize: false,
            ..self.options(problem)?
        })
    }

    fn program(&self, options: &Options) -> Result<Option<Program>, Error> {
        Ok(match (&self.program, &self.command) {
            (Some(path), _) => Some(build(path, options)?),
            (_, Some(line)) => Some(Program::command(line, options)?),
            _ => None,
        })
    }

    /// Calls `test` with each subject.
    pub fn each(&self, problem: &Problem, budget: Budget, test: Test) -> Result<(), Error> {
        let (options, disputes) = (self.options(problem)?, self.disputes());
        if let Some(program) = self.program(&options)? {
            return test(
                &ProgramSubject::new(&program, disputes, budget),
                Some(&program),
            );
        }
        if let Some(name) = &self.mistake {
            return test(
                &MistakeSubject {
                    mistake: mistake_named(problem, name)?,
                    disputes,
                },
                None,
            );
        }
        let all: Vec<_> = problem.catalogue.solvers.iter().collect();
        let solvers = match &self.solver {
            Some(name) => vec![named("solver", name, all, |own| own.name())?],
            None => all,
        };
        if solvers.is_empty() {
            return Err(Error::new(format!(
                "{} has no solvers of its own: name a program to test",
                problem.name.as_str()
            )));
        }
        for solver in solvers {
            interrupt::check()?;
            if self.isolated {
                let words = [
                    "solve",
                    problem.name.as_str(),
                    "--solver",
                    solver.name(),
                    "--every-path",
                ];
                let program = Program::own_command(solver.name(), &words, &options)?;
                test(&ProgramSubject::new(&program, disputes, budget), None)?;
            } else {
                test(&SolverSubject(solver), None)?;
            }
        }
        Ok(())
    }
}
