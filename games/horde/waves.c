/* Who comes when, and from where: always from just outside the recorded view. */
#include "horde.h"

enum {
    SPAWNS_A_TICK = 4,
    MOST_ALIVE = 700, /* over this, only ogres and the lich still come */
    STRAGGLER_TICKS = 30,
    VIEW_PLACES = 800 /* of a crowd, that the view takes up */
};

#define JITTER SR_FX(0.8)
#define ROW_PITCH SR_FX(0.94)

// clang-format off
static const sr_queue_wave night[] = {
    /* from       until         every        who    how many */
    {CLOCK(0, 0),  0,            0,           GHOUL, 10},
    {CLOCK(0, 0),  CLOCK(1, 0),  SECONDS(1),  GHOUL, 2},
    {CLOCK(0, 10), CLOCK(5, 0),  SECONDS(4),  BAT,   5},
    {CLOCK(1, 0),  CLOCK(3, 0),  SECONDS(1),  GHOUL, 7},
    {CLOCK(1, 30), CLOCK(9, 0),  CLOCK(1, 0), BAT,   70},
    {CLOCK(2, 0),  CLOCK(7, 0),  SECONDS(1),  SLIME, 4},
    {CLOCK(2, 0),  CLOCK(9, 0),  CLOCK(2, 0), OGRE,  1},
    {CLOCK(2, 45), CLOCK(6, 0),  SECONDS(10), HOUND, 10},
    {CLOCK(3, 0),  CLOCK(10, 0), SECONDS(1),  GHOUL, 16},
    {CLOCK(3, 15), CLOCK(10, 0), CLOCK(2, 0), SLIME, 140},
    {CLOCK(3, 45), CLOCK(7, 0),  SECONDS(4),  BRUTE, 1},
    {CLOCK(5, 0),  0,            0,           LICH,  1},
    {CLOCK(5, 30), CLOCK(10, 0), SECONDS(1),  SKULL, 6},
    {CLOCK(6, 0),  CLOCK(10, 0), SECONDS(8),  HOUND, 24},
    {CLOCK(7, 0),  CLOCK(10, 0), SECONDS(1),  SLIME, 9},
    {CLOCK(7, 0),  CLOCK(10, 0), SECONDS(1),  BRUTE, 1},
    {CLOCK(8, 30), 0,            0,           LICH,  1},
    {CLOCK(9, 0),  CLOCK(10, 0), SECONDS(1),  BAT,   14},
};
// clang-format on

static sr_spawn spawn_outside(const horde_state *s, sr_box view) {
    return (sr_spawn){
        .view = view, .jitter = JITTER, .obstacles = s->rocks, .obstacle_count = s->rock_count};
}

/* The measuring crowd is mostly ghouls, with a few of every size. */
static uint32_t crowd_kind(uint32_t number) {
    static const uint8_t mix[] = {GHOUL, GHOUL, SLIME, GHOUL, BAT, GHOUL, SKULL};
    return number % 250 == 249 ? BRUTE : mix[number % sizeof mix];
}

/* A crowd starts as a disc with the view cut out. It is laid row by row, so that neighbours on the
 * moor are neighbours in memory: a hundred thousand of them outgrow the cache. */
static void gather_crowd(horde_state *s) {
    const sr_box seen = sr_box_grow(moor_view(s), SR_FX(1.5));
    const sr_fx radius = sr_fx_mul(CROWD_PITCH, sr_fx_sqrt(sr_fx_from_int(s->crowd + VIEW_PLACES)));
    for (int row = 0; row * ROW_PITCH < 2 * radius; row++) {
        sr_vec at = {row % 2 * SR_FX_HALF - radius, row * ROW_PITCH - radius};
        for (; at.x < radius && s->enemies.count < s->crowd; at.x += SR_FX_ONE) {
            if (sr_vec_length(at) < radius && !sr_box_contains(seen, at)) {
                enemies_add(s, crowd_kind(s->enemies.count), at);
            }
        }
    }
}

void waves_init(horde_state *s, sr_ctx *ctx) {
    s->places = sr_ctx_stream(ctx, "places");
    s->jitter = sr_ctx_stream(ctx, "jitter");
    s->stragglers = sr_ctx_stream(ctx, "stragglers");
    gather_crowd(s);
}

static void place_enemy(horde_state *s, sr_ctx *ctx, sr_spawn spawn, uint32_t kind) {
    spawn.radius = horde_kinds[kind].radius;
    sr_vec at;
    if (!sr_spawn_place(&spawn, &s->places, &s->jitter, &at)) {
        sr_queue_push(&s->queue, s->orders, MAX_ORDERS, kind, 1);
        return;
    }
    enemies_add(s, kind, at);
    if (kind == LICH) {
        lich_arrive(s, ctx, s->enemies.count - 1);
    }
}

void waves_spawn(horde_state *s, sr_ctx *ctx) {
    /* A crowd is filled up at its rim, which for an ordinary run is the view's edge. */
    sr_spawn spawn = spawn_outside(s, sr_box_grow(moor_range(s), -MARGIN));
    if (s->crowd > 0) {
        spawn.obstacle_count = 0;
        while (s->enemies.count < s->crowd) {
            place_enemy(s, ctx, spawn, crowd_kind((uint32_t)s->kills + s->enemies.count));
        }
    } else {
        sr_queue_schedule(&s->queue, s->orders, MAX_ORDERS, night, sizeof night / sizeof night[0],
                          s->clock);
    }
    uint32_t kind;
    for (int n = 0; n < SPAWNS_A_TICK && sr_queue_pop(&s->queue, s->orders, MAX_ORDERS, &kind);
         n++) {
        if (s->enemies.count < MOST_ALIVE || kind >= OGRE) {
            place_enemy(s, ctx, spawn, kind);
        }
    }

    /* Running away is no escape: whoever is left behind turns up ahead. */
    horde_enemies *e = &s->enemies;
    const sr_stragglers stragglers = {e->count,  e->x,          e->y,
                                      e->radius, moor_range(s), STRAGGLER_TICKS};
    spawn.heading = s->hero.facing;
    sr_spawn_stragglers(&spawn, &stragglers, &s->stragglers, s->clock);
}
