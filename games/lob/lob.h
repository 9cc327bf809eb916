/* Lob: a ball bounces from pad to pad, then cruises the sky, while a multiplier climbs. Cash out
 * before a pad tears or the hawk strikes. Lengths are pixels, and y points down. */
#ifndef LOB_H
#define LOB_H

#include <samerun/samerun.h>

enum {
    LOB_RATE = 60,
    LOB_STAKE = 10000,
    LOB_PADS = 5,
    LOB_BALL_RADIUS = 20,
    LOB_FUSE_SECONDS = 10, /* then the ball is launched unasked */
    LOB_NEVER = -1
};

/* 1 in games/lob-live, the build whose outcome is the server's chance and not the seed's. */
#ifndef LOB_LIVE
#define LOB_LIVE 0
#endif

#define LOB_CAP SR_FX(1000)
#define LOB_GRAVITY SR_FX(1800)
#define LOB_HAWK_REACH SR_FX(40) /* from its talons to the middle of the ball */

enum {
    INPUT_PRESS
};
enum {
    PARAM_EDGE,
    PARAM_TARGET
};
enum {
    CUE_LAUNCH,
    CUE_BOUNCE,
    CUE_BOOST,
    CUE_SCREECH,
    CUE_CLIMB,
    CUE_HIT,
    CUE_PIT,
    CUE_PAID
};
enum {
    PHASE_READY,
    PHASE_HOP,
    PHASE_ASCENT,
    PHASE_CRUISE,
    PHASE_FALL,
    PHASE_SUNK,
    PHASE_PAID
};

// clang-format off
/* All that chance decides, drawn before the launch. With LOB_LIVE the crash point is the cap, and
 * a hazard is written here only as it is met. */
SR_STRUCT(lob_plan,
    (sr_fx, crash_point),
    (sr_fx, goal),                   /* the target, or the cap: it is paid without a press */
    (sr_fx, prizes, LOB_PADS),       /* the multiplier after a bounce on each pad */
    (i32, weak_pad),                 /* the one that tears, or LOB_NEVER */
    (i32, strike_tick),              /* of the cruise, or LOB_NEVER */
    (i32, pit_count),
    (sr_pit, pits, LOB_PADS + 1, pit_count)); /* one under each pad, then an open one for a fall */

SR_STRUCT(lob_state,
    (lob_plan, plan),
    (sr_phase, phase),
    (sr_fx, multiplier),
    (sr_motion, x), (sr_motion, y),
    (sr_vec, hawk),                  /* from the ball */
    (sr_fx, handed_speed), (sr_fx, cruise_y), (sr_fx, unrounded),
    (i32, bounces), (bool, cruised), (bool, x_ray));

/* A flight under gravity that ends at a set point. */
typedef struct lob_arc { sr_vec velocity; int32_t ticks; } lob_arc;
// clang-format on

/* ---- plan.c ---- */

extern const sr_terrain lob_hills;
extern const sr_vec lob_muzzle;

sr_odds lob_odds(const sr_ctx *ctx);
lob_plan lob_plan_round(const sr_ctx *ctx);

/* The highest multiplier that the round would have paid. Its first pad must hold. */
sr_fx lob_reach(const lob_plan *plan);

/* With LOB_LIVE: whether this tick's chance loses the ball as the multiplier rises to `next`. */
bool lob_is_lost(const lob_state *s, const sr_ctx *ctx, sr_fx next);

/* Takes `unrounded` on by a tick of cruising, and returns the multiplier that it shows. */
sr_fx lob_climb(sr_fx *unrounded, sr_fx goal);

/* Cuts the open pit near `x`, and returns it. */
const sr_pit *lob_open_pit(lob_plan *plan, sr_fx x);

/* ---- handover.c: the scenery's speed and the ball's weave, `seconds` into the cruise ---- */

sr_fx lob_scroll_speed(sr_fx flight_speed, sr_fx seconds);
sr_fx lob_weave(sr_fx seconds);

/* ---- fall.c ---- */

lob_arc lob_arc_to(sr_vec from, sr_vec to, int32_t ticks);

/* The speed that a ball keeps when it is hit, and the fall that takes it to `to` at about that. */
sr_fx lob_speed_after_hit(sr_fx speed);
lob_arc lob_plan_fall(sr_vec from, sr_fx speed, sr_vec to);

/* ---- draw.c and pilots.c ---- */

// clang-format off
typedef struct lob_view { sr_camera camera; sr_tween zoom, aim; } lob_view;
// clang-format on

void lob_draw(const void *previous, const void *current, sr_frame *frame);

#if SR_DEV
void lob_novice(const void *state, const sr_ctx *ctx, sr_pilot *pilot);
void lob_expert(const void *state, const sr_ctx *ctx, sr_pilot *pilot);
#endif

static inline sr_vec lob_ball(const lob_state *s) {
    return sr_vec_make(s->x.position, s->y.position);
}

/* Not before the first bounce: a stake taken back at ×1 would have run no risk. */
static inline bool lob_can_cash_out(const lob_state *s) {
    return s->bounces > 0 && s->phase.state <= PHASE_CRUISE;
}

static inline int64_t lob_worth(sr_fx multiplier) {
    return sr_fx_muldiv(LOB_STAKE, multiplier, SR_FX_ONE);
}

#endif
