//! No program passes on the word of a reference, a checker or a set of tests that has not earned it.

use crate::support::{ADDS, Desk, needs, sum_problem};

const HUNT: &str = "--seed 1 --cases 60 --no-corpus --shrink-runs 0";

#[test]
fn a_reference_that_never_reads_or_never_prints_ends_the_work() {
    needs!("python3");
    let desk = sum_problem("reference = 'sum.py'");
    let references = [
        ("print(0)".to_owned(), "never reads"),
        (format!("{ADDS}sum(numbers)"), "prints nothing"),
    ];
    for (text, flaw) in references {
        desk.write("p/sum.py", text);
        desk.run(&format!("hunt p p/sum.py {HUNT}"))
            .exits(2)
            .says(flaw);
    }
    // One that opens its input by name, or that often has nothing to say, is fine.
    desk.write(
        "p/sum.py",
        "total = sum(map(int, open('/dev/stdin').read().split()))\nif total % 7 == 0: print(total)",
    );
    desk.run(&format!("hunt p p/sum.py {HUNT}")).exits(0);
}

#[test]
fn a_checker_must_reject_junk_and_sees_every_output() {
    needs!("python3");
    let desk = sum_problem("reference = 'sum.py'\nchecker = 'check.py'");
    desk.write("p/check.py", "print('WA')");
    desk.run(&format!("hunt p wrong.py {HUNT}"))
        .exits(2)
        .says("would pass any program");
    desk.run("judge p wrong.py")
        .exits(2)
        .says("would pass any program");
    // The subject shares this fault with the reference, so only the checker can see it.
    desk.write(
        "p/check.py",
        "import sys\nsys.exit(int(open(sys.argv[2]).read()) % 41 == 40)",
    );
    desk.run("hunt p p/sum.py --seed 1 --cases 600 --no-corpus")
        .exits(2)
        .says("rejects the reference's own answer");
}

#[test]
fn a_crash_of_the_reference_on_a_validated_input_is_shown() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("t/1.in", "3\n1 2 4\n")
        .write("t/2.in", "2\n5 5\n")
        .write("valid.py", "input()");
    desk.write(
        "fragile.py",
        format!("{ADDS}assert sum(numbers) != 12\nprint(sum(numbers))"),
    );
    desk.write("right.py", format!("{ADDS}print(sum(numbers))"));
    let hunt = |more| {
        desk.run(&format!(
            "hunt right.py --reference fragile.py --samples t --seed 1 --cases 200 {more}"
        ))
    };
    hunt("").exits(0).says("probably illegal");
    hunt("--validator valid.py")
        .exits(2)
        .says("that the validator accepts")
        .says("the input was:");
}

#[test]
fn judge_accepts_nothing_after_leaving_out_a_test() {
    needs!("python3");
    let desk = sum_problem("reference = 'sum.py'");
    desk.write("t/1.in", "2\n1 2\n").write("t/1.out", "3\n");
    desk.run("judge p wrong.py --data t").exits(0).says("AC");
    desk.write("t/2.in", "2\n500 500\n")
        .write("t/2.out", "1000\n");
    let judged = desk.run("judge p wrong.py --data t --json").exits(2).json();
    assert_eq!(
        (&judged["verdict"], &judged["total"]),
        (&"JE".into(), &2.into())
    );
    // As a guess, the same description overrules no real test.
    let guessed = format!("guess = true\n{}", desk.read("p/problem.toml"));
    desk.write("p/problem.toml", guessed);
    desk.run("judge p wrong.py --data t")
        .exits(1)
        .says("fails test 2");
    desk.run("validate p t/2.in").exits(1);
}

#[test]
fn a_guessed_tolerance_leaves_integers_exact_in_a_hunt_a_folder_and_an_export() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("t/1.in", "3\n")
        .write("t/1.out", "30000000 0.333333\n");
    let program = |extra| format!("n = int(input())\nprint(n * 10**7 + {extra}, f'{{1 / n:.7f}}')");
    desk.write("right.py", program("0"))
        .write("wrong.py", program("1"));
    desk.run(&format!(
        "hunt wrong.py --reference right.py --samples t {HUNT}"
    ))
    .exits(1);
    desk.run("init p --reference right.py --samples t").exits(0);
    desk.run(&format!("hunt p wrong.py {HUNT}")).exits(1);
    desk.run("export p out --format dmoj --count 3").exits(0);
    assert!(
        desk.read("out/checker.cpp")
            .contains("EXACT_INTEGERS = true")
    );
}

#[test]
fn a_stored_case_gives_no_verdict_once_nothing_vouches_for_it() {
    needs!("python3");
    let desk = Desk::new();
    let generator = |least| format!("import random\nprint(1)\nprint(random.randint({least}, 9))");
    for (round, least) in [("one", -9), ("two", 1)] {
        desk.write(
            &format!("{round}/a/problem.toml"),
            "reference = 'sum.py'\ngenerator = 'gen.py'",
        );
        desk.write(
            &format!("{round}/a/sum.py"),
            format!("{ADDS}print(sum(numbers))"),
        );
        desk.write(&format!("{round}/a/gen.py"), generator(least));
    }
    desk.write("positive.py", format!("{ADDS}print(abs(sum(numbers)))"));
    let hunt = |problem| {
        desk.run(&format!(
            "hunt {problem} positive.py --seed 1 --cases 30 --json"
        ))
    };
    let found = hunt("one/a").exits(1).json();
    let saved = found["counterexample"]["saved"].as_str().unwrap();
    hunt("two/a")
        .exits(0)
        .says("from another problem of this name");
    desk.write("one/a/gen.py", generator(2));
    hunt("one/a").exits(0).says("an earlier generator");
    desk.run("corpus list one/a").says("from another source");

    // What the user vouches for stays this problem's, and no other's.
    desk.run(&format!("corpus add one/a {saved}")).exits(0);
    desk.write("one/a/gen.py", generator(3));
    hunt("one/a").exits(1);
    hunt("two/a").exits(0);

    desk.write("mine.in", "1\n");
    desk.run(&format!("corpus remove {saved} mine.in"))
        .exits(2)
        .says("no stored input");
    desk.run(&format!("corpus remove {saved}")).exits(0);
    assert_eq!(
        (desk.list("corpus/a").len(), desk.read("mine.in").len()),
        (0, 2)
    );
}

#[test]
fn turns_that_print_nothing_count_toward_the_size_of_an_input() {
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "input = '''\nT in 1..10^12\nT times:\n  0 of A in 1..2\n'''",
    );
    desk.run("gen p --scale largest").exits(2).says("64 MiB");
}
