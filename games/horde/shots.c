/* What flies: the hero's bolts and wisps, and the lich's curses. */
#include "horde.h"

enum {
    CURSE_DAMAGE = 14
};

#define WISP_AGILITY SR_FX(0.09)

static const struct {
    sr_fx speed, radius;
    uint32_t ticks;
} kinds[] = {
    [SHOT_BOLT] = {A_TICK(20), SR_FX(0.15), 36}, /* twice its radius a tick: it gets swept */
    [SHOT_WISP] = {A_TICK(9), SR_FX(0.25), SECONDS(2)},
    [SHOT_CURSE] = {A_TICK(4.5), SR_FX(0.25), SECONDS(4)},
};

void shots_add(horde_state *s, int kind, sr_vec at, sr_vec direction, sr_id quarry) {
    if (s->shot_count < MAX_SHOTS) {
        s->shots[s->shot_count++] =
            (horde_shot){.at = at,
                         .velocity = sr_vec_scale(direction, kinds[kind].speed),
                         .marks = {quarry},
                         .kind = (uint16_t)kind,
                         .ticks_left = kinds[kind].ticks};
    }
}

static bool has_marked(const horde_shot *bolt, sr_id id) {
    for (uint32_t i = 0; i < bolt->mark_count; i++) {
        if (bolt->marks[i] == id) {
            return true;
        }
    }
    return false;
}

/* Each of these three returns whether the shot is spent. */
static bool fly_bolt(horde_state *s, const sr_grid *grid, horde_shot *bolt,
                     const sr_collider *body) {
    const uint32_t pierce = (s->ranks[WAND] + 1u) / 2;
    sr_found hits[2 * MAX_PIERCE];
    uint32_t count = sr_grid_step(grid, body, bolt->velocity, hits, 2 * MAX_PIERCE);
    for (uint32_t i = 0; i < count && bolt->mark_count < pierce; i++) {
        uint32_t index = hits[i].index;
        if (s->enemies.health[index] > 0 && !has_marked(bolt, s->enemies.ids[index])) {
            sr_vec knock = sr_vec_scale(bolt->velocity, SR_FX(0.2));
            enemies_hurt(s, index, weapons_get(s, WAND).damage, knock);
            bolt->marks[bolt->mark_count++] = s->enemies.ids[index];
        }
    }
    return bolt->mark_count >= pierce;
}

/* A wisp whose quarry has died flies straight on, and bursts on whatever it meets. */
static bool fly_wisp(horde_state *s, sr_ctx *ctx, const sr_grid *grid, horde_shot *wisp,
                     const sr_collider *body) {
    const sr_pool pool = SR_POOL_OF(&s->enemies);
    uint32_t quarry;
    bool has_arrived;
    if (sr_pool_find(&pool, wisp->marks[0], &quarry)) {
        sr_vec wanted = towards(wisp->at, enemy_at(s, quarry), kinds[SHOT_WISP].speed);
        wisp->velocity = sr_vec_lerp(wisp->velocity, wanted, WISP_AGILITY);
        has_arrived = sr_vec_distance(wisp->at, enemy_at(s, quarry)) < SR_FX_ONE;
    } else {
        sr_found hit;
        has_arrived = sr_grid_step(grid, body, wisp->velocity, &hit, 1) > 0;
    }
    if (!has_arrived && wisp->ticks_left > 0) {
        return false;
    }
    const weapon w = weapons_get(s, WISPS);
    const sr_collider blast = sr_collider_circle(wisp->at, w.reach);
    weapons_strike(s, grid, &blast, w.damage, A_TICK(3));
    sr_ctx_cue(ctx, CUE_BLAST, wisp->at, w.reach);
    return true;
}

/* Obstacles give cover from curses. */
static bool fly_curse(horde_state *s, sr_ctx *ctx, const horde_shot *curse,
                      const sr_collider *body) {
    const sr_collider hero = sr_collider_circle(s->hero.at, HERO_RADIUS);
    if (sr_collide_step(body, curse->velocity, &hero, NULL)) {
        hero_hurt(s, ctx, CURSE_DAMAGE);
        return true;
    }
    for (uint32_t i = 0; i < s->rock_count; i++) {
        if (sr_collide_overlap(body, &s->rocks[i], NULL)) {
            return true;
        }
    }
    return false;
}

void shots_move(horde_state *s, sr_ctx *ctx, const sr_grid *grid) {
    for (uint32_t i = s->shot_count; i-- > 0;) {
        horde_shot *shot = &s->shots[i];
        const sr_collider body = sr_collider_circle(shot->at, kinds[shot->kind].radius);
        shot->ticks_left--;
        bool is_spent = shot->kind == SHOT_BOLT   ? fly_bolt(s, grid, shot, &body)
                        : shot->kind == SHOT_WISP ? fly_wisp(s, ctx, grid, shot, &body)
                                                  : fly_curse(s, ctx, shot, &body);
        shot->at = sr_vec_add(shot->at, shot->velocity);
        if (is_spent || shot->ticks_left == 0) {
            const uint32_t last = --s->shot_count;
            SR_POOL_FILL_GAP(s->shots, i, last);
        }
    }
}
