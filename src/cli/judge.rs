//! `judge`: verdicts for one program or a whole class's.

use std::path::{Path, PathBuf};

use super::given::GivenArgs;
use super::status::Status;
use super::subjects::{self, ProgramFlags};
use super::test_data::TestData;
use super::{console, judge_package, progress, registry, test_data};
use crate::model::message::count;
use crate::model::{Error, Verdict, interrupt};
use crate::problem::Problem;
use crate::problems::folder::Need;
use crate::program::{Program, keep_input};
use crate::report;
use crate::suite::{self, Judgement, Reason, Test};

/// Run programs on the test suite, or on a folder of tests, and print verdicts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  counterspell judge main.cpp
  counterspell judge blizzard main.cpp
  counterspell judge firestorm submissions/*.py --data tests/
  counterspell judge package.zip")]
pub struct Args {
    /// blizzard, firestorm, a problem folder or a package; leave it out to use what lies beside the program
    pub problem: PathBuf,
    /// Source files or executables [default: a package's own submissions]
    #[arg(value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// Judge this command line, such as "ruby main.rb"; no shell runs it
    #[arg(long, value_name = "LINE", conflicts_with = "programs")]
    command: Option<String>,
    /// A folder of NAME.in, each beside NAME.out or NAME.ans [default: a package's tests, or the suite that `export` writes]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The seed of the suite
    #[arg(long, value_name = "S", default_value_t = suite::USUAL_SEED, conflicts_with = "data")]
    seed: u64,
    /// Print one JSON object for each program
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: ProgramFlags,
    #[command(flatten)]
    given: GivenArgs,
}

impl Args {
    pub(super) fn run(mut self) -> Result<Status, Error> {
        let mut opened = if self.command.is_none() && registry::is_program(&self.problem) {
            self.programs.insert(0, self.problem.clone());
            registry::open_beside(&self.problem, self.given.parts()?)?
        } else {
            registry::open_given(Some(&self.problem), &self.given.parts()?)?
        };
        opened.lend(&self.flags.for_languages_of(&self.programs)?);

        let uses_own_tests = self.data.is_none() && opened.as_package().is_some();
        let has_program = !self.programs.is_empty() || self.command.is_some();
        let problem = &opened.problem(match has_program {
            _ if uses_own_tests => Need::Answers,
            true => Need::Verdicts,
            false => Need::Rules,
        })?;
        let options = self.flags.options(problem)?;
        let (data, seed) = (self.data.as_deref(), self.seed);
        let read_tests = |notes: &mut _| test_data::tests(&opened, problem, data, seed, notes);
        if !has_program {
            let submissions = problem.submissions.as_ref().ok_or_else(|| {
                Error::new(
                    "name a PROGRAM to judge; only a judge package has submissions of its own",
                )
            })?;
            let TestData {
                tests, left_out, ..
            } = read_tests(&mut Vec::new())?;
            let status = judge_package::run(problem, submissions, &tests, &options, self.json)?;
            return Ok(if status == Status::Fine && left_out > 0 {
                Status::NotDone
            } else {
                status
            });
        }
        let alone = match (&self.command, &self.programs[..]) {
            (Some(line), _) => Some(Program::command(line, &options)?),
            (None, [path]) => Some(subjects::build(
                path,
                &subjects::as_judged(problem, path, options.clone()),
            )?),
            _ => None,
        };
        let (mut notes, mut samples) = (problem.notes(), Vec::new());
        if problem
            .submissions
            .as_ref()
            .is_some_and(|own| own.infers_its_limit())
            && options.time_limit.is_none()
        {
            notes.push(format!(
                "the package states no time limit, so {} s is taken; `judge` with no program derives one, and --time-limit sets it",
                options.limits.time.as_secs()
            ));
        }
        if self.data.is_none() && !uses_own_tests && problem.has_reference() {
            for (name, trial) in problem.samples() {
                samples.push(Test::given(name, trial, None)?);
            }
        }
        let TestData {
            tests,
            left_out,
            groups,
        } = read_tests(&mut notes)?;

        let short = self.short_of_limits(problem, &tests);
        let mut judgements = Vec::new();
        if let Some(program) = &alone {
            judgements.push(self.judge(program, &samples, &tests, !self.json)?);
        } else {
            for path in &self.programs {
                let judged =
                    subjects::build(path, &subjects::as_judged(problem, path, options.clone()))
                        .and_then(|program| Ok(self.judge(&program, &samples, &tests, false)?));
                interrupt::check()?;
                let unjudged =
                    |cause| Judgement::unjudged(path.display().to_string(), tests.len(), cause);
                judgements.push(judged.unwrap_or_else(unjudged));
            }
        }

        for judgement in &mut judgements {
            judgement.leave_out(left_out);
        }
        if left_out > 0 {
            let tests = count(left_out, "test");
            console::note(format!(
                "{tests} could not be used, so no program is accepted; mend or remove them"
            ));
        }

        // The runs may have shown more, such as a test that the checker could not judge.
        for note in problem.notes() {
            if !notes.contains(&note) {
                console::note(&note);
                notes.push(note);
            }
        }
        if self.json {
            judgements.iter().try_for_each(|judgement| {
                let value = report::json::judgement(
                    problem.name.as_str(),
                    judgement,
                    short.as_deref(),
                    &notes,
                );
                console::print_json(&report::json::with_grades(
                    value,
                    &judgement.grades(groups.as_ref()),
                ))
            })?;
        } else {
            console::print(&format!(
                "{}{}",
                if alone.is_some() { "\n" } else { "" },
                report::suite::table(&judgements, short.as_deref())
            ))?;
            let rows = judgements
                .iter()
                .map(|own| (own.subject.as_str(), own.grades(groups.as_ref())));
            console::print(&report::submissions::scores(groups.as_ref(), rows))?;
            for judgement in &judgements {
                let failed = judgement.first_failure().map(|(result, _)| &result.test);
                if let Some(test) = samples
                    .iter()
                    .chain(&tests)
                    .find(|test| Some(&test.name) == failed)
                {
                    let trial = test.held.trial()?;
                    let (expected, shrink) = (
                        trial.required_answer()?,
                        self.shrink_command(judgement, test),
                    );
                    console::print(&report::suite::first_failure(judgement, expected, &shrink))?;
                }
            }
        }
        judgements
            .iter()
            .flat_map(|judgement| &judgement.notes)
            .for_each(console::note);
        if judgements
            .iter()
            .any(|judgement| judgement.verdict() == Verdict::JudgeError)
        {
            return Ok(Status::NotDone);
        }
        Ok(Status::wrong_if(
            judgements
                .iter()
                .any(|judgement| judgement.passed() < judgement.total),
        ))
    }
}

impl Args {
    /// Why no test is at the problem's limits, if none is.
    fn short_of_limits(&self, problem: &Problem, tests: &[Test]) -> Option<String> {
        if self.data.is_none() && !problem.has_reference() && !problem.is_package() {
            return Some("with no reference, only the samples have answers".to_owned());
        }
        if self.data.is_none()
            && let Some(why) = problem.short_of_limits()
        {
            return Some(why);
        }
        let fullest = tests
            .iter()
            .map(|test| test.held.fullness)
            .fold(0.0, f64::max);
        let is_at_limits = tests
            .iter()
            .any(|test| matches!(test.reason, Reason::SlowestOfAll));
        // The largest legal input is only estimated, so a smaller gap than this is no sign.
        (!is_at_limits && fullest < 0.25).then(|| {
            format!(
                "the largest is about {:.0}% of the largest legal input",
                fullest * 100.0
            )
        })
    }
    fn judge(
        &self,
        program: &Program,
        samples: &[Test],
        tests: &[Test],
        aloud: bool,
    ) -> Result<Judgement, Error> {
        let bar = (!aloud).then(|| progress::bar(&program.name, Some(tests.len() as u64)));
        let name_width = tests
            .iter()
            .map(|test| report::style::width(&test.name))
            .max()
            .unwrap_or(0);
        suite::judge(
            program,
            samples,
            tests,
            self.flags.disputes(),
            &mut |result| match &bar {
                Some(bar) => {
                    bar.inc(1);
                    Ok(())
                }
                None => console::print(&report::suite::test_result(result, name_width)),
            },
        )
    }

    fn shrink_command(&self, judgement: &Judgement, test: &Test) -> String {
        let input = match &test.reason {
            Reason::Given(Some(file)) => Some(file.clone()),
            _ => test
                .held
                .input
                .read()
                .ok()
                .and_then(|input| keep_input(&input)),
        };
        let Some(input) = input else {
            return format!("`export` the suite, then shrink its {}.in", test.name);
        };
        let flags = [self.flags.repeated(), self.given.repeated()].concat();
        let subject = self
            .command
            .iter()
            .map(|_| "--command")
            .chain([judgement.subject.as_str()])
            .chain(flags.iter().map(String::as_str));
        console::command_line(
            [Path::new("shrink")]
                .into_iter()
                .chain((!registry::is_program(&self.problem)).then_some(self.problem.as_path()))
                .chain(subject.map(Path::new))
                .chain([Path::new("--input"), &input]),
        )
    }
}
