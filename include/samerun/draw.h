/* Drawing. Each call adds to the frame's draw list, which a host paints in order. Lengths are in
 * the view's units and angles in radians, clockwise. No argument can make a call fail: a shape with
 * a number that is not finite, or past a limit, is left out. */
#ifndef SAMERUN_DRAW_H
#define SAMERUN_DRAW_H

#include <samerun/frame.h>

SR_BEGIN_DECLS

#define SR_MAX_DRAW_BYTES (8u << 20) /* a circle takes 17 */
#define SR_MAX_DRAW_POINTS 4096
#define SR_MAX_DRAW_DEPTH 32
#define SR_MAX_TEXT_BYTES 255
#define SR_MAX_STAMP_LOOKS 4096 /* different stamps and variants in one frame */

/* ---- Colours ---- */

/* The colour with its opacity multiplied by `alpha`, from 0 to 1. */
SR_API sr_color sr_color_alpha(sr_color color, float alpha);

/* The colour `amount` of the way, from 0 to 1, between two. */
SR_API sr_color sr_color_mix(sr_color from, sr_color to, float amount);

/* ---- Shapes ---- */

SR_API void sr_draw_rect(sr_frame *frame, float x, float y, float width, float height,
                         sr_color color);
SR_API void sr_draw_round_rect(sr_frame *frame, float x, float y, float width, float height,
                               float radius, sr_color color);
SR_API void sr_draw_circle(sr_frame *frame, float x, float y, float radius, sr_color color);

/* The outline of a circle, centred on its radius. */
SR_API void sr_draw_ring(sr_frame *frame, float x, float y, float radius, float thickness,
                         sr_color color);

/* Lines have round ends and joins. */
SR_API void sr_draw_line(sr_frame *frame, float x0, float y0, float x1, float y1, float thickness,
                         sr_color color);
SR_API void sr_draw_polyline(sr_frame *frame, const sr_point *points, int count, float thickness,
                             sr_color color);

/* Fills a polygon, concave ones too, by the even-odd rule. */
SR_API void sr_draw_polygon(sr_frame *frame, const sr_point *points, int count, sr_color color);

/* A rectangle that shades from top to bottom. Under a mask it shades any shape. */
SR_API void sr_draw_gradient(sr_frame *frame, float x, float y, float width, float height,
                             sr_color top, sr_color bottom);

/* A disc that shades from its centre to its rim; to sr_color_alpha(centre, 0) for a glow. */
SR_API void sr_draw_radial(sr_frame *frame, float x, float y, float radius, sr_color centre,
                           sr_color rim);

/* ---- Text ---- */

typedef enum sr_align {
    SR_ALIGN_LEFT = 0,
    SR_ALIGN_CENTER = 1,
    SR_ALIGN_RIGHT = 2
} sr_align;

/* One line of UTF-8, formatted as by printf, in the host's bold sans-serif. `size` is the font's
 * em, `y` the middle of its capitals, and a letter is about 0.6 × size wide. */
SR_API void sr_draw_text(sr_frame *frame, float x, float y, float size, sr_align align,
                         sr_color color, const char *format, ...) SR_PRINTF(7);

/* ---- Sprites ---- */

/* A PNG of sr_game.assets, by name, stretched over a rectangle. A missing one shows magenta. */
SR_API void sr_draw_sprite(sr_frame *frame, const char *asset, float x, float y, float width,
                           float height);

/* A part of one, given in its pixels (all zeros: the whole), multiplied by `tint` (0xffffff: as it
 * is). Hosts keep a copy for each tint, so vary its alpha freely but its hue sparingly. */
SR_API void sr_draw_sprite_part(sr_frame *frame, const char *asset, sr_rect source, sr_rect target,
                                sr_color tint);

/* ---- Stamps ---- */

/* A small picture that is shown many times: an enemy, a bullet, a tuft of grass. A host paints each
 * variant once, as sharp as the screen needs, and then copies it, on the GPU if it has one.
 *
 *     static void draw_bat(sr_frame *frame, uint32_t wingbeat) { … }
 *     static const sr_stamp bat = {draw_bat, {-2, -1, 4, 2}};
 *
 *     sr_draw_stamp(frame, &bat, wingbeat, x, y, 8, 0, 0xffffff); */
typedef struct sr_stamp {
    /* Draws around the origin, with shapes, text or sprites but no stamps. It is called once a
     * frame for each variant in use. What a variant means, such as a pose, is up to the game. */
    void (*draw)(sr_frame *frame, uint32_t variant);
    sr_rect box; /* whatever is drawn outside it is cut off */
} sr_stamp;

/* Shows a stamp with its origin at (x, y), scaled and then turned. A negative scale mirrors it left
 * to right. `tint` is as for a sprite. Stamps with no other call between them make one batch. */
SR_API void sr_draw_stamp(sr_frame *frame, const sr_stamp *stamp, uint32_t variant, float x,
                          float y, float scale, float angle, sr_color tint);

/* ---- Pixels ---- */

/* A picture that the game has computed. Zero means the default. */
typedef struct sr_pixels {
    const sr_color *colors; /* row by row from the top */
    uint32_t columns, rows; /* each up to 65,535; a list has room for 1920 × 1080 */
    uint32_t stride;        /* colours from one row to the next; default: `columns` */
    bool opaque;            /* the top byte of each colour is ignored */
    bool smooth;            /* scaled by blending; by default, each pixel stays a sharp block */
} sr_pixels;

/* Copies the pixels into the list, to be stretched over a rectangle. */
SR_API void sr_draw_pixels(sr_frame *frame, const sr_pixels *pixels, sr_rect target);

/* ---- State ---- */

/* Transform, alpha, blending and masks apply to what follows, until the pop that matches the last
 * push. After a transform or a mask that is not finite, nothing is drawn until then. */
SR_API void sr_draw_push(sr_frame *frame);
SR_API void sr_draw_pop(sr_frame *frame);

SR_API void sr_draw_translate(sr_frame *frame, float x, float y);
SR_API void sr_draw_rotate(sr_frame *frame, float angle);
SR_API void sr_draw_scale(sr_frame *frame, float x, float y);
SR_API void sr_draw_transform(sr_frame *frame, sr_affine transform);

/* Multiplies the opacity of each shape by `alpha`, from 0 to 1. */
SR_API void sr_draw_alpha(sr_frame *frame, float alpha);

/* Whether shapes add their light to what is under them, as fire and sparks do. */
SR_API void sr_draw_additive(sr_frame *frame, bool additive);

/* Keeps drawing inside a polygon, or outside it. Masks add up. */
SR_API void sr_draw_mask(sr_frame *frame, const sr_point *points, int count);
SR_API void sr_draw_mask_out(sr_frame *frame, const sr_point *points, int count);

/* ---- The rest ---- */

/* An unseen rectangle that holds `channel` at `value` (1 for a button) from when it is touched or
 * clicked until that is let go. Such a touch works nothing else. The last region drawn is on top.
 */
SR_API void sr_draw_region(sr_frame *frame, float x, float y, float width, float height,
                           int channel, int value);

/* Where the host paints the ghost of the player's best run: that run's own `draw`, called with
 * sr_frame_is_ghost, faded and under the present transform. So a ghost draws just its player, in
 * the coordinates that hold here. A game that never calls this has no ghost. */
SR_API void sr_draw_ghost(sr_frame *frame);

/* A cosmetic random number from 0 up to 1: the same for the same arguments. */
SR_API float sr_draw_noise(uint32_t seed, int index);

SR_END_DECLS

#endif
