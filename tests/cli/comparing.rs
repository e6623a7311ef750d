//! Outputs are compared as their judge compares them.

use crate::support::{Desk, needs};

/// A problem whose answer is `Yes`, and then an indented line with N and a half.
fn problem(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        format!("input = 'N in 1..9'\nreference = 'right.py'\n{settings}"),
    );
    let programs = [
        ("p/right.py", "Yes\\n  {n} 0.5"),
        ("case.py", "YES\\n  {n} 0.5"),
        ("indent.py", "Yes\\n{n} 0.5"),
        ("digits.py", "Yes\\n  {n} 0.50"),
        ("rest.py", "Yes\\n  0 0"),
    ];
    for (name, output) in programs {
        desk.write(name, format!("n = input()\nprint(f'{output}')"));
    }
    desk
}

fn hunt(desk: &Desk, words: &str) -> crate::support::Ran {
    desk.run(&format!(
        "hunt p {words} --cases 4 --no-corpus --shrink-runs 0"
    ))
}

#[test]
fn a_difference_in_spelling_is_named_and_has_a_setting() {
    needs!("python3");
    let desk = problem("");
    hunt(&desk, "case.py").exits(1).says("only in letter case");
    hunt(&desk, "digits.py").exits(1).says("--tolerance");
    hunt(&desk, "indent.py").exits(0).says("is indented by 0");
    hunt(&desk, "rest.py").exits(1).never_says("--tolerance");
    let settings = [
        ("case.py", "--ignore-case", "ignore_case", 0),
        ("indent.py", "--spaces-count", "spaces_count", 1),
        ("rest.py", "--first-line", "first_line_only", 0),
    ];
    for (program, flag, key, status) in settings {
        hunt(&desk, &format!("{program} {flag}")).exits(status);
        hunt(&problem(&format!("{key} = true")), program).exits(status);
    }
    hunt(&problem("spaces_count = false"), "indent.py --strict").exits(0);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn an_exported_checker_compares_as_the_settings_do() {
    needs!("python3", "g++");
    let desk = problem("ignore_case = true\nspaces_count = true");
    desk.run("export p out --format dmoj --count 2").exits(0);
    for (program, status) in [("case.py", 0), ("indent.py", 1), ("digits.py", 1)] {
        hunt(&desk, &format!("{program} --checker out/checker.cpp")).exits(status);
    }
}

#[test]
fn a_built_in_problem_is_compared_line_by_line() {
    needs!("python3");
    let desk = Desk::new();
    let right = crate::support::example_text("firestorm/right.py");
    desk.write(
        "one_line.py",
        format!("import functools\nprint = functools.partial(print, end=' ', sep=' ')\n{right}"),
    );
    desk.run("hunt firestorm one_line.py --cases 4 --no-corpus --shrink-runs 0")
        .exits(1)
        .says("its values are right");
}

#[test]
fn a_sanitizer_that_objects_to_a_right_answer_does_not_end_the_search() {
    needs!("python3", "gcc");
    let desk = crate::support::sum_problem("reference = 'sum.py'");
    let program = |ending| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int n, a, s = 0; scanf(\"%d\", &n); volatile int big = 2147483647; big = big + n;
             for (int i = 0; i < n; i++) {{ scanf(\"%d\", &a); s += a; }} printf(\"%d\\n\", {ending}); }}"
        )
    };
    desk.write("right.c", program("s"))
        .write("wrong.c", program("s + (n == 8)"));
    let hunt = |file| {
        desk.run(&format!(
            "hunt p {file} --seed 1 --cases 200 --no-corpus --no-guidance"
        ))
    };
    hunt("right.c")
        .exits(1)
        .says("RE")
        .says("its answer is right")
        .says("--no-sanitize");
    hunt("wrong.c").exits(1).says("WA").says("another fault");
}
