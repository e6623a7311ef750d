//! A tape: from a fuzzer's bytes, from stored choices, or in a steered generator's reply.

#![no_main]

use counterspell::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzzing::tape_holds(bytes);
    fuzzing::reply_holds(bytes);
});
