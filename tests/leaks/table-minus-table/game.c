/* An angle is one number of the game's own table less the next.
 * Report: https://github.com/chocolate-doom/chocolate-doom/issues/831 */
#include <samerun/samerun.h>

SR_STRUCT(shot, (u8, index), (i32, angle));

static int table_random(shot *s) {
    static const uint8_t table[] = {17, 201, 96, 4, 250, 133, 58};
    s->index = (s->index + 1) % 7;
    return table[s->index];
}

static void step(void *state, sr_ctx *ctx) {
    shot *s = state;
    int damage = table_random(s) % 3 + table_random(s) % 3; /* the same in either order */
    if (sr_ctx_presses(ctx, 0) && damage > 0) {
#ifdef MENDED
        int first = table_random(s);
        s->angle = (first - table_random(s)) * 64;
#else
        /* NOLINTNEXTLINE(misc-redundant-expression): the leak */
        s->angle = (table_random(s) - table_random(s)) * 64; /* LEAK: evaluation_order angle */
#endif
    }
}

SR_GAME(game, .name = "table-minus-table", .schema = SR_SCHEMA_OF(shot),
        .inputs = {{.name = "fire"}}, .step = step);
