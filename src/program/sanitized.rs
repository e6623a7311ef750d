//! Builds C and C++ with the sanitizers.

use std::ffi::OsString;
use std::path::Path;

use super::commands::{Builder, Commands, Words, words, write_files};
use super::linked::{self, Hosts};
use super::native;
use super::toolchain::{BuildError, locate};

const CHECKS: [&str; 5] = [
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
/// Blocks from a program's own allocator look invalid to these checks, however rightly it uses them.
const WITHOUT_MEMORY_CHECKS: &str = "-fno-sanitize=address,alignment,object-size,vptr";
/// The file that marks a sanitized build as being without them.
const OWN_ALLOCATOR: &str = "counterspell-own-allocator";

const SETTINGS: &str = "detect_leaks=0:handle_abort=1:print_legend=0:allocator_may_return_null=1";

pub fn build(builder: &Builder) -> Result<Commands, BuildError> {
    let (name, mut checks) = (builder.copy_name(), Words::from(CHECKS.map(OsString::from)));
    let files = linked::files_with(&name, &builder.sources.main.text);
    let built = builder.make(&native::variant(builder, &checks), &files, |folder| {
        let compile = |checks: &Words| native::compile_object(builder, folder, &name, checks);
        compile(&checks)?;
        if has_own_allocator(builder, folder) {
            checks.push(WITHOUT_MEMORY_CHECKS.into());
            write_files(folder, &[(OWN_ALLOCATOR, "")])?;
            compile(&checks)?;
        }
        let link = |hosts, more| {
            linked::link(
                builder,
                folder,
                "program.o",
                hosts,
                [checks.clone(), more].concat(),
            )
        };
        // Not every system takes the first. Without PIE, old ASan runtimes also start under wide address randomization.
        link(Hosts::Fork, words!["-no-pie"])
            .or_else(|_| link(Hosts::Fork, Words::new()))
            .or_else(|_| link(Hosts::None, Words::new()))
    })?;
    let note = "it has an allocator of its own, so AddressSanitizer was left out of the checks";
    let has_own_allocator = built.folder.join(OWN_ALLOCATOR).exists();
    Ok(Commands {
        notes: Vec::from_iter(has_own_allocator.then(|| note.to_owned())),
        environment: vec![("ASAN_OPTIONS", SETTINGS.into())],
        ..linked::commands(built)
    })
}

/// Whether the object file replaces `operator new`, `operator delete`, `malloc` or `free`.
fn has_own_allocator(builder: &Builder, folder: &Path) -> bool {
    let Some(Ok(symbols)) =
        locate("nm").map(|nm| builder.run(&nm, folder, words!["-P", "-g", "program.o"]))
    else {
        return false;
    };
    symbols.lines().any(|line| {
        let mut fields = line.split_whitespace();
        let name = fields.next().unwrap_or_default().trim_start_matches('_');
        // Placement `new` and `delete` come from the standard headers, and allocate nothing.
        let is_placement = name.ends_with("mPv") || name.ends_with("PvS_");
        let is_operator = ["Znw", "Zna", "Zdl", "Zda"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
            && !is_placement;
        (is_operator || ["malloc", "free"].contains(&name))
            && matches!(fields.next(), Some("T" | "W"))
    })
}
