/* The six weapons. Each fires by itself as soon as it has reloaded and has something to hit. */
#include "horde.h"

enum {
    MOST_STRUCK = 256,
    MOST_TARGETS = 16,
    MIGHT_PERCENT = 20,
    HASTE_PERCENT = 9
};

#define SIGHT SR_FX(9)
#define BLADE_TURN A_TICK(3.4)
#define LANCE_RADIUS SR_FX(0.45)

// clang-format off
static const weapon armoury[WEAPONS][MAX_RANK] = {
    /* reload, damage, bolts */
    [WAND] = {{34, 12, 1, 0}, {34, 13, 2, 0}, {32, 15, 3, 0}, {30, 18, 4, 0}, {26, 22, 5, 0}},
    /* reload, damage, blades, their orbit */
    [BLADES] = {{6, 7, 2, SR_FX(2)}, {6, 8, 3, SR_FX(2.1)}, {6, 10, 4, SR_FX(2.3)},
                {6, 12, 5, SR_FX(2.5)}, {6, 15, 6, SR_FX(2.7)}},
    /* reload, damage, -, radius */
    [FLARE] = {{170, 12, 1, SR_FX(3)}, {160, 17, 1, SR_FX(3.4)}, {150, 23, 1, SR_FX(3.8)},
               {140, 30, 1, SR_FX(4.3)}, {125, 40, 1, SR_FX(4.8)}},
    /* reload, damage, leaps, their length */
    [STORM] = {{100, 18, 4, SR_FX(3)}, {95, 23, 6, SR_FX(3)}, {90, 30, 8, SR_FX(3.5)},
               {85, 38, 11, SR_FX(3.5)}, {75, 48, 15, SR_FX(4)}},
    /* reload, damage, rays, their length */
    [LANCE] = {{110, 24, 1, SR_FX(9)}, {100, 34, 1, SR_FX(10)}, {100, 42, 2, SR_FX(10)},
               {90, 54, 2, SR_FX(11)}, {90, 66, 4, SR_FX(12)}},
    /* reload, damage, wisps, the radius of their blast */
    [WISPS] = {{130, 20, 1, SR_FX(1.5)}, {120, 27, 1, SR_FX(1.8)}, {120, 32, 2, SR_FX(1.8)},
               {110, 40, 2, SR_FX(2.1)}, {110, 48, 3, SR_FX(2.3)}},
};
// clang-format on

weapon weapons_get(const horde_state *s, int kind) {
    if (s->ranks[kind] == 0) {
        return (weapon){0};
    }
    weapon w = armoury[kind][s->ranks[kind] - 1];
    w.damage += w.damage * MIGHT_PERCENT * s->ranks[MIGHT] / 100;
    w.reload_ticks -= w.reload_ticks * HASTE_PERCENT * s->ranks[HASTE] / 100;
    return w;
}

/* Hurts every enemy in the area, and knocks it away from the hero. */
void weapons_strike(horde_state *s, const sr_grid *grid, const sr_collider *area, int32_t damage,
                    sr_fx knock) {
    sr_found struck[MOST_STRUCK];
    uint32_t count = sr_grid_overlap(grid, area, struck, MOST_STRUCK);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = struck[i].index;
        enemies_hurt(s, index, damage, towards(s->hero.at, enemy_at(s, index), knock));
    }
}

/* What a weapon knows as it fires. There is at least one target, and the nearest comes first. */
typedef struct volley {
    horde_state *s;
    sr_ctx *ctx;
    const sr_grid *grid;
    weapon weapon;
    sr_found targets[MOST_TARGETS];
    uint32_t target_count;
} volley;

static void fire_wand(const volley *v) {
    const sr_vec from = v->s->hero.at;
    for (uint32_t i = 0; i < v->weapon.count; i++) {
        sr_vec aim = enemy_at(v->s, v->targets[i % v->target_count].index);
        shots_add(v->s, SHOT_BOLT, from, towards(from, aim, SR_FX_ONE), 0);
    }
    sr_ctx_cue(v->ctx, CUE_BOLT, from, 0);
}

static void fire_blades(const volley *v) {
    for (uint32_t i = 0; i < v->weapon.count; i++) {
        sr_vec way = sr_vec_from_angle(v->s->blade_angle + SR_FX_TAU * i / v->weapon.count);
        sr_vec at = sr_vec_add(v->s->hero.at, sr_vec_scale(way, v->weapon.reach));
        sr_collider blade = sr_collider_circle(at, BLADE_RADIUS);
        weapons_strike(v->s, v->grid, &blade, v->weapon.damage, A_TICK(4));
    }
}

static void fire_flare(const volley *v) {
    sr_collider light = sr_collider_circle(v->s->hero.at, v->weapon.reach);
    weapons_strike(v->s, v->grid, &light, v->weapon.damage, A_TICK(12));
    sr_ctx_cue(v->ctx, CUE_FLARE, v->s->hero.at, v->weapon.reach);
}

/* Lightning leaps to the nearest enemy that nothing has hit in this tick. */
static void fire_storm(const volley *v) {
    sr_vec from = v->s->hero.at;
    for (uint32_t leap = 0; leap < v->weapon.count; leap++) {
        sr_found near[MOST_TARGETS];
        sr_fx reach = leap == 0 ? SIGHT : v->weapon.reach;
        uint32_t count = sr_grid_nearest(v->grid, from, reach, near, MOST_TARGETS);
        uint32_t next = 0;
        while (next < count && v->s->enemies.flash_ticks[near[next].index] == FLASH_TICKS) {
            next++;
        }
        if (next == count) {
            return;
        }
        sr_vec to = enemy_at(v->s, near[next].index);
        enemies_hurt(v->s, near[next].index, v->weapon.damage, sr_vec_make(0, 0));
        sr_ctx_cue(v->ctx, CUE_STORM, from, cue_offset(from, to));
        from = to;
    }
}

/* The lance clears the way ahead; at higher ranks also behind, and then to both sides. */
static void fire_lance(const volley *v) {
    const sr_vec from = v->s->hero.at;
    for (uint32_t i = 0; i < v->weapon.count; i++) {
        sr_vec way = sr_vec_rotate(v->s->hero.facing, SR_FX_TAU * i / v->weapon.count);
        sr_vec to = sr_vec_add(from, sr_vec_scale(way, v->weapon.reach));
        sr_collider ray = sr_collider_segment(from, to, LANCE_RADIUS);
        weapons_strike(v->s, v->grid, &ray, v->weapon.damage, A_TICK(3));
        sr_ctx_cue(v->ctx, CUE_LANCE, from, cue_offset(from, to));
    }
}

/* Wisps go for the far end of the targets, where the crowd is thick. */
static void fire_wisps(const volley *v) {
    for (uint32_t i = 0; i < v->weapon.count; i++) {
        uint32_t quarry = v->targets[v->target_count - 1 - 3 * i % v->target_count].index;
        sr_vec way = sr_vec_from_angle(v->s->blade_angle + SR_FX_TAU * i / v->weapon.count);
        shots_add(v->s, SHOT_WISP, v->s->hero.at, way, v->s->enemies.ids[quarry]);
    }
}

void weapons_fire(horde_state *s, sr_ctx *ctx, const sr_grid *grid) {
    static void (*const fire[WEAPONS])(const volley *) = {
        [WAND] = fire_wand,   [BLADES] = fire_blades, [FLARE] = fire_flare,
        [STORM] = fire_storm, [LANCE] = fire_lance,   [WISPS] = fire_wisps};
    s->blade_angle += BLADE_TURN;
    for (int kind = 0; kind < WEAPONS; kind++) {
        if (s->ranks[kind] == 0 || sr_timer_left(&s->reloads[kind], s->clock) > 0) {
            continue;
        }
        volley v = {.s = s, .ctx = ctx, .grid = grid, .weapon = weapons_get(s, kind)};
        v.target_count = sr_grid_nearest(grid, s->hero.at, SIGHT, v.targets, MOST_TARGETS);
        if (v.target_count > 0) {
            fire[kind](&v);
            sr_timer_start(&s->reloads[kind], s->clock, v.weapon.reload_ticks);
        }
    }
}
