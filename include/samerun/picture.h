/* Reads a draw list, for a host that paints it. docs/draw-list.md gives the bytes.
 *
 *     sr_picture picture;
 *     sr_shape shape;
 *     if (sr_picture_open(&picture, list)) {
 *         while (sr_picture_next(&picture, &shape)) { … }
 *     }
 *
 * The reader trusts nothing in the list. All numbers that it hands out are finite. */
#ifndef SAMERUN_PICTURE_H
#define SAMERUN_PICTURE_H

#include <samerun/draw.h>

SR_BEGIN_DECLS

#define SR_PICTURE_VERSION 1

/* The opacity with which hosts paint a ghost. */
#define SR_GHOST_ALPHA 0.4f

/* Pixels that are enlarged less than this are always blended, or their lines would be uneven. */
#define SR_MIN_SHARP_SCALE 2.0f

/* Each kind, and the members of sr_shape that it sets. */
typedef enum sr_shape_kind {
    SR_SHAPE_RECT = 1,       /* box, color */
    SR_SHAPE_ROUND_RECT = 2, /* box, radius, color */
    SR_SHAPE_CIRCLE = 3,     /* at, radius, color */
    SR_SHAPE_RING = 4,       /* at, radius, thickness, color */
    SR_SHAPE_POLYLINE = 5,   /* points, thickness, color */
    SR_SHAPE_POLYGON = 6,    /* points, color */
    SR_SHAPE_GRADIENT = 7,   /* box, color at the top, end_color */
    SR_SHAPE_RADIAL = 8,     /* at, radius, color at the centre, end_color */
    SR_SHAPE_TEXT = 9,       /* at, text_size, align, text, color */
    SR_SHAPE_SPRITE = 10,    /* box, asset, source, color as the tint */
    SR_SHAPE_MASK = 11,      /* points; holds until the pop of the present depth */
    SR_SHAPE_MASK_OUT = 12,  /* likewise */
    SR_SHAPE_REGION = 13,    /* box, channel, value */
    SR_SHAPE_GHOST = 14,
    SR_SHAPE_PUSH = 15, /* only masks need these two: the reader keeps the rest of the state */
    SR_SHAPE_POP = 16,
    SR_SHAPE_PIXELS = 20, /* box; read the rest with sr_shape_get_pixels */
    SR_SHAPE_MUSIC = 21,  /* read it with sr_shape_get_music */
    SR_SHAPE_LOOK = 22,   /* box; not painted, but kept for stamps. See sr_picture_open_look */
    SR_SHAPE_STAMPS = 23  /* read them with sr_shape_get_stamp */
} sr_shape_kind;

/* The state under which a shape is painted. */
typedef struct sr_brush {
    sr_affine transform; /* to the view's units */
    float alpha;
    bool additive;
} sr_brush;

/* Sizes, radii and thicknesses are never negative. */
typedef struct sr_shape {
    sr_shape_kind kind;
    sr_brush brush;
    sr_rect box, source;
    sr_point at;
    float radius, thickness, text_size;
    sr_color color, end_color;
    sr_align align;
    sr_bytes text;  /* without a NUL; meant as UTF-8, but not checked */
    uint32_t asset; /* meant as an index in sr_game.assets, but not checked */
    int32_t channel, value;
    uint32_t point_count;
    const uint8_t *points; /* read them with sr_shape_point */
} sr_shape;

typedef struct sr_shape_pixels {
    const uint8_t *rgba; /* row by row from the top, with no gaps; not premultiplied */
    uint32_t columns, rows;
    bool smooth;
} sr_shape_pixels;

typedef struct sr_shape_music {
    uint32_t asset; /* meant as an index in sr_game.assets, but not checked */
    float volume;   /* from 0 to 1 */
    float seconds;  /* since it started; it loops */
} sr_shape_music;

typedef struct sr_shape_stamp {
    uint32_t look;       /* meant to count the list's looks from 0, but not checked */
    sr_affine transform; /* from the look's units to the brush's */
    sr_color tint;
} sr_shape_stamp;

typedef struct sr_picture {
    sr_viewport viewport;
    uint32_t screen_width, screen_height;
    sr_color background;
    bool cut;     /* the game drew more than SR_MAX_DRAW_BYTES, and the rest is left out */
    bool damaged; /* sr_picture_next stopped at something malformed */

    /* The reader's own. */
    sr_bytes rest;
    uint32_t depth;
    sr_brush brushes[SR_MAX_DRAW_DEPTH + 1];
} sr_picture;

/* Returns false unless `list`, which must outlive the reading, starts as a list of this version. */
SR_API bool sr_picture_open(sr_picture *picture, sr_bytes list);

/* Returns false at the end, or at damage. */
SR_API bool sr_picture_next(sr_picture *picture, sr_shape *shape);

/* The point at `index`, which is less than point_count. */
SR_API sr_point sr_shape_point(const sr_shape *shape, uint32_t index);

SR_API sr_shape_pixels sr_shape_get_pixels(const sr_shape *shape);
SR_API sr_shape_music sr_shape_get_music(const sr_shape *shape);

/* Reads the stamp at `index` of a batch. Returns false past the last. */
SR_API bool sr_shape_get_stamp(const sr_shape *shape, uint32_t index, sr_shape_stamp *stamp);

/* Readies `picture` for reading a look's shapes. */
SR_API void sr_picture_open_look(sr_picture *picture, const sr_shape *look);

/* What the game that drew a list wants of the mouse. */
SR_API sr_mouse_mode sr_picture_mouse(sr_bytes list);

SR_END_DECLS

#endif
