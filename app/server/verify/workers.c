#include "server/verify/workers.h"

#include "server/verify/verdict.h"

#include <pthread.h>
#include <stdlib.h>

#define POLL_MS 200 /* for jobs that other processes add */
#define POLL_AFTER_ERROR_MS 2000
#define RENEWALS_A_LEASE 3
#define MAX_DUE_BOARDS 256

typedef struct worker {
    workers *pool;
    store *db;
    pthread_t thread;
    bool started;
    job leased; /* under the pool's mutex; its run is 0 while idle */
} worker;

struct workers {
    service *shared;
    pthread_mutex_t mutex;
    int64_t last_board;
    atomic_bool stopping;
    sem_t all_stopped;
    worker renewer;
    size_t count;
    worker each[];
};

static int64_t lease_end_ms(const service *shared) {
    return shared->config.clock_ms() + shared->config.lease_seconds * MS_PER_SECOND;
}

/* The board that has the fewest of our threads, and boards take turns. None may have them all, so
 * that a board of slow runs cannot keep the others waiting. Returns 0 for none. */
static int64_t choose_board(const workers *pool, const int64_t *due, size_t due_count) {
    int64_t chosen = 0;
    size_t fewest = pool->count > 1 ? pool->count - 1 : 1;
    for (size_t i = 0; i < due_count; i++) {
        size_t threads = 0;
        for (size_t j = 0; j < pool->count; j++) {
            threads += pool->each[j].leased.run && pool->each[j].leased.board == due[i];
        }
        if (threads < fewest) {
            fewest = threads;
            chosen = due[i];
        }
    }
    return chosen;
}

/* Returns false if the database failed. */
static bool lease_next(worker *self, job *leased) {
    workers *pool = self->pool;
    int64_t due[MAX_DUE_BOARDS];
    sr_error error;
    *leased = (job){0};

    pthread_mutex_lock(&pool->mutex);
    int64_t now_ms = pool->shared->config.clock_ms();
    store_begin(self->db, STORE_READ);
    size_t due_count = queue_due_boards(self->db, now_ms, pool->last_board, due, MAX_DUE_BOARDS);
    bool sound = store_commit(self->db, &error);
    int64_t board_id = sound ? choose_board(pool, due, due_count) : 0;
    if (board_id) {
        pool->last_board = board_id;
        store_begin(self->db, STORE_WRITE_LAZY);
        queue_lease(self->db, board_id, now_ms, lease_end_ms(pool->shared), leased);
        sound = store_commit(self->db, &error);
    }
    self->leased = sound ? *leased : (job){0};
    pthread_mutex_unlock(&pool->mutex);

    if (!sound) {
        service_note_database_error(pool->shared, &error);
    }
    return sound;
}

static void *work(void *argument) {
    worker *self = argument;
    workers *pool = self->pool;
    open_modules modules = {0};
    while (!pool->stopping) {
        job leased;
        bool sound = lease_next(self, &leased);
        if (!sound || !leased.run) {
            service_wait(&pool->shared->work, sound ? POLL_MS : POLL_AFTER_ERROR_MS);
            continue;
        }
        bool settled = verdict_process_job(pool->shared, self->db, &modules, &leased);
        pthread_mutex_lock(&pool->mutex);
        self->leased = (job){0};
        pthread_mutex_unlock(&pool->mutex);
        if (!settled) {
            verdict_retry_later(pool->shared, self->db, &leased);
        }
    }
    open_modules_free(&modules);
    return NULL;
}

/* Leases are short, so that a killed worker's runs are soon taken up; this makes them last. */
static void *renew_leases(void *argument) {
    worker *self = argument;
    workers *pool = self->pool;
    int64_t pause_ms = pool->shared->config.lease_seconds * MS_PER_SECOND / RENEWALS_A_LEASE;
    while (!service_wait(&pool->all_stopped, pause_ms)) {
        pthread_mutex_lock(&pool->mutex);
        for (size_t i = 0; i < pool->count; i++) {
            if (pool->each[i].leased.run) {
                store_begin(self->db, STORE_WRITE_LAZY);
                queue_postpone(self->db, &pool->each[i].leased, lease_end_ms(pool->shared));
                store_commit(self->db, NULL); /* at worst, another worker plays the run too */
            }
        }
        pthread_mutex_unlock(&pool->mutex);
    }
    return NULL;
}

static bool start(workers *pool, worker *self, void *(*routine)(void *), sr_error *error) {
    self->pool = pool;
    self->db = store_open(pool->shared->config.database, false, error);
    self->started = self->db && (pthread_create(&self->thread, NULL, routine, self) == 0 ||
                                 sr_fail(error, SR_ERROR_SYSTEM, "cannot start a thread"));
    return self->started;
}

static void join(worker *self) {
    if (self->started) {
        pthread_join(self->thread, NULL);
    }
    store_close(self->db);
}

workers *workers_start(service *shared, sr_error *error) {
    size_t count = (size_t)shared->config.workers;
    workers *pool = calloc(1, sizeof *pool + count * sizeof(worker));
    if (!pool) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    pool->shared = shared;
    pool->count = count;
    pthread_mutex_init(&pool->mutex, NULL);
    sem_init(&pool->all_stopped, 0, 0);
    bool started = count == 0 || start(pool, &pool->renewer, renew_leases, error);
    for (size_t i = 0; started && i < count; i++) {
        started = start(pool, &pool->each[i], work, error);
    }
    if (!started) {
        workers_stop(pool);
        return NULL;
    }
    return pool;
}

void workers_take_no_more(workers *pool) {
    if (pool) {
        pool->stopping = true;
    }
}

void workers_stop(workers *pool) {
    if (!pool) {
        return;
    }
    workers_take_no_more(pool);
    for (size_t i = 0; i < pool->count; i++) {
        sem_post(&pool->shared->work);
    }
    for (size_t i = 0; i < pool->count; i++) {
        join(&pool->each[i]);
    }
    sem_post(&pool->all_stopped);
    join(&pool->renewer);
    sem_destroy(&pool->all_stopped);
    pthread_mutex_destroy(&pool->mutex);
    free(pool);
}
