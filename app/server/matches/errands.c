#include "server/matches/errands.h"

#include "common/list.h"
#include "common/process.h"
#include "server/http/lane.h"
#include "server/store/rooms.h"

#include <event2/event.h>
#include <pthread.h>

#define MAX_JUDGES 8

typedef struct module_set {
    SLIST_ENTRY(module_set) link;
    open_modules modules;
} module_set;

struct errands {
    service *shared;
    struct event_base *base;
    lane *clerk, *judges;
    pthread_mutex_t mutex;
    SLIST_HEAD(, module_set) idle_sets; /* each judge takes one for a step */
    atomic_bool is_renewing;
    bool renewed_last_time; /* the clerk's */
};

typedef enum chore {
    CHORE_UPDATE_ROOM,
    CHORE_DELETE_ROOM,
    CHORE_RETIRE
} chore;

typedef struct errand {
    lane_task task;
    errands *all;

    proceedings_step *step;
    proceedings *of;
    void (*done)(void *user);
    void *user;

    chore chore;
    int64_t room, free_seats;
} errand;

static void add(lane *to, errand wanted) {
    errand *added = list_allocate(1, sizeof *added);
    *added = wanted;
    lane_add(to, &added->task);
}

static void on_finished(evutil_socket_t fd, short what, void *argument) {
    (void)fd;
    (void)what;
    errand *self = argument;
    self->done(self->user);
    free(self);
}

static void take_step(lane_task *task, store *db) {
    errand *self = (errand *)task;
    errands *all = self->all;
    pthread_mutex_lock(&all->mutex);
    module_set *set = SLIST_FIRST(&all->idle_sets);
    if (set) {
        SLIST_REMOVE_HEAD(&all->idle_sets, link);
    }
    pthread_mutex_unlock(&all->mutex);

    set = set ? set : list_allocate(1, sizeof *set);
    self->step(all->shared, db, &set->modules, self->of);

    pthread_mutex_lock(&all->mutex);
    SLIST_INSERT_HEAD(&all->idle_sets, set, link);
    pthread_mutex_unlock(&all->mutex);
    if (event_base_once(all->base, -1, EV_TIMEOUT, on_finished, self, NULL) != 0) {
        out_of_memory();
    }
}

void errands_take_step(errands *self, proceedings_step *step, proceedings *of,
                       void (*done)(void *user), void *user) {
    add(self->judges, (errand){.task.run = take_step,
                               .all = self,
                               .step = step,
                               .of = of,
                               .done = done,
                               .user = user});
}

static bool commit(const errands *all, store *db) {
    sr_error error;
    bool sound = store_commit(db, &error);
    if (!sound) {
        service_note_database_error(all->shared, &error);
    }
    return sound;
}

static void do_chore(lane_task *task, store *db) {
    errand *self = (errand *)task;
    store_begin(db, STORE_WRITE_LAZY);
    switch (self->chore) {
    case CHORE_UPDATE_ROOM:
        room_update(db, self->room, self->free_seats);
        break;
    case CHORE_DELETE_ROOM:
        room_delete(db, self->room);
        break;
    case CHORE_RETIRE:
        host_retire(db, self->all->shared->host);
        break;
    }
    commit(self->all, db);
    free(self);
}

void errands_update_room(errands *self, int64_t id, int64_t free_seats) {
    add(self->clerk, (errand){.task.run = do_chore,
                              .all = self,
                              .chore = CHORE_UPDATE_ROOM,
                              .room = id,
                              .free_seats = free_seats});
}

void errands_delete_room(errands *self, int64_t id) {
    add(self->clerk,
        (errand){.task.run = do_chore, .all = self, .chore = CHORE_DELETE_ROOM, .room = id});
}

/* After the database has been away every lease has run out, so the others get a turn to renew
 * theirs before they are taken for dead. */
static void renew(lane_task *task, store *db) {
    errands *all = ((errand *)task)->all;
    store_begin(db, STORE_READ);
    if (hosts_are_busy(db)) {
        store_begin_writing(db);
        service_renew_lease(all->shared, db);
        if (all->renewed_last_time) {
            hosts_sweep(db, all->shared->config.clock_ms());
        }
    }
    all->renewed_last_time = store_commit(db, NULL); /* /healthz reports a database that is away */
    all->is_renewing = false;
    free(task);
}

void errands_renew_lease(errands *self) {
    if (!atomic_exchange(&self->is_renewing, true)) {
        add(self->clerk, (errand){.task.run = renew, .all = self});
    }
}

errands *errands_start(service *shared, struct event_base *base, sr_error *error) {
    errands *self = list_allocate(1, sizeof *self);
    self->shared = shared;
    self->base = base;
    pthread_mutex_init(&self->mutex, NULL);
    size_t judges = process_cpu_count() + 1;
    self->judges = lane_start(shared, judges < MAX_JUDGES ? judges : MAX_JUDGES, error);
    self->clerk = self->judges ? lane_start(shared, 1, error) : NULL;
    if (!self->clerk) {
        errands_stop(self);
        return NULL;
    }
    return self;
}

void errands_stop(errands *self) {
    if (!self) {
        return;
    }
    lane_stop(self->judges);
    if (self->clerk && self->shared->has_lease) {
        add(self->clerk, (errand){.task.run = do_chore, .all = self, .chore = CHORE_RETIRE});
    }
    lane_stop(self->clerk);
    while (!SLIST_EMPTY(&self->idle_sets)) {
        module_set *set = SLIST_FIRST(&self->idle_sets);
        SLIST_REMOVE_HEAD(&self->idle_sets, link);
        open_modules_free(&set->modules);
        free(set);
    }
    pthread_mutex_destroy(&self->mutex);
    free(self);
}
