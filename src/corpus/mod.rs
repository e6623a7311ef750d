//! Stored cases. `docs/corpus.md` describes the files.
//!
//! Every file is named after its content and never changed, so corpora merge by copying.

mod entries;
mod listing;
mod record;
mod save;

pub use entries::Corpus;
pub use record::Record;
pub use save::save;
