#include "estimate.h"
#include "exponential.h"

#include "tables/log.h"

/* The most that estimate_log is off by. Cutting `rest` short makes 34 places, cutting its square 16
 * and the factor 18; the series' missing terms 2, and the table and other shifts 4. ln 2 is half a
 * place out, up to 32 times. */
#define LOG_ERROR 90

_Static_assert(LOG_ESTIMATE_ERROR * 8 >= LOG_ERROR + 8, "the error in Q55 must cover that in Q58");

enum {
    LOG_STEP_BITS = 10
};

/* log(1 + rest) in Q58, for |rest| < 2^-10.95 in Q73. All products fit 64 bits. */
static inline int64_t log_series(int64_t rest) {
    const int64_t third = SR_FX_ONE / 3;
    int64_t short_rest = rest >> 31;                                           /* Q42 */
    int64_t square = short_rest * short_rest >> 31;                            /* Q53 */
    int64_t factor = (short_rest * third >> 42) - (square >> 23) - SR_FX_HALF; /* Q32 */
    return (rest >> 15) + (square * factor >> 27);
}

/* In Q58. A short inverse from a table takes the mantissa to 1 + rest, and the 1 overflows away. */
static inline int64_t estimate_log(uint64_t x) {
    int zeros = leading_zeros(x);
    uint64_t mantissa = x << zeros >> 6; /* Q57 */
    size_t step = (size_t)(mantissa >> (57 - LOG_STEP_BITS)) - (1 << LOG_STEP_BITS);
    int64_t rest = (int64_t)(mantissa * log_inverses_q16[step]);
    return (31 - (int64_t)zeros) * LN2_Q58 + log_steps_q58[step] + log_series(rest);
}

int64_t sr_log_estimate(uint64_t x) {
    return estimate_log(x) >> 3;
}

/* `above`, or the value below it: e to the power of the tie between them tells which is nearer. */
NOINLINE static sr_fx settle_log(sr_fx x, sr_fx above) {
    return above - precise_is_less(precise_of(x), sr_precise_exp(precise_tie(above - 1)));
}

HOT sr_fx sr_fx_log(sr_fx x) {
    if (SR_UNLIKELY(x <= 0)) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, x, 0, 0);
        return SR_FX_MIN;
    }
    sr_fx result;
    if (SR_UNLIKELY(!round_estimate(estimate_log((uint64_t)x), 58, LOG_ERROR, &result))) {
        return settle_log(x, result);
    }
    return result;
}
