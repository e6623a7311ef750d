//! The child's side of `child.rs`: it runs the inputs that it is sent, and gives up on a call that takes too much.

use std::io::BufReader;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{env, panic, process, thread};

use rustix::time::{ClockId, clock_gettime};

use super::limits::{MOST_MEMORY, TICK, resident_memory};
use super::messages::{Reply, SERVES, receive, send};
use crate::base::{Error, catch_panic};
use crate::check::fault::{Outcome, Symptom};
use crate::check::runner::Request;
use crate::check::trial::Announce;

/// The turn of the check that this process was started to serve, if it was started for `test`.
pub fn served_turn(test: &str) -> Option<usize> {
    env::var(SERVES)
        .ok()?
        .strip_suffix(test)?
        .strip_suffix(' ')?
        .parse()
        .ok()
}

fn cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime)
        .try_into()
        .unwrap_or_default()
}

/// The call that the child is running.
struct Call {
    limit: Duration,
    cpu_at_start: Duration,
    waited: Duration,
    /// Measured only once the call has lasted a tick, as most do not.
    memory_at_start: Option<u64>,
}

impl Call {
    fn tick(&mut self) -> Option<Symptom> {
        self.waited += TICK;
        let memory = resident_memory();
        if memory > *self.memory_at_start.get_or_insert(memory) + MOST_MEMORY {
            return Some(Symptom::OutOfMemory);
        }
        // Time is CPU time, as a busy machine is not the function's fault. But a deadlock uses none.
        let used = cpu_time().saturating_sub(self.cpu_at_start);
        let is_blocked = self.waited > 2 * self.limit && used < self.waited / 50;
        (used > self.limit || is_blocked).then_some(Symptom::Hung(self.limit.as_millis() as u64))
    }
}

/// Runs the inputs that the parent sends, and ends the process when there are no more.
pub fn serve(
    run: &mut dyn FnMut(Request, Announce) -> Result<Outcome, Error>,
) -> Result<(), Error> {
    let socket = Arc::new(UnixStream::from(
        std::io::stdin()
            .as_fd()
            .try_clone_to_owned()
            .map_err(Error::new)?,
    ));
    let mut requests = BufReader::new(socket.try_clone().map_err(Error::new)?);
    // A panic that cannot unwind aborts, and then its message is all that tells why.
    let _ = catch_panic(|| ());
    let quiet = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        eprintln!("{info}");
        quiet(info);
    }));

    let running: Arc<Mutex<Option<Call>>> = Arc::default();
    let (watched, channel) = (running.clone(), socket.clone());
    thread::spawn(move || {
        loop {
            thread::sleep(TICK);
            let mut call = watched.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(symptom) = call.as_mut().and_then(Call::tick) {
                send(&channel, &Reply::Stuck(symptom));
                process::exit(1);
            }
        }
    });
    let set = |call| *running.lock().unwrap_or_else(PoisonError::into_inner) = call;

    send(&socket, &Reply::Ready);
    while let Some((request, limit)) = receive(&mut requests) {
        let started = cpu_time();
        let outcome = run(request, &mut |side| {
            set(None);
            send(&socket, &Reply::Calling(side));
            set(Some(Call {
                limit,
                cpu_at_start: cpu_time(),
                waited: Duration::ZERO,
                memory_at_start: None,
            }));
        });
        set(None);
        let reply = match outcome {
            Ok(outcome) => Reply::Done(outcome, cpu_time().saturating_sub(started)),
            Err(error) => Reply::Refused(error.to_string()),
        };
        send(&socket, &reply);
    }
    process::exit(0)
}
