//! Shrinks a failing tape, with no knowledge of what its values mean.
//!
//! Each pass edits the best tape and offers the result to one gate. The gate runs the generator on it, which costs no
//! run of the subject, and goes on only if what comes out is simpler than the best and has not been tried.

mod gate;
mod indices;
mod integers;
mod sequence;
mod structure;
mod values;

use gate::Gate;
pub use gate::Test;
pub use integers::bisect;

use super::entry::Entry;

type Pass = (&'static str, fn(&mut Gate));

/// These cost few runs, and are repeated for as long as the tape gets shorter.
const QUICK: [Pass; 4] = [
    ("hoist", structure::hoist),
    ("delete before an index", indices::delete_before_index),
    ("delete spans", structure::delete_spans),
    ("zero spans", values::zero_spans),
];

const USUAL: [Pass; 7] = [
    ("lower equal values", values::lower_equal_values),
    ("delete items", structure::delete_items),
    ("join lists", structure::join_lists),
    ("lower together", values::lower_together),
    ("lower values", values::lower_each),
    ("sort items", structure::sort_items),
    ("move amounts", values::move_amounts),
];

/// These run only when the others are stuck, and only until one of them helps.
const THOROUGH: [Pass; 3] = [
    ("delete and adjust", structure::delete_and_adjust),
    ("delete pairs", structure::delete_pairs),
    ("other values", values::other_values),
];

/// The last case for which `test.fails` said yes is the simplest that was found.
/// Returns whether the passes ran out of ideas before the budget ran out.
pub fn shrink(tape: Vec<Entry>, test: &mut dyn Test) -> bool {
    let gate = &mut Gate::new(tape, test);
    while !gate.is_spent() {
        let length = gate.best.len();
        let mut helped = false;
        for pass in QUICK {
            helped |= gate.run(pass);
        }
        if gate.best.len() < length {
            continue;
        }
        for pass in USUAL {
            helped |= gate.run(pass);
        }
        if !helped && !THOROUGH.into_iter().any(|pass| gate.run(pass)) {
            break;
        }
    }
    !gate.is_spent()
}
