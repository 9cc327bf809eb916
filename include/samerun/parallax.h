/* Endless scrolling layers, stitched from tiles, with an optional landmark. */
#ifndef SAMERUN_PARALLAX_H
#define SAMERUN_PARALLAX_H

#include <samerun/camera.h>

SR_BEGIN_DECLS

/* The most pieces that sr_parallax_draw draws. */
#define SR_MAX_PARALLAX_PIECES 128

/* A picture, or a part of one, and its size in the layer. */
typedef struct sr_parallax_art {
    const char *asset;
    sr_point size;
    sr_rect source; /* in the picture's pixels; all zeros for the whole */
} sr_parallax_art;

/* A landmark that is as wide as the tiles is stitched in between the last tile and the first, with
 * its left edge at `anchor`, and the tiles cycle outward from it. One of any other width is a prop:
 * the first tile starts at `anchor`, and the prop is drawn there on top. */
typedef struct sr_parallax {
    const sr_parallax_art *tiles; /* each is drawn as wide as the first */
    int tile_count;
    sr_parallax_art landmark; /* none if its asset is NULL */
    sr_fx anchor;             /* in the layer, where the camera is at its world x times `speed` */
    sr_fx speed;              /* 1 moves with the world, less is farther, 0 stands still */
} sr_parallax;

typedef struct sr_parallax_piece {
    const sr_parallax_art *art; /* one of the layer's tiles, or its landmark */
    float x, width;             /* in the view */
} sr_parallax_piece;

/* Fills `pieces` with what the camera sees of a layer, in the order of drawing: from left to right,
 * then a prop. Returns their count, which is at most `capacity`. */
SR_API int sr_parallax_layout(const sr_parallax *layer, const sr_camera *camera,
                              sr_parallax_piece *pieces, int capacity);

/* Draws those pieces with their bottom edges at `bottom` in the view. Tiles overlap by a pixel, so
 * that no seam shows between them. */
SR_API void sr_parallax_draw(sr_frame *frame, const sr_parallax *layer, const sr_camera *camera,
                             float bottom);

SR_END_DECLS

#endif
