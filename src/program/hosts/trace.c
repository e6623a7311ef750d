/* Linked into a traced build. It notes the blocks that run and the numbers that are compared, from the first read of
   the input on. See trace.rs for the format, and assembly.rs for how the program comes to call it. */
#include "common.h"

#include <sys/uio.h>
#include <time.h>

#ifndef COUNTERSPELL_SITES
#define COUNTERSPELL_SITES 1
#endif

/* A site's later hits are only counted, so that one long loop leaves room for what follows it. */
enum { HITS_OF_A_SITE = 256, MOST_HITS = 1 << 16, MOST_COMPARISONS = 1 << 14 };

struct Comparison {
    int64_t site, left, right;
};

struct Events {
    uint32_t hits[MOST_HITS];
    struct Comparison comparisons[MOST_COMPARISONS];
    uint32_t counts[2 * COUNTERSPELL_SITES];
};

static uint32_t counts[COUNTERSPELL_SITES];
static struct Events* events;
static uint32_t hits, comparisons, most_hits, most_comparisons;
static int trace_file = -1;

EXPORTED void counterspell_begin_trace(void) {
    const char* setting = getenv("COUNTERSPELL_TRACE");
    void* area = mmap(NULL, sizeof *events, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    uint32_t site;
    if (!setting || area == MAP_FAILED) return;
    trace_file = atoi(setting);
    events = (struct Events*)area;
    most_hits = MOST_HITS;
    most_comparisons = MOST_COMPARISONS;
    /* What came before the input is the same in every run. It only matters that it ran. */
    for (site = 0; site < COUNTERSPELL_SITES; site++) counts[site] = counts[site] > 0;
}

EXPORTED void counterspell_end_trace(void) {
    uint32_t site, lengths[3], counted = 0;
    struct iovec parts[4];
    if (!events) counterspell_begin_trace();
    if (!events) return;
    for (site = 0; site < COUNTERSPELL_SITES; site++) {
        if (!counts[site]) continue;
        events->counts[counted++] = site;
        events->counts[counted++] = counts[site];
    }
    parts[0].iov_base = lengths;
    parts[0].iov_len = sizeof lengths;
    parts[1].iov_base = events->hits;
    parts[1].iov_len = lengths[0] = hits * sizeof events->hits[0];
    parts[2].iov_base = events->comparisons;
    parts[2].iov_len = lengths[1] = comparisons * sizeof events->comparisons[0];
    parts[3].iov_base = events->counts;
    parts[3].iov_len = lengths[2] = counted * sizeof events->counts[0];
    CALL(writev, trace_file, parts, 4);
}

EXPORTED void counterspell_hit(uint32_t site) {
    if (++counts[site] <= HITS_OF_A_SITE && hits < most_hits) events->hits[hits++] = site;
}

static inline void compare(int64_t left, int64_t right, uint32_t site) {
    if (++counts[site] <= HITS_OF_A_SITE && comparisons < most_comparisons) {
        struct Comparison* comparison = &events->comparisons[comparisons++];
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
    return (unsigned)((uint64_t)next_micros() * 0x9e3779b97f4a7c15u >> 32);
}
