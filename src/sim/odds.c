#include <samerun/odds.h>

static sr_fx share_returned(sr_odds odds) {
    return SR_FX_ONE - sr_fx_clamp(odds.edge, 0, SR_FX_ONE);
}

static sr_fx cap_of(sr_odds odds) {
    return odds.cap == 0 ? SR_FX_MAX : sr_fx_max(odds.cap, SR_FX_ONE);
}

sr_fx sr_odds_crash_point(sr_odds odds, sr_fx uniform) {
    sr_fx returned = share_returned(odds);
    sr_fx rest = SR_FX_ONE - sr_fx_clamp(uniform, 0, SR_FX_ONE - SR_FX_EPSILON);
    /* The quotient would saturate, which is no fault here and should not be reported as one. */
    if ((returned >> 31) >= rest) {
        return cap_of(odds);
    }
    return sr_fx_min(sr_fx_div(returned, rest), cap_of(odds));
}

sr_fx sr_odds_draw(sr_odds odds, sr_rng *rng) {
    return sr_odds_crash_point(odds, sr_rng_fx(rng));
}

sr_fx sr_odds_goal(sr_odds odds, sr_fx target) {
    return target == 0 ? cap_of(odds) : sr_fx_clamp(target, SR_FX_ONE, cap_of(odds));
}

sr_fx sr_odds_chance(sr_odds odds, sr_fx multiplier) {
    if (multiplier > cap_of(odds)) {
        return 0;
    }
    return sr_fx_div(share_returned(odds), sr_fx_max(multiplier, SR_FX_ONE));
}

int64_t sr_odds_payout(sr_odds odds, sr_fx crash_point, sr_fx target, int64_t stake) {
    sr_fx goal = sr_odds_goal(odds, target);
    return crash_point >= goal ? sr_fx_muldiv(stake, goal, SR_FX_ONE) : 0;
}

sr_fx sr_odds_ceiling(int32_t steps, sr_fx max_step) {
    if (steps <= 1 || max_step <= SR_FX_ONE) {
        return SR_FX_ONE;
    }
    return sr_fx_pow(max_step, sr_fx_from_int(steps - 1));
}

int32_t sr_odds_chain_length(sr_fx multiplier, sr_fx max_step) {
    if (multiplier <= SR_FX_ONE) {
        return 1;
    }
    if (max_step <= SR_FX_ONE) {
        return 0;
    }
    /* Rounding the logarithms puts this a dozen steps off at most; the ceiling itself decides. */
    int64_t estimate = sr_fx_log(multiplier) / sr_fx_log(max_step) + 1;
    int32_t steps = estimate < INT32_MAX ? (int32_t)estimate : INT32_MAX;
    while (sr_odds_ceiling(steps - 1, max_step) >= multiplier) {
        steps--;
    }
    while (sr_odds_ceiling(steps, max_step) < multiplier) {
        if (steps == INT32_MAX) {
            return 0;
        }
        steps++;
    }
    return steps;
}
