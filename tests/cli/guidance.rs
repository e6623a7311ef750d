//! Hunts that the programs' own traces guide.

use serde_json::{Value, json};

use crate::support::{Desk, example_text, needs};

const LIST: &str = "input = '''\nN in 1..30\nN of A in 0..10^9\n'''\nreference = 'right.EXT'";
const C_START: &str = "#include <stdio.h>\nint n, a[40];\nint main(void) {
    scanf(\"%d\", &n); for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n";
const PYTHON_START: &str = "n = int(input())\na = list(map(int, input().split()))\n";

/// The right answer is always 0.
fn list_problem(extension: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.toml", LIST.replace("EXT", extension))
        .write("p/right.c", format!("{C_START}puts(\"0\"); }}"))
        .write("p/right.py", format!("{PYTHON_START}print(0)"));
    desk
}

fn hunt(desk: &Desk, rest: &str) -> Value {
    desk.run(&format!("hunt {rest} --no-corpus --seed 1 --small --json"))
        .json()
}

/// Each step needs a value that only a comparison shows.
const STEPS: &str = "int steps = 0;
    for (int i = 0; i < n; i++) if (a[i] == (steps + 2) * 7919 + steps * steps) steps++;
    printf(\"%d\\n\", steps >= 3); }";

#[test]
fn compared_numbers_lead_to_a_fault_that_shapes_miss_whatever_the_jobs() {
    needs!("gcc");
    let desk = list_problem("c");
    desk.write("a.c", format!("{C_START}{STEPS}"));
    let [one, three] =
        [1, 3].map(|jobs| hunt(&desk, &format!("p a.c --cases 30000 --jobs {jobs}")));
    assert_eq!(one["counterexample"]["input"], "3\n15838 23758 31680\n");
    assert_eq!(one["statistics"]["found_by_guidance"], true);
    assert_eq!(
        json!([one["cases"], one["counterexample"]]),
        json!([three["cases"], three["counterexample"]])
    );
    let cases = &one["cases"];
    assert_eq!(
        hunt(&desk, &format!("p a.c --cases {cases} --no-guidance"))["status"],
        "agreed"
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_shard_finds_in_a_guided_block_what_the_whole_stream_does() {
    needs!("gcc");
    let desk = list_problem("c");
    // The seeds from the clock and the device would change the traces, if a traced build did not fix them.
    let noise = "srand(time(0) + clock()); for (int i = rand() % 99; i--;) if (rand() % 3 < a[0] % 5) n += 0 * rand();";
    desk.write(
        "a.c",
        format!("#include <stdlib.h>\n#include <time.h>\n{C_START}{noise}{STEPS}"),
    );
    let found = |shard| {
        let flags = format!("--cases 30000 --shrink-runs 0 --no-sanitize --shard {shard}");
        hunt(&desk, &format!("p a.c {flags}"))["counterexample"]["input"].clone()
    };
    let whole = found("1/1");
    assert!(whole.is_string());
    assert!(["1/2", "2/2"].map(found).contains(&whole));
}

#[test]
#[ignore = "slow, so CI runs it"]
fn clang_and_python_are_traced_too_and_so_is_a_reference() {
    needs!("gcc", "clang", "python3", "pypy3", "perl");
    let desk = list_problem("c");
    desk.write("a.c", format!("{C_START}{STEPS}"));
    desk.write(
        "a.py",
        format!("{PYTHON_START}print(int(a[0] + a[-1] == 7919 * 13 and a[0] > a[-1] > 0))"),
    );
    for subject in ["a.c --compiler clang --no-sanitize", "a.py", "a.py --pypy"] {
        let report = hunt(&desk, &format!("p {subject} --cases 30000 --shrink-runs 0"));
        assert_eq!(report["statistics"]["found_by_guidance"], true, "{subject}");
    }
    desk.write("p/right.c", format!("{C_START}{STEPS}"));
    let report = hunt(
        &desk,
        "p --command 'perl -e print(0)' --cases 3000 --shrink-runs 0",
    );
    assert_eq!(report["statistics"]["found_by_guidance"], true);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_strings_of_the_source_and_the_samples_are_mutated() {
    needs!("python3");
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "input = '1..30 chars of S in \"a-z\"'\nreference = 'right.py'",
    )
    .write("p/right.py", "input()\nprint(0)")
    .write("p/samples/1.in", "qwertyuiop\n")
    .write("a.py", "print(int('eraser' in input()))")
    .write(
        "b.py",
        "s = input()\nprint(int(sum(map(str.__eq__, s, 'poiuytrewq'[::-1])) == 9))",
    );
    let found = |program| {
        hunt(&desk, &format!("p {program} --cases 4000"))["counterexample"]["input"].clone()
    };
    assert_eq!(found("a.py"), "eraser\n");
    // Any nine of the sample's ten letters will do, and no edit leads from one such word to another.
    let word = found("b.py").as_str().unwrap().trim_end().to_owned();
    let kept = word
        .chars()
        .zip("qwertyuiop".chars())
        .filter(|(a, b)| a == b);
    assert!(kept.count() == 9 && word.len() <= 10, "{word}");
}

#[test]
fn undefined_behaviour_on_a_new_branch_meets_the_sanitizers() {
    needs!("gcc");
    let desk = list_problem("c");
    let rare =
        "if (a[0] == 7919 * 13) { volatile int past = a[39 + n]; (void)past; } puts(\"0\"); }";
    let report = hunt(
        desk.write("a.c", format!("{C_START}{rare}")),
        "p a.c --cases 4000",
    );
    let found = &report["counterexample"];
    assert_eq!(
        json!([found["verdict"], found["input"]]),
        json!(["RE", "1\n102947\n"])
    );
}

#[test]
fn a_hunt_that_finds_nothing_names_the_lines_that_never_ran() {
    needs!("gcc", "python3");
    let desk = list_problem("c");
    desk.write("a.c", format!("{C_START}if (n > 30) {{\nputs(\"1\");\nreturn 1;\n}}\nif (a[0] == 7919 * 13)\nn++;\nputs(\"0\"); }}"));
    desk.write(
        "a.py",
        format!(
            "{PYTHON_START}def unused():\n  return 1\nif n > 30:\n  print(1)\n  exit()\nprint(0)"
        ),
    );
    assert_eq!(
        hunt(&desk, "p a.c --cases 3000")["coverage"]["lines_never_run"],
        json!([6, 7])
    );
    desk.run("hunt p a.py --no-corpus --small --cases 600")
        .exits(0)
        .says("4, 6-7 never ran, in ");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn an_easy_fault_waits_for_no_traced_build_and_a_broken_one_is_a_note() {
    needs!("gcc", "perl", "python3");
    let desk = list_problem("py");
    let compiler = |on_tracing: &str| {
        desk.write("cc", format!("#!/bin/sh\ncase \"$*\" in *sanitize-coverage*) {on_tracing};; esac\nexec gcc \"$@\""));
        std::process::Command::new("chmod")
            .arg("+x")
            .arg(desk.path("cc"))
            .status()
            .unwrap();
    };
    compiler("sleep 170");
    desk.write("a.c", format!("{C_START}printf(\"%d\", n > 2); }}"));
    let report = hunt(&desk, "p a.c --compiler ./cc --no-sanitize --jobs 4");
    assert_eq!(
        json!([
            report["counterexample"]["input"],
            report["statistics"]["guided"]
        ]),
        json!(["3\n0 0 0\n", 0])
    );
    assert!(report["seconds"].as_f64().unwrap() < 170.0);

    compiler("echo no such flag; exit 1");
    desk.run("hunt p p/right.c --compiler ./cc --no-corpus --small --cases 600")
        .exits(0)
        .says("did not guide the search, as it does not build with tracing: no such flag");
    desk.write("p/problem.toml", LIST.replace("reference", "#"));
    desk.run("hunt p --command 'perl -e 0' --no-corpus --cases 5")
        .exits(0)
        .says("no program was traced");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_built_in_problem_gains_what_its_features_lack() {
    needs!("g++");
    let desk = Desk::new();
    // No feature of Blizzard's says anything about the order of the spells.
    let fault = "long score = 0;
        const int keys[] = {11, 42, 31, 22, 11, 0};
        size_t matched = 0;
        for (const Spell& spell : spells) matched += spell.direction * 10 + spell.distance == keys[matched];
        score += matched == 5 && spells.size() == 5;";
    desk.write(
        "a.cpp",
        example_text("blizzard/right.cpp").replace("long score = 0;", fault),
    );
    let report = hunt(
        &desk,
        "blizzard a.cpp --cases 60000 --no-sanitize --shrink-runs 0",
    );
    assert_eq!(report["statistics"]["found_by_guidance"], true);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn loop_counts_lead_to_a_slow_input_that_no_shape_has() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "input = '''\nN in 1..200000\nN of A in 0..10^9\n'''\ntime_limit = 0.3",
    );
    let quadratic = "volatile int seen = 0;
        for (int i = 0; i < n; i++) if (a[i] == 7919 * 13) for (int j = 0; j < i; j++) seen++; }";
    desk.write(
        "a.c",
        format!("{C_START}{quadratic}").replace("a[40]", "a[200000]"),
    );
    let hunt = |flags| {
        desk.run(&format!(
            "hunt p a.c --slow --no-corpus --seed 1 --cases 6 {flags}"
        ))
    };
    hunt("").exits(1).says("time limit");
    hunt("--no-guidance").exits(0);
}
