//! Has stable `rustc` add coverage counters and the tracing of comparisons. `counterspell-check` has the callbacks.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use super::session::Session;
use crate::model::Error;

const COVERAGE: [&str; 5] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
    // A short comparison of slices would otherwise be inlined after the tracing is added, and escape it.
    "-Cllvm-args=-max-loads-per-memcmp=0",
];

/// The C library's comparisons that the linker sends through a callback. Apple's linker cannot do that.
const WRAPPED: &[&str] = if cfg!(target_os = "linux") {
    &["bcmp", "memcmp"]
} else {
    &[]
};

fn stubs(session: &Session) -> PathBuf {
    session.folder.join("libstubs.rlib")
}

/// Builds callbacks that do nothing. The linker takes them only for a binary that has no checks, and so no others.
pub fn build_stubs(session: &Session) -> Result<(), Error> {
    let sized = ["1", "2", "4", "8"].into_iter().flat_map(|bytes| {
        [
            format!("trace_cmp{bytes}"),
            format!("trace_const_cmp{bytes}"),
        ]
    });
    let mut source = "#![no_std]\n".to_owned();
    for name in sized.chain(["trace_switch", "8bit_counters_init"].map(String::from)) {
        source += &format!("#[no_mangle] pub extern \"C\" fn __sanitizer_cov_{name}() {{}}\n");
    }
    for name in WRAPPED {
        let signature = "(a: *const u8, b: *const u8, length: usize) -> i32";
        source += &format!(
            "extern \"C\" {{ fn __real_{name}{signature}; }}\n\
             #[no_mangle] pub unsafe extern \"C\" fn __wrap_{name}{signature} {{ __real_{name}(a, b, length) }}\n"
        );
    }
    let path = session.folder.join("stubs.rs");
    std::fs::write(&path, source).map_err(|cause| Error::io("write", &path, cause))?;
    let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--crate-type=rlib", "--edition=2021", "-O", "-o"])
        .args([stubs(session), path])
        .output()
        .map_err(|cause| Error::new(format!("cannot run rustc: {cause}")))?;
    if output.status.success() {
        return Ok(());
    }
    Err(Error::new(format!(
        "rustc does not work: {}",
        String::from_utf8_lossy(&output.stderr)
    )))
}

/// Replaces this process. It returns only if that fails.
pub fn become_rustc(session: &Session, rustc: &OsStr, arguments: &[OsString]) -> Error {
    let value_of = |flag: &str| {
        arguments
            .windows(2)
            .find(|pair| pair[0] == flag)
            .map(|pair| &pair[1])
    };
    let mut command = Command::new(rustc);
    command.args(arguments);
    if let Some(name) = value_of("--crate-name").filter(|_| value_of("--target").is_some()) {
        if name == "counterspell_check" {
            // In one object, its callbacks are linked all together, and none of the stubs is.
            command.args(["--cfg=counterspell_guided", "-Ccodegen-units=1"]);
        } else {
            command.args(COVERAGE);
        }
        // The test profile may ask for less in some packages.
        command.arg("-Copt-level=3");
        command.args(
            WRAPPED
                .iter()
                .map(|name| format!("-Clink-arg=-Wl,--wrap={name}")),
        );
        command.arg(format!("-Clink-arg={}", stubs(session).display()));
    }
    Error::io("run", rustc.as_ref(), command.exec())
}
