//! Edits of a tape that make a nearby case. Whatever the edit, the generator then makes a legal case of it.

mod flat;
mod operands;
mod tree;

pub use flat::mutate;
pub use operands::{Compared, write_operand};
pub use tree::mutate_tree;
