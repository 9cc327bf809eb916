/* What is kept for an operator about a run that was flagged or rejected. */
#ifndef APP_SERVER_STORE_EVIDENCE_H
#define APP_SERVER_STORE_EVIDENCE_H

#include "server/store/store.h"

#include <jansson.h>

/* The numbers are stored. */
typedef enum evidence_kind {
    EVIDENCE_PACE = 0,  /* what timing_describe gives */
    EVIDENCE_DESYNC = 1 /* {"from", "to"}: the range of the first tick that differs */
} evidence_kind;

/* Takes over `facts`. */
void evidence_store(store *db, int64_t run_id, evidence_kind kind, json_t *facts);

/* JSON's null if there is none. */
json_t *evidence_find(store *db, int64_t run_id, evidence_kind kind);

#endif
