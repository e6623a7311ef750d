//! What to tell a user whose source file is in no known language.

use std::path::Path;

use super::language::LANGUAGES;

const INTERPRETERS: [(&str, &str); 7] = [
    ("lua", "lua"),
    ("php", "php"),
    ("pl", "perl"),
    ("r", "Rscript"),
    ("rb", "ruby"),
    ("sh", "bash"),
    ("tcl", "tclsh"),
];
/// Each makes `./program` of the file that follows it.
const COMPILERS: [(&str, &str); 5] = [
    ("d", "gdc -O2 -o program"),
    ("f90", "gfortran -O2 -o program"),
    ("hs", "ghc -O2 -o program"),
    ("ml", "ocamlopt -o program"),
    ("pas", "fpc -O2 -o./program"),
];

pub fn for_other_language(path: &Path) -> String {
    let shown = path.to_string_lossy();
    let quoted = |text: &str| shlex::try_quote(text).map_or(text.to_owned(), Into::into);
    let (file, extension) = (quoted(&shown), path.extension().unwrap_or_default());
    let among = |table: &[(&str, &'static str)]| {
        let found = table
            .iter()
            .find(|(own, _)| extension.eq_ignore_ascii_case(own));
        found.map(|(_, tool)| *tool)
    };
    let by_command = |line: String| format!("write --command {} in its place", quoted(&line));
    let recipe = if let Some(tool) = among(&INTERPRETERS) {
        format!(
            "{}.\nOr make `#!/usr/bin/env {tool}` its first line and run `chmod +x {file}`, which also suits a reference",
            by_command(format!("{tool} {file}"))
        )
    } else if let Some(tool) = among(&COMPILERS) {
        format!("run `{tool} {file}`, and write ./program in its place")
    } else if extension == "cs" {
        format!(
            "run `mcs -out:program.exe {file}`, and {}",
            by_command("mono program.exe".to_owned())
        )
    } else {
        format!(
            "compile it and name the executable, or {}",
            by_command(format!("INTERPRETER {file}"))
        )
    };
    let known: Vec<String> = LANGUAGES
        .iter()
        .map(|language| format!(".{}", language.extensions[0]))
        .collect();
    format!(
        "it is neither an executable nor a source file that is built for you ({}).\nTo test it, {recipe}",
        known.join(", ")
    )
}
