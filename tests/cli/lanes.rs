//! A hunt goes as far as its reference can, and no program that is too slow passes it.

use crate::support::{ADDS, Desk, needs};

fn list_problem(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        format!(
            "reference = 'sum.py'\ninput = '''\nN in 1..20000\nN of A in 1..9\n'''\n{settings}"
        ),
    );
    desk.write("p/sum.py", format!("{ADDS}print(sum(numbers))"));
    desk
}

/// It never ends on more than so many numbers.
fn stuck_above(most: usize, answer: &str) -> String {
    format!("{ADDS}while len(numbers) > {most}: pass\nprint({answer})")
}

const HUNT: &str = "--seed 1 --cases 40 --no-guidance";

#[test]
fn beyond_the_reference_a_program_still_runs_for_crashes() {
    needs!("python3");
    let desk = list_problem("");
    desk.write("p/sum.py", stuck_above(400, "sum(numbers)"));
    desk.write("right.py", format!("{ADDS}print(sum(numbers))"));
    desk.write(
        "crash.py",
        format!("{ADDS}assert len(numbers) < 5000\nprint(sum(numbers))"),
    );
    let agreed = desk
        .run(&format!("hunt p right.py {HUNT} --json"))
        .exits(0)
        .says("reference is too slow")
        .json();
    assert!(agreed["unanswered"].as_u64() > Some(0) && agreed["short_of_limits"].is_string());
    let found = desk
        .run(&format!("hunt p crash.py {HUNT} --shrink-runs 40 --json"))
        .exits(1)
        .json();
    assert_eq!(found["counterexample"]["dimensions"], "N = 5000");
    // The stored case has no answer, and is replayed without one.
    desk.run("corpus replay p crash.py").exits(1);
    desk.run("corpus replay p right.py").exits(0);
}

#[test]
fn a_value_that_acts_as_a_size_is_learnt_too() {
    needs!("python3");
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "reference = 'count.py'\ninput = 'K in 1..10^15'",
    );
    desk.write("p/count.py", "print(sum(1 for _ in range(int(input()))))")
        .write("wrong.py", "k = int(input())\nprint(k + (k == 7))");
    desk.run("hunt p wrong.py --seed 1 --cases 150 --no-guidance")
        .exits(1)
        .says("\n7\n");
}

#[test]
fn slow_is_wrong_where_a_limit_is_stated_but_a_wrong_answer_comes_first() {
    needs!("python3");
    let desk = list_problem("");
    desk.write("slow.py", stuck_above(9000, "sum(numbers)"));
    let found = desk
        .run(&format!("hunt p slow.py {HUNT} --time-limit 0.2 --json"))
        .exits(1)
        .json();
    assert_eq!(found["counterexample"]["verdict"], "TLE");
    assert!(
        desk.path(found["counterexample"]["saved"].as_str().unwrap())
            .exists()
    );
    desk.write(
        "both.py",
        stuck_above(9000, "sum(numbers) + (len(numbers) == 7)"),
    );
    desk.run("hunt p both.py --seed 1 --cases 200 --no-guidance --time-limit 0.2")
        .exits(1)
        .says("WA")
        .says("N = 7");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn with_no_stated_limit_only_a_short_input_is_blamed_for_its_time() {
    needs!("python3", "gcc");
    let desk = list_problem("");
    let program = |most| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int n, a, s = 0; scanf(\"%d\", &n); for (volatile int i = n; i > {most};) {{}}
             while (n--) {{ scanf(\"%d\", &a); s += a; }} printf(\"%d\\n\", s); }}"
        )
    };
    desk.write("slow.c", program(9000))
        .write("endless.c", program(400));
    desk.run(&format!("hunt p slow.c {HUNT}"))
        .exits(0)
        .says("no time limit is stated");
    desk.run(&format!("hunt p endless.c {HUNT} --shrink-runs 0"))
        .exits(1)
        .says("TLE");
}

#[test]
fn a_program_is_not_blamed_where_an_accepted_one_is_as_slow() {
    needs!("gcc");
    let desk = Desk::new();
    let program = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); for (volatile int i = n; i == 9;) {} printf(\"%d\\n\", n); }";
    desk.write("k/problem.yaml", "limits: {time_limit: 0.1}")
        .write("k/submissions/accepted/a.c", program);
    desk.write("k/data/secret/1.in", "2\n")
        .write("k/data/secret/1.ans", "2\n");
    desk.write("k/data/secret/2.in", "9\n")
        .write("k/data/secret/2.ans", "9\n");
    let hunt =
        || desk.run("hunt k mine.c --cases 1 --seed 1 --no-sanitize --no-corpus --shrink-runs 0");
    desk.write("mine.c", program);
    hunt().exits(0).says("about as slow");
    desk.write(
        "k/submissions/accepted/a.c",
        program.replace("== 9", "== 0"),
    );
    hunt().exits(1).says("TLE");
}

#[test]
fn hunts_and_exports_aim_where_the_answer_steps() {
    needs!("python3");
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "reference = 'root.py'\ninput = 'N in 1..10^18'",
    );
    desk.write(
        "p/root.py",
        "import math\nprint(math.isqrt(int(input()) // 7))",
    );
    desk.write(
        "wrong.py",
        "import math\nprint(int(math.sqrt(int(input()) // 7)))",
    );
    desk.run("hunt p wrong.py --seed 1 --cases 1500 --no-guidance --shrink-runs 0")
        .exits(1);
    desk.run("export p out --count 20").exits(0);
    assert!(
        desk.read("out/.manifest.json")
            .contains("next to an input with another answer")
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_suite_has_decimals_on_a_boundary_and_the_largest_answers() {
    needs!("python3");
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "reference = 'a.py'\ninput = 'x in -900.000..900.000'",
    )
    .write("p/a.py", "print(float(input()) < -123.457)")
    .write("wrong.py", "print(float(input()) <= -123.457)");
    desk.run("judge p wrong.py").exits(1);
    let desk = list_problem("");
    desk.run("export p out --count 20").exits(0);
    assert!(
        desk.read("out/.manifest.json")
            .contains("extreme: value in the answer")
    );
}

#[test]
fn sizes_are_shrunk_from_below() {
    needs!("python3");
    let desk = list_problem("");
    // A bisection from above would stop at once, as half of it passes.
    desk.write(
        "wrong.py",
        format!("{ADDS}print(sum(numbers) + (len(numbers) in (16, 9000)))"),
    );
    desk.write("big.in", format!("9000\n{}\n", ["1"; 9000].join(" ")));
    desk.run("shrink p wrong.py --input big.in --shrink-runs 10")
        .exits(1)
        .says("N = 16");
}

#[test]
fn a_dear_validator_sees_few_cases_but_every_one_that_fails() {
    needs!("python3");
    let desk = list_problem("validator = 'valid.py'");
    let log = desk.path("asked");
    desk.write(
        "p/valid.py",
        format!("{ADDS}open({log:?}, 'a').write('x')\nassert numbers != [1]"),
    );
    desk.write(
        "right.py",
        format!("{ADDS}print(0 if numbers == [1] else sum(numbers))"),
    );
    let agreed = desk
        .run("hunt p right.py --seed 1 --cases 400 --small --no-guidance --stats")
        .exits(0);
    agreed.never_says(" 0 cases were illegal");
    assert!(desk.read("asked").len() < 100);
}
