//! The request to stop, raised by Ctrl-C and polled by every long loop.

use std::sync::atomic::{AtomicBool, Ordering};

use counterspell_check::internal::{Error, ErrorKind};

static RAISED: AtomicBool = AtomicBool::new(false);

pub fn raise() {
    RAISED.store(true, Ordering::Relaxed);
}

pub fn is_raised() -> bool {
    RAISED.load(Ordering::Relaxed)
}

/// For work that has no partial result worth keeping.
pub fn check() -> Result<(), Error> {
    if is_raised() {
        Err(Error::of_kind(ErrorKind::Interrupted, "interrupted"))
    } else {
        Ok(())
    }
}
