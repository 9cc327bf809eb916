/* Whether a run that is sent now could rank, for /healthz. Maintenance probes what it can, and the
 * threads that answer and verify report what they meet. */
#ifndef APP_SERVER_HEALTH_H
#define APP_SERVER_HEALTH_H

#include "server/store/store.h"
#include <stdatomic.h>

#define HEALTH_PROBE_MS 2000

typedef enum health_fault {
    HEALTH_OK,
    HEALTH_DATABASE,
    HEALTH_CACHE,
    HEALTH_TEMPORARY_FOLDER,
    HEALTH_VERIFIER,
    HEALTH_NO_WORKER
} health_fault;

/* All zeros is healthy. */
typedef struct health_signs {
    _Atomic health_fault probed;
    _Atomic int64_t write_failed_ms, verifier_failed_ms; /* 0 once one has succeeded since */
} health_signs;

/* Call it outside a transaction. `verifies` says whether this process has workers. A fault is
 * logged, with its particulars, when it begins. */
void health_probe(health_signs *signs, store *db, bool verifies, int64_t now_ms);

health_fault health_read(const health_signs *signs, int64_t now_ms);

/* For anyone to read, so it names no path or host. */
const char *health_explain(health_fault fault);

#endif
