//! Reads a user's source file, and what must travel with it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::language::{Kind, Language};
use super::syntax::{Node, Syntax, edited};
use crate::model::files::{folder_of, read_text};
use crate::model::{Error, SourceFile, Sources};

/// The file as UTF-8, with the headers or Python modules that it takes from its folder.
pub fn read(path: &Path) -> Result<Sources, Error> {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let main = SourceFile {
        name,
        text: read_text(path)?,
    };
    let is_python = Language::of(path).is_some_and(|language| language.kind == Kind::Python);
    let mut beside = gather(
        [&main],
        folder_of(path),
        if is_python { imported } else { included },
    )?;
    beside.retain(|file| file.name != main.name);
    Ok(Sources { main, beside })
}

/// The paths that a text may mean, from the folder that it is in; all are relative to one root.
type Scanner = fn(&str, &Path) -> Vec<PathBuf>;

/// The files below `root` that `sources` name, and those that they name in turn.
fn gather<'a>(
    sources: impl IntoIterator<Item = &'a SourceFile>,
    root: &Path,
    scan: Scanner,
) -> Result<Vec<SourceFile>, Error> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut waiting: Vec<PathBuf> = sources
        .into_iter()
        .flat_map(|source| scan(&source.text, Path::new("")))
        .collect();
    while let Some(name) = waiting.pop() {
        // By the real path, as `a/../a/b.h` is another name for `a/b.h`.
        if let Ok(file) = root.join(&name).canonicalize()
            && file.is_file()
            && seen.insert(file.clone())
        {
            let text = read_text(&file)?;
            waiting.extend(scan(&text, name.parent().unwrap_or(Path::new(""))));
            found.push(SourceFile {
                name: name.to_string_lossy().into_owned(),
                text,
            });
        }
    }
    Ok(found)
}

pub fn included(source: &str, folder: &Path) -> Vec<PathBuf> {
    let syntax = Syntax::parse(source, Kind::Cpp);
    let headers = syntax
        .nodes_of(&["string_literal", "system_lib_string"])
        .filter(|path| path.is_child_of(&["preproc_include"]));
    headers
        .map(|path| path.text().trim_matches(['"', '<', '>']))
        .flat_map(|name| [name.into(), folder.join(name)])
        .collect()
}

/// The files that a compiler's `-MD` lists, which it writes as a rule for `make`.
pub fn dependencies(rule: &str) -> Vec<PathBuf> {
    let files = rule
        .split_once(':')
        .map_or("", |(_, files)| files)
        .replace("\\\n", " ")
        .replace("\\ ", "\0");
    let unescaped = |word: &str| {
        word.replace('\0', " ")
            .replace("\\#", "#")
            .replace("$$", "$")
            .into()
    };
    files
        .split([' ', '\n'])
        .filter(|word| !word.is_empty())
        .map(unescaped)
        .collect()
}

/// `source` with the lines blanked that left nothing in its `preprocessed` text, where it is called `name`.
pub fn compiled_lines(source: &str, preprocessed: &str, name: &str) -> String {
    let (mut compiled, mut line_number, mut is_own) = (HashSet::new(), 0, false);
    for line in preprocessed.lines() {
        // A marker such as `# 12 "main.c" 2` says where the next line is from.
        if let Some((number, file)) = line
            .strip_prefix("# ")
            .and_then(|marker| marker.split_once(" \""))
            && let Ok(number) = number.parse::<usize>()
        {
            line_number = number;
            is_own = file
                .rsplit_once('"')
                .is_some_and(|(file, _)| file.replace('\\', "") == name);
            continue;
        }
        if is_own && !line.trim().is_empty() {
            compiled.insert(line_number);
        }
        line_number = line_number.saturating_add(1);
    }
    (1..)
        .zip(source.lines())
        .flat_map(|(number, line)| [if compiled.contains(&number) { line } else { "" }, "\n"])
        .collect()
}

/// JavaScript that reads `/dev/stdin`, where it counted on a judge that runs it in the root folder.
pub fn with_absolute_stdin(source: &str) -> String {
    let mut text = source.to_owned();
    for relative in [
        "'./dev/stdin'",
        "\"./dev/stdin\"",
        "'dev/stdin'",
        "\"dev/stdin\"",
    ] {
        text = text.replace(relative, "'/dev/stdin'");
    }
    text
}

pub fn imported(source: &str, folder: &Path) -> Vec<PathBuf> {
    let (syntax, mut paths) = (Syntax::parse(source, Kind::Python), Vec::new());
    for statement in syntax.nodes_of(&["import_statement", "import_from_statement"]) {
        let package = statement.child("module_name");
        let is_relative = package.is_some_and(|package| package.kind() == "relative_import");
        for name in statement.parts().filter(|&part| Some(part) != package) {
            let mut module = if is_relative { folder } else { Path::new("") }.to_owned();
            let parts = package
                .into_iter()
                .chain([name])
                .flat_map(Node::descendants);
            for part in parts.filter(|part| part.kind() == "identifier" && part.field() != "alias")
            {
                module.push(part.text());
                paths.extend([module.with_extension("py"), module.join("__init__.py")]);
            }
        }
    }
    paths
}

/// The source without its comments, but with all its lines.
pub fn without_comments(source: &str, kind: Kind) -> String {
    let syntax = Syntax::parse(source, kind);
    let comments = syntax.nodes().filter(|node| node.is_comment());
    let line_breaks = |comment: Node| "\n".repeat(comment.text().matches('\n').count());
    edited(
        source,
        comments
            .map(|comment| (comment.span(), line_breaks(comment)))
            .collect(),
    )
}

/// By its `#!` line, or else by a `print` statement or a call of a function that Python 3 lacks.
pub fn is_python_2(source: &str) -> bool {
    let first = source
        .lines()
        .next()
        .filter(|line| line.starts_with("#!"))
        .unwrap_or_default();
    if first.contains("python2") || first.contains("python3") {
        return first.contains("python2");
    }
    let syntax = Syntax::parse(source, Kind::Python);
    let is_only_called = |name: &str| {
        let mut uses = syntax
            .nodes_of(&["identifier"])
            .filter(|node| node.text() == name)
            .peekable();
        uses.peek().is_some() && uses.all(|node| node.field() == "function")
    };
    syntax.nodes_of(&["print_statement"]).next().is_some()
        || is_only_called("raw_input")
        || is_only_called("xrange")
}

/// Python source without its encoding declaration, which no longer holds once the text is UTF-8.
pub fn without_coding_line(source: &str) -> String {
    let declares = |line: &str| {
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    source
        .split_inclusive('\n')
        .enumerate()
        .map(|(i, line)| if i < 2 && declares(line) { "\n" } else { line })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headers_and_modules_are_followed_through_folders_and_cycles() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("lib")).unwrap();
        let files = [
            ("a.cpp", "#include <vector>\n#include \"lib/a.h\""),
            ("lib/a.h", "#include <lib/b.h>\n# include \"c.h\""),
            ("lib/b.h", "#include \"../lib/a.h\""),
            ("lib/c.h", ""),
            (
                "a.py",
                "import sys, common as c\nif c: from lib.one import *\n'''\nimport unused\n'''",
            ),
            ("common.py", "import a"),
            ("lib/__init__.py", ""),
            ("lib/one.py", "from . import two"),
            ("lib/two.py", ""),
        ];
        for (name, text) in files.iter() {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        std::fs::write(folder.path().join("unused.py"), "").unwrap();
        for program in [&files[..4], &files[4..]] {
            let beside = read(&folder.path().join(program[0].0)).unwrap().beside;
            let mut names: Vec<&str> = beside.iter().map(|file| file.name.as_str()).collect();
            names.sort_unstable();
            assert!(
                names.iter().eq(program[1..].iter().map(|(name, _)| name)),
                "{names:?}"
            );
        }
    }

    #[test]
    fn a_make_rule_gives_its_files_whatever_their_names() {
        let files = dependencies("x: a.c /my\\ code/b\\#.h \\\n  c$$.h\n");
        assert_eq!(files, ["a.c", "/my code/b#.h", "c$.h"].map(PathBuf::from));
    }

    #[test]
    fn python_2_is_known_by_its_code_and_not_by_its_words() {
        for old in [
            "print 1",
            "n = raw_input()",
            "#!/usr/bin/python2\nx = 1",
            "for i in xrange(3): pass",
        ] {
            assert!(is_python_2(old), "{old}");
        }
        for new in [
            "print (1)",
            "'''\nprint the answer\n'''",
            "xrange = range\nxrange(3)",
            "# raw_input()",
        ] {
            assert!(!is_python_2(new), "{new}");
        }
    }

    #[test]
    fn a_coding_line_goes_and_line_numbers_stay() {
        assert_eq!(
            without_coding_line("# -*- coding: cp949 -*-\nx = 1\n# coding: y\n"),
            "\nx = 1\n# coding: y\n"
        );
    }
}
