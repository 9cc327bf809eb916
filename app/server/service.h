/* What the threads of one `serve` or `worker` process share. */
#ifndef APP_SERVER_SERVICE_H
#define APP_SERVER_SERVICE_H

#include "server/boards/ticket.h"
#include "server/health.h"
#include "server/metrics.h"
#include "server/routes/limiter.h"
#include "server/store/rooms.h"
#include "server/uptime.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#define MAX_SERVED_GAMES 32

typedef struct service_config {
    const char *database;
    bool creates_database;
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
    const char *pages_folder;   /* Samerun's own pages, if `web_folder` is another; or NULL */
    const char *const *origins; /* allowed by CORS, or "*"; ends with NULL */
    int64_t proxies;            /* in front, each of which adds to X-Forwarded-For */
    bool studio_only, public_metrics;

    /* Matches */
    const char *match_url; /* at which players reach this very server; NULL: where it listens */
    int64_t rejoin_seconds, spectator_delay_seconds;

    /* Limits; a rate is requests a minute, and 0 is none. */
    int64_t max_body_kib, max_connections, max_sockets, max_queue;
    int64_t idle_seconds, request_seconds;
    int64_t address_rate, player_rate, join_rate;

    int64_t quota_mib; /* that a player may upload in a day */
    int64_t keep_rejected_days, keep_rejected_mib;

    int64_t (*clock_ms)(void);
} service_config;

/* A game that is served without a board. */
typedef struct served_game {
    char hash[BUILD_HASH_SIZE];
    sr_bytes wasm;
    json_t *listing;
} served_game;

/* A build too large to copy for each player, as a file in memory that their downloads share. */
#define MAX_LARGE_BUILDS 4
typedef struct large_build {
    char hash[BUILD_HASH_SIZE];
    int file; /* 0 for none */
    size_t size;
} large_build;

typedef struct service {
    service_config config;
    server_keys keys;
    limiter *limits;
    uptime *history; /* NULL unless this process answers players */
    atomic_bool warned_of_proxy;
    metrics counted;
    health_signs health;
    sem_t work;   /* posted when a job is added, to wake a worker of this process */
    int64_t host; /* this process, as the owner of rooms */
    char host_url[HOST_URL_SIZE];
    atomic_bool has_lease;
    atomic_bool is_stopping; /* its matches go on, and no more begin */
    size_t game_count;
    served_game games[MAX_SERVED_GAMES];
    pthread_mutex_t builds_lock;
    size_t large_builds_made;
    large_build large_builds[MAX_LARGE_BUILDS];
} service;

service_config service_defaults(void);

/* Checks that the database can be used. What `config` points at must outlast the service. */
service *service_open(const service_config *config, sr_error *error);
void service_close(service *shared);

/* Call before any thread uses the service. */
bool service_add_game(service *shared, const char *wasm_path, sr_error *error);

/* Call as the process begins to answer players. */
bool service_record_uptime(service *shared, sr_error *error);

/* Tells a worker, if this process has one, that there may be a job. */
void service_wake_worker(service *shared);

/* In a writing transaction: says that this server, and so its rooms, will live a while yet. */
void service_renew_lease(service *shared, store *db);

/* Counts and logs a transaction that failed. */
void service_note_database_error(service *shared, const sr_error *error);

/* Waits for a semaphore, and returns whether it was posted in time. */
bool service_wait(sem_t *semaphore, int64_t ms);

#endif
