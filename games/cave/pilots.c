/* Bots with a person's faults: they act on what they saw a moment ago, and their aim wanders. Both
 * faults go by game time, so a pilot is the same person however often it is asked. */
#include "cave.h"

#if SR_DEV

enum {
    GLANCES = 128,
    AIM_HOLDS_MS = 400
};

typedef struct skill {
    uint32_t reaction_ms;
    sr_fx foresight_s; /* how far past a glance it carries the ship's path */
    sr_fx aim_error;
    sr_fx greed; /* the share of the way from the lane to a gem that it dares */
} skill;

/* What the pilot has made up its mind to do, but not yet done. */
typedef struct mind {
    struct {
        uint32_t due_ms;
        bool thrust;
    } plans[GLANCES];
    uint32_t planned, done;
} mind;

static bool wants_thrust(const cave_state *s, const skill *flyer, sr_fx aim_error) {
    sr_fx x = s->x + sr_fx_mul(cave_speed_at(s->x), flyer->foresight_s);
    sr_fx aim = cave_lane_at(&s->world, x) + aim_error;
    if (s->gem.x - x < SR_FX(100)) {
        aim += sr_fx_mul(s->gem.y - cave_lane_at(&s->world, s->gem.x), flyer->greed);
    }
    return sr_motion_step(s->y, 0, flyer->foresight_s).position > aim;
}

static void fly_with(const skill *flyer, const cave_state *s, const sr_ctx *ctx, sr_pilot *pilot) {
    mind *m = sr_pilot_memory(pilot);
    uint32_t now_ms = (uint32_t)(sr_ctx_tick(ctx) * UINT64_C(1000) / sr_ctx_rate(ctx));
    sr_rng dice = sr_rng_keyed(sr_pilot_rng(pilot), now_ms / AIM_HOLDS_MS);
    sr_fx aim_error = sr_rng_fx_range(&dice, -flyer->aim_error, flyer->aim_error);

    if (m->planned - m->done < GLANCES) {
        m->plans[m->planned % GLANCES].due_ms = now_ms + flyer->reaction_ms;
        m->plans[m->planned++ % GLANCES].thrust = wants_thrust(s, flyer, aim_error);
    }
    while (m->done < m->planned && m->plans[m->done % GLANCES].due_ms <= now_ms) {
        sr_pilot_set(pilot, INPUT_THRUST, m->plans[m->done++ % GLANCES].thrust);
    }
}

void cave_novice(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    static const skill novice = {200, SR_FX(0.7), SR_FX(16), SR_FX(0.5)};
    fly_with(&novice, state, ctx, pilot);
}

void cave_expert(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    static const skill expert = {100, SR_FX(0.28), SR_FX(6), SR_FX(0.6)};
    fly_with(&expert, state, ctx, pilot);
}

#endif
