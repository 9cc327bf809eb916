/* What the drawing files share. Floats are welcome here: nothing that they touch is state. */
#ifndef HORDE_DRAW_H
#define HORDE_DRAW_H

#include "horde.h"

#include <math.h>

#define PX_A_UNIT 30.0f /* the view is measured in these; the world is drawn in units */
#define TURN 6.2831853f

enum {
    INK = 0x0b0f1a,
    WHITE = 0xffffff,
    PAPER = 0xf3ecdc,
    MUTED = 0xa9b4c9,
    GOLD = 0xffd166,
    EMBER = 0xff8c42,
    BLOOD = 0xef476f,
    SKY = 0x6cd4ff,
    MINT = 0x7bf1a8,
    VIOLET = 0xc08bff
};

/* One picture in the making. */
typedef struct scene {
    sr_frame *frame;
    const horde_state *was, *now;
    sr_point hero;       /* and the middle of the view */
    sr_point half;       /* of the view, in units */
    float seconds;       /* of the night, which stands still with it */
    float width, height; /* of the view, in px */
} scene;

static inline float units(sr_fx x) {
    return (float)x / (float)SR_FX_ONE;
}

static inline sr_point point_of(sr_vec v) {
    return (sr_point){units(v.x), units(v.y)};
}

static inline bool is_seen(const scene *c, sr_point at, float radius) {
    return fabsf(at.x - c->hero.x) < c->half.x + radius &&
           fabsf(at.y - c->hero.y) < c->half.y + radius;
}

/* Blends two positions of one index. A long way between them means that the thing was moved, or
 * that another has taken its index. */
static inline sr_point blend(const scene *c, sr_vec was, sr_vec now) {
    bool is_same = fabsf(units(now.x - was.x)) + fabsf(units(now.y - was.y)) < 1;
    return sr_frame_mix_vec(c->frame, is_same ? was : now, now);
}

/* Until the next sr_draw_pop, draws around `at`, in multiples of `size`. */
static inline void place(sr_frame *frame, sr_point at, float size) {
    sr_draw_push(frame);
    sr_draw_transform(frame, (sr_affine){size, 0, 0, size, at.x, at.y});
}

static inline void draw_glow(sr_frame *frame, sr_point at, float radius, sr_color color,
                             float alpha) {
    sr_draw_radial(frame, at.x, at.y, radius, sr_color_alpha(color, alpha),
                   sr_color_alpha(color, 0));
}

/* A stamp that swings has this many variants, from one end of its swing to the other. */
#define POSES 13

/* `swing` is from -1 to 1. */
static inline uint32_t pose_of(float swing) {
    return (uint32_t)((swing + 1) * (POSES - 1) / 2 + 0.5f);
}

static inline float swing_of(uint32_t pose) {
    return 2 * (float)pose / (POSES - 1) - 1;
}

#define DRAW_POLYGON(frame, color, ...)                                                            \
    sr_draw_polygon(frame, (const sr_point[]){__VA_ARGS__},                                        \
                    (int)(sizeof((const sr_point[]){__VA_ARGS__}) / sizeof(sr_point)), color)

void draw_ground(const scene *c);
void draw_obstacles(const scene *c);
void draw_enemies(const scene *c);
void draw_hero(const scene *c);
void draw_pickups(const scene *c);
void draw_weapons(const scene *c);
void draw_effects(const scene *c);
void draw_hud(const scene *c);
void draw_cards(const scene *c);

/* An upgrade's icon and a pickup, each within 1 of the origin. */
void draw_icon(sr_frame *frame, int upgrade);
void draw_gift(sr_frame *frame, int kind);
void draw_blade(sr_frame *frame);

extern const sr_color enemy_colors[ENEMY_KINDS];
extern const sr_color upgrade_colors[UPGRADES];

#endif
