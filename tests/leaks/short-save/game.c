/* A game with a heap saves its ball's position, and not its speed. */
#include <samerun/samerun.h>

#include <stdlib.h>

typedef struct court {
    uint8_t *ball; /* position, speed */
} court;

#ifdef MENDED
#define SAVED_BYTES 2
#else
#define SAVED_BYTES 1
#endif

static void init(void *state, sr_ctx *ctx) {
    ((court *)state)->ball = calloc(2, 1);
}

static void step(void *state, sr_ctx *ctx) {
    uint8_t *ball = ((court *)state)->ball;
    ball[0] += ball[1];
    ball[1] += 3;
}

static void digest(const void *state, sr_digest *values) {
    sr_digest_i32(values, "position", ((const court *)state)->ball[0]);
}

static void save(const void *state, sr_saver *saver) {
    sr_saver_write(saver, ((const court *)state)->ball, SAVED_BYTES); /* LEAK: save_load position */
}

static bool load(void *state, const sr_ctx *ctx, sr_bytes saved) {
    init(state, NULL);
    for (size_t i = 0; i < saved.size && i < SAVED_BYTES; i++) {
        ((court *)state)->ball[i] = saved.data[i];
    }
    return saved.size == SAVED_BYTES;
}

static void destroy(void *state) {
    free(((court *)state)->ball);
}

SR_GAME(game, .name = "short-save", .state_bytes = sizeof(court), .save = save, .load = load,
        .digest = digest, .destroy = destroy, .init = init, .step = step);
