/* Asking for a variable creates it, and the info panel asks before the rules do.
 * Report: https://github.com/Robosturm/Commander_Wars/issues/1543 */
#include <samerun/samerun.h>

#include <stdlib.h>

typedef struct variables {
    int32_t count, keys[8], values[8];
} variables;

typedef struct match {
    variables *known;
} match;

static int32_t *variable(variables *known, int32_t key) {
    int32_t index = 0;
    while (index < known->count && known->keys[index] != key) {
        index++;
    }
    if (index == known->count) {
        known->keys[known->count++] = key;
    }
    return &known->values[index];
}

static void init(void *state, sr_ctx *ctx) {
    ((match *)state)->known = calloc(1, sizeof(variables));
}

static void step(void *state, sr_ctx *ctx) {
    *variable(((match *)state)->known, sr_ctx_tick(ctx) < 200 ? 1 : 2) += 1;
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    variables *known = ((const match *)current)->known;
#ifdef MENDED
    int32_t bonus = known->values[1];
#else
    int32_t bonus = *variable(known, 2); /* LEAK: draw_writes_state */
#endif
    sr_draw_circle(frame, (float)bonus, 10, 4, 0xffffff);
}

static void digest(const void *state, sr_digest *values) {
    sr_digest_i32(values, "count", ((const match *)state)->known->count);
}

static void destroy(void *state) {
    free(((match *)state)->known);
}

SR_GAME(game, .name = "creating-getter", .state_bytes = sizeof(match), .init = init, .step = step,
        .draw = draw, .digest = digest, .destroy = destroy);
