//! What a failing check says.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use crate::support::{Crate, assert_has, failure, is_inner_run};

#[test]
fn one_report_marks_the_difference_and_a_file_is_named_after_the_test() {
    if is_inner_run() {
        return counterspell::same(
            |text: &str| text.trim().to_owned(),
            |text| text.trim_start().to_owned(),
        );
    }
    let user = Crate::new();
    let (status, text) = user.run_this_test(&[]);
    assert_eq!(
        (status, text.matches("panicked").count()),
        (Some(101), 1),
        "{text}"
    );
    let marked = "    input  \"a \"\n expected  \"a\"\n   actual  \"a \"\n             ^\n";
    let folder =
        "checks.reports.one_report_marks_the_difference_and_a_file_is_named_after_the_test";
    assert_has(
        &text,
        &[
            marked,
            "panicked at tests/checks/reports.rs",
            "COUNTERSPELL_SEED=1",
            &format!("saved as  corpus/{folder}/"),
        ],
    );
    assert_eq!(
        user.stored(folder),
        ["// counterspell format 1\n// the fast function differs from the reference\n\"a \"\n"]
    );
}

#[test]
fn a_panic_is_put_down_to_the_function_that_had_it() {
    let last = |numbers: &Vec<u8>| numbers.last().copied().unwrap_or(0);
    let short = |numbers: &Vec<u8>| [0, 0, 0][numbers.len()] + last(numbers);
    let fast = failure(|| Crate::new().any().same(last, short));
    assert_has(
        &fast,
        &[
            "the fast function panicked at tests/checks/reports.rs",
            "input  [0, 0, 0]\n expected  0\n",
            "out of bounds",
        ],
    );
    let naive = failure(|| Crate::new().any().same(short, last));
    assert_has(&naive, &["the reference panicked at", "input  [0, 0, 0]\n"]);
}

#[test]
fn shrinking_does_not_slip_from_one_panic_to_another() {
    let mut has_failed = false;
    let text = failure(|| {
        Crate::new().any::<u32>().holds(|&number| {
            assert!(!has_failed || number >= 10, "too small");
            has_failed |= number >= 1000;
            assert!(number < 1000, "too large");
            true
        });
    });
    assert_has(&text, &["input  1000\n", "too large"]);
}

#[derive(Debug, Serialize, Deserialize)]
enum Op {
    Push(u8),
    Pop,
}

#[test]
fn the_first_step_that_differs_is_named() {
    let apply = |capacity| {
        move |queue: &mut VecDeque<u8>, op: &Op| match *op {
            Op::Push(item) => {
                queue.push_back(item);
                queue.truncate(capacity);
                None
            }
            Op::Pop => queue.pop_back().map(|_| queue.len()),
        }
    };
    let text = failure(|| {
        Crate::new()
            .any()
            .steps(VecDeque::new, apply(usize::MAX), VecDeque::new, apply(2))
    });
    assert_has(
        &text,
        &[
            "[Push(0), Push(0), Push(0), Pop]",
            "step  4, Pop",
            "expected  Some(2)",
            "actual  Some(1)",
        ],
    );
}

#[derive(Debug, Serialize, Deserialize)]
enum Tree {
    Leaf { weight: u8 },
    Fork(Box<Tree>, Box<Tree>),
}

fn depth(tree: &Tree) -> usize {
    match tree {
        Tree::Leaf { .. } => 0,
        Tree::Fork(left, right) => 1 + depth(left).max(depth(right)),
    }
}

#[test]
fn recursive_types_and_collections_need_no_generator() {
    let text = failure(|| Crate::new().any().holds(|tree| depth(tree) < 2));
    assert_eq!(text.matches("Leaf { weight: 0 }").count(), 3, "{text}");
    let text = failure(|| {
        Crate::new()
            .any()
            .holds(|(set, pair): &(BTreeSet<u8>, Option<[i8; 2]>)| set.len() < 2 || pair.is_none())
    });
    assert_has(&text, &["({0, 1}, Some([0, 0]))"]);
}

#[test]
fn outputs_that_are_both_nan_agree_and_one_alone_does_not() {
    Crate::new().any::<f64>().same(|x| x + x, |x| x * 2.0);
    assert_has(
        &failure(|| {
            Crate::new()
                .any::<f64>()
                .same(|x| x.abs(), |x| x.max(-x).max(0.0))
        }),
        &["input  NaN"],
    );
}

#[test]
fn generators_of_other_tools_are_shrunk_and_replayed() {
    let user = Crate::new();
    let check = |cases| {
        user.using(counterspell::arbitrary::<(u8, bool)>())
            .cases(cases)
            .holds(|pair| pair.0 < 7)
    };
    assert_has(&failure(|| check(1000)), &["input  (7, false)", "saved as"]);
    assert_has(&failure(|| check(0)), &["input  (7, false)", "stored in"]);

    let user = Crate::new();
    let check = |cases| {
        user.using(counterspell::strategy(10..5000u32))
            .cases(cases)
            .holds(|&number| number < 777)
    };
    assert_has(&failure(|| check(1000)), &["input  777", "saved as"]);
    assert_has(&failure(|| check(0)), &["input  777", "stored in"]);
}

#[test]
fn a_check_that_cannot_be_done_says_why() {
    assert_has(
        &failure(|| Crate::new().any::<u8>().filter(|_| false).holds(|_| true)),
        &["only 0 of 1000 inputs", "the filter"],
    );
    let text = failure(|| {
        Crate::new()
            .using(counterspell::inputs(|c| [0u8][c.below(2)]))
            .holds(|_| true)
    });
    assert_has(&text, &["the generator of inputs", "out of bounds"]);
}

#[test]
fn the_environment_sets_the_budget_and_the_seed() {
    if is_inner_run() {
        let mut seen = Vec::new();
        counterspell::any::<[u64; 9]>()
            .cases(5)
            .seed(5)
            .holds(|input| {
                seen.push(*input);
                true
            });
        panic!("{} cases: {seen:?}.", seen.len());
    }
    let run = |cases, seed| {
        let (_, text) = Crate::new()
            .run_this_test(&[("COUNTERSPELL_CASES", cases), ("COUNTERSPELL_SEED", seed)]);
        text.lines()
            .find(|line| line.contains("cases:") || line.contains("must be"))
            .unwrap()
            .to_owned()
    };
    assert!(run("12", "1").starts_with("12 cases"));
    assert_eq!(run("12", "1"), run("12", "1"));
    assert_ne!(run("12", "1"), run("12", "2"));
    assert_has(
        &run("many", "1"),
        &["COUNTERSPELL_CASES must be a whole number", "many"],
    );
}

#[test]
fn a_strategy_shrinks_past_what_its_filter_refuses() {
    for seed in 0..10 {
        let lists = counterspell::strategy(proptest::collection::vec(0..1000u32, 0..30));
        let found = lists
            .seed(seed)
            .filter(|list| list.first() != Some(&0))
            .find(|list| list.len() >= 3);
        assert_eq!(found, Some(vec![1, 0, 0]));
    }
}

#[test]
fn a_failure_that_does_not_repeat_says_so() {
    let calls = std::cell::Cell::new(0);
    let fails_once = |_: &u8| calls.replace(calls.get() + 1) != 5;
    assert_has(
        &failure(|| Crate::new().any().holds(fails_once)),
        &["did not fail when it was run again"],
    );
}

#[test]
fn a_long_input_is_counted_and_bytes_are_shown_as_text() {
    let text = failure(|| Crate::new().any::<[u8]>().holds(|bytes| bytes.len() < 257));
    assert_has(&text, &["input  [0; 257]\n"]);
    let check = || Crate::new().any::<[u8]>().examples(["key"]);
    let text = failure(|| {
        check().same(<[u8]>::to_vec, |bytes| {
            if bytes == b"key" { b"kez" } else { bytes }.to_vec()
        })
    });
    assert_has(
        &text,
        &[
            "as text  b\"key\"",
            "expected  b\"key\"",
            "actual  b\"kez\"",
        ],
    );
}

#[test]
fn a_backtrace_shows_the_calls_that_led_to_the_panic() {
    #[inline(never)]
    fn overflowing_helper(x: u8) -> u8 {
        std::hint::black_box(x.checked_add(200).unwrap())
    }
    if is_inner_run() {
        return counterspell::same!(|x: u8| x.wrapping_add(200), overflowing_helper);
    }
    for isolate in ["0", "1"] {
        for (wanted, is_shown) in [("1", true), ("0", false)] {
            let variables = [
                ("RUST_BACKTRACE", wanted),
                ("COUNTERSPELL_ISOLATE", isolate),
            ];
            let (_, text) = Crate::new().run_this_test(&variables);
            assert_has(&text, &["input  56"]);
            assert_eq!(text.contains("overflowing_helper"), is_shown, "{text}");
        }
    }
}

#[test]
fn a_named_thread_is_not_taken_for_a_test_and_still_replays_its_folder() {
    if is_inner_run() {
        let check = || counterspell::any::<u8>().holds(|&x| x != 77);
        let thread = std::thread::Builder::new().name("worker".to_owned());
        return thread.spawn(check).unwrap().join().unwrap();
    }
    let (_, text) = Crate::new().run_this_test(&[("COUNTERSPELL_ISOLATE", "1")]);
    assert_has(
        &text,
        &["input  77", "saved as  corpus/tests.checks.reports."],
    );
    let user = Crate::new();
    user.write("corpus/checks.worker/a.ron", "77");
    assert_has(
        &user.run_this_test(&[]).1,
        &["stored in  corpus/checks.worker/a.ron"],
    );
}

#[test]
fn each_input_is_printed_on_request() {
    if is_inner_run() {
        counterspell::any::<bool>().cases(2).holds(|_| true);
        panic!("this shows what was printed");
    }
    let printed = |verbose| {
        Crate::new()
            .run_this_test(&[("COUNTERSPELL_VERBOSE", verbose)])
            .1
    };
    assert_has(&printed("1"), &["\nfalse\n", "\ntrue\n", "2 inputs passed"]);
    assert!(!printed("0").contains("\ntrue\n"));
}
