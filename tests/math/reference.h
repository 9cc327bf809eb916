/* What each function must return, worked out without src/math: by MPFR and GMP, and by the Philox
 * of its authors' Random123. */
#ifndef TESTS_MATH_REFERENCE_H
#define TESTS_MATH_REFERENCE_H

#include "values.h"

#include <mpfr.h>

#define NEAREST MPFR_RNDN

/* Enough for every sum and product here to be exact, and for any near-tie to show its side. */
enum {
    FULL_PRECISION = 512
};

typedef struct reference {
    const char *name;
    /* A letter an argument, for its kind and its everyday size: see sample_arguments. */
    const char *arguments;
    /* For a function of real numbers: sets its results unrounded, and returns how many. */
    int (*exact)(mpfr_t *result, mpfr_t *x);
    /* Whether near-ties can be sought by varying the first argument. */
    bool is_smooth;
    /* For any other function. */
    void (*expect)(const values *in, values *out);
} reference;

/* Both end with a NULL name. */
extern const reference real_references[];
extern const reference other_references[];

const reference *find_reference(const char *name);

/* The right results for these arguments. */
void expect(const reference *function, const values *in, values *out);

/* A real function's first result in last places, unrounded, to the precision of `places`. */
void exact_places(const reference *function, const values *in, mpfr_t places);

/* x to nearest, ties to even, saturated. */
sr_fx round_to_fx(const mpfr_t x);

/* Cases: a seeded generator of its own, so that they do not lean on the one under test. */
uint64_t random_bits(uint64_t *seed);

/* The index-th combination of edge values, or false past the last. */
bool edge_arguments(const reference *function, uint64_t index, values *in);

/* Arguments of everyday size or of any magnitude, many with few bits set, which makes exact ties.
 */
void sample_arguments(const reference *function, uint64_t *seed, values *in);

/* Arguments of a smooth function whose result is within 2^-20 places of a tie. */
void near_tie_arguments(const reference *function, uint64_t *seed, values *in);

/* Arguments whose result is a tie, or for atan2 within some 2^-120 of one. Returns false for a
 * function that has no such recipe. */
bool exact_tie_arguments(const reference *function, uint64_t *seed, values *in);

#endif
