//! Errors, messages and files, for both crates.

pub mod atomic;
mod digest;
mod error;
pub mod files;
pub mod message;
mod panic;

pub use digest::digest;
pub use error::{Error, ErrorKind};
pub use panic::{
    Panic, catch_panic, is_catching, stop_catching, take_backtrace, trace_only_caught_panics,
};
