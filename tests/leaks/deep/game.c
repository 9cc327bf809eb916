/* A flood fill that calls itself for each cell of a large map. */
#include <samerun/samerun.h>

#ifdef MENDED
#define SIDE 40
#else
#define SIDE 160
#endif

SR_STRUCT(map, (i32, size), (u8, filled, SIDE *SIDE, size));

static int fill(map *m, int x, int y) {
    if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || m->filled[y * SIDE + x]) {
        return 0;
    }
    m->filled[y * SIDE + x] = 1;
    int count = 1;
    for (int way = 0; way < 4; way++) {
        int step = way % 2 ? -1 : 1;
        count += fill(m, x + (way < 2) * step, y + (way >= 2) * step); /* LEAK: recursion */
    }
    return count;
}

static void step(void *state, sr_ctx *ctx) {
    map *m = state;
    m->size = SIDE * SIDE;
    if (sr_ctx_tick(ctx) == 2) {
        sr_ctx_add_score(ctx, fill(m, 0, 0));
    }
    if (sr_ctx_tick(ctx) == 9) {
        sr_ctx_end(ctx);
    }
}

SR_GAME(game, .name = "deep", .step = step, .schema = SR_SCHEMA_OF(map));
