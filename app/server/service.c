#include "server/service.h"

#include "common/file.h"
#include "common/process.h"
#include "server/log.h"
#include "server/verify/verify.h"

#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

service_config service_defaults(void) {
    return (service_config){
        .workers = process_cpu_count() + 1, /* one board may take all but one */
        .lease_seconds = 10,
        .host = "127.0.0.1",
        .port = 8080,
        .max_body_kib = 2048,
        .max_connections = 1000,
        .max_sockets = 4000,
        .rejoin_seconds = 20,
        .spectator_delay_seconds = 2,
        .max_queue = 10000,
        .idle_seconds = 30,
        .request_seconds = 120,
        .address_rate = 6000,
        .player_rate = 600,
        .join_rate = 300,
        .quota_mib = 16,
        .keep_rejected_days = 7,
        .keep_rejected_mib = 256,
        .clock_ms = wall_clock_ms,
    };
}

static bool load_keys(service *shared, sr_error *error) {
    store *db = store_open(shared->config.database, shared->config.creates_database, error);
    if (!db) {
        return false;
    }
    store_begin(db, STORE_READ);
    keys_load(db, &shared->keys);
    bool loaded = store_commit(db, error);
    store_close(db);
    return loaded;
}

service *service_open(const service_config *config, sr_error *error) {
    service *shared = calloc(1, sizeof *shared);
    if (!shared) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    shared->config = *config;
    pthread_mutex_init(&shared->builds_lock, NULL);
    sem_init(&shared->work, 0, 0);
    if (!load_keys(shared, error) ||
        !((shared->limits = limiter_create()) || sr_fail_memory(error))) {
        service_close(shared);
        return NULL;
    }
    randombytes_buf(&shared->host, sizeof shared->host);
    return shared;
}

void service_close(service *shared) {
    if (!shared) {
        return;
    }
    for (size_t i = 0; i < shared->game_count; i++) {
        file_free(shared->games[i].wasm);
        json_decref(shared->games[i].listing);
    }
    for (size_t i = 0; i < MAX_LARGE_BUILDS && shared->large_builds[i].file > 0; i++) {
        close(shared->large_builds[i].file);
    }
    pthread_mutex_destroy(&shared->builds_lock);
    sem_destroy(&shared->work);
    uptime_destroy(shared->history);
    limiter_destroy(shared->limits);
    free(shared);
}

bool service_add_game(service *shared, const char *wasm_path, sr_error *error) {
    if (shared->game_count == MAX_SERVED_GAMES) {
        return sr_fail(error, SR_ERROR_INVALID, "at most %d games can be served without a board",
                       MAX_SERVED_GAMES);
    }
    served_game *added = &shared->games[shared->game_count];
    sandbox_module *module = shipped_build_open(wasm_path, &added->wasm, error);
    if (!module) {
        return false;
    }
    const sr_game *game = &sandbox_description(module)->game;
    build_hash(added->wasm, added->hash);
    added->listing = json_of_game_texts(game);
    json_object_set_new(added->listing, "rules", json_integer(game->rules));
    json_object_set_new(added->listing, "build", json_of_build_path(added->hash));
    sandbox_close(module);
    shared->game_count++;
    return true;
}

bool service_record_uptime(service *shared, sr_error *error) {
    shared->history = uptime_create(shared->config.clock_ms);
    return shared->history ? uptime_start(shared->history, shared->config.database, error)
                           : sr_fail_memory(error);
}

void service_wake_worker(service *shared) {
    int posted = 0;
    sem_getvalue(&shared->work, &posted);
    if (posted < shared->config.workers) {
        sem_post(&shared->work);
    }
}

void service_renew_lease(service *shared, store *db) {
    shared->has_lease = true;
    host_renew(db, shared->host, shared->host_url,
               shared->config.clock_ms() + shared->config.lease_seconds * MS_PER_SECOND);
}

void service_note_database_error(service *shared, const sr_error *error) {
    shared->counted.database_errors++;
    log_error("database_failed", error->message, NULL);
}

bool service_wait(sem_t *semaphore, int64_t ms) {
    int64_t until_us = monotonic_us() + ms * US_PER_MS;
    struct timespec until = {(time_t)(until_us / US_PER_SECOND),
                             (long)(until_us % US_PER_SECOND) * 1000};
    return sem_clockwait(semaphore, CLOCK_MONOTONIC, &until) == 0;
}
