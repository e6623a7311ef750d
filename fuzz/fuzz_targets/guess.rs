//! Examples that a description is guessed from, parted by zero bytes.

#![no_main]

use counterspell::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzing::guess_holds(bytes));
