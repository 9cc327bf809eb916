#include "server/uptime.h"

#include "server/boards/period.h"
#include "server/store/uptimes.h"

#include <pthread.h>
#include <semaphore.h>
#include <sodium.h>
#include <stdlib.h>

/* A shorter silence is within what the pace tolerates anyway. */
#define MAX_SILENCE_MS (3 * UPTIME_BEAT_MS)
/* After a crash, up to this much more counts as an outage than really was. */
#define SAVE_ALONE_MS 30000
/* The others have to notice a crash while it lasts. */
#define SAVE_AMONG_OTHERS_MS 2000
/* After this long, a server that has stopped and not been replaced is taken to be missed by nobody.
 */
#define VACANCY_MS 600000
/* Longer than a run may wait for its delivery. */
#define KEEP_MS (2 * MS_PER_DAY)
#define MAX_UNSAVED 16

typedef struct span_list {
    size_t count;
    time_span spans[MAX_UNSAVED]; /* oldest first */
} span_list;

struct uptime {
    int64_t (*clock_ms)(void);
    int64_t server; /* tells this process's rows from the others' */
    int64_t saved_ms, save_every_ms;
    pthread_mutex_t mutex;
    span_list own; /* those that may have changed since they were stored; the last is the present */

    store *db; /* the thread's; NULL if there is none */
    pthread_t thread;
    sem_t stop;
};

uptime *uptime_create(int64_t (*clock_ms)(void)) {
    uptime *self = calloc(1, sizeof *self);
    if (self) {
        int64_t now_ms = clock_ms();
        self->clock_ms = clock_ms;
        self->own = (span_list){1, {{now_ms, now_ms}}};
        randombytes_buf(&self->server, sizeof self->server);
        pthread_mutex_init(&self->mutex, NULL);
        sem_init(&self->stop, 0, 0);
    }
    return self;
}

static time_span *present(span_list *own) {
    return &own->spans[own->count - 1];
}

static void drop_oldest(span_list *own) {
    memmove(own->spans, own->spans + 1, --own->count * sizeof *own->spans);
}

/* A span that is lost for want of room counts as an outage, which errs on the players' side. */
static void begin_span(span_list *own, int64_t now_ms) {
    if (present(own)->until_ms - present(own)->from_ms < MAX_SILENCE_MS) {
        own->count--;
    } else if (own->count == MAX_UNSAVED) {
        drop_oldest(own);
    }
    own->spans[own->count++] = (time_span){now_ms, now_ms};
}

/* Brings the present span up to now, and returns a copy of them all. */
static span_list extend(uptime *self, int64_t now_ms) {
    pthread_mutex_lock(&self->mutex);
    time_span *span = present(&self->own);
    if (now_ms - span->until_ms > MAX_SILENCE_MS) {
        begin_span(&self->own, now_ms);
    } else if (now_ms > span->until_ms) {
        span->until_ms = now_ms;
    }
    span_list copy = self->own;
    pthread_mutex_unlock(&self->mutex);
    return copy;
}

static void save(uptime *self, store *db, span_list *own, int64_t now_ms) {
    self->saved_ms = now_ms;
    store_begin(db, STORE_WRITE_LAZY);
    bool alone = !uptime_has_other_server(db, self->server, now_ms) && !store_failed(db);
    self->save_every_ms = alone ? SAVE_ALONE_MS : SAVE_AMONG_OTHERS_MS;
    for (const time_span *span = own->spans; span <= present(own); span++) {
        int64_t due_ms = now_ms + self->save_every_ms + MAX_SILENCE_MS;
        uptime_put(db, self->server, *span, span == present(own) ? due_ms : 0);
    }
    uptimes_delete_before(db, now_ms - KEEP_MS);
    if (!store_commit(db, NULL)) {
        uptime_note_failure(self, now_ms);
        return;
    }
    pthread_mutex_lock(&self->mutex);
    while (self->own.count > 1 && self->own.spans[0].from_ms < present(own)->from_ms) {
        drop_oldest(&self->own);
    }
    pthread_mutex_unlock(&self->mutex);
}

void uptime_beat(uptime *self, store *db) {
    int64_t now_ms = self->clock_ms();
    span_list own = extend(self, now_ms);
    if (llabs(now_ms - self->saved_ms) >= self->save_every_ms) {
        save(self, db, &own, now_ms);
    }
}

void uptime_note_failure(uptime *self, int64_t since_ms) {
    if (!self) {
        return;
    }
    pthread_mutex_lock(&self->mutex);
    time_span *span = present(&self->own);
    span->until_ms = since_ms <= span->until_ms ? since_ms - 1 : span->until_ms;
    begin_span(&self->own, self->clock_ms() + 1);
    pthread_mutex_unlock(&self->mutex);
}

bool uptime_had_outage(uptime *self, store *db, int64_t from_ms, int64_t until_ms) {
    if (!self) {
        return false;
    }
    int64_t now_ms = self->clock_ms();
    span_list own = extend(self, now_ms);
    if (uptime_has_vacancy(db, (time_span){from_ms, until_ms}, VACANCY_MS, now_ms)) {
        return true;
    }
    for (const time_span *span = own.spans; span < present(&own); span++) {
        if (span->until_ms < until_ms && span[1].from_ms > from_ms) {
            return true;
        }
    }
    for (int64_t at_ms = from_ms; at_ms <= until_ms && at_ms <= now_ms;) {
        int64_t up_until_ms = uptime_find_until(db, at_ms);
        for (const time_span *span = own.spans; span < own.spans + own.count; span++) {
            if (span->from_ms <= at_ms && span->until_ms > up_until_ms) {
                up_until_ms = span->until_ms;
            }
        }
        if (up_until_ms < at_ms) {
            return true;
        }
        at_ms = up_until_ms + 1;
    }
    return false;
}

static void *beat_until_stopped(void *user) {
    uptime *self = user;
    struct timespec wake;
    do {
        uptime_beat(self, self->db);
        clock_gettime(CLOCK_MONOTONIC, &wake);
        wake.tv_sec += UPTIME_BEAT_MS / MS_PER_SECOND;
    } while (sem_clockwait(&self->stop, CLOCK_MONOTONIC, &wake) != 0);
    self->saved_ms = 0;
    uptime_beat(self, self->db);
    return NULL;
}

bool uptime_start(uptime *self, const char *database, sr_error *error) {
    self->db = store_open(database, false, error);
    if (self->db && pthread_create(&self->thread, NULL, beat_until_stopped, self) != 0) {
        store_close(self->db);
        self->db = NULL;
        return sr_fail(error, SR_ERROR_SYSTEM, "cannot start a thread");
    }
    return self->db != NULL;
}

void uptime_destroy(uptime *self) {
    if (!self) {
        return;
    }
    if (self->db) {
        sem_post(&self->stop);
        pthread_join(self->thread, NULL);
        store_close(self->db);
    }
    sem_destroy(&self->stop);
    pthread_mutex_destroy(&self->mutex);
    free(self);
}
