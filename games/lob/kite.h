/* The shape that a pit cuts out of a hill. */
#ifndef LOB_KITE_H
#define LOB_KITE_H

#include <samerun/fit.h>

enum {
    KITE_LEFT,
    KITE_TOP,
    KITE_RIGHT,
    KITE_BOTTOM,
    KITE_POINTS
};

typedef struct lob_kite {
    sr_point points[KITE_POINTS];
    sr_affine sprite; /* lays pit.png, at PIT_SPRITE_WIDTH × PIT_SPRITE_HEIGHT, over the cut */
} lob_kite;

#define PIT_SPRITE_WIDTH 180
#define PIT_SPRITE_HEIGHT 150

/* For a pit with that rim, in a hill that is nowhere higher than `hill_top`. */
lob_kite lob_kite_of(sr_span rim, float hill_top);

#endif
