//! The problems. The engine never imports this module.

mod blizzard;
#[cfg(test)]
mod conformance;
#[cfg(feature = "cli")]
pub mod described;
mod firestorm;
mod simd;

pub use blizzard::Blizzard;
pub use firestorm::Firestorm;

use crate::model::{Judging, Package, Sources};

fn built_in_package(
    title: &str,
    statement: &str,
    samples: [&str; 2],
    layout: &str,
    right: Sources,
    wrong: Sources,
) -> Package {
    Package {
        title: title.to_owned(),
        statement: Some(statement.to_owned()),
        // The package formats have no name for MIT or Apache-2.0.
        licence: Some(("permission".to_owned(), "The counterspell authors (MIT OR Apache-2.0)".to_owned())),
        samples: samples.map(str::to_owned).into(),
        layout: layout.to_owned(),
        validator: None,
        judging: Judging::Tokens,
        accepted: vec![right],
        wrong: vec![wrong],
        caveats: Vec::new(),
    }
}
