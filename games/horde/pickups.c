/* What the dead leave behind: gems of experience, and now and then a gift. */
#include "horde.h"

enum {
    HEART_HEALTH = 30,
    ROOM_FOR_GIFTS = 16, /* that gems never take */
    MOST_CARRIED_OVER = 50,
    MOST_PULL_TICKS = 120
};

#define BASE_REACH SR_COORD(1.9)
#define REACH_A_RANK SR_COORD(0.7)
#define PULL_A_TICK A_TICK(0.6) /* a pickup gains this much speed each tick */

static void add(horde_state *s, int kind, sr_vec at, int32_t value) {
    if (s->pickup_count < MAX_PICKUPS) {
        s->pickups[s->pickup_count++] = (horde_pickup){
            sr_coord_from_fx(at.x), sr_coord_from_fx(at.y), (uint16_t)value, (uint8_t)kind, 0};
    }
}

void pickups_drop(horde_state *s, uint32_t enemy_kind_index, sr_vec at) {
    static const uint32_t odds[] = {[GEM] = 1200, [HEART] = 5, [MAGNET] = 2};
    const int gift = enemy_kind_index >= OGRE ? CHEST : (int)sr_rng_pick(&s->drops, odds, 3);
    if (gift != GEM) {
        add(s, gift, sr_vec_make(at.x, at.y - SR_FX(0.6)), 0);
    }
    /* Experience that finds no room, or is left behind, turns up in later gems. */
    const int32_t experience = horde_kinds[enemy_kind_index].experience;
    if (s->pickup_count >= MAX_PICKUPS - ROOM_FOR_GIFTS) {
        s->lost_experience += experience;
        return;
    }
    int32_t extra = s->lost_experience >= MOST_CARRIED_OVER ? MOST_CARRIED_OVER : 0;
    s->lost_experience -= extra;
    add(s, GEM, at, experience + extra / 2);
}

static void take(horde_state *s, sr_ctx *ctx, horde_pickup pickup) {
    switch (pickup.kind) {
    case GEM:
        s->hero.experience += pickup.value;
        return;
    case HEART:
        hero_heal(s, s->hero.health > 0 ? HEART_HEALTH : 0);
        break;
    case MAGNET:
        for (uint32_t i = 0; i < s->pickup_count; i++) {
            if (s->pickups[i].kind == GEM && s->pickups[i].pull_ticks == 0) {
                s->pickups[i].pull_ticks = 1;
            }
        }
        break;
    default:
        s->choice.owed++;
    }
    sr_ctx_cue(ctx, CUE_GIFT, s->hero.at, pickup.kind);
}

/* Draws a pickup in, ever faster. Returns whether it has arrived. */
static bool pull(horde_pickup *pickup, sr_vec hero) {
    const sr_vec at = sr_coord_to_vec(pickup->x, pickup->y);
    const sr_fx speed = pickup->pull_ticks * PULL_A_TICK;
    const sr_vec step = towards(at, hero, speed);
    pickup->x += sr_coord_from_fx(step.x);
    pickup->y += sr_coord_from_fx(step.y);
    if (pickup->pull_ticks < MOST_PULL_TICKS) {
        pickup->pull_ticks++;
    }
    return sr_vec_distance(at, hero) < HERO_RADIUS + speed;
}

void pickups_gather(horde_state *s, sr_ctx *ctx) {
    const int64_t reach = BASE_REACH + REACH_A_RANK * s->ranks[REACH];
    const int64_t forgotten = 2 * (int64_t)sr_coord_from_fx(sr_vec_length(s->half_view));
    const int64_t hero_x = sr_coord_from_fx(s->hero.at.x);
    const int64_t hero_y = sr_coord_from_fx(s->hero.at.y);
    const int32_t experience = s->hero.experience;
    for (uint32_t i = s->pickup_count; i-- > 0;) {
        horde_pickup *pickup = &s->pickups[i];
        const int64_t dx = pickup->x - hero_x;
        const int64_t dy = pickup->y - hero_y;
        const int64_t squared = dx * dx + dy * dy;
        if (pickup->pull_ticks > 0 || squared < reach * reach) {
            if (!pull(pickup, s->hero.at)) {
                continue;
            }
            take(s, ctx, *pickup);
        } else if (squared > forgotten * forgotten && pickup->kind != CHEST) {
            s->lost_experience += pickup->value;
        } else {
            continue;
        }
        const uint32_t last = --s->pickup_count;
        SR_POOL_FILL_GAP(s->pickups, i, last);
    }
    if (s->hero.experience > experience) {
        sr_ctx_cue(ctx, CUE_GEM, s->hero.at, s->hero.experience - experience);
    }
}
