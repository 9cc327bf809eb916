/* What the drawing files share. Floats are welcome here: nothing flows back into the run. */
#ifndef CAVE_DRAW_H
#define CAVE_DRAW_H

#include "cave.h"

enum {
    SHIP_SCREEN_X = 220,
    SHAKE_PX = 9
};
enum {
    NIGHT = 0x04060c,
    WHITE = 0xffffff,
    GOLD = 0xffd24a,
    FIRE = 0xff7a2f,
    ICE = 0x9fe8ff
};

#define TURN 6.2831853f

/* `camera` is the world's x at the left edge of the view. */
void cave_draw_distance(sr_frame *frame, float camera);
void cave_draw_stone(sr_frame *frame, const cave_world *world, float camera);

static inline float px(sr_fx length) {
    return (float)sr_fx_to_double(length);
}

static inline void draw_glow(sr_frame *frame, sr_point at, float radius, sr_color color) {
    sr_draw_radial(frame, at.x, at.y, radius, color, sr_color_alpha(color, 0));
}

static inline void draw_diamond(sr_frame *frame, sr_point at, float half_width, float half_height,
                                sr_color color) {
    const sr_point corners[] = {{at.x, at.y - half_height},
                                {at.x + half_width, at.y},
                                {at.x, at.y + half_height},
                                {at.x - half_width, at.y}};
    sr_draw_polygon(frame, corners, 4, color);
}

#endif
