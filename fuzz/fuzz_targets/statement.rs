//! A problem's statement, as a page, Markdown, LaTeX or pasted text.

#![no_main]

use counterspell::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzing::statement_holds(bytes));
