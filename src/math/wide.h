/* Unsigned 128-bit integers, on the CPU's wide multiply where it has one and 32-bit limbs
 * elsewhere. Every file of this folder includes this one first. */
#ifndef SAMERUN_MATH_WIDE_H
#define SAMERUN_MATH_WIDE_H

#define SR_UNTRACED
#include <samerun/fx.h>

#include <float.h>
#include <math.h>
#include <string.h>

/* C11 leaves both to the compiler, and no compiler in use chooses otherwise. */
_Static_assert((INT64_C(-5) >> 1) == -3, "shifting right must keep the sign");
_Static_assert((int64_t)UINT64_MAX == -1, "conversion to signed must wrap");

#if (defined(__GNUC__) || defined(__clang__)) && !defined(SR_FX_PORTABLE)
#define HAS_BUILTINS 1
#define NOINLINE __attribute__((noinline))
/* A short function that starts on a cache line is fetched in fewer cycles. */
#define HOT __attribute__((aligned(64)))
#else
#define HAS_BUILTINS 0
#define NOINLINE
#define HOT
#endif

/* Whether doubles carry 53 bits in every mode, so that a guess from them is never far out. The x87
 * can be set to 24, and gets only the paths that assume nothing. */
#define HAS_TRUE_DOUBLES (DBL_MANT_DIG == 53 && FLT_EVAL_METHOD >= 0 && FLT_EVAL_METHOD != 2)

static inline uint64_t bits_of(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

/* For x >= 0. On x86 the C library's would first test for a negative x, to set errno. */
static inline double square_root(double x) {
#if SR_FX_HAS_ASM
    __asm__("sqrtsd %0, %0" : "+x"(x));
    return x;
#else
    return sqrt(x);
#endif
}

typedef struct u128 {
    uint64_t high, low;
} u128;

static inline uint64_t magnitude_of(int64_t x) {
    return x < 0 ? 0 - (uint64_t)x : (uint64_t)x;
}

/* -x where `sign` is -1, and x where it is 0. A branch on a sign would often be mispredicted. */
static inline int64_t with_sign(int64_t x, int64_t sign) {
    return (x ^ sign) - sign;
}

/* x must not be 0. */
static inline int leading_zeros(uint64_t x) {
#if HAS_BUILTINS
    return __builtin_clzll(x);
#else
    int count = 0;
    for (int step = 32; step > 0; step /= 2) {
        int shift = x >> (64 - step) == 0 ? step : 0;
        x <<= shift;
        count += shift;
    }
    return count;
#endif
}

static inline u128 u128_product(uint64_t a, uint64_t b) {
#if SR_FX_HAS_INT128
    sr_uint128 product = (sr_uint128)a * b;
    return (u128){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t low = (uint64_t)(uint32_t)a * (uint32_t)b;
    uint64_t middle = (a >> 32) * (uint32_t)b + (low >> 32);
    uint64_t other_middle = (uint32_t)a * (b >> 32) + (uint32_t)middle;
    return (u128){(a >> 32) * (b >> 32) + (middle >> 32) + (other_middle >> 32), a * b};
#endif
}

/* The product in two's complement. */
static inline u128 u128_signed_product(int64_t a, int64_t b) {
#if SR_FX_HAS_INT128
    sr_int128 product = (sr_int128)a * b;
    return (u128){(uint64_t)(product >> 64), (uint64_t)product};
#else
    u128 product = u128_product((uint64_t)a, (uint64_t)b);
    product.high -= (uint64_t)((a >> 63) & b) + (uint64_t)((b >> 63) & a);
    return product;
#endif
}

static inline u128 u128_add(u128 a, u128 b) {
    uint64_t low = a.low + b.low;
    return (u128){a.high + b.high + (low < a.low), low};
}

static inline u128 u128_sub(u128 a, u128 b) {
    return (u128){a.high - b.high - (a.low < b.low), a.low - b.low};
}

static inline u128 u128_negate(u128 x) {
    return u128_sub((u128){0, 0}, x);
}

static inline bool u128_is_negative(u128 x) {
    return x.high >> 63 != 0;
}

static inline bool u128_is_less(u128 a, u128 b) {
#if SR_FX_HAS_INT128
    return ((sr_uint128)a.high << 64 | a.low) < ((sr_uint128)b.high << 64 | b.low);
#else
    return (a.high < b.high) | ((a.high == b.high) & (a.low < b.low));
#endif
}

static inline double approximately(u128 n) {
    return (double)n.high * 0x1p64 + (double)n.low;
}

/* Both take a count in [0, 127]. */
static inline u128 u128_shift_left(u128 x, int count) {
    if (count >= 64) {
        return (u128){x.low << (count - 64), 0};
    }
    return (u128){x.high << count | x.low >> 1 >> (63 - count), x.low << count};
}

static inline u128 u128_shift_right(u128 x, int count) {
    if (count >= 64) {
        return (u128){0, x.high >> (count - 64)};
    }
    return (u128){x.high >> count, x.low >> count | x.high << 1 << (63 - count)};
}

/* The upper half of a × b, too low by less than 3. For estimates only: CPUs differ in it. */
static inline int64_t high_product(int64_t a, int64_t b) {
#if SR_FX_HAS_INT128
    return (int64_t)((sr_int128)a * b >> 64);
#else
    return (a >> 32) * (b >> 32) + ((a >> 32) * (uint32_t)b >> 32) +
           ((b >> 32) * (uint32_t)a >> 32);
#endif
}

/* floor(n / d) on any CPU, for n.high < d. */
uint64_t sr_u128_long_division(u128 n, uint64_t d);

/* floor(n / d), for n.high < d. */
static inline uint64_t u128_quotient(u128 n, uint64_t d) {
#if SR_FX_HAS_ASM
    __asm__ volatile("divq %2" : "+a"(n.low), "+d"(n.high) : "r"(d) : "cc");
    return n.low;
#else
    return sr_u128_long_division(n, d);
#endif
}

/* n / d within `tolerance`, for n.high < d: a guess from doubles, if two products show it to be
 * that near. Many CPUs divide far more slowly. guess + tolerance must not wrap. */
static inline uint64_t quotient_from_guess(u128 n, uint64_t d, uint64_t guess, uint64_t tolerance) {
    u128 miss = u128_sub(u128_product(guess + tolerance, d), n);
    if (SR_UNLIKELY(u128_is_less(u128_product(2 * tolerance, d), miss))) {
        return u128_quotient(n, d);
    }
    return guess;
}

/* n / d to nearest, ties to even, or UINT64_MAX if that is 2^63 or more. d must not be 0. */
uint64_t sr_u128_divide(u128 n, uint64_t d);

/* The square root to nearest, for n up to 2^127. */
uint64_t sr_u128_root(u128 n);

/* x × 2^fraction_bits as a near integer, if that is within ±2^51; if not, something outside that
 * range. The sum's last place is 2^-fraction_bits, so the addition itself does the rounding. */
static inline int64_t guess_from(double x, int fraction_bits) {
    double anchor = (double)(INT64_C(3) << (51 - fraction_bits));
    return (int64_t)(bits_of(x + anchor) - bits_of(anchor));
}

/* sr_u128_root, given a guess from doubles that is below 2^51. A root is the nearest when
 * root² - root < n <= root² + root, and so near a guess needs only the low halves compared. */
static inline uint64_t root_from_guess(u128 n, uint64_t guess) {
    if (SR_UNLIKELY(!HAS_TRUE_DOUBLES || guess * (guess + 1) - n.low >= 2 * guess)) {
        return sr_u128_root(n);
    }
    return guess;
}

/* sqrt(x² + y²) to nearest. */
static inline uint64_t length_of(int64_t x, int64_t y) {
    u128 square = u128_add(u128_signed_product(x, x), u128_signed_product(y, y));
    double length = square_root((double)x * (double)x + (double)y * (double)y);
    if (SR_UNLIKELY(length >= 0x1p50)) {
        return sr_u128_root(square);
    }
    return root_from_guess(square, (uint64_t)guess_from(length, 0));
}

/* The value of that sign and magnitude. If it saturates, that is reported with the arguments. */
#define SATURATED(negative, magnitude, a, b, c) saturated(negative, magnitude, __func__, a, b, c)

static inline sr_fx saturated(bool negative, uint64_t magnitude, const char *function, sr_fx a,
                              sr_fx b, sr_fx c) {
    if (SR_UNLIKELY(magnitude > INT64_MAX)) {
#if SR_DEV
        sr_dev_note(SR_DEV_OVERFLOW, function, NULL, a, b, c);
#else
        (void)function, (void)a, (void)b, (void)c;
#endif
        magnitude = INT64_MAX;
    }
    return with_sign((sr_fx)magnitude, -(int64_t)negative);
}

/* The sum of two signed Q64.64 terms, rounded. A saturation is reported with a, b and c. */
static inline sr_fx rounded_sum(u128 first, u128 second, const char *function, sr_fx a, sr_fx b,
                                sr_fx c) {
    u128 sum = u128_add(first, second);
    sum = u128_add(sum, (u128){0, 0x7fffffffu + (sum.low >> 32 & 1)});
    sr_fx result = (sr_fx)(sum.high << 32 | sum.low >> 32);
    if (SR_UNLIKELY(sum.high + 0x80000000u > 0xffffffffu || result == INT64_MIN)) {
        /* Terms of one sign may have wrapped around, but only far into saturation. */
        bool same_sign = u128_is_negative(first) == u128_is_negative(second);
        return saturated(u128_is_negative(same_sign ? first : sum), UINT64_MAX, function, a, b, c);
    }
    return result;
}

#endif
