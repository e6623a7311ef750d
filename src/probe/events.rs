//! Turns a trace into features.
//!
//! Which branches ran says little: a few cases run them all. Most faults need a *combination*, such as an empty stack
//! at the moment that a run of four ends. So a trace also gives the short paths that it took, and roughly which pairs of
//! numbers met at each comparison.
//!
//! Some sites see a new path or pair in nearly every run, and would fill the pool with noise. So each site has only a few
//! marks for those, which share them by a hash. A noisy site soon uses its marks up, and falls silent.

use crate::model::{Features, bucket};
use crate::program::{Comparison, Trace};

/// One run keeps no more compared pairs than this, for trying in its input.
const MOST_OPERANDS: usize = 48;

/// Exact below 8, then by powers of two, and from 128 on by powers of 16.
#[inline(always)]
fn rough(number: i64) -> u64 {
    let size = number.unsigned_abs();
    // Written without branches, which would be mispredicted all the time.
    let power = u64::from((size | 1).ilog2());
    let large = (power + 5).min(power / 4 + 11);
    let size = if size < 8 { size } else { large };
    2 * size + u64::from(number < 0)
}

/// Which of a site's 32 marks a pair has.
#[inline(always)]
fn slot_of(left: i64, right: i64) -> u32 {
    let order = (left.saturating_sub(right).clamp(-2, 2) + 2) as u64;
    let pair = rough(left) << 16 | rough(right) << 8 | order;
    (pair.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 59) as u32
}

/// Adds what a trace shows. `counts` are the trace's, and `program` keeps apart the marks of different programs.
pub fn add_features(trace: &Trace, counts: &[u32], program: u32, features: &mut Features) {
    let Features { marks, traced, .. } = features;
    // A count's mark is odd, as `Traced::is_branch` expects.
    let mark = |site: u32, detail: u32| {
        u64::from(program) << 40 | u64::from(site) << 8 | u64::from(detail)
    };
    for (site, &times) in (0..).zip(counts).filter(|&(_, &times)| times > 0) {
        marks.push(mark(site, 2 * bucket(times as usize) as u32 + 1));
        if times > 1 {
            traced.steps += u64::from(times);
        }
    }
    let mut slots_seen = vec![0u32; counts.len()];
    let mut is_new = |site: u32, slot: u32| {
        let Some(seen) = slots_seen.get_mut(site as usize) else {
            return false;
        };
        let is_new = *seen & 1 << slot == 0;
        *seen |= 1 << slot;
        is_new
    };
    for path in trace.paths() {
        let slot = path.hash >> 27;
        if is_new(path.last, slot) {
            marks.push(mark(path.last, 2 * slot));
        }
    }
    for Comparison { site, left, right } in trace.comparisons() {
        let slot = slot_of(left, right);
        if !is_new(site, slot) {
            continue;
        }
        marks.push(mark(site, 2 * slot));
        // An edit of the input might make the two equal. Small numbers meet by chance often enough.
        if left == right || left.unsigned_abs().max(right.unsigned_abs()) < 8 {
            continue;
        }
        if traced.operands.len() < MOST_OPERANDS {
            traced.operands.push([left, right]);
        } else {
            // The later comparisons of a run must have a chance too.
            traced.operands[(32 * site + slot) as usize % MOST_OPERANDS] = [left, right];
        }
    }
}
