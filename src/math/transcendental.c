/* Each result by bisection on the precise sine and exponential. */
#include "precise.h"
#define P(x) sr_precise_make(x, 32)
#define BISECT(low, high, above)                                                                   \
    sr_fx lo = (low), hi = (high);                                                                 \
    while (lo < hi) {                                                                              \
        sr_fx at = lo + (hi - lo) / 2;                                                             \
        precise m = sr_precise_add(P(at), sr_precise_make(1, 33));                                 \
        if (above) {                                                                               \
            lo = at + 1;                                                                           \
        } else {                                                                                   \
            hi = at;                                                                               \
        }                                                                                          \
    }
static bool less(precise a, precise b) {
    return precise_is_negative(sr_precise_sub(a, b));
}
sr_fx sr_fx_sin(sr_fx angle) {
    return precise_round(sr_precise_sin(P(angle), 0));
}
sr_fx sr_fx_cos(sr_fx angle) {
    return precise_round(sr_precise_sin(P(angle), 1));
}
void sr_fx_sincos(sr_fx angle, sr_fx *sine, sr_fx *cosine) {
    *sine = sr_fx_sin(angle);
    *cosine = sr_fx_cos(angle);
}
sr_fx sr_fx_tan(sr_fx angle) {
    precise s = sr_precise_sin(P(angle), 0), c = sr_precise_sin(P(angle), 1);
    bool negative = precise_is_negative(s) != precise_is_negative(c);
    s = sr_precise_mul(s, s);
    c = sr_precise_mul(c, c);
    BISECT(0, SR_FX_MAX, less(sr_precise_mul(sr_precise_mul(m, m), c), s))
    return negative ? -lo : lo;
}
sr_fx sr_fx_asin(sr_fx x) {
    BISECT(-SR_FX_HALF_PI, SR_FX_HALF_PI, less(sr_precise_sin(m, 0), P(x))) return lo;
}
sr_fx sr_fx_acos(sr_fx x) {
    BISECT(0, SR_FX_PI, less(P(x), sr_precise_sin(m, 1))) return lo;
}
sr_fx sr_fx_atan2(sr_fx y, sr_fx x) {
    if (y == 0) {
        return x < 0 ? SR_FX_PI : 0;
    }
    BISECT(y < 0 ? -SR_FX_PI : 0, y < 0 ? 0 : SR_FX_PI,
           less(sr_precise_mul(P(x), sr_precise_sin(m, 0)),
                sr_precise_mul(P(y), sr_precise_sin(m, 1))))
    return lo;
}
static sr_fx rounded_exp(precise x) {
    if (less(x, P(-23 * SR_FX_ONE))) {
        return 0;
    }
    if (less(P(22 * SR_FX_ONE), x)) {
        return SR_FX_MAX;
    }
    precise e = sr_precise_exp(x);
    return less(e, P(SR_FX_MAX)) ? precise_round(e) : SR_FX_MAX;
}
sr_fx sr_fx_exp(sr_fx x) {
    return rounded_exp(P(x));
}
sr_fx sr_fx_log(sr_fx x) {
    if (x <= 0) {
        return SR_FX_MIN;
    }
    BISECT(-23 * SR_FX_ONE, 22 * SR_FX_ONE, less(sr_precise_exp(m), P(x)))
    return lo;
}
sr_fx sr_fx_pow(sr_fx x, sr_fx y) {
    if (y == 0) {
        return SR_FX_ONE;
    }
    if (x == 0) {
        return y < 0 ? SR_FX_MAX : 0;
    }
    if (x < 0 && (uint32_t)y != 0) {
        return 0;
    }
    precise l = P(sr_fx_log(sr_fx_abs(x)));
    for (int i = 0; i < 3; i++) {
        l = sr_precise_sub(
            sr_precise_add(
                l, sr_precise_mul(P(sr_fx_abs(x)), sr_precise_exp(sr_precise_sub(P(0), l)))),
            P(SR_FX_ONE));
    }
    sr_fx r = rounded_exp(sr_precise_mul(l, P(y)));
    return x < 0 && (y >> 32 & 1) ? -r : r;
}
