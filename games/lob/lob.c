/* The rules. The plan places the hazards, but only what the ball meets ends a round: nothing here
 * reads the crash point. */
#include "lob.h"

enum {
    CHEAT_X_RAY
};
enum {
    HOP_TICKS = LOB_RATE,
    ASCENT_TICKS = LOB_RATE,
    CHIME_TICKS = LOB_RATE / 4
};

#define RADIUS SR_FX(LOB_BALL_RADIUS)
#define AIM_DEPTH SR_FX(0.01) /* into a pad, so that no rounding puts a landing a tick late */
#define BOOST_SPEED SR_FX(1700)
#define FALL_SECONDS SR_FX(1.1)

#define HAWK_SWAY SR_FX(18)
static const sr_vec hawk_far = {SR_FX(-1100), SR_FX(-300)};
static const sr_vec hawk_near = {SR_FX(-62), SR_FX(-42)};
static const sr_vec hawk_striking = {SR_FX(-14), SR_FX(-18)};
static const sr_vec hawk_leaving = {SR_FX(4), SR_FX(-9)}; /* a tick */

static void enter(lob_state *s, sr_ctx *ctx, int phase, int cue) {
    sr_phase_enter(&s->phase, phase, sr_ctx_tick(ctx), 0);
    sr_ctx_cue(ctx, cue, lob_ball(s), s->multiplier);
}

static void throw_ball(lob_state *s, sr_vec velocity) {
    s->x.velocity = velocity.x;
    s->y.velocity = velocity.y;
}

static sr_vec landing_in(const sr_pit *pit) {
    return sr_vec_add(sr_pit_middle(pit), sr_vec_make(0, AIM_DEPTH - RADIUS));
}

static void aim_at_next_pad(lob_state *s) {
    sr_vec landing = landing_in(&s->plan.pits[s->bounces]);
    throw_ball(s, lob_arc_to(lob_ball(s), landing, HOP_TICKS).velocity);
}

static void init(void *state, sr_ctx *ctx) {
    lob_state *s = state;
    s->plan = lob_plan_round(ctx);
    s->multiplier = SR_FX_ONE;
    s->x.position = lob_muzzle.x;
    s->y.position = lob_muzzle.y;
    s->hawk = hawk_far;
    s->x_ray = sr_ctx_cheat(ctx, CHEAT_X_RAY);
    aim_at_next_pad(s);
    sr_phase_enter(&s->phase, PHASE_READY, 0, LOB_FUSE_SECONDS * LOB_RATE);
}

static void bounce(lob_state *s, sr_ctx *ctx) {
    s->multiplier = s->plan.prizes[s->bounces++];
    if (s->bounces < LOB_PADS) {
        aim_at_next_pad(s);
        enter(s, ctx, PHASE_HOP, CUE_BOUNCE);
    } else {
        throw_ball(s, sr_vec_make(BOOST_SPEED, -LOB_GRAVITY * ASCENT_TICKS / LOB_RATE));
        enter(s, ctx, PHASE_ASCENT, CUE_BOOST);
    }
}

static void fly(lob_state *s, sr_ctx *ctx) {
    s->x = sr_motion_step(s->x, 0, sr_ctx_dt(ctx));
    s->y = sr_motion_step(s->y, LOB_GRAVITY, sr_ctx_dt(ctx));
    sr_surface below =
        sr_terrain_surface(&lob_hills, s->plan.pits, s->plan.pit_count, s->x.position);
    if (s->y.position + RADIUS < below.y) {
        return;
    }
    s->y.position = below.y - RADIUS;
    bool on_pad = s->phase.state == PHASE_HOP && below.pit == s->bounces;
    if (LOB_LIVE && on_pad && lob_is_lost(s, ctx, s->plan.prizes[s->bounces])) {
        s->plan.weak_pad = s->bounces;
    }
    if (on_pad && below.pit != s->plan.weak_pad) {
        bounce(s, ctx);
    } else {
        enter(s, ctx, PHASE_SUNK, CUE_PIT);
        sr_ctx_end(ctx);
    }
}

static void ascend(lob_state *s, sr_ctx *ctx, int32_t age) {
    fly(s, ctx);
    s->hawk = sr_vec_lerp(hawk_far, hawk_near, sr_fx_smoothstep(0, ASCENT_TICKS, age));
    if (age == ASCENT_TICKS) {
        s->handed_speed = s->x.velocity;
        s->cruise_y = s->y.position;
        s->unrounded = s->multiplier;
        s->cruised = true;
        enter(s, ctx, PHASE_CRUISE, CUE_SCREECH);
    }
}

static void start_fall(lob_state *s, sr_ctx *ctx) {
    sr_fx carried = sr_fx_mul(lob_speed_after_hit(s->x.velocity), FALL_SECONDS);
    const sr_pit *pit = lob_open_pit(&s->plan, s->x.position + carried);
    throw_ball(s, lob_plan_fall(lob_ball(s), s->x.velocity, landing_in(pit)).velocity);
    enter(s, ctx, PHASE_FALL, CUE_HIT);
}

/* The hawk feints just out of reach, and strikes within one tick. Any warning would let a quick
 * player cash out first, and win every round. */
static sr_vec stalk(sr_fx seconds) {
    sr_vec sway = {sr_fx_sin(5 * seconds), sr_fx_sin(3 * seconds)};
    return sr_vec_add(hawk_near, sr_vec_scale(sway, HAWK_SWAY));
}

static void cruise(lob_state *s, sr_ctx *ctx, int32_t age) {
    sr_fx seconds = age * sr_ctx_dt(ctx);
    s->x.velocity = lob_scroll_speed(s->handed_speed, seconds);
    s->x = sr_motion_step(s->x, 0, sr_ctx_dt(ctx));
    s->y.position = s->cruise_y + lob_weave(seconds);
    sr_fx unrounded = s->unrounded;
    if (LOB_LIVE && lob_is_lost(s, ctx, lob_climb(&unrounded, s->plan.goal))) {
        s->plan.strike_tick = age;
    }
    s->hawk = age == s->plan.strike_tick ? hawk_striking : stalk(seconds);
    if (sr_vec_length(s->hawk) < LOB_HAWK_REACH) {
        start_fall(s, ctx);
        return;
    }
    s->multiplier = lob_climb(&s->unrounded, s->plan.goal);
    if (age % CHIME_TICKS == 0) {
        sr_ctx_cue(ctx, CUE_CLIMB, lob_ball(s), s->multiplier);
    }
}

static void move(lob_state *s, sr_ctx *ctx) {
    int32_t age = (int32_t)sr_phase_age(&s->phase, sr_ctx_tick(ctx));
    switch (s->phase.state) {
    case PHASE_HOP:
        fly(s, ctx);
        break;
    case PHASE_ASCENT:
        ascend(s, ctx, age);
        break;
    case PHASE_CRUISE:
        cruise(s, ctx, age);
        break;
    case PHASE_FALL:
        s->hawk = sr_vec_add(s->hawk, hawk_leaving);
        fly(s, ctx);
        break;
    default:
        break;
    }
}

static bool has_reached_goal(const lob_state *s) {
    return lob_can_cash_out(s) && s->multiplier == s->plan.goal;
}

static void step(void *state, sr_ctx *ctx) {
    lob_state *s = state;
    bool by_hand = sr_ctx_param(ctx, PARAM_TARGET) == 0;
    bool pressed = by_hand && sr_ctx_presses(ctx, INPUT_PRESS) > 0;
    if (s->phase.state == PHASE_READY) {
        if (pressed || !by_hand || sr_phase_timed_out(&s->phase, sr_ctx_tick(ctx))) {
            enter(s, ctx, PHASE_HOP, CUE_LAUNCH);
        }
        return;
    }
    /* A press counts before the ball moves, so it takes the multiplier that the player saw. */
    bool cashing_out = pressed && lob_can_cash_out(s);
    if (!cashing_out && !has_reached_goal(s)) {
        move(s, ctx);
    }
    sr_rng chance;
    if (LOB_LIVE && !sr_ctx_chance(ctx, &chance)) {
        /* Nothing is paid on a prediction: the ball waits here for the server's word. */
        s->plan.goal = cashing_out ? s->multiplier : s->plan.goal;
    } else if (cashing_out || has_reached_goal(s)) {
        enter(s, ctx, PHASE_PAID, CUE_PAID);
        sr_ctx_set_score(ctx, lob_worth(s->multiplier));
        sr_ctx_end(ctx);
    }
}

// clang-format off
SR_GAME(lob_game,
    .name = LOB_LIVE ? "lob-live" : "lob",
    .title = LOB_LIVE ? "Lob Live" : "Lob",
    .help = "Press to launch. Press again to cash out, before a pad tears or the hawk strikes.",
    .rate = LOB_RATE,
    .rules = LOB_LIVE ? 2 : 1,
    .chance = LOB_LIVE,
    .unranked = !LOB_LIVE, /* the seed gives the outcome away */
    .schema = SR_SCHEMA_OF(lob_state),
    .view_bytes = sizeof(lob_view),
    .inputs = {{"press", .controls = "Space Enter Pointer PadA"}},
    .params = {
        [PARAM_EDGE] = {"edge", SR_PARAM_FX, .max = SR_FX_ONE, .preset = SR_FX(0.03)},
        [PARAM_TARGET] = {"target", SR_PARAM_FX, .max = LOB_CAP}, /* 0: by hand */
    },
    .stats = {"bounces", "cruised"},
    .cues = {
        [CUE_LAUNCH] = {"launch", SR_WAVE_NOISE, 700, 70, 320, 55},
        [CUE_BOUNCE] = {"bounce", SR_WAVE_SINE, 190, 620, 170, 50},
        [CUE_BOOST] = {"boost", SR_WAVE_TRIANGLE, 200, 1600, 800, 45},
        [CUE_SCREECH] = {"screech", SR_WAVE_SAW, 2300, 1500, 380, 12},
        [CUE_CLIMB] = {"climb", SR_WAVE_SINE, 1320, 1400, 50, 14},
        [CUE_HIT] = {"hit", SR_WAVE_NOISE, 2400, 200, 260, 60},
        [CUE_PIT] = {"pit", SR_WAVE_TRIANGLE, 420, 55, 650, 55},
        [CUE_PAID] = {"paid", SR_WAVE_TRIANGLE, 784, 2093, 420, 50},
    },
    .init = init,
    .step = step,
    .draw = lob_draw,
    SR_PILOTS({"novice", lob_novice}, {"expert", lob_expert}),
    SR_CHEATS("x-ray"));
// clang-format on
