/* The game's side of the door: one run's state, context and scratch memory. It holds no clock and
 * no replay code, and is what a module is built around. */
#ifndef SR_GAME_GUEST_H
#define SR_GAME_GUEST_H

#include "base/wire.h"
#include "game/door.h"

typedef struct sr_guest sr_guest;

/* A cache line: more than any vector load asks for. */
#define SR_GUEST_BLOCK_ALIGN 64u

/* The state, the previous state and view memory are blocks of this size, in that order. Hosts find
 * view memory by it, so it is part of the module ABI. */
static inline size_t sr_guest_block_bytes(size_t size) {
    return (size + SR_GUEST_BLOCK_ALIGN - 1) / SR_GUEST_BLOCK_ALIGN * SR_GUEST_BLOCK_ALIGN;
}

/* What a heap game's `save` may come to write, after `first_bytes` at the start, before a tick that
 * keeps its state has to allocate. */
static inline size_t sr_room_to_save(size_t first_bytes) {
    return 2 * first_bytes + (64u << 10);
}

/* How much memory a guest of the game needs for state, scratch and view. */
size_t sr_guest_bytes(const sr_game *game);

/* Checks the game and makes a guest. `memory` is NULL, or sr_guest_bytes of zeros that
 * outlive it: fresh wasm pages are zero without being touched, which calloc there does not know. */
sr_guest *sr_guest_create(const sr_game *game, void *memory, sr_error *error);
void sr_guest_destroy(sr_guest *guest);

/* Answers any request but SR_OP_DRAW, which src/view answers. The reply lasts until the next. */
sr_bytes sr_guest_call(sr_guest *guest, sr_op op, sr_bytes request);

/* Writes the reply that stands for an error. */
void sr_reply_put_error(sr_writer *out, const sr_error *error);

#define SR_RECENT_CUES 512

/* What drawing may see. */
/* A game of several players has so much more view memory than it asks for, for view/smooth.h. */
#define SR_SMOOTHING_BYTES 4096u

typedef struct sr_guest_view {
    const sr_game *game; /* with defaults filled in */
    const sr_ctx *ctx;
    const void *previous, *current;
    void *view_memory;  /* game->view_bytes, zero at first */
    const sr_cue *cues; /* a ring: cue i, counted from the oldest, is (first_cue + i) % size */
    uint32_t first_cue, cue_count;
} sr_guest_view;

/* From the first call on, the guest keeps the previous state. Returns false before `init`. */
bool sr_guest_get_view(sr_guest *guest, sr_guest_view *view);

#endif
