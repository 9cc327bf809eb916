/* The cost of a route is cached, outlives a change of the track, and is not saved.
 * Report: https://github.com/OpenTTD/OpenTTD/issues/3619 */
#include <samerun/samerun.h>

#include <stdlib.h>

typedef struct railway {
    uint8_t length, platform;
    int32_t *cached_cost;
} railway;

static void init(void *state, sr_ctx *ctx) {
    ((railway *)state)->cached_cost = calloc(1, sizeof(int32_t));
}

static int32_t cost(railway *r) {
    if (*r->cached_cost == 0) {
        *r->cached_cost = 1000 + r->length * 100;
    }
    return *r->cached_cost;
}

static void step(void *state, sr_ctx *ctx) {
    railway *r = state;
    if (sr_ctx_presses(ctx, 0)) {
        r->length = (r->length + 1) % 9;
#ifdef MENDED
        *r->cached_cost = 0;
#endif
    }
    r->platform = cost(r) > 1400;
}

static void digest(const void *state, sr_digest *values) {
    sr_digest_i32(values, "platform", ((const railway *)state)->platform);
}

static void save(const void *state, sr_saver *saver) {
    const railway *r = state;
    sr_saver_write(saver, (uint8_t[]){r->length, r->platform}, 2); /* LEAK: save_load */
}

static bool load(void *state, const sr_ctx *ctx, sr_bytes saved) {
    railway *r = state;
    init(r, NULL);
    r->length = saved.size == 2 ? saved.data[0] : 0;
    r->platform = saved.size == 2 ? saved.data[1] : 0;
    return saved.size == 2;
}

static void destroy(void *state) {
    free(((railway *)state)->cached_cost);
}

SR_GAME(game, .name = "stale-route", .state_bytes = sizeof(railway), .inputs = {{.name = "build"}},
        .init = init, .step = step, .digest = digest, .destroy = destroy, .save = save,
        .load = load);
