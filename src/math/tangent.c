/* At a distance z from a pole, |tan| is cot z: 1/z, which one division gives, less a smooth gap. */
#include "estimate.h"
#include "precise.h"
#include "turns.h"

#include "tables/tangent.h"

/* 2^-13 of a quarter turn. Nearer to a pole, the estimate would not fit Q50. */
#define NEAREST_TO_POLE (UINT64_C(1) << 51)

NOINLINE static sr_fx precise_tangent(sr_fx angle) {
    precise sine = sr_precise_sin(precise_of(angle), 0);
    precise cosine = sr_precise_sin(precise_of(angle), 1);
    bool negative = precise_is_negative(sine) != precise_is_negative(cosine);
    sr_fx magnitude = sr_precise_solve(1, precise_abs(cosine), precise_abs(sine), SR_FX_MAX);
    /* Reaching the largest value is reported as going past it. */
    return saturated(negative, (uint64_t)magnitude + (magnitude == SR_FX_MAX), "sr_fx_tan", angle,
                     0, 0);
}

sr_fx sr_fx_tan(sr_fx angle) {
    uint64_t turns = turns_of(angle);
    uint64_t from_pole = ~folded(turns);
    if (SR_UNLIKELY(from_pole < NEAREST_TO_POLE)) {
        return precise_tangent(angle);
    }
    int64_t guess =
        (int64_t)(approximately(two_over_pi_q114) / 2 / (double)(int64_t)(from_pole >> 1));
    int64_t tolerance = (guess >> 51) + 2;
    int64_t estimate = (int64_t)quotient_from_guess(two_over_pi_q114, from_pole, (uint64_t)guess,
                                                    (uint64_t)tolerance) -
                       (piece_value(cotangent_gap_pieces, from_pole) >> 5);
    /* The distance is within 15 × 2^-64 × π/2, under 2^-9 places of Q50, and the slope is 1 + tan².
     * The three shifts lose a place each. */
    int64_t ceiling = (estimate >> 50) + 1;
    int64_t error = (ceiling * ceiling >> 9) + (COTANGENT_GAP_PIECES_ERROR >> 5) + tolerance + 3;
    sr_fx magnitude;
    if (SR_UNLIKELY(!round_estimate(estimate, 50, error, &magnitude))) {
        return precise_tangent(angle);
    }
    return with_sign(magnitude, (int64_t)(turns << 1) >> 63);
}
