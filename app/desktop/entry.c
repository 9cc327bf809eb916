#include "desktop/entry.h"

#include "common/clock.h"
#include "common/file.h"
#include "common/json.h"
#include "common/words.h"
#include "run/wire.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

/* A service lets a run arrive a little sooner after its ticket than it lasts. */
#define FREE_LATENESS_US 1000000

struct entry {
    client_desc service;
    const char *board;
    json_t *params;
    uint64_t seed;
    sr_writer replay;
    sem_t finished;
    _Atomic(json_t *) outcome;
    pthread_t thread;
    bool joined;
};

static json_t *outcome_of(const char *status, const char *message) {
    return json_pack("{ss so}", "status", status, "message", json_of_text(message));
}

static json_t *keep_unsent(const entry *self, sr_error *why) {
    char *path = word_format("%s-unsent-%lld.srr", self->board, (long long)time(NULL));
    if (file_write(path, sr_writer_bytes(&self->replay), NULL)) {
        sr_error_append(why, "\nThe replay is in %s, for `samerun submit`.", path);
    }
    free(path);
    return outcome_of("unsent", why->message);
}

static json_t *send_run(const entry *self, client *player, int64_t ticket_took_us) {
    /* The ticket's clock started late by as long as it took to come, so it must stop late too. */
    int64_t hold_us = ticket_took_us - FREE_LATENESS_US;
    if (hold_us > 0) {
        nanosleep(&(struct timespec){hold_us / 1000000, hold_us % 1000000 * 1000}, NULL);
    }
    sr_error error;
    json_t *sent = client_submit(player, self->board, sr_writer_bytes(&self->replay), &error);
    if (!sent) {
        return error.status == SR_ERROR_SYSTEM ? keep_unsent(self, &error)
                                               : outcome_of("refused", error.message);
    }
    json_t *judged = client_wait(player, json_integer_at(sent, "id"), &error);
    json_decref(judged ? sent : NULL);
    return judged ? judged : sent;
}

static void *enter(void *user) {
    entry *self = user;
    sr_error error;
    int64_t start_us = monotonic_us();
    client *player = client_open(&self->service, &error);
    json_t *ticket =
        player ? client_ticket(player, self->board, self->params, (sr_bytes){0}, &error) : NULL;
    int64_t took_us = monotonic_us() - start_us;
    while (sem_wait(&self->finished) != 0) {
    }
    uint64_t seed = 0;
    if (self->replay.size == 0) {
        self->outcome = outcome_of("unranked", "The run was given up.");
    } else if (!ticket) {
        self->outcome = outcome_of("unranked", error.message);
    } else if (!seed_parse(json_text_at(ticket, "seed"), &seed) || seed != self->seed) {
        json_t *outcome = outcome_of("unranked", "A new period had begun. Your next run counts.");
        json_object_set(outcome, "new_seed", json_object_get(ticket, "seed"));
        self->outcome = outcome;
    } else {
        self->outcome = send_run(self, player, took_us);
    }
    json_decref(ticket);
    client_close(player);
    return NULL;
}

entry *entry_begin(const client_desc *service, const char *board, const sr_header *header) {
    entry *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->service = *service;
    self->board = board;
    self->params = json_of_params(header->params, header->param_count);
    self->seed = header->seed;
    sem_init(&self->finished, 0, 0);
    if (pthread_create(&self->thread, NULL, enter, self) != 0) {
        self->joined = true;
        entry_free(self);
        return NULL;
    }
    return self;
}

void entry_finish(entry *self, sr_bytes replay) {
    sr_put_raw(&self->replay, replay.data, replay.size);
    sem_post(&self->finished);
}

json_t *entry_outcome(entry *self) {
    return self->outcome;
}

void entry_wait(entry *self) {
    if (!self->joined) {
        pthread_join(self->thread, NULL);
    }
    self->joined = true;
}

void entry_free(entry *self) {
    entry_wait(self);
    json_decref(self->outcome);
    json_decref(self->params);
    sr_writer_free(&self->replay);
    sem_destroy(&self->finished);
    free(self);
}
