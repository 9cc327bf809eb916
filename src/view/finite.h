/* Keeps presentation's numbers drawable, whatever geometry comes in. */
#ifndef SR_VIEW_FINITE_H
#define SR_VIEW_FINITE_H

#include <samerun/viewport.h>

#include <math.h>

/* Small enough that a sum of a few products of two such numbers is still a finite float. */
#define SR_FINITE_MAX 1e18

/* The value held within ±SR_FINITE_MAX; 0 for a NaN. */
static inline float sr_finite(double value) {
    /* Not isnan, which mingw defines with a conversion that it warns of. */
    return isunordered(value, 0.0) ? 0 : (float)fmax(-SR_FINITE_MAX, fmin(value, SR_FINITE_MAX));
}

static inline sr_point sr_finite_point(sr_point point) {
    return (sr_point){sr_finite(point.x), sr_finite(point.y)};
}

static inline sr_affine sr_finite_affine(sr_affine m) {
    return (sr_affine){sr_finite(m.a), sr_finite(m.b), sr_finite(m.c),
                       sr_finite(m.d), sr_finite(m.x), sr_finite(m.y)};
}

/* A size or a scale that can be divided by: 1 unless the value is positive. */
static inline float sr_positive(double value) {
    return value > 0 ? sr_finite(fmax(value, 1 / SR_FINITE_MAX)) : 1;
}

#endif
