/* The rational operations and the square root, all exact by construction. */
#include "wide.h"

#include <string.h>

#define FRACTION_MASK UINT64_C(0xffffffff)

static u128 widened(uint64_t magnitude) {
    return u128_shift_left((u128){0, magnitude}, 32);
}

static u128 signed_widened(sr_fx x) {
    return (u128){(uint64_t)(x >> 32), (uint64_t)x << 32};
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

NOINLINE static sr_fx exact_quotient(sr_fx a, sr_fx b) {
    uint64_t quotient = sr_u128_divide(widened(magnitude_of(a)), magnitude_of(b));
    return saturated((a ^ b) < 0, quotient, "sr_fx_div", a, b, 0);
}

/* Near 1.5 × 2^20 a double's last place is 2^-32, so adding that rounds a quotient below 2^19 into
 * the low bits. A larger quotient, or an unusual FPU mode, gives a wrong guess and no more. */
static sr_fx guess_quotient(sr_fx a, sr_fx b) {
    double shifted = (double)a / (double)b + 0x1.8p20;
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return (sr_fx)(bits - UINT64_C(0x4138000000000000));
}

sr_fx sr_fx_div(sr_fx a, sr_fx b) {
    if (SR_UNLIKELY(b == 0)) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, a, b, 0);
        return over_zero(a == 0, a < 0);
    }
    /* The guess stands if guess × b is less than b / 2 away from a, in exact arithmetic. */
    sr_fx guess = guess_quotient(a, b);
    uint64_t slack = (magnitude_of(b) - 1) / 2;
    u128 miss = u128_sub(u128_signed_product(guess, b), signed_widened(a));
    miss = u128_add(miss, (u128){0, slack});
    if (SR_UNLIKELY(miss.high != 0 || miss.low > 2 * slack)) {
        return exact_quotient(a, b);
    }
    return guess;
}

sr_fx sr_fx_muldiv(sr_fx a, sr_fx b, sr_fx c) {
    if (c == 0) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, a, b, c);
        return over_zero(a == 0 || b == 0, (a ^ b) < 0);
    }
    u128 product = u128_product(magnitude_of(a), magnitude_of(b));
    return SATURATED((a ^ b ^ c) < 0, sr_u128_divide(product, magnitude_of(c)), a, b, c);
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
    u128 travel = u128_sub(u128_signed_product(b, t), u128_signed_product(a, t));
    return rounded_sum(signed_widened(a), travel, __func__, a, b, t);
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

sr_fx sr_fx_sqrt(sr_fx x) {
    if (SR_UNLIKELY(x < 0)) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, x, 0, 0);
        return 0;
    }
    return (sr_fx)u128_root_near(widened((uint64_t)x), square_root((double)x) * 0x1p16);
}

sr_fx sr_fx_hypot(sr_fx x, sr_fx y) {
    return SATURATED(false, length_of(x, y), x, y, 0);
}
