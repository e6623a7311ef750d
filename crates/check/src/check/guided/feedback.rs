//! What code that is built with LLVM's SanitizerCoverage tells: a counter for each edge, and each comparison's operands.
//!
//! The callbacks get their names only in a build by `cargo counterspell`, since libFuzzer defines the same ones.

#![allow(
    unsafe_code,
    reason = "the compiler's callbacks have fixed names and hand over raw pointers"
)]
#![cfg_attr(not(counterspell_guided), allow(dead_code))]

use std::slice;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use foldhash::HashSet;

use crate::tape::Compared;

const MOST_COMPARISONS: usize = 1024;

static COUNTERS: Mutex<Vec<&'static [AtomicU8]>> = Mutex::new(Vec::new());
static IS_TRACING: AtomicBool = AtomicBool::new(false);
static COMPARISONS: Mutex<Option<HashSet<Compared>>> = Mutex::new(None);

fn for_each_table(mut visit: impl FnMut(usize, &[AtomicU8])) {
    let mut first = 0;
    for table in COUNTERS.lock().iter().flat_map(|tables| tables.iter()) {
        visit(first, table);
        first += table.len();
    }
}

pub fn clear() {
    // SAFETY: The counters may be written through a shared reference. Code on another thread may lose a count.
    for_each_table(|_, table| unsafe { table.as_ptr().cast_mut().write_bytes(0, table.len()) });
}

/// A key is an edge that has been taken since [`clear`], with the power of two of how often.
pub fn for_each_key(mut visit: impl FnMut(u64)) {
    const CHUNK: usize = 32;
    for_each_table(|first, table| {
        for (index, chunk) in table.chunks(CHUNK).enumerate() {
            // SAFETY: The bytes are there. Reading many at once is what makes a case with few edges quick.
            let is_empty = chunk.len() == CHUNK
                && unsafe { chunk.as_ptr().cast::<[u64; 4]>().read_unaligned() } == [0; 4];
            if is_empty {
                continue;
            }
            for (edge, counter) in (first + index * CHUNK..).zip(chunk) {
                if let Some(power) = counter.load(Relaxed).checked_ilog2() {
                    visit((edge as u64) << 3 | u64::from(power));
                }
            }
        }
    });
}

pub fn edge_of(key: u64) -> u64 {
    key >> 3
}

/// Runs `work`, and gives the comparisons of unequal operands that it has made.
pub fn tracing<T>(work: impl FnOnce() -> T) -> (T, Vec<Compared>) {
    // The set must never grow in a callback, which may have been called from inside an allocator.
    let empty = HashSet::with_capacity_and_hasher(MOST_COMPARISONS, Default::default());
    let swap = |set| std::mem::replace(&mut *COMPARISONS.try_lock().ok()?, set);
    swap(Some(empty));
    IS_TRACING.store(true, Relaxed);
    let output = work();
    IS_TRACING.store(false, Relaxed);
    (output, swap(None).into_iter().flatten().collect())
}

#[cold]
fn note(sides: [&[u8]; 2], is_number: bool) {
    // Comparing two entries of the set comes back here, and finds it locked.
    if let Ok(mut set) = COMPARISONS.try_lock()
        && let Some(set) = set.as_mut().filter(|set| set.len() < MOST_COMPARISONS)
        && sides[0] != sides[1]
    {
        set.insert(Compared::new(sides, is_number));
    }
}

#[cfg_attr(counterspell_guided, unsafe(no_mangle))]
unsafe extern "C" fn __sanitizer_cov_8bit_counters_init(start: *mut u8, end: *mut u8) {
    // SAFETY: These are the bounds of a section of the program.
    let table = unsafe { slice::from_raw_parts(start.cast(), end.addr() - start.addr()) };
    // Each module of one binary names the same section.
    if let Ok(mut tables) = COUNTERS.lock()
        && !tables.iter().any(|known| std::ptr::eq(*known, table))
    {
        tables.push(table);
    }
}

macro_rules! comparisons {
    ($($type:ty: $of_variables:ident $with_constant:ident),*) => {$(
        #[cfg_attr(counterspell_guided, unsafe(no_mangle))]
        extern "C" fn $of_variables(a: $type, b: $type) {
            $with_constant(a, b);
            $with_constant(b, a);
        }

        #[cfg_attr(counterspell_guided, unsafe(no_mangle))]
        extern "C" fn $with_constant(constant: $type, variable: $type) {
            if IS_TRACING.load(Relaxed) {
                note([&variable.to_le_bytes(), &constant.to_le_bytes()], true);
            }
        }
    )*};
}

comparisons!(
    u8: __sanitizer_cov_trace_cmp1 __sanitizer_cov_trace_const_cmp1,
    u16: __sanitizer_cov_trace_cmp2 __sanitizer_cov_trace_const_cmp2,
    u32: __sanitizer_cov_trace_cmp4 __sanitizer_cov_trace_const_cmp4,
    u64: __sanitizer_cov_trace_cmp8 __sanitizer_cov_trace_const_cmp8
);

#[cfg_attr(counterspell_guided, unsafe(no_mangle))]
unsafe extern "C" fn __sanitizer_cov_trace_switch(value: u64, table: *const u64) {
    if !IS_TRACING.load(Relaxed) {
        return;
    }
    // SAFETY: The table holds the number of arms, the value's width in bits, and then each arm's constant.
    let (bits, arms) = unsafe {
        (
            *table.add(1),
            slice::from_raw_parts(table.add(2), *table as usize),
        )
    };
    let bytes = bits.div_ceil(8).min(8) as usize;
    for arm in arms {
        note(
            [&value.to_le_bytes()[..bytes], &arm.to_le_bytes()[..bytes]],
            true,
        );
    }
}

/// Slices and strings are compared by the C library, which the linker sends through here.
#[cfg(all(counterspell_guided, target_os = "linux"))]
mod wrapped {
    use super::*;

    macro_rules! wrap {
        ($($wrapper:ident $real:ident),*) => {$(
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $wrapper(a: *const u8, b: *const u8, length: usize) -> i32 {
                unsafe extern "C" {
                    fn $real(a: *const u8, b: *const u8, length: usize) -> i32;
                }
                // SAFETY: The caller has promised that both have `length` bytes.
                unsafe {
                    if IS_TRACING.load(Relaxed) && length > 0 {
                        let (a, b) = (slice::from_raw_parts(a, length), slice::from_raw_parts(b, length));
                        note([a, b], false);
                        note([b, a], false);
                    }
                    $real(a, b, length)
                }
            }
        )*};
    }

    wrap!(__wrap_bcmp __real_bcmp, __wrap_memcmp __real_memcmp);
}
