/* Ground that follows a picture: a heightmap that `samerun bake heightmap` made from a PNG, placed
 * in the world, with pits cut into it. y points down, so a smaller y is higher. */
#ifndef SAMERUN_TERRAIN_H
#define SAMERUN_TERRAIN_H

#include <samerun/schema.h>

SR_BEGIN_DECLS

/* The row of a column that has no solid pixel. */
#define SR_HEIGHTMAP_EMPTY (-1)

/* The y of the ground where there is none: lower than anything can fall. */
#define SR_TERRAIN_NONE SR_FX_MAX

typedef struct sr_heightmap {
    const int16_t *rows;   /* for each column, the first solid row from the top */
    int32_t width, height; /* of the picture, in pixels */
} sr_heightmap;

typedef struct sr_terrain {
    const sr_heightmap *map;
    sr_vec origin; /* where the picture's top left corner lies */
    sr_fx scale;   /* world units a pixel; 0 means 1 */
    bool repeats;  /* the picture tiles to the left and to the right without end */
} sr_terrain;

/* A gap in the ground between two rim points. Bodies meet the straight line between them, which is
 * where sr_fit_between (fit.h) puts the rim of the pit's sprite. */
SR_STRUCT(sr_pit, (sr_vec, left), (sr_vec, right));

/* What a falling body meets. */
typedef struct sr_surface {
    sr_fx y;
    int32_t pit; /* the index of the pit there, or -1 */
} sr_surface;

/* The top of the column at `x`, or SR_TERRAIN_NONE. It takes constant time. */
SR_API sr_fx sr_terrain_ground(const sr_terrain *terrain, sr_fx x);

/* The pit whose rim points are the ground at two places, given in either order. A rim point with no
 * ground under it takes the height of the other. */
SR_API sr_pit sr_terrain_cut(const sr_terrain *terrain, sr_fx x0, sr_fx x1);

/* The rim line of the first of `pits` that spans `x`, ends included; else the ground. */
SR_API sr_surface sr_terrain_surface(const sr_terrain *terrain, const sr_pit *pits,
                                     int32_t pit_count, sr_fx x);

/* The point halfway along the rim line. */
SR_API sr_vec sr_pit_middle(const sr_pit *pit);

SR_END_DECLS

#endif
