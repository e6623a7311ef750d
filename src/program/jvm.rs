//! Builds Java and Kotlin, which share a host.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::cache::Built;
use super::commands::{Builder, Commands, missing, words, write_files};
use super::java::java_names;
use super::language::JUDGE_SYMBOLS;
use super::options::STACK_MEGABYTES;
use super::toolchain::{BuildError, UTF8_LOCALE, locate};
use crate::model::Error;

const HOST: (&str, &str) = (
    "CounterspellHost.java",
    include_str!("hosts/CounterspellHost.java"),
);
/// A class takes its name from a Kotlin file's, which therefore must be a plain one.
pub const KOTLIN_FILE: &str = "Main.kt";
const JAR: &str = "program.jar";
const MAIN_CLASS_FILE: &str = "main-class";

pub fn java_file(builder: &Builder) -> String {
    format!("{}.java", java_names(&builder.sources.main.text).file_stem)
}

pub fn java(builder: &Builder) -> Result<Commands, BuildError> {
    let java = java_beside(builder, &builder.tool)?;
    let (file, text) = (java_file(builder), &builder.sources.main.text);
    let built = builder.make("", &[(&file, text), HOST], |folder| {
        let flags = words!["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-d", "."];
        builder.compile(folder, [flags, words![&file, HOST.0]].concat())
    })?;
    let class_path = built.folder.clone().into();
    Ok(commands(
        builder,
        &java,
        built,
        class_path,
        &java_names(text).main_class,
    ))
}

pub fn kotlin(builder: &Builder) -> Result<Commands, BuildError> {
    let javac = locate("javac").ok_or_else(|| missing(builder.language, "javac"))?;
    let java = java_beside(builder, &javac)?;
    let files = [(KOTLIN_FILE, builder.sources.main.text.as_str()), HOST];
    let built = builder.make(&javac.to_string_lossy(), &files, |folder| {
        builder.compile(folder, words![KOTLIN_FILE, "-include-runtime", "-d", JAR])?;
        let main_class = unpack_own_classes(folder)
            .map_err(|cause| Error::io("read", &folder.join(JAR), cause))?
            .ok_or_else(|| BuildError::Rejected("it needs exactly one `fun main`".to_owned()))?;
        write_files(folder, &[(MAIN_CLASS_FILE, &main_class)])?;
        builder.run(
            &javac,
            folder,
            words!["-J-XX:-UsePerfData", "-d", ".", HOST.0],
        )
    })?;
    let named = built.folder.join(MAIN_CLASS_FILE);
    let main_class =
        fs::read_to_string(&named).map_err(|cause| Error::io("read", &named, cause))?;
    let class_path = std::env::join_paths([built.folder.clone(), built.folder.join(JAR)]);
    Ok(commands(
        builder,
        &java,
        built,
        class_path.map_err(Error::new)?,
        &main_class,
    ))
}

/// The host loads anew what lies in the folder, and Kotlin's library only once. Returns the main class.
fn unpack_own_classes(folder: &Path) -> zip::result::ZipResult<Option<String>> {
    let mut jar = zip::ZipArchive::new(File::open(folder.join(JAR))?)?;
    for index in 0..jar.len() {
        let mut entry = jar.by_index(index)?;
        let is_own = |name: &PathBuf| {
            !name.starts_with("kotlin") && name.extension().is_some_and(|kind| kind == "class")
        };
        if let Some(name) = entry.enclosed_name().filter(is_own) {
            fs::create_dir_all(folder.join(&name).with_file_name(""))?;
            std::io::copy(&mut entry, &mut File::create(folder.join(name))?)?;
        }
    }
    let mut manifest = String::new();
    jar.by_name("META-INF/MANIFEST.MF")?
        .read_to_string(&mut manifest)?;
    // A long line goes on after a line break and a space.
    Ok(manifest
        .replace("\r\n ", "")
        .lines()
        .find_map(|line| Some(line.strip_prefix("Main-Class: ")?.to_owned())))
}

fn java_beside(builder: &Builder, javac: &Path) -> Result<PathBuf, Error> {
    Some(javac.with_file_name("java"))
        .filter(|java| java.is_file())
        .or_else(|| locate("java"))
        .ok_or_else(|| missing(builder.language, "java"))
}

fn commands(
    builder: &Builder,
    java: &Path,
    built: Built,
    class_path: OsString,
    main_class: &str,
) -> Commands {
    /// The JVM's own code and tables.
    const JVM_MEGABYTES: u64 = 64;
    // One array must fit in the old generation alone, so the young one comes on top of the limit.
    let allowed = builder.allowed_megabytes();
    let young = (allowed / 8).clamp(2, 32);
    let mut jvm = words![
        java,
        format!("-Xmx{}m", allowed + young),
        format!("-Xmn{young}m"),
        format!("-Xss{}m", STACK_MEGABYTES / 2),
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Dfile.encoding=UTF-8",
        "-Djava.io.tmpdir=.",
        "-cp",
        class_path
    ];
    jvm.extend(JUDGE_SYMBOLS.map(|name| format!("-D{name}=1").into()));
    // Classes live for one case, too briefly for the slower compiler to pay.
    let host = words![
        "-XX:TieredStopAtLevel=1",
        "CounterspellHost",
        &built.folder,
        main_class
    ];
    Commands {
        warm: Some([jvm.clone(), host].concat()),
        bare_runtime: Some([jvm.clone(), words!["-version"]].concat()),
        fresh: [jvm, words![main_class]].concat(),
        environment: vec![(UTF8_LOCALE.0, UTF8_LOCALE.1.into())],
        folders: vec![built],
        beyond_heap: young + JVM_MEGABYTES,
        ..Commands::default()
    }
}
