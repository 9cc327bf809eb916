/* The workings of SR_RNG_BUDGET: two loops that run once, as each can declare only one type. */
#ifndef SAMERUN_DETAIL_RNG_SCOPE_H
#define SAMERUN_DETAIL_RNG_SCOPE_H

#include <samerun/detail/trace.h>

typedef struct sr_rng_scope {
    sr_rng_budget budget;
    bool done;
#if SR_DEV
    sr_dev_call call;
#endif
} sr_rng_scope;

#if SR_DEV
static inline void sr_rng_scope_check(const sr_rng_scope *scope) {
    sr_dev_enter(&scope->call);
    sr_rng_budget_end(&scope->budget);
    sr_dev_leave(&scope->call);
}
// clang-format off
#define SR_RNG_SCOPE_CALL_ , {"SR_RNG_BUDGET", {SR_HERE}}
// clang-format on
#else
#define SR_RNG_SCOPE_CALL_
#endif

/* The draws are gone from the start, so only the report needs a hook. Without the attribute
 * (MSVC), a block that is left by `return` or `goto` goes unchecked. */
#if SR_DEV && (defined(__GNUC__) || defined(__clang__))
#define SR_RNG_SCOPE_GUARD_ __attribute__((cleanup(sr_rng_scope_check)))
#define SR_RNG_SCOPE_CHECK_(scope) (void)0
#elif SR_DEV
#define SR_RNG_SCOPE_GUARD_
#define SR_RNG_SCOPE_CHECK_(scope) sr_rng_scope_check(scope)
#else
#define SR_RNG_SCOPE_GUARD_
#define SR_RNG_SCOPE_CHECK_(scope) (void)0
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared.
#define SR_RNG_BUDGET_(name, stream, draws)                                                        \
    for (sr_rng_scope name##_scope SR_RNG_SCOPE_GUARD_ = {sr_rng_budget_begin(stream, draws),      \
                                                          false SR_RNG_SCOPE_CALL_};               \
         !name##_scope.done; name##_scope.done = true, SR_RNG_SCOPE_CHECK_(&name##_scope))         \
        for (sr_rng *name = &name##_scope.budget.rng; (name) != NULL; (name) = NULL)
// NOLINTEND(bugprone-macro-parentheses)

#endif
