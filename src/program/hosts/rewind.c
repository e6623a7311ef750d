/* Linked into a static program on Linux. It runs a batch of cases in one process, and rewinds that between them.
   See batch.rs for the protocol.

   A fork costs far more than a small case does, since every page is mapped, faulted in and freed again. A rewind only
   copies back the few pages that a case wrote to.

   1. The program runs as usual until it first reads standard input. Whatever it has done so far, such as filling a
      table of primes, is the same for every case. That process stops there for good, and is the snapshot.
   2. It forks a worker, which resumes at the read once for each case, and reads that from memory. `_exit` comes back here.
   3. The kernel's page map says which pages the worker no longer shares with the snapshot. Those are copied back from
      the snapshot. The map is read again only after a run that had a page fault.
   4. A seccomp filter ends the worker at any system call whose effect would outlast a rewind: a thread, a signal
      handler, a file, a mapping. The snapshot then forks a new worker, and the caller runs that case another way.

   The linker's `--wrap` sends `read`, `write` and `_exit` here. */
#include "common.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <ucontext.h>

#ifdef COUNTERSPELL_TRACED
EXPORTED void counterspell_begin_trace(void);
EXPORTED void counterspell_end_trace(void);
#else
#define counterspell_begin_trace()
#define counterspell_end_trace()
#endif

enum { MOST_SPANS = 4096, MOST_DIRTY = 64 << 20, STACK_ROOM = 4 << 20, WATCHED_FILES = 64 };
enum { ANSWERED = 0, DIED = 1 };

struct Case {
    int64_t start, length, code, micros, kilobytes, output_end, errors_end;
};

struct Batch {
    int64_t count, allowed_micros, done;
    /* The fewest bytes that any run has dirtied. It is here because it must outlast a worker. */
    int64_t least_dirty;
    struct Case cases[1];
};

struct Span {
    char* start;
    size_t length;
};

struct Spans {
    size_t count;
    struct Span all[MOST_SPANS];
};

/* It is mapped after the writable memory has been listed, so a rewind leaves it alone. */
struct Rewinder {
    ucontext_t in_program, in_rewinder;
    struct Batch* batch;
    struct Spans writable, dirty;
    char* stack_bottom;
    size_t page, dirty_bytes;
    long snapshot_memory, page_map;
    const char *unread, *input_end;
    int exit_code;
    int64_t timer_set_at;
    /* A program may flush at every line, so its output is gathered here. */
    size_t output_length;
    char output[1 << 16];
    uint64_t entries[8192];
    char own_stack[1 << 16];
    char saved[MOST_DIRTY];
};

static struct Rewinder* rewinder;
static int requests = -1, replies, batch_file, has_read;
static uint64_t files_at_start;

__attribute__((noreturn)) static void leave(int code) {
    for (;;) CALL(exit_group, code);
}

static long open_to_read(const char* path) { return CALL(openat, AT_FDCWD, path, O_RDONLY); }

static uint64_t open_files(void) {
    uint64_t files = 0;
    int file;
    for (file = 0; file < WATCHED_FILES; file++) files |= (uint64_t)(CALL(fcntl, file, F_GETFD) >= 0) << file;
    return files;
}

AT_START(101) static void counterspell_read_setting(void) {
    const char* setting = getenv("COUNTERSPELL_BATCHES");
    if (!setting || sscanf(setting, "%d %d %d", &requests, &replies, &batch_file) != 3) return;
    unsetenv("COUNTERSPELL_BATCHES");
    /* One write to a huge page would make all of it dirty. */
    CALL(prctl, PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
    files_at_start = open_files();
}

/* Whether all that the program has done so far is in its memory. */
static int is_self_contained(void) {
    struct stat threads;
    const int has_one_thread = fstatat(AT_FDCWD, "/proc/self/task", &threads, 0) == 0 && threads.st_nlink == 3;
    return has_one_thread && open_files() == files_at_start && CALL(lseek, 1, 0L, SEEK_CUR) == 0;
}

/* Makes the stack's mapping large enough for most runs. */
__attribute__((noinline)) static void grow_stack(void) {
    volatile char room[STACK_ROOM];
    room[0] = 0;
    (void)room[0];
}

/* Lists the program's writable memory. Fails if another process could see any of it. */
static int list_writable(const char* maps) {
    for (; *maps; maps = strchr(maps, '\n') + 1) {
        unsigned long start, end;
        char rights[5];
        struct Span* span = &rewinder->writable.all[rewinder->writable.count];
        if (sscanf(maps, "%lx-%lx %4s", &start, &end, rights) != 3 || !strchr(maps, '\n')) return 0;
        if (rights[1] != 'w') continue;
        if (rights[3] != 'p' || ++rewinder->writable.count == MOST_SPANS) return 0;
        span->start = (char*)start;
        span->length = end - start;
        if (start <= (uintptr_t)rights && (uintptr_t)rights < end) rewinder->stack_bottom = span->start;
    }
    return 1;
}

static int is_dirty(uint64_t entry) {
    const int is_swapped = entry >> 62 & 1, is_from_file = entry >> 61 & 1, is_unshared = entry >> 56 & 1;
    return is_swapped || (is_unshared && !is_from_file);
}

static int add_dirty(char* page) {
    struct Spans* dirty = &rewinder->dirty;
    struct Span* last = &dirty->all[dirty->count ? dirty->count - 1 : 0];
    if (!dirty->count || last->start + last->length != page) {
        if (dirty->count == MOST_SPANS) return 0;
        last = &dirty->all[dirty->count++];
        last->start = page;
        last->length = 0;
    }
    last->length += rewinder->page;
    rewinder->dirty_bytes += rewinder->page;
    return rewinder->dirty_bytes <= MOST_DIRTY;
}

static int list_dirty(void) {
    const size_t page = rewinder->page, most = sizeof rewinder->entries / sizeof(uint64_t);
    size_t index, i;
    rewinder->dirty.count = rewinder->dirty_bytes = 0;
    for (index = 0; index < rewinder->writable.count; index++) {
        char* at = rewinder->writable.all[index].start;
        size_t left = rewinder->writable.all[index].length / page;
        while (left) {
            const size_t count = left < most ? left : most, bytes = count * sizeof(uint64_t);
            const size_t offset = (uintptr_t)at / page * sizeof(uint64_t);
            if (CALL(pread64, rewinder->page_map, rewinder->entries, bytes, offset) != (long)bytes) return 0;
            for (i = 0; i < count; i++, at += page)
                if (is_dirty(rewinder->entries[i]) && !add_dirty(at)) return 0;
            left -= count;
        }
    }
    /* Every run writes to its stack, so a map with no dirty page cannot be believed. */
    return rewinder->dirty.count > 0;
}

/* Fetches what the dirty pages held in the snapshot. Fails if a new worker is needed, or would be quicker. */
static int save_dirty(void) {
    int64_t* least = &rewinder->batch->least_dirty;
    char* saved = rewinder->saved;
    unsigned char unused;
    size_t index;
    const int stack_grew = CALL(mincore, rewinder->stack_bottom - rewinder->page, rewinder->page, &unused) == 0;
    if (stack_grew || !list_dirty()) return 0;
    if (!*least || (int64_t)rewinder->dirty_bytes < *least) *least = rewinder->dirty_bytes;
    /* After one large case, every small one would pay for its pages. */
    if ((int64_t)rewinder->dirty_bytes > 2 * *least + (512 << 10)) return 0;
    for (index = 0; index < rewinder->dirty.count; index++) {
        const struct Span span = rewinder->dirty.all[index];
        if (CALL(pread64, rewinder->snapshot_memory, saved, span.length, span.start) != (long)span.length) return 0;
        saved += span.length;
    }
    return 1;
}

static void restore_dirty(void) {
    const char* saved = rewinder->saved;
    size_t index;
    for (index = 0; index < rewinder->dirty.count; index++) {
        const struct Span span = rewinder->dirty.all[index];
        memcpy(span.start, saved, span.length);
        saved += span.length;
    }
}

#define RULE(name, action) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, 1), BPF_STMT(BPF_RET | BPF_K, action)
#define ALLOW(name) RULE(name, SECCOMP_RET_ALLOW)
#define PRETEND(name) RULE(name, SECCOMP_RET_ERRNO)

static int forbid_lasting_effects(void) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        ALLOW(read), ALLOW(write), ALLOW(lseek), ALLOW(writev), ALLOW(pread64),
        ALLOW(fstat), ALLOW(newfstatat), ALLOW(statx), ALLOW(rt_sigprocmask), ALLOW(setitimer),
        ALLOW(getrusage), ALLOW(mincore), ALLOW(futex), ALLOW(clock_gettime), ALLOW(gettimeofday), ALLOW(times),
        ALLOW(getrandom), ALLOW(getpid), ALLOW(gettid), ALLOW(sysinfo), ALLOW(exit_group),
        /* Rust's runtime gives up its signal stack on the way out, and the next run needs it. */
        PRETEND(munmap), PRETEND(sigaltstack),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL),
    };
    struct sock_fprog filter;
    filter.len = sizeof rules / sizeof rules[0];
    filter.filter = rules;
    return CALL(prctl, PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
           CALL(seccomp, SECCOMP_SET_MODE_FILTER, (long)SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0;
}

static void flush_output(void) {
    const long length = rewinder->output_length;
    if (length && CALL(write, 1, rewinder->output, length) != length) leave(1);
    rewinder->output_length = 0;
}

/* `usage` is the worker's before the run, and then after it. */
static void run_case(struct Case* run, struct rusage* usage) {
    struct Batch* batch = rewinder->batch;
    const int64_t before = cpu_micros(usage);
    /* The timer is a backstop, so one setting can serve many short runs. */
    if (!rewinder->timer_set_at || before - rewinder->timer_set_at > batch->allowed_micros / 4) {
        struct itimerval limit;
        memset(&limit, 0, sizeof limit);
        limit.it_value.tv_sec = batch->allowed_micros / 1000000;
        limit.it_value.tv_usec = batch->allowed_micros % 1000000;
        if (CALL(setitimer, ITIMER_PROF, &limit, NULL) < 0) leave(1);
        rewinder->timer_set_at = before + 1;
    }
    rewinder->unread = (char*)batch + run->start;
    rewinder->input_end = rewinder->unread + run->length;
    swapcontext(&rewinder->in_rewinder, &rewinder->in_program);
    flush_output();
    CALL(getrusage, RUSAGE_SELF, usage);
    run->code = rewinder->exit_code & 255;
    run->micros = cpu_micros(usage) - before;
    run->kilobytes = usage->ru_maxrss;
    run->output_end = CALL(lseek, 1, 0L, SEEK_CUR);
    run->errors_end = CALL(lseek, 2, 0L, SEEK_CUR);
    batch->done++;
}

static long faults_in(const struct rusage* usage) { return usage->ru_minflt + usage->ru_majflt; }

static void work(void) {
    struct Batch* batch = rewinder->batch;
    struct rusage usage;
    char byte;
    long faults = -1;
    rewinder->page_map = open_to_read("/proc/self/pagemap");
    if (rewinder->page_map < 0 || !forbid_lasting_effects()) leave(1);
    CALL(getrusage, RUSAGE_SELF, &usage);
    do {
        while (batch->done < batch->count) {
            run_case(batch->cases + batch->done, &usage);
            if (faults_in(&usage) != faults) {
                if (!save_dirty()) leave(0);
                CALL(getrusage, RUSAGE_SELF, &usage);
                faults = faults_in(&usage);
            }
            restore_dirty();
        }
        /* The next batch may allow another time. */
        rewinder->timer_set_at = 0;
        byte = ANSWERED;
    } while (CALL(write, replies, &byte, 1L) == 1 && CALL(read, requests, &byte, 1L) == 1);
    leave(1);
}

/* This runs on a stack of its own, so that the program's stays as it was at the read. */
static void keep_a_worker(void) {
    char byte;
    while (CALL(read, requests, &byte, 1L) == 1) {
        int status;
        /* The library's `fork` would change the memory of one side. */
        const long worker = CALL(clone, (long)SIGCHLD, 0L, 0L, 0L, 0L);
        if (worker == 0) work();
        if (worker < 0 || CALL(wait4, worker, &status, 0, NULL) < 0) break;
        byte = status == 0 ? ANSWERED : DIED;
        if (CALL(write, replies, &byte, 1L) != 1) break;
    }
    leave(1);
}

static void prepare(void) {
    char maps[1 << 16];
    long file, length = 0, more;
    void *own, *shared;
    if (!is_self_contained()) leave(1);
    grow_stack();
    file = open_to_read("/proc/self/maps");
    while ((more = CALL(read, file, maps + length, sizeof maps - 1 - length)) > 0) length += more;
    maps[length] = 0;
    own = mmap(NULL, sizeof *rewinder, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    shared = mmap(NULL, CALL(lseek, batch_file, 0L, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, batch_file, 0);
    if (more < 0 || own == MAP_FAILED || shared == MAP_FAILED) leave(1);
    rewinder = (struct Rewinder*)own;
    rewinder->batch = (struct Batch*)shared;
    rewinder->page = sysconf(_SC_PAGESIZE);
    rewinder->snapshot_memory = open_to_read("/proc/self/mem");
    if (rewinder->snapshot_memory < 0 || !list_writable(maps)) leave(1);
    getcontext(&rewinder->in_rewinder);
    rewinder->in_rewinder.uc_stack.ss_sp = rewinder->own_stack;
    rewinder->in_rewinder.uc_stack.ss_size = sizeof rewinder->own_stack;
    makecontext(&rewinder->in_rewinder, keep_a_worker, 0);
}

__attribute__((noinline)) static void before_first_read(void) {
    has_read = 1;
    if (requests >= 0) prepare();
    counterspell_begin_trace();
    if (rewinder) swapcontext(&rewinder->in_program, &rewinder->in_rewinder);
}

EXPORTED ssize_t __wrap_read(int file, void* buffer, size_t length) {
    if (file == 0 && !has_read) before_first_read();
    if (file != 0 || !rewinder) return CALL(read, file, buffer, length);
    if (length > (size_t)(rewinder->input_end - rewinder->unread)) length = rewinder->input_end - rewinder->unread;
    memcpy(buffer, rewinder->unread, length);
    rewinder->unread += length;
    return length;
}

EXPORTED ssize_t __wrap___read(int file, void* buffer, size_t length) { return __wrap_read(file, buffer, length); }

EXPORTED ssize_t __wrap_write(int file, const void* buffer, size_t length) {
    if (file != 1 || !rewinder) return CALL(write, file, buffer, length);
    if (length > sizeof rewinder->output - rewinder->output_length) flush_output();
    if (length > sizeof rewinder->output) return CALL(write, file, buffer, length);
    memcpy(rewinder->output + rewinder->output_length, buffer, length);
    rewinder->output_length += length;
    return length;
}

EXPORTED ssize_t __wrap___write(int file, const void* buffer, size_t length) {
    return __wrap_write(file, buffer, length);
}

EXPORTED ssize_t __wrap_writev(int file, const void* parts, int count) {
    if (rewinder) flush_output();
    return CALL(writev, file, parts, count);
}

EXPORTED void __wrap__exit(int code) {
    counterspell_end_trace();
    if (rewinder) {
        rewinder->exit_code = code;
        setcontext(&rewinder->in_rewinder);
    }
    leave(code);
}

EXPORTED void __wrap__Exit(int code) { __wrap__exit(code); }
