/* Integer arithmetic that the simulation parts share. */
#ifndef SAMERUN_SIM_INTEGER_H
#define SAMERUN_SIM_INTEGER_H

#include <samerun/collider.h>

static inline int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t held_within(int64_t x, int64_t low, int64_t high) {
    return greater(lesser(x, high), low);
}

/* The divisor must be positive. */
static inline int64_t floor_div(int64_t x, int64_t divisor) {
    return x / divisor - (x % divisor < 0);
}

/* The least box that holds both points. */
static inline sr_box box_between(sr_vec a, sr_vec b) {
    return (sr_box){{lesser(a.x, b.x), lesser(a.y, b.y)}, {greater(a.x, b.x), greater(a.y, b.y)}};
}

/* The sum modulo 2^32, where C's own would be undefined. */
static inline int32_t wrapping_add(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

#endif
