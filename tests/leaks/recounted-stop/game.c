/* A bus that turns back stays in its stop's count, and loading counts the buses anew.
 * Report: https://github.com/OpenTTD/OpenTTD/issues/551 */
#include <samerun/samerun.h>

#include <string.h>

#define BUSES 4

typedef struct town {
    uint8_t is_coming[BUSES];
    int32_t coming;
    uint8_t detours;
} town;

static void step(void *state, sr_ctx *ctx) {
    town *t = state;
    uint32_t bus = sr_ctx_tick(ctx) % BUSES;
    if (!t->is_coming[bus] && t->coming < 3) {
        t->is_coming[bus] = 1;
        t->coming++;
    } else if (!t->is_coming[bus]) {
        t->detours++;
    } else if (sr_ctx_held(ctx, 0)) {
        t->is_coming[bus] = 0;
#ifdef MENDED
        t->coming--;
#endif
    }
}

static void digest(const void *state, sr_digest *values) {
    sr_digest_i32(values, "detours", ((const town *)state)->detours);
}

static void save(const void *state, sr_saver *saver) {
    const town *t = state;
    sr_saver_write(saver, t->is_coming, BUSES);
    sr_saver_write(saver, &t->detours, 1);
}

static bool load(void *state, const sr_ctx *ctx, sr_bytes saved) {
    town *t = state;
    if (saved.size != BUSES + 1) {
        return false;
    }
    memcpy(t->is_coming, saved.data, BUSES);
    t->detours = saved.data[BUSES];
    for (int bus = 0; bus < BUSES; bus++) {
        t->coming += t->is_coming[bus]; /* LEAK: save_load */
    }
    return true;
}

static void destroy(void *state) {
}

SR_GAME(game, .name = "recounted-stop", .state_bytes = sizeof(town), .inputs = {{.name = "recall"}},
        .step = step, .digest = digest, .destroy = destroy, .save = save, .load = load);
