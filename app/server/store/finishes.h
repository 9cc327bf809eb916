/* Reports that a run has ended, kept until its replay comes. */
#ifndef APP_SERVER_STORE_FINISHES_H
#define APP_SERVER_STORE_FINISHES_H

#include "server/boards/ticket.h"

typedef struct finish {
    uint64_t digest;
    int64_t at_ms;
} finish;

bool finish_find(store *db, const ticket *granted, finish *found);

/* A ticket's first report stands. */
void finish_add(store *db, const ticket *granted, const finish *reported);

void finish_delete(store *db, const ticket *granted);
void finishes_delete_before(store *db, int64_t player_id, int64_t time_ms);

#endif
