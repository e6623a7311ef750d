//! A hunt from samples and a reference, with a guessed format.

use crate::support::{ADDS, Desk, needs};

const HUNT: &str =
    "hunt wrong.py --reference sum.py --samples test --seed 1 --cases 500 --no-corpus";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("sum.py", format!("{ADDS}print(sum(numbers))"))
        .write(
            "wrong.py",
            format!("{ADDS}print(sum(numbers) - (numbers[0] == 7))"),
        );
    for (number, (input, answer)) in (1..).zip([
        ("3\n5 1 5\n", "11"),
        ("2\n9 8\n", "17"),
        ("5\n2 8 7 1 2\n", "20"),
    ]) {
        desk.write(&format!("test/input{number}.txt"), input)
            .write(&format!("test/output{number}.txt"), answer);
    }
    desk
}

#[test]
fn the_guess_is_shown_and_the_counterexample_comes_with_a_warning() {
    needs!("python3");
    let ran = desk()
        .run(&format!("{HUNT} --json"))
        .exits(1)
        .says("this format is a guess")
        .says("Check it against the statement");
    let found = ran
        .says("init my-problem --samples test --reference sum.py")
        .json();
    assert_eq!(found["counterexample"]["input"], "2\n7 1\n");
    assert_eq!(found["guess"], "N in 2..10\nN of A in 1..9\n");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn samples_as_people_save_them_give_the_same_guess() {
    needs!("python3");
    let desk = desk();
    let clean = desk.run(&format!("{HUNT} --json")).json();
    desk.write("test/input1.txt", "\u{feff}3 \r\n5\u{a0}1  5\r\n\r\n");
    let saved = desk.run(&format!("{HUNT} --json")).json();
    assert_eq!(
        (&clean["guess"], &clean["problem"]),
        (&saved["guess"], &saved["problem"])
    );
}

#[test]
fn an_input_that_the_reference_fails_on_is_skipped_and_counted() {
    needs!("python3");
    let desk = desk();
    desk.write(
        "sum.py",
        format!("{ADDS}assert numbers[0] != 7\nprint(sum(numbers))"),
    );
    let report = desk
        .run(&format!("{HUNT} --json"))
        .exits(0)
        .says("probably illegal")
        .says("To widen it")
        .json();
    assert!(report["probably_illegal"].as_u64() > Some(0));
}

#[test]
fn a_reference_that_fails_a_sample_stops_the_hunt() {
    needs!("python3");
    desk()
        .write("test/output2.txt", "18")
        .run(HUNT)
        .exits(2)
        .says("the reference fails a sample")
        .says("output2.txt");
}

#[test]
fn an_empty_sample_is_named() {
    needs!("python3");
    desk()
        .write("test/input2.txt", "")
        .run(HUNT)
        .exits(2)
        .says("input2.txt")
        .says("the input was empty");
}

#[test]
fn a_validator_has_the_last_word() {
    needs!("python3");
    let desk = desk();
    desk.write("valid.py", format!("{ADDS}assert sum(numbers) > 10"));
    let found = desk
        .run(&format!("{HUNT} --validator valid.py --json"))
        .exits(1)
        .never_says("may be illegal")
        .json();
    assert_eq!(found["counterexample"]["input"], "2\n7 4\n");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn init_writes_the_guess_to_a_folder_that_can_be_corrected() {
    needs!("python3");
    let desk = desk();
    desk.run("init p --samples test --reference sum.py")
        .exits(0);
    let hunt = "hunt p wrong.py --seed 1 --cases 500 --no-corpus --json";
    desk.run(hunt).exits(1).says("may be illegal");
    let corrected = desk
        .read("p/problem.toml")
        .replace("guess = true", "")
        .replace("N in 2", "N in 1");
    let found = desk
        .write("p/problem.toml", corrected)
        .run(hunt)
        .exits(1)
        .never_says("may be illegal")
        .json();
    assert_eq!(found["counterexample"]["input"], "1\n7\n");
    desk.run("init p --samples test").exits(2).says("it exists");
}

#[test]
fn shrink_takes_an_input_that_is_larger_than_the_samples() {
    needs!("python3");
    let desk = desk();
    desk.write("big.txt", format!("30\n7{}\n", " 640".repeat(29)));
    let line = "shrink wrong.py --reference sum.py --samples test --input big.txt --json";
    assert_eq!(
        desk.run(line).exits(1).json()["counterexample"]["input"],
        "2\n7 1\n"
    );
}

#[test]
fn samples_that_nothing_fits_are_mutated_in_place() {
    needs!("python3");
    let desk = Desk::new();
    let adds = "import sys\nnumbers = [int(word) for word in sys.stdin.read().split() if word.isdigit()]\n";
    desk.write("sum.py", format!("{adds}print(sum(numbers))"))
        .write("wrong.py", format!("{adds}print(sum(set(numbers)))"))
        .write("test/1.in", "한 1 둘\n2 3\n");
    desk.run(HUNT)
        .exits(1)
        .says("mutated in place")
        .says("2 lines, 14 bytes");
}

#[test]
fn missing_samples_are_named() {
    let desk = desk();
    desk.write("empty/notes.md", "");
    desk.run("hunt wrong.py --reference sum.py --samples empty")
        .exits(2)
        .says("holds no samples");
    desk.run("hunt wrong.py --reference sum.py --samples sum.py")
        .exits(2)
        .says("it is a file");
    desk.write("empty/wrong.py", "");
    desk.run("hunt empty/wrong.py --reference sum.py")
        .exits(2)
        .says("--statement, --samples or --generator");
}
