//! A program's mutants, built and ready to run. The user's file is only read.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use super::edit::Edit;
use super::edits::{LONGEST_SOURCE, edits};
use super::switch::{Switched, number_of};
use crate::contest::{SourceFile, Sources};
use crate::model::{Error, interrupt};
use crate::program::commands::{Builder, Commands, words};
use crate::program::language::{Kind, Language};
use crate::program::linked::{self, Hosts};
use crate::program::run::{Caps, Job, Run};
use crate::program::runner::{Mode, Program};
use crate::program::toolchain::BuildError;
use crate::program::{Options, batch, java, jvm, native, python, source};

const C_SWITCH: (&str, &str) = ("counterspell/switch.c", include_str!("../hosts/switch.c"));
const JAVA_SWITCH: &str = include_str!("../hosts/CounterspellSwitch.java");
/// A build that is refused is tried again without the edits at fault, so many times.
const MOST_BUILDS: usize = 8;

/// A source file that can be edited and built.
#[derive(Clone)]
pub struct Mutable {
    pub path: PathBuf,
    language: &'static Language,
    sources: Sources,
    options: Options,
}

/// `None` for a run that crashed or took too long in a batch, which cannot tell those apart.
pub type MutantRun = Option<Run>;

pub struct Mutants {
    pub original: Mutable,
    /// A mutant is known by its edit's index.
    pub edits: Vec<Edit>,
    switched: Program,
    /// For the edits that need one. `None` inside if it does not compile.
    own_builds: Vec<OnceLock<Option<Program>>>,
}

impl Mutable {
    pub fn suits(path: &Path) -> bool {
        Language::of(path).is_some_and(|language| {
            matches!(
                language.kind,
                Kind::C | Kind::Cpp | Kind::Python | Kind::Java
            )
        })
    }

    /// Fails with the reason if the file can have no mutants.
    pub fn read(path: &Path, options: &Options) -> Result<Self, Error> {
        let language = Language::chosen(path, options.pypy)
            .filter(|_| Self::suits(path))
            .ok_or_else(|| {
                Error::new(format!(
                    "{} cannot be edited: only C, C++, Python and Java sources can",
                    path.display()
                ))
            })?;
        let mut sources = source::read(path)?;
        if sources.main.text.len() > LONGEST_SOURCE {
            let (path, most) = (path.display(), LONGEST_SOURCE >> 10);
            return Err(Error::new(format!(
                "{path} cannot be edited: it is longer than {most} KB"
            )));
        }
        if language.kind == Kind::Python {
            sources.main.text = source::without_coding_line(&sources.main.text);
        }
        Ok(Self {
            path: path.to_owned(),
            language,
            sources,
            options: options.clone(),
        })
    }

    pub fn text(&self) -> &str {
        &self.sources.main.text
    }

    pub fn edits(&self) -> Vec<Edit> {
        edits(self.text(), self.language.kind)
    }

    fn sources_with(&self, text: String) -> Sources {
        Sources {
            main: SourceFile {
                name: self.sources.main.name.clone(),
                text,
            },
            beside: self.sources.beside.clone(),
        }
    }

    /// Fails with the compiler's words if the program does not build as it is.
    pub fn check(&self) -> Result<(), Error> {
        Program::from_sources(
            &self.path,
            self.language,
            self.sources.clone(),
            &self.options,
        )?;
        Ok(())
    }

    /// The program as the user would have it after this edit. `None` if that does not compile.
    pub fn build_with(&self, edit: &Edit) -> Result<Option<Program>, Error> {
        let sources = self.sources_with(edit.applied_to(self.text()));
        match Program::from_sources(&self.path, self.language, sources, &self.options) {
            Ok(program) => Ok(Some(program)),
            Err(BuildError::Rejected(_)) => Ok(None),
            Err(BuildError::Other(error)) => Err(error),
        }
    }

    /// Builds `edits`, which are some of its own in their order. Those that do not compile are left out.
    ///
    /// Optimizing takes some seconds, and pays only if there are large inputs to run.
    pub fn build(self, mut edits: Vec<Edit>, is_optimized: bool) -> Result<Mutants, Error> {
        for _ in 0..MOST_BUILDS {
            let blamed = match self.build_switch(&edits, is_optimized)? {
                Ok(commands) => {
                    let commands = Commands {
                        has_switch: true,
                        ..commands
                    };
                    let name = self.path.display().to_string();
                    return Ok(Mutants {
                        switched: Program::new(name, commands, Some(self.language), &self.options),
                        own_builds: edits.iter().map(|_| OnceLock::new()).collect(),
                        edits,
                        original: self,
                    });
                }
                Err(blamed) => blamed,
            };
            let mut changes: Vec<_> = edits.iter().map(|edit| edit.change).collect();
            changes.sort_unstable();
            let Some(&median) = changes.get(changes.len() / 2) else {
                break;
            };
            // If the compiler names no edit, as for a method that is too large, the less likely half goes.
            let stays = |(index, edit): &(usize, Edit)| {
                if blamed.is_empty() {
                    edit.change < median
                } else {
                    !blamed.contains(index)
                }
            };
            edits = (0..)
                .zip(edits)
                .filter(stays)
                .map(|(_, edit)| edit)
                .collect();
        }
        Err(Error::new(format!(
            "{} does not compile with its edits",
            self.path.display()
        )))
    }

    /// The commands, or the indices of the edits that the compiler blames.
    fn build_switch(
        &self,
        edits: &[Edit],
        is_optimized: bool,
    ) -> Result<Result<Commands, Vec<usize>>, Error> {
        let (kind, path) = (self.language.kind, &self.path);
        let mut builder = Builder::new(path, self.language, &self.sources, &self.options)?;
        if kind == Kind::Python {
            return Ok(Ok(python::build_switched(builder, &listing(edits))?));
        }
        let switched = Switched::write(self.text(), kind, edits);
        let (file, built);
        if kind == Kind::Java {
            let text =
                java::with_first_statement(&switched.text, "int on = CounterspellSwitch.ON;");
            let sources = self.sources_with(format!("{text}\n{JAVA_SWITCH}"));
            let mut builder = Builder {
                sources: &sources,
                ..builder
            };
            builder
                .flags
                .extend(["-Xmaxerrs", "10000", "-nowarn"].map(str::to_owned));
            (file, built) = (jvm::java_file(&builder), jvm::java(&builder));
        } else {
            native::anchor_paths(&mut builder.flags);
            file = format!("counterspell-mutants.{}", self.language.extensions[0]);
            built = compile(&builder, &file, &switched.text, is_optimized);
        }
        match built {
            Ok(commands) => Ok(Ok(commands)),
            Err(BuildError::Rejected(message)) => Ok(Err(switched.blamed_by(&message, &file))),
            Err(BuildError::Other(error)) => Err(error),
        }
    }
}

/// As `hosts/counterspell_switch.py` reads them.
fn listing(edits: &[Edit]) -> String {
    let line = |(index, edit): (usize, &Edit)| {
        let new: String = edit.new.bytes().map(|byte| format!("{byte:02x}")).collect();
        format!(
            "{} {} {} {new}\n",
            number_of(index),
            edit.span.start,
            edit.span.end
        )
    };
    edits.iter().enumerate().map(line).collect()
}

fn compile(
    builder: &Builder,
    name: &str,
    text: &str,
    is_optimized: bool,
) -> Result<Commands, BuildError> {
    let (headers, _) = native::preprocess(builder)?;
    let mut flags = words![
        if is_optimized { "-O1" } else { "-O0" },
        "-w",
        "-include",
        "counterspell/on.h"
    ];
    if builder.ask(&["--version"])?.contains("clang") {
        flags.push("-ferror-limit=0".into());
    }
    let text = native::without_optimization_pragmas(text);
    let files = [
        &linked::files_with(name, &text)[..],
        &[
            C_SWITCH,
            ("counterspell/on.h", "extern int counterspell_on;\n"),
        ],
    ]
    .concat();
    let built = builder.make(&format!("{flags:?} {headers}"), &files, |folder| {
        let source = native::source_arguments(builder, name);
        builder.compile(
            folder,
            [source, flags.clone(), words!["-c", "-o", "program.o"]].concat(),
        )?;
        let link = |hosts| linked::link(builder, folder, "program.o", hosts, words![C_SWITCH.0]);
        link(Hosts::Rewind).or_else(|_| link(Hosts::Fork))
    })?;
    Ok(linked::commands(built))
}

impl Mutants {
    /// What a judge would allow the program.
    pub fn caps(&self) -> Caps {
        self.switched.caps
    }

    /// What a mutant's run may take beyond the work itself: a tick of the clock, compiling the script, or a cold runtime.
    pub fn slack(&self) -> Duration {
        let Mutable {
            language, options, ..
        } = &self.original;
        Duration::from_millis(match language.kind {
            Kind::Java => 400,
            Kind::Python if options.pypy => 400,
            Kind::Python => 25 + self.original.text().len() as u64 / 200,
            _ => 12,
        })
    }

    /// Builds the mutant if it needs that.
    pub fn compiles(&self, mutant: usize) -> Result<bool, Error> {
        Ok(self.program_for(Some(mutant))?.is_some())
    }

    /// The build that has the mutant, and what its inputs must start with.
    fn program_for(&self, mutant: Option<usize>) -> Result<Option<(&Program, String)>, Error> {
        let Some(index) = mutant.filter(|&index| self.edits[index].needs_own_build()) else {
            return Ok(Some((
                &self.switched,
                format!("{:07}\n", mutant.map_or(0, number_of)),
            )));
        };
        if self.own_builds[index].get().is_none() {
            let _ = self.own_builds[index].set(self.original.build_with(&self.edits[index])?);
        }
        let program = self.own_builds[index].get().and_then(Option::as_ref);
        Ok(program.map(|program| (program, String::new())))
    }

    /// One run of a mutant, or with `None` of the program as it is.
    pub fn run(
        &self,
        mutant: Option<usize>,
        input: &str,
        caps: Caps,
        mode: Mode,
    ) -> Result<MutantRun, Error> {
        let Some((program, start)) = self.program_for(mutant)? else {
            return Ok(None);
        };
        match program.run(&Job::new(&(start + input), caps), mode) {
            // A mutant may crash in a way that looks like a fault of the set-up.
            Err(_) if mutant.is_some() => interrupt::check().map(|()| None),
            run => run.map(Some),
        }
    }

    /// The runs of at least the first of `inputs`, as quickly as they can be had. Only the last may be `None`.
    pub fn run_some(
        &self,
        mutant: Option<usize>,
        inputs: &[&str],
        caps: Caps,
    ) -> Result<Vec<MutantRun>, Error> {
        let Some((program, start)) = self.program_for(mutant)? else {
            return Ok(vec![None]);
        };
        let mut runs = Vec::new();
        if let Some(batches) = program
            .batches
            .as_ref()
            .filter(|_| caps.cpu <= batch::MOST_CPU)
        {
            let short = inputs
                .iter()
                .take(batch::MOST_CASES)
                .take_while(|input| input.len() < batch::LONGEST_INPUT);
            let whole: Vec<String> = short.map(|input| format!("{start}{input}")).collect();
            let whole: Vec<&str> = whole.iter().map(String::as_str).collect();
            let (answered, has_missed) = batches.run_until_missed(&whole, caps);
            runs.extend(answered.into_iter().map(Some));
            runs.extend(has_missed.then_some(None));
        }
        interrupt::check()?;
        if runs.is_empty() {
            runs.push(self.run(mutant, inputs[0], caps, Mode::Warm)?);
        }
        Ok(runs)
    }

    /// The unedited program's run. If a batch cannot answer a quick case, no mutant is put in one.
    pub fn run_unedited(&self, input: &str, caps: Caps) -> Result<MutantRun, Error> {
        let brief = Caps {
            cpu: batch::MOST_CPU,
            ..caps
        };
        if input.len() < batch::LONGEST_INPUT
            && let Some(Some(run)) = self.run_some(None, &[input], brief)?.pop()
            && !run.end.is_by_limit()
        {
            return Ok(Some(run));
        }
        let run = self.run(None, input, caps, Mode::Warm)?;
        let is_quick = |run: &Run| run.end.is_success() && run.cpu < Duration::from_millis(30);
        if input.len() < batch::LONGEST_INPUT && run.as_ref().is_some_and(is_quick) {
            self.switched.stop_batches();
        }
        Ok(run)
    }
}
