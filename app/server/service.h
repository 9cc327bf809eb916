/* What the threads of one `serve` or `worker` process share. */
#ifndef APP_SERVER_SERVICE_H
#define APP_SERVER_SERVICE_H

#include "server/limiter.h"
#include "server/metrics.h"
#include "server/ticket.h"

#include <semaphore.h>

#define MAX_SERVED_GAMES 32

typedef struct service_config {
    const char *database;
    bool verbose; /* log every request and every verdict */

    /* Verifying */
    int64_t workers; /* threads; 0 leaves it to other processes */
    int64_t lease_seconds;

    /* Listening */
    bool listens;
    bool monitor_only; /* answer /healthz and /metrics, and nothing else */
    const char *host;
    int64_t port;
    const char *web_folder;     /* NULL serves no files */
    const char *const *origins; /* allowed by CORS, or "*"; ends with NULL */
    int64_t proxies;            /* in front, each of which adds to X-Forwarded-For */
    bool studio_only;

    /* Limits; a rate is requests a minute, and 0 is none. */
    int64_t max_body_kib, max_connections, max_queue;
    int64_t idle_seconds, request_seconds;
    int64_t address_rate, player_rate, join_rate;

    int64_t (*clock_ms)(void);
} service_config;

/* A game that is served without a board. */
typedef struct served_game {
    char hash[BUILD_HASH_SIZE];
    sr_bytes wasm;
    json_t *listing;
} served_game;

typedef struct service {
    service_config config;
    server_keys keys;
    limiter *limits;
    metrics counted;
    sem_t work; /* posted when a job is added, to wake a worker of this process */
    size_t game_count;
    served_game games[MAX_SERVED_GAMES];
} service;

service_config service_defaults(void);

/* Checks that the database can be used. What `config` points at must outlast the service. */
service *service_open(const service_config *config, sr_error *error);
void service_close(service *shared);

/* Call before any thread uses the service. */
bool service_add_game(service *shared, const char *wasm_path, sr_error *error);

/* Tells a worker, if this process has one, that there may be a job. */
void service_wake_worker(service *shared);

/* Counts and logs a transaction that failed. */
void service_note_database_error(service *shared, const sr_error *error);

#endif
