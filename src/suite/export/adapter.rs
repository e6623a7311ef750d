//! Fits a problem's own programs to a judge, which builds and calls them in its own way.

use std::path::Path;

use super::files::Files;
use super::manifest::stays_inside;
use crate::model::{Error, Protocol, SourceFile, Sources};
use crate::program::java::java_names;
use crate::program::language::{JUDGE_SYMBOLS, Kind, Language};
use crate::program::source::{included, with_absolute_stdin, without_coding_line};

#[derive(Clone, Copy)]
pub enum Role {
    Validator,
    Checker(Protocol),
}

/// The main file as it must read where it is built without our flags.
pub fn main_text(sources: &Sources) -> String {
    let text = &sources.main.text;
    match Language::of(sources.main.name.as_ref()).map(|language| language.kind) {
        Some(Kind::C | Kind::Cpp) => {
            let is_used = |name: &&str| {
                text.contains(name) || sources.beside.iter().any(|file| file.text.contains(name))
            };
            let define = |name| format!("#ifndef {name}\n#define {name} 1\n#endif\n");
            JUDGE_SYMBOLS
                .into_iter()
                .filter(is_used)
                .map(define)
                .collect::<String>()
                + text
        }
        Some(Kind::Python) => without_coding_line(text),
        Some(Kind::JavaScript) => with_absolute_stdin(text),
        _ => text.clone(),
    }
}

/// The headers or modules, each by its path below the main file's folder.
pub fn companions(sources: &Sources) -> Result<Vec<SourceFile>, Error> {
    let mut files = Vec::new();
    for file in &sources.beside {
        let name = file.name.trim_start_matches("./");
        if !stays_inside(name) {
            let main = &sources.main.name;
            return Err(Error::new(format!(
                "{main} includes {name} from outside its folder; to export, put it beside the file"
            )));
        }
        files.push(SourceFile {
            name: name.to_owned(),
            text: without_coding_line(&file.text),
        });
    }
    Ok(files)
}

/// DMOJ and DOMjudge put all of a checker's files in one folder, so its paths must not rely on more.
fn flat_name(path: &str) -> String {
    path.replace('/', "--")
}

/// Puts a C++ program at the top of `files`, with each `#include` naming the flat copy. Returns the files' names.
pub fn copy_with_flat_includes(
    sources: &Sources,
    main_name: &str,
    files: &mut Files,
) -> Result<Vec<String>, Error> {
    let headers = companions(sources)?;
    let main = SourceFile {
        name: main_name.to_owned(),
        text: main_text(sources),
    };
    let mut names = Vec::new();
    for file in [&main].into_iter().chain(&headers) {
        let folder = Path::new(&file.name).parent().unwrap_or("".as_ref());
        let mut text = String::new();
        for line in file.text.split_inclusive('\n') {
            let header = included(line, folder).iter().rev().find_map(|path| {
                headers
                    .iter()
                    .find(|header| Path::new(&header.name) == normalized(path))
            });
            match header {
                Some(header) if file.name.contains('/') || header.name.contains('/') => {
                    text += &format!("#include \"{}\"\n", flat_name(&header.name))
                }
                _ => text += line,
            }
        }
        names.push(flat_name(&file.name));
        files.insert(flat_name(&file.name), text.into());
    }
    Ok(names)
}

/// `a/../b.h` as `b.h`.
fn normalized(path: &Path) -> std::path::PathBuf {
    let mut plain = std::path::PathBuf::new();
    for part in path {
        if part == ".." {
            plain.pop();
        } else if part != "." {
            plain.push(part);
        }
    }
    plain
}

/// Puts a validator or checker in `folder`, with the `build` and `run` scripts that give it Kattis's calling convention.
pub fn wrap(sources: &Sources, role: Role, folder: &str, files: &mut Files) -> Result<(), Error> {
    let language = Language::of(sources.main.name.as_ref()).ok_or_else(|| {
        Error::new(format!(
            "{} must be a source file to be exported",
            sources.main.name
        ))
    })?;
    let quoted = |word: &str| shlex::try_quote(word).map(String::from).map_err(Error::new);
    let (tool, flags) = (language.tools[0], language.flags.join(" "));
    let mut file = format!("main.{}", language.extensions[0]);
    let (build, run) = match language.kind {
        Kind::C | Kind::Cpp => (
            format!("{tool} {flags} -I. -o program {file} -lm"),
            "\"$here/program\"".to_owned(),
        ),
        Kind::Rust => (
            format!("{tool} {flags} -o program {file}"),
            "\"$here/program\"".to_owned(),
        ),
        Kind::Go => (
            format!("{tool} build -o program {file}"),
            "\"$here/program\"".to_owned(),
        ),
        Kind::Kotlin => (
            format!("{tool} {file} -include-runtime -d program.jar"),
            "java -jar \"$here/program.jar\"".to_owned(),
        ),
        Kind::Python | Kind::JavaScript => (
            format!("command -v {tool}"),
            format!("{tool} \"$here/{file}\""),
        ),
        Kind::Java => {
            let names = java_names(&sources.main.text);
            let properties = JUDGE_SYMBOLS.map(|name| format!("-D{name}=1")).join(" ");
            file = format!("{}.java", names.file_stem);
            (
                format!("{tool} -encoding UTF-8 -d . {}", quoted(&file)?),
                format!(
                    "java {properties} -cp \"$here\" {}",
                    quoted(&names.main_class)?
                ),
            )
        }
    };
    files.insert(format!("{folder}{file}"), main_text(sources).into());
    let mut restore = String::new();
    for SourceFile { name, text } in companions(sources)? {
        if let Some((subfolder, _)) = name.rsplit_once('/') {
            restore += &format!(
                "mkdir -p -- {} && cp -- {} {} && ",
                quoted(subfolder)?,
                quoted(&flat_name(&name))?,
                quoted(&name)?
            );
        }
        files.insert(format!("{folder}{}", flat_name(&name)), text.into());
    }
    let script = match role {
        Role::Validator => include_str!("validator.sh"),
        Role::Checker(Protocol::Testlib) => include_str!("checker.sh"),
        Role::Checker(Protocol::Kattis) => {
            "#!/bin/sh\nhere=$(dirname \"$0\")\nexec \"$here/PROGRAM\" \"$@\"\n"
        }
    };
    files.insert(
        format!("{folder}build"),
        format!("#!/bin/sh\ncd \"$(dirname \"$0\")\" && {restore}{build}\n").into(),
    );
    files.insert(
        format!("{folder}run"),
        script.replace("\"$here/PROGRAM\"", &run).into(),
    );
    Ok(())
}
