//! Stored cases. `docs/reference/corpus.md` describes the files.
//!
//! Every file is named after its content and never changed, so corpora merge by copying.

mod entries;
mod listing;
mod record;
mod remove;
mod save;

pub use entries::{Corpus, Entry};
pub use record::Record;
pub use remove::{check_removable, remove};
pub use save::save;
