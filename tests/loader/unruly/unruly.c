/* A game that behaves natively, so that runs can be recorded, and misbehaves as wasm. */
#include "tricks.h"

#include <samerun/game.h>

#include <stdlib.h>

#define TRICK_TICK 3
#define CAPACITY 4

SR_STRUCT(unruly, (uint32_t, count), (int32_t, items, CAPACITY, count));

#ifdef __wasm__

/* Volatile, so that the compiler can neither foresee a trick nor remove it. */
static volatile int zero;
static void *volatile kept;
static void (*volatile next)(void);

static void recurse(void) {
    next();
    zero = 0;
}

static void fill_stack(void) {
    volatile char frame[4096];
    frame[zero] = 1;
    next();
    frame[zero] = 0;
}

static void misbehave(unruly *state, trick which) {
    switch (which) {
    case TRICK_LOOP:
        while (!zero) {
        }
        break;
    case TRICK_RECURSE:
    case TRICK_FILL_STACK:
        next = which == TRICK_RECURSE ? recurse : fill_stack;
        next();
        break;
    case TRICK_GROW:
        while (!zero) {
            kept = malloc(32 << 20);
        }
        break;
    case TRICK_USE_40_MIB:
        kept = calloc(40, 1 << 20);
        break;
    case TRICK_ABORT:
        abort();
    case TRICK_DIVIDE:
        zero = TRICK_TICK / zero;
        break;
    case TRICK_WILD_POINTER:
        *(volatile int *)0xfffffff0 = 1;
        break;
    case TRICK_NULL_CALL:
        next();
        break;
    case TRICK_OVERCOUNT:
        state->count = UINT32_MAX;
        break;
    default:
        break;
    }
}

#endif

static void step(void *state, sr_ctx *ctx) {
    unruly *game = state;
    game->count = 1;
    game->items[0]++;
    sr_ctx_add_score(ctx, game->items[0]);
#ifdef __wasm__
    if (sr_ctx_tick(ctx) == TRICK_TICK) {
        misbehave(game, (trick)sr_ctx_param(ctx, 0));
    }
#endif
    if (sr_ctx_tick(ctx) + 1 == UNRULY_TICKS) {
        sr_ctx_end(ctx);
    }
}

SR_GAME(unruly_game, .name = "unruly", .schema = SR_SCHEMA_OF(unruly), .inputs = {{.name = "tap"}},
        .params = {{.name = "trick", .max = TRICK_COUNT}}, .step = step);
