/* Angles as fractions of a turn, where reducing them is the overflow of an integer. */
#ifndef SAMERUN_MATH_TURNS_H
#define SAMERUN_MATH_TURNS_H

#include "tables/turns.h"
#include "wide.h"

#define QUARTER_TURN (UINT64_C(1) << 62)

/* The angle over 2π, modulo 1, in Q64. For any angle it is within 3.25 places: 3 from the product
 * and 1/4 from the constant. */
static inline uint64_t turns_of(sr_fx angle) {
    return (uint64_t)angle * TURNS_WHOLE_Q0 + (uint64_t)high_product(angle, TURNS_REST_Q64);
}

/* The distance to the nearest half turn, in quarter turns and Q64. It is within 14 places if
 * `turns` is within 3.25. */
static inline uint64_t folded(uint64_t turns) {
    return turns << 2 ^ (uint64_t)((int64_t)(turns << 1) >> 63);
}

#endif
