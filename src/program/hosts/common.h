/* What the parts that are linked into a C, C++ or Rust program share. They compile as C and as C++. */
#ifndef COUNTERSPELL_COMMON_H
#define COUNTERSPELL_COMMON_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* A program may have a `read` or a `kill` of its own, which the linker would hand to this code too. */
#ifdef __linux__
#include <sys/syscall.h>
#define CALL(name, ...) syscall(SYS_##name, __VA_ARGS__)
#else
#define CALL(name, ...) name(__VA_ARGS__)
#endif

/* Runs before the program's own start-up code. GCC on a Mac takes no priority, and goes by the order of the files. */
#ifdef __APPLE__
#define AT_START(priority) __attribute__((constructor))
#else
#define AT_START(priority) __attribute__((constructor(priority)))
#endif

#ifdef __cplusplus
#define EXPORTED extern "C"
#else
#define EXPORTED
#endif

static __inline__ int64_t cpu_micros(const struct rusage* usage) {
    return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * (int64_t)1000000 + usage->ru_utime.tv_usec +
           usage->ru_stime.tv_usec;
}

#endif
