/* The workings of SR_FX and SR_FX_RATIO. */
#ifndef SAMERUN_DETAIL_FX_LITERAL_H
#define SAMERUN_DETAIL_FX_LITERAL_H

/* Never defined: a call that is left in the program stops the build. */
#if defined(__has_attribute)
#if __has_attribute(error)
__attribute__((error("SR_FX takes a constant that is whole, or below 1000000 with at most nine "
                     "decimals. Use SR_FX_RATIO, sr_fx_from_int or sr_fx_parse")))
#endif
#endif
sr_fx sr_fx_literal_is_not_exact(void);

/* Below 10^6 the product is within 0.4 of the whole number that the digits spell, in any rounding
 * mode and with or without excess precision. From there on all is integer arithmetic. */
#define SR_FX_BILLIONTHS_(x) ((int64_t)((double)(x)*1e9 + ((x) < 0 ? -0.5 : 0.5)))
#define SR_FX_OF_BILLIONTHS_(n)                                                                    \
    ((n) / 1000000000 * SR_FX_ONE +                                                                \
     ((n) % 1000000000 * SR_FX_ONE + ((n) < 0 ? -500000000 : 500000000)) / 1000000000)

/* A double tells apart all numbers of 15 digits. Longer text may hold digits that it has dropped,
 * which is harmless only for a multiple of 2^-9 (5^9 billionths), as far from a tie as can be. */
#define SR_FX_IS_SHORT_(x) (sizeof(#x) <= ((x) < 0 ? 18u : 17u))
#define SR_FX_IS_SMALL_(x) ((double)(x) > -1e6 && (double)(x) < 1e6)
#define SR_FX_IS_DECIMAL_(x)                                                                       \
    ((double)((double)SR_FX_BILLIONTHS_(x) / 1e9) == (double)(x) &&                                \
     (SR_FX_IS_SHORT_(x) || SR_FX_BILLIONTHS_(x) % 1953125 == 0))
#define SR_FX_IS_WHOLE_(x)                                                                         \
    ((double)(x) > -2147483648.0 && (double)(x) < 2147483648.0 &&                                  \
     (double)(int64_t)(x) == (double)(x) && SR_FX_IS_SHORT_(x))
#define SR_FX_IS_EXACT_(x) (SR_FX_IS_SMALL_(x) ? SR_FX_IS_DECIMAL_(x) : SR_FX_IS_WHOLE_(x))

/* With -frounding-math the test of a constant is left to run time, too late to stop the build. */
#if defined(__GNUC__) || defined(__clang__)
#define SR_FX_IS_ALLOWED_(x)                                                                       \
    (__builtin_constant_p(SR_FX_IS_EXACT_(x)) ? SR_FX_IS_EXACT_(x) : __builtin_constant_p(x))
#else
#define SR_FX_IS_ALLOWED_(x) SR_FX_IS_EXACT_(x)
#endif

#define SR_FX_LITERAL_(x)                                                                          \
    (!SR_FX_IS_ALLOWED_(x) ? sr_fx_literal_is_not_exact()                                          \
     : SR_FX_IS_SMALL_(x)  ? SR_FX_OF_BILLIONTHS_(SR_FX_BILLIONTHS_(x))                            \
                           : (int64_t)(x)*SR_FX_ONE)

/* Long division of magnitudes, 16 bits a step, which holds for a divisor below 2^48. */
#define SR_FX_STEP_(n, d) ((n) % (d) << 16)
#define SR_FX_LAST_DIGIT_(n, d) ((n) / (d) + (2 * ((n) % (d)) + (n) / (d) % 2 > (d)))
#define SR_FX_QUOTIENT_(n, d)                                                                      \
    ((sr_fx)(((n) / (d) << 32) + (SR_FX_STEP_(n, d) / (d) << 16) +                                 \
             SR_FX_LAST_DIGIT_(SR_FX_STEP_(SR_FX_STEP_(n, d), d), d)))
#define SR_FX_MAGNITUDE_(n) ((n) < 0 ? 0 - (uint64_t)(n) : (uint64_t)(n))
#define SR_FX_RATIO_OF_(a, b, n, d)                                                                \
    ((d)-1 < (UINT64_C(1) << 48) - 1 && (n) / (d) < INT32_MAX                                      \
         ? (((a) < 0) != ((b) < 0) ? -1 : 1) * SR_FX_QUOTIENT_(n, d)                               \
         : sr_fx_div(a, b))
#define SR_FX_FOLDED_RATIO_(a, b) SR_FX_RATIO_OF_(a, b, SR_FX_MAGNITUDE_(a), SR_FX_MAGNITUDE_(b))

#if defined(__GNUC__) || defined(__clang__)
#define SR_FX_RATIO_(a, b)                                                                         \
    (__builtin_constant_p(a) && __builtin_constant_p(b) ? SR_FX_FOLDED_RATIO_(a, b)                \
                                                        : sr_fx_div(a, b))
#else
#define SR_FX_RATIO_(a, b) SR_FX_FOLDED_RATIO_(a, b)
#endif

/* Shifting is an error for a float, which a cast alone would cut short in silence. */
#define SR_FX_INTEGER_(n) ((int64_t)((n) >> 0))

#endif
