/* A game over every simulation part. SimTests.cs writes it again, and must get the same replay. */
#include <samerun/samerun.h>

enum {
    MAX_BODIES = 64,
    MAX_FOUND = 8,
    MAX_CELLS = 1024,
    ROCK_COUNT = 2
};

#define RADIUS SR_FX(0.5)
#define COLUMN(name) (sr_coord, name, MAX_BODIES, count)
#define VEC(x, y) sr_vec_make(SR_FX(x), SR_FX(y))

SR_STRUCT(swarm, (u32, count), COLUMN(x), COLUMN(y), COLUMN(radius), COLUMN(carry_x),
          COLUMN(carry_y));
SR_STRUCT(names, SR_POOL_MEMBERS(MAX_BODIES));
SR_STRUCT(parts, (swarm, crowd), (names, pool), (sr_timer, wave), (sr_rng, places));

/* Outside the schema, as they are outside the digest in C#. */
static sr_rng jitter;
static sr_flow flow;
static uint8_t cells[MAX_CELLS];
static sr_collider rocks[ROCK_COUNT];

static void init(void *state, sr_ctx *ctx) {
    ((parts *)state)->places = sr_ctx_stream(ctx, "places");
    jitter = sr_ctx_stream(ctx, "jitter");
    sr_flow_init(&flow, VEC(12, 12), SR_FX_ONE, MAX_CELLS);
    rocks[0] = sr_collider_box(sr_box_around(VEC(3, 0), VEC(1, 2)));
    rocks[1] = sr_collider_segment(VEC(-4, -3), VEC(-2, 3), SR_FX_ONE);
}

static void place(swarm *crowd, uint32_t i, sr_vec at) {
    crowd->x[i] = sr_coord_from_fx(at.x);
    crowd->y[i] = sr_coord_from_fx(at.y);
}

static void spawn(parts *s, sr_ctx *ctx, sr_box view) {
    swarm *crowd = &s->crowd;
    sr_pool pool = SR_POOL_OF(&s->pool);
    sr_spawn where = {view, RADIUS, .jitter = SR_FX_ONE, .obstacles = rocks, ROCK_COUNT};
    sr_vec at;
    if (sr_timer_repeat(&s->wave, sr_ctx_tick(ctx), 3) &&
        sr_spawn_place(&where, &s->places, &jitter, &at) && sr_pool_add(&pool)) {
        crowd->radius[crowd->count] = sr_coord_from_fx(RADIUS);
        place(crowd, crowd->count++, at);
    }
    sr_stragglers late = {
        crowd->count, crowd->x, crowd->y, crowd->radius, sr_box_grow(view, SR_FX_ONE), 5};
    sr_ctx_add_score(ctx, sr_spawn_stragglers(&where, &late, &s->places, sr_ctx_tick(ctx)));
}

static void chase(swarm *crowd, sr_ctx *ctx, sr_vec hero, sr_box view) {
    if (sr_flow_follow(&flow, cells, hero)) {
        sr_flow_block(&flow, cells, &rocks[0]);
        sr_flow_block(&flow, cells, &rocks[1]);
        sr_flow_solve(&flow, cells, sr_ctx_scratch(ctx));
    }
    for (uint32_t i = 0; i < crowd->count; i++) {
        sr_vec at = sr_coord_to_vec(crowd->x[i], crowd->y[i]);
        sr_collider body = sr_collider_circle(at, RADIUS);
        sr_vec motion = sr_vec_scale(sr_flow_direction(&flow, cells, at, hero), SR_FX(0.125));
        place(crowd, i, sr_vec_add(at, sr_collide_move(&body, motion, rocks, ROCK_COUNT)));
    }
    sr_crowd_separate(&(sr_crowd){crowd->count, crowd->x, crowd->y, crowd->radius, crowd->carry_x,
                                  crowd->carry_y, view, SR_COORD_ONE},
                      sr_ctx_scratch(ctx));
}

static void shoot(parts *s, sr_ctx *ctx, sr_vec hero, sr_box view) {
    swarm *crowd = &s->crowd;
    sr_bodies bodies = {crowd->count, crowd->x, crowd->y, crowd->radius};
    const sr_grid *grid = sr_grid_build(&bodies, view, sr_ctx_scratch(ctx));
    sr_collider reach = sr_collider_circle(hero, SR_FX_ONE);
    sr_collider shot = sr_collider_circle(hero, RADIUS);
    sr_found found[MAX_FOUND];
    sr_ctx_add_score(ctx, sr_grid_overlap(grid, &reach, found, MAX_FOUND));
    sr_ctx_add_score(ctx, sr_grid_sweep(grid, &shot, VEC(5, 1), found, MAX_FOUND));
    if (sr_ctx_tick(ctx) % 10 == 0 && sr_grid_nearest(grid, hero, SR_FX(3), found, MAX_FOUND) > 1) {
        sr_pool pool = SR_POOL_OF(&s->pool);
        sr_coord *columns[] = {crowd->x, crowd->y, crowd->radius, crowd->carry_x, crowd->carry_y};
        crowd->count = sr_pool_remove(&pool, found[1].index);
        for (size_t i = 0; i < sizeof columns / sizeof columns[0]; i++) {
            SR_POOL_FILL_GAP(columns[i], found[1].index, crowd->count);
        }
    }
}

static void step(void *state, sr_ctx *ctx) {
    sr_vec hero = {0, sr_fx_div(sr_ctx_tick(ctx), 20)};
    sr_box view = sr_box_around(hero, sr_spawn_half_view(sr_ctx_param(ctx, 0), SR_FX(200)));
    spawn(state, ctx, view);
    chase(&((parts *)state)->crowd, ctx, hero, view);
    shoot(state, ctx, hero, view);

    sr_hit hit;
    sr_contact contact;
    sr_collider wide = sr_collider_circle(hero, SR_FX(3));
    sr_ctx_add_score(ctx, sr_collide_ray(hero, VEC(9, 0), &rocks[0], &hit) ? hit.time >> 24 : 0);
    sr_ctx_add_score(ctx, sr_collide_overlap(&rocks[1], &wide, &contact) ? contact.depth >> 24 : 0);
    if (sr_ctx_tick(ctx) == 299) {
        sr_ctx_end(ctx);
    }
}

SR_GAME(parts_game, .name = "parts", .schema = SR_SCHEMA_OF(parts), .inputs = {{.name = "unused"}},
        .params = {SR_ASPECT_PARAM}, .init = init, .step = step);
