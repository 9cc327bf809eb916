/* Plays a replay again: in its release's build, sandboxed, or in the operator's verifier program.
 */
#ifndef APP_SERVER_JUDGE_H
#define APP_SERVER_JUDGE_H

#include "loader/sandbox.h"
#include "server/run.h"

#define JUDGE_MODULES 32

typedef enum ruling_kind {
    RULING_PROVEN,
    RULING_REFUTED,        /* `against` says why */
    RULING_PROGRAM_FAILED, /* the verifier gave no verdict, which may be either side's fault */
    RULING_HOST_FAULT      /* nothing is known of the run: try again */
} ruling_kind;

typedef struct ruling {
    ruling_kind kind;
    objection against;
    sr_error fault; /* for the operator, with the last two kinds */
    int64_t score;
    char stats[RUN_STATS_SIZE];
} ruling;

/* Keeps the modules that it used last open, for one thread. All zeros is a new one. */
typedef struct judge {
    struct open_module {
        char hash[BUILD_HASH_SIZE];
        sandbox_module *module;
    } modules[JUDGE_MODULES];
    size_t opened;
} judge;

/* Call it outside a transaction: it reads a build from `db` when it first needs it. */
void judge_replay(judge *bench, store *db, const board *ruled, const release *game, int64_t ticks,
                  sr_bytes replay, ruling *found);

/* Hands over a module that is not stored yet. */
void judge_adopt(judge *bench, const char *hash, sandbox_module *module);

void judge_free(judge *bench);

/* For judge_replay: the same with a verifier program, in verifier.c. */
void verifier_judge(const board *ruled, const char *program, sr_bytes replay, ruling *found);

/* For both: the ruling on a replay that failed with this status, and on one that did not. */
void ruling_refute(ruling *found, const char *status_name, const char *message);
void ruling_prove(ruling *found, int64_t score, const json_t *stats);

/* Reads and opens a .wasm, and refuses a development build. Release `wasm` with file_free; on
 * failure that has been done. */
sandbox_module *shipped_build_open(const char *path, sr_bytes *wasm, sr_error *error);

/* {"game", "title", "help"} */
json_t *json_of_game_texts(const sr_game *game);

#endif
