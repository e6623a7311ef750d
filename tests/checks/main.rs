//! Checks of Rust functions, as a user's tests meet them.

mod draws;
#[cfg(all(unix, not(miri)))]
mod fatal;
mod fuzzing;
mod problems;
mod reports;
mod searching;
mod signatures;
mod stored;
mod support;
