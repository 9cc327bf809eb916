/* The runs that wait for a verdict. A worker leases a job by putting its due time off; if the
 * worker dies, the job falls due again. Only the transaction that deletes a job gives its run a
 * verdict. */
#ifndef APP_SERVER_STORE_QUEUE_H
#define APP_SERVER_STORE_QUEUE_H

#include "server/store/store.h"

typedef struct job {
    int64_t run, board;
    int64_t attempts; /* leases so far, this one included: it tells one lease from the next */
    int64_t failures; /* of the board's verifier program */
} job;

/* Players take turns: a player's first waiting run joins the present round, and each further one
 * the next. */
void queue_add(store *db, int64_t run_id, int64_t board_id, int64_t now_ms);

int64_t queue_length(store *db, int64_t board_id);
int64_t queue_length_of_player(store *db, int64_t board_id, int64_t player_id);

/* Lists boards that have a job due, from the one after `after_board` round to that one, and
 * returns how many. */
size_t queue_due_boards(store *db, int64_t now_ms, int64_t after_board, int64_t *boards,
                        size_t capacity);

/* Leases the board's due job whose turn is next, if there still is one. */
bool queue_lease(store *db, int64_t board_id, int64_t now_ms, int64_t until_ms, job *leased);

/* Renews a lease, or gives the job back until then; nothing happens if the lease was lost. */
void queue_postpone(store *db, const job *leased, int64_t until_ms);

/* Returns false if the job was gone. */
bool queue_remove(store *db, int64_t run_id);

/* When the oldest run without a verdict arrived, on any board; 0 if there is none. */
int64_t queue_oldest_ms(store *db);

#endif
