/* When any process last wrote to the database to show that it is there. */
#ifndef APP_SERVER_STORE_HEARTBEATS_H
#define APP_SERVER_STORE_HEARTBEATS_H

#include "server/store/store.h"

/* `verifies` says whether this process has workers. */
void heartbeat_put(store *db, bool verifies, int64_t now_ms);

/* 0 if no process that verifies has ever been seen. */
int64_t heartbeat_of_workers_ms(store *db);

#endif
