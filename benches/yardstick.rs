//! Hunts each wrong program of `benches/problems`, again with no guidance, and again on plain uniform cases. Prints Markdown.
//!
//! Each is a default hunt on one thread. Arguments keep only the paths that hold one of them. `--quick` leaves out the
//! shrinking, `--default` the other two ways, and `--slow` all but the programs whose first line says `slow:`.

#[path = "common/programs.rs"]
mod programs;

use std::path::Path;
use std::process::Command;

use programs::{kind_of, listing};
use serde_json::Value;

const TOOL: &str = env!("CARGO_BIN_EXE_counterspell");

fn is_asked(flag: &str) -> bool {
    std::env::args().any(|word| word == flag)
}

/// The case at which the fault was found, and the bytes that it was shrunk to.
fn hunt(problem: &Path, program: &Path, flags: &[&str]) -> Option<(u64, usize)> {
    let mut command = Command::new(TOOL);
    command
        .arg("hunt")
        .args([problem, program])
        .args(["--no-corpus", "--seed", "1", "--jobs", "1", "--json"])
        .args(flags);
    if is_asked("--quick") {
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
            let kind = kind_of(&program);
            if is_asked("--slow") && kind != "slow" {
                continue;
            }
            let flags: &[&str] = if is_asked("--slow") { &["--slow"] } else { &[] };
            print!("| {} | {kind} |", name.replace("/wrong", ""));
            let ways = [&[][..], &["--no-guidance"], &["--shape", "uniform"]];
            for (found, way) in
                found
                    .iter_mut()
                    .zip(ways)
                    .take(if is_asked("--default") { 1 } else { 3 })
            {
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
