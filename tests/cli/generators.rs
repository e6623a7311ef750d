//! A hunt from a generator and a reference, with no problem folder.

use crate::support::{ADDS, Desk, needs};

const PYTHON: &str = "import random\nn = random.randint(3, 200)\nprint(n)\nprint(*(2 * random.randint(1, 500) for _ in range(n)))";
const HUNT: &str = "hunt wrong.py --reference sum.py --seed 1 --cases 3000 --json --generator";

/// Each generator here prints at least three numbers, all even. The wrong program goes wrong on a repeated one.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("sum.py", format!("{ADDS}print(sum(numbers))"))
        .write("wrong.py", format!("{ADDS}print(sum(set(numbers)))"));
    desk
}

#[track_caller]
fn shrinks_through(name: &str, source: &str) {
    let desk = desk();
    let found = desk
        .write(name, source)
        .run(&format!("{HUNT} {name}"))
        .exits(1)
        .json();
    let input = found["counterexample"]["input"].as_str().unwrap();
    assert_eq!(
        input.split_whitespace().collect::<Vec<_>>(),
        ["3", "2", "2", "2"],
        "{found}"
    );
    assert_eq!(desk.read(name), source);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_python_generator_is_shrunk_through_its_draws() {
    needs!("python3");
    shrinks_through("gen.py", PYTHON);
    shrinks_through(
        "clock.py",
        &PYTHON.replace(
            "import random",
            "import random, time\nrandom.seed(time.time())",
        ),
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn c_and_cpp_generators_are_shrunk_through_their_draws() {
    needs!("python3", "gcc", "g++");
    shrinks_through(
        "gen.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { srand(atoi(v[1])); int n = rand() % 198 + 3;
         printf(\"%d\\n\", n); while (n--) printf(\"%d \", 2 * (rand() % 500 + 1)); }",
    );
    shrinks_through(
        "gen.cpp",
        "#include <cstdio>\n#include <random>\nint main() { std::mt19937 rng(std::random_device{}());
         int n = std::uniform_int_distribution<int>(3, 200)(rng); printf(\"%d\\n\", n);
         while (n--) printf(\"%d \", 2 * std::uniform_int_distribution<int>(1, 500)(rng)); }",
    );
}

#[test]
fn a_generator_that_cannot_be_steered_works_by_seed_and_the_report_says_so() {
    needs!("python3");
    let source = "import sys\nn = int(sys.argv[1]) * 7919 % 50 + 2\nprint(n)\nprint(*[4] * n)";
    let found = desk()
        .write("gen.py", source)
        .run(&format!("{HUNT} gen.py"))
        .exits(1)
        .says("only by trying other seeds")
        .json();
    assert_eq!(found["counterexample"]["input"], "2\n4 4\n");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_seed_stands_where_the_arguments_say() {
    needs!("python3");
    let desk = desk();
    desk.write("gen.py", "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = int(sys.argv[2])\nprint(n)\nprint(*random.choices([5, 6], k=n))");
    desk.run(&format!("{HUNT} gen.py"))
        .exits(2)
        .says("which is the seed")
        .says("--generator-args");
    let found = desk
        .run(&format!("{HUNT} gen.py --generator-args '{{seed}} 4'"))
        .exits(1)
        .json();
    assert_eq!(found["counterexample"]["input"], "4\n5 5 5 5\n");
}

#[test]
fn a_hunt_with_no_reference_does_not_claim_agreement() {
    needs!("python3");
    desk()
        .write("gen.py", PYTHON)
        .run("hunt wrong.py --generator gen.py --cases 20")
        .exits(0)
        .says("no reference to compare with")
        .never_says("agreed");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_broken_generator_is_named_with_its_fault() {
    needs!("python3");
    let faults = [
        ("raise ValueError('no luck')", "no luck"),
        ("print(1); print(5)", "always prints the same input"),
        ("pass", "prints nothing"),
    ];
    for (source, message) in faults {
        desk()
            .write("gen.py", source)
            .run(&format!("{HUNT} gen.py"))
            .exits(2)
            .says("the generator gen.py")
            .says(message);
    }
    desk()
        .run(&format!("{HUNT} gone.py"))
        .exits(2)
        .says("gone.py: there is no such file");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_generator_that_loops_is_named() {
    needs!("python3");
    desk()
        .write("gen.py", "while True: pass")
        .run(&format!("{HUNT} gen.py"))
        .exits(2)
        .says("the generator gen.py")
        .says("CPU time");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn stored_cases_belong_to_one_generator() {
    needs!("python3");
    let desk = desk();
    desk.write("gen.py", PYTHON)
        .run(&format!("{HUNT} gen.py"))
        .exits(1);
    assert_eq!(
        desk.run(&format!("{HUNT} gen.py")).exits(1).json()["cases"],
        0
    );
    let other = desk
        .write("gen.py", PYTHON.replace("2 *", "3 *"))
        .run(&format!("{HUNT} gen.py"))
        .exits(1)
        .json();
    assert_eq!(
        (&other["replayed"], &other["counterexample"]["input"]),
        (&0.into(), &"3\n3 3 3\n".into())
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_folder_with_only_a_generator_works_with_the_other_commands() {
    needs!("python3");
    let desk = desk();
    desk.write("gen.py", PYTHON)
        .run("init p --generator gen.py --reference sum.py")
        .exits(0);
    desk.run("info p").exits(0).says("gen.py");
    assert_eq!(
        desk.run("gen p --seed 3").exits(0).out,
        desk.run("gen p --seed 3").out
    );
    assert_eq!(desk.feed("solve p", "2\n4 6\n").exits(0).out, "10\n");
    desk.run("export p data --count 5").exits(0);
    desk.run("judge p sum.py --data data").exits(0);
    desk.run("judge p wrong.py --data data").exits(1);
    desk.feed("validate p", "2\n4 6\n")
        .exits(2)
        .says("validator");
}

#[test]
fn the_example_of_the_readme_ends_at_six_vertices() {
    needs!("python3", "g++");
    let line = "hunt @diameter/wrong.cpp --reference @diameter/brute.py --generator @diameter/gen.py --seed 1 --cases 2000 --json";
    let found = Desk::new().run(line).exits(1).json();
    assert!(
        found["counterexample"]["input"]
            .as_str()
            .unwrap()
            .starts_with("6\n"),
        "{found}"
    );
}
