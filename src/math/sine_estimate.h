/* A first estimate of the sine, which rounds all but 1 angle in 200. Its table covers a whole turn,
 * so no angle is folded and no sign restored. */
#ifndef SAMERUN_MATH_SINE_ESTIMATE_H
#define SAMERUN_MATH_SINE_ESTIMATE_H

#include "estimate.h"

/* As a piece, with a term less. */
typedef struct cubic {
    int64_t c0, c1;
    int32_t c2, c3;
} cubic;

#include "tables/sine_estimate.h"

/* The sine of so many turns, from Q64 to Q46. The high product loses under 3 places, the other two
 * under 1.1 and rounding the coefficients under 1, with the error of `turns`. */
static inline int64_t quick_sine(uint64_t turns) {
    const cubic *p = &sine_cubics[turns >> (62 - PIECE_BITS)];
    int64_t t = (int64_t)(turns << (2 + PIECE_BITS)) ^ INT64_MIN;
    int64_t curve = p->c2 + (p->c3 * (t >> 32) >> 32);
    return p->c0 + high_product(p->c1 + (curve * (t >> 32) >> 32), t);
}

#endif
