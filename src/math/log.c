#include "estimate.h"
#include "exponential.h"

#include "tables/log.h"

/* Up to 32 times the constant's half a place of Q58 makes 2 of Q55, and its shift loses 1. */
_Static_assert(LOG_ESTIMATE_ERROR >= LOG_PIECES_ERROR + 3,
               "the stated error must cover the table's");

static inline int64_t estimate_log(uint64_t x) {
    int zeros = leading_zeros(x);
    return ((31 - zeros) * LN2_Q58 >> 3) + piece_value(log_pieces, x << zeros << 1);
}

int64_t sr_log_estimate(uint64_t x) {
    return estimate_log(x);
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
    if (SR_UNLIKELY(!round_estimate(estimate_log((uint64_t)x), 55, LOG_ESTIMATE_ERROR, &result))) {
        return settle_log(x, result);
    }
    return result;
}
