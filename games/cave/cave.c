/* The rules. A metre is a point. Gems and near misses are worth more, times a multiplier that each
 * whole trail of gems raises and each lost gem lowers. */
#include "cave.h"

enum {
    PARAM_START
};
enum {
    TOW_SECONDS = 2,
    PUFFS_A_SECOND = 12,
    GEM_POINTS = 10,
    GRAZE_POINTS = 25
};

#define GEM_REACH SR_FX(27) /* under half the spacing of gems: only one is ever in reach */
#define GRAZE_REACH SR_FX(18)

static void init(void *state, sr_ctx *ctx) {
    cave_state *s = state;
    s->world = (cave_world){sr_ctx_stream(ctx, "walls"), sr_ctx_stream(ctx, "rocks"),
                            sr_ctx_stream(ctx, "gems")};
    s->metres = (int32_t)sr_ctx_param(ctx, PARAM_START);
    s->x = s->metres * SR_FX(CAVE_PX_PER_METRE);
    s->y.position = cave_lane_at(&s->world, s->x);
    s->column = sr_fx_to_int(s->x) / CAVE_COLUMN_PX;
    s->behind = cave_column_at(&s->world, s->column);
    s->ahead = cave_column_at(&s->world, s->column + 1);
    s->next_rock = cave_rock_after(s->x);
    s->rock = cave_rock_at(&s->world, s->next_rock);
    s->next_gem = cave_gem_after(s->x);
    s->gem = cave_gem_at(&s->world, s->next_gem);
    s->multiplier = 1;
}

static sr_vec ship_of(const cave_state *s) {
    return (sr_vec){s->x, s->y.position};
}

/* Until the first press the ship is towed along the lane, which gives the player time to look. */
static void fly(cave_state *s, sr_ctx *ctx) {
    uint32_t tick = sr_ctx_tick(ctx);
    uint32_t rate = sr_ctx_rate(ctx);
    s->thrusting = sr_ctx_held(ctx, INPUT_THRUST);
    s->launched = s->launched || s->thrusting || tick >= TOW_SECONDS * rate;
    s->x += sr_fx_mul(cave_speed_at(s->x), sr_ctx_dt(ctx));
    if (s->launched) {
        s->y = sr_motion_step_clamped(s->y, s->thrusting ? -CAVE_ACCELERATION : CAVE_ACCELERATION,
                                      -CAVE_TERMINAL_SPEED, CAVE_TERMINAL_SPEED, sr_ctx_dt(ctx));
    } else {
        sr_fx lane = cave_lane_at(&s->world, s->x);
        s->y = (sr_motion){lane, (lane - s->y.position) * rate};
    }
    if (s->thrusting && tick * PUFFS_A_SECOND % rate < PUFFS_A_SECOND) {
        sr_ctx_cue(ctx, CUE_THRUST, ship_of(s), 0);
    }
}

static void count_metres(cave_state *s, sr_ctx *ctx) {
    int32_t metres = sr_fx_to_int(s->x) / CAVE_PX_PER_METRE;
    if (metres / CAVE_ZONE_METRES > s->metres / CAVE_ZONE_METRES) {
        sr_ctx_cue(ctx, CUE_ZONE, ship_of(s), metres / CAVE_ZONE_METRES);
    }
    sr_ctx_add_score(ctx, metres - s->metres);
    s->metres = metres;
}

static void award(const cave_state *s, sr_ctx *ctx, int cue, int points) {
    sr_ctx_add_score(ctx, points * s->multiplier);
    sr_ctx_cue(ctx, cue, ship_of(s), points * s->multiplier);
}

static void pass_gem(cave_state *s, sr_ctx *ctx) {
    if (s->x < s->gem.x - GEM_REACH) {
        return;
    }
    if (sr_vec_distance(ship_of(s), s->gem) < GEM_REACH) {
        award(s, ctx, CUE_GEM, GEM_POINTS);
        s->gems++;
        s->streak++;
    } else if (s->x > s->gem.x + GEM_REACH) {
        sr_ctx_cue(ctx, CUE_MISS, s->gem, 0);
        s->multiplier -= s->multiplier > 1;
    } else {
        return;
    }
    if (s->streak == CAVE_TRAIL_GEMS) {
        s->multiplier += s->multiplier < CAVE_MAX_MULTIPLIER;
        sr_ctx_cue(ctx, CUE_TRAIL, ship_of(s), s->multiplier);
    }
    s->gem = cave_gem_at(&s->world, ++s->next_gem);
    if (s->next_gem % CAVE_TRAIL_GEMS == 0) {
        s->streak = 0;
    }
}

/* A near miss pays only once the rock is safely behind. */
static void pass_rock(cave_state *s, sr_ctx *ctx) {
    sr_fx touching = s->rock.radius + CAVE_SHIP_RADIUS;
    if (s->x < s->rock.at.x - touching - GRAZE_REACH) {
        return;
    }
    sr_fx gap = sr_vec_distance(ship_of(s), s->rock.at) - touching;
    s->crashed = s->crashed || gap < 0;
    s->grazed = s->grazed || gap < GRAZE_REACH;
    if (s->x > s->rock.at.x + touching) {
        if (s->grazed) {
            award(s, ctx, CUE_GRAZE, GRAZE_POINTS);
            s->near_misses++;
        }
        s->grazed = false;
        s->rock = cave_rock_at(&s->world, ++s->next_rock);
    }
}

static void pass_walls(cave_state *s) {
    while (s->x >= (s->column + 1) * SR_FX(CAVE_COLUMN_PX)) {
        s->behind = s->ahead;
        s->ahead = cave_column_at(&s->world, ++s->column + 1);
    }
    sr_fx along = s->x / CAVE_COLUMN_PX - s->column * SR_FX_ONE;
    sr_fx above = s->y.position - sr_fx_lerp(s->behind.top, s->ahead.top, along);
    sr_fx below = sr_fx_lerp(s->behind.bottom, s->ahead.bottom, along) - s->y.position;
    s->crashed = s->crashed || above < CAVE_SHIP_RADIUS || below < CAVE_SHIP_RADIUS;
}

static void step(void *state, sr_ctx *ctx) {
    cave_state *s = state;
    fly(s, ctx);
    count_metres(s, ctx);
    pass_gem(s, ctx);
    pass_rock(s, ctx);
    pass_walls(s);
    if (s->crashed) {
        sr_ctx_cue(ctx, CUE_CRASH, ship_of(s), 0);
        sr_ctx_end(ctx);
    }
}

// clang-format off
SR_GAME(cave_game,
    .name = "cave",
    .title = "Cave",
    .help = "Hold to climb, let go to fall. Take whole trails of gems, and skim the rocks.",
    .schema = SR_SCHEMA_OF(cave_state),
    .inputs = {{"thrust", .controls = "Space ArrowUp KeyW Pointer PadA"}},
    .params = {{"start", SR_PARAM_INT, .max = 100000, .unranked = true}}, /* in metres */
    .stats = {"metres", "gems", "near_misses"},
    .cues = {
        [CUE_THRUST] = {"thrust", SR_WAVE_NOISE, 320, 240, 110, 9},
        [CUE_GEM] = {"gem", SR_WAVE_SINE, 990, 1480, 90, 35},
        [CUE_TRAIL] = {"trail", SR_WAVE_TRIANGLE, 660, 1980, 280, 45},
        [CUE_MISS] = {"miss", SR_WAVE_TRIANGLE, 300, 190, 110, 18},
        [CUE_GRAZE] = {"graze", SR_WAVE_SAW, 1400, 500, 140, 18},
        [CUE_ZONE] = {"zone", SR_WAVE_SINE, 262, 523, 700, 40},
        [CUE_CRASH] = {"crash", SR_WAVE_NOISE, 900, 50, 700, 70},
    },
    .init = init,
    .step = step,
    .draw = cave_draw,
    SR_PILOTS({"novice", cave_novice}, {"expert", cave_expert}));
// clang-format on
