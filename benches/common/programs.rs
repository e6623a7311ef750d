//! The problems and wrong programs in `benches/problems`.

use std::path::{Path, PathBuf};

/// What a folder holds, in order. A file or a missing folder holds nothing.
pub fn listing(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// What a wrong program's first line says that it fails on: `small`, `large` or `slow`.
pub fn kind_of(program: &Path) -> String {
    let source = std::fs::read_to_string(program).expect("it is text");
    let comment = source.trim_start_matches(['/', '#', ' ']);
    comment.split(':').next().unwrap_or_default().to_owned()
}
