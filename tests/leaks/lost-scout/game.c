/* A scout that has seen every field walks to one that was never chosen.
 * Report: https://github.com/widelands/widelands/issues/87 */
#include <samerun/samerun.h>

#define FIELDS 12

SR_STRUCT(scout, (u32, seen_at, FIELDS), (i32, at));

static int choose_field(const scout *s, uint32_t now) {
#ifdef MENDED
    int oldest = s->at;
#else
    int oldest; /* LEAK: uninitialised */
#endif
    for (int i = 0; i < FIELDS; i++) {
        if (s->seen_at[i] == 0 || now - s->seen_at[i] > 900) {
            oldest = i;
        }
    }
    return oldest; /* NOLINT(clang-analyzer-core.uninitialized.UndefReturn): the leak */
}

static void step(void *state, sr_ctx *ctx) {
    scout *s = state;
    uint32_t now = sr_ctx_tick(ctx) + 1;
    if (now % 30 == 0) {
        s->at = (int32_t)((uint32_t)choose_field(s, now) % FIELDS);
        s->seen_at[s->at] = now;
    }
}

SR_GAME(game, .name = "lost-scout", .schema = SR_SCHEMA_OF(scout), .step = step);
