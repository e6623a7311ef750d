//! Problems that are read from a statement, from a validator, and from the files beside a program.

use crate::support::{ADDS, Desk, needs};

const STATEMENT: &str = "Time Limit: 1 sec / Memory Limit: 256 MB
## Constraints
- $1 \\le N \\le 2000$
- $1 \\le A_i \\le 10^9$
## Input
> $N$
>
> $A_1$ $\\ldots$ $A_N$
## Output
Print the sum.
```input1
3
1 5 2
```
```output1
8
```
```input2
2
7 7
```
```output2
14
```
";
const VALIDATOR: &str = "n = int(input())\nnumbers = list(map(int, input().split()))\nassert 1 <= n <= 300 and len(numbers) == n and all(1 <= own <= 10**9 for own in numbers)\n";
const QUICK: &str = "--seed 1 --cases 400 --no-corpus --no-guidance";

/// `a.py` adds in 32 bits, which no sample shows.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.py", format!("{ADDS}print(sum(numbers) % 2**32)"))
        .write("right.py", format!("{ADDS}print(sum(numbers))"));
    desk
}

fn with_samples(desk: &Desk, folder: &str) {
    for (name, text) in [
        ("1.in", "3\n1 5 2\n"),
        ("1.ans", "8\n"),
        ("2.in", "4\n7 7 9 3\n"),
        ("2.ans", "26\n"),
    ] {
        desk.write(&format!("{folder}/{name}"), text);
    }
}

#[test]
fn a_program_alone_takes_the_statement_and_the_brute_force_beside_it() {
    needs!("python3");
    let desk = desk();
    desk.write("statement.md", STATEMENT)
        .write("brute.py", desk.read("right.py"));
    let ran = desk.run(&format!("hunt a.py {QUICK} --json"));
    assert!(
        ran.code == 1
            && ran
                .err
                .contains("took brute.py as the reference, statement.md as the statement"),
        "{ran:?}"
    );
    assert!(
        ran.err.contains("N of A in 1..10^9") && ran.err.contains("1 s and 256 MB"),
        "{ran:?}"
    );
    let json = ran.json();
    assert_eq!(
        (&json["legality"], &json["unchecked"]),
        (&"statement".into(), &serde_json::json!([]))
    );
    assert!(
        json["counterexample"]["input"]
            .as_str()
            .unwrap()
            .starts_with("5\n"),
        "{ran:?}"
    );
    assert_eq!(desk.run("judge a.py").code, 1);

    desk.write("illegal.txt", "2\n5000000000 1\n");
    desk.run("shrink a.py --input illegal.txt --no-corpus")
        .exits(2)
        .says("A (value 1 of 2) must be");

    desk.write("slow.py", "");
    let ran = desk.run("hunt a.py");
    assert!(
        ran.code == 2 && ran.err.contains("both brute.py and slow.py"),
        "{ran:?}"
    );
    assert_eq!(
        desk.run(&format!("hunt right.py --reference brute.py {QUICK}"))
            .code,
        0
    );
}

#[test]
fn with_no_reference_a_crash_is_found_and_no_answer_is_vouched_for() {
    needs!("python3");
    let desk = desk();
    desk.write("statement.md", STATEMENT).write(
        "b.py",
        format!("{ADDS}assert len(numbers) < 1500\nprint(sum(numbers))"),
    );
    let ran = desk.run(&format!("hunt b.py {QUICK} --shrink-runs 20"));
    assert!(ran.code == 1 && ran.out.contains("RE ("), "{ran:?}");
    let ran = desk.run(&format!("hunt a.py {QUICK}"));
    assert!(
        ran.code == 0
            && ran
                .out
                .lines()
                .next()
                .unwrap()
                .contains("answers were not checked"),
        "{ran:?}"
    );
}

#[test]
fn a_constraint_that_was_not_understood_stands_beside_the_counterexample() {
    needs!("python3");
    let desk = desk();
    desk.write(
        "s.md",
        STATEMENT.replace("## Input", "- The answer fits in a pocket.\n## Input"),
    );
    let ran = desk.run(&format!(
        "hunt a.py --statement s.md --reference right.py {QUICK}"
    ));
    assert!(
        ran.out.contains("differs from the reference")
            && !ran.out.contains("WA")
            && ran.out.contains("The answer fits in a pocket."),
        "{ran:?}"
    );
    desk.run("init p --statement s.md");
    assert!(
        desk.read("p/problem.toml")
            .contains("# Not understood: The answer fits in a pocket.\n")
            && desk.read("p/problem.toml").contains("guess = true")
    );
}

#[test]
fn init_writes_what_the_statement_says_and_another_right_answer_is_not_wrong() {
    needs!("python3");
    let desk = desk();
    desk.write(
        "s.md",
        STATEMENT.replace("Print the sum.", "Print any of them, or -1."),
    );
    assert_eq!(
        desk.run("init p --statement s.md --reference right.py")
            .code,
        0
    );
    let settings = desk.read("p/problem.toml");
    assert!(
        settings.contains("time_limit = 1.0\n")
            && settings.contains("several_answers = true")
            && !settings.contains("guess"),
        "{settings}"
    );
    assert_eq!(desk.read("p/samples/2.out"), "14\n");
    assert_eq!(desk.run(&format!("hunt p a.py {QUICK}")).code, 0);
    desk.write(
        "never.py",
        format!("{ADDS}print(-1 if len(numbers) > 3 else 0)"),
    );
    assert_eq!(desk.run(&format!("hunt p never.py {QUICK}")).code, 1);
}

#[test]
fn a_guess_is_searched_within_the_samples_first_and_says_what_it_assumes() {
    needs!("python3");
    let desk = desk();
    with_samples(&desk, "test");
    let beyond = "len(numbers) == 2";
    desk.write("b.py", format!("{ADDS}print(sum(numbers) + ({beyond}))"));
    desk.write(
        "c.py",
        format!("{ADDS}print(sum(numbers) + ({beyond} or numbers[0] == 4))"),
    );
    let hunt = |program: &str| {
        desk.run(&format!(
            "hunt {program} --reference right.py {QUICK} --json"
        ))
        .json()
    };
    assert_eq!(
        hunt("b.py")["unchecked"],
        serde_json::json!(["N can be 2, though no sample goes below 3"])
    );
    let inside = hunt("c.py");
    assert_eq!(
        (&inside["legality"], &inside["unchecked"]),
        (&"guessed".into(), &serde_json::json!([]))
    );
    assert!(
        inside["counterexample"]["input"]
            .as_str()
            .unwrap()
            .starts_with("3\n4 "),
        "{inside}"
    );
}

#[test]
fn an_input_that_the_reference_leaves_unread_or_is_undefined_on_blames_nobody() {
    needs!("python3", "g++");
    let desk = Desk::new();
    // There are always three lines, which the samples' first number only happens to equal or exceed.
    desk.write("t/1.in", "3\n4\n9\n2\n")
        .write("t/2.in", "2\n8\n1\n")
        .write(
            "all.py",
            "import sys\nprint(sum(map(int, sys.stdin.read().split()[1:])))",
        );
    desk.write(
        "few.py",
        "print(sum(int(input()) for _ in range(min(3, int(input())))))",
    );
    let read = "#include <cstdio>\nint a[3], n, sum; int main() { scanf(\"%d\", &n); for (int i = 0; i < n; i++) { int x; scanf(\"%d\", &x); a[i] = x; sum += i < 3 ? x : 0; } printf(\"%d\", sum + a[0] * 0); }";
    desk.write("table.cpp", read);
    for reference in ["few.py", "table.cpp"] {
        let ran = desk.run(&format!("hunt all.py --reference {reference} --samples t --seed 1 --cases 90 --no-corpus --no-guidance --json"));
        assert!(
            ran.code == 0 && ran.json()["probably_illegal"].as_u64() > Some(0),
            "{ran:?}"
        );
    }
}

#[test]
fn samples_are_found_where_tools_leave_them() {
    needs!("python3");
    let rows = [
        (
            "a.py",
            ".cph/.a.py_0f3c.prob",
            r#"{"tests":[{"input":"2\n1 2\n","output":"3\n"}],"timeLimit":1500,"memoryLimit":64}"#,
        ),
        (
            "src/bin/a.py",
            "testcases/a.yml",
            "type: Batch\ntimelimit: 1s 500ms\ncases:\n  - in: |\n      2\n      1 2\n    out: |\n      3\n",
        ),
        ("A.py", "A_1.in", "2\n1 2\n"),
    ];
    for (program, place, text) in rows {
        let desk = Desk::new();
        desk.write(program, "input()\ninput()\nprint(4)")
            .write(place, text)
            .write("A_1.ans", "3\n");
        desk.write("B_1.in", "another problem\n")
            .write("B_1.ans", "4\n")
            .write(".cph/.b.py_11.prob", "{}");
        let ran = desk.run(&format!("judge {program} --json"));
        assert!(
            ran.code == 1 && ran.err.contains("as the samples") && ran.json()["total"] == 1,
            "{ran:?}"
        );
    }
    let ran = desk().run("hunt a.py");
    assert!(
        ran.code == 2 && ran.err.contains("nothing beside `a.py`"),
        "{ran:?}"
    );
}

#[test]
fn a_package_gets_its_limits_from_its_validator_or_from_a_problem_toml_in_it() {
    needs!("python3");
    let desk = desk();
    with_samples(&desk, "p/data/sample");
    desk.write("p/problem.yaml", "name: Sum\n")
        .write("p/submissions/accepted/right.py", desk.read("right.py"));
    desk.write(
        "p/input_validators/check.py",
        format!("{VALIDATOR}raise SystemExit(42)"),
    );
    let ran = desk.run(&format!("hunt p a.py {QUICK} --shrink-runs 20"));
    assert!(
        ran.code == 1 && ran.err.contains("N in 1..300\n  N of A in 1..10^9"),
        "{ran:?}"
    );
    desk.write(
        "p/problem.toml",
        "input = \"n in 1..4\\nn of a in 1..10^9\"",
    );
    let ran = desk.run(&format!("hunt p a.py {QUICK} --json"));
    assert!(
        ran.code == 0 && ran.json()["legality"] == "validated" && ran.json()["samples"] == 2,
        "{ran:?}"
    );
}

#[test]
fn a_testcase_ac_folder_opens_with_its_generators_and_tests() {
    needs!("python3", "g++");
    let desk = desk();
    desk.write(
        "1000/metadata.yaml",
        "title: Sum\ntimeLimitMs: 1000\nmemoryLimitMb: 0\n",
    )
    .write("1000/correct_plain.py", desk.read("right.py"));
    desk.write("1000/sample_1.in", "3\n1 5 2\n")
        .write("1000/sample_1.out", "8\n")
        .write("1000/testcase_1.txt", "1\n4\n");
    desk.write(
        "1000/generator_rare.py",
        "import sys\nprint(2)\nprint(31337, sys.argv[1])",
    )
    .write("1000/singlegen_one.py", "print('1\\n9')");
    let validator = "#include <cstdio>\nint main() { long n, x; if (scanf(\"%ld\", &n) != 1 || n < 1 || n > 50) return 3; while (n--) if (scanf(\"%ld\", &x) != 1 || x < 1 || x > 2000000) return 3; }";
    desk.write("1000/validator.cpp", validator);
    desk.write(
        "1000/rejected_rare.py",
        format!("{ADDS}print(sum(numbers) + (numbers[0] == 31337))"),
    );
    desk.write("long.py", format!("{ADDS}print(sum(numbers[:49]))"));
    let ran = desk.run("judge 1000");
    assert!(
        ran.code == 0 && ran.out.contains("rejected_rare.py"),
        "{ran:?}"
    );
    let ran = desk.run(&format!("hunt 1000 long.py {QUICK} --shrink-runs 20"));
    assert!(
        ran.code == 1 && ran.err.contains("N in 1..50\n  N of A in 1..2*10^6"),
        "{ran:?}"
    );
}
