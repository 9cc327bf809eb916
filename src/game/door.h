/* The one door between the runner and a game's code. Only little-endian bytes pass it, so the code
 * may be linked into this program, in a shared library, in a sandbox or in another wasm instance.
 * docs/module-abi.md gives the bytes. */
#ifndef SR_GAME_DOOR_H
#define SR_GAME_DOOR_H

#include "rewrite/track.h"

#include <samerun/game.h>

#define SR_ABI_VERSION 1

typedef enum sr_op {
    SR_OP_DESCRIBE = 0,
    SR_OP_INIT = 1,
    SR_OP_STEP = 2,
    SR_OP_HASH = 3,
    SR_OP_DRAW = 4,
    SR_OP_SAVE = 5,
    SR_OP_LOAD = 6,
    SR_OP_VALUES = 7,
    SR_OP_PILOT = 8
} sr_op;

/* Followed by a player's number, the path for which SR_OP_VALUES gives sr_game.player_score. */
#define SR_PLAYER_SCORE_PATH "@score"

/* The one byte of a request to describe, from a host that will not draw. */
#define SR_DESCRIBE_WITHOUT_ASSETS 1

/* What a door adds whose instances are of a tracked module. Places are those of its whole memory,
 * as rewrite/track.h lays it out, and the runner stays inside it. Such a door asks for the request
 * buffer before every request, and lets an instance that has trapped be called again: the runner
 * has put its memory back by then. */
typedef struct sr_door_tracking {
    sr_image image;
    uint64_t build; /* the hash of the module's file */
    void (*read)(void *instance, uint32_t place, void *to, size_t size);
    void (*write)(void *instance, uint32_t place, const void *from, size_t size);
    /* As memory.grow: the wasm pages that there were, or UINT32_MAX. */
    uint32_t (*grow)(void *instance, uint32_t wasm_pages);
} sr_door_tracking;

/* Tracks a module, whose bytes must outlast `tracking`. Either way, free its image. */
bool sr_door_track(sr_door_tracking *tracking, sr_bytes module, sr_writer *code, sr_error *error);

/* The first byte of SR_OP_STEP. A module of release 1.0 takes any bit for the first. */
enum {
    SR_STEP_KEEP_PREVIOUS = 1,
    SR_STEP_HIDDEN = 2, /* the run will never be drawn */
    SR_STEP_HEARD = 4   /* the reply may end with the tick's sound */
};

/* A loader embeds this in a struct of its own, and points sr_game.door at it. */
typedef struct sr_door {
    /* Makes an instance: one run's worth of the game. */
    void *(*open)(const sr_game *game, sr_error *error);
    void (*close)(void *instance);

    /* Carries a request in and its reply, unread, out. The reply lasts until the next call. Fails
     * only where the game could not answer, as on a trap. */
    bool (*call)(void *instance, sr_op op, sr_bytes request, sr_bytes *reply, sr_error *error);

    /* Optional: `size` bytes at the instance's own `address`, valid until the next call, or NULL if
     * they are not all the instance's. With it the runner hashes and reads the state itself, and
     * need not believe the module. */
    const void *(*memory)(void *instance, uint64_t address, size_t size);

    /* Optional: with it the runner keeps and restores the instance's whole memory. */
    const sr_door_tracking *tracking;
} sr_door;

/* Improves on the error of a trap, if the first four bytes of the game's memory tell its cause. */
void sr_door_explain_trap(const uint8_t first_bytes[4], sr_error *error);

/* Whether this release can talk to a module of that ABI version. */
bool sr_door_accepts_abi(uint32_t version, sr_error *error);

/* sr_door.memory for an instance that lives in this process's address space. */
const void *sr_door_own_memory(void *instance, uint64_t address, size_t size);

/* A reply starts with an sr_status byte. After SR_OK comes the answer, after any other a message.
 * Returns whether it was SR_OK, and leaves `reply` at the answer. */
bool sr_reply_open(sr_bytes *reply, sr_error *error);

/* A game as its module describes it. Its functions are NULL: set `game.door` before running it. */
typedef struct sr_description {
    sr_game game;
    bool development; /* compiled with SR_DEV */
    bool draws;
    bool saves;  /* has a schema, or `save` and `load` */
    bool memory; /* a memory game: an instance takes one SR_OP_INIT in its life */
} sr_description;

/* Reads the whole reply to SR_OP_DESCRIBE, trusting nothing in it, and keeps a copy of all that it
 * needs. Defaults are filled in. */
sr_description *sr_description_read(sr_bytes reply, sr_error *error);
void sr_description_destroy(sr_description *description);

/* Asks the module behind a door for its game, which then runs through that door. */
sr_description *sr_door_describe(const sr_door *door, sr_error *error);

/* The description that a game from sr_game_attach is part of. */
static inline const sr_description *sr_description_of(const sr_game *attached) {
    return (const sr_description *)attached;
}

/* Makes one call to a run's instance, for src/view. `answer` is without the status byte. */
struct sr_run;
bool sr_run_call(struct sr_run *run, sr_op op, sr_bytes request, sr_bytes *answer, sr_error *error);

/* The run's instance if the game is linked into this program, else NULL. */
struct sr_guest *sr_run_local_guest(struct sr_run *run);

/* The run's game, with defaults filled in. */
const sr_game *sr_run_game(const struct sr_run *run);

#endif
