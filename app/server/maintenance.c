#include "server/maintenance.h"

#include "common/list.h"
#include "server/store/boards.h"
#include "server/store/fingerprints.h"
#include "server/store/quotas.h"
#include "server/store/rejects.h"
#include "server/store/runs.h"
#include "server/verify/copies.h"
#include "wasm/cache.h"

#include <pthread.h>
#include <stdlib.h>

#define TIDY_EVERY_US (30 * US_PER_SECOND)
#define PRUNE_CACHE_EVERY_US (3600 * US_PER_SECOND)
#define KEEP_COMPILED_SECONDS (30 * 24 * 3600)

/* A transaction ends after this long, and others then write for as long. */
#define SLICE_MS 50

struct maintenance {
    service *shared;
    store *db;
    pthread_t thread;
    sem_t stop;
};

static bool prune_rejects(const service_config *config, store *db, int64_t until_us) {
    int64_t before_ms = config->clock_ms() - config->keep_rejected_days * MS_PER_DAY;
    int64_t excess_bytes = rejects_bytes(db) - (config->keep_rejected_mib << 20);
    int64_t bytes = 0;
    do {
        bytes = rejects_prune_oldest(db, before_ms);
        bytes = bytes == 0 && excess_bytes > 0 ? rejects_prune_largest(db) : bytes;
        excess_bytes -= bytes;
    } while (bytes > 0 && monotonic_us() < until_us);
    return bytes > 0;
}

static bool fingerprint_old_runs(store *db, int64_t until_us) {
    int64_t id = 0;
    do {
        run stored;
        id = fingerprint_take_backlog(db);
        if (id && run_find(db, id, &stored) &&
            (stored.status != RUN_REJECTED || stored.cause.reason == REASON_REMOVED)) {
            copies_remember_stored(db, &stored);
        }
    } while (id && monotonic_us() < until_us);
    return id != 0;
}

static bool finish_deleting(store *db) {
    int64_t board_id = board_find_retired(db);
    if (board_id) {
        board_delete_some(db, board_id, STORE_BATCH_ROWS);
    }
    return board_id != 0;
}

bool maintenance_tidy(service *shared, store *db) {
    store_begin(db, STORE_WRITE_LAZY);
    int64_t until_us = monotonic_us() + SLICE_MS * US_PER_MS;
    bool more = prune_rejects(&shared->config, db, until_us) ||
                fingerprint_old_runs(db, until_us) || finish_deleting(db) ||
                uploads_forget(db, shared->config.clock_ms() - MS_PER_DAY, STORE_BATCH_ROWS);
    sr_error error;
    if (!store_commit(db, &error)) {
        service_note_database_error(shared, &error);
        return false;
    }
    return more;
}

static void probe(const maintenance *self) {
    const service_config *config = &self->shared->config;
    health_probe(&self->shared->health, self->db, config->workers > 0, config->clock_ms());
}

static void *maintain(void *argument) {
    maintenance *self = argument;
    int64_t probe_us = monotonic_us() + HEALTH_PROBE_MS * US_PER_MS;
    int64_t tidy_us = 0;
    int64_t cache_us = 0;
    bool more = false;
    do {
        int64_t now_us = monotonic_us();
        if (now_us >= probe_us) {
            probe_us = now_us + HEALTH_PROBE_MS * US_PER_MS;
            probe(self);
        }
        if (more || now_us >= tidy_us) {
            tidy_us = now_us + TIDY_EVERY_US;
            more = maintenance_tidy(self->shared, self->db);
        }
        if (now_us >= cache_us) {
            cache_us = now_us + PRUNE_CACHE_EVERY_US;
            wasm_cache_prune(KEEP_COMPILED_SECONDS);
        }
    } while (!service_wait(&self->stop, more ? SLICE_MS : HEALTH_PROBE_MS));
    return NULL;
}

maintenance *maintenance_start(service *shared, sr_error *error) {
    maintenance *self = list_allocate(1, sizeof *self);
    self->shared = shared;
    self->db = store_open(shared->config.database, false, error);
    sem_init(&self->stop, 0, 0);
    if (self->db) {
        probe(self);
        if (pthread_create(&self->thread, NULL, maintain, self) == 0) {
            return self;
        }
        sr_error_set(error, SR_ERROR_SYSTEM, "cannot start a thread");
    }
    store_close(self->db);
    free(self);
    return NULL;
}

void maintenance_stop(maintenance *self) {
    if (self) {
        sem_post(&self->stop);
        pthread_join(self->thread, NULL);
        sem_destroy(&self->stop);
        store_close(self->db);
        free(self);
    }
}
