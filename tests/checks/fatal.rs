//! Faults that would take the test's process with them.

use std::hint::black_box;
use std::time::Duration;

use crate::support::{Crate, assert_has, is_inner_run};

/// `fault` is met on any list with a number above 99.
fn is_survived_shrunk_and_stored(fault: fn(), headline: &str) {
    if is_inner_run() {
        counterspell::same(|number: &u8| number / 2, |number| number >> 1);
        let fast = |numbers: &Vec<u32>| {
            if numbers.iter().any(|&number| number > 99) {
                fault();
            }
            numbers.len()
        };
        return counterspell::any()
            .name("one")
            .timeout(Duration::from_millis(200))
            .same(Vec::len, fast);
    }
    let user = Crate::new();
    for way in ["saved as", "stored in"] {
        let (status, text) = user.run_this_test(&[]);
        assert_has(&text, &[headline, "input  [100]\n", way, "1 failed"]);
        assert_eq!(status, Some(101));
        assert_eq!(
            user.stored("one"),
            [format!(
                "// counterspell format 1, fatal\n// {headline}\n[100]\n"
            )]
        );
    }
}

#[test]
fn a_hang() {
    let spin = || while black_box(true) {};
    is_survived_shrunk_and_stored(spin, "the fast function did not finish in 0.2 s");
}

#[test]
fn a_hang_that_is_mostly_inside_the_allocator() {
    // Blocks of this size are taken under the allocator's lock.
    let churn = || while !black_box(vec![0u8; 100_000]).is_empty() {};
    is_survived_shrunk_and_stored(churn, "the fast function did not finish in 0.2 s");
}

#[test]
fn a_deadlock() {
    is_survived_shrunk_and_stored(
        || std::thread::sleep(Duration::MAX),
        "the fast function did not finish in 0.2 s",
    );
}

#[test]
fn a_stack_overflow() {
    fn descend() {
        let frame = black_box([0u8; 256]);
        if black_box(true) {
            descend();
        }
        black_box(frame);
    }
    is_survived_shrunk_and_stored(descend, "the fast function overflowed its stack");
}

#[test]
fn an_abort() {
    is_survived_shrunk_and_stored(|| std::process::abort(), "the fast function aborted");
}

#[test]
fn an_exit_that_claims_success() {
    is_survived_shrunk_and_stored(
        || std::process::exit(0),
        "the fast function ended the process (exit status: 0)",
    );
}

#[test]
fn a_crash_outside_any_check_ends_the_tests_as_usual() {
    if is_inner_run() {
        counterspell::same(|number: &u8| number / 2, |number| number >> 1);
        std::process::abort();
    }
    let (status, text) = Crate::new().run_this_test(&[]);
    assert!(
        status.is_none() && !text.contains("counterspell:"),
        "{text}"
    );
}

#[test]
fn the_functions_run_in_a_child_process_only_on_request() {
    if is_inner_run() {
        let outer: u32 = std::env::var("OUTER").unwrap().parse().unwrap();
        return counterspell::any()
            .cases(3)
            .holds(|_: &u8| std::os::unix::process::parent_id() == outer);
    }
    let outer = std::process::id().to_string();
    let status = |isolate| {
        Crate::new()
            .run_this_test(&[("OUTER", &outer), ("COUNTERSPELL_ISOLATE", isolate)])
            .0
    };
    assert_eq!([status("0"), status("1")], [Some(0), Some(101)]);
}

#[test]
fn a_crash_on_another_thread() {
    is_survived_shrunk_and_stored(
        || drop(std::thread::spawn(|| std::process::abort()).join()),
        "the fast function aborted",
    );
}

#[test]
fn a_hang_that_holds_the_lock_of_the_output() {
    fn hold() {
        let _lock = std::io::stdout().lock();
        std::thread::sleep(Duration::MAX);
    }
    is_survived_shrunk_and_stored(hold, "the fast function did not finish in 0.2 s");
}

#[test]
fn a_read_beyond_either_end_of_a_slice_is_caught_and_replayed_at_its_place() {
    if is_inner_run() {
        let is_before = std::env::var("END").unwrap() == "starts";
        #[expect(unsafe_code, reason = "the fault is a read out of bounds")]
        let fast = |text: &str| {
            let beyond =
                text.as_ptr()
                    .wrapping_offset(if is_before { -1 } else { text.len() as isize });
            // SAFETY: It is not safe. That is the fault to be found.
            black_box((text.chars().count() > 1).then(|| unsafe { beyond.read_volatile() }));
        };
        return counterspell::same!(|_| (), fast);
    }
    for end in ["ends", "starts"] {
        let user = Crate::new();
        for way in ["saved as", "stored in"] {
            let (_, text) = user.run_this_test(&[("END", end)]);
            let placed =
                format!("input  \"aa\"\n   placed  argument 1 {end} where an unreadable page");
            assert_has(&text, &["crashed on a bad access to memory", &placed, way]);
        }
    }
}

#[test]
fn find_keeps_to_the_timeout() {
    let check = counterspell::inputs(|c| c.int(7..=7)).timeout(Duration::from_millis(50));
    let never_ends = |_: &u8| loop {
        std::thread::park()
    };
    let text = crate::support::failure(|| _ = check.find(never_ends));
    assert_has(&text, &["did not finish in 0.05 s", "drawn from [7]"]);
}
