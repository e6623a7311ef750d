//! The `cargo counterspell` command.

fn main() -> std::process::ExitCode {
    counterspell::cargo_main()
}
