//! The steps of checking one problem, in their order. Those that only run its own tests come first.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::cli::progress::ShareBar;
use crate::cli::registry::{self, Opened};
use crate::cli::subjects::{self, ProgramFlags};
use crate::cli::test_data;
use crate::jury::Disputes;
use crate::model::message::clip;
use crate::model::{Case, Error, Submissions, interrupt};
use crate::problem::{Problem, Trial};
use crate::problems::folder::Need;
use crate::program::Options;
use crate::program::mutants::Mutable;
use crate::report::check::Checkup;
use crate::search::Hunt;
use crate::suite::check::{self, Finding, Hunter, Kind, Target, without_input};
use crate::suite::{self, Auditor, Test};

/// The hunts' share of the time. The audit gets what is left.
const HUNTS: f64 = 0.6;
const LEAST_FOR_A_HUNT: Duration = Duration::from_millis(500);
const LEAST_FOR_AN_AUDIT: Duration = Duration::from_secs(1);

pub struct Steps<'c> {
    checkup: &'c mut Checkup,
    time: Duration,
    seed: u64,
    out: Option<PathBuf>,
    bar: ShareBar,
}

impl<'c> Steps<'c> {
    pub fn new(checkup: &'c mut Checkup, time: Duration, seed: u64, out: Option<PathBuf>) -> Self {
        let bar = ShareBar::new(&checkup.problem);
        Self {
            checkup,
            time,
            seed,
            out,
            bar,
        }
    }

    pub fn run(mut self, path: &Path) -> Result<(), Error> {
        let opened = registry::open(path)?;
        let mut to_hunt = Vec::new();
        if let Some(package) = opened.as_package() {
            let problem = &opened.problem(Need::Answers)?;
            self.bar.show("reading the tests", 0.0);
            let tests = test_data::own_tests(package, problem)?;
            to_hunt = self.run_own_tests(problem, &tests)?;
        }
        match self.search(&opened, &to_hunt) {
            // A broken part may well keep the search from starting, and it has been named.
            Err(error) if self.checkup.flaws() > 0 => {
                self.note(format!("the search was left out: {error}"));
                Ok(())
            }
            result => result,
        }
    }

    fn note(&mut self, note: String) {
        let note = clip(&note, 500);
        if !self.checkup.notes.contains(&note) {
            self.checkup.notes.push(note);
        }
    }

    /// Gives the submissions that are worth a hunt.
    fn run_own_tests(&mut self, problem: &Problem, tests: &[Test]) -> Result<Vec<Target>, Error> {
        self.checkup.tests = tests.len();
        if tests.is_empty() || problem.about.missing_tests > 0 {
            return Err(Error::new(
                "it has no tests, or some that can be neither read nor made",
            ));
        }
        let malformed = problem.about.malformed_tests.iter();
        self.checkup
            .findings
            .extend(malformed.map(|why| Finding::new(Kind::IllegalTest, why, None)));
        let tolerance = problem.about.other_tolerance.iter();
        self.checkup
            .findings
            .extend(tolerance.map(|why| Finding::new(Kind::ToleranceDisagrees, why, None)));
        self.bar.show("validating the tests", 0.05);
        let illegal = suite::illegal_tests(problem, tests)
            .map_err(|error| Error::new(format!("the tests could not be validated: {error}")))?;
        for (test, message) in illegal {
            let input = test.held.input.read()?;
            self.checkup
                .findings
                .push(Finding::new(Kind::IllegalTest, message, Some(&input)));
        }
        self.bar.show("testing the validators and the checker", 0.1);
        self.checkup
            .findings
            .extend(check::test_validators(problem, tests)?);
        self.checkup
            .findings
            .extend(check::test_checker(problem, tests)?);
        problem
            .submissions
            .as_ref()
            .map_or(Ok(Vec::new()), |all| self.judge(problem, all, tests))
    }

    fn judge(
        &mut self,
        problem: &Problem,
        submissions: &Submissions,
        tests: &[Test],
    ) -> Result<Vec<Target>, Error> {
        let (options, mut all) = (ProgramFlags::default().options(problem)?, Vec::new());
        let limit =
            suite::check_submissions(problem, submissions, tests, &options, &mut |checked| {
                all.push(checked);
                self.bar.show(
                    "judging",
                    0.15 + 0.35 * all.len() as f64 / submissions.list.len() as f64,
                );
                Ok(())
            })?;
        self.checkup.time_limit = Some(limit);
        self.checkup.proposed_limit = submissions
            .timing
            .and_then(|timing| suite::proposed_limit(timing, &all));
        let mut to_hunt = Vec::new();
        for checked in &all {
            self.checkup
                .findings
                .extend(check::of_verdicts(checked, tests, submissions.timing)?);
            to_hunt.extend(Target::all_of(checked, submissions.groups.as_ref()));
            match &checked.judgement {
                Err(not_run) if not_run.is_packages_fault => {}
                Err(not_run) => self.note(format!(
                    "{} was not run: {}",
                    checked.submission.program.name, not_run.why
                )),
                Ok(_) => self.checkup.submissions += 1,
            }
        }
        if self.checkup.submissions == 0 && self.checkup.flaws() == 0 {
            return Err(Error::new("it has no submission that can be run"));
        }
        Ok(to_hunt)
    }

    fn search(&mut self, opened: &Opened, to_hunt: &[Target]) -> Result<(), Error> {
        self.bar.show("learning the format", 0.5);
        let problem = &opened.problem(Need::Verdicts)?;
        let tests = match opened.as_package() {
            Some(package) => test_data::own_tests(package, problem)?,
            None => {
                let tests =
                    test_data::tests(opened, problem, None, self.seed, &mut Vec::new())?.tests;
                self.checkup.tests = tests.len();
                self.checkup
                    .findings
                    .extend(check::test_checker(problem, &tests)?);
                tests
            }
        };
        self.checkup.findings.extend(
            problem
                .about
                .disagreements
                .iter()
                .map(check::of_disagreement),
        );
        let options = Options {
            time_limit: self.checkup.time_limit,
            ..ProgramFlags::default().options(problem)?
        };
        let started = Instant::now();
        let share = |targets: usize| {
            self.time
                .mul_f64(HUNTS * targets as f64 / to_hunt.len().max(1) as f64)
        };
        let mut by_group: BTreeMap<Option<&str>, (Vec<&Target>, Duration)> = BTreeMap::new();
        for target in to_hunt {
            let (targets, time) = by_group.entry(target.group.as_deref()).or_default();
            targets.push(target);
            *time = share(targets.len());
        }
        let mut closing = Vec::new();
        for (group, (targets, time)) in by_group {
            let (Some(group), Some(package)) = (group, opened.as_package()) else {
                closing = self.hunt(problem, &options, &targets, time)?;
                continue;
            };
            let (prefix, narrowed) = (format!("secret/{group}/"), package.in_group(group)?);
            let is_own = |test: &&Test| test.name.starts_with(&prefix);
            match narrowed.problem(Need::Verdicts) {
                Ok(narrow) => {
                    let trials = self.hunt(&narrow, &options, &targets, time)?;
                    self.write(
                        problem,
                        &Vec::from_iter(tests.iter().filter(is_own)),
                        trials,
                    )?;
                }
                Err(error) => self.note(format!("{group} was not hunted: {error}")),
            }
        }
        self.bar.show("looking for limits", 0.8);
        match suite::unreached_limits(problem, &tests, self.seed) {
            Ok(lines) => self.checkup.findings.extend(
                lines
                    .into_iter()
                    .map(|line| Finding::new(Kind::UnreachedLimit, line, None)),
            ),
            // A validator may be too slow for the largest inputs that are made here.
            Err(error) => self.note(format!("the limits were not looked for: {error}")),
        }
        match self.audit(
            problem,
            &tests,
            options,
            self.time.saturating_sub(started.elapsed()),
        ) {
            Ok(trials) => closing.extend(trials),
            Err(error) => self.note(format!("the tests were not audited: {error}")),
        }
        let failure = problem.jury.failure();
        let notes = problem
            .notes()
            .into_iter()
            .filter(|note| failure.as_ref().is_none_or(|own| own.message != *note));
        notes.for_each(|note| self.note(note));
        self.checkup.findings.extend(failure.map(|own| {
            Finding::new(
                Kind::JuryFails,
                without_input(&own.message),
                Some(&own.input),
            )
        }));
        self.write(problem, &Vec::from_iter(&tests), closing)
    }

    /// Gives the inputs that are fit to become tests.
    fn hunt<'a>(
        &mut self,
        problem: &'a Problem,
        options: &Options,
        targets: &[&Target],
        time: Duration,
    ) -> Result<Vec<Trial<'a>>, Error> {
        let hunter = Hunter {
            problem,
            options: options.clone(),
            seed: self.seed,
        };
        let (started, mut closing) = (Instant::now(), Vec::new());
        for (done, target) in targets.iter().enumerate() {
            self.bar
                .show("hunting", 0.55 + 0.25 * done as f64 / targets.len() as f64);
            let (name, left) = (
                &target.submission.program.name,
                time.saturating_sub(started.elapsed()),
            );
            match hunter.hunt(
                target,
                LEAST_FOR_A_HUNT.max(left / (targets.len() - done) as u32),
            ) {
                Ok(None) => {}
                Ok(Some((finding, trial))) => {
                    // It takes the place of the finding that had no input.
                    let prefix = format!("{name} is marked");
                    self.checkup.findings.retain(|own| {
                        own.kind != finding.kind || !own.message.starts_with(&prefix)
                    });
                    self.checkup.findings.push(finding);
                    closing.extend(trial);
                }
                Err(error) => self.note(format!("{name} was not hunted: {error}")),
            }
            interrupt::check()?;
        }
        Ok(closing)
    }

    /// Gives the tests that close the gaps.
    fn audit<'a>(
        &mut self,
        problem: &'a Problem,
        tests: &[Test<'a>],
        options: Options,
        time: Duration,
    ) -> Result<Vec<Trial<'a>>, Error> {
        let file = problem
            .jury
            .reference_file()
            .filter(|file| Mutable::suits(&file.path));
        let file = file
            .ok_or_else(|| Error::new("the reference is not one file of C, C++, Python or Java"))?;
        if time < LEAST_FOR_AN_AUDIT {
            return Err(Error::new("no time was left; give a longer --time"));
        }
        let (jobs, bar) = (Hunt::new().jobs, &self.bar);
        let progress = &|stage: &str, share: f64| bar.show(stage, 0.8 + 0.2 * share);
        let auditor = Auditor {
            problem,
            tests,
            seed: self.seed,
            disputes: Disputes::Pass,
            jobs,
            time,
            progress,
        };
        let source = Mutable::read(
            &file.path,
            &subjects::as_judged(problem, &file.path, options),
        )?;
        let audited = auditor.audit(&file.name, source)?;
        self.checkup.findings.extend(check::of_audit(&audited));
        match self.out.is_some() && problem.source.legality().can_tell() {
            true => suite::closing_tests(&[audited], jobs),
            false => Ok(Vec::new()),
        }
    }

    /// In a Kattis package, each goes to the last group whose validators accept it.
    fn write(
        &mut self,
        problem: &Problem,
        tests: &[&Test],
        mut trials: Vec<Trial>,
    ) -> Result<(), Error> {
        let Some(out) = &self.out else { return Ok(()) };
        trials.sort_by_cached_key(Trial::fingerprint);
        trials.dedup_by_key(|trial| trial.fingerprint());
        let mut groups = Vec::from_iter(
            tests
                .iter()
                .rev()
                .filter(|test| test.name.starts_with("secret/")),
        );
        groups.dedup_by_key(|test| Path::new(&test.name).parent());
        for trial in trials {
            let mut folder = out.clone();
            for test in &groups {
                let case = Case::new(trial.input().to_owned())
                    .with_settings(test.held.trial()?.case.settings());
                if problem.jury.objection(&case)?.is_none() {
                    folder = out.join("data").join(&test.name).with_file_name("");
                    break;
                }
            }
            self.checkup
                .written
                .extend(test_data::write_tests(problem, &folder, &[trial])?);
        }
        Ok(())
    }
}
