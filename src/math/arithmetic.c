/* The rational operations and the square root, all exact by construction. */
#include "wide.h"

#define FRACTION_MASK UINT64_C(0xffffffff)

static u128 widened(uint64_t magnitude) {
    return u128_shift_left((u128){0, magnitude}, 32);
}

static sr_fx over_zero(bool is_zero, bool negative) {
    if (is_zero) {
        return 0;
    }
    return negative ? SR_FX_MIN : SR_FX_MAX;
}

sr_fx sr_fx_mul_large(sr_fx a, sr_fx b) {
    return rounded_sum(u128_signed_product(a, b), (u128){0, 0}, "sr_fx_mul", a, b, 0);
}

/* Whether a guess from doubles is within ±2^50, and guess × divisor less than half a divisor away
 * from the dividend, as far as their low 64 bits tell. */
static inline bool guess_stands(sr_fx guess, uint64_t dividend_low, sr_fx divisor) {
    uint64_t slack = (magnitude_of(divisor) - 1) / 2;
    uint64_t miss = (uint64_t)guess * (uint64_t)divisor - dividend_low;
    return HAS_TRUE_DOUBLES && (uint64_t)(guess >> 50) + 1 <= 1 && miss + slack <= 2 * slack;
}

NOINLINE static sr_fx exact_quotient(sr_fx a, sr_fx b) {
    uint64_t quotient = sr_u128_divide(widened(magnitude_of(a)), magnitude_of(b));
    return saturated((a ^ b) < 0, quotient, "sr_fx_div", a, b, 0);
}

HOT sr_fx sr_fx_div(sr_fx a, sr_fx b) {
    if (SR_UNLIKELY(b == 0)) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, a, b, 0);
        return over_zero(a == 0, a < 0);
    }
    /* A guess that is in range is at most 2 out, which is too little for a wrong one to pass by
     * wrapping around, for |b| < 2^62; a larger b leaves a small quotient, and a guess that is at
     * most 1 out. */
    sr_fx guess = guess_from((double)a / (double)b, 32);
    if (SR_UNLIKELY(!guess_stands(guess, (uint64_t)a << 32, b))) {
        return exact_quotient(a, b);
    }
    return guess;
}

NOINLINE static sr_fx exact_muldiv(sr_fx a, sr_fx b, sr_fx c) {
    u128 product = u128_product(magnitude_of(a), magnitude_of(b));
    return saturated((a ^ b ^ c) < 0, sr_u128_divide(product, magnitude_of(c)), "sr_fx_muldiv", a,
                     b, c);
}

sr_fx sr_fx_muldiv(sr_fx a, sr_fx b, sr_fx c) {
    if (SR_UNLIKELY(c == 0)) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, a, b, c);
        return over_zero(a == 0 || b == 0, (a ^ b) < 0);
    }
    /* As for sr_fx_div. Five roundings leave a guess below 2^50 less than 3 out, so nothing wraps
     * around for |c| < 2^62. */
    sr_fx guess = guess_from((double)a * (double)b / (double)c, 0);
    if (SR_UNLIKELY(magnitude_of(c) >> 62 != 0 ||
                    !guess_stands(guess, (uint64_t)a * (uint64_t)b, c))) {
        return exact_muldiv(a, b, c);
    }
    return guess;
}

sr_fx sr_fx_mod(sr_fx a, sr_fx b) {
    if (b == 0) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, a, b, 0);
        return 0;
    }
    sr_fx rest = b == -1 ? 0 : a % b; /* INT64_MIN % -1 traps */
    return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}

sr_fx sr_fx_ceil(sr_fx x) {
    uint64_t whole = (magnitude_of(x) + (x < 0 ? 0 : FRACTION_MASK)) & ~FRACTION_MASK;
    return SATURATED(x < 0, whole, x, 0, 0);
}

sr_fx sr_fx_round(sr_fx x) {
    return SATURATED(x < 0, (magnitude_of(x) + SR_FX_HALF) & ~FRACTION_MASK, x, 0, 0);
}

static uint64_t distance_between(sr_fx a, sr_fx b) {
    return a < b ? (uint64_t)b - (uint64_t)a : (uint64_t)a - (uint64_t)b;
}

/* (b - a) × t is below 2^127 in magnitude, so it survives wrapping arithmetic. */
sr_fx sr_fx_lerp(sr_fx a, sr_fx b, sr_fx t) {
    u128 start = {(uint64_t)(a >> 32), (uint64_t)a << 32};
    u128 travel = u128_sub(u128_signed_product(b, t), u128_signed_product(a, t));
    return rounded_sum(start, travel, __func__, a, b, t);
}

sr_fx sr_fx_smoothstep(sr_fx from, sr_fx to, sr_fx x) {
    bool rising = from <= to;
    if (rising ? x >= to : x <= to) {
        return SR_FX_ONE;
    }
    if (rising ? x <= from : x >= from) {
        return 0;
    }
    uint64_t t = sr_u128_divide(widened(distance_between(from, x)), distance_between(from, to));
    if (t == SR_FX_ONE) {
        return SR_FX_ONE;
    }
    u128 eased = u128_product(t * t, 3 * SR_FX_ONE - 2 * t); /* 96 bits after the point */
    return (sr_fx)u128_add(eased, (u128){0, INT64_MAX + (eased.high & 1)}).high;
}

HOT sr_fx sr_fx_sqrt(sr_fx x) {
    if (SR_UNLIKELY(x < 0)) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, x, 0, 0);
        return 0;
    }
    uint64_t guess = (uint64_t)guess_from(square_root((double)x), 16);
    return (sr_fx)root_from_guess(widened((uint64_t)x), guess);
}

sr_fx sr_fx_hypot(sr_fx x, sr_fx y) {
    return SATURATED(false, length_of(x, y), x, y, 0);
}
