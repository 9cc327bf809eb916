/* The time, for waits and durations. */
#ifndef APP_COMMON_CLOCK_H
#define APP_COMMON_CLOCK_H

#include <stdint.h>
#include <time.h>

#define MS_PER_SECOND INT64_C(1000)
#define US_PER_MS INT64_C(1000)
#define US_PER_SECOND (MS_PER_SECOND * US_PER_MS)

/* Microseconds on a clock that only goes forward. */
static inline int64_t monotonic_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * US_PER_SECOND + now.tv_nsec / 1000;
}

/* Unix time. Unlike the other, it goes on while the machine sleeps. */
static inline int64_t wall_clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * MS_PER_SECOND + now.tv_nsec / 1000000;
}

#endif
