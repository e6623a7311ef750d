//! The `counterspell` command.

fn main() -> std::process::ExitCode {
    counterspell::main()
}
