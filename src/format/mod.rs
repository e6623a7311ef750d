//! The language that describes an input. One description gives a reader, a generator, a shrinker and a C++ validator.
//!
//! `syntax.rs` says what a description is, and `assemble.rs` how an input is built. Each rule has one file in `rules/`.

mod assemble;
mod case;
mod description;
mod domain;
mod edges;
mod exercise;
mod expr;
mod extent;
mod fields;
mod fit;
mod graph;
pub mod in_place;
mod infer;
mod lexer;
mod lookahead;
mod mutate;
mod names;
mod narrow;
mod parser;
mod pins;
mod reachability;
mod read;
mod record;
mod requirements;
mod rules;
mod shapes;
mod shrink;
mod size;
mod spelling;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod tuples;
mod validator;
mod volume;

pub use case::Case;
pub use description::Description;
pub use exercise::exercise;
pub use extent::{Reach, survey};
pub use infer::{Evidence, Inferred, Shown, infer};
pub use mutate::{grow, mutate};
pub use narrow::{with_bounds, with_rule};
pub use parser::parse;
pub use shrink::{join_values, simplify};
pub use validator::body as validator_body;
