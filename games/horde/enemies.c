/* The horde: how it moves, is hurt and dies. */
#include "horde.h"

enum {
    EARSHOT = 36,
    MOST_AT_A_ROCK = 96,
    MOST_KILL_CUES = 16, /* a tick, which leaves room for the cues that matter more */
    POINTS_AN_EXPERIENCE = 10
};

#define CROWD_CELL SR_COORD(1)

// clang-format off
const enemy_kind horde_kinds[ENEMY_KINDS] = {
    /*         radius       speed        health bite  xp  flies  heavy */
    [BAT]   = {SR_FX(0.3),  A_TICK(2.9),     4,  4,   1, true,  false},
    [GHOUL] = {SR_FX(0.42), A_TICK(1.6),    10,  6,   1, false, false},
    [SLIME] = {SR_FX(0.5),  A_TICK(1.3),    26,  8,   2, false, false},
    [HOUND] = {SR_FX(0.38), A_TICK(3.7),    14,  8,   2, false, false},
    [SKULL] = {SR_FX(0.45), A_TICK(2.3),    40, 10,   2, true,  false},
    [BRUTE] = {SR_FX(0.8),  A_TICK(1.7),   130, 16,   8, false, true},
    [OGRE]  = {SR_FX(1.2),  A_TICK(1.9),   300, 18,  40, false, true},
    [LICH]  = {SR_FX(1.6),  A_TICK(2.3),  1200, 24, 500, true,  true},
};
// clang-format on

/* Newcomers grow tougher, and ever faster: by dawn they have 16 times their first health. */
static int32_t toughness_percent(const horde_state *s) {
    return 100 + s->seconds / 2 + s->seconds * s->seconds / 300;
}

void enemies_add(horde_state *s, uint32_t kind, sr_vec at) {
    horde_enemies *e = &s->enemies;
    const sr_pool pool = SR_POOL_OF(e);
    if (sr_pool_add(&pool) == 0) {
        return;
    }
    const uint32_t i = e->count - 1;
    e->x[i] = sr_coord_from_fx(at.x);
    e->y[i] = sr_coord_from_fx(at.y);
    e->radius[i] = sr_coord_from_fx(horde_kinds[kind].radius);
    e->health[i] = horde_kinds[kind].health * toughness_percent(s) / 100;
    e->kind[i] = (uint8_t)kind;
}

void enemies_remove(horde_enemies *e, uint32_t i) {
    const sr_pool pool = SR_POOL_OF(e);
    const uint32_t last = sr_pool_remove(&pool, i);
    SR_POOL_FILL_GAP(e->x, i, last);
    SR_POOL_FILL_GAP(e->y, i, last);
    SR_POOL_FILL_GAP(e->radius, i, last);
    SR_POOL_FILL_GAP(e->carry_x, i, last);
    SR_POOL_FILL_GAP(e->carry_y, i, last);
    SR_POOL_FILL_GAP(e->velocity_x, i, last);
    SR_POOL_FILL_GAP(e->velocity_y, i, last);
    SR_POOL_FILL_GAP(e->health, i, last);
    SR_POOL_FILL_GAP(e->kind, i, last);
    SR_POOL_FILL_GAP(e->flash_ticks, i, last);
}

/* Only in a large crowd is anyone out of earshot. Those hang back, or their weight would crush the
 * middle ever more densely as the crowd grows. */
static sr_fx speed_at(const enemy_kind *kind, sr_vec offset) {
    const int64_t x = sr_fx_to_int(offset.x);
    const int64_t y = sr_fx_to_int(offset.y);
    const int64_t squared = x * x + y * y;
    return squared > EARSHOT * EARSHOT ? kind->speed * EARSHOT * EARSHOT / squared : kind->speed;
}

/* Going halfway to the wanted velocity rounds the field's corners, and lets a knock fade. */
static void steer(horde_state *s, uint32_t i) {
    horde_enemies *e = &s->enemies;
    const enemy_kind *kind = &horde_kinds[e->kind[i]];
    const sr_vec at = enemy_at(s, i);
    const sr_vec offset = sr_vec_sub(s->hero.at, at);
    sr_vec way = kind->flies ? sr_vec_normalize(offset)
                             : sr_flow_direction(&s->flow, s->flow_cells, at, s->hero.at);
    sr_vec wanted = sr_vec_scale(way, speed_at(kind, offset));
    e->velocity_x[i] = (int16_t)((e->velocity_x[i] + sr_coord_from_fx(wanted.x)) / 2);
    e->velocity_y[i] = (int16_t)((e->velocity_y[i] + sr_coord_from_fx(wanted.y)) / 2);
}

void enemies_push_out(horde_state *s, uint32_t index, const sr_collider *solid) {
    horde_enemies *e = &s->enemies;
    sr_collider body = sr_collider_circle(enemy_at(s, index), sr_coord_to_fx(e->radius[index]));
    sr_contact contact;
    if (sr_collide_overlap(&body, solid, &contact)) {
        e->x[index] += sr_coord_from_fx(sr_fx_mul(contact.normal.x, contact.depth));
        e->y[index] += sr_coord_from_fx(sr_fx_mul(contact.normal.y, contact.depth));
    }
}

static void keep_off_rocks(horde_state *s, const sr_grid *grid) {
    for (uint32_t rock = 0; rock < s->rock_count; rock++) {
        sr_found touching[MOST_AT_A_ROCK];
        uint32_t count = sr_grid_overlap(grid, &s->rocks[rock], touching, MOST_AT_A_ROCK);
        for (uint32_t i = 0; i < count; i++) {
            if (!horde_kinds[s->enemies.kind[touching[i].index]].flies) {
                enemies_push_out(s, touching[i].index, &s->rocks[rock]);
            }
        }
    }
}

const sr_grid *enemies_move(horde_state *s, sr_ctx *ctx) {
    horde_enemies *e = &s->enemies;
    const uint32_t count = e->count;
    for (uint32_t i = s->clock % STEER_TICKS; i < count; i += STEER_TICKS) {
        if (e->kind[i] != LICH) {
            steer(s, i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        e->x[i] += e->velocity_x[i];
        e->y[i] += e->velocity_y[i];
        e->flash_ticks[i] = (uint8_t)(e->flash_ticks[i] - (e->flash_ticks[i] > 0));
    }
    const sr_crowd crowd = {.count = count,
                            .x = e->x,
                            .y = e->y,
                            .radius = e->radius,
                            .carry_x = e->carry_x,
                            .carry_y = e->carry_y,
                            .area = moor_range(s),
                            .cell = CROWD_CELL};
    sr_crowd_separate(&crowd, sr_ctx_scratch(ctx));

    const sr_bodies bodies = {count, e->x, e->y, e->radius};
    const sr_grid *grid = sr_grid_build(&bodies, crowd.area, sr_ctx_scratch(ctx));
    keep_off_rocks(s, grid);
    return grid;
}

void enemies_hurt(horde_state *s, uint32_t index, int32_t damage, sr_vec knock) {
    horde_enemies *e = &s->enemies;
    e->health[index] -= damage;
    e->flash_ticks[index] = FLASH_TICKS;
    if (!horde_kinds[e->kind[index]].is_heavy) {
        e->velocity_x[index] = (int16_t)sr_coord_from_fx(knock.x);
        e->velocity_y[index] = (int16_t)sr_coord_from_fx(knock.y);
    }
}

void enemies_bury(horde_state *s, sr_ctx *ctx) {
    int cues = 0;
    for (uint32_t i = s->enemies.count; i-- > 0;) {
        if (s->enemies.health[i] > 0) {
            continue;
        }
        const uint32_t kind = s->enemies.kind[i];
        const sr_vec at = enemy_at(s, i);
        enemies_remove(&s->enemies, i);
        s->kills++;
        s->bosses += kind == LICH;
        sr_ctx_add_score(ctx, POINTS_AN_EXPERIENCE * horde_kinds[kind].experience);
        pickups_drop(s, kind, at);
        if (kind >= OGRE || cues++ < MOST_KILL_CUES) {
            sr_ctx_cue(ctx, kind >= OGRE ? CUE_SLAIN : CUE_KILL, at, kind);
        }
    }
}
