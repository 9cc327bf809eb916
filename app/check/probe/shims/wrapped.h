/* The functions that the linker sends to the probe, as --wrap=NAME. */
#ifndef APP_PROBE_SHIMS_WRAPPED_H
#define APP_PROBE_SHIMS_WRAPPED_H

// clang-format off
#define SR_PROBE_WRAPPED_SHIMS                                                                     \
    "getenv", "fesetround", "fesetenv", "sr_arena_alloc", "sr_rng_budget_begin",                             \
    "sr_frame_player", "sr_ctx_report", "sr_ctx_report_fx", "sr_ctx_report_f64"
#define SR_PROBE_WRAPPED_CXX "_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm"
#define SR_PROBE_WRAPPED_TRACE                                                                     \
    "sr_ctx_set_score", "sr_ctx_add_score", "sr_ctx_end", "sr_saver_write"
// clang-format on

/* Starts a definition that takes the place of the C library's, unless the game has its own. */
#define SR_PROBE_STAND_IN __attribute__((weak))

/* Declares the real function and starts the definition of its stand-in. */
#define SR_PROBE_WRAP(type, function, parameters)                                                  \
    type __real_##function parameters;                                                             \
    type __wrap_##function parameters

#endif
