//! A check as a fuzz target.

use crate::support::{Crate, assert_has, failure, is_inner_run};

fn naive(bytes: &[u8]) -> bool {
    bytes == b"key"
}

fn fast(_: &[u8]) -> bool {
    false
}

#[test]
fn what_the_fuzzer_finds_is_replayed_by_any_test_of_that_function() {
    if is_inner_run() {
        let check = || counterspell::same(naive, fast);
        counterspell::fuzz(b"", check);
        assert_has(
            &failure(|| counterspell::fuzz(KEY, check)),
            &["[107, 101, 121]", "by the fuzzer"],
        );
        return check();
    }
    let user = Crate::new();
    assert_has(
        &user.run_this_test(&[]).1,
        &["stored in  corpus/fuzz.checks.fuzzing.fast/"],
    );
}

const KEY: &[u8] = b"key";

#[test]
fn an_artifact_that_was_never_shrunk_is_replayed_too() {
    if is_inner_run() {
        return counterspell::same(naive, fast);
    }
    let user = Crate::new();
    user.write("fuzz/artifacts/target/timeout-1", KEY);
    assert_has(
        &user.run_this_test(&[]).1,
        &[
            "[107, 101, 121]",
            "in fuzz/artifacts/target/timeout-1",
            "saved as",
        ],
    );
}

#[test]
fn an_artifact_keeps_its_meaning() {
    let bytes: Vec<u8> = (0..60u8)
        .map(|index| index.wrapping_mul(37) % 131 + 1)
        .collect();
    let mut seen = String::new();
    counterspell::fuzz(&bytes, || {
        counterspell::inputs(|c| {
            (
                c.any::<(i16, Option<bool>, f32)>(),
                c.text(2..=3),
                c.list(1..=3, |c| c.int(5..=900)),
            )
        })
        .holds(|input| {
            seen = format!("{input:?}");
            true
        });
    });
    assert_eq!(seen, r#"((0, None, inf), "p\u{12}7", [5, 5, 5])"#);
}

#[test]
#[should_panic = "ran no check"]
fn a_target_that_checks_nothing_fails() {
    counterspell::fuzz(b"", || {});
}

#[test]
fn each_tag_of_a_wide_number_keeps_its_meaning() {
    let meanings: [(&[u8], i32); 6] = [
        (&[], 0),
        (&[8 * 3], 3),
        (&[8 * 3 + 1], -3),
        (&[8 * 8 + 2], -999),
        (&[8 * 8 + 3], 4999),
        (&[7, 44, 1], 300),
    ];
    for (bytes, number) in meanings {
        let mut seen = None;
        counterspell::fuzz(bytes, || {
            counterspell::inputs(|c| (c.int(-1000..=5000), c.int(-1000..=5000))).holds(|&pair| {
                seen = Some(pair);
                true
            });
        });
        // A draw that no bytes are left for gets its simplest value.
        assert_eq!(seen, Some((number, 0)), "{bytes:?}");
    }
}

#[test]
fn a_crate_replays_what_the_fuzzer_of_its_workspace_has_left() {
    if is_inner_run() {
        return counterspell::any().cases(0).same(naive, fast);
    }
    for (path, bytes, shown) in [
        (
            "corpus/fuzz.checks.fuzzing.fast/a.ron",
            &b"[107, 101, 121]"[..],
            "stored in",
        ),
        ("fuzz/artifacts/target/crash-1", KEY, "saved as"),
    ] {
        let workspace = Crate::new();
        for manifest in ["Cargo.toml", "fuzz/Cargo.toml", "crates/one/Cargo.toml"] {
            workspace.write(manifest, "");
        }
        workspace.write(path, bytes);
        let member = workspace.corpus().with_file_name("crates/one");
        let (_, text) =
            workspace.run_this_test(&[("CARGO_MANIFEST_DIR", member.to_str().unwrap())]);
        assert_has(&text, &[path, shown]);
    }
}
