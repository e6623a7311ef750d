//! `audit`.

use crate::support::{Desk, needs};

const RIGHT: &str = "n, k = map(int, input().split())
total = 0
for a in map(int, input().split()):
    if a >= k:
        total += a
print(total)
";

/// No test in `data` has a number that equals K.
fn weak_data() -> Desk {
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "reference = 'right.py'\ninput = '''N in 1..9, K in 0..99\nN of A in 0..10^9'''",
    )
    .write("p/right.py", RIGHT)
    .write("data/1.in", "3 10\n5 20 30\n")
    .write("data/1.out", "50\n");
    desk
}

#[test]
fn gaps_are_found_and_the_written_tests_close_them() {
    needs!("python3");
    let desk = weak_data();
    desk.write("data/gap-1.out", "mine");
    let report = desk
        .run("audit p --data data --out data --json")
        .exits(1)
        .json();
    let gaps = report["gaps"].as_array().unwrap();
    let gap = gaps.iter().find(|gap| gap["edit"] == ">= to >").unwrap();
    assert_eq!(
        (&gap["line"], &gap["input"]),
        (&4.into(), &"1 1\n1\n".into())
    );
    assert!(gap["program"].as_str().unwrap().ends_with("right.py"));
    let counts =
        ["caught", "possibly_equivalent", "undecided"].map(|field| report[field].as_u64().unwrap());
    assert_eq!(
        report["mutants"],
        counts.iter().sum::<u64>() + gaps.len() as u64
    );
    assert!(
        counts[0] > 10 && report["written"].as_array().unwrap().len() < gaps.len(),
        "{report}"
    );
    assert_eq!(
        (desk.read("data/gap-1.out"), desk.read("p/right.py")),
        ("mine".to_owned(), RIGHT.to_owned())
    );

    desk.write("wrong.py", RIGHT.replace(">=", ">"));
    desk.run("judge p wrong.py --data data").exits(1);
    desk.run("audit p --data data").exits(0).says("no gap");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn it_names_each_limit_that_no_test_reaches_and_a_type_that_is_too_narrow() {
    needs!("python3", "g++");
    let desk = weak_data();
    desk.write(
        "a.cpp",
        "#include <cstdio>\nint main() { int n, k, a; scanf(\"%d %d\", &n, &k);\nlong long total = 0;\n\
         while (n--) { scanf(\"%d\", &a); if (a >= k) total += a; }\nprintf(\"%lld\\n\", 0LL + total); }\n",
    );
    desk.run("audit p a.cpp --data data")
        .exits(1)
        .says("line 3: long long to int (WA)")
        .says("N can be 9, but is at most 3 in every test")
        .says("K can be 0, but is at least 10 in every test")
        .says("A can be 1000000000, but is at most 30 in every test");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_reopened_input_a_failing_checker_and_an_unwritable_folder_lose_no_gap() {
    needs!("python3");
    let desk = weak_data();
    desk.write("p/problem.toml", format!("checker = 'check.py'\n{}", desk.read("p/problem.toml")))
        .write("p/check.py", "import sys\nif int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()): sys.exit(1)")
        .write("a.py", "n, k, *rest = map(int, open('/dev/stdin').read().split())\nprint(sum(a for a in rest if a >= k))");
    desk.run("audit p a.py --data data --time 4 --out a.py/tests")
        .exits(2)
        .says("line 2: >= to > (WA)")
        .says("cannot create");
    desk.run("audit p --data data --time 0")
        .exits(0)
        .says("no gap so far")
        .says("the time ran out");
}

#[test]
fn a_validator_that_breaks_down_in_the_hunt_does_not_lose_the_counts() {
    needs!("python3");
    let desk = weak_data();
    desk.write(
        "p/problem.toml",
        format!("validator = 'valid.py'\n{}", desk.read("p/problem.toml")),
    )
    .write(
        "p/valid.py",
        "import os\nif input().startswith('4 '): os.kill(os.getpid(), 11)",
    );
    let report = desk
        .run("audit p --data data --time 2 --json")
        .says("the hunt for gaps ended early")
        .json();
    assert!(report["caught"].as_u64() > Some(10), "{report}");
}

#[test]
fn our_own_suite_leaves_no_gap_and_reaches_every_limit() {
    needs!("python3");
    weak_data().run("audit p").exits(0).never_says("can be");
}

#[test]
fn what_cannot_be_audited_is_refused_with_the_reason() {
    needs!("python3");
    let desk = weak_data();
    desk.write("wrong.py", "print(1)")
        .write("a.js", "")
        .write("broken.py", "print(");
    for (words, why) in [
        ("wrong.py", "wrong.py fails test 1 itself"),
        ("a.js", "only C, C++, Python and Java"),
        ("broken.py", "broken.py does not compile"),
        ("missing.py", "missing.py"),
        ("--out wrong.py", "not a folder"),
    ] {
        desk.run(&format!("audit p {words} --data data"))
            .exits(2)
            .says(why);
    }
}
