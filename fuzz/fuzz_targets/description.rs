//! A problem.toml, and after a NUL byte an input for it.

#![no_main]

use counterspell::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzing::description_holds(bytes));
