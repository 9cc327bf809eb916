/* The hero: walking, and being hurt. */
#include "horde.h"

enum {
    CHEAT_INVULNERABLE
};
enum {
    BASE_HEALTH = 100,
    HEALTH_A_VIGOUR = 20,
    MEND_TICKS = SECONDS(4), /* between one health for each rank of vigour */
    SHIELD_TICKS = 36,
    MOST_BITES = 3,
    MOST_TOUCHING = 32
};

#define BASE_SPEED A_TICK(4.6)
#define SPEED_A_BOOT A_TICK(0.4)

int32_t hero_full_health(const horde_state *s) {
    return BASE_HEALTH + HEALTH_A_VIGOUR * s->ranks[VIGOUR];
}

void hero_heal(horde_state *s, int32_t health) {
    int32_t missing = hero_full_health(s) - s->hero.health;
    s->hero.health += health < missing ? health : missing;
}

void hero_move(horde_state *s, sr_ctx *ctx) {
    horde_hero *hero = &s->hero;
    sr_vec stick = {sr_ctx_axis(ctx, INPUT_X), sr_ctx_axis(ctx, INPUT_Y)};
    if (stick.x != 0 || stick.y != 0) {
        hero->facing = sr_vec_normalize(stick);
    }
    sr_fx speed = BASE_SPEED + s->ranks[BOOTS] * SPEED_A_BOOT;
    if (hero->is_jostled) {
        speed -= speed / 3;
    }
    sr_vec wanted = sr_vec_scale(sr_vec_limit(stick, SR_FX_ONE), speed);
    hero->velocity = sr_vec_lerp(hero->velocity, wanted, SR_FX(0.4));

    sr_collider body = sr_collider_circle(hero->at, HERO_RADIUS);
    hero->at =
        sr_vec_add(hero->at, sr_collide_move(&body, hero->velocity, s->rocks, s->rock_count));
    if (s->clock % MEND_TICKS == 0) {
        hero_heal(s, s->ranks[VIGOUR]);
    }
}

void hero_hurt(horde_state *s, sr_ctx *ctx, int32_t damage) {
    if (s->crowd > 0 || sr_ctx_cheat(ctx, CHEAT_INVULNERABLE) ||
        !sr_timer_repeat(&s->hero.shield, s->clock, SHIELD_TICKS)) {
        return;
    }
    s->hero.health -= damage < s->hero.health ? damage : s->hero.health;
    sr_ctx_cue(ctx, CUE_HURT, s->hero.at, damage);
}

/* The hero shoulders enemies aside, more slowly, and the first few of them bite. */
void hero_meet_enemies(horde_state *s, sr_ctx *ctx, const sr_grid *grid) {
    sr_collider body = sr_collider_circle(s->hero.at, HERO_RADIUS);
    sr_found touching[MOST_TOUCHING];
    uint32_t count = sr_grid_overlap(grid, &body, touching, MOST_TOUCHING);
    int32_t damage = 0;
    for (uint32_t i = 0; i < count; i++) {
        const enemy_kind *kind = &horde_kinds[s->enemies.kind[touching[i].index]];
        damage += i < MOST_BITES ? kind->damage : 0;
        if (!kind->is_heavy) {
            enemies_push_out(s, touching[i].index, &body);
        }
    }
    s->hero.is_jostled = count > 0;
    if (count > 0) {
        hero_hurt(s, ctx, damage);
    }
}
