/* Counts are added up in scratch memory that was never cleared. */
#include <samerun/samerun.h>

#include <string.h>

SR_STRUCT(census, (u32, in_first_cell));

static void step(void *state, sr_ctx *ctx) {
    uint32_t *cells =
        SR_ARENA_NEW(sr_ctx_scratch(ctx), uint32_t, 16); /* LEAK: uninitialised in_first_cell */
#ifdef MENDED
    memset(cells, 0, 16 * sizeof *cells);
#endif
    for (uint32_t i = 0; i < 40; i++) {
        cells[i * sr_ctx_tick(ctx) % 16]++;
    }
    ((census *)state)->in_first_cell = cells[0];
}

SR_GAME(game, .name = "dirty-scratch", .step = step, .schema = SR_SCHEMA_OF(census));
