/* Desyncs from the field: which builds and clients play differently from the service. */
#ifndef APP_SERVER_STORE_DESYNCS_H
#define APP_SERVER_STORE_DESYNCS_H

#include "server/store/store.h"

#include <jansson.h>

#define DEFAULT_DESYNC_RUNS 100000

/* Groups the service's latest runs by board, build and client, and lists the groups that have
 * desyncs, as docs/openapi.json's DesyncGroup. Board 0 stands for all. */
json_t *desyncs_list(store *db, int64_t board_id, int64_t latest_runs);

#endif
