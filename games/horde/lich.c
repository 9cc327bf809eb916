/* The boss: a state machine whose every state times out into the next. */
#include "horde.h"

enum {
    CURSES_A_RING = 14,
    RING_TICKS = 30
};

#define CHARGE_SPEED A_TICK(13)
#define RING_TWIST SR_FX(0.22) /* so that each ring covers the gaps of the last */

static const struct {
    uint32_t ticks;
    int32_t next;
} script[] = {
    [LICH_STALKS] = {SECONDS(3), LICH_AIMS},
    [LICH_AIMS] = {SECONDS(1), LICH_CHARGES},
    [LICH_CHARGES] = {55, LICH_CASTS},
    [LICH_CASTS] = {3 * RING_TICKS, LICH_STALKS},
};

static void enter(horde_state *s, int32_t state) {
    sr_phase_enter(&s->lich.phase, state, s->clock, script[state].ticks);
}

void lich_arrive(horde_state *s, sr_ctx *ctx, uint32_t index) {
    /* If the last one still stands, it grows stronger instead. */
    const sr_pool pool = SR_POOL_OF(&s->enemies);
    uint32_t elder;
    if (sr_pool_find(&pool, s->lich.id, &elder)) {
        s->enemies.health[elder] += s->enemies.health[index];
        s->lich.full_health = s->enemies.health[elder];
        enemies_remove(&s->enemies, index);
    } else {
        s->lich.id = s->enemies.ids[index];
        s->lich.full_health = s->enemies.health[index];
        enter(s, LICH_STALKS);
    }
    sr_ctx_cue(ctx, CUE_ROAR, s->hero.at, 1);
}

static void cast_ring(horde_state *s, sr_vec at, uint32_t ring) {
    for (int i = 0; i < CURSES_A_RING; i++) {
        sr_vec turn = sr_vec_from_angle(SR_FX_TAU * i / CURSES_A_RING + ring * RING_TWIST);
        shots_add(s, SHOT_CURSE, at, sr_vec_rotate_by(s->lich.aim, turn), 0);
    }
}

void lich_act(horde_state *s, sr_ctx *ctx) {
    const sr_pool pool = SR_POOL_OF(&s->enemies);
    uint32_t i;
    if (!sr_pool_find(&pool, s->lich.id, &i)) {
        return;
    }
    if (sr_phase_timed_out(&s->lich.phase, s->clock)) {
        enter(s, script[s->lich.phase.state].next);
    }
    const uint32_t age = sr_phase_age(&s->lich.phase, s->clock);
    sr_fx speed = 0;
    switch (s->lich.phase.state) {
    case LICH_STALKS:
        s->lich.aim = towards(enemy_at(s, i), s->hero.at, SR_FX_ONE);
        speed = horde_kinds[LICH].speed;
        break;
    case LICH_AIMS:
        if (age == 0) {
            sr_ctx_cue(ctx, CUE_ROAR, enemy_at(s, i), 0);
        }
        break;
    case LICH_CHARGES:
        speed = CHARGE_SPEED;
        break;
    default:
        if (age % RING_TICKS == 0) {
            cast_ring(s, enemy_at(s, i), age / RING_TICKS);
        }
    }
    s->enemies.velocity_x[i] = (int16_t)sr_coord_from_fx(sr_fx_mul(s->lich.aim.x, speed));
    s->enemies.velocity_y[i] = (int16_t)sr_coord_from_fx(sr_fx_mul(s->lich.aim.y, speed));
}
