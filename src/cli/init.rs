//! `init`: a problem folder, made of the user's files or else a small working one to start from.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::console;
use super::given::GivenArgs;
use super::status::Status;
use crate::model::files::{folder_of, read_file};
use crate::model::message::escape;
use crate::model::{Error, Legality, Limits, NamedFiles, Tools, atomic};
use crate::problem::Problem;
use crate::problems::folder::{self, Folder, Given, Need};
use crate::program::language::Language;
use crate::program::source;

/// Start a problem folder
#[derive(clap::Args)]
#[command(after_help = "Examples:
  counterspell init my-problem && counterspell hunt my-problem my-problem/wrong.py
  counterspell init my-problem --samples test/ --reference brute.py
  counterspell init my-problem --statement page.html")]
pub struct Args {
    /// The folder to create
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    given: GivenArgs,
}

const STARTER: [(&str, &str); 5] = [
    (folder::FILE, include_str!("starter/problem.toml")),
    ("reference.py", include_str!("starter/reference.py")),
    ("wrong.py", include_str!("starter/wrong.py")),
    ("samples/1.in", "5\n2 -5 3 -1 4\n"),
    ("samples/1.out", "6\n"),
];

/// Each with its path below the new folder.
type Files = Vec<(PathBuf, Vec<u8>)>;

impl Args {
    pub(super) fn run(&self) -> Result<Status, Error> {
        let place = &self.folder;
        // A bare name could be taken for a built-in problem's.
        let problem = Path::new(".").join(place);
        let hunt = |program: &Path| console::command_line([Path::new("hunt"), &problem, program]);
        if folder::is_package(place) {
            return Err(Error::new(format!(
                "{} is a judge package, which works as it is:\n  {}",
                place.display(),
                hunt("PROGRAM".as_ref())
            )));
        }
        let (files, next) = match self.given.parts()? {
            given if given.has_flags() => {
                let opened = folder::open(None, &given)?;
                opened.warnings().iter().for_each(console::note);
                let problem = opened.problem(Need::Verdicts)?;
                problem
                    .about
                    .preamble
                    .iter()
                    .chain(&problem.notes())
                    .for_each(console::note);
                let advice = match is_guess(&problem) {
                    true => format!(
                        "Correct the guess in its {} against the statement, then",
                        folder::FILE
                    ),
                    false => "Then".to_owned(),
                };
                (
                    self.files_of(&opened, &problem, &given)?,
                    format!("{advice}:\n  {}", hunt("PROGRAM".as_ref())),
                )
            }
            _ => {
                let files = STARTER
                    .map(|(name, text)| (name.into(), text.into()))
                    .into();
                (
                    files,
                    format!(
                        "Try it, then make it yours:\n  {}",
                        hunt(&place.join("wrong.py"))
                    ),
                )
            }
        };
        self.write(&files)?;
        console::print(&escape(&format!("Wrote {}. {next}\n", place.display())))?;
        Ok(Status::Fine)
    }

    fn write(&self, files: &Files) -> Result<(), Error> {
        for (name, bytes) in files {
            // The user's own file may be in the folder already.
            let path = self.folder.join(name);
            if path.symlink_metadata().is_ok()
                && (name.as_os_str() == folder::FILE
                    || !fs::read(&path).is_ok_and(|there| there == *bytes))
            {
                return Err(Error::io(
                    "write",
                    &path,
                    "it exists; choose another folder",
                ));
            }
        }
        for (name, bytes) in files {
            let path = self.folder.join(name);
            fs::create_dir_all(folder_of(&path))
                .map_err(|cause| Error::io("create", &self.folder, cause))?;
            atomic::create(&path, bytes)?;
        }
        Ok(())
    }

    fn files_of(&self, opened: &Folder, problem: &Problem, given: &Given) -> Result<Files, Error> {
        let (mut files, mut settings) = (Files::new(), String::new());
        let programs = [
            ("reference", &given.reference),
            ("generator", &given.generator),
            ("validator", &given.validator),
            ("checker", &given.checker),
        ];
        for (key, path) in programs {
            match path {
                Some(path) => {
                    settings += &format!(
                        "{key} = {}\n",
                        toml::Value::from(copy_program(path, &mut files)?)
                    )
                }
                None if key == "reference" => {
                    settings += "# reference = \"brute.py\"   # a slow solution that you trust\n"
                }
                None => {}
            }
        }
        if let Some(arguments) = &given.generator_arguments {
            settings += &format!(
                "generator_args = {}\n",
                toml::Value::from(arguments.as_str())
            );
        }
        if problem.limits.is_time_stated {
            let Limits {
                time, megabytes, ..
            } = problem.limits;
            settings += &format!(
                "time_limit = {:?}\nmemory_limit = {megabytes}\n",
                time.as_secs_f64()
            );
        }
        let rules = Some(opened.comparison())
            .filter(|_| given.checker.is_none())
            .unwrap_or_default();
        if let Some(tolerance) = rules.tolerance().or(problem.about.guessed_tolerance) {
            settings += &format!("tolerance = {tolerance:e}\n");
        }
        let switches = [
            ("exact_integers", problem.about.guessed_tolerance.is_some()),
            ("ignore_case", rules.ignores_case),
            ("several_answers", rules.verdicts_only),
            ("spaces_count", given.spaces_count),
            ("first_line_only", given.first_line_only),
        ];
        for (key, _) in switches.into_iter().filter(|&(_, is_on)| is_on) {
            settings += &format!("{key} = true\n");
        }
        let NamedFiles { input, output } = &given.build.files;
        for (key, name) in [("input_file", input), ("output_file", output)] {
            settings.extend(
                name.as_deref()
                    .map(|name| format!("{key} = {}\n", toml::Value::from(name))),
            );
        }
        if let Some(guess) = problem.about.guess.as_deref() {
            settings += "\n";
            for constraint in &problem.about.unread {
                settings += &format!(
                    "# Not understood: {}\n",
                    escape(constraint).replace('\n', " ")
                );
            }
            if is_guess(problem) {
                settings += "# This input is a guess, at least in part. Correct it against the statement, and then delete the next line.\nguess = true\n";
            }
            settings += &format!(
                "input = {}\n",
                if guess.contains("'''") {
                    toml::Value::from(guess).to_string()
                } else {
                    format!("'''\n{guess}'''")
                }
            );
        }
        settings += &build_tables(&given.build.tools)?;
        files.push((folder::FILE.into(), settings.into()));

        let whole = |path: &Path| fs::canonicalize(path).ok();
        if given.samples.as_deref().and_then(whole) != whole(&self.folder.join("samples"))
            || given.samples.is_none()
        {
            for (number, (input, answer)) in (1..).zip(opened.sample_texts()?) {
                files.push((format!("samples/{number}.in").into(), input.into()));
                files.extend(
                    answer.map(|answer| (format!("samples/{number}.out").into(), answer.into())),
                );
            }
        }
        Ok(files)
    }
}

fn is_guess(problem: &Problem) -> bool {
    let is_sure = problem.about.unread.is_empty()
        && problem.about.unknown_limits.is_none()
        && problem.cautious.is_none();
    problem.about.guess.is_some() && (problem.source.legality() != Legality::Statement || !is_sure)
}

fn build_tables(rules: &[(String, Tools)]) -> Result<String, Error> {
    let mut tables = BTreeMap::<&str, BTreeMap<&str, String>>::new();
    for (key, tools) in rules {
        // The copy of a file is at the top of the new folder.
        let table = tables
            .entry(key.rsplit('/').next().unwrap_or(key))
            .or_default();
        table.extend(tools.compiler.clone().map(|own| ("compiler", own)));
        if let Some(flags) = &tools.flags {
            table.insert(
                "flags",
                shlex::try_join(flags.iter().map(String::as_str)).map_err(Error::new)?,
            );
        }
    }
    if tables.is_empty() {
        return Ok(String::new());
    }
    Ok(format!(
        "\n{}",
        toml::to_string(&BTreeMap::from([("build", tables)])).map_err(Error::new)?
    ))
}

/// Adds a program with its headers or modules, and returns what `problem.toml` calls it.
fn copy_program(path: &Path, files: &mut Files) -> Result<String, Error> {
    let whole = || {
        std::path::absolute(path)
            .map(|whole| whole.display().to_string())
            .map_err(|cause| Error::io("find", path, cause))
    };
    // An executable, or a source that includes something above its own folder, stays where it is.
    if Language::of(path).is_none() {
        return whole();
    }
    let sources = source::read(path)?;
    if sources
        .beside
        .iter()
        .any(|file| file.name.contains("..") || file.name.starts_with('/'))
    {
        return whole();
    }
    let mut own = Files::new();
    for file in sources.beside.iter().chain([&sources.main]) {
        own.push((
            file.name.clone().into(),
            read_file(&folder_of(path).join(&file.name))?,
        ));
    }
    if own.iter().any(|(name, bytes)| {
        files
            .iter()
            .any(|other| other.0 == *name && other.1 != *bytes)
    }) {
        return whole();
    }
    files.append(&mut own);
    Ok(sources.main.name)
}
