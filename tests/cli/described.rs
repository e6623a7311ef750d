//! Problem folders, with their programs.

use serde_json::json;

use crate::support::{ADDS, Desk, SUM, example_text, needs, sum_problem};

#[test]
fn init_writes_a_folder_that_works() {
    needs!("python3");
    let desk = Desk::new();
    desk.run("init mine").exits(0);
    let found = &desk
        .run("hunt mine mine/wrong.py --seed 1 --json")
        .exits(1)
        .json()["counterexample"];
    assert_eq!(found["input"], "1\n-1\n");
    assert!(found["saved"].as_str().unwrap().starts_with("corpus/mine/"));
    desk.run("corpus replay mine mine/reference.py")
        .exits(0)
        .says("passed 1 of 1");
    desk.run("init mine").exits(2).says("it exists");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_examples_wrong_solutions_are_found_and_shrunk() {
    needs!("g++", "python3");
    let hunt = |name| {
        Desk::new()
            .run(&format!(
                "hunt @{name} @{name}/wrong.py --no-corpus --seed 1 --cases 3000 --json"
            ))
            .exits(1)
            .json()["counterexample"]
            .clone()
    };
    assert_eq!(hunt("pair-sum")["input"], "2 0\n0 0\n");
    // Three cells of floor in a row, and two moves.
    assert_eq!(
        hunt("sweeper")["input"]
            .as_str()
            .unwrap()
            .split_once('\n')
            .unwrap()
            .1
            .replace('\n', "")
            .len(),
        15 + 2
    );
}

#[test]
fn described_firestorm_finds_miscounted_lumps() {
    needs!("g++");
    let desk = Desk::new();
    let settings = "name = \"firestorm-described\"\nreference = \"reference.cpp\"\ninput = \"\"\"\nN in 2..6, Q in 1..1000\n2^N lines: 2^N of A in 0..100\nQ of L in 0..N\n\"\"\"\n";
    desk.write("p/problem.toml", settings)
        .write("p/reference.cpp", example_text("firestorm/right.cpp"));
    let report = desk
        .run("hunt p @firestorm/wrong/empty_start.cpp --no-sanitize --seed 1 --cases 500 --json")
        .exits(1)
        .json();
    assert_eq!(report["counterexample"]["dimensions"], "N = 2, Q = 1");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_validator_and_a_generator_are_obeyed_even_while_shrinking() {
    needs!("python3");
    let desk = sum_problem("reference = 'sum.py'\nvalidator = 'odd.py'\ngenerator = 'gen.py'");
    desk.write(
        "p/odd.py",
        format!("{ADDS}raise SystemExit(42 if all(n % 2 for n in numbers) else 'an even number')"),
    );
    desk.write(
        "p/gen.py",
        "import random, sys\nrandom.seed(sys.argv[1])\nprint(6)\nprint(*random.choices([3, 5, 7], k=6))",
    );
    assert_eq!(
        desk.run("hunt p wrong.py --seed 1 --json").exits(1).json()["counterexample"]["input"],
        "2\n1 1\n"
    );
    desk.feed("validate p", "1\n2\n")
        .exits(1)
        .says("the validator rejects it: an even number");
    desk.write("p/gen.py", "print('1\\n1')")
        .run("hunt p wrong.py --cases 12 --no-corpus")
        .exits(0)
        .says("keeps giving the same cases");
    desk.write("p/gen.py", "print('1\\n2')")
        .run("hunt p wrong.py --cases 3 --no-corpus")
        .exits(2)
        .says("most generated cases are illegal");
    desk.write("p/gen.py", "print('1\\n100')")
        .run("gen p")
        .exits(2)
        .says("does not fit the description, at 2:1");
}

#[test]
fn a_broken_part_is_never_the_subjects_fault() {
    needs!("python3");
    let desk = sum_problem("reference = 'ref.py'");
    desk.run("hunt p wrong.py")
        .exits(2)
        .says("problem.toml:5:13: there is no file p/ref.py");
    desk.write(
        "p/ref.py",
        format!("{ADDS}print(sum(numbers) // (len(numbers) != 2))"),
    );
    desk.run("hunt p p/sum.py --seed 1")
        .exits(2)
        .says("the reference p/ref.py failed")
        .says("ZeroDivisionError")
        .says("the input was:\n2\n");
    desk.write("p/samples/a.in", "1\n5\n")
        .write("p/samples/a.out", "6")
        .run("hunt p wrong.py")
        .exits(2)
        .says("the reference fails a sample");
    desk.write("p/samples/a.in", "1\n500\n")
        .run("hunt p wrong.py")
        .exits(2)
        .says("a sample does not fit the description");
    let desk = sum_problem("reference = 'sum.py'\nchecker = 'no.py'");
    desk.write("p/no.py", "raise SystemExit(1)")
        .run("hunt p wrong.py")
        .exits(2)
        .says("rejects the reference's own answer");
}

#[test]
fn without_a_reference_a_hunt_looks_for_crashes_and_says_so() {
    needs!("python3");
    let desk = sum_problem("");
    desk.run("hunt p wrong.py --cases 5")
        .exits(0)
        .says("only crashes and hangs");
    desk.write("crash.py", format!("{ADDS}assert max(numbers) < 50"));
    let found = &desk.run("hunt p crash.py --seed 1 --json").exits(1).json()["counterexample"];
    assert_eq!(
        json!([found["verdict"], found["input"]]),
        json!(["RE", "1\n50\n"])
    );
    desk.feed("solve p", "1\n1\n")
        .exits(2)
        .says("add `reference");
    desk.feed("explain p", "1\n1\n")
        .exits(2)
        .says("has no pictures");
}

#[test]
fn shrinking_keeps_to_the_line_that_crashed() {
    needs!("python3");
    let desk = sum_problem("");
    desk.write(
        "a.py",
        format!("{ADDS}assert min(numbers) >= 20\nassert max(numbers) < 50"),
    );
    assert_eq!(
        desk.feed("shrink p a.py --json", "2\n30 99\n")
            .exits(1)
            .json()["counterexample"]["input"],
        "1\n50\n"
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_tolerance_and_smaller_hunting_bounds_hold() {
    needs!("python3");
    let desk = sum_problem("reference = 'sum.py'\ntolerance = 1e-3\nhunt = { N = 2 }");
    desk.write("near.py", format!("{ADDS}print(sum(numbers[:2]) + 0.0005)"))
        .run("hunt p near.py --cases 150 --seed 1")
        .exits(0);
    desk.feed("shrink p near.py", "3\n1 2 3\n").exits(1);
}

#[test]
fn a_validator_may_say_no_by_assert_and_also_guards_the_corpus() {
    needs!("gcc", "python3");
    let desk = sum_problem("reference = 'sum.py'");
    desk.run("corpus replay p wrong.py")
        .exits(2)
        .says("no case ran");
    desk.feed("corpus add p", "2\n1 1\n").exits(0);
    desk.feed("corpus add p", "1\n1\n").exits(0);
    desk.write(
        "p/problem.toml",
        format!("{SUM}reference = 'sum.py'\nvalidator = 'odd.c'"),
    );
    desk.write(
        "p/odd.c",
        "#include <assert.h>\n#include <stdio.h>\nint main(void) { assert(getchar() % 2); }",
    );
    desk.feed("validate p", "2\n1 1\n")
        .exits(1)
        .says("the validator rejects it");
    desk.run("corpus replay p wrong.py")
        .exits(2)
        .says("the validator rejects it")
        .says("passed 1 of 1");
}
