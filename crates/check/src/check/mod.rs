//! Checks of Rust functions: the short API, and what runs, shrinks, stores and reports them.
//!
//! `inputs.rs` and `endings.rs` are the API, and `run.rs` is the place to start reading.

mod adapters;
mod blind;
mod conclude;
mod definition;
mod domain;
mod endings;
mod fault;
mod fuzz;
mod generator;
mod growth;
mod guided;
mod identity;
mod inputs;
#[cfg(isolation)]
mod isolation;
mod judge;
mod memory;
mod placement;
mod printed;
mod replay;
mod report;
mod run;
mod runner;
mod search;
mod settings;
mod storage;
mod store;
mod trial;

pub use adapters::arbitrary;
#[cfg(feature = "proptest")]
pub use adapters::strategy;
pub use endings::{same, steps};
pub use fault::Symptom;
pub use fuzz::fuzz;
pub use guided::{Event, GUIDED, Orders};
pub use identity::tests_of;
pub use inputs::{Example, Inputs, any, inputs};
pub use memory::{ExclusiveCopy, SharedCopy, is_placed};
pub use placement::Place;
pub use settings::corpus_root;
pub use storage::{AsChoices, AsValue, Codec, Storage, from_ron, to_ron};
pub use store::Stored;
pub use trial::{Holds, Step, Trial, difference};
