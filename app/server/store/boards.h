/* Stored boards, their releases, and builds. */
#ifndef APP_SERVER_STORE_BOARDS_H
#define APP_SERVER_STORE_BOARDS_H

#include "server/boards/board.h"

bool board_find(store *db, const char *name, board *found);
bool board_find_id(store *db, int64_t id, board *found);

/* board_find for an operator: a board that is not there fails the transaction. */
bool board_require(store *db, const char *name, board *found);

/* The next board by id, to go through them all from `after_id` 0. */
bool board_find_next(store *db, int64_t after_id, board *found);

bool release_find(store *db, int64_t board_id, int64_t rules, release *found);

/* The release in force at a time; at NEVER_MS, the newest. */
bool release_find_at(store *db, int64_t board_id, int64_t time_ms, release *found);

/* A stored build, to be released with file_free; its data is NULL if there is none. */
sr_bytes build_load(store *db, const char *hash);

/* Stores a board's settings. One whose id is 0 is added, and gets an id. */
void board_save(store *db, board *saved);

/* No run can arrive, on any board, until the transaction ends. */
void board_lock_runs(store *db);

/* The first step of deleting a board, after which nothing finds it and its name is free. */
void board_retire(store *db, int64_t board_id);
int64_t board_find_retired(store *db);

/* Deletes up to `most` runs of a retired board, and returns how many. With none left it deletes the
 * board. */
int64_t board_delete_some(store *db, int64_t board_id, int64_t most);

/* Adds a release that starts at `starts_ms`, or replaces the spec of one with these rules. */
void release_save(store *db, int64_t board_id, const release *saved, int64_t starts_ms);

void release_delete_later(store *db, int64_t board_id, int64_t rules);

void build_save(store *db, const char *hash, sr_bytes wasm);

bool builds_exist(store *db);

#endif
