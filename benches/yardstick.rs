//! Hunts each wrong program of `benches/problems`, again with no guidance, and again on plain uniform cases. Prints Markdown.
//!
//! A program whose first line says `slow:` is hunted with `--slow`. Arguments keep only the paths that hold one of them,
//! and `--quick` leaves out the shrinking.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const TOOL: &str = env!("CARGO_BIN_EXE_counterspell");

fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

/// The case at which the fault was found, and the bytes that it was shrunk to.
fn hunt(problem: &Path, program: &Path, flags: &[&str]) -> Option<(u64, usize)> {
    let mut command = Command::new(TOOL);
    command
        .arg("hunt")
        .args([problem, program])
        .args(["--no-corpus", "--seed", "1", "--json"])
        .args(flags);
    if std::env::args().any(|word| word == "--quick") {
        command.args(["--shrink-runs", "0"]);
    }
    let output = command.output().expect("it is built");
    let report: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    Some((
        report["cases"].as_u64()?,
        report["counterexample"]["input"].as_str()?.len(),
    ))
}

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .collect();
    let (mut found, mut all) = ([0; 3], 0);
    println!(
        "| Program | Fails on | Guided: at case | Bytes | Unguided | Bytes | Uniform | Bytes |\n|---|---|--:|--:|--:|--:|--:|--:|"
    );
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/problems");
    for problem in listing(&root) {
        for program in listing(&problem.join("wrong")) {
            let name = program
                .strip_prefix(&root)
                .expect("it is below the root")
                .display()
                .to_string();
            if !wanted.is_empty() && !wanted.iter().any(|part| name.contains(part)) {
                continue;
            }
            let source = std::fs::read_to_string(&program).expect("it is text");
            let kind = source
                .trim_start_matches(['/', '#', ' '])
                .split(':')
                .next()
                .unwrap_or_default();
            let flags: &[&str] = if kind == "slow" { &["--slow"] } else { &[] };
            print!("| {} | {kind} |", name.replace("/wrong", ""));
            let ways = [&[][..], &["--no-guidance"], &["--shape", "uniform"]];
            for (found, way) in found.iter_mut().zip(ways) {
                let result = hunt(&problem, &program, &[flags, way].concat());
                *found += usize::from(result.is_some());
                print!(
                    "{}",
                    result.map_or(" missed | |".to_owned(), |(case, bytes)| format!(
                        " {case} | {bytes} |"
                    ))
                );
            }
            println!();
            all += 1;
        }
    }
    println!(
        "\nFound {} of {all}; with no guidance, {}; on uniform cases, {}.",
        found[0], found[1], found[2]
    );
}
