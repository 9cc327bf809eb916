/* The rejected runs whose replays may be pruned. A run that was ever proven is not among them. */
#ifndef APP_SERVER_STORE_REJECTS_H
#define APP_SERVER_STORE_REJECTS_H

#include "server/store/store.h"

void reject_add(store *db, int64_t run_id, int64_t now_ms);
void reject_withdraw(store *db, int64_t run_id);

int64_t rejects_bytes(store *db);

/* Each deletes one replay, and returns its size; 0 if there is none to delete. The run stays. */
int64_t rejects_prune_oldest(store *db, int64_t before_ms);
int64_t rejects_prune_largest(store *db);

#endif
