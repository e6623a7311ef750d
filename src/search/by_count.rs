//! Runs the rounds of a stream on several threads, and reports what one thread would have found.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::runner::Runner;
use super::scan::Scan;
use super::tally::Tally;

/// Hands out rounds in order, and folds their tallies in that order.
#[derive(Default)]
struct Queue<'a> {
    next_turn: u64,
    slots_left: u64,
    folded_turns: u64,
    folded: Tally<'a>,
    /// The tallies of rounds that ended before an earlier one did.
    ahead: BTreeMap<u64, Tally<'a>>,
}

pub fn run<'a>(scan: &Scan<'_, 'a>) -> Tally<'a> {
    let queue = Mutex::new(Queue {
        slots_left: scan.cases.unwrap_or(u64::MAX),
        ..Queue::default()
    });
    let first_end = AtomicU64::new(u64::MAX);
    scan.on_each_thread(|_| work(scan, &queue, &first_end));
    queue
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .folded
}

fn work<'a>(scan: &Scan<'_, 'a>, queue: &Mutex<Queue<'a>>, first_end: &AtomicU64) {
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    loop {
        let (turn, slots) = {
            let mut queue = lock();
            let turn = queue.next_turn;
            if queue.slots_left == 0
                || turn > first_end.load(Ordering::Relaxed)
                || scan.should_stop()
            {
                return;
            }
            let slots = queue
                .slots_left
                .min(scan.stream.round_len(scan.shard.block(turn)));
            queue.slots_left -= slots;
            queue.next_turn += 1;
            (turn, slots)
        };
        let should_stop = || turn > first_end.load(Ordering::Relaxed) || scan.should_stop();
        let reaches = scan.stream.reaches_for_a_round();
        let mut runner = Runner::new(scan, &reaches, &should_stop);
        let visited = scan.stream.visit(
            scan.shard.block(turn),
            slots,
            &reaches,
            &should_stop,
            &mut |lane, supply| runner.run(lane, supply).map(|()| !runner.is_over()),
        );
        visited.unwrap_or_else(|error| runner.give_up(error));
        if runner.tally.end.is_some() {
            first_end.fetch_min(turn, Ordering::Relaxed);
        }
        let queue = &mut *lock();
        queue.ahead.insert(turn, runner.tally);
        while let Some(next) = queue.ahead.remove(&queue.folded_turns) {
            queue.folded.append(next);
            queue.folded_turns += 1;
        }
    }
}
