//! Hunts in programs: languages, files as people have them, advice, warmth and sanitizers.

use serde_json::{Value, json};

use crate::support::{Desk, example_text, needs};

/// A short hunt that shrinks only a little.
fn hunt(desk: &Desk, rest: &str) -> Value {
    let ran = desk.run(&format!(
        "hunt {rest} --no-corpus --seed 1 --cases 30 --shrink-runs 3 --json"
    ));
    let report = ran.json();
    ran.exits(i32::from(report["status"] != "agreed"));
    report
}

#[track_caller]
fn assert_mentions(value: &Value, words: &str) {
    assert!(value.to_string().contains(words), "no {words:?} in {value}");
}

#[test]
fn the_cpp_example_is_shrunk_diagnosed_and_replayed_first() {
    needs!("g++");
    let desk = Desk::new();
    let report = desk
        .run("hunt blizzard @blizzard/wrong/eager_stack.cpp --no-replay --seed 1 --json")
        .exits(1)
        .json();
    assert_eq!(
        json!([report["diagnosis"], report["counterexample"]["dimensions"]]),
        json!([["eager-stack"], "N = 5, M = 1"])
    );
    let again = desk
        .run("hunt blizzard @blizzard/wrong/eager_stack.cpp --shrink-runs 0 --json")
        .exits(1)
        .json();
    assert_eq!(json!([again["replayed"], again["cases"]]), json!([1, 0]));
    assert_eq!(desk.list("tmp"), [""; 0]);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_other_wrong_examples_are_named() {
    needs!("g++", "python3", "javac");
    let examples = [
        ("blizzard @blizzard/wrong/stale_tail.py", "stale-tail"),
        ("blizzard @blizzard/wrong/LastPair.java", "last-pair-lost"),
        (
            "firestorm @firestorm/wrong/empty_start.cpp --no-sanitize",
            "search-from-empty-cell",
        ),
    ];
    for (subject, mistake) in examples {
        assert_eq!(
            Desk::new()
                .run(&format!("hunt {subject} --seed 1 --shrink-runs 5 --json"))
                .exits(1)
                .json()["diagnosis"],
            json!([mistake])
        );
    }
}

#[test]
fn the_right_examples_agree_and_stay_warm() {
    needs!("g++", "python3", "javac");
    for subject in [
        "blizzard @blizzard/right.cpp",
        "blizzard @blizzard/right.py",
        "blizzard @blizzard/Right.java",
        // Whether Python gets through the largest game in time depends on the machine.
        "firestorm @firestorm/right.py --small",
    ] {
        let report = hunt(&Desk::new(), subject);
        assert_eq!(
            json!([report["status"], report["cases"], report["notes"]]),
            json!(["agreed", 30, []]),
            "{subject}"
        );
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn every_other_kind_of_program_runs() {
    needs!("gcc", "rustc", "node", "pypy3");
    let desk = Desk::new();
    desk.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { int n; if (scanf(\"%d\", &n)) printf(\"side %d\\n\", n); }",
    );
    desk.write("a b.rs", "fn main() { print!(\"side {}\", &std::io::stdin().lines().next().unwrap().unwrap()[..1]); }");
    desk.write(
        "a.js",
        "console.log('side', require('fs').readFileSync('/dev/stdin').toString()[0])",
    );
    desk.write(
        "a.py",
        "import sys\nprint('side', input()[0], end='' if 'PyPy' in sys.version else '?')",
    );
    desk.write("a.sh", "read n m; echo side $n");
    for subject in [
        "a.c",
        "'a b.rs'",
        "a.js",
        "a.py --pypy",
        "--command 'sh a.sh'",
    ] {
        let report = hunt(&desk, &format!("blizzard {subject}"));
        assert_eq!(
            json!([
                report["counterexample"]["actual"].as_str().unwrap().trim(),
                report["diagnosis"]
            ]),
            json!(["side 3", []]),
            "{subject}"
        );
    }
    desk.run("hunt blizzard /bin/cat --no-corpus --shrink-runs 1")
        .exits(1)
        .says("matches none of the");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn files_as_people_have_them() {
    needs!("g++", "python3", "javac");
    let desk = Desk::new();
    let legacy = |text: String| {
        encoding_rs::EUC_KR
            .encode(&text.replace('\n', "\r\n"))
            .0
            .into_owned()
    };
    let java = format!(
        "package 백준;\n// 한글 주석\n{}",
        example_text("blizzard/Right.java").replace("class Right", "class 블리자드")
    );
    let files = [
        ("내 풀이/it's $(x).java", legacy(java)),
        (
            "내 풀이/\"a\" b.py",
            legacy(format!(
                "# coding: cp949\n이름 = '상어'\n{}",
                example_text("blizzard/right.py")
            )),
        ),
        (
            "내 풀이/-o x.cpp",
            format!("\u{feff}{}", example_text("blizzard/right.cpp")).into_bytes(),
        ),
    ];
    for (name, bytes) in &files {
        desk.write(name, bytes);
        assert_eq!(
            hunt(
                &desk,
                &format!("blizzard {} --no-sanitize", shlex::try_quote(name).unwrap())
            )["status"],
            "agreed"
        );
        assert_eq!(&std::fs::read(desk.path(name)).unwrap(), bytes);
    }
    assert_eq!(desk.list("내 풀이").len(), 3);
}

#[test]
fn what_cannot_be_built_exits_2_with_the_cause() {
    needs!("g++", "python3");
    let desk = Desk::new();
    desk.write("a.cpp", "int main() { return oops; }")
        .run("hunt blizzard a.cpp")
        .exits(2)
        .says("a.cpp:1:21")
        .says("oops");
    desk.write("a.py", "def f(:\n")
        .run("hunt blizzard a.py")
        .exits(2)
        .says("SyntaxError");
    desk.write("a.txt", "")
        .run("hunt blizzard a.txt")
        .exits(2)
        .says("--command 'INTERPRETER a.txt'");
    desk.run("hunt blizzard a.cpp --compiler no-such-cc")
        .exits(2)
        .says("no-such-cc");
    crate::support::Ran::of(
        desk.command("hunt blizzard a.cpp")
            .env("PATH", "")
            .spawn()
            .unwrap(),
    )
    .exits(2)
    .says("apt install g++");
}

#[test]
fn the_cache_notices_flags_and_headers() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("a.c", "#include <stdio.h>\n#include \"word.h\"\nint main(void) { printf(\"%s %d\", WORD, NUMBER); }");
    for (word, number) in [("one", 1), ("two", 1), ("two", 2)] {
        desk.write("word.h", format!("#define WORD \"{word}\""));
        assert_eq!(
            hunt(
                &desk,
                &format!("blizzard a.c --no-sanitize --flags -DNUMBER={number}")
            )["counterexample"]["actual"],
            format!("{word} {number}")
        );
    }
    desk.write(
        "b.c",
        "#include <stdio.h>\n#include <far.h>\nint main(void) { printf(FAR); }",
    );
    for word in ["one", "two"] {
        desk.write("include/far.h", format!("#define FAR \"{word}\""));
        assert_eq!(
            hunt(&desk, "blizzard b.c --no-sanitize --flags '-I include'")["counterexample"]["actual"],
            word
        );
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn slips_that_are_not_the_algorithm_get_plain_words() {
    needs!("python3");
    let (desk, right) = (Desk::new(), example_text("blizzard/right.py"));
    let slips = [
        (
            format!("import sys\nsys.stdin = open('input.txt')\n{right}"),
            "reads a local file in place of standard input, and most judges have no such file. Remove a.py:2",
        ),
        (
            format!("\n\nprint('here', 1)\n{right}"),
            "output line 1 has `here 1`, probably from a.py:3",
        ),
        (
            format!("print('Answer: ', end='')\n{right}"),
            "output line 1 has `Answer: `, probably from a.py:1",
        ),
        (
            format!("import sys\nsys.stdout = open('out.txt', 'w')\n{right}"),
            "in place of standard output. Remove a.py:2",
        ),
        (
            format!("{right}\n1 / 0"),
            "prints the right answer and fails afterwards",
        ),
    ];
    for (source, advice) in slips {
        assert_mentions(
            &hunt(desk.write("a.py", source), "blizzard a.py")["notes"],
            advice,
        );
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_disputed_answer_is_a_note_unless_strict() {
    needs!("python3");
    let desk = Desk::new();
    desk.write(
        "a.py",
        example_text("firestorm/right.py")
            .replace("return largest", "return largest * (largest > 1)"),
    );
    let report = hunt(&desk, "firestorm a.py");
    assert_eq!(report["status"], "agreed");
    assert_mentions(&report["notes"], "lone icy cell");
    assert_mentions(
        &hunt(&desk, "firestorm a.py --strict")["counterexample"]["detail"],
        "disputed",
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn undefined_behaviour_is_found_though_the_answers_are_right() {
    needs!("g++");
    let desk = Desk::new();
    desk.write(
        "a.cpp",
        example_text("blizzard/right.cpp").replace(
            "long score = 0;",
            "long score = 0;\n volatile int past = position.data()[n * n]; (void)past;",
        ),
    );
    let found = &hunt(&desk, "blizzard a.cpp")["counterexample"];
    assert_eq!(found["verdict"], "RE");
    assert_mentions(&found["detail"], "heap-buffer-overflow");
    assert_mentions(&found["detail"], "a.cpp:24");
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    needs!("python3");
    let desk = Desk::new();
    let counter = format!(
        "with open({:?}, 'a') as log:\n    log.write('x')\n    assert log.tell() != 5\n",
        desk.path("runs")
    );
    desk.write("a.py", counter + &example_text("blizzard/right.py"));
    let found = &hunt(&desk, "blizzard a.py --jobs 1")["counterexample"];
    assert_eq!(
        json!([found["flaky"], found["verdict"]]),
        json!([true, "RE"])
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn warmth_changes_no_verdict_in_java() {
    needs!("javac");
    let ending = |code: &str| {
        example_text("blizzard/Right.java").replace("System.out.println(score);", code)
    };
    let programs = [
        (
            "System.out.println(score); try { System.exit(0); } finally { System.out.println(1); }",
            false,
        ),
        (
            "int s = score; new Thread(() -> System.out.println(s)).start();",
            false,
        ),
        (
            "System.out.println(score); new java.io.FileInputStream(java.io.FileDescriptor.in).close();",
            true,
        ),
        (
            "System.out.println(score); Runtime.getRuntime().halt(0);",
            true,
        ),
        (
            "System.out.println(java.util.Locale.getDefault() == java.util.Locale.KOREA ? -1 : score); java.util.Locale.setDefault(java.util.Locale.KOREA);",
            true,
        ),
    ];
    for (code, goes_cold) in programs {
        let report = Desk::new()
            .write("A.java", ending(code))
            .run("hunt blizzard A.java --no-corpus --seed 1 --cases 3 --json")
            .exits(0)
            .json();
        assert_eq!(
            report["notes"]
                .to_string()
                .contains("does not suit being kept warm"),
            goes_cold,
            "{code}"
        );
    }
}

#[test]
fn no_state_is_carried_between_python_runs_and_recursion_is_as_deep_as_when_fresh() {
    needs!("python3");
    let prelude = "import collections, os\nassert not hasattr(collections, 'seen') and not os.listdir()\ncollections.seen = open('mark', 'w')\n\
                   def dive(n):\n    return n and dive(n - 1)\ndive(998)\n";
    let desk = Desk::new();
    let report = hunt(
        desk.write(
            "a.py",
            prelude.to_owned() + &example_text("blizzard/right.py"),
        ),
        "blizzard a.py",
    );
    assert_eq!(
        json!([report["status"], report["notes"]]),
        json!(["agreed", []])
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_built_in_problems_limit_holds_on_its_largest_input_and_on_a_small_one() {
    needs!("g++");
    let desk = Desk::new();
    let spinning = |condition: &str| {
        example_text("blizzard/right.cpp").replace(
            "long score = 0;",
            &format!("long score = 0; for (volatile int i = {condition}; i;) {{}}"),
        )
    };
    desk.write("slow.cpp", spinning("n == 49 && spells.size() == 100"))
        .write("hang.cpp", spinning("n >= 5"));
    let report = desk
        .run("hunt blizzard slow.cpp --no-corpus --no-sanitize --seed 1 --cases 250 --json")
        .exits(1)
        .json();
    assert_eq!(report["counterexample"]["verdict"], "TLE");
    assert_eq!(report["counterexample"]["dimensions"], "N = 49, M = 100");
    let found = &hunt(&desk, "blizzard hang.cpp --no-sanitize --time-limit 0.2")["counterexample"];
    assert_eq!(found["verdict"], "TLE");
}

#[test]
fn a_saved_case_is_waited_for_as_long_as_when_it_was_given() {
    let desk = Desk::new();
    desk.write("p/problem.toml", "input = '1000 of A in 0..0'")
        .write("a.sh", "read line; while :; do :; done");
    let subject = "p --command 'sh a.sh' --time-limit 0.1";
    desk.feed(&format!("shrink {subject}"), "0 ".repeat(1000))
        .exits(1)
        .says("0.1 < corpus/p/");
    desk.run(&format!("corpus replay {subject}"))
        .exits(1)
        .says("TLE corpus/p/");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /proc")]
#[ignore = "slow, so CI runs it"]
fn what_only_looks_slow_is_still_wrong() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "input = '''N in 1..2000\nN of A in 0..9'''",
    );
    let program = |large: &str| {
        format!(
            "#include <stdio.h>\n#include <unistd.h>\nvolatile int a[9], n;\nint main(void) {{ if (scanf(\"%d\", &n) && n > 1000) {{ {large} }} }}"
        )
    };
    let hunt = |flags: &str| {
        let ran = desk.run(&format!(
            "hunt p a.c --no-corpus --seed 1 --cases 250 --shrink-runs 0 --json {flags}"
        ));
        ran.exits(1).json()["counterexample"].clone()
    };
    desk.write("a.c", program("for (;;) a[n = 9];"));
    assert_mentions(&hunt("")["detail"], "out of bounds");
    desk.write("a.c", program("pause();"));
    assert_mentions(
        &hunt("--no-sanitize --time-limit 0.1")["detail"],
        "still waiting",
    );
}

#[test]
fn a_failed_assert_is_not_called_undefined_and_a_read_of_its_own_stays_warm() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("a.c", "#include <assert.h>\n#include <stdio.h>\nint read(void) { int c; while ((c = getchar()) < '0') {} return c; }\nint main(void) { assert(read() == 0); }");
    let report = hunt(&desk, "blizzard a.c");
    assert_mentions(&report["counterexample"]["detail"], "SIGABRT");
    assert!(
        !report.to_string().contains("undefined") && report["notes"] == json!([]),
        "{report}"
    );
}

#[test]
fn python_finds_its_modules_and_a_thread_shows_its_exception() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("lib/solve.py", example_text("blizzard/right.py"))
        .write("a.py", "import lib.solve");
    assert_eq!(
        hunt(
            desk.write("sitecustomize.py", "print('never imported')"),
            "blizzard a.py"
        )["status"],
        "agreed"
    );
    desk.write(
        "a.py",
        "import threading\nthreading.Thread(target=lambda: [][0]).start()",
    );
    assert_mentions(
        &hunt(&desk, "blizzard a.py")["counterexample"]["detail"],
        "File \\\"a.py\\\", line 2",
    );
}

#[test]
fn node_programs_get_no_false_advice_and_their_own_error() {
    needs!("node");
    let desk = Desk::new();
    let opening = "const path = process.platform === 'none' ? 'input.txt' : './dev/stdin';\nconst text = require('fs').readFileSync(path);\n";
    let report = hunt(
        desk.write(
            "a.js",
            format!("{opening}throw new RangeError('side ' + text.toString()[0]);"),
        ),
        "blizzard a.js",
    );
    assert_mentions(
        &report["counterexample"]["detail"],
        "RangeError: side 3\\n    at Object.<anonymous> (a.js:3:",
    );
    assert!(!report["notes"].to_string().contains("local file"));
}

#[test]
fn a_command_that_cannot_find_its_files_is_not_accused() {
    let desk = Desk::new();
    desk.write("folder/x", "")
        .write("a.sh", "cat \"$2/x\" && echo found");
    assert_eq!(
        hunt(&desk, "blizzard --command 'sh a.sh -in folder'")["counterexample"]["actual"],
        "found\n"
    );
    desk.run("hunt blizzard --command 'sh a.sh from folder'")
        .exits(2)
        .says("It runs in an empty folder");
}
