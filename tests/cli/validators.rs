//! The C++ validator in an exported package accepts exactly what `validate --strict` does.

use std::process::{Command, Stdio};

use crate::support::{Desk, needs};

/// Compiles a package's standalone validator, and sets it against ours on good inputs and on damaged ones.
fn assert_validators_agree(desk: &Desk, problem: &str) {
    desk.run(&format!(
        "export {problem} package --format kattis --count 12"
    ))
    .exits(0);
    let source = desk.path("package/input_validators/layout/layout.cpp");
    assert!(
        Command::new("g++")
            .args(["-Wall", "-Wextra", "-Werror", "-o"])
            .arg(desk.path("validator"))
            .arg(source)
            .status()
            .unwrap()
            .success()
    );
    let mut inputs = Vec::new();
    for name in desk
        .list("package/data/secret")
        .iter()
        .filter(|name| name.ends_with(".in"))
    {
        let good = desk.read(&format!("package/data/secret/{name}"));
        let swap = |at: usize, text: &str| [&good[..at], text, &good[at + 1..]].concat();
        let places = (0..good.len()).step_by(good.len() / 9 + 1);
        inputs.extend(
            places
                .flat_map(|at| ["", "0", "1", "4", " ", "S", "\r\n"].map(|text| swap(at, text)))
                .take(if good.len() < 400 { 99 } else { 7 }),
        );
        inputs.extend([good.clone() + "\n", good.trim_end().to_owned(), good]);
    }
    let files: Vec<String> = inputs
        .iter()
        .enumerate()
        .map(|(i, input)| (desk.write(&format!("try/{i}"), input), format!("try/{i}")).1)
        .collect();
    let ours = desk
        .run(&format!("validate {problem} --strict {}", files.join(" ")))
        .exits(1)
        .out;
    assert!(ours.lines().count() == files.len() && ours.matches(": legal").count() > 12);
    for (file, verdict) in files.iter().zip(ours.lines()) {
        let theirs = Command::new(desk.path("validator"))
            .stdin(std::fs::File::open(desk.path(file)).unwrap())
            .stderr(Stdio::null())
            .status()
            .unwrap();
        assert_eq!(
            theirs.code(),
            Some(if verdict.contains(": legal") { 42 } else { 43 }),
            "{verdict}\n{}",
            desk.read(file)
        );
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_standalone_validators_of_the_built_in_problems_agree_with_ours() {
    needs!("g++");
    for problem in ["blizzard", "firestorm"] {
        assert_validators_agree(&Desk::new(), problem);
    }
}

fn assert_described_validators_agree(description: &str) {
    let desk = Desk::new();
    let settings = "reference = 'a.py'\nstatement = 'a.py'\nlicense = 'public domain'";
    desk.write("p/problem.toml", format!("{settings}\n{description}"))
        .write("p/a.py", "input()\nprint(1)");
    desk.write("p/samples/1.in", desk.run("gen p --seed 1").exits(0).out);
    assert_validators_agree(&desk, "p");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_standalone_validators_of_described_problems_agree_with_ours() {
    needs!("g++", "python3");
    assert_described_validators_agree(include_str!("../descriptions/every-form.toml"));
    assert_described_validators_agree(include_str!("../descriptions/3190.toml"));
    assert_described_validators_agree(include_str!("../descriptions/14503.toml"));
    assert_validators_agree(&Desk::new(), "@sweeper");
}

#[test]
fn the_standalone_validator_of_every_form_agrees_with_ours() {
    needs!("g++", "python3");
    for input in include_str!("../forms.txt").split("\n\n").skip(1) {
        assert_described_validators_agree(&format!("input = '''\n{input}'''"));
    }
}
