#include "precise.h"

#include "tables/precise.h"

static bool is_zero(precise x) {
    return (x.limb[0] | x.limb[1] | x.limb[2] | x.limb[3] | x.limb[4]) == 0;
}

precise sr_precise_make(int64_t value, int fraction_bits) {
    int shift = PRECISE_FRACTION_BITS - fraction_bits;
    uint64_t sign = (uint64_t)(value >> 63);
    u128 spread = u128_shift_left((u128){sign, (uint64_t)value}, shift % 64);
    precise x = {{0}};
    x.limb[shift / 64] = spread.low;
    for (int i = shift / 64 + 1; i < PRECISE_LIMBS; i++) {
        x.limb[i] = spread.high;
        spread.high = sign;
    }
    return x;
}

precise sr_precise_add(precise a, precise b) {
    uint64_t carry = 0;
    for (int i = 0; i < PRECISE_LIMBS; i++) {
        u128 sum = u128_add(u128_add((u128){0, a.limb[i]}, (u128){0, b.limb[i]}), (u128){0, carry});
        a.limb[i] = sum.low;
        carry = sum.high;
    }
    return a;
}

precise sr_precise_sub(precise a, precise b) {
    uint64_t borrow = 0;
    for (int i = 0; i < PRECISE_LIMBS; i++) {
        u128 rest =
            u128_sub(u128_sub((u128){0, a.limb[i]}, (u128){0, b.limb[i]}), (u128){0, borrow});
        a.limb[i] = rest.low;
        borrow = rest.high & 1;
    }
    return a;
}

precise sr_precise_mul(precise a, precise b) {
    bool negative = precise_is_negative(a) != precise_is_negative(b);
    a = precise_abs(a);
    b = precise_abs(b);
    uint64_t full[2 * PRECISE_LIMBS] = {0};
    for (int i = 0; i < PRECISE_LIMBS; i++) {
        if (a.limb[i] == 0) {
            continue; /* as most limbs of a series' later terms are */
        }
        uint64_t carry = 0;
        for (int j = 0; j < PRECISE_LIMBS; j++) {
            u128 sum = u128_add(u128_product(a.limb[i], b.limb[j]), (u128){0, full[i + j]});
            sum = u128_add(sum, (u128){0, carry});
            full[i + j] = sum.low;
            carry = sum.high;
        }
        full[i + PRECISE_LIMBS] = carry;
    }
    precise product = {{full[4], full[5], full[6], full[7], full[8]}};
    return negative ? precise_negated(product) : product;
}

sr_fx sr_precise_solve(int power, precise factor, precise product, sr_fx highest) {
    sr_fx lowest = 0;
    while (lowest < highest) {
        sr_fx middle = lowest + (highest - lowest) / 2;
        precise tie = precise_tie(middle);
        precise raised = power == 2 ? sr_precise_mul(tie, tie) : tie;
        if (precise_is_less(sr_precise_mul(raised, factor), product)) {
            lowest = middle + 1;
        } else {
            highest = middle;
        }
    }
    return lowest;
}

/* x must not be negative. */
static precise divided(precise x, uint32_t divisor) {
    uint64_t rest = 0;
    for (int i = PRECISE_LIMBS - 1; i >= 0; i--) {
        if (rest == 0 && x.limb[i] == 0) {
            continue;
        }
        uint64_t upper = rest << 32 | x.limb[i] >> 32;
        uint64_t lower = upper % divisor << 32 | (uint32_t)x.limb[i];
        x.limb[i] = upper / divisor << 32 | lower / divisor;
        rest = lower % divisor;
    }
    return x;
}

/* Takes the nearest multiple of `period` out of x, and returns which it was. */
static int64_t reduce(precise *x, precise period, precise inverse) {
    precise count = sr_precise_add(sr_precise_mul(*x, inverse), sr_precise_make(1, 1));
    int64_t whole = (int64_t)count.limb[PRECISE_LIMBS - 1];
    *x = sr_precise_sub(*x, sr_precise_mul(sr_precise_make(whole, 0), period));
    return whole;
}

/* Taylor's series on [-π/4, π/4]: under 30 terms, each within 2 last places. Each quarter turn
 * taken out adds half a last place. */
precise sr_precise_sin(precise angle, unsigned quarter_turns) {
    quarter_turns += (unsigned)reduce(&angle, precise_half_pi, precise_two_over_pi);
    bool is_cosine = quarter_turns % 2 != 0;
    bool negative = quarter_turns % 4 >= 2;
    if (precise_is_negative(angle)) {
        angle = precise_negated(angle);
        negative = is_cosine ? negative : !negative;
    }
    precise square = sr_precise_mul(angle, angle);
    precise term = is_cosine ? sr_precise_make(1, 0) : angle;
    precise sum = {{0}};
    for (uint32_t power = is_cosine ? 0 : 1; !is_zero(term); power += 2) {
        sum = negative ? sr_precise_sub(sum, term) : sr_precise_add(sum, term);
        term = divided(sr_precise_mul(term, square), (power + 1) * (power + 2));
        negative = !negative;
    }
    return sum;
}

/* Taylor's series on [-ln 2 / 2, ln 2 / 2]: under 50 terms, each within 2 last places. */
precise sr_precise_exp(precise x) {
    int doublings = (int)reduce(&x, precise_ln2, precise_one_over_ln2);
    bool alternates = precise_is_negative(x);
    x = precise_abs(x);
    precise term = sr_precise_make(1, 0);
    precise sum = {{0}};
    for (uint32_t power = 0; !is_zero(term); power++) {
        sum = alternates && power % 2 != 0 ? sr_precise_sub(sum, term) : sr_precise_add(sum, term);
        term = divided(sr_precise_mul(term, x), power + 1);
    }
    precise scale = doublings < 0 ? sr_precise_make(1, -doublings)
                                  : sr_precise_make(INT64_C(1) << doublings, 0);
    return sr_precise_mul(scale, sum);
}
