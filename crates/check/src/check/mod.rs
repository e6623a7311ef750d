//! Checks of Rust functions: the short API, and what runs, shrinks, stores and reports them.
//!
//! `inputs.rs` is the API, and `run.rs` is the place to start reading.

mod adapters;
#[cfg(unix)]
mod child;
mod definition;
mod fault;
mod fuzz;
#[cfg(unix)]
mod guard;
mod identity;
mod inputs;
#[cfg(unix)]
mod messages;
mod replay;
mod report;
mod run;
mod runner;
mod search;
#[cfg(unix)]
mod serve;
mod settings;
mod storage;
mod store;

pub use adapters::arbitrary;
#[cfg(feature = "proptest")]
pub use adapters::strategy;
pub use fuzz::fuzz;
pub use inputs::{Inputs, any, inputs, same, steps};
pub use settings::corpus_root;
pub use storage::{AsChoices, AsValue, Codec, Storage, from_ron, to_ron};
pub use store::Stored;
