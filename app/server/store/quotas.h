/* What players have used up: bytes uploaded, and attempts on a board that limits them. */
#ifndef APP_SERVER_STORE_QUOTAS_H
#define APP_SERVER_STORE_QUOTAS_H

#include "server/boards/run.h"

void upload_record(store *db, const run *stored, int64_t bytes);

/* The bytes that a player has uploaded since a time, and when the first of them came. */
int64_t uploads_sum(store *db, int64_t player_id, int64_t since_ms, int64_t *first_ms);

/* Forgets up to `most` of the uploads from before a time, and returns whether there were any. */
bool uploads_forget(store *db, int64_t before_ms, int64_t most);

/* The tickets that a player has taken in a period, other than `except`. */
int64_t attempts_count(store *db, const board_period *played, int64_t player_id, sr_bytes except);

/* The same ticket counts once. */
void attempt_record(store *db, const board_period *played, int64_t player_id, sr_bytes ticket_id);

#endif
