/* Runs, and how the service describes them. */
#ifndef APP_SERVER_BOARDS_RUN_H
#define APP_SERVER_BOARDS_RUN_H

#include "server/boards/board.h"
#include "server/boards/player.h"
#include "server/boards/reason.h"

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
    bool player_banned;

    run_status status;
    problem cause;               /* while pending: what will flag it, if it is proven */
    char build[BUILD_HASH_SIZE]; /* the one that verified it, or that its ticket was for */
    int64_t score;               /* this and the stats: only once verified or flagged */
    char stats[RUN_STATS_SIZE];  /* as JSON; empty in a run that was removed unproven */
} run;

/* Stores a locked run's status and all that follows it, and brings its player's entry in line. */
void run_update(store *db, const board *leaderboard, const run *changed);

/* Whether the service has played it to its score, even if it was then removed. */
bool run_is_proven(const run *found);

/* The run as the service gives it. */
json_t *run_describe(store *db, const run *found);

/* The path at which a build is served, or null for the empty hash. */
json_t *json_of_build_path(const char *hash);

#endif
