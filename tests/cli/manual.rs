//! The commands in the README and the manual. Each page's run in order, in a folder that holds a copy of `examples/`.

use std::path::Path;

use crate::support::{Desk, needs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// `cargo run` stands for the binary. CI runs the other commands of Cargo's by themselves.
const PRELUDE: &str = r#"
cargo() { if [ "$1 $2 $3" = "run --release --" ]; then shift 3; counterspell "$@"; fi; }
check() { status=$?; [ "$status" -le 1 ] || { echo "exit status $status from: $1"; exit 2; }; }
"#;

/// The shell script of a page's commands, and the lines of output that it shows and that are the same on every run.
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
            script += &format!("{command}\ncheck {}\n", shlex::try_quote(command).unwrap());
        }
    }
    (script, shown)
}

#[test]
#[ignore = "slow, so CI runs it"]
fn every_command_in_the_manual_runs_and_prints_what_is_shown() {
    needs!("g++", "python3", "parallel", "perl");
    let docs = Path::new(ROOT).join("docs").read_dir().unwrap();
    let mut pages: Vec<_> = docs.map(|entry| entry.unwrap().path()).collect();
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.push(Path::new(ROOT).join("README.md"));
    let binaries = Path::new(env!("CARGO_BIN_EXE_counterspell"))
        .parent()
        .unwrap();
    let mut commands = 0;
    for path in pages {
        let (page, desk) = (std::fs::read_to_string(&path).unwrap(), Desk::new());
        let (script, shown) = script_and_output(&page);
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
