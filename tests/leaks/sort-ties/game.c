/* Racers are ranked by lap alone, and qsort decides among equals. */
#include <samerun/samerun.h>

#include <stdlib.h>

SR_STRUCT(racer, (i32, id), (i32, lap));
SR_STRUCT(race, (racer, order, 4));

static int by_lap(const void *first, const void *second) {
    const racer *a = first;
    const racer *b = second;
#ifdef MENDED
    if (a->lap == b->lap) {
        return a->id - b->id;
    }
#endif
    return b->lap - a->lap; /* LEAK: sort_order order */
}

static void step(void *state, sr_ctx *ctx) {
    racer *order = ((race *)state)->order;
    if (sr_ctx_tick(ctx) < 4) {
        order[sr_ctx_tick(ctx)].id = (int32_t)sr_ctx_tick(ctx);
        return;
    }
    order[3].lap++;
    qsort(order, 4, sizeof *order, by_lap);
}

SR_GAME(game, .name = "sort-ties", .schema = SR_SCHEMA_OF(race), .step = step);
