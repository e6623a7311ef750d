//! A corpus record.

#![no_main]

use counterspell::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzing::record_holds(bytes));
