/* Cave: hold to climb, let go to fall. Lengths are pixels of a 956 × 440 world, y pointing down. */
#ifndef CAVE_H
#define CAVE_H

#include <samerun/samerun.h>

enum {
    CAVE_WIDTH = 956,
    CAVE_HEIGHT = 440,
    CAVE_PX_PER_METRE = 10,
    CAVE_ZONE_METRES = 500,
    CAVE_COLUMN_PX = 32,
    CAVE_TRAIL_GEMS = 5,
    CAVE_MAX_MULTIPLIER = 5
};

#define CAVE_SHIP_RADIUS SR_FX(10)
#define CAVE_ACCELERATION SR_FX(1100) /* of thrust and of gravity alike */
#define CAVE_TERMINAL_SPEED SR_FX(400)

enum {
    INPUT_THRUST
};
enum {
    CUE_THRUST,
    CUE_GEM,
    CUE_TRAIL,
    CUE_MISS,
    CUE_GRAZE,
    CUE_ZONE,
    CUE_CRASH
};

SR_STRUCT(cave_world, (sr_rng, walls), (sr_rng, rocks), (sr_rng, gems));
SR_STRUCT(cave_column, (sr_fx, top), (sr_fx, bottom));
SR_STRUCT(cave_rock, (sr_vec, at), (sr_fx, radius));

// clang-format off
SR_STRUCT(cave_state,
    (cave_world, world),
    (sr_fx, x), (sr_motion, y),
    (bool, launched), (bool, thrusting), (bool, crashed),
    /* The parts of the world that the ship can touch next, each with its index. */
    (i32, column), (cave_column, behind), (cave_column, ahead),
    (i32, next_rock), (cave_rock, rock), (bool, grazed),
    (i32, next_gem), (sr_vec, gem),
    (i32, streak), (i32, multiplier),
    (i32, metres), (i32, gems), (i32, near_misses));
// clang-format on

/* The world is a function of the seed and a position, so it can be asked in any order. */
sr_fx cave_speed_at(sr_fx x);
sr_fx cave_lane_at(const cave_world *world, sr_fx x);
cave_column cave_column_at(const cave_world *world, int32_t index);
cave_rock cave_rock_at(const cave_world *world, int32_t index);
sr_vec cave_gem_at(const cave_world *world, int32_t index);

/* The index of the first rock whose stretch of cave, and of the first gem whose trail, starts past
 * x. */
int32_t cave_rock_after(sr_fx x);
int32_t cave_gem_after(sr_fx x);

void cave_draw(const void *previous, const void *current, sr_frame *frame);

#if SR_DEV
void cave_novice(const void *state, const sr_ctx *ctx, sr_pilot *pilot);
void cave_expert(const void *state, const sr_ctx *ctx, sr_pilot *pilot);
#endif

#endif
