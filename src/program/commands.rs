//! What a build comes to, and the workplace that every language's build shares.
//!
//! Tools work on a UTF-8 copy in the cache, so the user's file and folder are never touched.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use super::cache::{Built, cached};
use super::language::Language;
use super::options::Options;
use super::sync::lock;
use super::toolchain::{BuildError, locate, run_tool};
use crate::model::files::folder_of;
use crate::model::{Error, Sources};

pub type Words = Vec<OsString>;

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($word)),*] };
}
pub(super) use words;

#[derive(Default)]
pub struct Commands {
    pub fresh: Words,
    /// A host, in the sense of `host.rs`.
    pub warm: Option<Words>,
    /// A host, in the sense of `batch.rs`.
    pub batch: Option<Words>,
    /// Whether the hosts write a trace of each run.
    pub is_traced: bool,
    /// Whether each input starts with the number of a mutant.
    pub has_switch: bool,
    /// Starts the runtime as `fresh` does, with nothing to run.
    pub bare_runtime: Option<Words>,
    pub environment: Vec<(&'static str, OsString)>,
    pub folders: Vec<Built>,
    /// Megabytes that the runtime holds beside a heap of the allowed size.
    pub beyond_heap: u64,
    pub notes: Vec<String>,
}

#[derive(Clone)]
pub struct Builder<'a> {
    pub language: &'static Language,
    pub sources: &'a Sources,
    /// The user's folder, for what the file includes.
    pub origin: PathBuf,
    pub tool: PathBuf,
    pub flags: Vec<String>,
    /// The flag for the language's version, unless the user has given one.
    pub dialect: Option<&'static str>,
    pub options: &'a Options,
    /// Set once nobody waits for the result.
    pub is_abandoned: Arc<AtomicBool>,
}

impl<'a> Builder<'a> {
    pub fn new(
        path: &Path,
        language: &'static Language,
        sources: &'a Sources,
        options: &'a Options,
    ) -> Result<Self, Error> {
        let tool = match &options.tools.compiler {
            Some(name) => locate(name).ok_or_else(|| {
                Error::new(format!("cannot find the compiler or interpreter `{name}`"))
            })?,
            None => language
                .tools
                .iter()
                .find_map(|name| locate(name))
                .ok_or_else(|| missing(language, language.tools[0]))?,
        };
        let usual = language.flags.iter().map(|&flag| flag.to_owned());
        let flags = options
            .tools
            .flags
            .clone()
            .unwrap_or_else(|| usual.collect());
        let absolute = std::path::absolute(path).map_err(|cause| Error::io("find", path, cause))?;
        Ok(Self {
            language,
            sources,
            origin: absolute.with_file_name(""),
            tool,
            flags,
            dialect: None,
            options,
            is_abandoned: Arc::default(),
        })
    }

    /// The tool's answer to a question about itself. A failure is the toolchain's, not the program's.
    pub fn ask(&self, question: &[&str]) -> Result<String, BuildError> {
        static ANSWERS: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
        let key = format!("{:?} {question:?}", self.tool);
        if let Some(answer) = lock(&ANSWERS).get(&key) {
            return Ok(answer.clone());
        }
        let answer = run_tool(&self.tool, question, None, &self.is_abandoned);
        let answer = answer.inspect(|answer| _ = lock(&ANSWERS).insert(key, answer.clone()));
        answer.map_err(|error| match error {
            BuildError::Rejected(words) => Error::io(
                "use",
                &self.tool,
                format!("{words}\ninstall {}", self.language.install),
            )
            .into(),
            other => other,
        })
    }

    /// Writes `files` into a cached folder, and runs `steps` there. `variant` is whatever else the result depends on.
    pub fn make(
        &self,
        variant: &str,
        files: &[(&str, &str)],
        steps: impl FnOnce(&Path) -> Result<String, BuildError>,
    ) -> Result<Built, BuildError> {
        cached(
            &format!("{} {variant} {files:?}", self.identity()),
            |folder| {
                write_files(folder, files)?;
                steps(folder).map(drop)
            },
        )
    }

    /// Tells this tool with these flags from any other.
    pub fn identity(&self) -> String {
        let stamp = fs::metadata(&self.tool).map(|tool| (tool.len(), tool.modified().ok()));
        let version = env!("CARGO_PKG_VERSION");
        let (tool, flags) = (&self.tool, self.all_flags());
        format!("{version} {tool:?} {:?} {flags:?}", stamp.ok())
    }

    pub fn all_flags(&self) -> Vec<&str> {
        self.flags
            .iter()
            .map(String::as_str)
            .chain(self.dialect)
            .collect()
    }

    pub fn is_clang(&self) -> Result<bool, BuildError> {
        Ok(self.ask(&["--version"])?.contains("clang"))
    }

    /// The memory that a judge would allow it.
    pub fn allowed_megabytes(&self) -> u64 {
        self.options
            .memory_limit
            .unwrap_or(self.language.allow(self.options.limits).megabytes)
    }

    /// The tool with its flags.
    pub fn interpreter(&self) -> Words {
        let flags = self.flags.iter().map(OsString::from);
        words![&self.tool].into_iter().chain(flags).collect()
    }

    /// A linker takes from a library only what the files before it need, so the libraries come last.
    pub fn compile(&self, folder: &Path, arguments: Words) -> Result<String, BuildError> {
        let is_c_like = self.language.is_c_like();
        let is_library = |flag: &&str| {
            let is_file = [".a", ".o", ".so", ".dylib"]
                .iter()
                .any(|end| flag.ends_with(end));
            is_c_like && (is_file || (flag.starts_with("-l") && flag.len() > 2))
        };
        let (mut libraries, flags): (Vec<_>, Vec<_>) =
            self.all_flags().into_iter().partition(is_library);
        if arguments
            .iter()
            .any(|word| word == "-c" || word == "-S" || word == "-E")
        {
            libraries.clear();
        }
        let [flags, libraries] = [flags, libraries].map(|own| own.into_iter().map(OsString::from));
        self.run(
            &self.tool,
            folder,
            flags.chain(arguments).chain(libraries).collect(),
        )
    }

    pub fn run(&self, tool: &Path, folder: &Path, arguments: Words) -> Result<String, BuildError> {
        run_tool(tool, arguments, Some(folder), &self.is_abandoned)
    }

    /// The user's file name, with the extension that the tools expect.
    pub fn copy_name(&self) -> String {
        let name = Path::new(&self.sources.main.name);
        let usual = name.extension().is_some_and(|extension| {
            self.language
                .extensions
                .iter()
                .any(|&known| extension == known)
        });
        let name = if usual {
            name.to_owned()
        } else {
            name.with_extension(self.language.extensions[0])
        };
        // A leading `-` or `@` would read as an option.
        let plain = name.to_string_lossy().starts_with(char::is_alphanumeric);
        format!("{}{}", if plain { "" } else { "./" }, name.display())
    }
}

pub fn write_files(folder: &Path, files: &[(&str, &str)]) -> Result<(), Error> {
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(folder_of(&path))
            .and_then(|()| fs::write(&path, text))
            .map_err(|cause| Error::io("write", &path, cause))?;
    }
    Ok(())
}

pub fn missing(language: &Language, tool: &str) -> Error {
    Error::new(format!(
        "{} needs `{tool}`, which is not on the PATH: install {}",
        language.name, language.install
    ))
}
