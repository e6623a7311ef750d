//! What was released keeps working. The released binary wrote `tests/released/`; add to it, and never edit it.

use std::path::Path;

use serde_json::Value;

use crate::support::{Desk, EAGER, needs};

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn released() -> Desk {
    let desk = Desk::new();
    copy_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"),
        &desk.path("."),
    );
    desk
}

#[test]
fn every_command_keeps_its_flags_and_arguments() {
    let desk = released();
    let flags = desk.read("flags.txt") + &desk.read("flags-2.txt");
    for line in flags.lines() {
        let (command, words) = line.split_once(": ").unwrap();
        let help = desk.run(&format!("{command} --help")).exits(0).out;
        let declared: Vec<&str> = help
            .lines()
            .filter_map(|line| line.trim_start().split("  ").next())
            .collect();
        for word in words.split(", ") {
            // An argument that was required may become optional, but not the other way round.
            let optional = word.replacen('<', "[", 1).replacen('>', "]", 1);
            assert!(
                declared.contains(&word)
                    || (word.starts_with('<') && declared.contains(&optional.as_str())),
                "`{command}` has lost {word}:\n{help}"
            );
        }
    }
    for (scale, alias) in ["tiny", "small", "medium", "wide", "long", "largest"]
        .iter()
        .zip(["21611", "20058"].iter().cycle())
    {
        desk.run(&format!("gen {alias} --scale {scale} --seed 1"))
            .exits(0);
    }
}

#[test]
fn every_shape_solver_and_mistake_keeps_its_name() {
    let desk = released();
    for line in desk.read("names.txt").lines() {
        let (problem, names) = line.split_once(": ").unwrap();
        let info = desk.run(&format!("info {problem}")).exits(0).out;
        for name in names.split(' ') {
            assert!(
                info.contains(&format!("\n  {name} ")),
                "{problem} has lost {name}"
            );
        }
    }
}

/// Every field of `old` is in `new`, with a value of the same type.
#[track_caller]
fn assert_keeps_fields(old: &Value, new: &Value, path: &str) {
    assert_eq!(
        std::mem::discriminant(old),
        std::mem::discriminant(new),
        "{path} was {old}, and is {new}"
    );
    match old {
        Value::Object(fields) => {
            for (name, value) in fields {
                let kept = new
                    .get(name)
                    .unwrap_or_else(|| panic!("{path}.{name} is gone"));
                assert_keeps_fields(value, kept, &format!("{path}.{name}"));
            }
        }
        Value::Array(items) if !items.is_empty() => {
            assert_keeps_fields(&items[0], &new[0], &format!("{path}[0]"))
        }
        Value::Number(number) => assert_eq!(number.is_f64(), new.is_f64(), "{path}"),
        _ => {}
    }
}

#[test]
fn every_json_field_and_exit_status_stays() {
    needs!("python3");
    let desk = released();
    desk.write("eager.txt", EAGER);
    for line in desk.read("json.txt").lines() {
        let [command, status, old] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (old, new): (Value, _) = (
            serde_json::from_str(old).unwrap(),
            desk.run(command).exits(status.parse().unwrap()).json(),
        );
        assert_keeps_fields(&old, &new, command);
        for field in ["problem", "subject", "status", "verdict", "diagnosis"] {
            assert_eq!(old[field], new[field], "{command}");
        }
    }
}

/// Like `assert_keeps_fields`, but allows for a search that takes another course.
#[track_caller]
fn assert_keeps_layout(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        // A field that had nothing to say may have something now.
        (Value::Null, _) => {}
        // The keys here are the shapes that happened to be drawn.
        (Value::Object(_), Value::Object(_)) if path.ends_with(".statistics.shapes") => {}
        (Value::Object(fields), Value::Object(kept)) => {
            for (name, value) in fields {
                let path = format!("{path}.{name}");
                assert!(kept.contains_key(name), "{path} is gone");
                assert_keeps_layout(value, &kept[name], &path);
            }
        }
        // A note may be dropped.
        (Value::Array(_), Value::Array(kept)) if path.ends_with(".notes") && kept.is_empty() => {}
        (Value::Array(items), Value::Array(_)) if !items.is_empty() => {
            assert_keeps_layout(&items[0], &new[0], &format!("{path}[0]"));
        }
        _ => assert_keeps_fields(old, new, path),
    }
}

#[test]
fn the_json_of_locate_slow_samples_audit_and_packages_stays() {
    needs!("python3");
    let desk = released();
    for line in desk.read("json-2.txt").lines() {
        let [command, status, old] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let old: Value = serde_json::from_str(old).unwrap();
        let ran = desk.run(command);
        let new = ran.json();
        assert_keeps_layout(&old, &new, command);
        for field in ["problem", "subject", "programs", "expected", "as_expected"] {
            assert_eq!(old[field], new[field], "{command}");
        }
        // A dash marks a hunt whose format is only guessed. Its outcome may change.
        if status != "-" {
            ran.exits(status.parse().unwrap());
            for field in ["status", "verdict"] {
                assert_eq!(old[field], new[field], "{command}");
            }
        }
    }
}

const BRIEFLY: &str = "--seed 1 --jobs 1 --shrink-runs 0 --json";

#[test]
fn a_generator_finds_its_released_corpus() {
    needs!("python3");
    let parts = "--reference loose/reference.py --generator loose/generator.py";
    let hunt = format!("hunt loose/wrong.py {parts} --cases 1 {BRIEFLY}");
    let report = released().run(&hunt).exits(1).json();
    assert_eq!(
        report["counterexample"]["replayed_from"],
        "corpus/generator-9b3d0422/00012-855bc6b21551.in"
    );
}

#[test]
fn samples_find_their_released_corpus() {
    needs!("python3");
    let parts = "--reference loose/reference.py --samples loose/samples";
    let hunt = format!("hunt loose/reference.py {parts} --cases 1 {BRIEFLY}");
    let report = released().run(&hunt).json();
    assert_eq!(report["problem"], "samples-72e83c49");
    assert_eq!(report["replayed"], 1);
}

#[test]
fn a_folder_that_init_wrote_from_a_generator_opens_whole() {
    needs!("python3");
    let hunt = format!("hunt from-generator loose/wrong.py --cases 200 {BRIEFLY}");
    let report = released().run(&hunt).exits(1).json();
    assert_eq!(report["counterexample"]["verdict"], "WA");
}

#[test]
fn a_folder_that_init_wrote_from_samples_opens_whole() {
    needs!("python3");
    let desk = released();
    let hunt = format!("hunt from-samples loose/reference.py --cases 1 {BRIEFLY}");
    let report = desk.run(&hunt).json();
    assert_eq!(report["samples"], 2);
    assert_eq!(report["guess"], "N in 2..8\nN of A in 1..9\n");
    let solved = desk.feed("solve from-samples", "2\n3 4\n").exits(0);
    assert_eq!(solved.out, "7\n");
}

#[test]
fn a_released_corpus_and_problem_folders_open_whole() {
    needs!("python3");
    let desk = released();
    desk.run("corpus list blizzard")
        .exits(0)
        .says("broke by-hand.cpp");
    desk.run("corpus replay firestorm --mistake transposed")
        .exits(1)
        .says("WA corpus/firestorm/");
    desk.run("corpus replay starter starter/reference.py")
        .exits(0)
        .says("passed 1 of 1");
    desk.run("corpus replay starter starter/wrong.py")
        .exits(1)
        .says("passed 0 of 1");
    desk.run("corpus replay no-reference no-reference/wrong.py")
        .exits(1)
        .says("RE corpus/no-reference/");
    desk.run("hunt every-key every-key/reference.py --cases 3 --seed 1")
        .exits(0)
        .says("keys");
    desk.run("validate every-form --strict every-form/1.in every-form/2.in every-form/3.in")
        .exits(0);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_released_export_is_judged_on_and_replaced_whole() {
    needs!("python3");
    let desk = released();
    for format in ["plain", "dmoj", "kattis", "kattis-2025"] {
        let problem = if format.starts_with("kattis") {
            "every-key"
        } else {
            "starter"
        };
        let data = if format.starts_with("kattis") {
            "/data/secret"
        } else {
            ""
        };
        let judge =
            format!("judge {problem} {problem}/reference.py --data exports/{format}{data} --json");
        assert_eq!(desk.run(&judge).exits(0).json()["passed"], 2);
        desk.run(&format!(
            "export starter exports/{format} --count 1 --force"
        ))
        .exits(0);
        assert_eq!(
            desk.list(&format!("exports/{format}")),
            [".manifest.json", "1.in", "1.out"]
        );
    }
    desk.run("export starter exports/plain.zip --count 1 --force")
        .exits(0);
}
