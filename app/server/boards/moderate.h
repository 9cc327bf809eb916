/* What a moderator does. Each is a transaction of its own, and fails with SR_ERROR_INVALID for a
 * run or player that does not exist. */
#ifndef APP_SERVER_BOARDS_MODERATE_H
#define APP_SERVER_BOARDS_MODERATE_H

#include "server/boards/run.h"

/* Any of the actions below on a run or a player. */
typedef bool (*moderation)(store *db, int64_t id, sr_error *error);

/* The flagged runs of one board, or of all for id 0, as an array. */
json_t *moderate_list_flagged(store *db, int64_t board_id, sr_error *error);

/* Lets a flagged run rank, or one that was proven when it was removed. */
bool moderate_approve(store *db, int64_t run_id, sr_error *error);

/* Rejects a run, whatever its status. Its player's next best takes its place. */
bool moderate_remove(store *db, int64_t run_id, sr_error *error);

/* A banned player keeps their runs, but has no entries and can do nothing. */
bool moderate_ban(store *db, int64_t player_id, sr_error *error);
bool moderate_unban(store *db, int64_t player_id, sr_error *error);

/* Deletes a player with their name, account, tokens, runs and replays. */
bool moderate_erase(store *db, int64_t player_id, sr_error *error);

/* Deletes a board with its releases. One that has runs is refused, unless they are to go too.
 * Those go a few at a time; if that is interrupted, maintenance deletes the rest. */
bool moderate_delete_board(store *db, const char *name, bool with_runs, sr_error *error);

/* The players who have exactly this name or account: [{"id", "name", "banned"}]. */
json_t *moderate_find_players(store *db, const char *name_or_account, sr_error *error);

#endif
