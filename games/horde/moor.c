/* The endless moor: what of it is in view, its obstacles, and the way to the hero among them. */
#include "horde.h"

#define VIEW_AREA SR_FX(576) /* 32 × 18 at 16:9 */
#define FLOW_CELL SR_FX(1)
#define PLOT SR_FX(6) /* a quarter of a chunk; it holds one obstacle at most */
#define CLEARING SR_FX(5)

sr_box moor_view(const horde_state *s) {
    return sr_box_around(s->hero.at, s->half_view);
}

sr_box moor_range(const horde_state *s) {
    sr_fx crowd_radius = sr_fx_mul(CROWD_PITCH, sr_fx_sqrt(sr_fx_from_int(s->crowd)));
    return sr_box_grow(moor_view(s), MARGIN + crowd_radius);
}

/* A tree, a tomb or a fence. None reaches the edge of its plot, so there is always a way round. */
static sr_collider make_obstacle(sr_rng *rng, sr_vec middle) {
    sr_vec at = sr_vec_add(middle, sr_rng_in_circle(rng, SR_FX(1)));
    sr_fx size = sr_rng_fx_range(rng, SR_FX(0.7), SR_FX(1.25));
    uint32_t kind = sr_rng_below(rng, 5);
    if (kind < 2) {
        return sr_collider_circle(at, size);
    }
    if (kind < 4) {
        return sr_collider_box(sr_box_around(at, sr_vec_make(size, SR_FX(1.8) - size)));
    }
    sr_vec half = sr_vec_scale(sr_rng_unit_vec(rng), SR_FX(2.1));
    return sr_collider_segment(sr_vec_sub(middle, half), sr_vec_add(middle, half), SR_FX(0.15));
}

static void make_chunk(sr_chunk *chunk) {
    for (int plot = 0; plot < 4; plot++) {
        sr_vec middle = {chunk->bounds.min.x + PLOT / 2 + plot % 2 * PLOT,
                         chunk->bounds.min.y + PLOT / 2 + plot / 2 * PLOT};
        if (sr_rng_chance(&chunk->rng, SR_FX(0.36)) && sr_vec_length(middle) > CLEARING) {
            sr_stage_add(chunk, make_obstacle(&chunk->rng, middle));
        }
    }
}

void moor_follow_hero(horde_state *s, sr_ctx *ctx) {
    const sr_stage_desc stage = {.chunk_size = 2 * PLOT,
                                 .make = make_chunk,
                                 .obstacles = s->rocks,
                                 .count = &s->rock_count,
                                 .capacity = MAX_ROCKS};
    /* The field reaches up to two cells past the margin, and must find every wall in it. */
    sr_stage_update(&s->stage, &stage, sr_box_grow(moor_view(s), MARGIN + 2 * FLOW_CELL));
    if (sr_flow_follow(&s->flow, s->flow_cells, s->hero.at)) {
        for (uint32_t i = 0; i < s->rock_count; i++) {
            sr_flow_block(&s->flow, s->flow_cells, &s->rocks[i]);
        }
        sr_flow_solve(&s->flow, s->flow_cells, sr_ctx_scratch(ctx));
    }
}

void moor_init(horde_state *s, sr_ctx *ctx) {
    s->half_view = sr_spawn_half_view(sr_ctx_param(ctx, PARAM_ASPECT), VIEW_AREA);
    s->stage.stream = sr_ctx_stream(ctx, "moor");
    sr_vec reach = {s->half_view.x + MARGIN, s->half_view.y + MARGIN};
    s->flow_count = sr_flow_init(&s->flow, reach, FLOW_CELL, MAX_FLOW_CELLS);
    moor_follow_hero(s, ctx);
}
