/* Time for benchmarks. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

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

static inline double wall_seconds(void) {
    return seconds_of(CLOCK_MONOTONIC);
}

#endif
