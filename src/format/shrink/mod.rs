//! Shrink passes. Each edits a draft freely, and refitting makes it an input again.
//!
//! A fault may need a large input, and then each run is dear. So sizes are bisected before anything else is tried.

mod contract;
mod cut;
mod site;
mod sizes;
mod values;

use super::case::Case;
use super::description::Description;
use crate::model::Shrinker;
use site::Site;

pub fn simplify(description: &Description, shrinker: &mut Shrinker<Case>) {
    let pass = |shrinker: &mut Shrinker<Case>, name, edits: fn(&mut Site)| {
        shrinker.pass(name, |shrinker| {
            Site::visit_all(description, shrinker, edits)
        });
    };
    pass(shrinker, "bisect sizes", sizes::bisect);
    pass(shrinker, "cut sizes", sizes::cut);
    if shrinker.0.counts_values() {
        pass(shrinker, "lower values", values::lower);
        pass(shrinker, "move amounts", values::move_amounts);
    }
}

/// For a validator, which may keep up a sum that the description does not know of.
pub fn join_values(description: &Description, shrinker: &mut Shrinker<Case>) {
    shrinker.pass("join values", |shrinker| {
        Site::visit_all(description, shrinker, sizes::join)
    });
}
