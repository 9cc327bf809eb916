/* Time for benchmarks. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <sys/resource.h>
#include <time.h>

static inline double seconds_of(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Time that this thread has spent on a CPU: other programs disturb it least. */
static inline double cpu_seconds(void) {
    return seconds_of(CLOCK_THREAD_CPUTIME_ID);
}

/* The same, with the child processes that have ended. */
static inline double cpu_seconds_with_children(void) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return cpu_seconds() + (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6;
}

static inline double wall_seconds(void) {
    return seconds_of(CLOCK_MONOTONIC);
}

#endif
