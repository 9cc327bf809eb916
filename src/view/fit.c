#include <samerun/fit.h>

#include "view/finite.h"

typedef struct offset {
    double x, y;
} offset;

static offset offset_of(sr_span span) {
    return (offset){(double)span.end.x - span.start.x, (double)span.end.y - span.start.y};
}

static sr_affine linear(double a, double b, double c, double d) {
    return (sr_affine){sr_finite(a), sr_finite(b), sr_finite(c), sr_finite(d), 0, 0};
}

static sr_affine sheared(offset from, offset to) {
    double scale = to.x / from.x;
    /* A sprite that is fitted from right to left is mirrored, and not stood on its head. */
    double upright = fabs(scale);
    return linear(scale, (to.y - upright * from.y) / from.x, 0, upright);
}

/* Takes `from` to `to`, and the normal of `from` to the normal of `to` times `across`. */
static sr_affine turned(offset from, offset to, double across) {
    double squared = from.x * from.x + from.y * from.y;
    offset normal = {-to.y * across, to.x * across};
    return linear((to.x * from.x - normal.x * from.y) / squared,
                  (to.y * from.x - normal.y * from.y) / squared,
                  (to.x * from.y + normal.x * from.x) / squared,
                  (to.y * from.y + normal.y * from.x) / squared);
}

static sr_affine linear_part(offset from, offset to, sr_fit fit) {
    double from_length = hypot(from.x, from.y);
    double to_length = hypot(to.x, to.y);
    if (from_length == 0) {
        return sr_affine_identity();
    }
    if (fit == SR_FIT_SHEAR && from.x != 0) {
        return sheared(from, to);
    }
    return turned(from, to, fit == SR_FIT_STRETCH && to_length > 0 ? from_length / to_length : 1);
}

sr_affine sr_fit_between(sr_span from, sr_span to, sr_fit fit) {
    from = (sr_span){sr_finite_point(from.start), sr_finite_point(from.end)};
    to = (sr_span){sr_finite_point(to.start), sr_finite_point(to.end)};
    sr_affine fitted = linear_part(offset_of(from), offset_of(to), fit);
    sr_point start = sr_affine_apply(fitted, from.start);
    fitted.x = sr_finite((double)to.start.x - start.x);
    fitted.y = sr_finite((double)to.start.y - start.y);
    return fitted;
}
