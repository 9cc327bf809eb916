/* Does instrumented code's arithmetic, and makes the choices in it that IEEE 754 leaves open: the
 * sign of a new NaN, which zero is the lesser, and whether a multiply and an add round once. */
#include "choices.h"

#include <math.h>

#define RECENT_PRODUCTS 8

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and suffixes */
#define DEFINE_ARITHMETIC(T, f)                                                                    \
    T sr_probe_operate_##T(sr_probe_operation operation, T a, T b);                                \
    T sr_probe_multiply_add_##T(int is_own, T a, T b, T c);                                        \
                                                                                                   \
    /* x86 sets the sign bit of a NaN that an operation makes, and ARM does not. */                \
    static T settle_##T(T result, bool had_nan) {                                                  \
        return isnan(result) && !had_nan && sr_probe_varies(SR_PROBE_NAN_SIGN) ? -result : result; \
    }                                                                                              \
                                                                                                   \
    static T factors_##T[RECENT_PRODUCTS][2];                                                      \
    static size_t product_count_##T;                                                               \
                                                                                                   \
    /* An addend that equals a recent product is taken to be that product. */                      \
    static T add_##T(T a, T b) {                                                                   \
        for (int i = 0; sr_probe_asked[SR_PROBE_LOOSE_FUSING] && i < 2 * RECENT_PRODUCTS; i++) {   \
            const T *factors = factors_##T[i / 2];                                                 \
            T product = factors[0] * factors[1];                                                   \
            T fused = fma##f(factors[0], factors[1], i % 2 ? a : b);                               \
            if (fabs##f(product) == fabs##f(i % 2 ? b : a) && product != 0) {                      \
                fused = product == (i % 2 ? b : a)                                                 \
                            ? fused                                                                \
                            : fma##f(-factors[0], factors[1], i % 2 ? a : b);                      \
                return fused != a + b && sr_probe_varies(SR_PROBE_LOOSE_FUSING) ? fused : a + b;   \
            }                                                                                      \
        }                                                                                          \
        return a + b;                                                                              \
    }                                                                                              \
                                                                                                   \
    static T multiply_##T(T a, T b) {                                                              \
        T *factors = factors_##T[product_count_##T++ % RECENT_PRODUCTS];                           \
        factors[0] = a;                                                                            \
        factors[1] = b;                                                                            \
        return a * b;                                                                              \
    }                                                                                              \
                                                                                                   \
    static T choose_##T(T result, T a, T b) {                                                      \
        bool are_both_zeros = a == 0 && b == 0 && !signbit(a) != !signbit(b);                      \
        return are_both_zeros && sr_probe_varies(SR_PROBE_ZERO_SIGN) ? -result : result;           \
    }                                                                                              \
                                                                                                   \
    T sr_probe_operate_##T(sr_probe_operation operation, T a, T b) {                               \
        T result = operation == SR_PROBE_ADD        ? add_##T(a, b)                                \
                   : operation == SR_PROBE_MULTIPLY ? multiply_##T(a, b)                           \
                   : operation == SR_PROBE_SUBTRACT ? (isnan(b) ? a - b : add_##T(a, -b))          \
                   : operation == SR_PROBE_DIVIDE   ? a / b                                        \
                   : operation == SR_PROBE_ROOT     ? sqrt##f(a)                                   \
                   : operation == SR_PROBE_MODULO   ? fmod##f(a, b)                                \
                   : operation == SR_PROBE_MINIMUM  ? choose_##T(fmin##f(a, b), a, b)              \
                                                    : choose_##T(fmax##f(a, b), a, b);              \
        return settle_##T(result, isnan(a) || isnan(b));                                           \
    }                                                                                              \
                                                                                                   \
    T sr_probe_multiply_add_##T(int is_own, T a, T b, T c) {                                       \
        sr_probe_choice choice = is_own ? SR_PROBE_FUSING : SR_PROBE_LIBRARY_FUSING;               \
        T apart = is_own ? add_##T(multiply_##T(a, b), c) : a * b + c;                             \
        T fused = sr_probe_asked[choice] ? fma##f(a, b, c) : apart;                                \
        bool differs = fused < apart || fused > apart;                                             \
        return settle_##T(differs && sr_probe_varies(choice) ? fused : apart,                      \
                          isnan(a) || isnan(b) || isnan(c));                                       \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_ARITHMETIC(float, f)
DEFINE_ARITHMETIC(double, )
