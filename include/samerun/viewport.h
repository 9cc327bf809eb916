/* Float geometry for presentation, and the letterbox that shows one world on every screen. Nothing
 * here belongs in `step`. x points right and y down. */
#ifndef SAMERUN_VIEWPORT_H
#define SAMERUN_VIEWPORT_H

#include <samerun/base.h>

SR_BEGIN_DECLS

typedef struct sr_point {
    float x, y;
} sr_point;

/* From its top left corner. */
typedef struct sr_rect {
    float x, y, width, height;
} sr_rect;

/* Takes (px, py) to (a px + c py + x, b px + d py + y). */
typedef struct sr_affine {
    float a, b, c, d, x, y;
} sr_affine;

/* The transform that changes nothing. */
SR_API sr_affine sr_affine_identity(void);

/* The transform that applies `inner`, then `outer`. */
SR_API sr_affine sr_affine_mul(sr_affine outer, sr_affine inner);

SR_API sr_point sr_affine_apply(sr_affine transform, sr_point point);

/* Returns false, and leaves `inverse` alone, for a transform that flattens the plane. */
SR_API bool sr_affine_invert(sr_affine transform, sr_affine *inverse);

/* Where a view lies on a screen. */
typedef struct sr_viewport {
    float width, height; /* of the view, in the game's units */
    float scale;         /* pixels a unit, the same both ways */
    float left_px, top_px;
} sr_viewport;

/* The largest centred fit of a view on a screen. A size that is not a positive number counts as 1.
 */
SR_API sr_viewport sr_viewport_fit(float width, float height, float screen_width_px,
                                   float screen_height_px);

/* From the view to pixels, and back. */
SR_API sr_point sr_viewport_to_screen(const sr_viewport *viewport, sr_point point);
SR_API sr_point sr_viewport_to_view(const sr_viewport *viewport, sr_point pixel);

SR_END_DECLS

#endif
