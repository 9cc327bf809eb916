/* What pow shares with exp and log. */
#ifndef SAMERUN_MATH_EXPONENTIAL_H
#define SAMERUN_MATH_EXPONENTIAL_H

#include "precise.h"

/* log(x / 2^32) in Q55, for x > 0, and the most that it is off by. */
enum {
    LOG_ESTIMATE_ERROR = 13
};
int64_t sr_log_estimate(uint64_t x);

/* e^t rounds to 0 from the first down, and saturates from the last up. */
#define EXP_LOWEST (-23 * SR_FX_ONE)
#define EXP_HIGHEST (22 * SR_FX_ONE)

/* Three ways to round e^t for t between those two, each slower and surer than the last. The first
 * two take t in Q58 and in Q120 with its error in last places, at most 2^40 and 2^58, and return
 * whether they could decide. A result that saturates is above INT64_MAX. */
bool sr_exp_round_quickly(int64_t t, int64_t error, uint64_t *result);
bool sr_exp_round_widely(u128 t, uint64_t error, uint64_t *result);

/* This one always decides: whatever is within 2^-100 of a last place from a tie is that tie. */
uint64_t sr_exp_round_precisely(precise t);

/* e^t as mantissa × 2^(*exponent - 126), within 1 part in 2^106, for t in Q120 and |t| < 24. */
u128 sr_exp_wide(u128 t, int *exponent);

#endif
