/* The functions that the linker sends to the probe, as --wrap=NAME. */
#ifndef APP_PROBE_SHIMS_WRAPPED_H
#define APP_PROBE_SHIMS_WRAPPED_H

/* The C library's functions whose last bits it is free to choose, each also with the suffixes f and
 * l. IEEE 754 fixes every bit of sqrt, fma, floor, fmod, ldexp and the like, so those are fine. */
// clang-format off
#define SR_PROBE_LIBM_OF_ONE(X)                                                                    \
    X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh)         \
    X(atanh) X(exp) X(exp2) X(exp10) X(expm1) X(log) X(log2) X(log10) X(log1p) X(cbrt) X(erf)      \
    X(erfc) X(tgamma) X(lgamma)
#define SR_PROBE_LIBM_OF_TWO(X) X(atan2) X(pow) X(hypot)

#define SR_PROBE_WRAPPED_AMBIENT                                                                   \
    "time", "clock", "clock_gettime", "gettimeofday", "timespec_get",                              \
    "rand", "random", "lrand48", "mrand48", "drand48", "rand_r", "arc4random",                     \
    "arc4random_uniform", "getrandom", "getentropy",                                               \
    "getenv", "secure_getenv", "getpid", "sysconf", "fopen", "localtime", "localtime_r", "mktime", \
    "sincos", "sincosf", "sincosl", "qsort", "fesetround", "fesetenv",                            \
    "sr_arena_alloc", "sr_rng_budget_begin"
#define SR_PROBE_WRAPPED_HEAP "malloc", "calloc", "realloc", "free"
#define SR_PROBE_WRAPPED_TRACE                                                                     \
    "memcpy", "memmove", "memset", "sr_ctx_set_score", "sr_ctx_add_score", "sr_ctx_end"
// clang-format on

/* Declares the real function and starts the definition of its stand-in. */
#define SR_PROBE_WRAP(type, function, parameters)                                                  \
    type __real_##function parameters;                                                             \
    type __wrap_##function parameters

#endif
