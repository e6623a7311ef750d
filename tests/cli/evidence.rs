//! "Agreed" and AC rest on enough evidence, or say what they lack.

use serde_json::json;

use crate::support::{ADDS, Desk, example_text, java_sum, needs, sum_problem};

const SHORT: &str = "never at the problem's limits";

#[test]
#[ignore = "slow, so CI runs it"]
fn samples_come_first_whatever_their_letter_case_and_with_or_without_a_reference() {
    needs!("python3");
    for settings in ["reference = 'sum.py'", ""] {
        let desk = sum_problem(settings);
        desk.write("p/Samples/odd.IN", "3\n41 86 92\n")
            .write("p/Samples/Odd.OUT", "219")
            .write("p/Samples/lost.ans", "1");
        desk.write(
            "a.py",
            format!("{ADDS}print(sum(numbers) - (numbers == [41, 86, 92]))"),
        );
        let report = desk
            .run("hunt p a.py --no-corpus --shrink-runs 0 --json")
            .exits(1)
            .says("lost.ans has no input")
            .json();
        let found = &report["counterexample"];
        assert_eq!(
            json!([report["cases"], found["sample"], found["actual"]]),
            json!([0, "sample odd", "218\n"])
        );
        assert_eq!(
            desk.run("judge p p/sum.py --data p/Samples --json")
                .exits(2)
                .json()["passed"],
            1
        );
        if !settings.is_empty() {
            desk.run("judge p a.py")
                .exits(1)
                .says("60/61")
                .says("fails test sample odd first");
        }
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_large_case_comes_early_and_is_waited_for_up_to_the_limit() {
    needs!("python3");
    let desk = sum_problem("");
    desk.write(
        "p/problem.toml",
        "reference = 'sum.py'\ninput = '''N in 1..9000\nN of A in 1..9'''",
    );
    let slow = "import time\nwhile len(numbers) > 5000 and time.process_time() < 1.7:\n    pass\n";
    desk.write("a.py", format!("{ADDS}{slow}print(sum(numbers[:5000]))"));
    desk.run("hunt p a.py --no-corpus --seed 1 --cases 12 --shrink-runs 0")
        .exits(1)
        .says("N = 9000");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_headline_says_when_the_limits_were_never_reached() {
    needs!("python3");
    let headline = |desk: &Desk, flags: &str| {
        let ran = desk
            .run(&format!("hunt p p/sum.py --no-corpus --seed 1 {flags}"))
            .exits(0);
        ran.out
            .lines()
            .next()
            .unwrap()
            .split_once(SHORT)
            .map(|(_, why)| why.to_owned())
    };
    let desk = sum_problem("reference = 'sum.py'");
    assert_eq!(headline(&desk, "--cases 12"), None);
    assert_eq!(
        headline(&desk, "--cases 5").unwrap(),
        ": the budget ended first"
    );
    assert!(
        headline(&desk, "--cases 12 --small")
            .unwrap()
            .contains("--small")
    );
    desk.write("data/1.in", "1\n5\n")
        .write("data/1.out", "5")
        .run("judge p p/sum.py --data data")
        .exits(0)
        .says(SHORT);

    let desk = sum_problem("reference = 'sum.py'\nvalidator = 'short.py'");
    desk.write("p/short.py", "assert int(input()) < 8");
    assert!(headline(&desk, "--cases 12").unwrap().contains("validator"));
    let desk = sum_problem("reference = 'sum.py'\ngenerator = 'gen.py'");
    desk.write(
        "p/gen.py",
        "import sys\nprint(1)\nprint(int(sys.argv[1]) % 99)",
    );
    assert!(
        headline(&desk, "--cases 12")
            .unwrap()
            .contains("the generator gave at most 2 values")
    );
    let desk = sum_problem("reference = 'sum.py'\nhunt = { N = 3 }");
    assert!(headline(&desk, "--cases 12").unwrap().contains("`hunt`"));
    assert_eq!(
        desk.run("judge p p/sum.py --json").exits(0).json()["short_of_limits"],
        "the bounds under `hunt` are smaller"
    );
    desk.run("gen p --scale largest")
        .exits(0)
        .says("short of the problem's limits: the bounds under `hunt`");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_checker_is_asked_about_equal_tokens_and_without_a_reference() {
    needs!("python3");
    let desk = sum_problem("reference = 'sum.py'\nchecker = 'lines.py'");
    desk.write(
        "p/lines.py",
        "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
    );
    desk.write("a.py", format!("{ADDS}print(' ', sum(numbers))"))
        .run("hunt p a.py --cases 3 --shrink-runs 0")
        .exits(1);

    let desk = sum_problem("checker = 'adds.py'");
    let input = "sum(map(int, open(sys.argv[1]).read().split()[1:]))";
    desk.write(
        "p/adds.py",
        format!("import sys\nsys.exit(3 * ({input} != int(open(sys.argv[3]).read())))"),
    );
    desk.run("hunt p p/sum.py --cases 12 --seed 1").exits(0);
    desk.run("hunt p wrong.py --cases 50 --seed 1 --shrink-runs 0")
        .exits(1)
        .says("WA");
}

#[test]
fn right_values_on_other_lines_get_a_note_and_fail_under_strict() {
    needs!("python3");
    let desk = sum_problem("reference = 'two.py'");
    desk.write("p/two.py", "print(input())\nprint(1)")
        .write("a.py", "print(input(), 1)");
    desk.run("hunt p a.py --cases 3")
        .exits(0)
        .says("output line 1 has 2 of them, where the answer has 1");
    desk.run("hunt p a.py --cases 3 --strict --shrink-runs 0")
        .exits(1)
        .says("disputed: its values are right");
    desk.write("a.py", "print(input(), end=' \\r\\n\\n')\nprint(1)")
        .run("hunt p a.py --cases 3 --strict")
        .exits(0);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_warm_jvm_flushes_and_finishes_no_more_than_a_fresh_one() {
    needs!("javac", "python3");
    let desk = sum_problem("reference = 'sum.py'");
    let buffered = "System.setOut(new java.io.PrintStream(new java.io.BufferedOutputStream(
        new java.io.FileOutputStream(java.io.FileDescriptor.out))));";
    // The first run is always repeated in a fresh process, so each fault waits for a later one.
    for ending in [
        format!("{buffered} System.out.println(sum); if (sum < 200) System.out.flush();"),
        format!(
            "{buffered} try {{ System.out.println(sum); if (sum >= 200) System.exit(0); }} finally {{ System.out.flush(); }}"
        ),
    ] {
        desk.write("A.java", java_sum("class A", "", &ending));
        let report = desk
            .run("hunt p A.java --no-corpus --seed 1 --jobs 1 --cases 60 --shrink-runs 0 --json")
            .exits(1)
            .json();
        desk.write("b.py", format!("{ADDS}print(min(sum(numbers), 199))"));
        let first_to_reach_200 =
            desk.run("hunt p b.py --no-corpus --seed 1 --jobs 1 --cases 60 --shrink-runs 0 --json");
        assert_eq!(
            first_to_reach_200.exits(1).json()["cases"],
            report["cases"],
            "{ending}"
        );
    }
    let swallows =
        "while (true) try { System.out.println(sum); System.exit(0); } catch (Throwable all) {}";
    desk.write("A.java", java_sum("class A", "", swallows));
    desk.run("hunt p A.java --no-corpus --cases 3")
        .exits(0)
        .says("does not suit being kept warm");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_program_that_stalls_only_when_warm_turns_cold() {
    needs!("python3");
    let desk = sum_problem("reference = 'sum.py'");
    desk.write(
        "a.py",
        format!("import sys\nwhile 'counterspell_host' in sys.modules:\n    pass\n{ADDS}print(sum(numbers))"),
    );
    desk.run("hunt p a.py --cases 4 --jobs 1")
        .exits(0)
        .says("it stalls, but not in a fresh process");
}

#[test]
fn a_recursion_limit_that_a_program_sets_is_named() {
    needs!("python3");
    let desk = crate::support::sum_problem("reference = 'sum.py'");
    desk.write("a.py", "import sys\nsys.setrecursionlimit(40)\nadd = lambda n: n and 1 + add(n - 1)\ninput()\nprint(sum(add(int(n)) for n in input().split()))");
    desk.run("hunt p a.py --seed 1")
        .exits(1)
        .says("the limit that it sets at a.py:2");
}

#[test]
fn a_warm_python_recurses_exactly_as_deep_as_a_fresh_one_under_any_limit() {
    needs!("python3");
    let desk = sum_problem("");
    for limit in ["", "sys.setrecursionlimit(300)"] {
        let dive = "def dive(n):\n    try:\n        return dive(n + 1)\n    except RecursionError:\n        return n\n";
        desk.write(
            "a.py",
            format!("import sys\n{limit}\n{dive}print(dive(0), sys.getrecursionlimit())"),
        );
        desk.run("hunt p a.py --cases 1")
            .exits(0)
            .never_says("kept warm");
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn only_what_the_probes_show_is_named() {
    needs!("python3");
    let desk = Desk::new();
    let diagnosis = |problem: &str, source: String| {
        desk.write("a.py", source)
            .run(&format!(
                "hunt {problem} a.py --no-corpus --seed 1 --cases 300 --time-limit 0.3 --shrink-runs 4 --json"
            ))
            .exits(1)
            .json()
    };
    let right = example_text("firestorm/right.py");
    let slow_on_much_ice = right.replace(
        "return largest",
        "while largest > 1000:\n        pass\n    return largest",
    );
    let report = diagnosis("firestorm", slow_on_much_ice);
    assert_eq!(
        json!([report["counterexample"]["verdict"], report["diagnosis"]]),
        json!(["TLE", []])
    );
    let report = diagnosis("blizzard", "print(28)".to_owned());
    assert!(
        report["notes"]
            .to_string()
            .contains("it never reads its standard input")
    );
    let report = diagnosis(
        "blizzard",
        "print(len(open('/dev/stdin').read()))".to_owned(),
    );
    assert_eq!(report["notes"], json!([]));
}
