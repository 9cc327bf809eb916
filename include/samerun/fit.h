/* Fitting a sprite between two points, such as a bridge or a pit on a slope. Turning it is not
 * enough: a slope is longer than its width, so the far end falls short. */
#ifndef SAMERUN_FIT_H
#define SAMERUN_FIT_H

#include <samerun/viewport.h>

SR_BEGIN_DECLS

typedef enum sr_fit {
    SR_FIT_SCALE = 0,   /* turns it, and scales it alike both ways */
    SR_FIT_STRETCH = 1, /* turns it, and changes its length but not its thickness */
    SR_FIT_SHEAR = 2    /* scales it by width and slants it, so that what is upright stays so */
} sr_fit;

/* Two points: the ends of something, or where they should go. */
typedef struct sr_span {
    sr_point start, end;
} sr_span;

/* The transform that takes the span `from`, in the sprite's own space, onto the span `to`; draw the
 * sprite under sr_draw_transform. If `from` has no length the sprite is only moved, and if it is
 * upright SR_FIT_SHEAR does as SR_FIT_SCALE. */
SR_API sr_affine sr_fit_between(sr_span from, sr_span to, sr_fit fit);

SR_END_DECLS

#endif
