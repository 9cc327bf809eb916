/* How a transcendental function is rounded correctly and fast. A table of polynomials gives an
 * estimate with some 20 bits to spare and a proven error. If all values within that error round
 * alike, that is the result; otherwise precise.h decides.
 *
 * "Qn" is an integer that stands for itself over 2^n, and errors are counted in its last places. */
#ifndef SAMERUN_MATH_ESTIMATE_H
#define SAMERUN_MATH_ESTIMATE_H

#include "wide.h"

enum {
    PIECE_BITS = 8,
    PIECES = 1 << PIECE_BITS
};

/* A polynomial in t, which runs from -1/2 to 1/2 across one 256th of a function on [0, 1). */
typedef struct piece {
    int64_t c0, c1, c2;
    int32_t c3, c4;
} piece;

/* No piece straddles two cache lines. */
#define PIECES_ALIGNED _Alignas(32)

/* A table's function at x, given in Q64.
 *
 * Estrin's scheme, as its products need not wait for each other. Two high products lose under 3
 * places each, `curve` under 1.6 that count a quarter, and rounding the coefficients under 1. A
 * table's stated error includes these 7.4. */
static inline int64_t piece_value(const piece table[PIECES], uint64_t x) {
    const piece *p = &table[x >> (64 - PIECE_BITS)];
    int64_t t = (int64_t)(x << PIECE_BITS) ^ INT64_MIN;
    int64_t square = high_product(t, t);
    int64_t curve = p->c2 + ((p->c3 * (t >> 32) + p->c4 * (square >> 32)) >> 32);
    return p->c0 + high_product(p->c1, t) + high_product(curve, square);
}

/* Rounds an estimate, and returns whether the true value is sure to round the same. Either way
 * *rounded is the highest that it can round to; with an error under half of sr_fx's last place, the
 * only other is the one below. */
static inline bool round_estimate(int64_t estimate, int fraction_bits, int64_t error,
                                  sr_fx *rounded) {
    int spare_bits = fraction_bits - 32;
    int64_t place = INT64_C(1) << spare_bits;
    int64_t highest = estimate + error + (place >> 1);
    *rounded = highest >> spare_bits;
    return (highest & (place - 1)) > 2 * error;
}

#endif
