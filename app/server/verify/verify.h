/* Plays a replay again: in its release's build, sandboxed, or in the operator's verifier program.
 */
#ifndef APP_SERVER_VERIFY_VERIFY_H
#define APP_SERVER_VERIFY_VERIFY_H

#include "sandbox/sandbox.h"
#include "server/boards/run.h"

#define MAX_OPEN_MODULES 32

typedef enum verification_kind {
    VERIFICATION_PASSED,
    VERIFICATION_FAILED,     /* `cause` says why */
    VERIFICATION_NO_VERDICT, /* the verifier gave no verdict, which may be either side's fault */
    VERIFICATION_HOST_FAULT  /* nothing is known of the run: try again */
} verification_kind;

typedef struct verification {
    verification_kind kind;
    problem cause;
    bool cannot_start; /* a host fault that any run would meet */
    sr_error fault;    /* for the operator, with the last two kinds */
    bool knows_tick;   /* of a desync: the first that differs is in this range */
    int parted_from, parted_to;
    int64_t score;
    char stats[RUN_STATS_SIZE];
} verification;

/* Keeps the modules that it used last open, for one thread. All zeros is a new one. */
typedef struct open_modules {
    struct open_module {
        char hash[BUILD_HASH_SIZE];
        sandbox_module *module;
    } each[MAX_OPEN_MODULES];
    size_t opened;
    sr_bytes unstored_wasm; /* a build that is on offer, for a hash that the database lacks */
} open_modules;

/* Call it outside a transaction: it reads a build from `db` when it first needs it. */
void verify_replay(open_modules *modules, store *db, const board *leaderboard, const release *game,
                   int64_t ticks, sr_bytes replay, verification *found);

/* What the game may use for a run of this length. */
sandbox_limits verify_limits(const board *leaderboard, const release *game, int64_t ticks);

/* The build of this hash, which it opens if need be. Call it outside a transaction. */
sandbox_module *open_modules_find(open_modules *modules, store *db, const char *hash,
                                  sr_error *error);

/* Hands over a module that is not stored yet. */
void open_modules_add(open_modules *modules, const char *hash, sandbox_module *module);

void open_modules_free(open_modules *modules);

/* A release that has a verifier program, and the store that the program must not see. */
typedef struct verifier_desc {
    store *db;
    const board *leaderboard;
    const release *game;
} verifier_desc;

/* For verify_replay: the same with a verifier program, in verifier.c. */
void verifier_run(const verifier_desc *by, sr_bytes replay, verification *found);

/* Whether the program gives a verdict at all: on a run that it once verified, or else on a made-up
 * one, which it must not pass. Call it outside a transaction. */
bool verifier_try(const verifier_desc *by, sr_error *error);

/* For both: the outcome for a replay that failed with this status, and on one that did not. */
void verification_fail(verification *found, const char *status_name, const char *message);
void verification_pass(verification *found, int64_t score, const json_t *stats);

/* Reads and opens a .wasm, and refuses a development build. Release `wasm` with file_free; on
 * failure that has been done. */
sandbox_module *shipped_build_open(const char *path, sr_bytes *wasm, sr_error *error);

/* {"game", "title", "help"} */
json_t *json_of_game_texts(const sr_game *game);

#endif
