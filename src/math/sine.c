#include "precise.h"
#include "sine_estimate.h"
#include "turns.h"

#include "tables/sine.h"

/* The angle's error of 14 × 2^-64 × π/2 adds less than one place of Q55. */
#define SINE_ERROR (SINE_PIECES_ERROR + 1)

NOINLINE static sr_fx sine_with_care(sr_fx angle, unsigned quarter_turns) {
    uint64_t turns = turns_of(angle) + quarter_turns * QUARTER_TURN;
    int64_t estimate = piece_value(sine_pieces, folded(turns));
    sr_fx magnitude;
    if (SR_UNLIKELY(!round_estimate(estimate, 55, SINE_ERROR, &magnitude))) {
        return precise_round(sr_precise_sin(precise_of(angle), quarter_turns));
    }
    return with_sign(magnitude, (int64_t)turns >> 63);
}

static inline sr_fx sine_of(sr_fx angle, unsigned quarter_turns) {
    int64_t estimate = quick_sine(turns_of(angle) + quarter_turns * QUARTER_TURN);
    sr_fx sine;
    if (SR_UNLIKELY(!round_estimate(estimate, 46, QUICK_SINE_ERROR, &sine))) {
        return sine_with_care(angle, quarter_turns);
    }
    return sine;
}

HOT sr_fx sr_fx_sin(sr_fx angle) {
    return sine_of(angle, 0);
}

HOT sr_fx sr_fx_cos(sr_fx angle) {
    return sine_of(angle, 1);
}

void sr_fx_sincos(sr_fx angle, sr_fx *sine, sr_fx *cosine) {
    *sine = sine_of(angle, 0);
    *cosine = sine_of(angle, 1);
}
