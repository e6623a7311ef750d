//! `check`: one sound package, and a flaw planted in each of its parts.

use crate::support::{ADDS, Desk, needs};

const VALIDATOR: &str = r"import re, sys
text = sys.stdin.read()
assert re.fullmatch(r'[1-9]\n([1-9]?\d )*[1-9]?\d\n', text)
count, *numbers = map(int, text.split())
assert count == len(numbers)
exit(42)";
const CHECKER: &str =
    "import sys\nexit(42 if sys.stdin.read().split() == open(sys.argv[2]).read().split() else 43)";

fn package() -> Desk {
    let desk = Desk::new();
    for (name, input, answer) in [
        ("sample/1", "3\n5 1 5\n", "11\n"),
        ("secret/all/a", "2\n9 8\n", "17\n"),
    ] {
        desk.write(&format!("p/data/{name}.in"), input)
            .write(&format!("p/data/{name}.ans"), answer);
    }
    desk.write("p/problem.yaml", "validation: custom")
        .write("p/input_validators/v.py", VALIDATOR)
        .write("p/output_validators/c.py", CHECKER)
        .write(
            "p/submissions/accepted/a.py",
            format!("{ADDS}print(sum(numbers))"),
        )
        .write(
            "p/submissions/wrong_answer/set.py",
            format!("{ADDS}print(sum(set(numbers)))"),
        );
    desk
}

/// The kind and the input of each flaw.
fn flaws(desk: &Desk, flags: &str) -> Vec<(String, String)> {
    let ran = desk.run(&format!("check p --json {flags}"));
    let findings = ran.json()["findings"].as_array().unwrap().clone();
    let flaws = findings.iter().filter(|own| own["flaw"] == true);
    let text = |value: &serde_json::Value| value.as_str().unwrap_or_default().to_owned();
    let flaws = Vec::from_iter(flaws.map(|own| (text(&own["kind"]), text(&own["input"]))));
    ran.exits((!flaws.is_empty()).into());
    flaws
}

#[test]
#[ignore = "slow, so CI runs it"]
fn each_planted_flaw_is_found_with_its_input_and_nothing_else_is() {
    needs!("python3");
    let lax = CHECKER.replace(
        "sys.stdin.read().split() ==",
        "'nan' in (own := sys.stdin.read().split()) or own ==",
    );
    let planted = [
        (
            "data/secret/all/a.in",
            "2\n09 8\n".to_owned(),
            "illegal-test",
            "2\n09 8\n",
        ),
        (
            "data/secret/all/b.in",
            "1\n1\n".to_owned(),
            "illegal-test",
            "",
        ),
        (
            "submissions/accepted/b.py",
            "print(11)".to_owned(),
            "unexpected-verdict",
            "2\n9 8\n",
        ),
        (
            "output_validators/c.py",
            lax,
            "checker-accepts-junk",
            "2\n9 8\n",
        ),
        (
            "output_validators/c.py",
            "int(input())\nexit(42)".to_owned(),
            "checker-fails",
            "2\n9 8\n",
        ),
        (
            "input_validators/v.py",
            VALIDATOR.replace("fullmatch", "match"),
            "validator-accepts-junk",
            "2\n9 8\n\n",
        ),
        (
            "problem.toml",
            "input = '''\nN in 1..9\nN of A in 1..99\n'''".to_owned(),
            "validator-disagrees",
            "2\n0 8\n",
        ),
        (
            "submissions/accepted/b.py",
            format!("{ADDS}print(sum(numbers) % 90)"),
            "accepted-disagree",
            "1\n90\n",
        ),
    ];
    assert_eq!(flaws(&package(), "--time 1"), []);
    for (file, text, kind, input) in planted {
        let desk = package();
        desk.write(&format!("p/{file}"), text);
        let mut found = flaws(
            &desk,
            if kind == "accepted-disagree" {
                "--time 8"
            } else {
                "--time 0"
            },
        );
        // A checker that takes any number also passes the wrong submission.
        found.retain(|flaw| kind != "checker-fails" || flaw.0 != "unexpected-verdict");
        assert_eq!(found, [(kind.to_owned(), input.to_owned())]);
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_tests_that_are_written_close_what_was_found() {
    needs!("python3");
    let desk = package();
    desk.write(
        "p/submissions/wrong_answer/lucky.py",
        format!("{ADDS}print(sum(numbers[:3]))"),
    );
    let found = flaws(&desk, "--time 4 --out p");
    assert_eq!(
        found,
        [("unexpected-verdict".to_owned(), "4\n0 0 0 1\n".to_owned())]
    );
    assert!(
        desk.list("p/data/secret/all")
            .contains(&"gap-1.ans".to_owned())
    );
    desk.run("judge p").exits(0);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_reference_that_crashes_on_a_legal_input_is_a_flaw() {
    needs!("python3");
    let desk = package();
    desk.write(
        "p/submissions/accepted/a.py",
        format!("{ADDS}print(sum(numbers) * numbers[0] // numbers[0])"),
    );
    assert_eq!(
        flaws(&desk, "--time 3")[0],
        ("jury-fails".to_owned(), "1\n0\n".to_owned())
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_validator_is_held_to_the_bounds_of_the_statement() {
    needs!("python3");
    for (size, most, expected) in [
        (9, 99, None),
        (5, 99, Some("6\n")),
        (9, 50, Some("51")),
        (9, 200, Some("")),
    ] {
        let desk = package();
        let input = format!(
            "The first line has $n$ ($1 \\le n \\le {size}$). The second has $a_1, \\dots, a_n$ ($0 \\le a_i \\le {most}$)."
        );
        desk.write(
            "p/problem_statement/problem.en.tex",
            format!("Add.\n\n\\section*{{Input}}\n{input}\n\n\\section*{{Output}}\nThe sum.\n"),
        );
        match (&flaws(&desk, "--time 0")[..], expected) {
            ([], None) => {}
            ([(kind, input)], Some(part))
                if kind == "validator-disagrees" && input.contains(part) => {}
            (found, _) => panic!("{size}, {most}: {found:?}"),
        }
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_checker_that_takes_impossible_for_any_answer_and_another_tolerance_are_flaws() {
    needs!("python3");
    let desk = package();
    desk.write(
        "p/submissions/accepted/a.py",
        format!("{ADDS}print(sum(numbers) or 'none')"),
    )
    .write("p/data/secret/all/b.in", "1\n0\n")
    .write("p/data/secret/all/b.ans", "none\n");
    assert_eq!(flaws(&desk, "--time 0"), []);
    desk.write(
        "p/output_validators/c.py",
        CHECKER.replace(
            "== open(sys.argv[2]).read().split()",
            "in (['none'], open(sys.argv[2]).read().split())",
        ),
    );
    assert_eq!(
        flaws(&desk, "--time 0"),
        [("checker-accepts-junk".to_owned(), "2\n9 8\n".to_owned())]
    );

    let desk = package();
    std::fs::remove_dir_all(desk.path("p/output_validators")).unwrap();
    let statement = "\\section*{Input}\nNumbers.\n\n\\section*{Output}\nTheir sum, with an absolute or relative error of at most $10^{-6}$.\n";
    desk.write("p/problem_statement/problem.en.tex", statement);
    for (tolerance, is_flaw) in [
        ("1e-6", false),
        ("2e-6", false),
        ("1e-3", true),
        ("1e-9", true),
    ] {
        desk.write(
            "p/problem.yaml",
            format!("validator_flags: float_tolerance {tolerance}"),
        );
        assert_eq!(
            flaws(&desk, "--time 0")
                .iter()
                .any(|own| own.0 == "tolerance-disagrees"),
            is_flaw,
            "{tolerance}"
        );
    }
}

#[test]
fn a_package_with_only_samples_is_flawed() {
    needs!("python3");
    let desk = package();
    std::fs::remove_dir_all(desk.path("p/data/secret")).unwrap();
    desk.run("check p --time 0")
        .exits(1)
        .says("data/secret has no tests");
}

#[test]
fn a_package_with_no_validator_is_flawed() {
    needs!("python3");
    let desk = package();
    std::fs::rename(desk.path("p/input_validators"), desk.path("p/validators")).unwrap();
    assert_eq!(
        flaws(&desk, "--time 0"),
        [("no-validator".to_owned(), String::new())]
    );
}

#[test]
fn a_legacy_verdict_is_a_flaw_only_if_it_is_wrong_by_the_text_and_by_the_first_failure() {
    needs!("python3");
    let desk = package();
    let mixed = format!("{ADDS}print(len(numbers) // (len(numbers) - 2))");
    desk.write("p/submissions/wrong_answer/set.py", &mixed)
        .write("p/submissions/run_time_error/a.py", &mixed);
    desk.run("judge p")
        .exits(0)
        .says("but it also gets RE")
        .says("though it is marked run_time_error");
    desk.write(
        "p/submissions/wrong_answer/set.py",
        mixed.replace("- 2", "- 3"),
    );
    desk.run("judge p")
        .exits(1)
        .says("gets RE on test sample/1");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_partial_solution_is_hunted_within_each_group_that_it_passes() {
    needs!("python3");
    let desk = package();
    let limited = VALIDATOR.replace(
        "exit(42)",
        "exit(42 if count <= int((sys.argv + ['9'])[1]) else 43)",
    );
    desk.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\ntype: scoring",
    )
    .write("p/input_validators/v.py", limited)
    .write(
        "p/data/secret/all/test_group.yaml",
        "input_validator_args: ['3']\nmax_score: 40",
    )
    .write("p/data/secret/more/test_group.yaml", "max_score: 60")
    .write("p/data/secret/more/a.in", "4\n1 1 2 3\n")
    .write("p/data/secret/more/a.ans", "7\n")
    .write(
        "p/submissions/wrong_answer/three.py",
        format!("{ADDS}print(sum(numbers[:3]))"),
    );
    let rules = |name| format!("wrong_answer/{name}: {{secret/all: {{permitted: [AC]}}}}");
    desk.write("p/submissions/submissions.yaml", rules("set.py"));
    assert_eq!(
        flaws(&desk, "--time 4"),
        [("partial-fails".to_owned(), "2\n1 1\n".to_owned())]
    );
    desk.write("p/submissions/submissions.yaml", rules("three.py"));
    assert_eq!(flaws(&desk, "--time 4 --out new"), []);
    assert_eq!(desk.read("new/data/secret/all/gap-1.in"), "2\n1 1\n");
}

#[test]
fn a_contest_gets_one_table_and_the_worst_status() {
    needs!("python3");
    let desk = crate::support::sum_problem("reference = 'sum.py'");
    desk.run("check . --time 0").exits(0).says("ok");
    desk.write("day/q/problem.yaml", "type: interactive")
        .write("none/notes.txt", "");
    desk.run("check . --time 0")
        .exits(2)
        .says("interactive problems")
        .says("not done")
        .says("ok");
    desk.run("check none").exits(2).says("holds no package");
}
