/* A memory game of 32 MiB, all of it in use, that changes 64 of its pages in every tick. */
#include <samerun/samerun.h>

#include <string.h>

#define PAGE_BYTES 4096
#define PAGE_COUNT 8192
#define CHANGED_PAGES 64

static _Alignas(PAGE_BYTES) uint8_t pages[PAGE_COUNT][PAGE_BYTES];
static sr_rng rng;

static void init(void *state, sr_ctx *ctx) {
    rng = sr_ctx_stream(ctx, "pages");
    memset(pages, 1, sizeof pages);
}

/* The dearest case for a snapshot: the pages lie far apart, and each differs only in its last byte.
 */
static void step(void *state, sr_ctx *ctx) {
    const uint32_t stride = PAGE_COUNT / CHANGED_PAGES;
    int64_t sum = 0;
    for (uint32_t first = 0; first < PAGE_COUNT; first += stride) {
        sum += ++pages[first + sr_rng_below(&rng, stride)][PAGE_BYTES - 1];
    }
    sr_ctx_set_score(ctx, sum);
}

SR_GAME(game, .name = "scribble", .init = init, .step = step);
