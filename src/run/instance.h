/* One instance of a game behind a door: steps, hashes, saves and restores it, wherever its code is.
 * It knows nothing of time, of files or of where inputs come from. */
#ifndef SR_RUN_INSTANCE_H
#define SR_RUN_INSTANCE_H

#include "game/door.h"
#include "input/inputs.h"
#include "run/pages.h"
#include "state/layout.h"

/* What one tick has told the outside. */
typedef struct sr_tick_cues {
    uint32_t count;
    sr_cue cues[SR_MAX_CUES_PER_TICK]; /* their ticks are left unset */
    uint32_t sample_rate;
    sr_bytes sound; /* pairs of little-endian i16, which last until the next step */
} sr_tick_cues;

/* A state that an instance keeps in memory, to return to. It starts as zeros, can be moved, and is
 * used again for later states. */
typedef struct sr_keep {
    sr_page_node *version; /* of a tracked instance's memory; */
    sr_writer request;     /* for any other, the request to load it */
    size_t cost_bytes;
    uint64_t hash, state_address;
    int64_t score;
    bool ended, has_previous;
} sr_keep;

typedef struct sr_instance {
    sr_game game; /* checked, with defaults filled in */
    bool started;
    const sr_door *door;
    void *handle;
    sr_layout layout;
    sr_hasher hasher;
    sr_writer request;
    uint64_t state_address, previous_address;
    bool wants_previous, has_previous;
    bool hidden, heard; /* what the game is told of its next steps */
    sr_writer sound;
    uint32_t fpu_faults;
    /* As of the last init, step or load. */
    int64_t score;
    bool ended;
    uint64_t hash;
    size_t saved_bytes; /* in the requests of its keeps */

    /* Only an instance behind a door with tracking has these. */
    sr_pages *pages;
    sr_keep start;       /* the state after `init` */
    uint64_t start_hash; /* of the request for it */
    uint64_t view_address;
    sr_writer view_memory; /* between frames it is here, and no part of the instance's state */
    sr_writer reply;
} sr_instance;

/* `instance` starts as zeros; close it either way. */
bool sr_instance_open(sr_instance *instance, const sr_game *game, sr_error *error);
void sr_instance_close(sr_instance *instance);

bool sr_instance_is_local(const sr_instance *instance);

/* A tracked instance undoes whatever the game writes while it draws, saves or gives values. */
bool sr_instance_call(sr_instance *instance, sr_op op, sr_bytes request, sr_bytes *answer,
                      sr_error *error);

/* Starts, or starts again from the same header, which has every parameter of the game in its order.
 * The game's `init` never meets a wasm instance that has been used. */
bool sr_instance_init(sr_instance *instance, const sr_header *header, sr_error *error);

/* Steps and hashes. */
bool sr_instance_step(sr_instance *instance, const sr_inputs *inputs, sr_tick_cues *told,
                      sr_error *error);

/* Appends the state's bytes and the outcome: for a game with a schema, the bytes that it hashes. */
bool sr_instance_save(sr_instance *instance, sr_writer *out, sr_error *error);

/* `request` is a u32 tick, then what sr_instance_save wrote. The caller sets `hash`. */
bool sr_instance_load(sr_instance *instance, sr_bytes request, sr_error *error);

/* Keeps the present state, which is that after `tick` ticks, in place of what `keep` held. */
bool sr_instance_keep(sr_instance *instance, uint32_t tick, sr_keep *keep, sr_error *error);
bool sr_instance_return(sr_instance *instance, const sr_keep *keep, sr_error *error);
void sr_instance_drop(sr_instance *instance, sr_keep *keep);

/* Makes room in keeps that are all zeros, so that keeping states in them allocates nothing until a
 * heap game outgrows sr_room_to_save, or a tracked instance has more pages kept than ever. */
bool sr_instance_reserve(sr_instance *instance, sr_keep *keeps, uint32_t count, sr_error *error);

/* The bytes that keeping it has copied. */
size_t sr_keep_cost(const sr_keep *keep);

/* What all of its keeps hold, beyond one copy of a tracked instance's memory. */
size_t sr_instance_kept_bytes(const sr_instance *instance);

/* Whether returning to a kept state is sure to restore all of it. It is not where that rests on
 * the game's own `save` and `load`. */
bool sr_instance_keeps_all(const sr_instance *instance);

/* NULL where the door does not show the instance's memory. */
const void *sr_instance_state(const sr_instance *instance, bool previous);

/* Visits the value at `path`, or every value if it is empty. */
bool sr_instance_values(sr_instance *instance, const char *path, sr_value_visitor visit, void *user,
                        sr_error *error);

#endif
