//! The scanners that look into a user's source file.

#![no_main]

use counterspell::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzing::source_scans(bytes));
