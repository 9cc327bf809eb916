/* Each period's entries, in order: one for each player, their best verified run.
 *
 * Neither database can count the rows before one without visiting them all. So the entries are cut
 * into blocks of at most RANKING_BLOCK_ENTRIES, whose sizes are kept: a rank is the sum of the
 * blocks before it, and a count within one. */
#ifndef APP_SERVER_STORE_RANKING_H
#define APP_SERVER_STORE_RANKING_H

#include "server/store/store.h"

#include <jansson.h>

#ifndef RANKING_BLOCK_ENTRIES
#define RANKING_BLOCK_ENTRIES 4096
#endif

/* One period of one board. */
typedef struct ranking {
    int64_t board;
    const char *period;
} ranking;

/* Bytes that sort as runs rank: by score, and the earlier run first. */
typedef struct place {
    uint8_t bytes[16];
} place;

place place_of(int64_t score, bool lower_wins, int64_t run_id);

/* Makes a player's entry agree with their runs, and takes it away if they are banned. The
 * caller holds the player's lock. */
void ranking_refresh(store *db, ranking of, int64_t player_id);

/* The same in every period where the player has a run. */
void ranking_refresh_player(store *db, int64_t player_id);

/* A player's rank, from 1, and the run that has it; 0 without an entry. */
int64_t ranking_rank(store *db, ranking of, int64_t player_id, int64_t *run_id);

int64_t ranking_total(store *db, ranking of);

/* An array of entries, as the service gives them. */
json_t *ranking_page(store *db, ranking of, int64_t offset, int64_t limit);

/* [{"period", "total"}] for the periods that have entries, newest first. */
json_t *ranking_periods(store *db, int64_t board_id);

#endif
