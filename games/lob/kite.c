/* A pit's mask is a kite. Its upper half takes away whatever hill bulges over the rim line, where
 * the ball lands; its lower half is the hole, as deep as the fitted sprite. */
#include "kite.h"

#include <math.h>

/* Far enough above the hill that the kite's sides are steeper than any slope. */
#define HEADROOM 200

static const sr_span sprite_rim = {{20, 10}, {160, 10}};
static const sr_point sprite_bottom = {90, 130};

lob_kite lob_kite_of(sr_span rim, float hill_top) {
    lob_kite kite = {.sprite = sr_fit_between(sprite_rim, rim, SR_FIT_SHEAR)};
    sr_point bottom = sr_affine_apply(kite.sprite, sprite_bottom);
    float highest = fminf(hill_top, fminf(rim.start.y, rim.end.y));
    kite.points[KITE_LEFT] = rim.start;
    kite.points[KITE_TOP] = (sr_point){bottom.x, highest - HEADROOM};
    kite.points[KITE_RIGHT] = rim.end;
    kite.points[KITE_BOTTOM] = bottom;
    return kite;
}
