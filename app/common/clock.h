/* The time, for waits and durations. */
#ifndef APP_COMMON_CLOCK_H
#define APP_COMMON_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Microseconds on a clock that only goes forward. */
static inline int64_t monotonic_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

#endif
