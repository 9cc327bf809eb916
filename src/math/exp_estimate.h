/* e^t as a power of two times a mantissa in Q58, from two table entries and a cubic. */
#ifndef SAMERUN_MATH_EXP_ESTIMATE_H
#define SAMERUN_MATH_EXP_ESTIMATE_H

#include "wide.h"

typedef struct whole_power {
    int64_t mantissa;
    int exponent;
} whole_power;

#include "tables/exp_estimate.h"

/* The most that the mantissa is off by, in Q58. In e^rest, the series' missing terms make 7.7
 * places, cutting `rest` short 8.1, and the shifts after that 8.1. A power below e multiplies
 * those; the power itself and the last product add 6.4. */
#define QUICK_ERROR 72

enum {
    QUICK_STEP_BITS = 11,
    QUICK_LOWEST = -23
};

/* e^rest - 1 in Q64, for |rest| <= 2^-12 in Q75. All products fit 64 bits. The square's factor is a
 * little over 1/2, which stands in for most of the fourth power. */
static inline int64_t quick_series(int64_t rest) {
    const int64_t sixth = (SR_FX_ONE + 3) / 6;
    int64_t short_rest = rest >> 32;                              /* Q43 */
    int64_t factor = (short_rest * sixth >> 43) + SR_FX_HALF + 9; /* Q32 */
    int64_t square = short_rest * short_rest >> 31;               /* Q55 */
    return (rest >> 11) + (square * factor >> 23);
}

/* For -23 <= t < 23, given both cut to Q32 and as its low 64 bits in Q75. Its bits are split as
 * they stand into a whole number, 2048ths and a rest, so neither the tables nor the series wait for
 * a reduction. */
static inline int64_t quick_mantissa(sr_fx short_t, uint64_t t_q75, int *exponent) {
    const whole_power *whole = &quick_wholes[(short_t >> 32) - QUICK_LOWEST];
    int64_t step = quick_powers_q60[(uint32_t)short_t >> (32 - QUICK_STEP_BITS)];
    int64_t power = high_product(whole->mantissa, step);
    *exponent = whole->exponent;
    return power + high_product(power, quick_series((int64_t)t_q75 ^ INT64_MIN));
}

#endif
