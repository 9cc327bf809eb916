/* Sparks, which only the picture has, take their numbers from the same counter as creatures.
 * Report: https://github.com/dkfans/keeperfx/pull/4247 */
#include <samerun/samerun.h>

#include <stdlib.h>

typedef struct things {
    uint32_t next_index, next_spark;
} things;

typedef struct dungeon {
    things *all;
    uint32_t creature_index, first_to_act;
} dungeon;

static uint32_t take_index(uint32_t *next) {
    return ++*next;
}

static void init(void *state, sr_ctx *ctx) {
    ((dungeon *)state)->all = calloc(1, sizeof(things));
}

static void step(void *state, sr_ctx *ctx) {
    dungeon *d = state;
    if (sr_ctx_tick(ctx) % 120 == 60) {
        d->creature_index = take_index(&d->all->next_index);
    }
    if (sr_ctx_tick(ctx) % 120 == 90) {
        d->first_to_act = d->creature_index % 64;
    }
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    things *all = ((const dungeon *)current)->all;
#ifdef MENDED
    uint32_t spark = take_index(&all->next_spark);
#else
    uint32_t spark = take_index(&all->next_index); /* LEAK: draw_writes_state */
#endif
    sr_draw_circle(frame, (float)(spark % 100), 10, 2, 0xffffff);
}

static void digest(const void *state, sr_digest *values) {
    sr_digest_i32(values, "first_to_act", (int32_t)((const dungeon *)state)->first_to_act);
}

static void destroy(void *state) {
    free(((dungeon *)state)->all);
}

SR_GAME(game, .name = "shared-slots", .state_bytes = sizeof(dungeon), .init = init, .step = step,
        .draw = draw, .digest = digest, .destroy = destroy);
