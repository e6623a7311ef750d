//! The judges' formats.

use super::files::{Files, output_limit, yaml};
use super::manifest::{self, Manifest};
use super::{adapter, kattis};
use crate::model::{Error, Judging, Package, Protocol};
use crate::problem::Problem;
use crate::program::Program;
use crate::program::language::{Kind, Language};
use crate::suite::against::folder_for;
use crate::suite::test::Suite;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// 1.in, 1.out, …: for `oj test`, QingdaoU and Hydro
    Plain,
    /// The same with an init.yml
    Dmoj,
    /// A legacy Kattis package, which DOMjudge reads too
    Kattis,
    /// A Kattis package of version 2025-09
    #[value(name = "kattis-2025")]
    Kattis2025,
}

impl Format {
    pub fn is_kattis(self) -> bool {
        matches!(self, Self::Kattis | Self::Kattis2025)
    }

    pub fn manifest_name(self) -> &'static str {
        manifest::NAMES[usize::from(self.is_kattis())]
    }

    /// Refuses, before any work is done, what this format could not judge rightly.
    pub fn check(self, problem: &Problem, package: &Package) -> Result<(), Error> {
        let refusal = match (self, &package.judging) {
            (Self::Plain, Judging::Checker(_) | Judging::Tolerance(_)) => {
                "the plain format compares outputs exactly, and would reject answers that this problem's checker or tolerance accepts; use --format kattis, kattis-2025 or dmoj"
            }
            (Self::Dmoj, judging) => {
                return dmoj_checker(judging, None, &mut Files::new()).map(drop);
            }
            (Self::Kattis | Self::Kattis2025, _) if problem.is_package() => {
                "this problem is a package already; write new tests for it with `gen --count N --out DIR`, or export them as plain or dmoj"
            }
            (Self::Kattis | Self::Kattis2025, _) => {
                return kattis::check(package, problem.samples().len());
            }
            _ => return Ok(()),
        };
        Err(Error::new(refusal))
    }

    /// What a judge's tools may object to in this export.
    pub fn notes(self, problem: &Problem, package: &Package) -> Vec<String> {
        let mut notes = Vec::new();
        let reference = problem.jury.reference.as_ref();
        let slowest = reference.map(|own| own.slowest()).unwrap_or_default();
        let limit = problem.limits.time;
        let too_slow = match self {
            _ if slowest > limit => Some("over the time limit"),
            Self::Kattis2025 if slowest > limit / 2 => {
                Some("over the half of the time limit that version 2025-09 allows it")
            }
            _ => None,
        };
        if let Some(how) = too_slow {
            notes.push(format!(
                "the reference took {:.1} s, which is {how}; a Kattis package needs a faster solution in submissions/accepted",
                slowest.as_secs_f64()
            ));
        }
        if self == Self::Plain && !problem.subtasks.is_empty() {
            notes.push("the plain format has no groups; the manifest names each test's".to_owned());
        }
        if self == Self::Dmoj && problem.subtasks.iter().any(|own| own.points == 0) {
            notes.push(
                "DMOJ skips all later groups if a submission fails a group of 0 points".to_owned(),
            );
        }
        if let (Self::Kattis2025, Judging::Tolerance(_)) = (self, &package.judging) {
            notes.push("DOMjudge does not read the tolerance of a 2025-09 package; give it --format kattis".to_owned());
        }
        notes
    }

    /// A Kattis package holds the `wrong` programs too.
    pub fn files(
        self,
        problem: &Problem,
        package: &Package,
        suite: &Suite,
        wrong: &[Program],
    ) -> Result<Files, Error> {
        let mut files = Files::new();
        let digits = suite.tests.len().to_string().len();
        let place = |name: &str| match self {
            Self::Plain | Self::Dmoj => (format!("{name}.in"), format!("{name}.out")),
            // DOMjudge sorts tests as strings.
            _ => {
                let group = suite
                    .group_of(name)
                    .map(|own| format!("{own}/"))
                    .unwrap_or_default();
                let stem = format!("data/secret/{group}{name:0>digits$}");
                (format!("{stem}.in"), format!("{stem}.ans"))
            }
        };
        for test in &suite.tests {
            let (input, answer) = place(&test.name);
            files.insert(input, test.held.input.clone());
            files.extend(test.held.answer.clone().map(|text| (answer, text)));
        }
        match self {
            Self::Plain => {}
            Self::Dmoj => {
                let mut checker = dmoj_checker(
                    &package.judging,
                    problem.jury.comparison.protocol(),
                    &mut files,
                )?;
                if let Some(megabytes) = output_limit(&files, &package.judging, 24) {
                    checker += &format!("output_limit_length: {}\n", megabytes << 20);
                }
                files.insert("init.yml".to_owned(), (checker + &dmoj_cases(suite)).into());
            }
            Self::Kattis | Self::Kattis2025 => {
                for (number, (_, sample)) in (1..).zip(problem.samples()) {
                    files.insert(
                        format!("data/sample/{number}.in"),
                        sample.input().to_owned().into(),
                    );
                    files.insert(
                        format!("data/sample/{number}.ans"),
                        sample.required_answer()?.to_owned().into(),
                    );
                }
                let mut beaten = Vec::new();
                for program in wrong {
                    beaten.extend(
                        folder_for(suite, program, self == Self::Kattis)?
                            .map(|folder| (program.name.clone().into(), folder)),
                    );
                }
                let (limits, protocol) = (
                    problem.limits,
                    problem
                        .jury
                        .comparison
                        .protocol()
                        .unwrap_or(Protocol::Testlib),
                );
                kattis::Packer {
                    modern: self == Self::Kattis2025,
                    package,
                    groups: suite.groups.as_ref(),
                    limits,
                    protocol,
                    files: &mut files,
                }
                .pack(&beaten)?;
            }
        }
        let manifest = Manifest::new(problem.name.as_str(), suite, &files, |name| place(name).0)?;
        files.insert(self.manifest_name().to_owned(), manifest.text()?.into());
        Ok(files)
    }
}

/// The `test_cases` entry of an init.yml. A group is a batch.
fn dmoj_cases(suite: &Suite) -> String {
    let (mut text, files) = ("test_cases:\n".to_owned(), |name: &str| {
        format!("in: {name}.in, out: {name}.out")
    });
    let Some(whole) = &suite.groups else {
        text.extend(
            suite
                .tests
                .iter()
                .map(|test| format!("- {{{}, points: 1}}\n", files(&test.name))),
        );
        return text;
    };
    for group in whole.subtasks() {
        text += &format!("- points: {}\n  batched:\n", group.points());
        text.extend(
            group
                .tests()
                .into_iter()
                .map(|name| format!("  - {{{}}}\n", files(name))),
        );
    }
    text
}

/// The `checker` entry of an init.yml.
fn dmoj_checker(
    judging: &Judging,
    protocol: Option<Protocol>,
    files: &mut Files,
) -> Result<String, Error> {
    match judging {
        Judging::Tokens => Ok(String::new()),
        Judging::Tolerance(tolerance) => {
            let digits =
                (0..=15).find(|&digits| (tolerance * 10f64.powi(digits) - 1.0).abs() < 1e-9);
            let digits = digits.ok_or_else(|| {
                Error::new("DMOJ takes a tolerance only as a power of ten, such as 1e-6")
            })?;
            Ok(format!(
                "checker:\n  name: floats\n  args: {{precision: {digits}}}\n"
            ))
        }
        Judging::Checker(sources) => {
            if Language::of(sources.main.name.as_ref())
                .is_none_or(|language| language.kind != Kind::Cpp)
            {
                return Err(Error::new(
                    "DMOJ export needs a checker in C++; use --format kattis, or rewrite the checker",
                ));
            }
            if protocol == Some(Protocol::Kattis) {
                return Err(Error::new(
                    "DMOJ export needs a checker in testlib's protocol; use --format kattis",
                ));
            }
            let names = adapter::copy_with_flat_includes(sources, "checker.cpp", files)?;
            let names = names
                .iter()
                .map(|name| yaml(name))
                .collect::<Result<Vec<_>, _>>()?;
            Ok(format!(
                "checker:\n  name: bridged\n  args: {{files: [{}], lang: CPP17, type: testlib}}\n",
                names.join(", ")
            ))
        }
    }
}
