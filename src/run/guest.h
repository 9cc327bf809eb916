/* The runner's side of the door: one instance of a game, wherever its code is. */
#ifndef SR_RUN_GUEST_H
#define SR_RUN_GUEST_H

#include "run/door.h"
#include "run/inputs.h"
#include "run/layout.h"

typedef struct sr_guest {
    sr_game game; /* checked, with defaults filled in */
    const sr_door *door;
    void *instance;
    sr_layout layout;
    sr_hasher hasher;
    sr_writer request;
    uint64_t state_address, previous_address;
    bool wants_previous, has_previous;
    uint32_t fpu_faults;
    /* As of the last init, step or load. */
    int64_t score;
    bool ended;
    uint64_t hash;
} sr_guest;

/* `guest` starts as zeros; close it either way. */
bool sr_guest_open(sr_guest *guest, const sr_game *game, sr_error *error);
void sr_guest_close(sr_guest *guest);

bool sr_guest_is_local(const sr_guest *guest);
bool sr_guest_call(sr_guest *guest, sr_op op, sr_bytes request, sr_bytes *answer, sr_error *error);

/* Starts, or starts again. The header has every parameter of the game, in its order. */
bool sr_guest_init(sr_guest *guest, const sr_header *header, sr_error *error);

/* Steps and hashes. `cues` has room for SR_MAX_CUES_PER_TICK, whose ticks are left unset. */
bool sr_guest_step(sr_guest *guest, const sr_inputs *inputs, sr_cue *cues, uint32_t *cue_count,
                   sr_error *error);

/* Appends the state's bytes and the outcome: for a game with a schema, the bytes that it hashes. */
bool sr_guest_save(sr_guest *guest, sr_writer *out, sr_error *error);

/* `request` is a u32 tick, then what sr_guest_save wrote. The caller sets `hash`. */
bool sr_guest_load(sr_guest *guest, sr_bytes request, sr_error *error);

/* NULL where the door does not show the instance's memory. */
const void *sr_guest_state(const sr_guest *guest, bool previous);

/* Visits the value at `path`, or every value if it is empty. */
bool sr_guest_values(sr_guest *guest, const char *path, sr_value_visitor visit, void *user,
                     sr_error *error);

#endif
