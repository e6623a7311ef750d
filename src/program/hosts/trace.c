/* Linked into a traced build. It notes the blocks that run and the numbers that are compared, from the first read of
   the input on. See trace.rs for the format, and assembly.rs for how the program comes to call it. */
#include "common.h"

#include <sys/uio.h>
#include <time.h>

#ifndef COUNTERSPELL_SITES
#define COUNTERSPELL_SITES 1
#endif

/* A run repeats itself a great deal, so only what is new in it is kept. A hash that collides hides one item. */
enum { HASH_BITS = 16, MOST_PATHS = 1 << 13, MOST_COMPARISONS = 1 << 13, OF_A_SITE = 96 };

struct Path {
    uint32_t last, hash;
};

struct Comparison {
    int64_t site, left, right;
};

/* It is mapped apart from the rest, since a rewind need not restore it. */
struct Lists {
    struct Path paths[MOST_PATHS];
    struct Comparison comparisons[MOST_COMPARISONS];
    uint32_t counts[2 * COUNTERSPELL_SITES];
};

uint32_t counts[COUNTERSPELL_SITES] __asm__("counterspell_counts");
static struct Lists* lists;
static uint64_t seen[(1 << HASH_BITS) / 64], last_blocks;
static uint32_t paths, comparisons;
static int trace_file = -1;

static __inline__ uint64_t mix(uint64_t number) { return number * 0x9e3779b97f4a7c15u; }

static __inline__ int is_new(uint64_t hash) {
    uint64_t* word = &seen[hash >> (64 - HASH_BITS + 6)];
    const uint64_t bit = (uint64_t)1 << (hash >> (64 - HASH_BITS) & 63);
    if (*word & bit) return 0;
    *word |= bit;
    return 1;
}

EXPORTED void counterspell_begin_trace(void) {
    const char* setting = getenv("COUNTERSPELL_TRACE");
    void* area = mmap(NULL, sizeof *lists, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    uint32_t site;
    if (!setting || area == MAP_FAILED) return;
    trace_file = atoi(setting);
    lists = (struct Lists*)area;
    /* What came before the input is the same in every run. It only matters that it ran. */
    for (site = 0; site < COUNTERSPELL_SITES; site++) counts[site] = counts[site] > 0;
}

EXPORTED void counterspell_end_trace(void) {
    uint32_t index, lengths[4] = {0, 0, 0, 0}, counted = 0;
    struct iovec parts[4];
    if (!lists) counterspell_begin_trace();
    if (!lists) return;
    for (index = 0; index < COUNTERSPELL_SITES; index++) {
        if (!counts[index]) continue;
        lists->counts[counted++] = index;
        lists->counts[counted++] = counts[index];
    }
    parts[0].iov_base = lengths;
    parts[0].iov_len = sizeof lengths;
    parts[1].iov_base = lists->paths;
    parts[1].iov_len = lengths[1] = paths * sizeof lists->paths[0];
    parts[2].iov_base = lists->comparisons;
    parts[2].iov_len = lengths[2] = comparisons * sizeof lists->comparisons[0];
    parts[3].iov_base = lists->counts;
    parts[3].iov_len = lengths[3] = counted * sizeof lists->counts[0];
    CALL(writev, trace_file, parts, 4);
}

EXPORTED void counterspell_hit(uint32_t site) {
    uint64_t hash;
    counts[site]++;
    if (!lists) return;
    /* Each step moves the earlier blocks up by a byte, so the ninth last has left no trace. */
    last_blocks = last_blocks << 8 ^ mix(site + 1);
    hash = mix(last_blocks ^ last_blocks >> 32);
    if (is_new(hash) && paths < MOST_PATHS) {
        struct Path* path = &lists->paths[paths++];
        path->last = site;
        path->hash = hash >> 32;
    }
}

/* A comparison's site counts the different pairs that it has had. */
static __inline__ void compare(int64_t left, int64_t right, uint32_t site) {
    if (counts[site] >= OF_A_SITE || !lists) return;
    if (is_new(mix(mix(mix(site + 1) ^ left) + right)) && comparisons < MOST_COMPARISONS) {
        struct Comparison* comparison = &lists->comparisons[comparisons++];
        counts[site]++;
        comparison->site = site;
        comparison->left = left;
        comparison->right = right;
    }
}

EXPORTED void counterspell_compare1(int8_t left, int8_t right, uint32_t site) { compare(left, right, site); }
EXPORTED void counterspell_compare2(int16_t left, int16_t right, uint32_t site) { compare(left, right, site); }
EXPORTED void counterspell_compare4(int32_t left, int32_t right, uint32_t site) { compare(left, right, site); }
EXPORTED void counterspell_compare8(int64_t left, int64_t right, uint32_t site) { compare(left, right, site); }

/* A program that seeds itself from the clock must still give the same trace each time. So this clock starts anew in each
   run, and moves on a millisecond whenever it is read. */
static int64_t next_micros(void) {
    static int64_t micros;
    return micros += 1000;
}

EXPORTED int __wrap_clock_gettime(clockid_t clock, struct timespec* now) {
    const int64_t micros = next_micros();
    (void)clock;
    now->tv_sec = micros / 1000000;
    now->tv_nsec = micros % 1000000 * 1000;
    return 0;
}

EXPORTED int __wrap_gettimeofday(struct timeval* now, void* zone) {
    const int64_t micros = next_micros();
    (void)zone;
    now->tv_sec = micros / 1000000;
    now->tv_usec = micros % 1000000;
    return 0;
}

EXPORTED time_t __wrap_time(time_t* now) {
    const time_t seconds = 1 + next_micros() / 1000000;
    if (now) *now = seconds;
    return seconds;
}

EXPORTED clock_t __wrap_clock(void) { return next_micros(); }

/* This is `std::random_device::operator()`. */
EXPORTED unsigned __wrap__ZNSt13random_device9_M_getvalEv(void* device) {
    (void)device;
    return (unsigned)(mix(next_micros()) >> 32);
}
