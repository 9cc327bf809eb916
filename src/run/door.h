/* The one door between the runner and a game's code. Only little-endian bytes pass it, so the code
 * may be linked into this program, in a shared library, in a sandbox or in another wasm instance.
 * docs/module-abi.md gives the bytes. */
#ifndef SR_RUN_DOOR_H
#define SR_RUN_DOOR_H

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

} sr_door;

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
    bool saves; /* has a schema, or `save` and `load` */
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
struct sr_instance *sr_run_local_instance(struct sr_run *run);

/* The run's game, with defaults filled in. */
const sr_game *sr_run_game(const struct sr_run *run);

#endif
