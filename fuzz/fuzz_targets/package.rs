//! The settings files of a judge package.

#![no_main]

use counterspell::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzing::package_holds(bytes));
