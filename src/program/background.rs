//! A build that nothing needs at once. It starts when it is first asked for, and is given up if nobody waits for it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::sync::lock;
use crate::model::Error;

/// It gets a flag that is set once its result is no longer wanted.
type Work<T> = Box<dyn FnOnce(Arc<AtomicBool>) -> Result<T, Error> + Send>;

pub struct Background<T> {
    work: Mutex<Option<Work<T>>>,
    thread: OnceLock<JoinHandle<()>>,
    is_abandoned: Arc<AtomicBool>,
    result: Arc<OnceLock<Result<T, Error>>>,
}

impl<T: Send + Sync + 'static> Background<T> {
    pub fn new(work: impl FnOnce(Arc<AtomicBool>) -> Result<T, Error> + Send + 'static) -> Self {
        Self {
            work: Mutex::new(Some(Box::new(work))),
            thread: OnceLock::new(),
            is_abandoned: Arc::default(),
            result: Arc::default(),
        }
    }

    /// Starts it, unless it has been started.
    pub fn start(&self) {
        let Some(work) = lock(&self.work).take() else {
            return;
        };
        let (result, is_abandoned) = (self.result.clone(), self.is_abandoned.clone());
        match thread::Builder::new().spawn(move || _ = result.set(work(is_abandoned))) {
            Ok(handle) => _ = self.thread.set(handle),
            Err(cause) => _ = self.result.set(Err(Error::new(cause))),
        }
    }

    /// `None` while it has not ended.
    pub fn result(&self) -> Option<&Result<T, Error>> {
        self.result.get()
    }

    /// `None` if it fails, or `should_stop` says so first.
    pub fn wait(&self, should_stop: &dyn Fn() -> bool) -> Option<&T> {
        while self.result().is_none() && !should_stop() {
            self.start();
            thread::sleep(Duration::from_millis(2));
        }
        self.result()?.as_ref().ok()
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.is_abandoned.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
