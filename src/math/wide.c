#include "wide.h"

/* (top × 2^32 + digit) / d, for top < d and d >= 2^63: a step of Knuth's algorithm D. The guess
 * from the upper half of d is at most 2 too high. */
static uint64_t quotient_digit(uint64_t top, uint32_t digit, uint64_t d) {
    uint64_t guess = top / (d >> 32);
    uint64_t rest = top - guess * (d >> 32);
    uint64_t have = rest << 32 | digit;
    uint64_t need = guess * (uint32_t)d;
    return guess - (uint64_t)(need > have) * (need - have > d ? 2 : 1);
}

uint64_t sr_u128_long_division(u128 n, uint64_t d) {
    if (n.high == 0) {
        return n.low / d;
    }
    int shift = leading_zeros(d);
    d <<= shift;
    n = u128_shift_left(n, shift);
    uint64_t upper = quotient_digit(n.high, (uint32_t)(n.low >> 32), d);
    uint64_t rest = (n.high << 32 | n.low >> 32) - upper * d;
    return upper << 32 | quotient_digit(rest, (uint32_t)n.low, d);
}

uint64_t sr_u128_divide(u128 n, uint64_t d) {
    if (n.high >= d) {
        return UINT64_MAX;
    }
    uint64_t quotient = u128_quotient(n, d);
    if (quotient > INT64_MAX) {
        return UINT64_MAX;
    }
    uint64_t rest = n.low - quotient * d;
    return quotient + (rest + (quotient & 1) > d - rest);
}

/* Newton's method. Floats only propose each step, and the loop ends on an exact test, so the FPU's
 * mode can change the number of steps (three at most, at 24 bits) but not the result. */
uint64_t sr_u128_root(u128 n) {
    if (n.high == 0 && n.low == 0) {
        return 0;
    }
    uint64_t root = (uint64_t)(square_root(approximately(n)) + 0.5);
    for (;;) {
        /* The root is nearest when root² - root < n <= root² + root. */
        u128 excess = u128_sub(n, u128_product(root, root));
        bool too_high = u128_is_negative(excess);
        u128 gap = too_high ? u128_negate(excess) : excess;
        if (gap.high == 0 && gap.low <= root - too_high) {
            return root;
        }
        uint64_t step = (uint64_t)(approximately(gap) / (2 * (double)root) + 0.5);
        step += step == 0;
        root = too_high ? root - step : root + step;
    }
}
