//! The traced build of a program. It is made in the background, when first needed.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::commands::{Builder, Commands, words, write_files};
use super::language::{Kind, Language};
use super::linked::{self, Hosts};
use super::options::Options;
use super::runner::Program;
use super::sync::lock;
use super::toolchain::BuildError;
use super::{assembly, native, python, source};
use crate::model::{Error, Sources};

/// A line for each site, which lists its lines in the source.
const SITES_FILE: &str = "counterspell-sites";

pub struct TracedProgram {
    pub program: Program,
    /// For each site, the lines of the source that run whenever it does.
    pub sites: Vec<Vec<u32>>,
}

pub struct Tracer {
    order: Arc<Order>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

/// What the building thread shares with those that wait for it.
struct Order {
    path: PathBuf,
    language: &'static Language,
    sources: Sources,
    options: Options,
    is_abandoned: Arc<AtomicBool>,
    result: OnceLock<Result<TracedProgram, Error>>,
}

impl Tracer {
    /// `None` for a language that cannot be traced here.
    pub fn new(path: &Path, options: &Options) -> Result<Option<Self>, Error> {
        let can_be_traced = |language: &&Language| {
            language.kind == Kind::Python || (language.is_c_like() && assembly::IS_SUPPORTED)
        };
        let Some(language) = Language::chosen(path, options.pypy).filter(can_be_traced) else {
            return Ok(None);
        };
        let order = Order {
            path: path.to_owned(),
            language,
            sources: source::read(path)?,
            options: options.clone(),
            is_abandoned: Arc::default(),
            result: OnceLock::new(),
        };
        Ok(Some(Self {
            order: Arc::new(order),
            thread: Mutex::default(),
        }))
    }

    pub fn path(&self) -> &Path {
        &self.order.path
    }

    pub fn text(&self) -> &str {
        &self.order.sources.main.text
    }

    pub fn is_compiled(&self) -> bool {
        self.order.language.is_c_like()
    }

    /// Starts the build, unless it has been started.
    pub fn start(&self) {
        let mut thread = lock(&self.thread);
        if thread.is_none() && self.built().is_none() {
            let order = Arc::clone(&self.order);
            let build = move || _ = order.result.set(order.build());
            match thread::Builder::new().spawn(build) {
                Ok(handle) => *thread = Some(handle),
                Err(cause) => _ = self.order.result.set(Err(Error::new(cause))),
            }
        }
    }

    /// `None` while the build has not ended.
    pub fn built(&self) -> Option<&Result<TracedProgram, Error>> {
        self.order.result.get()
    }

    /// Waits for the build. `None` if it fails, or `should_stop` says so first.
    pub fn wait(&self, should_stop: &dyn Fn() -> bool) -> Option<&TracedProgram> {
        while self.built().is_none() && !should_stop() {
            self.start();
            thread::sleep(Duration::from_millis(2));
        }
        self.built()?.as_ref().ok()
    }
}

impl Drop for Tracer {
    fn drop(&mut self) {
        self.order.is_abandoned.store(true, Ordering::Relaxed);
        if let Some(thread) = lock(&self.thread).take() {
            let _ = thread.join();
        }
    }
}

impl Order {
    fn build(&self) -> Result<TracedProgram, Error> {
        let mut builder = Builder::new(&self.path, self.language, &self.sources, &self.options)?;
        builder.is_abandoned = Arc::clone(&self.is_abandoned);
        let mut commands = match self.language.kind {
            Kind::Python => python::build_traced(builder, SITES_FILE)?,
            _ => compile(builder)?,
        };
        commands.is_traced = true;
        let listing = commands.folders[0].folder.join(SITES_FILE);
        let listing =
            fs::read_to_string(&listing).map_err(|cause| Error::io("read", &listing, cause))?;
        let lines = |site: &str| site.split(' ').flat_map(str::parse).collect();
        let name = self.path.display().to_string();
        Ok(TracedProgram {
            sites: listing.lines().map(lines).collect(),
            program: Program::new(name, commands, Some(self.language), &self.options),
        })
    }
}

fn compile(mut builder: Builder) -> Result<Commands, BuildError> {
    native::anchor_paths(&mut builder.flags);
    let (headers, _) = native::preprocess(&builder)?;
    // At these levels the optimizer moves no statement from one block to another, so a line that ran is seen to.
    let tracing = match builder.ask(&["--version"])?.contains("clang") {
        true => words!["-O0", "-fsanitize-coverage=trace-pc,trace-cmp,no-prune"],
        false => words!["-Og", "-fsanitize-coverage=trace-pc,trace-cmp"],
    };
    let name = format!("counterspell-traced.{}", builder.language.extensions[0]);
    let text = native::without_optimization_pragmas(&builder.sources.main.text);
    let variant = format!("{tracing:?} {headers}");
    let built = builder.make(&variant, &linked::files_with(&name, &text), |folder| {
        let outputs = words!["-w", "-g1", "-fno-lto", "-S", "-o", "plain.s"];
        let source = native::source_arguments(&builder, &name);
        builder.compile(folder, [source, tracing.clone(), outputs].concat())?;
        let plain = folder.join("plain.s");
        let bytes = fs::read(&plain).map_err(|cause| Error::io("read", &plain, cause))?;
        let numbered = assembly::number_sites(&String::from_utf8_lossy(&bytes), &name);
        let listed = |lines: &Vec<u32>| {
            let numbers: Vec<String> = lines.iter().map(u32::to_string).collect();
            numbers.join(" ") + "\n"
        };
        let listing: String = numbered.sites.iter().map(listed).collect();
        write_files(
            folder,
            &[
                ("plain.s", ""),
                ("traced.s", &numbered.assembly),
                (SITES_FILE, &listing),
            ],
        )?;
        let sites = numbered.sites.len();
        linked::link(
            &builder,
            folder,
            "traced.s",
            Hosts::Trace { sites },
            Vec::new(),
        )
    })?;
    Ok(linked::commands(built))
}
