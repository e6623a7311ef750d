//! The imports in `src/` point one way: down the layers of `docs/internals/architecture.md`, and never in a circle of files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each may import only those before it.
const LAYERS: [&str; 19] = [
    "model",
    "statement",
    "format",
    "program",
    "jury",
    "problem",
    "adapter",
    "source",
    "probe",
    "subject",
    "corpus",
    "search",
    "library",
    "diagnose",
    "suite",
    "problems",
    "report",
    "fuzzing",
    "cli",
];

/// The code of each file below `folder`, without its tests.
fn sources(folder: &Path, found: &mut BTreeMap<PathBuf, String>) {
    for path in std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let is_test = ["tests", "laws", "quality", "conformance"]
            .iter()
            .any(|name| path.file_stem().unwrap() == *name);
        if path.is_dir() {
            sources(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") && !is_test {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text
                .split("#[test]")
                .next()
                .unwrap()
                .split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap();
            // In a module inside the file, `super` is the file itself.
            let code = code.replace("\n    use super::", "\n    use self::");
            found.insert(
                path,
                code.lines()
                    .filter(|line| !line.trim_start().starts_with("//"))
                    .collect(),
            );
        }
    }
}

/// The first name of each path that follows `prefix`, as in `super::a::B` and `super::{c, d::E}`.
fn names_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let first_name = |path: &'a str| {
        path.trim_start()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap()
    };
    let paths = code
        .split(prefix)
        .skip(1)
        .flat_map(|rest| match rest.strip_prefix('{') {
            Some(list) => list.split('}').next().unwrap().split(',').collect(),
            None => vec![rest],
        });
    paths
        .map(first_name)
        .filter(|name| !name.is_empty())
        .collect()
}

fn all_sources(folder: &str) -> (PathBuf, BTreeMap<PathBuf, String>) {
    let (root, mut files) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join(folder),
        BTreeMap::new(),
    );
    sources(&root, &mut files);
    assert!(files.len() > 30);
    (root, files)
}

#[test]
fn each_module_imports_only_lower_layers() {
    let (root, files) = all_sources("src");
    for (path, code) in &files {
        let module = path
            .strip_prefix(&root)
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .trim_end_matches(".rs");
        if ["lib", "main", "bin"].contains(&module) {
            continue;
        }
        let layer = LAYERS
            .iter()
            .position(|name| *name == module)
            .unwrap_or_else(|| panic!("{module} has no layer"));
        for used in names_after(code, "crate::") {
            assert!(
                LAYERS[..=layer].contains(&used),
                "{} imports {used}",
                path.display()
            );
        }
    }
}

#[test]
fn no_files_import_each_other() {
    let mut files = all_sources("src").1;
    files.append(&mut all_sources("crates/check/src").1);
    let mut imports: BTreeMap<&Path, Vec<PathBuf>> = BTreeMap::new();
    for (path, code) in files.iter().filter(|(path, _)| !path.ends_with("mod.rs")) {
        let siblings: Vec<PathBuf> = names_after(code, "super::")
            .iter()
            .map(|name| path.with_file_name(format!("{name}.rs")))
            .collect();
        for sibling in &siblings {
            // Going through `mod.rs` would hide a circle.
            assert!(
                sibling.exists() || sibling.with_extension("").is_dir(),
                "{} imports {sibling:?} from its parent",
                path.display()
            );
        }
        imports.insert(path, siblings);
    }
    // What is left, once the files that import nothing that is left have gone, is a circle or leads to one.
    while let Some(&leaf) = imports.keys().find(|&path| {
        !imports[path]
            .iter()
            .any(|used| imports.contains_key(&**used))
    }) {
        imports.remove(leaf);
    }
    assert!(imports.is_empty(), "{:?}", imports.keys());
}
