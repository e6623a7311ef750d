//! Firestorm's optimized solvers against its reference.

#![no_main]

use counterspell::{Firestorm, fuzzing};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzing::solvers_agree(&Firestorm, bytes));
