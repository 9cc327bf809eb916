/* Stored runs and their replays. */
#ifndef APP_SERVER_STORE_RUNS_H
#define APP_SERVER_STORE_RUNS_H

#include "server/boards/run.h"

#define CONTENT_HASH_BYTES 16
#define CLIENT_NAME_SIZE 64

/* A replay as it was sent. */
typedef struct upload {
    sr_bytes ticket_id;
    sr_bytes replay;
    uint8_t content[CONTENT_HASH_BYTES]; /* the replay's hash */
    char client[CLIENT_NAME_SIZE];
} upload;

/* Stores a run that has no score yet, with its replay, and returns its id. */
int64_t run_insert(store *db, const run *added, const upload *sent);

/* The run that spent the upload's ticket, or 0; `same` says whether it has the same replay. */
int64_t run_find_by_ticket(store *db, const upload *sent, bool *same);

/* The run of the same player, board and period as `like` that has the upload's replay, or 0. Runs
 * that were rejected for something that a new ticket can mend are left out. */
int64_t run_find_by_content(store *db, const run *like, const upload *sent);

bool run_find(store *db, int64_t id, run *found);

/* Finds a run under its player's lock, as it must be to change. */
bool run_lock(store *db, int64_t id, run *found);

/* The id of a board's next run that has this status, to go through them from 0; 0 at the end. */
int64_t run_next_id(store *db, int64_t board_id, run_status status, int64_t after_id);

/* To be released with file_free. */
sr_bytes run_load_replay(store *db, int64_t id);

int64_t runs_count(store *db, int64_t board_id, run_status status);

/* What a run was to be flagged for when it arrived. */
reason run_reason_on_arrival(store *db, int64_t id);

/* Stores a run's status and all that follows it. run_update also keeps its entry in line. */
void run_save(store *db, const run *changed, bool lower_wins);

/* False once it has been pruned. */
bool run_has_replay(store *db, int64_t id);

/* The player's best run of a period that is proven, but flagged or removed, if it would be their
 * entry otherwise; or 0. */
int64_t run_find_withheld(store *db, const board_period *played, int64_t player_id);

/* The latest verified run of a board's rules version, or 0. */
int64_t run_find_verified(store *db, int64_t board_id, int64_t rules);

/* The next flagged run of any board, to go through them from 0; 0 at the end. */
int64_t run_next_flagged(store *db, int64_t after_id);

/* Lists a player's runs, newest first, and returns how many. */
size_t runs_of_player(store *db, int64_t player_id, int64_t before_id, int64_t *ids,
                      size_t capacity);

/* Visits each period and day of arrival, counted from 1970, in which a player has a verified run.
 */
typedef void (*day_visitor)(void *user, const char *period_name, int64_t received_day);
void runs_visit_verified_days(store *db, int64_t player_id, day_visitor visit, void *user);

#endif
