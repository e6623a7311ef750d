//! Checks of Rust functions, as a user's tests meet them.

mod draws;
#[cfg(unix)]
mod fatal;
mod fuzzing;
mod problems;
mod reports;
mod stored;
mod support;
