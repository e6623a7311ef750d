//! Keeps an edited program from writing outside its own folder. An edit may turn on code that its author never runs.

use std::io;
use std::path::Path;
use std::process::{Child, Command};

/// Starts `command`, which may then write only below `folder`, and to devices.
pub fn spawn(command: &mut Command, folder: &Path) -> io::Result<Child> {
    // The restriction holds for a thread and for what that starts, and cannot be lifted. So it gets a thread of its own.
    on_another_thread(|| {
        restrict(folder);
        command.spawn()
    })
}

/// Whether this system can do that.
pub fn is_supported() -> bool {
    on_another_thread(|| restrict(&std::env::temp_dir()))
}

fn on_another_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    super::sync::both(work, || ()).0
}

#[cfg(target_os = "linux")]
fn restrict(folder: &Path) -> bool {
    use landlock::{
        ABI, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, path_beneath_rules,
    };

    let writing = AccessFs::from_write(ABI::V3);
    let ruleset = Ruleset::default()
        .handle_access(writing)
        .and_then(Ruleset::create);
    let allowed = path_beneath_rules([folder, "/dev".as_ref()], writing);
    let status = ruleset.and_then(|own| own.add_rules(allowed)?.restrict_self());
    status.is_ok_and(|status| status.ruleset != RulesetStatus::NotEnforced)
}

#[cfg(not(target_os = "linux"))]
fn restrict(_: &Path) -> bool {
    false
}
