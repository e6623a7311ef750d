//! `hunt` and `shrink`: the same pipeline, from the stream or from one input.

mod locate;
mod present;
mod shared;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::present::Context;
use self::shared::Shared;
use super::console;
use super::input::{self, Input};
use super::progress::HuntBar;
use super::registry::{self, Opened};
use super::status::Status;
use super::subjects::{SubjectArgs, seconds, shape_named};
use crate::fuzzing::trial_from_bytes;
use crate::model::{Error, Legality, interrupt};
use crate::problem::{Problem, Trial};
use crate::problems::folder::{Given, Need};
use crate::program::Program;
use crate::report;
use crate::search::traced_builds::Guidance;
use crate::search::{Hunt, Scope, Shard, Space};
use crate::subject::Subject;
use crate::subject::external::Budget;

/// What `-h` shows. `--help` has all flags.
const USUAL_FLAGS: [&str; 9] = [
    "input",
    "time",
    "reference",
    "statement",
    "samples",
    "generator",
    "checker",
    "locate",
    "slow",
];

fn hidden_unless_usual(arg: clap::Arg) -> clap::Arg {
    let is_usual = arg.is_positional() || USUAL_FLAGS.contains(&arg.get_id().as_str());
    arg.hide_short_help(!is_usual)
}

/// Search for an input that breaks a program; shrink it, save it and explain it
#[derive(clap::Args)]
#[command(mut_args = hidden_unless_usual, after_help = "Examples:
  counterspell hunt main.cpp
  counterspell hunt main.cpp --statement page.html --reference brute.py
  counterspell hunt package.zip main.cpp --locate
  counterspell hunt my-problem main.cpp --slow
  counterspell hunt blizzard main.cpp")]
pub struct HuntArgs {
    /// blizzard, firestorm, a problem folder or a package; leave it out to use what lies beside the program [default: every built-in problem]
    problem: Option<PathBuf>,
    /// Search this long for each program or solver [default: 2, or 10 for a program]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Stop after this many cases; by itself, it lifts the time limit
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Take part K of N of the stream; give every part the same --seed
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Generate only small cases, of which a slow program gets through more
    #[arg(long)]
    small: bool,
    /// Generate only cases of this shape; `info` lists them
    #[arg(long, value_name = "NAME", requires = "problem")]
    shape: Option<String>,
    /// Spend the whole time, 20 s by default, on the input on which the program is slowest
    #[arg(long, conflicts_with_all = ["small", "locate"])]
    slow: bool,
    /// Save what is found, but replay no stored case first
    #[arg(long)]
    no_replay: bool,
    #[command(flatten)]
    shared: Shared,
    #[command(flatten)]
    subject: SubjectArgs,
}

/// Minimize a failing input that you already have
#[derive(clap::Args)]
#[command(mut_args = hidden_unless_usual, after_help = "Examples:
  counterspell shrink blizzard main.py --input failing.txt
  counterspell shrink main.py --reference brute.py --samples test/ --input failing.txt
  counterspell shrink firestorm --artifact fuzz/artifacts/firestorm/crash-1f0c")]
pub struct ShrinkArgs {
    /// blizzard, firestorm, a problem folder or a package; leave it out to use what lies beside the program
    #[arg(required_unless_present_any = ["generator", "samples", "statement"])]
    problem: Option<PathBuf>,
    /// The failing input [default: standard input]
    #[arg(long, value_name = "INPUT")]
    input: Option<PathBuf>,
    /// A file that `cargo fuzz` saved for this problem's target, in place of an input
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    artifact: Option<PathBuf>,
    #[command(flatten)]
    shared: Shared,
    #[command(flatten)]
    subject: SubjectArgs,
}

/// A hunt over one or all problems, which share a seed.
struct Hunting<'a> {
    args: &'a HuntArgs,
    hunt: Hunt,
}

impl HuntArgs {
    pub(super) fn start(mut self) -> Result<Status, Error> {
        let given = self.shared.given.parts()?;
        let alone = self
            .subject
            .take_program_from(&mut self.problem, given.has_flags());
        if !given.has_flags() && alone.is_none() && self.problem.is_none() {
            self.subject.check_without_problem()?;
        }
        if self.slow {
            self.subject.time_only()?;
        }
        let usual = self.shared.hunt();
        let hunt = Hunt {
            time: self
                .time
                .or((self.slow && self.cases.is_none()).then_some(Duration::from_secs(20))),
            cases: self.cases,
            shard: self.shard.unwrap_or(usual.shard),
            replay: !self.no_replay,
            scope: match (self.slow, self.small) {
                (true, _) => Scope::Slow,
                (_, true) => Scope::Small,
                _ => Scope::Everything,
            },
            ..usual
        };
        if self.shard.is_some() && self.shared.seed.is_none() {
            console::note("without a common --seed, shards are parts of different streams");
        }
        let hunting = Hunting { args: &self, hunt };
        let status = match alone {
            Some(program) => hunting.run(registry::open_beside(&program, given)?)?,
            None if given.has_flags() => {
                hunting.run(registry::open_given(self.problem.as_deref(), &given)?)?
            }
            None => {
                registry::with_one_or_all(self.problem.as_deref(), |opened| hunting.run(opened))?
            }
        };
        if status == Status::Fine && !self.shared.json && !self.slow {
            console::print(&report::hunt::no_proof(hunting.hunt.seed))?;
        }
        Ok(status)
    }
}

impl Hunting<'_> {
    fn run(&self, mut opened: Opened) -> Result<Status, Error> {
        let HuntArgs {
            problem: given,
            shared,
            subject,
            ..
        } = self.args;
        if given.is_none()
            && opened.folder().is_none()
            && !subject.suits(&opened.problem(Need::Settings)?)
        {
            return Ok(Status::Fine);
        }
        opened.lend(&subject.tools()?);
        let (problem, program) = &subject.prepare(&opened)?;
        let program = program.as_ref();
        let argument = given.as_deref().unwrap_or(problem.name.as_str().as_ref());
        let (mut status, mut last_agreed) = (Status::Fine, None);
        shared.each(
            subject,
            problem,
            program,
            match self.hunt.cases.is_some() || shared.locate {
                true => Budget::Cases,
                false => Budget::Time,
            },
            &mut |subject| {
                let mut earlier = None;
                for (problem, hunt, is_last) in self.stages(problem, subject) {
                    // The catalogue's mistakes are there to show what the search finds.
                    let samples = if self.args.subject.is_mistake() {
                        Vec::new()
                    } else {
                        problem.known_cases()
                    };
                    let guidance = self.guidance(problem, program)?;
                    let space = self.space(problem, guidance.as_ref())?;
                    let mut finding =
                        match with_progress(&hunt, subject).hunt(&space, subject, samples) {
                            // The wider search meets any real fault again, and may have cases where this one had none.
                            Err(_) if !is_last && !interrupt::is_raised() => continue,
                            finding => finding?,
                        };
                    earlier
                        .take()
                        .into_iter()
                        .for_each(|own| finding.report.add_earlier(own));
                    if finding.shrunk.is_none() && !is_last && !interrupt::is_raised() {
                        earlier = Some(finding.report);
                        continue;
                    }
                    if let Some(guidance) = &guidance {
                        guidance.report(&space, &mut finding.report);
                    }
                    if self.args.slow && finding.shrunk.is_none() {
                        finding.report.statistics.slowest = subject.slowest_run();
                    }
                    let short = finding.report.short_of_limits(problem, self.hunt.scope);
                    let context = Context {
                        short_of_limits: short.as_deref(),
                        location: shared.locate(
                            &self.args.subject,
                            &space,
                            program,
                            &mut finding,
                        )?,
                        ..Context::new(argument, &self.args.subject)
                    };
                    status = status.max(shared.present(problem, subject, &mut finding, context)?);
                    last_agreed = finding.shrunk.is_none().then_some(finding.report);
                    break;
                }
                Ok(())
            },
        )?;
        if let Some(report) = last_agreed
            && !shared.json
            && !self.args.slow
        {
            console::print(&report::hunt::coverage(&report))?;
        }
        Ok(status)
    }

    /// A guess is searched within what the samples show before it goes beyond that. Each stage says whether it is the last.
    fn stages<'p>(
        &self,
        problem: &'p Problem,
        subject: &dyn Subject,
    ) -> Vec<(&'p Problem, Hunt, bool)> {
        let whole = &self.hunt;
        let Some(cautious) = problem
            .cautious
            .as_deref()
            .filter(|_| !self.args.slow && self.args.shape.is_none())
        else {
            return vec![(problem, whole.clone(), true)];
        };
        // Where a statement gives most bounds, the large cases of both stages would be the same.
        let (part, scope) = match problem.source.legality() {
            Legality::Guessed => (3, whole.scope),
            _ => (8, Scope::Small),
        };
        let time = whole.time_budget(subject.cost());
        let first = Hunt {
            time: time.map(|own| own / part),
            cases: whole.cases.map(|own| own / u64::from(part)),
            scope,
            ..whole.clone()
        };
        let rest = Hunt {
            time: time.map(|own| own - own / part),
            cases: whole.cases.map(|own| own - own / u64::from(part)),
            ..whole.clone()
        };
        vec![(cautious, first, false), (problem, rest, true)]
    }

    fn guidance(
        &self,
        problem: &Problem,
        program: Option<&Program>,
    ) -> Result<Option<Guidance>, Error> {
        // A mutant has no shape.
        let program = program.filter(|_| self.args.shape.is_none());
        let guidance = self
            .args
            .shared
            .guidance(&self.args.subject, problem, program)?;
        Ok(if self.args.slow {
            guidance.map(Guidance::without_reference)
        } else {
            guidance
        })
    }

    fn space<'a>(
        &self,
        problem: &'a Problem,
        guidance: Option<&'a Guidance>,
    ) -> Result<Space<'a>, Error> {
        let mut space = guided_space(problem, guidance)?;
        space.only_shape = self
            .args
            .shape
            .as_deref()
            .map(|name| shape_named(problem, name))
            .transpose()?;
        Ok(space)
    }
}

impl ShrinkArgs {
    pub(super) fn start(mut self) -> Result<Status, Error> {
        let given = self.shared.given.parts()?;
        let alone = self
            .subject
            .take_program_from(&mut self.problem, given.has_flags());
        let given = Given {
            example: self.input.clone().filter(|path| path.is_file()),
            ..given
        };
        let mut opened = match alone {
            Some(program) => registry::open_beside(&program, given)?,
            None => registry::open_given(self.problem.as_deref(), &given)?,
        };
        opened.lend(&self.subject.tools()?);
        let (problem, program) = self.subject.prepare(&opened)?;
        self.run(&problem, program.as_ref())
    }

    fn run(&self, problem: &Problem, program: Option<&Program>) -> Result<Status, Error> {
        let path = self.input.as_deref().unwrap_or(Path::new("-"));
        let from_stdin = self.artifact.is_none() && path == Path::new("-");
        let case = match &self.artifact {
            Some(artifact) => trial_from_bytes(problem, &Input::read(artifact)?.bytes)?.case,
            None => input::legal_case(problem, path)?,
        };
        // A sample has an answer even where there is no reference.
        let sample = problem
            .tests
            .iter()
            .find(|test| test.case.text() == case.text());
        let case = sample.map_or(case, |test| test.case.clone());
        // Only a description with no guess in it can refuse an input.
        if problem.cautious.is_none()
            && problem.about.unknown_limits.is_none()
            && let Some(why) = problem.source.assumptions(&case).pop()
        {
            return Err(Error::new(format!("the input is illegal, as {why}")));
        }
        let (hunt, trial, mut status) =
            (self.shared.hunt(), Trial::new(problem, case), Status::Fine);
        self.shared.each(
            &self.subject,
            problem,
            program,
            Budget::Cases,
            &mut |subject| {
                let guidance = self.shared.guidance(&self.subject, problem, program)?;
                let space = guided_space(problem, guidance.as_ref())?;
                let mut finding = with_progress(&hunt, subject).shrink(&space, subject, &trial)?;
                let argument = self
                    .problem
                    .as_deref()
                    .unwrap_or(problem.name.as_str().as_ref());
                let context = Context {
                    from_stdin,
                    location: self
                        .shared
                        .locate(&self.subject, &space, program, &mut finding)?,
                    ..Context::new(argument, &self.subject)
                };
                status =
                    status.max(
                        self.shared
                            .present(problem, subject, &mut finding, context)?,
                    );
                Ok(())
            },
        )?;
        if status == Status::Fine {
            console::note("this input does not fail, so there is nothing to shrink");
        }
        Ok(status)
    }
}

fn guided_space<'a>(
    problem: &'a Problem,
    guidance: Option<&'a Guidance>,
) -> Result<Space<'a>, Error> {
    let mut space = Space::new(problem)?;
    if let Some(guidance) = guidance {
        guidance.attach(&mut space);
    }
    Ok(space)
}

fn with_progress(hunt: &Hunt, subject: &dyn Subject) -> Hunt {
    Hunt {
        progress: Arc::new(HuntBar::new(
            subject.name(),
            hunt.time_budget(subject.cost()),
            hunt.cases,
        )),
        ..hunt.clone()
    }
}
