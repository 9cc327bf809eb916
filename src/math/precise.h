/* Signed numbers with 64 bits before the point and 256 after, for the few results that lie too near
 * a tie for 64 bits to round. Microseconds a call; written to be plainly right. */
#ifndef SAMERUN_MATH_PRECISE_H
#define SAMERUN_MATH_PRECISE_H

#include "wide.h"

enum {
    PRECISE_LIMBS = 5,
    PRECISE_FRACTION_BITS = 256
};

/* Two's complement, least significant limb first. Arithmetic wraps. */
typedef struct precise {
    uint64_t limb[PRECISE_LIMBS];
} precise;

/* value / 2^fraction_bits, for fraction_bits in [0, 256]. */
precise sr_precise_make(int64_t value, int fraction_bits);

precise sr_precise_add(precise a, precise b);
precise sr_precise_sub(precise a, precise b);

/* The product, cut towards zero. */
precise sr_precise_mul(precise a, precise b);

static inline bool precise_is_negative(precise x) {
    return x.limb[PRECISE_LIMBS - 1] >> 63 != 0;
}

static inline bool precise_is_less(precise a, precise b) {
    return precise_is_negative(sr_precise_sub(a, b));
}

static inline precise precise_negated(precise x) {
    return sr_precise_sub((precise){{0}}, x);
}

static inline precise precise_abs(precise x) {
    return precise_is_negative(x) ? precise_negated(x) : x;
}

static inline precise precise_of(sr_fx x) {
    return sr_precise_make(x, 32);
}

/* The nearest sr_fx, for |x| < 2^31 that is no tie. */
static inline sr_fx precise_round(precise x) {
    x = sr_precise_add(x, sr_precise_make(1, 33));
    return (sr_fx)(x.limb[4] << 32 | x.limb[3] >> 32);
}

/* The point midway between `below` and the next sr_fx. */
static inline precise precise_tie(sr_fx below) {
    return sr_precise_add(precise_of(below), sr_precise_make(1, 33));
}

/* The nearest sr_fx to the x >= 0 for which x^power × factor = product, where `power` is 1 or 2.
 * x must be no tie, and at most `highest` is returned. */
sr_fx sr_precise_solve(int power, precise factor, precise product, sr_fx highest);

/* sin(angle + quarter_turns × π/2) for |angle| <= 2^31, within 2^-224; within 2^-248 up to π. */
precise sr_precise_sin(precise angle, unsigned quarter_turns);

/* e^x for |x| < 23, within 2^-246 of the greater of 1 and the result. */
precise sr_precise_exp(precise x);

#endif
