//! A user's program: built once, then run many times, each run contained and measured.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::background::Background;
use super::batch::Batches;
use super::commands::{Builder, Commands, Words};
use super::host::Host;
use super::host_process::Recipe;
use super::language::Language;
use super::options::{Options, STACK_MEGABYTES};
use super::run::{Caps, Job, Run};
use super::sync::lock;
use super::toolchain::BuildError;
use super::{
    build, cache, dialect, language, launcher, native, recipes, sanitized, source, stderr,
    toolchain, unix,
};
use crate::model::message::clip;
use crate::model::{Cost, Error, NamedFiles, Sources, interrupt, same_tokens};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Fresh,
    /// As fast as the program allows; fresh if it does not suit a warm host.
    Warm,
    /// Its runtime alone, to tell whether that can start.
    BareRuntime,
}

pub struct Program {
    pub name: String,
    /// The name of its source file.
    pub file: Option<String>,
    /// The part of that file which is compiled, without comments. Only a failure needs it.
    code: Option<Background<String>>,
    sanitized: Option<Box<Background<Program>>>,
    /// Whether somebody has stated its time limit.
    pub has_stated_limit: bool,
    is_confined: bool,
    files: NamedFiles,
    /// What the tools call that file.
    copy_name: Option<String>,
    /// Set once its runtime has been seen to start.
    runtime_starts: OnceLock<()>,
    language: Option<&'static Language>,
    is_command: bool,
    commands: Commands,
    /// What a judge would allow it.
    pub caps: Caps,
    /// Hosts that no thread is using, by [`Mode`].
    idle: [Mutex<Vec<Host>>; 3],
    pub(super) batches: Option<Batches>,
    /// How many runs each kind of host has made.
    warm_runs: AtomicU64,
    batched_runs: AtomicU64,
    /// Whether it has a warm host, and the user lets it be used.
    may_be_warm: bool,
    /// Why it runs cold from now on.
    cooled: OnceLock<String>,
    /// Why its sanitized build is no longer run.
    unchecked: OnceLock<String>,
}

impl Program {
    /// A source file in any known language, or an executable.
    pub fn build(path: &Path, options: &Options) -> Result<Self, BuildError> {
        let name = path.display().to_string();
        let Some(language) = Language::chosen(path, options.tools.pypy) else {
            let fresh = vec![executable(path)?.into()];
            return Ok(Self::of_words(name, fresh, options));
        };
        Self::from_sources(path, language, source::read(path)?, options)
    }

    /// As if the file at `path` held these sources.
    pub(super) fn from_sources(
        path: &Path,
        language: &'static Language,
        sources: Sources,
        options: &Options,
    ) -> Result<Self, BuildError> {
        let mut builder = dialect::builder(path, language, &sources, options)?;
        let commands = dialect::build_in_any(&mut builder, build::build).map_err(|error| {
            let BuildError::Rejected(words) = error else {
                return error;
            };
            let words = renamed(&words, &build::name_of_copy(&builder), &sources.main.name);
            let words = words.lines().take(60).collect::<Vec<_>>().join("\n");
            let usual = match (&options.tools.flags, builder.all_flags().join(" ")) {
                (None, flags) if !flags.is_empty() => {
                    format!(" with {flags} (--flags or --flags-for replaces those)")
                }
                _ => String::new(),
            };
            BuildError::Rejected(format!(
                "{} does not compile{usual}:\n{words}",
                path.display()
            ))
        })?;
        let mut program = Self::of_builder(path, &builder, commands);
        let later = Arc::new((path.to_owned(), sources.clone(), options.clone()));
        if options.sanitize && language.is_c_like() {
            let later = later.clone();
            program.sanitized = Some(Box::new(Background::new(move |is_abandoned| {
                let (path, sources, options) = &*later;
                let builder = dialect::builder(path, language, sources, options)?;
                let builder = Builder {
                    is_abandoned,
                    ..builder
                };
                Ok(Self::of_builder(
                    path,
                    &builder,
                    sanitized::build(&builder)?,
                ))
            })));
        }
        program.code = Some(Background::new(move |_| {
            let (path, sources, options) = &*later;
            let text = match language.is_c_like() {
                true => {
                    native::compiled_lines(&dialect::builder(path, language, sources, options)?)?
                }
                false => sources.main.text.clone(),
            };
            Ok(source::without_comments(&text, language.kind))
        }));
        Ok(program)
    }

    /// One that needs no build, and is started with these words.
    pub(super) fn of_words(name: String, fresh: Words, options: &Options) -> Self {
        let commands = Commands {
            fresh,
            ..Commands::default()
        };
        Self::new(name, commands, None, options)
    }

    fn of_builder(path: &Path, builder: &Builder, commands: Commands) -> Self {
        let name = path.display().to_string();
        Self {
            file: Some(builder.sources.main.name.clone()),
            copy_name: Some(build::name_of_copy(builder)),
            ..Self::new(name, commands, Some(builder.language), builder.options)
        }
    }

    /// The part of its source that is compiled, without comments. Empty if there is none.
    pub fn code(&self) -> &str {
        let code = self
            .code
            .as_ref()
            .and_then(|own| own.wait(&interrupt::is_raised));
        code.map_or("", String::as_str)
    }

    /// Tells this build from any other, or is `None` if it is not ours.
    pub fn identity(&self) -> Option<String> {
        let folder = &self.commands.folders.first()?.folder;
        let built_at = std::fs::metadata(folder.join(cache::SEAL))
            .ok()?
            .modified()
            .ok()?;
        Some(format!("{folder:?} {built_at:?}"))
    }

    /// A command line, split as a shell would split it, but run by none.
    pub fn command(line: &str, options: &Options) -> Result<Self, Error> {
        let words = shlex::split(line)
            .ok_or_else(|| Error::new("--command has a quote that is not closed"))?;
        let (program, arguments) = words
            .split_first()
            .ok_or_else(|| Error::new("--command is empty"))?;
        let program = toolchain::locate(program)
            .ok_or_else(|| Error::new(format!("cannot find the command `{program}`")))?;
        // Runs start in a scratch folder, where the user's relative paths would mean nothing.
        // A bare word may name a folder by chance, as in `go run`, but hardly after an option, as in `-cp out`.
        let anchored = |(previous, word): (&String, &String)| match std::path::absolute(word) {
            Ok(path)
                if path.is_file()
                    || (path.is_dir()
                        && (word.contains(['/', '.']) || previous.starts_with('-'))) =>
            {
                path.into()
            }
            _ => OsString::from(word),
        };
        let fresh = [program.into()]
            .into_iter()
            .chain(words.iter().zip(arguments).map(anchored))
            .collect();
        Ok(Self {
            is_command: true,
            ..Self::of_words(line.to_owned(), fresh, options)
        })
    }

    /// This very program, with other arguments.
    pub fn own_command(name: &str, arguments: &[&str], options: &Options) -> Result<Self, Error> {
        let program = std::env::current_exe().map_err(Error::new)?;
        let fresh = [program.into()]
            .into_iter()
            .chain(arguments.iter().map(OsString::from))
            .collect();
        Ok(Self {
            is_command: true,
            ..Self::of_words(name.to_owned(), fresh, options)
        })
    }

    pub(super) fn new(
        name: String,
        mut commands: Commands,
        language: Option<&'static Language>,
        options: &Options,
    ) -> Self {
        let allowed = language.map_or(options.limits, |language| language.allow(options.limits));
        let megabytes = options
            .memory_limit
            .unwrap_or(allowed.megabytes + commands.beyond_heap);
        let caps = Caps::new(options.time_limit.unwrap_or(allowed.time), megabytes);
        let stack = unix::largest_stack();
        // A JVM makes its threads' stacks itself.
        if stack < STACK_MEGABYTES && language.is_none_or(|language| !language.is_on_jvm()) {
            commands.notes.push(format!(
                "this system limits the stack to {stack} MB (`ulimit -Hs`), where a judge gives {STACK_MEGABYTES}, \
                 so a deep recursion may crash here and not there"
            ));
        }
        let may_be_warm = !options.cold && commands.warm.is_some();
        // A batch has no files.
        let batches = commands
            .batch
            .clone()
            .filter(|_| may_be_warm && options.files.is_empty());
        let mut program = Self {
            batches: None,
            batched_runs: AtomicU64::new(0),
            name,
            file: None,
            code: None,
            sanitized: None,
            has_stated_limit: options.time_limit.is_some() || options.limits.is_time_stated,
            is_confined: options.is_edited,
            files: options.files.clone(),
            copy_name: None,
            runtime_starts: OnceLock::new(),
            language,
            is_command: false,
            commands,
            caps,
            idle: Default::default(),
            warm_runs: AtomicU64::new(0),
            may_be_warm,
            cooled: OnceLock::new(),
            unchecked: OnceLock::new(),
        };
        program.batches = batches.map(|command| Batches::new(program.recipe_of(command)));
        program
    }

    pub fn is_warm(&self) -> bool {
        self.may_be_warm && self.cooled.get().is_none()
    }

    pub fn is_in(&self, kind: language::Kind) -> bool {
        self.language.is_some_and(|language| language.kind == kind)
    }

    pub fn is_compiled(&self) -> bool {
        self.language.is_some_and(Language::has_linked_hosts)
    }

    /// Whether one warm run could leave something behind for the next.
    pub fn shares_a_process(&self) -> bool {
        self.language.is_some_and(Language::shares_a_process)
    }

    pub fn runs_batches(&self) -> bool {
        self.batches.as_ref().is_some_and(Batches::is_in_use)
    }

    /// What a run costs.
    pub fn cost(&self) -> Cost {
        if self.runs_batches() && self.is_compiled() {
            Cost::Batched
        } else {
            Cost::Process
        }
    }

    pub fn stop_batches(&self) {
        if let Some(batches) = &self.batches {
            batches.give_up();
        }
    }

    /// How its small cases are run, in a word.
    pub fn usual_way(&self) -> &'static str {
        match self.is_warm() {
            _ if self.runs_batches() => "batched",
            true if self.shares_a_process() => "warm",
            true => "forked",
            false => "fresh",
        }
    }

    pub fn has_built_sanitizers(&self) -> bool {
        self.sanitized
            .as_ref()
            .is_some_and(|own| own.result().is_some())
    }

    pub fn cool(&self, because: &str) {
        let _ = self.cooled.set(format!(
            "it does not suit being kept warm ({because}), so each case got a fresh process"
        ));
        lock(&self.idle[Mode::Warm as usize]).clear();
        self.stop_batches();
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.commands.notes.clone();
        notes.extend(
            self.cooled
                .get()
                .into_iter()
                .chain(self.unchecked.get())
                .cloned(),
        );
        match self.sanitized.as_ref().and_then(|own| own.result()) {
            Some(Ok(sanitized)) => {
                let new = sanitized
                    .commands
                    .notes
                    .iter()
                    .filter(|own| !self.commands.notes.contains(own));
                notes.extend(new.cloned());
            }
            Some(Err(error)) => notes.push(format!(
                "it does not build with sanitizers, so undefined behaviour was not checked: {}",
                error.to_string().lines().next().unwrap_or_default()
            )),
            None => {}
        }
        notes
    }

    /// Starts its sanitized build, if it is to have one, and says whether a run of that would need no wait.
    pub fn are_sanitizers_ready(&self) -> bool {
        self.sanitized.as_ref().is_none_or(|own| {
            own.start();
            own.result().is_some()
        })
    }

    /// `None` if there is no sanitized build, or it does not start, as under `ulimit -v`.
    pub fn run_sanitized(&self, job: &Job, mode: Mode) -> Result<Option<Run>, Error> {
        let build = self
            .sanitized
            .as_ref()
            .filter(|_| self.unchecked.get().is_none());
        let Some(program) = build.and_then(|own| own.wait(&interrupt::is_raised)) else {
            return interrupt::check().map(|()| None);
        };
        let run = program.run(job, if self.is_warm() { mode } else { Mode::Fresh });
        interrupt::check()?;
        if run.is_err() {
            self.unchecked.get_or_init(|| {
                "the sanitized build does not start here, so undefined behaviour was not checked".to_owned()
            });
        }
        Ok(run.ok())
    }

    pub fn run(&self, job: &Job, mode: Mode) -> Result<Run, Error> {
        // A linked-in host starts before `main`, too late to change its arguments.
        let can_be_warm = self.is_warm()
            && (job.arguments.is_empty() || !self.language.is_some_and(Language::has_linked_hosts));
        let mode = match mode {
            Mode::Warm if can_be_warm => return self.run_warm(job),
            Mode::Warm => Mode::Fresh,
            mode => mode,
        };
        let run = self.run_on_host(job, mode);
        interrupt::check()?;
        let run = run.map_err(|cause| Error::new(format!("cannot run {}: {cause}", self.name)))?;
        if mode == Mode::Fresh && run.crashed() {
            self.check_set_up(&run, job.caps)?;
        }
        Ok(run)
    }

    /// Fails if a crash is the fault of the machine's set-up, and so says nothing about the program.
    fn check_set_up(&self, run: &Run, caps: Caps) -> Result<(), Error> {
        let name = &self.name;
        let mut missing = stderr::missing_from_set_up(&run.stderr);
        if !run.read_input {
            // A JVM that cannot start says so on standard output.
            missing = missing.or(stderr::missing_from_set_up(&run.stdout));
        }
        if self.is_command && !run.read_input && (missing.is_some() || run.misses_a_file()) {
            return Err(Error::new(format!(
                "`{name}` does not start: {}\n\
                 It runs in an empty folder, so name each file or folder that it needs, as in `java -cp . Main`",
                run.account(caps)
            )));
        }
        if let Some(line) = missing {
            let copied = if self.is_in(language::Kind::Python) {
                "\nIt runs from a copy, with the modules that it imports from its own folder. Install any other, or put its folder in PYTHONPATH"
            } else {
                ""
            };
            return Err(Error::new(format!(
                "{name} cannot run here: {}{copied}",
                clip(line, 300)
            )));
        }
        if !run.read_input
            && self.commands.bare_runtime.is_some()
            && self.runtime_starts.get().is_none()
        {
            let caps = Caps::new(Duration::from_secs(30), 4096);
            let bare = self.run(&Job::new("", caps), Mode::BareRuntime)?;
            if bare.failure().is_some() {
                return Err(Error::new(format!(
                    "the runtime for {name} does not start here: {}",
                    bare.account(caps)
                )));
            }
            self.runtime_starts.get_or_init(|| ());
        }
        Ok(())
    }

    /// The runs of as many of the first `inputs` as one batch gets through, which may be none.
    pub fn run_batch(&self, inputs: &[&str], caps: Caps) -> Result<Vec<Run>, Error> {
        let Some(batches) = &self.batches else {
            return Ok(Vec::new());
        };
        let runs = batches.run(inputs, caps);
        interrupt::check()?;
        for (run, input) in runs.iter().zip(inputs) {
            if self.is_spot_checked(&self.batched_runs) {
                let fresh = self.run(&Job::new(input, caps), Mode::Fresh)?;
                if fresh.end != run.end || !same_tokens(&fresh.stdout, &run.stdout) {
                    batches.give_up();
                    return Ok(Vec::new());
                }
            }
        }
        Ok(runs)
    }

    /// The runs of at least the first of `inputs`: a batch, or else one warm run.
    pub fn run_some(&self, inputs: &[&str], caps: Caps) -> Result<Vec<Run>, Error> {
        let mut runs = self.run_batch(inputs, caps)?;
        if let ([], [first, ..]) = (&runs[..], inputs) {
            runs.push(self.run(&Job::new(first, caps), Mode::Warm)?);
        }
        Ok(runs)
    }

    /// The same for one input.
    pub fn run_quickly(&self, input: &str, caps: Caps) -> Result<Run, Error> {
        Ok(self.run_some(&[input], caps)?.swap_remove(0))
    }

    /// Counts a run, and says whether to repeat it in a fresh process. A traced or edited run is checked by its caller.
    fn is_spot_checked(&self, runs: &AtomicU64) -> bool {
        let count = runs.fetch_add(1, Ordering::Relaxed) + 1;
        !self.commands.is_traced
            && !self.commands.has_switch
            && ([1, 8, 64].contains(&count) || count.is_multiple_of(1024))
    }

    fn run_warm(&self, job: &Job) -> Result<Run, Error> {
        let is_checked = self.is_spot_checked(&self.warm_runs);
        let warm = self.run_on_host(job, Mode::Warm);
        interrupt::check()?;
        match warm {
            Ok(warm) if !is_checked || warm.failure().is_some() => Ok(warm),
            Ok(warm) => {
                let fresh = self.run(job, Mode::Fresh)?;
                if !fresh.end.is_by_limit()
                    && (fresh.end != warm.end || !same_tokens(&fresh.stdout, &warm.stdout))
                {
                    self.cool("a fresh process gave another result");
                }
                Ok(fresh)
            }
            // One mutant's fault says nothing about the others.
            Err(_) if self.commands.has_switch => self.run(job, Mode::Fresh),
            Err(_) => {
                self.cool("it ended the process that kept it warm");
                self.run(job, Mode::Fresh)
            }
        }
    }

    fn run_on_host(&self, job: &Job, mode: Mode) -> std::io::Result<Run> {
        let idle = lock(&self.idle[mode as usize]).pop();
        let mut host = idle.map_or_else(|| Host::start(&self.recipe(mode)?), Ok)?;
        let mut run = host.run(job)?;
        // Messages should name the user's file, not its copy in the cache.
        for built in &self.commands.folders {
            run.stderr = run
                .stderr
                .replace(&format!("{}/", built.folder.display()), "");
        }
        if let (Some(copy), Some(file)) = (&self.copy_name, &self.file) {
            run.stderr = renamed(&run.stderr, copy, file);
        }
        if !host.spoiled {
            lock(&self.idle[mode as usize]).push(host);
        } else if mode == Mode::Warm && self.shares_a_process() && !run.end.is_by_limit() {
            self.cool(
                "it closes a standard stream, leaves a thread running or changes its runtime",
            );
        }
        Ok(run)
    }

    fn recipe_of(&self, command: Words) -> Recipe {
        let backstop = self.caps.cpu.saturating_mul(20);
        Recipe {
            command,
            environment: self.commands.environment.clone(),
            stack_bytes: STACK_MEGABYTES << 20,
            backstop: backstop.saturating_add(Duration::from_secs(120)),
            is_traced: self.commands.is_traced,
            is_confined: self.is_confined,
            files: self.files.clone(),
        }
    }

    fn recipe(&self, mode: Mode) -> std::io::Result<Recipe> {
        let Commands { fresh, warm, .. } = &self.commands;
        let launched = |words: &[OsString]| {
            std::env::current_exe()
                .map(|own| [&[own.into(), launcher::FLAG.into()], words].concat())
        };
        let command = match (mode, warm) {
            (Mode::Warm, Some(host)) => host.clone(),
            (Mode::BareRuntime, ..) => {
                launched(self.commands.bare_runtime.as_ref().unwrap_or(fresh))?
            }
            _ => launched(fresh)?,
        };
        Ok(self.recipe_of(command))
    }
}

/// A tool's message, with the user's name for a file in place of the copy's.
fn renamed(message: &str, copy: &str, original: &str) -> String {
    message
        .replace(&format!("{copy}:"), &format!("{original}:"))
        .replace(&format!("{copy}\""), &format!("{original}\""))
}

fn executable(path: &Path) -> Result<PathBuf, Error> {
    std::fs::metadata(path).map_err(|cause| Error::io("read", path, cause))?;
    if !toolchain::is_executable(path) {
        return Err(Error::io("run", path, recipes::for_other_language(path)));
    }
    std::path::absolute(path).map_err(|cause| Error::io("find", path, cause))
}
