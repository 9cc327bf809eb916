/* The timed loops, for the native benchmark and for wasm alike. */
#ifndef BENCH_MATH_LOOPS_H
#define BENCH_MATH_LOOPS_H

#include <samerun/rng.h>

enum {
    ARGUMENTS = 32768
};

/* A call's arguments, the same numbers in each format. */
extern sr_fx fx_a[ARGUMENTS], fx_b[ARGUMENTS];
extern double double_a[ARGUMENTS], double_b[ARGUMENTS];

/* Defines a loop that stores `expression` of each a and b. Its count is unknown to the compiler,
 * which therefore leaves every loop scalar, as calls in a game's step are. */
#define TIMED_LOOP(name, type, a_array, b_array, results, expression)                              \
    static void name(size_t count) {                                                               \
        for (size_t i = 0; i < count; i++) {                                                       \
            type a = (a_array)[i];                                                                 \
            type b = (b_array)[i];                                                                 \
            (void)a, (void)b;                                                                      \
            (results)[i] = (expression);                                                           \
        }                                                                                          \
    }

typedef struct workload {
    const char *name;
    void (*fixed)(size_t count);
    void (*floating)(size_t count); /* NULL if doubles have no like */
    double a_low, a_high, b_low, b_high;
    bool b_has_either_sign;
    double most_ratio; /* the target for our time over glibc's, or 0 */
} workload;

/* The workload of that number, with its arguments laid out; NULL past the last. */
const workload *prepare_workload(int index);

#endif
