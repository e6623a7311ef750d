//! Names one condition that the source would otherwise spell out in a dozen places.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(isolation, fuzzing, counterspell_guided)");
    // Signals, child processes and guard pages need Unix, and Miri has none of them.
    if env::var_os("CARGO_CFG_UNIX").is_some() && env::var_os("CARGO_CFG_MIRI").is_none() {
        println!("cargo::rustc-cfg=isolation");
    }
}
