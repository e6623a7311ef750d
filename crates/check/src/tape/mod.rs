//! Typed, labelled choices: drawing them, recording them and shrinking them. Depends on nothing else in the crate.
//!
//! A generator asks a [`Recorder`] for each value, and the recorder writes the request and its answer on a tape. To
//! shrink a case, the tape is edited and the generator runs again with its answers taken from the edited tape. So every
//! shrunk case is one that the generator could have made, whatever the edit was.

mod bias;
mod characters;
mod entropy;
mod entry;
mod flatten;
mod floats;
mod fuzzer;
mod mutate;
mod recorder;
mod replay;
mod shrink;
mod typed;

pub use bias::{Bias, Limits, length_in};
pub use entropy::{Entropy, Snapshot};
pub use entry::{Draw, Entry, Kind, Label, UNBOUNDED, fingerprint, item_bounds};
pub use flatten::values_behind;
pub use mutate::{Compared, mutate, mutate_tree, write_operand};
pub use recorder::{Recorder, Source};
pub use shrink::{Test, bisect, shrink};
pub use typed::draw_value;
