//! The README and the manual. Each page's commands run in order, in a folder that holds a copy of `examples/`.

use std::path::{Path, PathBuf};

use crate::support::{Desk, needs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// `cargo run` stands for the binary. CI runs the other commands of Cargo's by themselves.
const PRELUDE: &str = r#"
cargo() { if [ "$1 $2 $3" = "run --release --" ]; then shift 3; counterspell "$@"; fi; }
check() { status=$?; [ "$status" = "$1" ] || { echo "exit status $status, and not $1, from: $2"; exit 2; }; }
"#;

/// Each with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let mut paths = Vec::from(["README.md", "CHANGELOG.md"].map(|name| Path::new(ROOT).join(name)));
    for folder in ["docs", "docs/reference", "docs/internals"] {
        let entries = Path::new(ROOT).join(folder).read_dir().unwrap();
        paths.extend(entries.map(|entry| entry.unwrap().path()));
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    let with_text = |path: PathBuf| (path.clone(), std::fs::read_to_string(path).unwrap());
    paths.into_iter().map(with_text).collect()
}

/// The shell script of a page's commands, and the lines of output that it shows and that are the same on every run.
/// A command must exit with 0, unless its comment ends in `exits 1`.
fn script_and_output(page: &str) -> (String, Vec<&str>) {
    let steady = [
        "expected ",
        "actual ",
        "why ",
        "accepted ",
        "fails on ",
        "- ",
        "+ ",
    ];
    let (mut script, mut shown) = (String::new(), Vec::new());
    for block in page.split("```").skip(1).step_by(2) {
        let (language, lines) = block.split_once('\n').unwrap();
        script += "cd \"$TOP\"\n";
        for line in lines.lines() {
            let command = match (language, line.strip_prefix("$ ")) {
                ("sh", _) => line,
                ("console", Some(command)) => command,
                ("console", None)
                    if steady
                        .iter()
                        .any(|start| line.trim_start().starts_with(start)) =>
                {
                    shown.push(line.trim());
                    continue;
                }
                _ => continue,
            };
            let status = u8::from(command.ends_with("exits 1"));
            script += &format!(
                "{command}\ncheck {status} {}\n",
                shlex::try_quote(command).unwrap()
            );
        }
    }
    (script, shown)
}

#[test]
#[ignore = "slow, so CI runs it"]
fn every_command_in_the_manual_exits_and_prints_as_is_shown() {
    needs!("g++", "python3", "parallel", "perl");
    let binaries = Path::new(env!("CARGO_BIN_EXE_counterspell"))
        .parent()
        .unwrap();
    let mut commands = 0;
    for (path, page) in pages() {
        let ((script, shown), desk) = (script_and_output(&page), Desk::new());
        commands += script.matches("\ncheck ").count();
        let set_up = format!(
            "TOP=$PWD; PATH={}:$PATH; cp -R {} .",
            shlex::try_quote(binaries.to_str().unwrap()).unwrap(),
            shlex::try_quote(&format!("{ROOT}/examples")).unwrap()
        );
        let ran = desk.run_after(&format!("{set_up}{PRELUDE}{script}true"), "--version");
        assert_eq!(ran.code, 0, "{}\n{}{}", path.display(), ran.out, ran.err);
        for line in shown {
            assert!(
                ran.out.contains(line),
                "{} shows {line:?}, but got:\n{}",
                path.display(),
                ran.out
            );
        }
    }
    assert!(commands > 40, "only {commands} commands were found");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|&c| c.is_alphanumeric() || " -".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).collect();
        let links = prose
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            let has_heading = || {
                std::fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            assert!(
                target.exists() && (wanted.is_empty() || has_heading()),
                "{}: {link}",
                path.display()
            );
        }
    }
}

#[test]
fn the_short_help_of_hunt_has_only_the_usual_flags() {
    let flags = |line: &str| {
        Desk::new()
            .run(line)
            .exits(0)
            .says("--statement")
            .out
            .matches("\n      --")
            .count()
    };
    assert!(flags("hunt -h") <= 8 && flags("hunt --help") > 35);
}
