//! What the text of Kattis's format asks of `judge PACKAGE`: groups, scores, a test's own settings, and time limits.

use crate::judge_packages::{desk, kattis, verdicts};
use crate::support::{ADDS, Desk, needs};

const NEW: &str = "problem_format_version: 2025-09\n";

/// The groups `small` and `large`, whose validator needs the most numbers as its argument.
fn grouped(settings: &str, files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (name, input, answer) in [
        ("sample/1", "1\n5\n", "5\n"),
        ("secret/1-small/a", "2\n9 8\n", "17\n"),
        ("secret/2-large/a", "3\n2 2 7\n", "11\n"),
        ("secret/2-large/b", "3\n1 2 7\n", "10\n"),
    ] {
        desk.write(&format!("p/data/{name}.in"), input)
            .write(&format!("p/data/{name}.ans"), answer);
    }
    desk.write("p/problem.yaml", settings)
        .write(
            "p/input_validators/v.py",
            format!("import sys\n{ADDS}exit(42 if len(numbers) <= int(sys.argv[1]) else 43)"),
        )
        .write(
            "p/submissions/accepted/sum.py",
            format!("{ADDS}print(sum(numbers))"),
        );
    for (name, text) in files {
        desk.write(&format!("p/{name}"), text);
    }
    desk
}

fn legacy() -> Desk {
    let group = |most, points| {
        format!(
            "input_validator_flags: {most}\naccept_score: {points}\ngrader_flags: min\non_reject: break"
        )
    };
    let files = [
        (
            "data/testdata.yaml",
            "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\ninput_validator_flags: 3",
        ),
        ("data/sample/testdata.yaml", "grader_flags: first_error"),
        (
            "data/secret/testdata.yaml",
            "grader_flags: first_error accept_if_any_accepted",
        ),
        ("data/secret/1-small/testdata.yaml", &group(2, 30)),
        ("data/secret/2-large/testdata.yaml", &group(3, 70)),
        (
            "submissions/partially_accepted/set.py",
            &format!("{ADDS}print(sum(set(numbers)))"),
        ),
    ];
    grouped("type: scoring", &files)
}

fn scores(desk: &Desk, status: i32) -> Vec<f64> {
    let rows = desk.run("judge p --json").exits(status).objects();
    rows.iter()
        .map(|row| row["score"].as_f64().unwrap())
        .collect()
}

#[test]
fn a_legacy_package_is_graded_by_its_groups() {
    needs!("python3");
    let desk = legacy();
    assert_eq!(scores(&desk, 0), [100.0, 30.0]);
    desk.write(
        "p/submissions/partially_accepted/whole.py",
        desk.read("p/submissions/accepted/sum.py"),
    )
    .write("p/submissions/wrong_answer/some.py", "print(17)");
    desk.run("judge p")
        .exits(1)
        .says("1-small  2-large    score  submission")
        .says("30       WA       30  p/submissions/partially_accepted/set.py")
        .says("whole.py is marked partially_accepted, but gets the full score")
        .says("some.py is marked wrong_answer, but is graded AC");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_test_is_validated_for_its_own_group_and_any_other_input_for_some_group() {
    needs!("python3");
    let desk = legacy();
    desk.feed("validate p", "3\n1 2 3\n").exits(0);
    desk.feed("validate p", "4\n1 2 3 4\n").exits(1);
    desk.write("p/data/secret/1-small/long.in", "3\n1 2 3\n")
        .write("p/data/secret/1-small/long.ans", "6\n")
        .write("p/input_validators/v.py.bak", "")
        .write("p/input_validators/v.py~", "")
        .write("p/input_validators/v.py.template", "");
    desk.run("judge p")
        .exits(1)
        .says("the test secret/1-small/long is illegal")
        .never_says("v.py");
    desk.write("p/input_validators/v.py", "exit(43)");
    desk.run("judge p").exits(2).says("could not be validated");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn rules_and_scores_hold_group_by_group() {
    needs!("python3");
    let files = [
        ("data/sample/test_group.yaml", "input_validator_args: ['3']"),
        (
            "data/secret/1-small/test_group.yaml",
            "input_validator_args: {v: ['2']}\nmax_score: 40",
        ),
        (
            "data/secret/2-large/test_group.yaml",
            "input_validator_args: ['3']\nmax_score: 60\nscore_aggregation: sum\nrequire_pass: secret/1-small",
        ),
        (
            "submissions/wrong_answer/late.py",
            &format!("{ADDS}print(sum(numbers) * (len(numbers) != 2))"),
        ),
        (
            "submissions/wrong_answer/set.py",
            &format!("{ADDS}print(sum(set(numbers)))"),
        ),
    ];
    let desk = grouped(&format!("{NEW}type: scoring"), &files);
    assert_eq!(scores(&desk, 0), [100.0, 0.0, 70.0]);
    for (rules, surprise) in [
        (
            "{score: [60, 70], secret/1-small: {permitted: [AC], score: 40}, secret/*/a: {required: [WA]}}",
            None,
        ),
        (
            "{secret/2-large: {permitted: [AC]}}",
            Some("gets WA on test secret/2-large/a"),
        ),
        (
            "{'{sample,secret/1-*}': {required: [WA]}}",
            Some("gets no WA on any test of {sample,secret/1-*}"),
        ),
        (
            "{secret/2-large: {score: 60}}",
            Some("scores 30 in secret/2-large, and not 60"),
        ),
        ("{score: [0, 50]}", Some("scores 70, and not 0 to 50")),
    ] {
        desk.write(
            "p/submissions/submissions.yaml",
            format!("wrong_answer/set.py: {rules}"),
        );
        desk.run("judge p")
            .exits(surprise.is_some().into())
            .says(surprise.unwrap_or("3 as expected"));
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_test_has_its_own_flags_arguments_and_files() {
    needs!("python3");
    let desk = desk(&kattis(NEW));
    let extra = "import os, sys\nmore = sum(map(int, sys.argv[1:])) + (os.path.exists('sub/x.in') and int(open('sub/x.in').read()))\n";
    desk.write(
        "p/submissions/accepted/sum.py",
        format!("{extra}{ADDS}print(sum(numbers) + more)"),
    );
    for (name, answer) in [("flags", "11.1"), ("arguments", "13"), ("files", "16")] {
        desk.write(&format!("p/data/secret/{name}.in"), "1\n11\n")
            .write(&format!("p/data/secret/{name}.ans"), answer);
    }
    desk.write(
        "p/data/secret/flags.yaml",
        "output_validator_args: [float_absolute_tolerance, '0.2']",
    )
    .write("p/data/secret/arguments.yaml", "args: ['2']")
    .write("p/data/secret/files.files/sub/x.in", "5");
    desk.run("judge p").exits(0).says("6/6");
    desk.run("hunt p p/submissions/accepted/sum.py --cases 20 --seed 1 --no-corpus")
        .exits(0)
        .says("standard input alone");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn programs_of_several_files_are_built_with_their_entry_points_and_the_included_files() {
    needs!("python3", "gcc", "g++");
    let desk = desk(&kattis(NEW));
    desk.write("p/output_validator/main.c", "#include <stdio.h>\nint same(int, int);\n\
            int main(int c, char **v) { int a, b; fscanf(fopen(v[2], \"r\"), \"%d\", &a); return scanf(\"%d\", &b) == 1 && same(a, b) ? 42 : 43; }")
        .write("p/output_validator/same.c", "int same(int a, int b) { return a == b; }")
        .write("p/input_validators/own/__main__.py", "exit(int(open('status.txt').read()))")
        .write("p/input_validators/own/__init__.py", "")
        .write("p/input_validators/own/status.txt", "42")
        .write("p/submissions/submissions.yaml", "accepted/two:\n  entrypoint: solve.py")
        .write("p/submissions/accepted/two/solve.py", "import helper")
        .write("p/submissions/accepted/two/helper.py", desk.read("p/submissions/accepted/sum.py"))
        .write("p/submissions/accepted/uses.py3", "import given\nprint(sum(given.numbers))")
        .write("p/include/python3/given.py", ADDS)
        .write("p/submissions/accepted/add.cpp", "int add(int a, int b) { return a + b; }")
        .write("p/include/cpp/driver.cpp", "#include <iostream>\nint add(int, int);\n\
            int main() { int x, sum = 0; std::cin >> x; while (std::cin >> x) sum = add(sum, x); std::cout << sum; }");
    assert_eq!(
        verdicts(&desk, "p", 0),
        [
            "add.cpp AC true",
            "sum.py AC true",
            "two AC true",
            "uses.py3 AC true",
            "set.py WA true"
        ]
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_checker_that_fails_on_one_submission_fails_the_package() {
    needs!("python3");
    let desk = desk(&kattis("validation: custom"));
    desk.write(
        "p/output_validators/c.py",
        "import sys\nexit(42 if int(input()) == int(open(sys.argv[2]).read()) else 43)",
    );
    desk.run("judge p").exits(0);
    desk.write("p/submissions/accepted/word.py", "print('word')");
    desk.run("judge p")
        .exits(2)
        .says("word.py could not be judged: the checker");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_limit_comes_from_every_run_that_must_end_and_its_margins_are_checked() {
    needs!("gcc");
    // It spends CPU time, which a busy machine does not stretch.
    let spends = |milliseconds: u32, answer: u32| {
        format!(
            "#include <stdio.h>\n#include <time.h>\nint main() {{ while (clock() < {milliseconds} * (CLOCKS_PER_SEC / 1000)); puts(\"{answer}\"); }}"
        )
    };
    let desk = Desk::new();
    desk.write(
        "p/problem.yaml",
        format!("{NEW}limits: {{time_resolution: 0.25}}"),
    )
    .write("p/data/secret/1.in", "1\n")
    .write("p/data/secret/1.ans", "1\n")
    .write("p/submissions/accepted/a.c", spends(0, 1))
    .write("p/submissions/wrong_answer/w.c", spends(170, 0))
    .write("p/submissions/time_limit_exceeded/t.c", spends(5000, 1));
    desk.run("judge p")
        .exits(0)
        .says("at a limit of 0.5 s")
        .never_says("too close");
    desk.write(
        "p/submissions/submissions.yaml",
        "wrong_answer: {use_for_time_limit: false}",
    )
    .write("p/submissions/time_limit_exceeded/t.c", spends(300, 1));
    desk.run("judge p")
        .exits(0)
        .says("at a limit of 0.25 s")
        .says("asks for at least 0.375 s");
    desk.write(
        "p/problem.yaml",
        format!("{NEW}limits: {{time_limit: 0.25}}"),
    )
    .write("p/submissions/accepted/a.c", spends(150, 1));
    desk.run("judge p")
        .exits(0)
        .says("asks for at most 0.125 s");
    desk.write("p/problem.yaml", "")
        .write("p/.timelimit", "0.25")
        .write("p/submissions/submissions.yaml", "")
        .write("p/submissions/wrong_answer/w.c", spends(300, 0));
    desk.run("judge p")
        .exits(0)
        .says("w.c is too close to the limit on this machine: it needs 0.3");
}
