#include "server/health.h"

#include "common/clock.h"
#include "common/file.h"
#include "server/log.h"
#include "server/store/boards.h"
#include "server/store/heartbeats.h"
#include "server/store/queue.h"
#include "wasm/cache.h"

#include <stdlib.h>

/* A nearly full disk can take the probe's one row and not a run. Such a failure is forgotten after
 * a while, since a load balancer that believes it sends no more runs to try. */
#define WRITE_FAILURE_LASTS_MS (10 * MS_PER_SECOND)
#define VERIFIER_FAILURE_LASTS_MS (60 * MS_PER_SECOND) /* longer than between two retries */
#define WORKERS_MAY_REST_MS (120 * MS_PER_SECOND)

static bool can_write_temporary_files(sr_error *error) {
    char *folder = file_make_temporary_folder("probe", error);
    bool written = folder && file_write_in(folder, "probe", bytes_of_text("probe"), error);
    if (folder) {
        file_remove_tree(folder);
    }
    free(folder);
    return written;
}

static health_fault probe(store *db, bool verifies, int64_t now_ms, sr_error *error) {
    store_begin(db, STORE_WRITE_LAZY);
    heartbeat_put(db, verifies, now_ms);
    int64_t oldest_ms = queue_oldest_ms(db);
    int64_t worker_ms = heartbeat_of_workers_ms(db);
    bool compiles = verifies && builds_exist(db);
    if (!store_commit(db, error)) {
        return HEALTH_DATABASE;
    }
    if (compiles && !wasm_cache_check(error)) {
        return HEALTH_CACHE;
    }
    if (verifies && !can_write_temporary_files(error)) {
        return HEALTH_TEMPORARY_FOLDER;
    }
    int64_t since_ms = now_ms - WORKERS_MAY_REST_MS;
    if (oldest_ms && oldest_ms < since_ms && worker_ms < since_ms) {
        sr_error_set(error, SR_ERROR_SYSTEM, "start `samerun worker`, or give `serve` --workers");
        return HEALTH_NO_WORKER;
    }
    return HEALTH_OK;
}

void health_probe(health_signs *signs, store *db, bool verifies, int64_t now_ms) {
    sr_error error;
    health_fault fault = probe(db, verifies, now_ms, &error);
    health_fault before = atomic_exchange(&signs->probed, fault);
    if (before == HEALTH_DATABASE && fault != HEALTH_DATABASE) {
        signs->write_failed_ms = 0;
    }
    if (fault != before && fault != HEALTH_OK) {
        log_error("unhealthy", error.message, json_pack("{s:s}", "cause", health_explain(fault)));
    } else if (fault != before) {
        log_info("healthy", NULL);
    }
}

health_fault health_read(const health_signs *signs, int64_t now_ms) {
    health_fault probed = signs->probed;
    if (probed != HEALTH_OK) {
        return probed;
    }
    if (now_ms - signs->write_failed_ms < WRITE_FAILURE_LASTS_MS) {
        return HEALTH_DATABASE;
    }
    return now_ms - signs->verifier_failed_ms < VERIFIER_FAILURE_LASTS_MS ? HEALTH_VERIFIER
                                                                          : HEALTH_OK;
}

const char *health_explain(health_fault fault) {
    static const char *const causes[] = {
        [HEALTH_OK] = "",
        [HEALTH_DATABASE] = "the database takes no writes: it may be full, locked or a standby",
        [HEALTH_CACHE] = "the cache of compiled games cannot be written",
        [HEALTH_TEMPORARY_FOLDER] = "the temporary folder cannot be written",
        [HEALTH_VERIFIER] = "a board's build or verifier cannot be run",
        [HEALTH_NO_WORKER] = "runs are waiting, and no worker is running",
    };
    return causes[fault];
}
