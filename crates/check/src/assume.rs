//! Discards a case from inside the function that is checked.

use std::cell::Cell;
use std::panic::Location;

use crate::base::is_catching;

thread_local! {
    /// It is noted here as well as in the panic, since the user's code may catch that.
    static BROKEN: Cell<Option<&'static Location<'static>>> = const { Cell::new(None) };
}

/// Discards the current input unless `condition` holds. A discarded input does not count as a case.
///
/// ```
/// counterspell_check::same!(
///     |a: u8, b: u8| {
///         counterspell_check::assume(b != 0);
///         a - a / b * b
///     },
///     |a, b| a % b,
/// );
/// ```
///
/// # Panics
/// If `condition` is false and no check is running on this thread.
#[track_caller]
pub fn assume(condition: bool) {
    if condition {
        return;
    }
    assert!(
        is_catching(),
        "`assume` got false, and no check is running on this thread"
    );
    BROKEN.set(Some(Location::caller()));
    std::panic::resume_unwind(Box::new("`assume` got false"))
}

/// Why the input is discarded, if `assume` has got false since the last call.
#[inline]
pub fn take_discard() -> Option<String> {
    let place = BROKEN.take()?;
    Some(format!("the assumption at {place} does not hold"))
}
