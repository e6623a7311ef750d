//! Lets a fuzzer's bytes stand in for the search.

use std::cell::RefCell;

thread_local! {
    static FUZZING: RefCell<Option<Fuzzing>> = const { RefCell::new(None) };
}

struct Fuzzing {
    bytes: Vec<u8>,
    has_run: bool,
}

/// Runs each check in `checks` on the one input that `bytes` stand for. This is a whole `cargo fuzz` target:
///
/// ```text
/// fuzz_target!(|bytes: &[u8]| counterspell::fuzz(bytes, || counterspell::same!(naive, fast)));
/// ```
///
/// # Panics
/// On a failure, after shrinking it and storing it where `cargo test` replays it. Also if `checks` checks nothing.
#[track_caller]
pub fn fuzz(bytes: &[u8], checks: impl FnOnce()) {
    /// Ends the fuzzing even if a check panics.
    struct End;
    impl Drop for End {
        fn drop(&mut self) {
            FUZZING.set(None);
        }
    }

    FUZZING.set(Some(Fuzzing {
        bytes: bytes.to_vec(),
        has_run: false,
    }));
    let _end = End;
    checks();
    let has_run =
        FUZZING.with_borrow(|fuzzing| fuzzing.as_ref().is_none_or(|fuzzing| fuzzing.has_run));
    assert!(
        has_run,
        "the closure given to `fuzz` ran no check: call `same`, `steps` or `holds` in it"
    );
}

/// The fuzzer's bytes, if a check that starts now is being fuzzed.
pub fn bytes() -> Option<Vec<u8>> {
    FUZZING.with_borrow_mut(|fuzzing| {
        let fuzzing = fuzzing.as_mut()?;
        fuzzing.has_run = true;
        Some(fuzzing.bytes.clone())
    })
}
