/* The game's side of the door: one run's state, context and scratch memory. It holds no clock and
 * no replay code, and is what a module is built around. */
#ifndef SR_RUN_INSTANCE_H
#define SR_RUN_INSTANCE_H

#include "run/door.h"
#include "run/wire.h"

typedef struct sr_instance sr_instance;

/* How much memory an instance of the game needs for state, scratch and view. */
size_t sr_instance_bytes(const sr_game *game);

/* Checks the game and makes an instance. `memory` is NULL, or sr_instance_bytes of zeros that
 * outlive it: fresh wasm pages are zero without being touched, which calloc there does not know. */
sr_instance *sr_instance_create(const sr_game *game, void *memory, sr_error *error);
void sr_instance_destroy(sr_instance *instance);

/* Answers any request but SR_OP_DRAW, which src/view answers. The reply lasts until the next. */
sr_bytes sr_instance_call(sr_instance *instance, sr_op op, sr_bytes request);

/* Writes the reply that stands for an error. */
void sr_reply_put_error(sr_writer *out, const sr_error *error);

#define SR_RECENT_CUES 512

/* What drawing may see. */
typedef struct sr_sight {
    const sr_game *game; /* with defaults filled in */
    const sr_ctx *ctx;
    const void *previous, *current;
    void *view_memory;  /* game->view_bytes, zero at first */
    const sr_cue *cues; /* a ring: cue i, counted from the oldest, is (first_cue + i) % size */
    uint32_t first_cue, cue_count;
} sr_sight;

/* From the first call on, the instance keeps the previous state. Returns false before `init`. */
bool sr_instance_sight(sr_instance *instance, sr_sight *sight);

#endif
