/* A heap game with no `save`, whose course depends on the addresses that malloc gives it, and whose
 * `draw` does all that it can to change the run. */
#include <samerun/samerun.h>

#include <stdlib.h>
#include <string.h>

#define BLOCKS 32
#define CRASHING_WIDTH 13

typedef struct world {
    uint8_t *blocks[BLOCKS];
    uint32_t sizes[BLOCKS];
    uint32_t sum;
    sr_rng rng;
} world;

static uint32_t frames_drawn;

static void init(void *state, sr_ctx *ctx) {
    ((world *)state)->rng = sr_ctx_stream(ctx, "blocks");
}

/* Blocks get larger with time, so that memory grows, and a rollback must take that back too. */
static void step(void *state, sr_ctx *ctx) {
    world *w = state;
    uint32_t i = sr_rng_below(&w->rng, BLOCKS);
    uint32_t size = 16 + sr_rng_below(&w->rng, 200 * sr_ctx_tick(ctx) + 1);
    size += sr_ctx_held(ctx, 0) ? 70000 : 0;
    w->blocks[i] = realloc(w->blocks[i], size);
    w->sizes[i] = size;
    memset(w->blocks[i], (int)w->sum, size);
    for (i = 0; i < BLOCKS; i++) {
        if (w->blocks[i]) {
            /* At any alignment, and so now and then across two pages. */
            uint8_t *place = w->blocks[i] + sr_rng_below(&w->rng, w->sizes[i] - 8);
            uint64_t word;
            memcpy(&word, place, sizeof word);
            word = word * 31 + (uintptr_t)place + frames_drawn;
            memcpy(place, &word, sizeof word);
            w->sum += (uint32_t)(word >> 8);
        }
    }
    sr_ctx_set_score(ctx, w->sum % 1000);
}

static void digest(const void *state, sr_digest *out) {
    sr_digest_i64(out, "sum", ((const world *)state)->sum);
}

/* The background is the number of frames, as view memory has counted them. */
static void draw(const void *previous, const void *current, sr_frame *frame) {
    uint32_t *counted = sr_frame_memory(frame);
    sr_frame_view(frame, 100, 100, ++*counted);
    static void *volatile kept;
    kept = malloc(50000);
    (void)kept;
    frames_drawn++;
    ((world *)current)->sum++;
    if (sr_frame_screen(frame)->width == CRASHING_WIDTH) {
        abort();
    }
}

SR_GAME(game, .name = "meddler", .state_bytes = sizeof(world), .view_bytes = sizeof(uint32_t),
        .inputs = {{"more"}}, .init = init, .step = step, .digest = digest, .draw = draw);
