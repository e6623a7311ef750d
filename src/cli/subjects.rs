//! The flags that say what is tested, and how a program is built and run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::registry::Opened;
use super::{console, progress, registry};
use crate::jury::Disputes;
use crate::model::message::quote;
use crate::model::{Error, Mistake, Tools, interrupt};
use crate::problem::Problem;
use crate::problems::BuiltIn;
use crate::problems::folder::{Need, is_problem};
use crate::program::mutants::Mutable;
use crate::program::{BuildError, Options, Program, both, packaged, split_flags, tools_for};
use crate::subject::external::{Budget, ProgramSubject};
use crate::subject::{MistakeSubject, SolverSubject, Subject};

pub type Test<'t> = &'t mut dyn FnMut(&dyn Subject) -> Result<(), Error>;

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected a number of seconds, such as 10 or 0.5".to_owned())
}

#[derive(clap::Args, Default)]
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
    /// Count a disputed answer as wrong, and right values with other spaces or line breaks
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

    fn tools(&self) -> Result<Tools, Error> {
        let flags = self
            .flags
            .as_ref()
            .map(|own| split_flags(own, ".".as_ref()));
        let tools = Tools::new(self.compiler.clone(), flags.transpose()?);
        Ok(Tools {
            pypy: tools.pypy || self.pypy,
            ..tools
        })
    }

    /// These flags as rules for the languages of `programs`.
    pub fn for_languages_of(&self, programs: &[PathBuf]) -> Result<Vec<(String, Tools)>, Error> {
        let (tools, extensions) = (
            self.tools()?,
            programs.iter().filter_map(|own| own.extension()?.to_str()),
        );
        Ok(extensions
            .map(|own| (own.to_owned(), tools.clone()))
            .collect())
    }

    pub fn options(&self, problem: &Problem) -> Result<Options, Error> {
        Ok(Options {
            tools: self.tools()?,
            files: problem.build.files.clone(),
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
        console::flags(valued, [("--pypy", self.pypy), ("--strict", self.strict)])
    }
}

/// `options`, with what the problem says about building and timing the solution at `path`.
pub fn as_judged(problem: &Problem, path: &Path, mut options: Options) -> Options {
    options.tools = options.tools.or(tools_for(&problem.build.tools, path));
    let Some(submissions) = &problem.submissions else {
        return options;
    };
    let whole = |path: &Path| path.canonicalize().ok();
    let mut own = submissions.list.iter().map(|own| &own.program);
    let like = own
        .find(|own| whole(&own.path) == whole(path))
        .unwrap_or(&submissions.like);
    let mut options = packaged::options_for(like, &options);
    // A package's limit is the same for every language. CPython keeps its allowance where it stands in for PyPy.
    let stands_in =
        like.prefers_pypy && !options.tools.pypy && path.extension().is_some_and(|own| own == "py");
    if problem.limits.is_time_stated && !stands_in {
        options.time_limit.get_or_insert(problem.limits.time);
    }
    options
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
    #[arg(skip)]
    is_timed: bool,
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

    /// With no problem named, the first word is the program. Clap has taken it for the problem.
    pub fn take_program_from(
        &mut self,
        first_word: &mut Option<PathBuf>,
        has_flags: bool,
    ) -> Option<PathBuf> {
        let is_program =
            |word: &mut PathBuf| registry::is_program(word) || (has_flags && !is_problem(word));
        let program = first_word.take_if(|word| self.are_own_solvers() && is_program(word))?;
        self.program = Some(program.clone());
        Some(program)
    }

    /// Its flags as rules for its language.
    pub fn tools(&self) -> Result<Vec<(String, Tools)>, Error> {
        self.flags.for_languages_of(self.program.as_slice())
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
        let mut options = Options {
            cold: self.cold,
            sanitize: !self.no_sanitize,
            ..self.flags.options(problem)?
        };
        options.limits.is_time_stated |= self.is_timed;
        Ok(match &self.program {
            Some(path) => as_judged(problem, path, options),
            None => options,
        })
    }

    /// The subject's file, if it has one, and how that is built.
    pub fn source(&self, problem: &Problem) -> Result<Option<(&Path, Options)>, Error> {
        let options = self.options(problem)?;
        Ok(self.program.as_deref().map(|path| (path, options)))
    }

    /// From now on only its speed counts, so it gets no sanitizers, and the usual limit holds as if it were stated.
    pub fn time_only(&mut self) -> Result<(), Error> {
        (self.no_sanitize, self.is_timed) = (true, true);
        match self.program.is_some() || self.command.is_some() {
            true => Ok(()),
            false => Err(Error::new("--slow needs a PROGRAM or a --command to time")),
        }
    }

    /// The problem, and the subject if that is a program. The two are built side by side.
    pub fn prepare(&self, opened: &Opened) -> Result<(Problem, Option<Program>), Error> {
        let (Some(path), Some(folder)) = (&self.program, opened.folder()) else {
            let problem = opened.prepared()?;
            let options = self.options(&problem)?;
            let program = match (&self.program, &self.command) {
                (Some(path), _) => Some(build(path, &options)?),
                (_, Some(line)) => Some(Program::command(line, &options)?),
                _ => None,
            };
            return Ok((problem, program));
        };
        let options = self.options(&folder.problem(Need::Settings)?)?;
        let (program, (problem, _bar)) = both(
            || Program::build(path, &options),
            || {
                (
                    opened.prepared(),
                    progress::bar(&format!("building {}", path.display()), None),
                )
            },
        );
        Ok((problem?, Some(program?)))
    }

    /// Calls `test` with each subject. `program` is from [`prepare`](Self::prepare).
    pub fn each(
        &self,
        problem: &Problem,
        program: Option<&Program>,
        budget: Budget,
        test: Test,
    ) -> Result<(), Error> {
        let (options, disputes) = (self.options(problem)?, self.disputes());
        if let Some(program) = program {
            return test(&ProgramSubject::new(program, disputes, budget));
        }
        if let Some(name) = &self.mistake {
            return test(&MistakeSubject {
                mistake: mistake_named(problem, name)?,
                disputes,
            });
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
                test(&ProgramSubject::new(&program, disputes, budget))?;
            } else {
                test(&SolverSubject(solver))?;
            }
        }
        Ok(())
    }
}
