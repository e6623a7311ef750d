//! What a check does under Miri, which allows no files, signals or child processes.

#![cfg(miri)]

#[test]
fn a_check_runs_few_cases_and_stores_nothing() {
    let mut calls = 0;
    counterspell_check::same!(|_: &mut [u64]| calls += 1, |_| ());
    assert_eq!(calls, 20);

    let check = || counterspell_check::same!(str::len, |_| 0, seed = 1);
    let report = *std::panic::catch_unwind(check)
        .unwrap_err()
        .downcast::<String>()
        .unwrap();
    assert!(
        report.contains("input  \"a\"") && !report.contains("saved"),
        "{report}"
    );
}
