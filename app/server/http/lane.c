#include "server/http/lane.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct lane_thread {
    lane *lane;
    store *db;
    pthread_t thread;
} lane_thread;

struct lane {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    STAILQ_HEAD(, lane_task) waiting;
    bool stopping;
    size_t started;
    lane_thread each[];
};

/* NULL once the lane has stopped and is empty. */
static lane_task *take_task(lane *self) {
    pthread_mutex_lock(&self->mutex);
    while (STAILQ_EMPTY(&self->waiting) && !self->stopping) {
        pthread_cond_wait(&self->changed, &self->mutex);
    }
    lane_task *task = STAILQ_FIRST(&self->waiting);
    if (task) {
        STAILQ_REMOVE_HEAD(&self->waiting, link);
    }
    pthread_mutex_unlock(&self->mutex);
    return task;
}

static void *run_tasks(void *argument) {
    lane_thread *self = argument;
    for (lane_task *task; (task = take_task(self->lane));) {
        task->run(task, self->db);
    }
    return NULL;
}

lane *lane_start(service *shared, size_t threads, sr_error *error) {
    lane *self = calloc(1, sizeof *self + threads * sizeof(lane_thread));
    if (!self) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    pthread_mutex_init(&self->mutex, NULL);
    pthread_cond_init(&self->changed, NULL);
    STAILQ_INIT(&self->waiting);
    for (; self->started < threads; self->started++) {
        lane_thread *next = &self->each[self->started];
        *next =
            (lane_thread){.lane = self, .db = store_open(shared->config.database, false, error)};
        if (!next->db || (pthread_create(&next->thread, NULL, run_tasks, next) != 0 &&
                          !sr_fail(error, SR_ERROR_SYSTEM, "cannot start a thread"))) {
            store_close(next->db);
            lane_stop(self);
            return NULL;
        }
    }
    return self;
}

void lane_stop(lane *self) {
    if (!self) {
        return;
    }
    pthread_mutex_lock(&self->mutex);
    self->stopping = true;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->mutex);
    for (size_t i = 0; i < self->started; i++) {
        pthread_join(self->each[i].thread, NULL);
        store_close(self->each[i].db);
    }
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->mutex);
    free(self);
}

void lane_add(lane *self, lane_task *task) {
    pthread_mutex_lock(&self->mutex);
    STAILQ_INSERT_TAIL(&self->waiting, task, link);
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->mutex);
}
