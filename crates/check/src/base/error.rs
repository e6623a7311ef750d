//! Why a job could not be done.

use std::fmt::{self, Display};
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;

type Cause = dyn std::error::Error + Send + Sync;

/// The job could not be done. Never the subject's fault.
///
/// Its message is complete by itself. Two errors are equal if their messages are, whatever their sources.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// It is only ever read, so a panic cannot leave it half changed.
    source: Option<Arc<AssertUnwindSafe<Box<Cause>>>>,
}

/// The causes that some caller can do something about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The user asked to stop, so the work that failed says nothing.
    Interrupted,
    /// The reference broke a limit on time or memory. It may still be right on smaller cases.
    TooSlow,
    /// The checker fails on this input even with the right answer, so no output for it can be judged.
    Unjudged,
    /// The checker fails on one output, though not on the right answer.
    CheckerFailed,
    Other,
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.message) == (other.kind, &other.message)
    }
}

impl Eq for Error {}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&*self.source.as_ref()?.0)
    }
}

impl Error {
    /// An error whose message names the cause.
    pub fn new(cause: impl Display) -> Self {
        Self::of_kind(ErrorKind::Other, cause)
    }

    /// The same error, with what [`source`](std::error::Error::source) is to give.
    pub fn with_source(self, source: impl Into<Box<Cause>>) -> Self {
        Self {
            source: Some(Arc::new(AssertUnwindSafe(source.into()))),
            ..self
        }
    }

    #[doc(hidden)]
    pub fn of_kind(kind: ErrorKind, cause: impl Display) -> Self {
        Self {
            kind,
            message: cause.to_string(),
            source: None,
        }
    }

    #[doc(hidden)]
    pub fn io(action: &str, path: &Path, cause: impl Into<Box<Cause>>) -> Self {
        let cause = cause.into();
        Self::new(format!("cannot {action} {}: {cause}", path.display())).with_source(cause)
    }

    #[doc(hidden)]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

#[test]
fn a_failure_to_read_has_the_system_error_as_its_source() {
    use std::io;

    let error = Error::io(
        "read",
        "a.in".as_ref(),
        io::Error::from(io::ErrorKind::NotFound),
    );
    let source = std::error::Error::source(&error).and_then(|source| source.downcast_ref());
    assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::NotFound));
    assert_eq!(error.to_string(), "cannot read a.in: entity not found");
}
