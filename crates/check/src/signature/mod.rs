//! What the macro `same!` expands to.
//!
//! A function cannot take "any function of up to four arguments" without costing closures their inferred types, and it
//! cannot treat `[T; N]` or `io::Result<T>` otherwise than any `T`. A macro can do both: it sees the concrete types, and
//! of several methods with one name the compiler takes the first that fits. Every list of arguments is padded to four
//! with `()`, so that only `arity.rs` knows how many there are.

mod arity;
mod forms;
mod macros;
mod modes;
mod outputs;

pub use arity::*;
pub use forms::*;
pub use modes::*;
pub use outputs::*;

/// The traits whose methods the expansion calls. They have no names, so that they hide none of the user's.
pub mod methods {
    pub use super::forms::PlainForm as _;
    pub use super::modes::ByValue as _;
    pub use super::outputs::{
        Backward as _, ByDebug as _, ByDisplay as _, ByEquality as _, ByKind as _, Forward as _,
        Incomparable as _, Whole as _,
    };
}
