/* Pegs: shoot balls from a swinging gun, and clear as many pegs as you can. */
#ifndef PEGS_H
#define PEGS_H

#include "physics.h"

#include <samerun/game.h>

#define WIDTH 360.0f
#define HEIGHT 480.0f
#define GUN_Y 30.0f
#define GRAVITY 500.0f

enum {
    INPUT_SHOOT
};

/* The root of the state. All else hangs from `space`, on the heap. */
typedef struct pegs {
    world *space;
    int32_t balls_left;
    int32_t ticks_waited;
} pegs;

void pegs_init(void *state, sr_ctx *ctx);
void pegs_step(void *state, sr_ctx *ctx);
void pegs_draw(const void *previous, const void *current, sr_frame *frame);

#endif
