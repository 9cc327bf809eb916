/* The functions of fx.h that cost less than a call. */
#ifndef SAMERUN_DETAIL_FX_INLINE_H
#define SAMERUN_DETAIL_FX_INLINE_H

/* Whether the CPU multiplies 64 bits by 64 into 128. wasm has the type, but only as a slow library
 * call. SR_FX_PORTABLE picks plain C11 everywhere, so that tests can reach those paths. */
#if defined(__SIZEOF_INT128__) && !defined(__wasm__) && !defined(SR_FX_PORTABLE)
#define SR_FX_HAS_INT128 1
__extension__ typedef __int128 sr_int128;
__extension__ typedef unsigned __int128 sr_uint128;
#else
#define SR_FX_HAS_INT128 0
#endif

/* Whether to use three snippets of x86-64 assembly. SR_FX_NO_ASM turns them off. */
#if SR_FX_HAS_INT128 && defined(__x86_64__) && !defined(SR_FX_NO_ASM)
#define SR_FX_HAS_ASM 1
#else
#define SR_FX_HAS_ASM 0
#endif

#if defined(__GNUC__) || defined(__clang__)
#define SR_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define SR_UNLIKELY(condition) (condition)
#endif

/* sr_fx_mul where the product may saturate. */
SR_API sr_fx sr_fx_mul_large(sr_fx a, sr_fx b);

SR_INLINE sr_fx sr_fx_from_int(int64_t n) {
    if (SR_UNLIKELY(n > INT32_MAX || n < -INT32_MAX)) {
        SR_DEV_NOTE(SR_DEV_OVERFLOW, NULL, n, 0, 0);
        return n < 0 ? SR_FX_MIN : SR_FX_MAX;
    }
    return n * SR_FX_ONE;
}

SR_INLINE int32_t sr_fx_to_int(sr_fx x) {
    return (int32_t)(x >> 32);
}

SR_INLINE sr_fx sr_fx_add(sr_fx a, sr_fx b) {
    sr_fx sum = (sr_fx)((uint64_t)a + (uint64_t)b);
    if (SR_UNLIKELY(((a ^ sum) & (b ^ sum)) < 0 || sum == INT64_MIN)) {
        SR_DEV_NOTE(SR_DEV_OVERFLOW, NULL, a, b, 0);
        return (a | b) < 0 ? SR_FX_MIN : SR_FX_MAX;
    }
    return sum;
}

SR_INLINE sr_fx sr_fx_sub(sr_fx a, sr_fx b) {
    sr_fx difference = (sr_fx)((uint64_t)a - (uint64_t)b);
    if (SR_UNLIKELY(((a ^ b) & (a ^ difference)) < 0 || difference == INT64_MIN)) {
        SR_DEV_NOTE(SR_DEV_OVERFLOW, NULL, a, b, 0);
        return a < b ? SR_FX_MIN : SR_FX_MAX;
    }
    return difference;
}

SR_INLINE sr_fx sr_fx_neg(sr_fx x) {
    if (SR_UNLIKELY(x == INT64_MIN)) {
        SR_DEV_NOTE(SR_DEV_OVERFLOW, NULL, x, 0, 0);
        return SR_FX_MAX;
    }
    return -x;
}

SR_INLINE sr_fx sr_fx_abs(sr_fx x) {
    sr_fx negated = sr_fx_neg(x);
    return x < 0 ? negated : x;
}

/* Each form rounds by adding just under a half, and the rest of it if the result is odd. */
SR_INLINE sr_fx sr_fx_mul(sr_fx a, sr_fx b) {
#if SR_FX_HAS_ASM
    /* Compilers take twice the instructions, for they do not think of feeding the carry flag. */
    int64_t low = a;
    int64_t high;
    __asm__("imulq %2; btq $32, %0; adcq $0x7fffffff, %0; adcq $0, %1; shrq $32, %0"
            : "+a"(low), "=d"(high)
            : "r"(b)
            : "cc");
    /* By way of the negative, so that INT64_MIN overflows as well. */
    sr_fx result;
    if (SR_UNLIKELY(__builtin_mul_overflow(high, -SR_FX_ONE, &high) ||
                    __builtin_sub_overflow(low, high, &result))) {
        return sr_fx_mul_large(a, b);
    }
    return result;
#elif SR_FX_HAS_INT128
    sr_int128 product = (sr_int128)a * b;
    product += 0x7fffffff + (product >> 32 & 1);
    if (SR_UNLIKELY((uint64_t)(product >> 64) + 0x40000000u > 0x7fffffffu)) {
        return sr_fx_mul_large(a, b);
    }
    return (sr_fx)(product >> 32);
#else
    int64_t a_whole = a >> 32;
    int64_t b_whole = b >> 32;
    /* |a × b| is at most four times this product, unless a factor lies in [0, 1). */
    if (SR_UNLIKELY((uint64_t)(a_whole * b_whole) + 0x10000000u > 0x1fffffffu)) {
        return sr_fx_mul_large(a, b);
    }
    uint64_t low = (uint64_t)(uint32_t)a * (uint32_t)b;
    uint64_t truncated =
        (uint64_t)a_whole * (uint64_t)b + (uint32_t)a * (uint64_t)b_whole + (low >> 32);
    return (sr_fx)(truncated + (((uint32_t)low + (truncated & 1) + 0x7fffffffu) >> 32));
#endif
}

SR_INLINE sr_fx sr_fx_floor(sr_fx x) {
    sr_fx whole = x & -SR_FX_ONE;
    if (SR_UNLIKELY(whole == INT64_MIN)) {
        SR_DEV_NOTE(SR_DEV_OVERFLOW, NULL, x, 0, 0);
        return SR_FX_MIN;
    }
    return whole;
}

SR_INLINE sr_fx sr_fx_min(sr_fx x, sr_fx bound) {
    SR_DEV_NOTE(SR_DEV_CLAMP, NULL, x, SR_FX_MIN, bound);
    return x < bound ? x : bound;
}

SR_INLINE sr_fx sr_fx_max(sr_fx x, sr_fx bound) {
    SR_DEV_NOTE(SR_DEV_CLAMP, NULL, x, bound, SR_FX_MAX);
    return x > bound ? x : bound;
}

SR_INLINE sr_fx sr_fx_clamp(sr_fx x, sr_fx low, sr_fx high) {
    SR_DEV_NOTE(SR_DEV_CLAMP, NULL, x, low, high);
    sr_fx capped = x < high ? x : high;
    return capped > low ? capped : low;
}

#endif
