//! Reads a problem's statement: a saved page, Markdown, LaTeX or pasted text.
//!
//! `markup.rs` and `latex.rs` make plain text of it, and `sections.rs` cuts that at its headings. The phrases in `en.toml`
//! and `ko.toml` then turn prose into formulas and marks, which `sentence.rs` reads as claims about names. Nothing here
//! knows the input's layout: `format/infer/` matches the names to its fields, and checks each claim against the samples.

mod formula;
mod html;
mod latex;
mod markup;
mod parts;
mod phrases;
mod read;
mod sections;
mod sentence;
mod term;
#[cfg(test)]
mod tests;
mod tokens;

pub use formula::{Claim, Relation};
pub use phrases::Section;
pub use read::{MOST_BYTES, Statement};
pub use sentence::{Hint, Mention, Sentence};
pub use term::{Name, Operator, Term};
