/* Stored runs. */
#ifndef APP_SERVER_RUN_H
#define APP_SERVER_RUN_H

#include "server/board.h"
#include "server/player.h"
#include "server/reason.h"

#include <samerun/replay.h>

#define RUN_STATS_SIZE (SR_MAX_STATS * (SR_NAME_SIZE + 24) + 2)

/* The numbers are stored. */
typedef enum run_status {
    RUN_PENDING = 0,
    RUN_VERIFIED = 1,
    RUN_FLAGGED = 2,
    RUN_REJECTED = 3,
    RUN_STATUS_COUNT
} run_status;

extern const char *const run_status_names[RUN_STATUS_COUNT];

typedef struct run {
    int64_t id, board, rules, player, received_ms, ticks;
    char board_name[BOARD_NAME_SIZE];
    char period[PERIOD_NAME_SIZE];
    char player_name[PLAYER_NAME_SIZE];

    run_status status;
    objection against;           /* while pending: what will flag it, if it is proven */
    char build[BUILD_HASH_SIZE]; /* the one that verified it, or that its ticket was for */
    int64_t score;               /* this and the stats: only once verified or flagged */
    char stats[RUN_STATS_SIZE];  /* as JSON; empty in a run that was removed unproven */
} run;

bool run_find(store *db, int64_t id, run *found);

/* Finds a run under its player's lock, as it must be to change. */
bool run_lock(store *db, int64_t id, run *found);

/* The id of a board's next run that has this status, to go through them from 0; 0 at the end. */
int64_t run_next_id(store *db, int64_t board_id, run_status status, int64_t after_id);

/* To be released with file_free. */
sr_bytes run_load_replay(store *db, int64_t id);

/* Stores a locked run's status and all that follows it, and brings its player's entry in line. */
void run_update(store *db, const board *ruled, const run *changed);

/* The run as the service gives it. */
json_t *run_describe(store *db, const run *found);

/* The path at which a build is served, or null for the empty hash. */
json_t *json_of_build_path(const char *hash);

#endif
