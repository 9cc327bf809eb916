/* Assertions on floats, and hostile geometry for the properties. */
#ifndef TESTS_PRESENTATION_GEOMETRY_H
#define TESTS_PRESENTATION_GEOMETRY_H

#include "test.h"

#include <samerun/rng.h>
#include <samerun/viewport.h>

#include <float.h>
#include <math.h>

#define PROPERTY_CASES 20000

#define assert_at(point, expected_x, expected_y)                                                   \
    do {                                                                                           \
        assert_near((point).x, expected_x, 1e-3);                                                  \
        assert_near((point).y, expected_y, 1e-3);                                                  \
    } while (0)

static inline bool is_finite_point(sr_point point) {
    return isfinite(point.x) && isfinite(point.y);
}

static inline bool is_finite_affine(sr_affine m) {
    return isfinite(m.a) && isfinite(m.b) && isfinite(m.c) && isfinite(m.d) && isfinite(m.x) &&
           isfinite(m.y);
}

/* A third each: everyday numbers, numbers of any size, and those that break things. */
static inline float wild_float(sr_rng *rng) {
    static const float breaking[] = {0, 0, 1, FLT_TRUE_MIN, FLT_MIN, FLT_MAX, INFINITY, NAN};
    float sign = sr_rng_below(rng, 4) == 0 ? -1 : 1;
    switch (sr_rng_below(rng, 3)) {
    case 0:
        return sign * (float)sr_rng_below(rng, 2000) / 4;
    case 1:
        return sign * ldexpf(1.3f, sr_rng_range(rng, -140, 126));
    default:
        return sign * breaking[sr_rng_below(rng, COUNT_OF(breaking))];
    }
}

static inline sr_point wild_point(sr_rng *rng) {
    float x = wild_float(rng);
    return (sr_point){x, wild_float(rng)};
}

static inline sr_vec wild_vec(sr_rng *rng) {
    sr_point point = wild_point(rng);
    return sr_vec_make(sr_fx_from_double(point.x), sr_fx_from_double(point.y));
}

#endif
