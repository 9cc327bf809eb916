/* e^t as a power of two times a mantissa in Q58, from one table entry and a cubic. */
#ifndef SAMERUN_MATH_EXP_ESTIMATE_H
#define SAMERUN_MATH_EXP_ESTIMATE_H

#include "wide.h"

#include "tables/exp_estimate.h"

/* The most that the mantissa is off by, in Q58. In e^rest, the series' missing terms make 10
 * places, cutting `rest` short 5.6, the shifts after that 4.1 and the reduction 0.3. A power
 * below 2 doubles those; the power itself and the last product add 3.5. */
#define QUICK_ERROR 44

enum {
    QUICK_STEP_BITS = 11
};

/* e^rest - 1 in Q64, for |rest| < 2^-12.5 in Q75. All products fit 64 bits. */
static inline int64_t quick_series(int64_t rest) {
    const int64_t sixth = (SR_FX_ONE + 3) / 6;
    int64_t short_rest = rest >> 32;                           /* Q43 */
    int64_t factor = (short_rest * -sixth >> 43) - SR_FX_HALF; /* Q32, negated */
    int64_t square = short_rest * short_rest >> 30;            /* Q56 */
    return (rest >> 11) - (square * factor >> 24);
}

/* For |t| <= 23, given both cut to Q32 and as its low 64 bits in Q75. It is split into
 * steps × ln 2 / 2048 + rest. */
static inline int64_t quick_mantissa(sr_fx short_t, uint64_t t_q75, int *exponent) {
    const sr_fx half_step = SR_FX_LN2 >> (QUICK_STEP_BITS + 1);
    int64_t steps = (short_t + half_step) * QUICK_STEPS_A_UNIT_Q13 >> 45;
    int64_t rest = (int64_t)(t_q75 - (uint64_t)steps * (uint64_t)QUICK_STEP_Q75);
    int64_t power = quick_powers_q58[steps & ((1 << QUICK_STEP_BITS) - 1)];
    *exponent = (int)(steps >> QUICK_STEP_BITS);
    return power + high_product(power, quick_series(rest));
}

#endif
