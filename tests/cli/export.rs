//! `export`: the suite's promises, and care for what is already there.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Desk, example_text, needs};

#[test]
#[ignore = "slow, so CI runs it"]
fn a_program_is_not_called_possibly_right_by_a_hunt_below_the_limits() {
    needs!("python3");
    let desk = crate::support::sum_problem("reference = 'sum.py'");
    let export = "export p data --count 2 --force --against p/sum.py --time 1";
    desk.run(export).exits(0).says("it may be right");
    desk.write("p/problem.toml", "reference = 'sum.py'")
        .write("p/samples/1.in", "2\n3 4\n")
        .write("p/samples/1.out", "7\n");
    desk.run(export)
        .exits(0)
        .says("did not reach the limits")
        .never_says("may be right");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_suite_keeps_its_promises() {
    for problem in ["blizzard", "firestorm"] {
        let desk = Desk::new();
        desk.run(&format!("export {problem} data"))
            .exits(0)
            .says("Tests that each known mistake fails");
        let manifest: Value = serde_json::from_str(&desk.read("data/.manifest.json")).unwrap();
        let (tests, known) = (
            manifest["tests"].as_array().unwrap(),
            manifest["mistakes_known"].as_u64().unwrap(),
        );
        assert!(
            manifest["mistakes_caught_before_catalogue"]
                .as_u64()
                .unwrap()
                * 10
                >= known * 9
        );
        let catches: Vec<&str> = tests
            .iter()
            .flat_map(|test| test["catches"].as_array().unwrap())
            .map(|name| name.as_str().unwrap())
            .collect();
        let thrice: BTreeSet<_> = catches
            .iter()
            .filter(|name| catches.iter().filter(|other| other == name).count() >= 3)
            .collect();
        assert_eq!(thrice.len() as u64, known);

        let files: Vec<String> = (1..=60).map(|number| format!("data/{number}.in")).collect();
        let inputs: Vec<String> = files.iter().map(|file| desk.read(file)).collect();
        assert_eq!(
            (tests.len(), inputs.iter().collect::<BTreeSet<_>>().len()),
            (60, 60)
        );
        assert!(
            inputs.is_sorted_by_key(|input| input
                .split(' ')
                .next()
                .unwrap()
                .parse::<u32>()
                .unwrap())
        );
        desk.run(&format!("validate {problem} --strict {}", files.join(" ")))
            .exits(0);
        let answers: Vec<String> = files
            .iter()
            .map(|file| desk.read(&file.replace(".in", ".out")))
            .collect();
        assert_eq!(
            desk.run(&format!("solve {problem} {}", files.join(" ")))
                .out,
            answers.concat()
        );
        assert!(answers.iter().all(|answer| !answer.ends_with("\n1\n")));
    }
}

const SMALL: &str = "input = 'N in 1..50'\nreference = 'a.sh'\n";

fn small_problem() -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.toml", SMALL)
        .write("p/a.sh", "#!/bin/sh\ncat\n");
    std::fs::set_permissions(
        desk.path("p/a.sh"),
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    desk
}

#[test]
fn force_removes_only_what_an_earlier_export_wrote() {
    let desk = small_problem();
    desk.run("export p data --count 4 --format dmoj").exits(0);
    assert!(
        desk.read("data/init.yml")
            .starts_with("test_cases:\n- {in: 1.in, out: 1.out, points: 1}\n")
    );
    desk.write("data/notes.txt", "mine")
        .write("data/4.out", "edited");
    desk.run("export p data --count 2").exits(2).says("--force");
    let before = desk.list("data");
    desk.run("export p data --count 4 --force")
        .exits(2)
        .says("4.out is in the way");
    assert_eq!(desk.list("data"), before);
    desk.run("export p data --count 2 --force").exits(0);
    assert_eq!(
        desk.list("data"),
        [
            ".manifest.json",
            "1.in",
            "1.out",
            "2.in",
            "2.out",
            "4.out",
            "notes.txt"
        ]
    );
}

#[test]
fn a_manifest_cannot_point_outside_its_folder() {
    let desk = small_problem();
    desk.run("export p data --count 1").exits(0);
    desk.write("keep.in", desk.read("data/1.in")).write(
        "data/.manifest.json",
        desk.read("data/.manifest.json")
            .replace("\"1.in\":", "\"../keep.in\":"),
    );
    desk.run("export p data --count 1 --force").exits(2);
    assert!(desk.path("keep.in").exists());
}

#[test]
fn a_zip_is_the_same_every_time_and_replaces_only_its_own_kind() {
    let desk = small_problem();
    let [a, b] = ["a.zip", "b.zip"].map(|name| {
        (
            desk.run(&format!("export p {name} --count 3")).exits(0),
            std::fs::read(desk.path(name)).unwrap(),
        )
            .1
    });
    assert_eq!(a, b);
    assert!(
        zip::ZipArchive::new(std::io::Cursor::new(a))
            .unwrap()
            .index_for_name("3.out")
            .is_some()
    );
    desk.run("export p a.zip").exits(2);
    desk.run("export p a.zip --force --count 1").exits(0);
    desk.write("mine.zip", "precious")
        .run("export p mine.zip --force")
        .exits(2)
        .says("not an earlier export");

    let with_entry = |name: &str, entry: &str| {
        let file = std::fs::File::options()
            .read(true)
            .write(true)
            .open(desk.path(name))
            .unwrap();
        let mut zip = zip::ZipWriter::new_append(file).unwrap();
        zip.start_file(entry, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.finish().unwrap();
        desk.run(&format!("export p {name} --force")).exits(2)
    };
    with_entry("a.zip", "notes.txt").says("added or edited");
    zip::ZipWriter::new(std::fs::File::create(desk.path("other.zip")).unwrap())
        .finish()
        .unwrap();
    with_entry("other.zip", "manifest.json").says("not an earlier export");
}

#[test]
fn no_one_answer_fills_the_suite_while_there_are_others() {
    let desk = small_problem();
    desk.write(
        "p/problem.toml",
        "input = 'N in 1..999'\nreference = 'a.sh'",
    );
    desk.write(
        "p/a.sh",
        "#!/bin/sh\nread n; [ $((n % 7)) = 0 ] && echo $n || echo -1\n",
    );
    desk.run("export p data --count 10").exits(0);
    assert!(
        (1..=10)
            .filter(|number| desk.read(&format!("data/{number}.out")) != "-1\n")
            .count()
            >= 3
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_package_takes_a_checkers_modules_along_and_only_submissions_of_one_verdict() {
    needs!("python3");
    let desk = Desk::new();
    let settings = "input = 'N in 1..9'\nreference = 'a.py'\nchecker = 'check.py'\nstatement = 'a.py'\nlicense = 'public domain'";
    desk.write("p/problem.toml", settings)
        .write("p/samples/1.in", "1\n")
        .write("p/a.py", "input()\nprint(1)");
    desk.write("p/check.py", "import common").write(
        "p/common.py",
        "import sys\nsys.exit(int(open(sys.argv[2]).read()) != 1)",
    );
    desk.write("wrong.py", "print(0)")
        .write("mixed.py", "print(2 // (int(input()) - 9))");
    desk.run("export p package --format kattis-2025 --against wrong.py mixed.py")
        .exits(0);
    assert_eq!(
        desk.list("package/output_validator"),
        ["build", "common.py", "main.py", "run"]
    );
    assert_eq!(desk.list("package/submissions/wrong_answer"), ["wrong.py"]);
}

#[test]
fn a_program_that_passes_the_suite_gets_a_test_of_its_own() {
    needs!("python3");
    let desk = small_problem();
    desk.run("export p data --count 2").exits(0);
    let passed = format!(
        "n = int(input())\nprint(n if n in ({}, {}) else 0)",
        desk.read("data/1.in").trim(),
        desk.read("data/2.in").trim()
    );
    desk.write("narrow.py", passed)
        .run("export p data --count 2 --force --against narrow.py")
        .exits(0)
        .says("added a test");
    desk.run("judge p narrow.py --data data").exits(1);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn export_refuses_what_would_misjudge_and_says_what_is_missing() {
    let desk = small_problem();
    desk.run("export @pair-sum data")
        .exits(2)
        .says("would reject answers");
    desk.run("export p data --format kattis")
        .exits(2)
        .says("`statement = \"FILE\"`")
        .says("samples/");
    desk.write("p/problem.toml", format!("{SMALL}tolerance = 0.002"))
        .run("export p data --format dmoj")
        .exits(2)
        .says("power of ten");
    desk.write("p/problem.toml", "input = 'N in 1..5'")
        .run("export p data")
        .exits(2)
        .says("add `reference");
    assert!(!desk.path("data").exists());
    needs!("g++", "python3");
    desk.run("export @pair-sum data --format dmoj --count 2")
        .exits(0);
    assert!(
        desk.read("data/init.yml").contains("name: bridged")
            && desk.read("data/checker.cpp") == example_text("pair-sum/checker.cpp")
    );
}
