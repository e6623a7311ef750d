//! The tolerant reader, with both built-in problems.

#![no_main]

use counterspell::{Blizzard, Firestorm, fuzzing};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzzing::input_round_trips(&Blizzard, bytes);
    fuzzing::input_round_trips(&Firestorm, bytes);
});
